//! The verdict on one run. `bench --json` prints it, so fields may be added but never renamed.

use bevy::math::UVec2;
use serde::Serialize;

use super::{Frames, Machine, Tally, machine::NO_GPU};
use crate::{app::SIZE, sim::Rules, ui::scene::Quality};

pub const GATE_SECONDS: u64 = 600;
pub(super) const GATE_AVERAGE_FPS: f64 = 60.0;
pub(super) const GATE_LOW_FPS: f64 = 55.0;
const MIN_FULL_LOAD: f64 = 0.95;
pub(super) const STALL_MS: f64 = 5000.0;

const METHOD: &str = "The wall-clock time from the start of each frame to the start of the next, with vsync off, after \
    a set-up that is not counted. The average is frames over seconds. The 1% low is one over the mean time of the \
    slowest 1% of frames. The low by time is the rate that the run was at or under for 1% of its seconds. Memory is the process's resident set, sampled each second.";

/// What was measured.
pub struct Run {
    pub frames: Frames,
    /// Each size that the window had, in pixels.
    pub sizes: Vec<UVec2>,
    pub quality: Quality,
    /// The most main-thread work in a frame that followed the placing of a Building.
    pub placing_ms: f64,
    pub memory_mib: Vec<f64>,
    pub machine: Machine,
    /// The refresh rate of the window's screen, if the system reports it.
    pub refresh_hz: Option<f64>,
    pub was_minimised: bool,
    /// Whether the user named a scenario or a tuning.
    pub is_custom: bool,
}

impl Run {
    fn window(&self) -> String {
        let sizes: Vec<_> = self.sizes.iter().map(|size| format!("{}×{}", size.x, size.y)).collect();
        sizes.join(", then ")
    }

    /// What to say if the driver has held the frame rate to the screen's.
    fn vsync_note(&self) -> Option<String> {
        let refresh_hz = self.refresh_hz.filter(|&refresh_hz| self.frames.are_held_to(refresh_hz))?;
        Some(format!(
            "The frame rate was capped at the screen's {refresh_hz} Hz, so the driver is forcing vsync. Set vertical \
             sync to the application's choice in the driver's control panel, and run it again."
        ))
    }

    /// Why the run is not acceptance evidence, as far as that can be known before it ends.
    pub(super) fn caveats(&self) -> Vec<String> {
        let Self { frames, machine, .. } = self;
        let other_size = format!("The window was {}, and not {}×{} throughout.", self.window(), SIZE.x, SIZE.y);
        let caveats = [
            (self.was_minimised, "The window was minimised.".into()),
            (self.sizes.iter().any(|&size| size != SIZE.as_uvec2()), other_size),
            (frames.worst_ms() > STALL_MS, "It stood still for seconds, as when a machine sleeps.".into()),
            (machine.profile != "release", "It is a debug build.".into()),
            (machine.software_renderer, "It was drawn by a software renderer.".into()),
            (machine.gpu == NO_GPU, "Nothing was drawn.".into()),
            (self.is_custom, "It used another scenario or tuning.".into()),
        ];
        // A vsync cap can only make passing harder, so it invalidates only a failed run.
        let capped_miss = self.vsync_note().filter(|_| !frames.meet_gate());
        capped_miss
            .into_iter()
            .chain(caveats.into_iter().filter_map(|(applies, text)| applies.then_some(text)))
            .collect()
    }
}

/// What the workload did.
#[derive(Serialize)]
pub struct Load {
    pub workload: String,
    pub full_load_share: f64,
    #[serde(flatten)]
    tally: Tally,
}

impl Load {
    pub fn new(rules: &Rules, tally: Tally) -> Self {
        let Tally { skills_cast, flags_deployed, jobs_started, .. } = tally;
        let workload = format!(
            "{}, played by a bot: {} Buildings at work and {} units alive in one endless fight, with \
             {jobs_started} jobs, {skills_cast} Skills and {flags_deployed} Flags. In a window the full HUD opens each of \
             its panels in turn, while the camera pans, turns and zooms.",
            rules.name,
            rules.buildings.len(),
            rules.spawns.len()
        );
        Self { workload, full_load_share: tally.full_load_share(), tally }
    }
}

#[derive(Serialize)]
pub struct BenchResult {
    pub avg_fps: f64,
    pub low_1pct_fps: f64,
    pub low_1pct_by_time_fps: f64,
    /// How many frames were slower than the gate's 1% low.
    pub slow_frames: usize,
    pub slow_seconds: f64,
    pub worst_frame_ms: f64,
    pub main_thread_p99_ms: f64,
    pub placing_worst_ms: f64,
    pub peak_memory_mib: f64,
    pub frames: usize,
    pub seconds: f64,
    pub refresh_hz: Option<f64>,
    /// What to do, if the driver forced vsync.
    pub vsync_cap: Option<String>,
    pub passed: bool,
    pub acceptance_evidence: bool,
    /// Why the run is not acceptance evidence.
    pub caveats: Vec<String>,
    #[serde(flatten)]
    pub machine: Machine,
    pub window: String,
    pub quality: String,
    pub method: &'static str,
    #[serde(flatten)]
    pub load: Load,
}

impl BenchResult {
    /// `run` must have at least one frame.
    pub fn of(run: &Run, load: Load) -> Self {
        let Run { frames, machine, .. } = run;
        let avg_fps = frames.average_fps();
        let low_1pct_fps = frames.low_fps();
        let seconds = frames.seconds();
        let low_1pct_by_time_fps = frames.low_fps_by_time();
        let (slow_frames, slow_seconds) = frames.slower_than(GATE_LOW_FPS);
        let mut caveats = run.caveats();
        if seconds < GATE_SECONDS as f64 {
            caveats.push(format!("It ran for {:.0} s of the {GATE_SECONDS} s.", seconds.floor()));
        }
        if load.full_load_share < MIN_FULL_LOAD {
            caveats.push(format!("It was at full load for under {:.0}% of the time.", 100.0 * MIN_FULL_LOAD));
        }
        Self {
            avg_fps,
            low_1pct_fps,
            low_1pct_by_time_fps,
            slow_frames,
            slow_seconds,
            worst_frame_ms: frames.worst_ms(),
            main_thread_p99_ms: frames.work_p99_ms(),
            placing_worst_ms: run.placing_ms,
            peak_memory_mib: run.memory_mib.iter().copied().fold(0.0, f64::max),
            frames: frames.0.len(),
            seconds,
            refresh_hz: run.refresh_hz,
            vsync_cap: run.vsync_note(),
            passed: machine.gpu != NO_GPU && frames.meet_gate(),
            acceptance_evidence: caveats.is_empty(),
            caveats,
            machine: machine.clone(),
            window: run.window(),
            quality: format!("{:?}", run.quality).to_lowercase(),
            method: METHOD,
            load,
        }
    }

    pub fn verdict(&self) -> String {
        if self.machine.gpu == NO_GPU {
            return "The gate was not tried, since nothing was drawn.".into();
        }
        let gate = format!("an average of {GATE_AVERAGE_FPS} FPS and a 1% low of {GATE_LOW_FPS} FPS");
        if self.passed {
            format!("Pass against {gate}.")
        } else if self.vsync_cap.is_some() {
            "No verdict, since vsync held the frame rate down.".into()
        } else if self.avg_fps >= GATE_AVERAGE_FPS && self.low_1pct_fps >= GATE_LOW_FPS {
            format!(
                "No clean pass. It meets {gate} by count of frames, but it was under {GATE_LOW_FPS} FPS for {:.1} s, \
                 which is over 1% of its time.",
                self.slow_seconds
            )
        } else {
            format!("Fail against {gate}.")
        }
    }

    /// Frame rates are rounded down, so that a miss never reads as the gate's own number.
    pub fn figures(&self) -> [(&'static str, String); 7] {
        let down = |value: f64| format!("{:.1}", (value * 10.0).floor() / 10.0);
        [
            ("Average FPS", down(self.avg_fps)),
            ("1% low FPS", down(self.low_1pct_fps)),
            ("Low by time", down(self.low_1pct_by_time_fps)),
            ("Under 55 FPS", format!("{} frames, {:.1} s", self.slow_frames, self.slow_seconds)),
            ("Worst frame", format!("{:.1} ms", self.worst_frame_ms)),
            ("Peak memory", format!("{:.0} MiB", self.peak_memory_mib)),
            ("At full load", down(100.0 * self.load.full_load_share) + "%"),
        ]
    }

    pub fn circumstances(&self) -> [(&'static str, String); 9] {
        let Machine { cpu, gpu, driver, ram_mib, os, profile, .. } = &self.machine;
        let refresh = self.refresh_hz.map_or("refresh rate unknown".into(), |refresh_hz| format!("{refresh_hz} Hz"));
        let screen =
            if self.vsync_cap.is_some() { refresh + ", to which the driver capped the frame rate" } else { refresh };
        let p99 = self.main_thread_p99_ms;
        let placing = self.placing_worst_ms;
        [
            ("CPU", cpu.clone()),
            ("GPU", gpu.clone()),
            ("Driver", driver.clone()),
            ("Screen", screen),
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
