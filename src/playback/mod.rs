//! Running a game: the [`Session`] that every order passes through, what is recorded of it, and the
//! [`Pilot`]s that can play in the player's place.

mod dialect;
mod encounter;
mod players;
mod recording;
pub(crate) mod save;
mod script;
mod session;
mod state;
mod steps;
mod tactics;
mod workload;

pub(crate) use dialect::{Ambition, Dialect, Figures, Test, object, read};
pub(crate) use encounter::{Account, Encounters, Ending, Fight, Fighter};
pub(crate) use players::{Style, all_quests_complete};
pub(crate) use recording::{Clocked, Divergence, Event, Happening, Recorder, Recording, Replayer};
pub(crate) use script::{Outcome, Performance, Script};
pub(crate) use session::{Pilot, Session, headless};
pub(crate) use state::State;
pub(crate) use steps::Step;
pub(crate) use tactics::nearest;
pub(crate) use workload::{Tally, Workload};
