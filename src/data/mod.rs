//! The building blocks of game data: files, tables with typed ids, bounded values, checks and tunings.
//! No gameplay rule lives here.

mod bounded;
mod check;
mod checker;
pub mod files;
pub mod looks;
mod quantities;
pub mod sounds;
mod table;
mod tuning;
mod words;
mod written;

pub(crate) use self::{
    bounded::bounded,
    written::{nouns, tables, written},
};
pub use self::{
    bounded::{Count, Distance, Label, Message, Metres, Place, Ref, Seconds, Timer},
    check::Check,
    checker::{Checker, Complaint, MAX_DEFINITIONS, Named},
    files::Name,
    quantities::{MAX_COORDINATE, Percent, TICKS_PER_SECOND, Ticks, percent_of, within},
    table::{Id, Noun, Table},
    tuning::{Change as TuningChange, Tuning, check_key, key_matches, tunable_values},
    words::{capitalised, listed},
};

/// For `skip_serializing_if` on a field that released files lack, so that their fingerprint stays as it was.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
