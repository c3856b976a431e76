//! Recordings: a game as lines of JSON, each written as soon as it is known.
//!
//! The orders and the rules are enough to play the game again, and the hashes show that it went the
//! same way. What happened is written down too, so that a recording can still be reported on when
//! the simulation has since changed.

mod answers;
mod format;
mod reader;
mod recorder;
mod replayer;

pub use self::{
    answers::{Answers, Decision},
    format::RecordedEvent,
    reader::{Event, Recording, RecordingSummary},
    recorder::{BY_HAND, RecordWallClock, Recorder},
    replayer::{Divergence, Replayer},
};
