//! The designer's instruments.

mod balance;
mod bench;
mod encounters;
mod extending;
mod in_a_window;
mod recordings;
mod reports;
mod solving;
mod sweeping;
