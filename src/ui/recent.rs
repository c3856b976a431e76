//! The last few seconds of the journal. Animations, effects and alerts are drawn from these facts
//! and their ages, so they keep no state of their own.

use std::collections::VecDeque;

use bevy::{ecs::event::EventCursor, prelude::*, utils::HashMap};

use super::{Frame, Jumped, Moment, ResetOnRestart};
use crate::{
    data::Ticks,
    sim::{Cause, Entry, Fact, Game, Rules, StandingOrders, UnitId, UnitView},
};

/// A fact is kept until it is this many seconds old in both game time and real time.
const KEPT_SECONDS: f32 = 18.0;
const MAX_KEPT: usize = 400;
/// How long after a hit a unit counts as under attack, in seconds.
const ALARM_SECONDS: f32 = 2.5;

const SLIDE_SECONDS: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.reset_on_restart::<Recent>().add_systems(Update, remember.in_set(Frame::ReadJournal));
}

#[derive(Resource, Default)]
pub struct Recent {
    /// Each with the real time at which it arrived.
    entries: VecDeque<(Entry, f32)>,
    // What every unit in view asks in every frame is kept by unit, since a battle floods the entries.
    /// When each unit was last hit, and by whom.
    hurt: HashMap<UnitId, (Ticks, UnitId)>,
    attacked: HashMap<UnitId, Ticks>,
    shoves: Vec<(Ticks, UnitId, Vec2)>,
}

/// A fact and how long ago it was, in seconds.
pub struct Aged<'a> {
    pub fact: &'a Fact,
    pub age: f32,
    /// The age in real time, for what must be readable or must end at any game speed.
    pub real_age: f32,
}

impl Recent {
    /// The recent facts, oldest first.
    pub fn facts(&self, moment: Moment) -> impl DoubleEndedIterator<Item = Aged<'_>> {
        self.entries.iter().map(move |(entry, seen)| Aged {
            fact: &entry.fact,
            age: moment.since(entry.at),
            real_age: moment.real - seen,
        })
    }

    /// Seconds of game time since the last fact that passes `test`.
    pub fn since(&self, moment: Moment, test: impl Fn(&Fact) -> bool) -> Option<f32> {
        self.facts(moment).rfind(|aged| test(aged.fact)).map(|aged| aged.age)
    }

    /// Where a unit is drawn. A unit that was knocked back slides to its new position.
    pub fn place_of(&self, moment: Moment, unit: &UnitView) -> Vec2 {
        let own = self.shoves.iter().filter(|&&(_, shoved, _)| shoved == unit.id);
        let behind = own.map(|&(at, _, by)| by * (1.0 - moment.since(at) / SLIDE_SECONDS).max(0.0).powi(2));
        moment.place_of(unit) - behind.sum::<Vec2>()
    }

    pub fn since_hurt(&self, moment: Moment, unit: UnitId) -> Option<f32> {
        self.hurt.get(&unit).map(|&(at, _)| moment.since(at))
    }

    pub fn last_hurt_by(&self, unit: UnitId) -> Option<UnitId> {
        self.hurt.get(&unit).map(|&(_, attacker)| attacker)
    }

    /// Seconds since the unit's last basic attack or Skill.
    pub fn since_attacked(&self, moment: Moment, unit: UnitId) -> Option<f32> {
        self.attacked.get(&unit).map(|&at| moment.since(at))
    }

    /// Whether a unit is under ongoing attack and will not fight back: it has no orders, and auto-engage is off.
    pub fn is_defenceless(&self, game: Game, moment: Moment, unit: UnitId) -> bool {
        let is_ongoing = |fact: &Fact| matches!(*fact, Fact::Hit { attacker, target, .. } if target == unit && game.unit(attacker).intent.target() == Some(unit));
        self.since_hurt(moment, unit).is_some_and(|age| age < ALARM_SECONDS)
            && !game.auto_engage()
            && game.life(unit).is_alive()
            && game.is_idle(unit)
            && game.component(unit).is_none_or(StandingOrders::is_empty)
            && self.since(moment, is_ongoing).is_some_and(|age| age < ALARM_SECONDS)
    }

    fn add(&mut self, rules: &Rules, entry: Entry, real: f32) {
        match entry.fact {
            Fact::Hit { attacker, target, cause, .. } => {
                self.hurt.insert(target, (entry.at, attacker));
                if cause == Cause::Unit(attacker) {
                    self.attacked.insert(attacker, entry.at);
                }
            }
            Fact::Cast { skill, .. } => _ = self.attacked.insert(rules[skill].hero, entry.at),
            Fact::Shoved { unit, by } => self.shoves.push((entry.at, unit, by)),
            _ => {}
        }
        self.entries.push_back((entry, real));
    }

    fn forget_old(&mut self, moment: Moment) {
        self.shoves.retain(|&(at, ..)| moment.since(at) < SLIDE_SECONDS);
        let is_old =
            |(entry, seen): &mut (Entry, f32)| (moment.real - *seen).min(moment.since(entry.at)) > KEPT_SECONDS;
        while self.entries.pop_front_if(is_old).is_some() {}
        // The facts of a battle go first, so that it cannot push out a refusal or a piece of news.
        let mut excess = self.entries.len().saturating_sub(MAX_KEPT);
        if excess > 0 {
            self.entries.retain(|(entry, _)| {
                let is_of_battle =
                    matches!(entry.fact, Fact::Hit { .. } | Fact::Defeated { .. } | Fact::Respawned { .. });
                let is_dropped = excess > 0 && is_of_battle;
                excess -= usize::from(is_dropped);
                !is_dropped
            });
            self.entries.drain(..excess);
        }
    }
}

fn remember(world: &mut World, mut entries: Local<EventCursor<Entry>>, mut jumps: Local<EventCursor<Jumped>>) {
    let moment = Moment::of(world);
    world.resource_scope(|world, mut recent: Mut<Recent>| {
        for entry in entries.read(world.resource()) {
            recent.add(world.resource(), entry.clone(), moment.real);
        }
        recent.forget_old(moment);
        if jumps.read(world.resource()).count() > 0 {
            *recent = Recent::default();
        }
    });
}
