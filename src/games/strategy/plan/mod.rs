//! A plan for a whole game, and the [`Player`] that carries one out through ordinary orders.
//!
//! A plan holds only decisions. The player adds all that follows from them: the inputs of a job, the Buildings that
//! it needs, and whatever the goal still asks for once the plan has run out. So every plan, even an empty one, is a
//! way to play.

mod army;
mod fighting;
mod kit;
mod places;
mod player;
mod terms;
mod war;
mod works;

use std::collections::BTreeMap;

pub use self::{
    places::{camps, homes, prey},
    player::Player,
    terms::{Part, Sequence, Terms},
    war::War,
};
use crate::{
    data::Ticks,
    sim::{BuildingId, ChoiceId, PadId, QuestId, RecipeId, Rules, UnitId, UnitKindId, ZoneId},
};

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Plan {
    /// An earlier work has the first claim on goods and Buildings, and later ones use what is left.
    pub works: Vec<Work>,
    /// Each unit runs the errands whose crew it is in, one after the other.
    pub errands: Vec<Errand>,
    /// Any other Quest's first reward is taken.
    pub choices: BTreeMap<QuestId, ChoiceId>,
    /// Any other Building goes on the first free pad.
    pub pads: BTreeMap<BuildingId, PadId>,
    /// The place in the party from which gear is handed out.
    pub first_wearer: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Work {
    Make(RecipeId),
    Place(BuildingId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Errand {
    pub aim: Aim,
    pub crew: Crew,
    /// The errand waits until this many of the plan's works are finished.
    pub after_works: usize,
    pub not_before: Ticks,
    /// The zone that the crew guards while it waits. With none, it waits just out of its enemies' sight.
    pub waits_at: Option<ZoneId>,
    pub muster: Muster,
    pub tactic: Tactic,
    /// Whether the crew turns back when a raid nears its goal.
    pub defends: bool,
}

impl Errand {
    /// Everyone goes at once.
    pub fn to(aim: Aim) -> Self {
        Self {
            aim,
            crew: Crew::EVERYONE,
            after_works: 0,
            not_before: Ticks::ZERO,
            waits_at: None,
            muster: Muster::None,
            tactic: Tactic::Focus,
            defends: false,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Aim {
    /// Defeat the enemies whose home is the zone.
    Clear(ZoneId),
    /// Defeat as many as the plan's works need loot from.
    Hunt(UnitKindId),
    /// Walk there, as to choose a route.
    Visit(ZoneId),
}

/// Whom a crew waits for, just out of its enemies' sight, before it attacks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Muster {
    None,
    Living,
    /// Also those that are yet to respawn.
    Everyone,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tactic {
    /// All attack the enemy that is nearest to them as a group.
    Focus,
    /// All attack the enemy that deals most damage for the HP that it has left.
    Deadliest,
    /// Each attacks the enemy that is nearest to it.
    Spread,
    /// All attack the structures, whoever defends them, and leave once those are down.
    Raze,
}

/// A set of roles in the party. Each unit of the map has a role of its own, as far as there are enough. Those that
/// appear later have two for each kind, which they take in turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Crew(u64);

impl Crew {
    pub const EVERYONE: Self = Self(u64::MAX);
    const STARTING_ROLES: usize = 16;
    const NEWCOMER_ROLES: usize = 48;

    /// The role of the unit at `place` in the party.
    fn of_unit(rules: &Rules, unit: UnitId, place: usize) -> Self {
        match unit.spawn() {
            Some(_) => Self(1 << (place % Self::STARTING_ROLES)),
            None => Self::of_newcomer(rules.kind_id(unit), place),
        }
    }

    fn of_newcomer(kind: UnitKindId, place: usize) -> Self {
        Self(1 << (Self::STARTING_ROLES + (2 * kind.index() + place % 2) % Self::NEWCOMER_ROLES))
    }

    /// Each role that a unit can have under `rules`, as a crew of its own, with the kind of unit.
    pub fn roles(rules: &Rules) -> Vec<(Self, UnitKindId)> {
        let starting = rules.starting_party().take(Self::STARTING_ROLES).enumerate();
        let starting = starting.map(|(place, unit)| (Self::of_unit(rules, unit, place), rules.kind_id(unit)));
        let newcomers = rules.kinds.ids().filter(|&kind| rules[rules[kind].side].player && rules.can_appear(kind));
        let newcomers = newcomers.flat_map(|kind| [0, 1].map(|place| (Self::of_newcomer(kind, place), kind)));
        starting.chain(newcomers).collect()
    }

    pub fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The crew with the roles of `other` that it lacks, and without those that it has.
    pub fn toggled(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}
