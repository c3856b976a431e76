//! A structure that has an attack shoots at the nearest enemy in range, and keeps to it while it can hit it.

use bevy::ecs::prelude::*;

use super::UnitFinder;
use crate::{
    data::within,
    sim::{Intent, Rules, Stats, Unit},
};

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
        let aim = intent.target().and_then(|target| finder.aim_at(target, at));
        if aim.is_some_and(|aim| within(at, aim, attack.range) && !rules.walls.is_between(at, aim)) {
            continue;
        }
        // Harmless animals are spared, as they are by auto-engage.
        let is_hostile = |other| {
            rules.kind_may_attack(unit.kind, other) && rules[rules[other].side].attacks.contains(&rules[unit.kind].side)
        };
        let nearest = finder.nearest(at, attack.range, None, is_hostile);
        *intent = nearest.map_or(Intent::Idle, |(target, _)| Intent::attack(target));
    }
}
