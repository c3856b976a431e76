//! Games that play themselves, with no window: scripts and the built-in players.

mod players;
mod script;
mod session;
mod state;
mod steps;

pub(crate) use players::{Style, autoplay};
pub(crate) use script::{Outcome, Script};
pub(crate) use session::{Session, headless};
pub(crate) use state::State;
