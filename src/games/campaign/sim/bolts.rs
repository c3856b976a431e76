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
        Units,
        mechanics::projectiles::{Flew, Goal, Projectile},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(hit).add_observer(despawn_all);
}

/// What a [`Projectile`] on the same entity does when it hits.
/// The hero's bolts home in on a unit, and the enemies' fly to a point.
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
    mut commands: Commands,
) {
    let Flew { from, has_arrived } = *trigger;
    let Ok((projectile, &Bolt { size, hit })) = bolts.get(trigger.entity()) else { return };
    match projectile.goal {
        Goal::Unit(enemy) if has_arrived => {
            for target in [enemy].into_iter().chain(enemies.near(units.at(enemy), size, enemy)) {
                commands.trigger(HitEnemy { target, hit, from });
            }
        }
        Goal::Unit(_) => {}
        Goal::Point(_) => {
            if let Some(friend) = friends.living().find(|friend| within(friend.at, projectile.at, size)) {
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
