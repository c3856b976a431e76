//! Games that play themselves: scripts, the built-in players and the benchmark's workload.

mod players;
mod script;
mod session;
mod state;
mod steps;
mod tactics;
mod workload;

pub(crate) use players::{Style, all_quests_complete};
pub(crate) use script::{Outcome, Script};
pub(crate) use session::{Pilot, Session, headless};
pub(crate) use state::State;
pub(crate) use workload::{Tally, Workload};
