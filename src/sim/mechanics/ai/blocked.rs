//! A unit that cannot get to its target turns to an enemy that it can hit from where it stands.

use bevy::ecs::prelude::*;

use super::UnitFinder;
use crate::sim::{Intent, Rules, Stats, Unit, mechanics::movement::Route};

pub(super) fn decide(rules: Res<Rules>, finder: UnitFinder, mut units: Query<(&Unit, &Stats, &Route, &mut Intent)>) {
    if !rules.corrections.frees_stuck_units() {
        return;
    }
    for (unit, stats, route, mut intent) in &mut units {
        if let Some(target) = intent.target().filter(|_| route.is_blocked())
            && let Some((at, attack)) = finder.place_of(unit.id).zip(stats.attack)
            && !finder.can_hit(at, attack.range, target)
            && let Some(other) = finder.hostile_for(unit.kind, at, attack.range)
        {
            *intent = Intent::attack(other);
        }
    }
}
