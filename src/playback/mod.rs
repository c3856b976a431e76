//! Running a game: loading its scenario, the [`Session`] that every order passes through, what is recorded
//! and saved of it, and the [`Pilot`]s that can play in the player's place.

mod bots;
pub mod cues;
mod encounter;
mod figures;
pub mod narration;
mod recording;
pub mod save;
mod scenario;
mod script;
mod script_format;
mod session;
mod state;
mod state_file;
mod steps;
pub mod what_if;

pub use self::{
    bots::{BotGoal, Bots, Route},
    encounter::{Encounters, Ending, Fight, FightSummary, Fighter},
    figures::Figures,
    recording::{
        Answers, BY_HAND, Decision, Divergence, Event, RecordWallClock, RecordedEvent, Recorder, Recording,
        RecordingSummary, Replayer,
    },
    save::{SaveFormat, Saved},
    scenario::{
        ArtNeeded, COPIED_TUNING, CopyError, GameDefinition, GameType, Games, NamedTuning, Rulebook, Scenario, Source,
        StartState, tree_of, write_copy,
    },
    script::{Outcome, Script, ScriptRun},
    script_format::{ScriptFormat, object, read},
    session::{Pilot, Played, Session, headless},
    state::State,
    state_file::StateFile,
    steps::Step,
    what_if::{Rerun, WhatIf},
};
