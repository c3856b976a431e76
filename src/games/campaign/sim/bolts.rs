//! What the campaign's projectiles do when they reach a unit.

use bevy::{app::App, ecs::prelude::*};
use serde::{Deserialize, Serialize};

use super::{
    enemies::Enemies, enemy_attacks::HitFriend, escort::Friends, hero_attacks::HitEnemy, hits::HitSpec,
    travel::LeaveZone, view::View,
};
use crate::{
    data::within,
    sim::{
        Ground, Units,
        mechanics::projectiles::{Flew, Goal, Projectile},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(hit).add_observer(despawn_all);
}

/// What a [`Projectile`] on the same entity does when it hits.
/// The hero's bolts home in on a unit, unless she aimed at none. The enemies' fly to a point. A wall stops any.
#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Bolt {
    /// The hit radius, in metres.
    pub size: f32,
    pub hit: HitSpec,
}

impl<'w> View<'w> {
    pub fn bolts(self) -> impl Iterator<Item = (&'w Projectile, &'w Bolt)> {
        self.game.oldest_first_with()
    }
}

fn hit(
    trigger: Trigger<Flew>,
    bolts: Query<(&Projectile, &Bolt)>,
    units: Units,
    enemies: Enemies,
    friends: Friends,
    ground: Res<Ground>,
    mut commands: Commands,
) {
    let Flew { from, has_arrived } = *trigger;
    let Ok((projectile, &Bolt { size, hit })) = bolts.get(trigger.entity()) else { return };
    if !ground.is_in_sight(from, projectile.at) {
        return commands.entity(trigger.entity()).despawn();
    }
    match projectile.goal {
        Goal::Unit(enemy) if has_arrived => {
            for target in [enemy].into_iter().chain(enemies.near(units.at(enemy), size, enemy)) {
                commands.trigger(HitEnemy { target, hit, from });
            }
        }
        Goal::Unit(_) => {}
        Goal::Point(_) if friends.is_hero(projectile.by) => {
            let struck = enemies.near(projectile.at, size, projectile.by);
            if !struck.is_empty() {
                struck.into_iter().for_each(|target| commands.trigger(HitEnemy { target, hit, from }));
                commands.entity(trigger.entity()).despawn();
            }
        }
        Goal::Point(_) => {
            let is_struck = |at| within(at, projectile.at, size) && ground.is_in_sight(projectile.at, at);
            if let Some(friend) = friends.living().find(|friend| is_struck(friend.at)) {
                commands.trigger(HitFriend { attacker: projectile.by, target: friend.id, hit });
                commands.entity(trigger.entity()).despawn();
            }
        }
    }
}

fn despawn_all(_: Trigger<LeaveZone>, bolts: Query<Entity, With<Bolt>>, mut commands: Commands) {
    for bolt in &bolts {
        commands.entity(bolt).despawn();
    }
}
