//! The units of a large group swap end points as they walk. The units in front then take the far spots, however the
//! path has reordered them, and no unit has to get past those that have already stopped.

use bevy::math::Vec2;

use crate::sim::{Rules, UnitId};

/// One unit of a moving group.
#[derive(Clone, Copy)]
pub(super) struct Marcher {
    pub(super) unit: UnitId,
    pub(super) at: Vec2,
    pub(super) end: Vec2,
}

/// Offers each unit of `group` a swap with one partner. The partner changes from one `round` to the next.
pub(super) fn trade_ends(rules: &Rules, group: &mut [Marcher], round: u64) {
    /// A prime, so that the rounds use every index offset between partners before any repeats.
    const SHUFFLE: u64 = 1_000_003;

    let count = group.len();
    let apart = (round * SHUFFLE % count.max(1) as u64) as usize;
    for first in 0..count {
        trade(rules, group, first, (first + apart) % count);
    }
}

/// Swaps the end points of two units that would cross paths, if they have the same speed and attack range.
pub(super) fn trade(rules: &Rules, group: &mut [Marcher], first: usize, second: usize) {
    let a = group[first];
    let b = group[second];
    let gait = |unit| (rules.kind_of(unit).speed, rules.kind_of(unit).reach());
    if (a.at - b.at).dot(a.end - b.end) < 0.0 && gait(a.unit) == gait(b.unit) {
        (group[first].end, group[second].end) = (b.end, a.end);
    }
}
