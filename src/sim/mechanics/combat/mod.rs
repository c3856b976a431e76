//! Basic attacks and damage. The hits of one tick are gathered and then land together, so two
//! units can defeat each other.

pub(in crate::sim) mod defeat;
pub(in crate::sim) mod definitions;

use bevy::{app::App, ecs::prelude::*};
use serde::{Deserialize, Serialize};

use self::defeat::PendingDeaths;
use crate::{
    data::{Ticks, within},
    sim::{
        Fact, Guard, Health, Intent, Journal, Life, Rules, SkillId, Stats, Tick, UnitId,
        schedule::{Clock, Phase, Settle},
        units::{Body, Roster, UNIT_HAS_COMPONENTS},
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Hits>().add_plugins(defeat::plugin);
    app.add_systems(Tick, (swing.in_set(Phase::BasicAttacks), land_hits.in_set(Phase::Damage)));
    app.add_systems(Settle, land_hits.in_set(Phase::Damage));
}

/// The cooldown of a unit's basic attack. Orders do not reset it, so repeated clicks do not attack faster.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct AttackCooldown {
    ready_at: Ticks,
}

/// Hits queued to deal damage. Empty between ticks and orders, so snapshots do not store it.
#[derive(Resource, Default)]
pub struct Hits(pub(in crate::sim) Vec<Hit>);

impl Hits {
    /// Removes the queued hits, for a game that works out its own damage from them in [`Phase::ModifyHits`].
    pub fn intercept(&mut self) -> Vec<Hit> {
        std::mem::take(&mut self.0)
    }
}

pub struct Hit {
    pub attacker: UnitId,
    pub target: UnitId,
    pub skill: Option<SkillId>,
    pub damage: u32,
}

fn swing(
    clock: Res<Clock>,
    roster: Res<Roster>,
    bodies: Query<(&Body, &Life)>,
    mut attackers: Query<(&mut Intent, &mut AttackCooldown, &Body, &Stats)>,
    mut hits: ResMut<Hits>,
) {
    for (attacker, entity) in roster.iter() {
        let (mut intent, mut cooldown, body, stats) = attackers.get_mut(entity).expect(UNIT_HAS_COMPONENTS);
        let (Some(target), Some(attack)) = (intent.target(), stats.attack) else { continue };
        let Some((other, life)) = roster.entity(target).and_then(|entity| bodies.get(entity).ok()) else { continue };
        if !life.is_alive() || !within(body.at, other.at, attack.range) {
            continue;
        }
        *intent = Intent::Attack { target, reached: true };
        if cooldown.ready_at <= clock.0 {
            cooldown.ready_at = clock.0 + attack.every;
            hits.0.push(Hit { attacker, target, skill: None, damage: attack.damage });
        }
    }
}

fn land_hits(
    rules: Res<Rules>,
    roster: Res<Roster>,
    mut hits: ResMut<Hits>,
    mut targets: Query<(&mut Health, &mut Intent, Has<Guard>)>,
    mut fallen: ResMut<PendingDeaths>,
    mut journal: ResMut<Journal>,
) {
    for Hit { attacker, target, skill, damage } in hits.0.drain(..) {
        let Some(entity) = roster.entity(target) else { continue };
        let (mut health, mut intent, is_guard) = targets.get_mut(entity).expect(UNIT_HAS_COMPONENTS);
        // An earlier hit in this tick already killed the target, and gets the credit.
        if health.current() == 0 {
            continue;
        }
        let hp = health.hurt(damage);
        journal.record(Fact::Hit { attacker, target, skill, damage, hp });
        if hp.after == 0 {
            fallen.0.push((target, attacker));
        } else if is_guard && *intent == Intent::Idle && rules.may_attack(target, attacker) {
            // An idle guard retaliates. Otherwise an attacker beyond its aggro range would kill it for free.
            *intent = Intent::attack(attacker);
        }
    }
}
