//! A structure that has an attack shoots at the nearest enemy in range, and keeps to it while it can hit it.

use bevy::ecs::prelude::*;

use super::UnitFinder;
use crate::sim::{Intent, Rules, Stats, Unit};

/// Marks a structure, which takes no orders.
#[derive(Component)]
pub(super) struct Immobile;

pub(super) fn decide(
    rules: Res<Rules>,
    finder: UnitFinder,
    mut structures: Query<(&Unit, &Stats, &mut Intent), With<Immobile>>,
) {
    for (unit, stats, mut intent) in &mut structures {
        let Some((at, attack)) = finder.place_of(unit.id).zip(stats.attack) else { continue };
        if intent.target().is_some_and(|target| finder.can_hit(at, attack.range, target)) {
            continue;
        }
        let nearest = finder.nearest(at, attack.range, None, |other| rules.is_hostile(unit.kind, other));
        *intent = nearest.map_or(Intent::Idle, |(target, _)| Intent::attack(target));
    }
}
