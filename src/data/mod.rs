//! The building blocks of game data: files, tables with typed ids, bounded values, checks and tunings.
//! No gameplay rule lives here.

mod bounded;
mod checker;
pub mod files;
pub mod looks;
mod quantities;
mod table;
mod tuning;
mod written;

pub(crate) use self::written::{tables, written};
pub use self::{
    bounded::{Count, Metres, Place, Ref, Seconds},
    checker::{Checker, Complaint, MAX_AMOUNT, MAX_DEFINITIONS, Named},
    quantities::{MAX_COORDINATE, Percent, TICKS_PER_SECOND, Ticks, share, within},
    table::{Id, Noun, Table},
    tuning::{Tuning, tunable_values},
};
