//! The last few seconds of the journal. Animations, effects and alerts are drawn from these facts
//! and their ages, so they keep no state of their own.

use std::collections::VecDeque;

use bevy::{ecs::event::EventCursor, prelude::*};

use super::{Frame, Jumped, Moment, ResetOnRestart};
use crate::sim::{Entry, Fact, Game, Intent, UnitId, UnitView};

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
/// Recent journal entries, each with the real time at which it arrived.
pub struct Recent(VecDeque<(Entry, f32)>);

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
        self.0.iter().map(move |(entry, seen)| Aged {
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
        let sliding = self.facts(moment).rev().take_while(|aged| aged.age < SLIDE_SECONDS);
        let behind = sliding.filter_map(|aged| match *aged.fact {
            Fact::Shoved { unit: shoved, by } if shoved == unit.id => {
                Some(by * (1.0 - aged.age / SLIDE_SECONDS).powi(2))
            }
            _ => None,
        });
        moment.place_of(unit) - behind.sum::<Vec2>()
    }

    pub fn since_hurt(&self, moment: Moment, unit: UnitId) -> Option<f32> {
        self.since(moment, |fact| matches!(*fact, Fact::Hit { target, .. } if target == unit))
    }

    /// Whether a unit is under ongoing attack and will not fight back: it is idle, and auto-engage is off.
    pub fn is_defenceless(&self, game: Game, moment: Moment, unit: UnitId) -> bool {
        let is_ongoing = |fact: &Fact| matches!(*fact, Fact::Hit { attacker, target, .. } if target == unit && game.unit(attacker).intent.target() == Some(unit));
        let view = game.unit(unit);
        let is_passive = view.is_alive() && view.intent == Intent::Idle && !game.auto_engage();
        is_passive && self.since(moment, is_ongoing).is_some_and(|age| age < ALARM_SECONDS)
    }
}

fn remember(world: &mut World, mut entries: Local<EventCursor<Entry>>, mut jumps: Local<EventCursor<Jumped>>) {
    let moment = Moment::of(world);
    let has_jumped = jumps.read(world.resource()).count() > 0;
    let fresh: Vec<_> = entries.read(world.resource()).map(|entry| (entry.clone(), moment.real)).collect();
    let kept = &mut world.resource_mut::<Recent>().into_inner().0;
    kept.extend(fresh);
    let is_old =
        |(entry, seen): &(Entry, f32)| has_jumped || (moment.real - seen).min(moment.since(entry.at)) > KEPT_SECONDS;
    while kept.len() > MAX_KEPT || kept.front().is_some_and(is_old) {
        kept.pop_front();
    }
}
