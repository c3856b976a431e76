//! Triggers, and the end of the game.
//!
//! At the end of each tick every condition is tested, and then the effects of those that hold are applied in the order
//! of the file. So a trigger fires once a tick at most, and what it causes is seen in the next.

pub(in crate::sim) mod definitions;

use std::collections::BTreeMap;

use bevy::{app::App, ecs::prelude::*};
use serde::{Deserialize, Serialize};

use crate::{
    data::Ticks,
    sim::{Cause, Clock, Condition, Effect, Fact, Game, Journal, Phase, Rules, SimCommands, Tick, TriggerId, Wave},
};

/// A trigger that has fired this often is stopped, since it most likely feeds itself.
const MAX_FIRINGS: u32 = 10_000;

pub fn plugin(app: &mut App) {
    let has_triggers = |rules: Res<Rules>| !rules.triggers.is_empty();
    app.add_observer(fire).add_observer(stop).add_observer(end_game);
    app.add_systems(Tick, test_conditions.run_if(has_triggers).in_set(Phase::Triggers));
}

/// The triggers that have fired.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct Firings(BTreeMap<TriggerId, Fired>);

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Fired {
    count: u32,
    last: Ticks,
    /// The trigger has met a limit, and never fires again.
    is_stopped: bool,
}

impl Firings {
    pub(in crate::sim) fn count(&self, trigger: TriggerId) -> u32 {
        self.0.get(&trigger).map_or(0, |fired| fired.count)
    }
}

/// How a game ended.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GameOver {
    pub is_won: bool,
    pub reason: String,
}

impl GameOver {
    /// The result as the state dump names it.
    pub fn word(&self) -> &'static str {
        if self.is_won { "won" } else { "lost" }
    }
}

/// `None` while the game goes on.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct GameResult(Option<GameOver>);

impl<'w> Game<'w> {
    /// A game that is over takes no more orders, and is given no more ticks.
    pub fn over(self) -> Option<&'w GameOver> {
        self.resource::<GameResult>().0.as_ref()
    }

    pub fn times_fired(self, trigger: TriggerId) -> u32 {
        self.resource::<Firings>().count(trigger)
    }

    pub fn last_firing(self, trigger: TriggerId) -> Option<Ticks> {
        self.resource::<Firings>().0.get(&trigger).map(|fired| fired.last)
    }

    /// The time from which the trigger may fire, if its condition holds. `None` if it never will again.
    pub(in crate::sim) fn trigger_ready_at(self, trigger: TriggerId) -> Option<Ticks> {
        match self.resource::<Firings>().0.get(&trigger) {
            None => Some(Ticks::ZERO),
            Some(fired) => self.rules[trigger].every.filter(|_| !fired.is_stopped).map(|every| fired.last + every),
        }
    }

    /// The time until the trigger fires, if nothing changes but the clock.
    pub fn fires_in(self, trigger: TriggerId) -> Option<Ticks> {
        let earliest = self.trigger_ready_at(trigger)?.max(self.now() + Ticks(1));
        Some(self.rules[trigger].when.next_time(self, earliest)? - self.now())
    }

    /// The effects of the trigger's next firing, with each wave at the size that it will have.
    pub fn next_effects(self, trigger: TriggerId) -> Vec<Effect> {
        let grown = |effect: &Effect| match *effect {
            Effect::Spawn(wave) => Effect::Spawn(wave.after(self.times_fired(trigger))),
            _ => effect.clone(),
        };
        self.rules[trigger].effects.iter().map(grown).collect()
    }

    pub fn next_waves(self, trigger: TriggerId) -> impl Iterator<Item = Wave> {
        self.next_effects(trigger)
            .into_iter()
            .filter_map(|effect| if let Effect::Spawn(wave) = effect { Some(wave) } else { None })
    }

    /// The timed triggers that the player is told of, each with the time until it fires, soonest first.
    pub fn announced(self) -> Vec<(Ticks, TriggerId)> {
        let told = self.rules.triggers.ids_where(|trigger| {
            let asks_the_clock = |part: &&Condition| matches!(part, Condition::Time(_) | Condition::Since(..));
            let is_timed = trigger.every.is_some() || trigger.when.parts().iter().any(asks_the_clock);
            let only_speaks = trigger.effects.iter().all(|effect| matches!(effect, Effect::Say(_)));
            is_timed && !only_speaks && !trigger.is_hidden
        });
        let told = told.filter(|_| self.over().is_none());
        let mut coming: Vec<_> = told.filter_map(|trigger| Some((self.fires_in(trigger)?, trigger))).collect();
        coming.sort();
        coming
    }
}

fn test_conditions(world: &World, mut commands: Commands) {
    let game = Game::of(world);
    for (id, trigger) in game.rules.triggers.iter() {
        if game.trigger_ready_at(id).is_some_and(|ready| ready <= game.now()) && trigger.when.holds(game) {
            commands.trigger(Fire(id));
        }
    }
}

#[derive(Event)]
struct Fire(TriggerId);

fn fire(
    event: Trigger<Fire>,
    rules: Res<Rules>,
    clock: Res<Clock>,
    result: Res<GameResult>,
    mut firings: ResMut<Firings>,
    mut commands: Commands,
) {
    let Fire(id) = *event;
    if result.0.is_some() {
        return;
    }
    let fired = firings.0.entry(id).or_default();
    if fired.count == MAX_FIRINGS {
        fired.is_stopped = true;
        let limit = format!("the limit of {MAX_FIRINGS} firings of one trigger");
        return commands.record(Fact::LimitMet { cause: Cause::Trigger(id), limit });
    }
    fired.count += 1;
    fired.last = clock.now();
    commands.record(Fact::Fired(id));
    commands.apply_all(&rules[id].effects, Cause::Trigger(id));
}

#[derive(Event)]
pub(in crate::sim) struct StopTrigger(pub(in crate::sim) TriggerId);

fn stop(event: Trigger<StopTrigger>, mut firings: ResMut<Firings>) {
    firings.0.entry(event.0).or_default().is_stopped = true;
}

#[derive(Event)]
pub(in crate::sim) struct EndGame {
    pub(in crate::sim) over: GameOver,
    pub(in crate::sim) cause: Cause,
}

/// The first result stands.
fn end_game(event: Trigger<EndGame>, mut result: ResMut<GameResult>, mut journal: ResMut<Journal>) {
    if result.0.is_none() {
        result.0 = Some(event.over.clone());
        journal.record(Fact::Ended { over: event.over.clone(), cause: event.cause });
    }
}
