//! Where an extension meets the simulation: its own orders and facts, its state, and its systems.

use std::{any::Any, fmt::Debug, sync::Arc};

use bevy::{app::App, ecs::prelude::*};

use super::{Blocker, Game, Order};

pub trait Mechanics {
    /// Rises with any change after which its recordings would not verify.
    fn revision(&self) -> u32;
    /// Adds its systems, in the phases that are kept for them.
    fn install(&self, app: &mut App);
    /// Sets up a fresh game, in a world that holds the core's opening.
    fn begin(&self, world: &mut World);
    /// All of its state, which becomes part of the snapshot and its hash.
    fn capture(&self, world: &World) -> Vec<u8>;
    /// Takes back what `capture` gave, and rebuilds all that follows from it.
    fn restore(&self, world: &mut World, state: &[u8]);
    /// Asked before the core, and about the core's orders too.
    fn blockers(&self, game: Game, order: &Order) -> Vec<Blocker>;
    /// Told after the core, and of the core's orders too.
    fn carry_out(&self, world: &mut World, order: &Order);
}

/// A value of one of an extension's own types, on its way through the core.
#[derive(Debug, Clone)]
pub struct Own(Arc<dyn Payload>);

trait Payload: Any + Debug + Send + Sync {
    fn equals(&self, other: &Own) -> bool;
}

impl<T: Any + Debug + PartialEq + Send + Sync> Payload for T {
    fn equals(&self, other: &Own) -> bool {
        other.get() == Some(self)
    }
}

impl Own {
    pub fn new(value: impl Any + Debug + PartialEq + Send + Sync) -> Self {
        Self(Arc::new(value))
    }

    pub fn get<T: Any>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl PartialEq for Own {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).equals(other)
    }
}
