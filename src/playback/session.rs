//! The way into a running game. Every order and every tick passes through a [`Session`], which tells
//! the world's [`Recorder`] and [`Encounters`], if it has them.

use bevy::{app::App, ecs::prelude::*};

use super::{Encounters, Ending, RecordedEvent, Recorder, Scenario};
use crate::{
    sim,
    sim::{Blocker, Entry, Fact, Game, Journal, Order, Snapshot, Tick},
};

/// An app that holds only the scenario's simulation, with no window.
pub fn headless(scenario: &Scenario) -> App {
    let mut app = App::new();
    app.add_plugins(scenario.plugin());
    app
}

/// An optional resource that becomes true with the first order that is obeyed.
#[derive(Resource, Default)]
pub struct Played(pub bool);

/// Gives a game's orders in the player's place, with or without a window.
pub trait Pilot {
    /// Gives the orders that are due before the next tick. False once it has finished.
    fn act(&mut self, session: &mut Session) -> bool;
}

impl<P: Pilot + ?Sized> Pilot for Box<P> {
    fn act(&mut self, session: &mut Session) -> bool {
        (**self).act(session)
    }
}

pub struct Session<'a> {
    world: &'a mut World,
    /// Called with each fact as it happens. Without a callback, facts are sent as Bevy events.
    on_fact: Option<Box<dyn FnMut(Entry) + 'a>>,
}

impl<'a> Session<'a> {
    pub fn new(app: &'a mut App, on_fact: impl FnMut(Entry) + 'a) -> Self {
        Self::in_world(app.world_mut(), on_fact)
    }

    pub fn in_world(world: &'a mut World, on_fact: impl FnMut(Entry) + 'a) -> Self {
        Self { world, on_fact: Some(Box::new(on_fact)) }
    }

    /// A session for a windowed game, which sends each [`Entry`] as a Bevy event.
    pub fn in_window(world: &'a mut World) -> Self {
        Self { world, on_fact: None }
    }

    pub fn game(&self) -> Game<'_> {
        Game::of(self.world)
    }

    pub fn snapshot(&self) -> Snapshot {
        self.game().snapshot()
    }

    /// Runs the game until `pilot` has finished, or the game is over.
    pub fn play_with(&mut self, pilot: &mut impl Pilot) {
        while pilot.act(self) && self.game().over().is_none() {
            self.tick();
        }
    }

    pub fn give(&mut self, order: &Order) -> Result<(), Vec<Blocker>> {
        self.with(|recorder: &mut Recorder, game| recorder.order(game, order));
        let before = self.possible_fight_start();
        let result = sim::give(self.world, order);
        if let Some(mut played) = self.world.get_resource_mut::<Played>() {
            played.0 |= result.is_ok();
        }
        self.report(before, result.is_ok().then_some(order));
        result
    }

    /// Does nothing in a game that is over.
    pub fn tick(&mut self) {
        if self.game().over().is_some() {
            return;
        }
        let before = self.possible_fight_start();
        self.world.run_schedule(Tick);
        self.report(before, None);
        self.with(Recorder::ticked);
    }

    /// Reports a request that never became an order as refused, just as a refused order is reported.
    pub fn refuse(&mut self, blockers: Vec<Blocker>) {
        self.publish(vec![Entry { at: self.game().now(), fact: Fact::Refused(blockers) }]);
    }

    /// Puts something in the recording that is not part of the game.
    pub fn note(&mut self, event: RecordedEvent) {
        self.with(|recorder: &mut Recorder, game| recorder.note(game.now(), event));
    }

    /// Whether a fight has ended that nobody has taken from [`Encounters`].
    pub fn has_finished_fight(&self) -> bool {
        self.world.get_resource::<Encounters>().is_some_and(|encounters| !encounters.finished.is_empty())
    }

    /// Closes the fight that is under way, and the recording.
    pub fn end(&mut self) {
        let fight = self.with(|encounters: &mut Encounters, game| {
            encounters.close(game, Ending::Unfinished).map(|fight| Box::new(fight.summary.clone()))
        });
        if let Some(summary) = fight.flatten() {
            self.note(RecordedEvent::Fight(summary));
        }
        self.with(Recorder::end);
    }

    /// The state from which a fight would be run again, if one could begin now.
    fn possible_fight_start(&self) -> Option<Snapshot> {
        let encounters = self.world.get_resource::<Encounters>();
        encounters
            .filter(|encounters| encounters.is_quiet() && Scenario::of(self.game()).game.reports_fights())
            .map(|_| self.snapshot())
    }

    fn report(&mut self, before: Option<Snapshot>, order: Option<&Order>) {
        let entries: Vec<_> = self.world.resource_mut::<Journal>().drain().collect();
        let fight = self.with(|encounters: &mut Encounters, game| {
            encounters.observe(game, before, order, &entries).map(|fight| Box::new(fight.summary.clone()))
        });
        self.publish(entries);
        if let Some(summary) = fight.flatten() {
            self.note(RecordedEvent::Fight(summary));
        }
    }

    fn publish(&mut self, entries: Vec<Entry>) {
        if entries.is_empty() {
            return;
        }
        self.with(|recorder: &mut Recorder, game| recorder.facts(game, &entries));
        match &mut self.on_fact {
            Some(on_fact) => entries.into_iter().for_each(on_fact),
            None => _ = self.world.send_event_batch(entries),
        }
    }

    /// Runs `use_it` on the resource `R`, if the world has one.
    fn with<R: Resource, T>(&mut self, use_it: impl FnOnce(&mut R, Game) -> T) -> Option<T> {
        let is_there = self.world.contains_resource::<R>();
        is_there
            .then(|| self.world.resource_scope(|world, mut resource: Mut<R>| use_it(&mut resource, Game::of(world))))
    }
}
