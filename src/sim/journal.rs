//! The event log: each fact says what happened, why, and the values before and after. The HUD's log, the floating
//! numbers and the effects are all drawn from these facts.

use bevy::{ecs::prelude::*, math::Vec2};

use super::{
    Blocker, BonusSource, BuildingId, Custom, GoodId, ItemId, PadId, QuestId, RecipeId, SkillId, SlotId, StatusId,
    UnitId, ZoneId,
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
        skill: Option<SkillId>,
        damage: u32,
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
    },

    Accepted(QuestId),
    Progressed {
        quest: QuestId,
        progress: Change<u32>,
    },
    Completed(QuestId),
    /// A unit was moved instantly, as by a dodge or a knockback.
    Shoved {
        unit: UnitId,
        by: Vec2,
    },
    /// A unit got a status that it did not have.
    Afflicted {
        unit: UnitId,
        status: StatusId,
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
    /// A cause from a game's own rules, named in a word or two.
    Other(&'static str),
}
