//! What a game adds to the shared mechanics: its own orders and facts, its state, and its systems.

use std::{any::Any, fmt::Debug, sync::Arc};

use bevy::{app::App, ecs::prelude::*};

use super::{Blocker, Game, Order};

/// A game that is made of shared mechanics alone needs only `install`.
pub trait GameRules: Any + Send + Sync {
    /// Adds the mechanics that it is made of, and its own systems.
    fn install(&self, app: &mut App);

    /// Rises with any change after which its recordings would not verify.
    fn revision(&self) -> u32 {
        0
    }

    /// Sets up a fresh game, in a world that holds the opening of the shared mechanics.
    fn begin(&self, _: &mut World) {}

    /// All of its own state, which becomes part of the snapshot and its hash.
    fn capture(&self, _: &World) -> Vec<u8> {
        Vec::new()
    }

    /// Takes back what `capture` gave, and rebuilds all that follows from it.
    fn restore(&self, _: &mut World, _state: &[u8]) {}

    /// Asked about every order, before the shared mechanics are.
    fn blockers(&self, _: Game, _: &Order) -> Vec<Blocker> {
        Vec::new()
    }

    /// Told of every order, after the shared mechanics have carried it out.
    fn carry_out(&self, _: &mut World, _: &Order) {}
}

/// A value of one of an extension's own types, on its way through the core.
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
