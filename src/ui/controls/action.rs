//! What a key or a mouse button can stand for.

use bevy::reflect::Reflect;
use leafwing_input_manager::Actionlike;

use crate::{data::Id, sim::SkillId};

#[derive(Actionlike, Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Action {
    Select,
    Order,
    PanUp,
    PanLeft,
    PanDown,
    PanRight,
    TurnLeft,
    TurnRight,
    /// Held to add to a selection or take from it, and to queue an order.
    Add,
    /// Held to assign a group.
    Assign,
    /// A control group, counted from 0.
    Group(usize),
    Skill(usize),
    Stop,
    AttackMove,
    Hold,
    /// Aims a Flag, or whatever else can be planted.
    Flag,
    /// Toggles the log's sheet.
    Log,
    /// Selects the whole party.
    Army,
    /// Returns the camera to its home view of the yard.
    Yard,
    /// Toggles the production chains sheet.
    Chain,
    Close,
    Pause,
    Slower,
    Faster,
    Help,
    Menu,
    Note,
    Report,
    Questions,
    Restart,
    Rewind,
    Skip,
    FullScreen,
    /// Held to walk the hero up, left, down or right, counted from 0.
    Walk(usize),
    /// A game-specific action, by that game's own index.
    Custom(usize),
}

impl Action {
    pub fn cast(skill: SkillId) -> Self {
        Self::Skill(skill.index())
    }

    pub(super) fn skill(index: usize) -> SkillId {
        Id::new(index)
    }

    pub(super) fn moves_camera(self) -> bool {
        use Action::*;
        matches!(self, PanUp | PanLeft | PanDown | PanRight | TurnLeft | TurnRight)
    }

    /// These keys work only in a replay, so a game may use them for something else.
    pub(super) fn seeks(self) -> bool {
        matches!(self, Self::Rewind | Self::Skip)
    }

    pub(super) fn is_bound_by_position(self) -> bool {
        self.moves_camera() || matches!(self, Self::Group(_) | Self::Walk(_))
    }
}
