//! The designer's instruments: balance figures, what-if runs, reports and the benchmark.

mod balance;
pub(crate) mod bench;
mod page;
mod plot;
pub(crate) mod report;
mod survey;
mod what_if;

pub(crate) use balance::Balance;
pub(crate) use survey::Survey;
pub(crate) use what_if::WhatIf;
