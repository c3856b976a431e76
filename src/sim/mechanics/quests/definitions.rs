//! Definitions of Quests and the events that they count, and their validation.

use serde::{Deserialize, Serialize};

use crate::{
    data::{Checker, Id, Table, nouns},
    sim::{Files, ItemId, UnitKindId},
};

pub type QuestId = Id<Quest>;
pub type FeatId = Id<QuestFeat>;

nouns!(Quest => "Quest", QuestFeat => "feat");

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
pub struct QuestFeat {
    /// The objective, worded as an instruction to the player.
    pub task: String,
}

/// The file format. A field's path is its tuning key, so a rename breaks scenarios and tunings.
pub mod raw {
    use super::QuestFeat;
    use crate::{
        data::{Count, Label, Ref, written},
        sim::{Item, UnitKind},
    };

    written! {
        struct Quest {
            name: Label,
            goal: Goal,
            count: Count<1, 1_000_000_000>,
        }

        enum Goal {
            Defeat(Ref<UnitKind>),
            Craft(Ref<Item>),
            Feat(Ref<QuestFeat>),
        }
    }
}

pub fn quests(check: &mut Checker, files: &Files) -> Table<Quest> {
    check.table("quests", &files.scenario.quests, |_, quest| Quest {
        name: quest.name.get(),
        goal: match &quest.goal {
            raw::Goal::Defeat(kind) => QuestEvent::Defeat(**kind),
            raw::Goal::Craft(item) => QuestEvent::Craft(**item),
            raw::Goal::Feat(feat) => QuestEvent::Feat(**feat),
        },
        count: quest.count.get(),
    })
}

pub fn feats(check: &mut Checker, files: &Files) -> Table<QuestFeat> {
    check.table("feats", &files.scenario.feats, |_, task| QuestFeat { task: task.clone() })
}
