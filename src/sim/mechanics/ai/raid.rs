//! Raiders march on a zone, fight what they meet on the way, and then attack every enemy and Building in it.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::UnitFinder;
use crate::{
    data::within,
    sim::{Intent, Rules, Unit, ZoneId},
};

/// The zone that a unit raids. A raider has no leash, and is no [`Guard`](crate::sim::Guard).
#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Raid(pub ZoneId);

pub(super) fn decide(rules: Res<Rules>, finder: UnitFinder, mut raiders: Query<(&Unit, &Raid, &mut Intent)>) {
    for (unit, &Raid(zone), mut intent) in &mut raiders {
        let Some(at) = finder.place_of(unit.id) else { continue };
        let kind = &rules[unit.kind];
        let zone = &rules[zone];
        let aggro = kind.guard.map_or(rules.combat.auto_engage_range, |guard| guard.aggro).max(kind.reach());

        // A raider gives up a target that has left both its side and the zone, unless that cannot move.
        let current = intent.target().filter(|&target| {
            let is_near = |aim| within(at, aim, rules.combat.pursuit_range.max(aggro)) || zone.contains(aim);
            finder.aim_at(target, at).is_some_and(|aim| is_near(aim) || rules.kind_of(target).structure.is_some())
        });
        let is_threat = |target: &_| !rules.kind_of(*target).is_passive_structure();
        let in_zone = || {
            let enemies = finder.all(|other| rules.kind_may_attack(unit.kind, other));
            let inside = enemies.filter(|&(_, there)| zone.contains(there));
            let nearest = inside.min_by(|a, b| at.distance(a.1).total_cmp(&at.distance(b.1)).then(a.0.cmp(&b.0)));
            nearest.map(|(enemy, _)| enemy)
        };
        let is_close = |target: &_| finder.aim_at(*target, at).is_some_and(|aim| within(at, aim, aggro));
        let target = current.filter(|target| is_threat(target) && is_close(target)).or_else(|| {
            let near = finder.enemy_for(unit.kind, at, aggro);
            near.filter(is_threat).or(current).or(near).or_else(|| zone.contains(at).then(in_zone).flatten())
        });
        *intent = match (target, *intent) {
            (Some(target), ongoing) if ongoing.target() == Some(target) => ongoing,
            (Some(target), _) => Intent::attack(target),
            (None, marching @ Intent::Move { .. }) => marching,
            (None, _) if zone.contains(at) => Intent::Idle,
            (None, _) => Intent::Move { to: zone.at },
        };
    }
}
