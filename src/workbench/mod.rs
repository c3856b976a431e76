//! The designer's tools: balance figures, reports and the benchmark.

mod balance;
pub mod bench;
mod page;
mod plot;
pub mod report;
mod survey;

pub use self::{balance::Balance, survey::Survey};
