//! A large group trades end points as it goes. Whoever leads then takes the far places, however the
//! way has shuffled them, and nobody has to get past those who already stand.

use bevy::math::Vec2;

use crate::sim::{Rules, UnitId};

/// One of a group on its way.
#[derive(Clone, Copy)]
pub(super) struct Marcher {
    pub(super) unit: UnitId,
    pub(super) at: Vec2,
    pub(super) end: Vec2,
}

/// Lets each of `group` trade with one other, who differs from one `round` to the next.
pub(super) fn trade_ends(rules: &Rules, group: &mut [Marcher], round: u64) {
    /// A prime, so that the rounds go through every distance in the list before any repeats.
    const SHUFFLE: u64 = 1_000_003;

    let count = group.len();
    let apart = (round * SHUFFLE % count.max(1) as u64) as usize;
    for first in 0..count {
        trade(rules, group, first, (first + apart) % count);
    }
}

/// Two that keep pace with each other need not cross paths.
pub(super) fn trade(rules: &Rules, group: &mut [Marcher], first: usize, second: usize) {
    let (a, b) = (group[first], group[second]);
    let gait = |unit| (rules.kind_of(unit).speed, rules.kind_of(unit).reach());
    if (a.at - b.at).dot(a.end - b.end) < 0.0 && gait(a.unit) == gait(b.unit) {
        (group[first].end, group[second].end) = (b.end, a.end);
    }
}
