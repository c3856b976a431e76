//! Definitions of Quests and the events that they count, and their validation.

use serde::{Deserialize, Serialize};

use crate::{
    data::{Checker, Id, Table, Ticks, Timer, nouns},
    sim::{
        Effect, Files, ItemId, UnitKindId,
        mechanics::effects::definitions::{Owner, effects},
    },
};

/// The HUD shows the choices of a Quest side by side.
const MAX_CHOICES: usize = 8;

pub type QuestId = Id<Quest>;
pub type ChoiceId = Id<Choice>;
pub type FeatId = Id<QuestFeat>;

nouns!(Quest => "Quest", QuestFeat => "feat");

pub struct Quest {
    pub name: String,
    pub goal: QuestEvent,
    pub count: u32,
    pub reward: Vec<Effect>,
    choices: Vec<Choice>,
    /// How long the player has, from when the Quest is offered.
    pub deadline: Option<Ticks>,
    /// The Quest is accepted as soon as it is offered.
    pub is_automatic: bool,
}

/// One of the rewards of which the player takes one.
pub struct Choice {
    pub name: String,
    pub effects: Vec<Effect>,
}

impl Quest {
    pub fn choices(&self) -> impl ExactSizeIterator<Item = (ChoiceId, &Choice)> {
        self.choices.iter().enumerate().map(|(index, choice)| (Id::new(index), choice))
    }

    pub fn choice(&self, id: ChoiceId) -> &Choice {
        &self.choices[id.index()]
    }
}

/// A kind of event that the session counts for Quest progress.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum QuestEvent {
    Defeat(UnitKindId),
    Craft(ItemId),
    Feat(FeatId),
}

/// A Quest objective that an effect counts, or a game's own rules.
pub struct QuestFeat {
    /// The objective, worded as an instruction to the player.
    pub task: String,
}

/// The file format. A field's path is its tuning key, so a rename breaks scenarios and tunings.
pub mod raw {
    use super::QuestFeat;
    use crate::{
        data::{Count, Label, Ref, Timer, written},
        sim::{Item, UnitKind, mechanics::effects::definitions::raw::Effect},
    };

    written! {
        struct Quest {
            name: Label,
            goal: Goal,
            count: Count<1, 1_000_000_000>,
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            reward: Vec<Effect>,
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            choices: Vec<Choice>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            deadline: Option<Timer>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            automatic: Option<bool>,
        }

        struct Choice {
            name: Label,
            effects: Vec<Effect>,
        }

        enum Goal {
            Defeat(Ref<UnitKind>),
            Craft(Ref<Item>),
            Feat(Ref<QuestFeat>),
        }
    }
}

pub fn quests(check: &mut Checker, files: &Files) -> Table<Quest> {
    check.table("quests", &files.scenario.quests, |check, quest| Quest {
        name: quest.name.get(),
        goal: match &quest.goal {
            raw::Goal::Defeat(kind) => QuestEvent::Defeat(**kind),
            raw::Goal::Craft(item) => QuestEvent::Craft(**item),
            raw::Goal::Feat(feat) => QuestEvent::Feat(**feat),
        },
        count: quest.count.get(),
        reward: effects(check, "reward", &quest.reward, Owner::Reward, files),
        choices: choices(check, &quest.choices, files),
        deadline: quest.deadline.map(Timer::ticks),
        is_automatic: quest.automatic.unwrap_or(false),
    })
}

fn choices(check: &mut Checker, raw: &[raw::Choice], files: &Files) -> Vec<Choice> {
    check.at_most("choices", raw.len(), MAX_CHOICES);
    check.list("choices", raw, |check, choice| {
        check.needs_one("effects", choice.effects.len());
        Choice { name: choice.name.get(), effects: effects(check, "effects", &choice.effects, Owner::Reward, files) }
    })
}

pub fn feats(check: &mut Checker, files: &Files) -> Table<QuestFeat> {
    check.table("feats", &files.scenario.feats, |_, task| QuestFeat { task: task.clone() })
}
