//! The designer's instruments: the benchmark, and the pages that show its results.

pub(crate) mod bench;
mod page;
mod plot;
