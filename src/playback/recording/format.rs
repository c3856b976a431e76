//! The lines of a recording: a [`Header`], the [`Rules`], and then [`Line`]s. These names are the file format. Cases
//! may be added for rules that a scenario opts in to. Any other change needs a new [`VERSION`].

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    data::{Ticks, files::Name},
    playback::{Decision, FightSummary, Figures, Saved, steps::Step},
    sim::{Corrections, Fact, Rules as Definitions, StockCause},
};

pub(super) const FORMAT: &str = "testgame recording";
pub(super) const VERSION: u64 = 1;

/// The fields that every version of the format begins with.
#[derive(Serialize, Deserialize)]
pub(super) struct Signature {
    pub(super) format: String,
    pub(super) version: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Header {
    #[serde(flatten)]
    pub(super) signature: Signature,
    /// The simulation's revision.
    pub revision: u32,
    #[serde(default)]
    pub(super) corrections: Corrections,
    /// The version of the program that made the recording.
    pub game: String,
    /// When the recording began, in local time.
    pub started: String,
    /// Who or what gave the orders.
    pub player: String,
    pub seed: u64,
    /// The scenario's name, for a list of recordings.
    #[serde(default)]
    pub scenario: Option<String>,
}

/// The text of every file of the scenario, and of the tuning.
#[derive(Serialize, Deserialize)]
pub(super) struct Rules {
    pub(super) files: BTreeMap<String, String>,
    pub(super) tuning: Option<String>,
    /// The save that the game was resumed from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) saved: Option<Saved>,
    /// The folder of the scenario's WAV files, which are too large to be kept in each recording.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) wav_folder: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Line {
    pub(super) tick: Ticks,
    /// Seconds since the start on the wall clock, in a game that someone played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) real: Option<f64>,
    #[serde(flatten)]
    pub(super) content: Content,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Content {
    /// An order, written as a script step. Refused orders are recorded too.
    Order(Step),
    Hash(String),
    Event(RecordedEvent),
    /// The last hash. A recording without it was cut short.
    End(String),
}

/// An event for reports. It names things by their ids in the scenario's files.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RecordedEvent {
    Placed(Name),
    JobStarted {
        building: Name,
        recipe: Name,
    },
    JobEnded {
        building: Name,
        cancelled: bool,
    },
    Stock {
        good: Name,
        amount: u64,
    },
    Crafted(Name),
    Refused {
        blocker: String,
        remedy: String,
    },
    Accepted(Name),
    Completed(Name),
    Failed(Name),
    /// The choice counts from 1.
    Chosen {
        quest: Name,
        choice: usize,
    },
    Destroyed(Name),
    Depleted(Name),
    /// The kind of unit.
    Recruited(Name),
    Used(Name),
    Fired(Name),
    LimitMet {
        cause: String,
        limit: String,
    },
    Ended {
        won: bool,
        reason: String,
    },
    Fight(Box<FightSummary>),
    Pace {
        paused: bool,
        speed: f32,
    },
    Note(String),
    /// The question counts from 1. A later answer replaces an earlier one.
    Answered {
        question: usize,
        text: String,
    },
    Decided(Decision),
    /// The game's own progress tables at the end of the recording.
    Figures(Vec<Figures>),
}

impl Content {
    /// Whether the entry may come after the end of a recording.
    pub(super) fn is_an_answer(&self) -> bool {
        matches!(self, Self::Event(RecordedEvent::Answered { .. } | RecordedEvent::Decided(_)))
    }
}

impl RecordedEvent {
    pub(super) fn of(rules: &Definitions, fact: &Fact) -> Vec<Self> {
        let building = |building| rules.buildings.key(building).clone();
        let ended = |at, cancelled| Self::JobEnded { building: building(at), cancelled };
        match *fact {
            Fact::Placed { building: placed, .. } => vec![Self::Placed(building(placed))],
            Fact::JobStarted { recipe, .. } => {
                vec![Self::JobStarted {
                    building: building(rules[recipe].building),
                    recipe: rules.recipes.key(recipe).clone(),
                }]
            }
            Fact::JobCancelled { recipe, .. } => vec![ended(rules[recipe].building, true)],
            Fact::Crafted { item, building, .. } => {
                vec![ended(building, false), Self::Crafted(rules.items.key(item).clone())]
            }
            Fact::Stock { good, amount, cause } => {
                let stock = Self::Stock { good: rules.goods.key(good).clone(), amount: amount.after };
                match cause {
                    StockCause::Made(recipe) => vec![ended(rules[recipe].building, false), stock],
                    _ => vec![stock],
                }
            }
            Fact::Refused(ref blockers) => {
                let (blocker, remedy) = crate::sim::Blocker::joined(blockers);
                vec![Self::Refused { blocker, remedy }]
            }
            Fact::Accepted(quest) => vec![Self::Accepted(rules.quests.key(quest).clone())],
            Fact::Completed(quest) => vec![Self::Completed(rules.quests.key(quest).clone())],
            Fact::Failed(quest) => vec![Self::Failed(rules.quests.key(quest).clone())],
            Fact::Chosen { quest, choice } => {
                vec![Self::Chosen { quest: rules.quests.key(quest).clone(), choice: choice.number() }]
            }
            Fact::Destroyed { building: lost, job, .. } => {
                job.map(|_| ended(lost, true)).into_iter().chain([Self::Destroyed(building(lost))]).collect()
            }
            Fact::Depleted(mine) => vec![Self::Depleted(building(mine))],
            Fact::Recruited { unit, recipe } => {
                vec![
                    ended(rules[recipe].building, false),
                    Self::Recruited(rules.kinds.key(rules.kind_id(unit)).clone()),
                ]
            }
            Fact::Used { item, .. } => vec![Self::Used(rules.items.key(item).clone())],
            Fact::Fired(trigger) => vec![Self::Fired(rules.triggers.key(trigger).clone())],
            Fact::LimitMet { cause, ref limit } => {
                vec![Self::LimitMet { cause: rules.name_of_cause(cause).into(), limit: limit.clone() }]
            }
            Fact::Ended { ref over, .. } => vec![Self::Ended { won: over.is_won, reason: over.reason.clone() }],
            _ => Vec::new(),
        }
    }
}
