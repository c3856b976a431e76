//! Times the frames of a window, and closes it when the time is up.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use bevy::{
    app::MainScheduleOrder,
    ecs::schedule::ScheduleLabel,
    prelude::*,
    render::{RenderApp, renderer::RenderAdapterInfo},
    time::TimeUpdateStrategy,
    window::{EnabledButtons, PresentMode},
    winit::WinitWindows,
};
use indicatif::ProgressBar;

use super::{Frames, Machine, MemoryWatch, Run, Workload, result::STALL_MS, tour};
use crate::{
    app::{FullSpeed, Minimised},
    data::Ticks,
    platform::terminal,
    sim::Game,
    ui::{Frame, Notices, Pace, controls::PlayerRole, scene::Quality},
};

/// The game stays paused for these first frames, in which shaders compile and fonts load.
const WARM_UP_FRAMES: u32 = 20;
/// A new Building is drawn, labelled and pathed around within this many frames.
const PLACING_FRAMES: u32 = 4;
/// The second at which the run is checked for a cap on the frame rate.
const CAP_SHOWS_AT: u64 = 10;
/// With no renderer to wait for, each frame does the work of one on a 60 Hz screen.
const UNDRAWN_FRAME: Duration = Duration::from_micros(16_667);

/// Sets the window up for measuring: a fixed size in physical pixels, whatever the display's scale, and no vsync.
pub fn adjust_window(window: &mut Window) {
    window.resolution.set_scale_factor_override(Some(1.0));
    window.present_mode = PresentMode::AutoNoVsync;
    window.resizable = false;
    window.enabled_buttons = EnabledButtons { maximize: false, ..default() };
}

/// A clone shares the measurements, which outlive the window.
#[derive(Resource, Clone)]
pub struct Stopwatch(Arc<Mutex<Timing>>);

struct Timing {
    length: Duration,
    is_custom: bool,
    /// The progress bar is updated only in the background, since drawing it can block on the console.
    progress: ProgressBar,
    /// The last whole second that was sent to the progress bar.
    second: u64,
    /// Why the run is void, as the user has been told so far.
    caveats: Vec<String>,
    frame_count: u32,
    frame_start: Instant,
    /// The main thread's work time in the frame that is being drawn.
    work: Duration,
    /// How many Buildings stand, and the frame in which the last was placed.
    placed: (usize, u32),
    placing: Duration,
    /// The measurements and their start time. `None` until the set-up has ended.
    measured: Option<(Instant, MemoryWatch, Run)>,
}

#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
enum Edge {
    FrameStart,
    WorkEnd,
}

impl Stopwatch {
    pub fn new(length: Duration, is_custom: bool, progress: ProgressBar) -> Self {
        Self(Arc::new(Mutex::new(Timing {
            length,
            is_custom,
            progress,
            second: 0,
            caveats: Vec::new(),
            frame_count: 0,
            frame_start: Instant::now(),
            work: Duration::ZERO,
            placed: (0, 0),
            placing: Duration::ZERO,
            measured: None,
        })))
    }

    pub fn attach(&self, app: &mut App) {
        if app.get_sub_app(RenderApp).is_none() {
            app.insert_resource(TimeUpdateStrategy::ManualDuration(UNDRAWN_FRAME));
        }
        let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
        order.insert_before(First, Edge::FrameStart);
        order.insert_after(Last, Edge::WorkEnd);
        app.insert_resource(self.clone())
            .insert_resource(PlayerRole::InputIgnored)
            .insert_resource(FullSpeed)
            .add_systems(Edge::FrameStart, start_frame)
            .add_systems(Update, (tour::lead, stop_on_escape).before(Frame::Controls))
            .add_systems(Edge::WorkEnd, end_work);
    }

    /// Takes the measurements. `None` if the benchmark was stopped before a frame was measured.
    pub fn finish(&self) -> Option<Run> {
        let (_, memory, run) = self.timing().measured.take()?;
        Some(Run { memory_mib: memory.finish(), ..run }).filter(|run| !run.frames.is_empty())
    }

    fn timing(&self) -> MutexGuard<'_, Timing> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn start_frame(world: &mut World, windows: &mut QueryState<(&Window, Has<Minimised>)>) {
    let stopwatch = world.resource::<Stopwatch>().clone();
    let timing = &mut *stopwatch.timing();
    if timing.measured.is_none() && Game::of(world).now() >= Workload::SET_UP {
        let run = Run {
            frames: Frames::default(),
            sizes: Vec::new(),
            quality: *world.resource::<Quality>(),
            placing_ms: milliseconds(timing.placing),
            memory_mib: Vec::new(),
            machine: Machine::this(world.get_resource::<RenderAdapterInfo>().map(|adapter| &**adapter as &_)),
            refresh_hz: refresh_hz(world),
            was_minimised: false,
            is_custom: timing.is_custom,
        };
        timing.frame_start = Instant::now();
        timing.measured = Some((timing.frame_start, MemoryWatch::start(), run));
        return;
    }

    let now = Instant::now();
    let whole = now - std::mem::replace(&mut timing.frame_start, now);
    timing.frame_count += 1;
    world.resource_mut::<Pace>().paused = timing.frame_count < WARM_UP_FRAMES;
    let mut state = "setting up".to_owned();
    if let Some((start, _, run)) = &mut timing.measured {
        run.frames.push(milliseconds(whole), milliseconds(timing.work));
        let mut has_news = run.frames.0.len() == 1 || milliseconds(whole) > STALL_MS;
        for (window, is_minimised) in windows.iter(world) {
            if is_minimised || window.physical_size().min_element() == 0 {
                has_news |= !std::mem::replace(&mut run.was_minimised, true);
            } else if !run.sizes.contains(&window.physical_size()) {
                run.sizes.push(window.physical_size());
                has_news = true;
            }
        }
        let elapsed = now - *start;
        let second = elapsed.as_secs();
        if std::mem::replace(&mut timing.second, second) != second {
            let progress = timing.progress.clone();
            terminal::in_background(move || progress.set_position(second));
            has_news |= second == CAP_SHOWS_AT;
        }
        // Finding caveats scans every frame so far, which is too slow to do on each frame.
        if has_news {
            for caveat in run.caveats() {
                if !timing.caveats.contains(&caveat) {
                    let warning = format!("this run will not be acceptance evidence. {caveat}");
                    let progress = timing.progress.clone();
                    terminal::in_background(move || progress.suspend(|| terminal::warn(warning)));
                    timing.caveats.push(caveat);
                }
            }
        }
        let [done, length] = [elapsed, timing.length].map(|time| Ticks::from_seconds(time.as_secs_f64()).clock());
        state = format!("{done} of {length}");
        if elapsed >= timing.length {
            world.send_event(AppExit::Success);
        }
    }
    let void = timing.caveats.last().map(|caveat| format!(" This run is void. {caveat}")).unwrap_or_default();
    world.resource_mut::<Notices>().banner = Some(format!("Benchmark: {state}.{void} Esc stops it early."));
}

fn refresh_hz(world: &World) -> Option<f64> {
    let window = world.get_non_send_resource::<WinitWindows>()?.windows.values().next()?;
    let millihertz = window.current_monitor()?.refresh_rate_millihertz().filter(|&rate| rate > 0)?;
    Some(f64::from(millihertz) / 1000.0)
}

fn end_work(world: &mut World) {
    let timing = &mut *world.resource::<Stopwatch>().timing();
    timing.work = timing.frame_start.elapsed();
    let standing = Game::of(world).buildings().count();
    if standing != timing.placed.0 {
        timing.placed = (standing, timing.frame_count);
    }
    if standing > 0 && timing.frame_count < timing.placed.1 + PLACING_FRAMES {
        timing.placing = timing.placing.max(timing.work);
    }
}

fn stop_on_escape(keys: Res<ButtonInput<KeyCode>>, mut exit: EventWriter<AppExit>) {
    if keys.just_pressed(KeyCode::Escape) {
        exit.send(AppExit::Success);
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
