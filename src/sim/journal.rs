//! The event log: each fact says what happened, why, and the values before and after. The HUD's log, the floating
//! numbers and the effects are all drawn from these facts.

use bevy::{ecs::prelude::*, math::Vec2};

use super::{
    Blocker, BonusSource, BuildingId, Cause, ChoiceId, Custom, GameOver, GoodId, ItemId, PadId, QuestId, RecipeId,
    SkillId, SlotId, StatusId, TriggerId, UnitId, Wave, ZoneId,
};
use crate::data::Ticks;

/// The facts recorded since the last drain. The code that runs the ticks drains them.
#[derive(Resource, Default)]
pub struct Journal {
    now: Ticks,
    entries: Vec<Entry>,
    /// How many of `entries` `unread_facts` has already returned.
    told: usize,
}

impl Journal {
    pub(super) fn set_time(&mut self, now: Ticks) {
        self.now = now;
    }

    pub(super) fn record(&mut self, fact: Fact) {
        self.entries.push(Entry { at: self.now, fact });
    }

    pub fn drain(&mut self) -> impl Iterator<Item = Entry> {
        self.told = 0;
        self.entries.drain(..)
    }

    pub fn last(&self) -> Option<&Fact> {
        self.entries.last().map(|entry| &entry.fact)
    }

    /// The facts recorded since the last call.
    pub fn unread_facts(&mut self) -> Vec<Fact> {
        let from = std::mem::replace(&mut self.told, self.entries.len());
        self.entries[from..].iter().map(|entry| entry.fact.clone()).collect()
    }
}

pub(super) fn record(world: &mut World, fact: Fact) {
    world.resource_mut::<Journal>().record(fact);
}

#[derive(Event, Debug, Clone, PartialEq)]
pub struct Entry {
    pub at: Ticks,
    pub fact: Fact,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Change<T> {
    pub before: T,
    pub after: T,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Fact {
    Refused(Vec<Blocker>),

    Placed {
        building: BuildingId,
        pad: PadId,
    },
    /// The Building's job, if it had one, is lost.
    Destroyed {
        building: BuildingId,
        pad: PadId,
        by: UnitId,
        job: Option<RecipeId>,
    },
    /// A Building's deposit has run out.
    Depleted(BuildingId),
    Stock {
        good: GoodId,
        amount: Change<u64>,
        cause: StockCause,
    },
    JobStarted {
        recipe: RecipeId,
        slot: Option<SlotId>,
    },
    JobCancelled {
        recipe: RecipeId,
        slot: Option<SlotId>,
    },
    Crafted {
        item: ItemId,
        slot: SlotId,
        building: BuildingId,
    },
    Recruited {
        unit: UnitId,
        recipe: RecipeId,
    },
    Repeats {
        recipe: RecipeId,
        on: bool,
    },
    Unlocked {
        recipe: RecipeId,
        cause: Cause,
    },
    /// An effect's item has arrived in the Inventory.
    Received {
        item: ItemId,
        slot: SlotId,
        cause: Cause,
    },
    Used {
        item: ItemId,
        by: UnitId,
        slot: SlotId,
    },
    Discarded {
        item: ItemId,
        slot: SlotId,
    },

    /// A unit gained or lost the bonus of an item.
    Bonus {
        unit: UnitId,
        source: BonusSource,
        gained: bool,
        hp: Change<u32>,
        max_hp: Change<u32>,
        /// From [`stat_changes`](super::stat_changes).
        changes: Vec<String>,
    },
    /// A boost began, or with no `lasts`, ended.
    Boosted {
        unit: UnitId,
        cause: Cause,
        lasts: Option<Ticks>,
        changes: Vec<String>,
    },
    Deployed {
        item: ItemId,
        by: UnitId,
    },
    Expired {
        item: ItemId,
    },

    SentTo(Vec2),
    SentAgainst(UnitId),
    AutoEngage(bool),
    Hit {
        attacker: UnitId,
        target: UnitId,
        /// `Cause::Unit` for a basic attack.
        cause: Cause,
        damage: u32,
        /// What armor took off the hit, to leave `damage`.
        blocked: u32,
        hp: Change<u32>,
    },
    Escaped {
        target: UnitId,
        from: UnitId,
    },
    Defeated {
        unit: UnitId,
        by: UnitId,
    },
    /// The last guard of a zone was killed.
    Cleared(ZoneId),
    /// All of the player's units are defeated.
    Wiped,
    Healed {
        unit: UnitId,
        hp: Change<u32>,
        cause: Cause,
    },
    Respawned {
        unit: UnitId,
        hp: u32,
        zone: ZoneId,
    },

    ScrollDropped(SkillId),
    Learned(SkillId),
    SkillEquipped(SkillId),
    Cast {
        skill: SkillId,
        from: Vec2,
        facing: Vec2,
        at: Vec2,
        cooldown: Ticks,
    },

    Offered {
        quest: QuestId,
        cause: Cause,
    },
    Accepted(QuestId),
    Progressed {
        quest: QuestId,
        progress: Change<u32>,
    },
    Completed(QuestId),
    /// A Quest's deadline has passed.
    Failed(QuestId),
    Chosen {
        quest: QuestId,
        choice: ChoiceId,
    },

    Fired(TriggerId),
    Spawned {
        wave: Wave,
        cause: Cause,
    },
    Said {
        text: String,
        cause: Cause,
    },
    /// Something was not done, since it would have passed `limit`. A trigger that meets a limit is stopped.
    LimitMet {
        cause: Cause,
        limit: String,
    },
    Ended {
        over: GameOver,
        cause: Cause,
    },

    /// A unit was moved instantly, as by a dodge or a knockback.
    Shoved {
        unit: UnitId,
        by: Vec2,
    },
    /// A unit got a status that it did not have.
    Afflicted {
        unit: UnitId,
        status: StatusId,
        cause: Cause,
    },
    /// A good moment to save.
    Checkpoint,
    Custom(Custom),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum StockCause {
    Generated(BuildingId),
    Committed(RecipeId),
    Refunded(RecipeId),
    Made(RecipeId),
    Loot(UnitId),
    /// The cost of placing a Building.
    Built(BuildingId),
    Effect(Cause),
    /// A cause from a game's own rules, named in a word or two.
    Other(&'static str),
}
