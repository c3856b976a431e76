//! The designer's instruments: balance figures, what-if runs, reports and the benchmark.

mod balance;
pub mod bench;
mod page;
mod plot;
pub mod report;
mod survey;
mod what_if;

pub use balance::Balance;
pub use survey::Survey;
pub use what_if::WhatIf;
