//! The rules of play in Depths.
//!
//! Nothing here runs on the clock. During a dive, an order resolves the Diver's turn and every enemy turn before the
//! Diver's next, all before it returns. The shared mechanics handle Storage, jobs and Quests.

mod abilities;
mod breaking;
mod dive;
mod enemies;
mod fact;
pub mod floor;
mod hits;
mod moving;
mod order;
mod potions;
mod sight;
mod specials;
mod state;
mod stored;
mod terrain;
mod turns;
mod ways;
mod workstation;

use bevy::{app::App, ecs::prelude::*};

pub use self::{
    fact::{Carried, Event, Means, Who},
    order::Act,
    sight::Seen,
    state::{Dive, Ending, Enemy, Record, State, Tactics, Telegraph},
};
use super::rules::{Cell, Depths, Ground, Stats};
use crate::{
    data::Id,
    sim::{
        Blocker, Custom, Fact, Game, GameRules, Order, Rules, SharedState,
        mechanics::{production, quests},
    },
};

impl GameRules for Depths {
    fn revision(&self) -> u32 {
        1
    }

    fn install(&self, app: &mut App) {
        app.add_plugins((production::plugin, quests::plugin));
    }

    fn begin(&self, world: &mut World) {
        world.insert_resource(State::initial(self));
        GameMut::within(world, |play| play.begin());
    }

    fn capture(&self, world: &World) -> Vec<u8> {
        stored::capture(world.resource())
    }

    fn restore(&self, world: &mut World, state: &[u8]) {
        world.insert_resource(stored::restore(state));
    }

    fn blockers(&self, game: Game, order: &Order) -> Vec<Blocker> {
        View::of(game).blockers(order)
    }

    fn carry_out(&self, world: &mut World, order: &Order) {
        if let Some(act) = Act::of(order) {
            GameMut::within(world, |play| play.carry_out(act));
        }
    }
}

/// Read-only access to a game of Depths, for checks, the HUD and the bot.
#[derive(Clone, Copy)]
pub struct View<'w> {
    pub game: Game<'w>,
    pub rules: &'w Depths,
    pub state: &'w State,
}

pub(super) fn depths_of(rules: &Rules) -> &Depths {
    rules.of_game().expect("only Depths comes here")
}

impl<'w> View<'w> {
    pub fn of(game: Game<'w>) -> Self {
        Self { game, rules: depths_of(game.rules), state: game.resource() }
    }

    pub fn allows(self, act: Act) -> bool {
        self.game.allows(&act.into())
    }

    /// The dive, unless it has ended.
    pub fn under_way(self) -> Option<&'w Dive> {
        self.state.dive.as_ref().filter(|dive| dive.ending.is_none())
    }

    /// The tiles of the current dive's floor, or else of the Workstation.
    pub fn ground(self) -> &'w Ground {
        self.state.dive.as_ref().map_or(&self.state.workstation, |dive| &dive.floor.ground)
    }

    pub fn is_walkable(self, cell: Cell) -> bool {
        self.rules.tiles.is_walkable(self.ground().get(cell)) && self.breakable_at(cell).is_none()
    }

    pub fn enemy_at(self, cell: Cell) -> Option<&'w Enemy> {
        self.state.dive.as_ref()?.floor.enemy_at(self.rules, cell)
    }

    /// The dungeon's guardian, if it is on this floor and alive.
    pub fn guardian(self) -> Option<&'w Enemy> {
        self.state.dive.as_ref()?.floor.enemies.iter().find(|enemy| enemy.is_guardian())
    }

    /// The Diver's stats, including active Potions.
    pub fn stats(self) -> Stats {
        let own = self.state.stats(self.rules);
        self.under_way().map_or(own, |dive| dive.raise(self.rules, own))
    }
}

/// Mutable access to a game of Depths: the counterpart of [`View`].
pub(super) struct GameMut<'w> {
    pub(super) shared: SharedState<'w>,
    pub(super) rules: &'w Depths,
    pub(super) state: &'w mut State,
}

impl GameMut<'_> {
    pub(super) fn within<T>(world: &mut World, play: impl FnOnce(&mut GameMut) -> T) -> T {
        let shared = world.resource::<Rules>().clone();
        world.resource_scope(|world, mut state: Mut<State>| {
            play(&mut GameMut { shared: SharedState::of(world), rules: depths_of(&shared), state: &mut state })
        })
    }

    fn view(&self) -> View<'_> {
        View { game: self.shared.game(), rules: self.rules, state: self.state }
    }

    fn tell(&mut self, event: Event) {
        self.shared.record(Fact::Custom(Custom::new(event)));
    }

    fn dive(&self) -> &Dive {
        self.state.dive.as_ref().expect("the order was checked")
    }

    fn enemy_mut(&mut self, id: Id<Enemy>) -> &mut Enemy {
        self.dive_mut().floor.enemies.iter_mut().find(|enemy| enemy.id == id).expect("only a living enemy is changed")
    }

    fn dive_mut(&mut self) -> &mut Dive {
        self.state.dive.as_mut().expect("the order was checked")
    }
}
