//! Units that await orders give up a pursuit when the target escapes, and the player's may engage by themselves.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{StandingOrders, UnitFinder, structure::Immobile};
use crate::{
    data::within,
    sim::{Fact, Flee, Guard, Intent, Journal, Raid, Rules, Stats, units::Unit},
};

/// Whether the player's idle units attack hostile units near them.
#[derive(Resource, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct AutoEngage(pub(in crate::sim) bool);

pub(super) fn decide(
    rules: Res<Rules>,
    finder: UnitFinder,
    auto_engage: Res<AutoEngage>,
    mut units: Query<
        (&Unit, &Stats, &StandingOrders, &mut Intent),
        (Without<Guard>, Without<Flee>, Without<Raid>, Without<Immobile>),
    >,
    mut journal: ResMut<Journal>,
) {
    let mut escapes = Vec::new();
    for (unit, stats, orders, mut intent) in &mut units {
        let Some(at) = finder.place_of(unit.id) else { continue };
        match *intent {
            Intent::Attack { target, reached: true } => {
                let Some(target_at) = finder.aim_at(target, at) else { continue };
                let reach = stats.attack.map_or(rules[unit.kind].reach(), |attack| attack.range);
                if !within(at, target_at, rules.combat.pursuit_range.max(reach)) {
                    escapes.push((unit.id, target));
                    *intent = Intent::Idle;
                }
            }
            Intent::Idle if auto_engage.0 && orders.is_empty() && rules.is_players(unit.id) => {
                // Only what fights back is hostile, so that the Deer are not shot without an order.
                let is_hostile =
                    |other| rules.kind_may_attack(unit.kind, other) && rules.kind_may_attack(other, unit.kind);
                if let Some((target, _)) = finder.nearest(at, rules.combat.auto_engage_range, None, is_hostile) {
                    *intent = Intent::attack(target);
                }
            }
            _ => {}
        }
    }
    // A query has no fixed order, and the journal must have one.
    escapes.sort();
    for (from, target) in escapes {
        journal.record(Fact::Escaped { target, from });
    }
}
