//! What the campaign's hazards do when they land: the hero's powers, and the enemies' special attacks.

use bevy::{app::App, ecs::prelude::*};
use serde::{Deserialize, Serialize};

use super::{
    Event, Landing, PowerSlot, enemies::Enemies, enemy_attacks::HitFriend, escort::Friends, hero_attacks::HitEnemy,
    hits::HitSpec, spawner::Summon, travel::LeaveZone, view::View,
};
use crate::{
    games::campaign::rules::EnemyKindId,
    sim::{
        AreaShape, Ground, SimCommands, UnitId,
        mechanics::hazards::{Hazard, Landed, Timing},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<AlreadyHit>().add_observer(land).add_observer(despawn_all);
}

/// What a [`Hazard`] on the same entity does when it lands.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub struct AreaAttack {
    pub source: Source,
    pub hit: HitSpec,
    pub(super) summons: Option<(EnemyKindId, u32)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Source {
    /// One of the hero's powers.
    HeroPower(PowerSlot),
    Afterimage,
    /// An enemy's special attack, by its index in `EnemySpec::specials`.
    Special(usize),
    /// A copy of the hero's ability, from a twist.
    Echo,
    Twist(Landing),
}

impl AreaAttack {
    pub fn is_hostile(&self) -> bool {
        matches!(self.source, Source::Special(_))
    }

    /// The entity to spawn. An enemy's attack is cancelled if the enemy dies or is stunned before it lands.
    pub(super) fn with_hazard(self, by: UnitId, area: AreaShape, timing: Timing) -> (Hazard, Self) {
        (Hazard { by, area, timing, is_interruptible: self.is_hostile() }, self)
    }
}

impl<'w> View<'w> {
    pub fn area_attacks(self) -> impl Iterator<Item = (&'w Hazard, &'w AreaAttack)> {
        self.game.oldest_first_with()
    }
}

/// The (enemy, target) pairs of this tick, so that a unit is hit only once where one enemy's areas overlap.
#[derive(Resource, Default)]
pub(super) struct AlreadyHit(Vec<(UnitId, UnitId)>);

pub(super) fn forget_targets(mut already_hit: ResMut<AlreadyHit>) {
    already_hit.0.clear();
}

fn land(
    trigger: Trigger<Landed>,
    attacks: Query<(&Hazard, &AreaAttack)>,
    enemies: Enemies,
    friends: Friends,
    ground: Res<Ground>,
    mut already_hit: ResMut<AlreadyHit>,
    mut commands: Commands,
) {
    let Ok((&Hazard { by, area, .. }, attack)) = attacks.get(trigger.entity()) else { return };
    let AreaAttack { source, hit, summons } = *attack;
    if matches!(source, Source::Twist(_)) {
        return;
    }
    let reaches = |at, margin| area.covers(at, margin) && ground.is_in_sight(area.origin(), at);
    commands.record(Event::Landed { area, source, element: hit.element });
    if !attack.is_hostile() {
        for (unit, _) in enemies.living().filter(|(unit, _)| reaches(unit.at, enemies.extra_radius(unit.id))) {
            commands.trigger(HitEnemy { target: unit.id, hit, from: area.origin() });
        }
        return;
    }
    for friend in friends.living().filter(|friend| hit.damage > 0 && reaches(friend.at, 0.0)) {
        if !already_hit.0.contains(&(by, friend.id)) {
            already_hit.0.push((by, friend.id));
            commands.trigger(HitFriend { attacker: by, target: friend.id, hit });
        }
    }
    if let Some((kind, count)) = summons {
        commands.trigger(Summon { by, kind, count });
    }
}

fn despawn_all(_: Trigger<LeaveZone>, attacks: Query<Entity, With<AreaAttack>>, mut commands: Commands) {
    for attack in &attacks {
        commands.entity(attack).despawn();
    }
}
