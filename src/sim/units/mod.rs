//! Units: their ids, the components that all of them have, and their coming and going. A defeated unit keeps its
//! entity.

mod id;
mod roster;
pub(super) mod spawning;
mod view;

use bevy::{ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

pub use self::{
    id::UnitId,
    roster::Roster,
    spawning::NewUnit,
    view::{UnitView, Units, nearest},
};
pub(super) use self::{roster::Absent, spawning::UnitBundle, view::ViewedItem};
use super::{Rules, Spawn, Stats, UnitKindId, ZoneId};
use crate::data::Ticks;

/// The `expect` message for a component lookup through the [`Roster`], which cannot fail.
pub(super) const UNIT_HAS_COMPONENTS: &str = "every unit has all of its components";

/// For carrying out an order, whose check has found `unit` on the map.
pub(super) fn unit_mut<C: Component>(world: &mut World, unit: UnitId) -> Mut<'_, C> {
    let entity = world.resource::<Roster>().entity(unit).expect("the order was checked");
    world.get_mut(entity).expect(UNIT_HAS_COMPONENTS)
}

/// A cheap clone of the rules, so that the caller can go on to borrow the world mutably.
pub(super) fn rules_of(world: &World) -> Rules {
    world.resource::<Rules>().clone()
}

/// Which unit an entity is. A mechanic that gives some units a component of its own observes `OnAdd` of this.
#[derive(Component, Clone, Copy)]
pub struct Unit {
    pub id: UnitId,
    pub kind: UnitKindId,
}

/// Where a unit first stood. A guard returns here, and a unit that respawns does so here.
#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Home {
    pub zone: ZoneId,
    pub at: Vec2,
    /// A unit vector.
    pub facing: Vec2,
}

impl Home {
    pub(super) fn of(spawn: &Spawn) -> Self {
        Self { zone: spawn.zone, at: spawn.at, facing: spawn.facing }
    }
}

#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Body {
    pub(super) at: Vec2,
    /// A unit vector.
    pub(super) facing: Vec2,
    /// The unit's displacement in the last tick.
    pub(super) stride: Vec2,
}

impl Body {
    pub(super) fn standing(at: Vec2, facing: Vec2) -> Self {
        Self { at, facing, stride: Vec2::ZERO }
    }

    /// The facing that the unit would have after turning to `point`.
    pub(super) fn facing_towards(&self, point: Vec2) -> Vec2 {
        (point - self.at).try_normalize().unwrap_or(self.facing)
    }
}

#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Life {
    Alive,
    Defeated {
        at: Ticks,
        by: UnitId,
    },
    /// The unit is not on the map: it has left, or has yet to appear. No entity has this value.
    Away,
}

impl Life {
    pub fn is_alive(self) -> bool {
        self == Self::Alive
    }
}

/// What a unit is doing, whether ordered by the player or chosen by its AI.
#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Intent {
    Idle,
    Move {
        to: Vec2,
    },
    /// `reached` is set once the target has been in attack range. The pursuit range applies only from then on.
    Attack {
        target: UnitId,
        reached: bool,
    },
    /// A guard walking back to its spawn point. It picks no target until it arrives.
    Return {
        to: Vec2,
    },
    Flee {
        to: Vec2,
    },
}

impl Intent {
    pub(super) fn attack(target: UnitId) -> Self {
        Self::Attack { target, reached: false }
    }

    pub fn target(self) -> Option<UnitId> {
        match self {
            Self::Attack { target, .. } => Some(target),
            _ => None,
        }
    }

    pub fn destination(self) -> Option<Vec2> {
        match self {
            Self::Move { to } | Self::Return { to } | Self::Flee { to } => Some(to),
            Self::Idle | Self::Attack { .. } => None,
        }
    }
}
