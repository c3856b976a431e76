//! The FPS gate (GNFR-001, GNFR-002): a scripted workload in a real window, timed frame by frame.

mod frames;
mod machine;
mod page;
mod result;
mod stopwatch;
mod tour;
mod workload;

pub use self::{
    frames::Frames,
    machine::{Machine, MemoryWatch},
    page::page,
    result::{BenchResult, GATE_SECONDS, Load, Run},
    stopwatch::{Stopwatch, adjust_window},
    workload::{Tally, Workload},
};
use crate::{
    data::{
        Tuning,
        files::{BadInput, Document},
    },
    playback::{Rulebook, Scenario},
};

/// Loads the scenario with the benchmark's tuning, and then the user's. If the benchmark's tuning does not fit the
/// scenario it is left out, which shows in the share of time at full load.
pub fn scenario(rulebook: &Rulebook) -> Result<Scenario, BadInput> {
    let own = Tuning::parse(Document::decode("bench/tuning.ron", include_bytes!("../../../assets/bench/tuning.ron"))?)?;
    let both: Vec<_> = [&own].into_iter().chain(&rulebook.tuning).collect();
    rulebook.source.load(&both).or_else(|_| rulebook.load())
}
