//! The simulation on its own, driven by a plain loop.

use bevy::{app::App, ecs::world::World};

use crate::{
    rules::Rules,
    sim::{self, Blocker, Entry, Game, Journal, Order, Snapshot, Tick},
};

/// A fresh game with nothing around it.
pub(crate) fn headless(rules: &Rules) -> App {
    let mut app = App::new();
    app.add_plugins(sim::plugin(rules.clone()));
    app
}

/// Gives a game's orders in the player's place, with or without a window.
pub(crate) trait Pilot {
    /// Gives the orders that are due before the next tick. False once it has finished.
    fn act(&mut self, session: &mut Session) -> bool;
}

pub(crate) struct Session<'a> {
    world: &'a mut World,
    /// Is told each fact as it happens.
    witness: Option<Box<dyn FnMut(Entry) + 'a>>,
}

impl<'a> Session<'a> {
    pub(crate) fn new(app: &'a mut App, witness: impl FnMut(Entry) + 'a) -> Self {
        Self { world: app.world_mut(), witness: Some(Box::new(witness)) }
    }

    /// In a window, which drains the journal itself.
    pub(crate) fn within(world: &'a mut World) -> Self {
        Self { world, witness: None }
    }

    /// Runs the game until `pilot` has finished.
    pub(crate) fn follow(&mut self, pilot: &mut impl Pilot) {
        while pilot.act(self) {
            self.tick();
        }
    }

    pub(crate) fn game(&self) -> Game<'_> {
        Game::of(self.world)
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        Snapshot::of(self.world)
    }

    pub(crate) fn give(&mut self, order: &Order) -> Result<(), Vec<Blocker>> {
        let result = sim::give(self.world, order);
        self.report();
        result
    }

    pub(crate) fn tick(&mut self) {
        self.world.run_schedule(Tick);
        self.report();
    }

    fn report(&mut self) {
        if let Some(witness) = &mut self.witness {
            self.world.resource_mut::<Journal>().drain().for_each(witness);
        }
    }
}
