//! What a game adds to the shared mechanics: its own orders and facts, its state, and its systems.

use std::{any::Any, fmt::Debug, sync::Arc};

use bevy::{app::App, ecs::prelude::*};

use super::{Blocker, Game, Order, Status, UnitKindId};
use crate::data::Table;

/// A game that is made of shared mechanics alone needs only `install`.
pub trait GameRules: Any + Send + Sync {
    /// Adds the shared mechanics that the game uses, and the game's own systems.
    fn install(&self, app: &mut App);

    /// Raise this with any change after which the game's old recordings would not verify.
    fn revision(&self) -> u32 {
        0
    }

    /// Whether units of `kind` can appear during play, so that a script may name one before it does.
    fn can_spawn(&self, _kind: UnitKindId) -> bool {
        false
    }

    /// The statuses that the game's files define.
    fn statuses(&self) -> Option<&Table<Status>> {
        None
    }

    /// Sets up a new game. The world already holds the opening state of the shared mechanics.
    fn begin(&self, _: &mut World) {}

    /// Serialises all of the game's own state, with any statuses, projectiles and hazards, since those carry components
    /// of the game's. The bytes become part of the snapshot and its hash.
    fn capture(&self, _: &World) -> Vec<u8> {
        Vec::new()
    }

    /// Loads the bytes from `capture`, and rebuilds everything that is derived from them.
    fn restore(&self, _: &mut World, _state: &[u8]) {}

    /// The game's own reasons to refuse an order. Called for every order, before the shared mechanics' checks.
    fn blockers(&self, _: Game, _: &Order) -> Vec<Blocker> {
        Vec::new()
    }

    /// Called for every accepted order, after the shared mechanics have carried it out.
    fn carry_out(&self, _: &mut World, _: &Order) {}
}

/// A game's own order or fact, type-erased so that it can pass through the shared layers.
#[derive(Debug, Clone)]
pub struct Custom(Arc<dyn Payload>);

trait Payload: Any + Debug + Send + Sync {
    fn equals(&self, other: &Custom) -> bool;
}

impl<T: Any + Debug + PartialEq + Send + Sync> Payload for T {
    fn equals(&self, other: &Custom) -> bool {
        other.get() == Some(self)
    }
}

impl Custom {
    pub fn new(value: impl Any + Debug + PartialEq + Send + Sync) -> Self {
        Self(Arc::new(value))
    }

    pub fn get<T: Any>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl PartialEq for Custom {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).equals(other)
    }
}
