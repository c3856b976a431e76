//! Basic attacks and damage. The hits of one tick are gathered and then land together, so two
//! units can defeat each other.

pub(in crate::sim) mod defeat;
pub(in crate::sim) mod definitions;
pub mod stat_rules;

use bevy::{app::App, ecs::prelude::*};
use serde::{Deserialize, Serialize};

use self::defeat::PendingDeaths;
use crate::{
    data::{Ticks, within},
    sim::{
        Cause, Fact, Ground, Guard, Health, Intent, Journal, Life, Raid, Rules, Stats, Tick, Unit, UnitId,
        schedule::{Clock, Phase, Settle},
        units::{Body, Roster, UNIT_HAS_COMPONENTS},
    },
};

pub fn plugin(app: &mut App) {
    app.add_plugins(defeat::plugin);
    app.add_systems(Tick, (swing.in_set(Phase::BasicAttacks), land_hits.in_set(Phase::Damage)));
    app.add_systems(Settle, land_hits.in_set(Phase::Damage));
}

/// The cooldown of a unit's basic attack. Orders do not reset it, so repeated clicks do not attack faster.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct AttackCooldown {
    pub(in crate::sim) ready_at: Ticks,
}

/// Hits queued to deal damage. Only those of a reward or a trigger wait beyond the tick or the order.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Hits(pub(in crate::sim) Vec<Hit>);

impl Hits {
    /// Removes the queued hits, for a game that works out its own damage from them in [`Phase::ModifyHits`].
    pub fn intercept(&mut self) -> Vec<Hit> {
        std::mem::take(&mut self.0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    pub attacker: UnitId,
    pub target: UnitId,
    /// `Cause::Unit` for a basic attack.
    pub cause: Cause,
    pub damage: u32,
    /// What the target's `Armor` has taken off `damage`.
    blocked: u32,
}

impl Hit {
    pub(in crate::sim) fn new(attacker: UnitId, target: UnitId, cause: Cause, damage: u32) -> Self {
        Self { attacker, target, cause, damage, blocked: 0 }
    }
}

fn swing(
    rules: Res<Rules>,
    clock: Res<Clock>,
    ground: Res<Ground>,
    roster: Res<Roster>,
    bodies: Query<(&Body, &Life)>,
    mut attackers: Query<(&Unit, &mut Intent, &mut AttackCooldown, &Body, &Stats)>,
    mut hits: ResMut<Hits>,
) {
    let earlier_hits = hits.0.len();
    for (&Unit { id: attacker, .. }, mut intent, mut cooldown, body, stats) in &mut attackers {
        let (Some(target), Some(attack)) = (intent.target(), stats.attack) else { continue };
        let Some((other, life)) = roster.entity(target).and_then(|entity| bodies.get(entity).ok()) else { continue };
        let aim = rules.kind_of(target).nearest_point(other.at, body.at);
        if !life.is_alive()
            || !within(body.at, aim, attack.range)
            || rules.walls.is_between(body.at, aim)
            || !ground.is_in_sight(body.at, aim)
        {
            continue;
        }
        *intent = Intent::Attack { target, reached: true };
        if cooldown.ready_at <= clock.0 {
            cooldown.ready_at = clock.0 + attack.every;
            hits.0.push(Hit::new(attacker, target, Cause::Unit(attacker), attack.damage));
        }
    }
    // A query has no fixed order, and hits must have one.
    hits.0[earlier_hits..].sort_unstable_by_key(|hit| hit.attacker);
}

fn land_hits(
    rules: Res<Rules>,
    roster: Res<Roster>,
    mut hits: ResMut<Hits>,
    mut targets: Query<(&mut Health, &mut Intent, Has<Guard>, Has<Raid>)>,
    mut fallen: ResMut<PendingDeaths>,
    mut journal: ResMut<Journal>,
) {
    for Hit { attacker, target, cause, damage, blocked } in hits.0.drain(..) {
        let Some(entity) = roster.entity(target) else { continue };
        let (mut health, mut intent, is_guard, is_raider) = targets.get_mut(entity).expect(UNIT_HAS_COMPONENTS);
        // An earlier hit in this tick already killed the target, and gets the credit.
        if health.current() == 0 {
            continue;
        }
        let hp = health.hurt(damage);
        journal.record(Fact::Hit { attacker, target, cause, damage, blocked, hp });
        let is_fighting = || intent.target().is_some_and(|enemy| rules.kind_of(enemy).attack.is_some());
        let is_free = (is_guard && *intent == Intent::Idle) || (is_raider && !is_fighting());
        if hp.after == 0 {
            fallen.0.push((target, attacker));
        } else if is_free && rules.may_attack(target, attacker) {
            // A guard or raider that is not fighting retaliates. Otherwise an attacker beyond its aggro range would
            // kill it for free.
            *intent = Intent::attack(attacker);
        }
    }
}
