//! The designer's tools: balance figures, the search for the best plan, sweeps, reports and the benchmark.

mod account;
mod balance;
pub mod bench;
mod page;
mod plot;
pub mod report;
pub mod solve;
mod survey;
pub mod sweep;
mod targets;

pub use self::{
    account::Account,
    balance::{Balance, MAX_UNITS_TO_PLAY},
    page::opening_of_page,
    survey::Survey,
    targets::Judgement,
};
