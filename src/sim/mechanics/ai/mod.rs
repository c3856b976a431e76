//! Unit AI, which runs before movement: guards pick targets and return to their spawn points (GFR-046), Deer flee
//! (GFR-047), and the player's units give up a chase or, with auto-engage on, attack nearby enemies.

pub(in crate::sim) mod definitions;
mod sight;

use bevy::{app::App, ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

use self::sight::Sight;
use crate::{
    data::within,
    sim::{
        Behaviour, Fact, Intent, Journal, Life, Rules, Tick, UnitId, UnitKindId, Zone,
        schedule::Phase,
        units::{Body, Roster, UNIT_HAS_COMPONENTS},
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Tick, decide.in_set(Phase::Decisions));
}

/// Whether the player's idle units attack hostile units near them.
#[derive(Resource, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct AutoEngage(pub(in crate::sim) bool);

/// One unit's view of its surroundings.
struct Mind<'a> {
    rules: &'a Rules,
    sight: &'a Sight<'a>,
    unit: UnitId,
    kind: UnitKindId,
    at: Vec2,
    intent: Intent,
    /// The position of the unit's target, if it has a living one.
    target_at: Option<Vec2>,
}

fn decide(
    rules: Res<Rules>,
    roster: Res<Roster>,
    auto_engage: Res<AutoEngage>,
    bodies: Query<(&Body, &Life)>,
    mut intents: Query<&mut Intent>,
    mut journal: ResMut<Journal>,
) {
    let places = roster.iter().map(|(_, entity)| {
        let (body, life) = bodies.get(entity).expect(UNIT_HAS_COMPONENTS);
        life.is_alive().then_some(body.at)
    });
    let places: Vec<_> = places.collect();
    let sight = Sight::new(&rules, &places);
    for (unit, entity) in roster.iter() {
        let Some(at) = places[unit.index()] else { continue };
        let mut intent = intents.get_mut(entity).expect(UNIT_HAS_COMPONENTS);
        let target_at = intent.target().and_then(|target| places[target.index()]);
        let mind = Mind { rules: &rules, sight: &sight, unit, kind: rules[unit].kind, at, intent: *intent, target_at };
        *intent = match rules.kind_of(unit).behaviour {
            Behaviour::AwaitOrders => mind.obey(auto_engage.0 && rules.is_players(unit), &mut journal),
            Behaviour::Guard { aggro, leash } => mind.guard(aggro, leash),
            Behaviour::Flee { within, until } => mind.flee(within, until),
        };
    }
}

impl Mind<'_> {
    fn obey(&self, auto_engage: bool, journal: &mut Journal) -> Intent {
        let (rules, combat) = (self.rules, &self.rules.combat);
        match (self.intent, self.target_at) {
            (Intent::Attack { target, reached: true }, Some(there))
                if !within(self.at, there, combat.pursuit_range) && !self.in_range(there) =>
            {
                journal.record(Fact::Escaped { target, from: self.unit });
                Intent::Idle
            }
            (Intent::Idle, _) if auto_engage => {
                // Auto-engage only enemies that can fight back, so that Deer are not shot without an order.
                let hostile = |other| rules.preys_on(self.kind, other) && rules.preys_on(other, self.kind);
                self.acquire(combat.auto_engage_range, hostile).unwrap_or(Intent::Idle)
            }
            (intent, _) => intent,
        }
    }

    fn guard(&self, aggro: f32, leash: f32) -> Intent {
        let home = self.rules[self.unit].at;
        let nearest_foe = || self.acquire(aggro, |other| self.rules.preys_on(self.kind, other));
        match (self.intent, self.target_at) {
            (Intent::Idle, _) => nearest_foe().unwrap_or(Intent::Idle),
            (Intent::Attack { .. }, None) => nearest_foe().unwrap_or(Intent::Return { to: home }),
            (Intent::Attack { .. }, Some(there)) => {
                // The guard turns back rather than take a step beyond its leash range.
                let step = if self.in_range(there) { 0.0 } else { self.rules.kind_of(self.unit).step() };
                if within(home, self.at.move_towards(there, step), leash) {
                    self.intent
                } else {
                    Intent::Return { to: home }
                }
            }
            (intent, _) => intent,
        }
    }

    fn flee(&self, within: f32, until: f32) -> Intent {
        let wary_of = if matches!(self.intent, Intent::Flee { .. }) { until } else { within };
        let is_threat = |other| self.rules.preys_on(other, self.kind);
        let Some((threat, threat_at)) = self.sight.nearest(self.at, wary_of, None, is_threat) else {
            return Intent::Idle;
        };
        let (away, distance) = ((self.at - threat_at).normalize_or(Vec2::X), self.at.distance(threat_at));
        let run = room_in(&self.rules[self.rules[self.unit].zone], self.at, away).min(until - distance);
        // A unit between two threats stands still, or it would run back and forth.
        let next = self.at + away * run.min(self.rules.kind_of(self.unit).step());
        let is_cornered = self.sight.nearest(next, distance, Some(threat), is_threat).is_some();
        if run > 0.001 && !is_cornered { Intent::Flee { to: self.at + away * run } } else { Intent::Idle }
    }

    fn acquire(&self, radius: f32, wanted: impl Fn(UnitKindId) -> bool) -> Option<Intent> {
        self.sight.nearest(self.at, radius, None, wanted).map(|(target, _)| Intent::attack(target))
    }

    fn in_range(&self, there: Vec2) -> bool {
        self.rules.kind_of(self.unit).attack.is_some_and(|attack| within(self.at, there, attack.range))
    }
}

/// How far it is from `at` along `direction` to the edge of `zone`.
fn room_in(zone: &Zone, at: Vec2, direction: Vec2) -> f32 {
    let offset = at - zone.at;
    let along = offset.dot(direction);
    let spare = along * along + zone.radius * zone.radius - offset.length_squared();
    if spare < 0.0 { 0.0 } else { spare.sqrt() - along }
}
