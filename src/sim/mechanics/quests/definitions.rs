//! Quests and what they count, and their checks.

use serde::{Deserialize, Serialize};

use crate::{
    data::{Checker, Id, MAX_AMOUNT, Table},
    sim::{Files, ItemId, UnitKindId},
};

pub type QuestId = Id<Quest>;
pub type FeatId = Id<Feat>;

pub struct Quest {
    pub name: String,
    pub goal: Deed,
    pub count: u32,
}

/// Something that the session counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Deed {
    Defeat(UnitKindId),
    Craft(ItemId),
    Feat(FeatId),
}

/// A deed that an extension counts.
pub struct Feat {
    /// As an instruction.
    pub task: String,
}

/// As they are written. A field's path is its tuning key, so these names are part of the formats.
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
            raw::Goal::Defeat(kind) => Deed::Defeat(check.id("goal", "unit kind", &files.units.units, kind)),
            raw::Goal::Craft(item) => Deed::Craft(check.id("goal", "item", &files.economy.items, item)),
            raw::Goal::Feat(feat) => Deed::Feat(check.id("goal", "feat", &files.scenario.feats, feat)),
        },
        count: check.whole("count", quest.count, 1..=MAX_AMOUNT) as u32,
    })
}

pub fn feats(check: &mut Checker, files: &Files) -> Table<Feat> {
    check.table("feats", "feat", &files.scenario.feats, |_, task| Feat { task: task.clone() })
}
