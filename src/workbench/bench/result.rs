//! The verdict on one run. `bench --json` prints it, so fields may be added but never renamed.

use bevy::math::UVec2;
use serde::Serialize;

use super::{Frames, Machine, machine::NO_GPU};
use crate::{playback::Tally, rules::Rules, scene::Quality, window::SIZE};

pub(crate) const GATE_SECONDS: u64 = 600;
pub(super) const GATE_AVERAGE_FPS: f64 = 60.0;
pub(super) const GATE_LOW_FPS: f64 = 55.0;
const MIN_FULL_LOAD: f64 = 0.95;
const STALL_MS: f64 = 5000.0;

const METHOD: &str = "The wall-clock time from the start of each frame to the start of the next, with vsync off, after \
    a set-up that is not counted. The average is frames over seconds. The 1% low is one over the mean time of the \
    slowest 1% of frames. Memory is the process's resident set, sampled each second.";

/// What was measured.
pub(crate) struct Run {
    pub(crate) frames: Frames,
    /// Each size that the window had, in pixels.
    pub(crate) sizes: Vec<UVec2>,
    pub(crate) quality: Quality,
    /// The most main-thread work in a frame that followed the placing of a Building.
    pub(crate) placing_ms: f64,
    pub(crate) memory_mib: Vec<f64>,
    pub(crate) machine: Machine,
}

/// What the workload did.
#[derive(Serialize)]
pub(crate) struct Load {
    pub(crate) workload: String,
    pub(crate) full_load_share: f64,
    #[serde(flatten)]
    tally: Tally,
    /// The user named a scenario or a tuning.
    #[serde(skip)]
    is_custom: bool,
}

impl Load {
    pub(crate) fn new(rules: &Rules, tally: Tally, is_custom: bool) -> Self {
        let Tally { skills_cast, flags_deployed, jobs_started, .. } = tally;
        let workload = format!(
            "{}, played by a built-in player: {} Buildings at work and {} units alive in one endless fight, with \
             {jobs_started} jobs, {skills_cast} Skills and {flags_deployed} Flags. In a window the full HUD opens each of \
             its panels in turn, while the camera pans, turns and zooms.",
            rules.name,
            rules.buildings.len(),
            rules.spawns.len()
        );
        Self { workload, full_load_share: tally.full_load_share(), tally, is_custom }
    }
}

#[derive(Serialize)]
pub(crate) struct BenchResult {
    pub(crate) avg_fps: f64,
    pub(crate) low_1pct_fps: f64,
    pub(crate) worst_frame_ms: f64,
    pub(crate) main_thread_p99_ms: f64,
    pub(crate) placing_worst_ms: f64,
    pub(crate) peak_memory_mib: f64,
    pub(crate) frames: usize,
    pub(crate) seconds: f64,
    pub(crate) passed: bool,
    pub(crate) acceptance_evidence: bool,
    /// Why it is not acceptance evidence.
    pub(crate) caveats: Vec<String>,
    #[serde(flatten)]
    pub(crate) machine: Machine,
    pub(crate) window: String,
    pub(crate) quality: String,
    pub(crate) method: &'static str,
    #[serde(flatten)]
    pub(crate) load: Load,
}

impl BenchResult {
    /// `run` has at least one frame.
    pub(crate) fn of(run: &Run, load: Load) -> Self {
        let Run { frames, machine, .. } = run;
        let (avg_fps, low_1pct_fps, seconds) = (frames.average_fps(), frames.low_fps(), frames.seconds());
        let sizes: Vec<_> = run.sizes.iter().map(|size| format!("{}×{}", size.x, size.y)).collect();
        let window = sizes.join(", then ");
        let is_drawn = machine.gpu != NO_GPU;
        let caveats = [
            (machine.profile != "release", "It is a debug build.".into()),
            (seconds < GATE_SECONDS as f64, format!("It ran for {:.0} s of the {GATE_SECONDS} s.", seconds.floor())),
            (
                run.sizes != [SIZE.as_uvec2()],
                format!("The window was {window}, and not {}×{} throughout.", SIZE.x, SIZE.y),
            ),
            (machine.software_renderer, "It was drawn by a software renderer.".into()),
            (frames.worst_ms() > STALL_MS, "It stood still for seconds, as when a machine sleeps.".into()),
            (!is_drawn, "Nothing was drawn.".into()),
            (load.is_custom, "It used another scenario or tuning.".into()),
            (
                load.full_load_share < MIN_FULL_LOAD,
                format!("It was at full load for under {:.0}% of the time.", 100.0 * MIN_FULL_LOAD),
            ),
        ];
        let caveats: Vec<_> = caveats.into_iter().filter_map(|(applies, caveat)| applies.then_some(caveat)).collect();
        Self {
            avg_fps,
            low_1pct_fps,
            worst_frame_ms: frames.worst_ms(),
            main_thread_p99_ms: frames.work_p99_ms(),
            placing_worst_ms: run.placing_ms,
            peak_memory_mib: run.memory_mib.iter().copied().fold(0.0, f64::max),
            frames: frames.0.len(),
            seconds,
            passed: is_drawn && avg_fps >= GATE_AVERAGE_FPS && low_1pct_fps >= GATE_LOW_FPS,
            acceptance_evidence: caveats.is_empty(),
            caveats,
            machine: machine.clone(),
            window,
            quality: format!("{:?}", run.quality).to_lowercase(),
            method: METHOD,
            load,
        }
    }

    pub(crate) fn verdict(&self) -> String {
        if self.machine.gpu == NO_GPU {
            return "The gate was not tried, since nothing was drawn.".into();
        }
        let word = if self.passed { "Pass" } else { "Fail" };
        format!("{word} against an average of {GATE_AVERAGE_FPS} FPS and a 1% low of {GATE_LOW_FPS} FPS.")
    }

    /// Frame rates are rounded down, so that a miss never reads as the gate's own number.
    pub(crate) fn figures(&self) -> [(&'static str, String); 5] {
        let down = |value: f64| format!("{:.1}", (value * 10.0).floor() / 10.0);
        [
            ("Average FPS", down(self.avg_fps)),
            ("1% low FPS", down(self.low_1pct_fps)),
            ("Worst frame", format!("{:.1} ms", self.worst_frame_ms)),
            ("Peak memory", format!("{:.0} MiB", self.peak_memory_mib)),
            ("At full load", down(100.0 * self.load.full_load_share) + "%"),
        ]
    }

    pub(crate) fn circumstances(&self) -> [(&'static str, String); 8] {
        let Machine { cpu, gpu, driver, ram_mib, os, profile, .. } = &self.machine;
        let (p99, placing) = (self.main_thread_p99_ms, self.placing_worst_ms);
        [
            ("CPU", cpu.clone()),
            ("GPU", gpu.clone()),
            ("Driver", driver.clone()),
            ("RAM", format!("{ram_mib} MiB")),
            ("OS", os.clone()),
            ("Build", format!("{profile}, version {}", env!("CARGO_PKG_VERSION"))),
            (
                "Run",
                format!("{} frames in {:.1} s at {}, quality {}", self.frames, self.seconds, self.window, self.quality),
            ),
            (
                "Main thread",
                format!("{p99:.2} ms at the 99th percentile; {placing:.2} ms at most on placing a Building"),
            ),
        ]
    }
}
