//! The components of a unit. A unit's entity lasts the whole session, even while the unit is defeated.

use bevy::{ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

use super::{Attack, Rules, UnitId, UnitKind, UnitKindId};
use crate::data::{Id, Ticks};

/// Each unit's entity, by id. Rules visit units in this order, since a query's order can change
/// with whatever else is added to the world.
#[derive(Resource, Default)]
pub(super) struct Roster(pub(super) Vec<Entity>);

impl Roster {
    pub(super) fn entity(&self, unit: UnitId) -> Entity {
        self.0[unit.index()]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (UnitId, Entity)> {
        self.0.iter().enumerate().map(|(index, &entity)| (Id::new(index), entity))
    }
}

/// The `expect` message for a component lookup through the [`Roster`], which cannot fail.
pub(super) const UNIT_HAS_COMPONENTS: &str = "every unit has all of its components";

pub(super) fn unit_mut<C: Component>(world: &mut World, unit: UnitId) -> Mut<'_, C> {
    let entity = world.resource::<Roster>().entity(unit);
    world.get_mut(entity).expect(UNIT_HAS_COMPONENTS)
}

/// A cheap clone of the rules, so that the caller can go on to borrow the world mutably.
pub(super) fn rules_of(world: &World) -> Rules {
    world.resource::<Rules>().clone()
}

/// Which unit an entity is. A mechanic that gives some units a component of its own observes `OnAdd` of this.
#[derive(Component, Clone, Copy)]
pub(super) struct Unit {
    pub(super) id: UnitId,
    pub(super) kind: UnitKindId,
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
    /// In reserve, and not on the map.
    Away,
}

impl Life {
    pub fn is_alive(self) -> bool {
        self == Self::Alive
    }
}

/// A unit's current speed and attack. They come from its kind, unless a game's own rules override them.
#[derive(Component, Clone, Copy)]
pub struct Stats {
    /// Metres a tick.
    pub step: f32,
    pub attack: Option<Attack>,
}

impl Stats {
    pub(super) fn of(kind: &UnitKind) -> Self {
        Self { step: kind.step(), attack: kind.attack }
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
