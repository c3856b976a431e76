//! Definitions of Quests and the events that they count, and their validation.

use serde::{Deserialize, Serialize};

use crate::{
    data::{Checker, Id, MAX_AMOUNT, Table},
    sim::{Files, ItemId, UnitKindId},
};

pub type QuestId = Id<Quest>;
pub type FeatId = Id<Feat>;

pub struct Quest {
    pub name: String,
    pub goal: QuestEvent,
    pub count: u32,
}

/// A kind of event that the session counts for Quest progress.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum QuestEvent {
    Defeat(UnitKindId),
    Craft(ItemId),
    Feat(FeatId),
}

/// A Quest objective that a game's own rules count.
pub struct Feat {
    /// The objective, worded as an instruction to the player.
    pub task: String,
}

/// The file format, before validation. A field's path is its tuning key, so a rename breaks scenarios and tunings.
pub mod raw {
    use crate::data::{
        files::{Name, Whole},
        written,
    };

    written! {
        struct Quest {
            name: String,
            goal: Goal,
            count: Whole,
        }
    }

    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Goal {
        Defeat(Name),
        Craft(Name),
        Feat(Name),
    }
}

pub fn quests(check: &mut Checker, files: &Files) -> Table<Quest> {
    check.table("quests", "Quest", &files.scenario.quests, |check, quest| Quest {
        name: check.name("name", &quest.name),
        goal: match &quest.goal {
            raw::Goal::Defeat(kind) => QuestEvent::Defeat(check.id("goal", "unit kind", &files.units.units, kind)),
            raw::Goal::Craft(item) => QuestEvent::Craft(check.id("goal", "item", &files.economy.items, item)),
            raw::Goal::Feat(feat) => QuestEvent::Feat(check.id("goal", "feat", &files.scenario.feats, feat)),
        },
        count: check.whole("count", quest.count, 1..=MAX_AMOUNT) as u32,
    })
}

pub fn feats(check: &mut Checker, files: &Files) -> Table<Feat> {
    check.table("feats", "feat", &files.scenario.feats, |_, task| Feat { task: task.clone() })
}
