//! Running a game: the [`Session`] that every order passes through, what is recorded of it, and the
//! [`Pilot`]s that can play in the player's place.

mod dialect;
mod encounter;
mod players;
mod recording;
pub mod save;
mod script;
mod session;
mod state;
mod state_file;
mod steps;
mod tactics;
mod workload;

pub use dialect::{Ambition, Dialect, Figures, Test, object, read};
pub use encounter::{Account, Encounters, Ending, Fight, Fighter};
pub use players::{Style, all_quests_complete};
pub use recording::{Clocked, Divergence, Event, Happening, Recorder, Recording, Replayer};
pub use script::{Outcome, Performance, Script};
pub use session::{Pilot, Played, Session, headless};
pub use state::State;
pub use state_file::StateFile;
pub use steps::Step;
pub use tactics::nearest;
pub use workload::{Tally, Workload};
