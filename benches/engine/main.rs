//! The speed targets of `docs/performance.md`. `cargo bench -- battle` runs one group.
//!
//! Criterion times whole runs. What it cannot say, such as who arrived, is printed beside its figures.

mod army;
mod battle;
mod crossing;
mod field;
mod rival;
mod search;
mod window;

use std::{cell::LazyCell, env, process::ExitCode, time::Duration};

use criterion::{BenchmarkGroup, Criterion, SamplingMode, measurement::WallTime};
use testgame::internal::{data::Ticks, sim::Game};

use crate::{crossing::Walkers, rival::Landmass};

// As the game has it.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    if env::var_os(window::BE_THE_GAME).is_some() {
        return testgame::run();
    }
    let criterion = &mut Criterion::default().configure_from_args();
    workload(criterion);
    searches(criterion);
    battles(criterion);
    crossings(criterion);
    frames(criterion);
    armies(criterion);
    criterion.final_summary();
    ExitCode::SUCCESS
}

/// Times `run` ten times. It gives the time of one unit of work, and a remark on the run.
fn measure(group: &mut BenchmarkGroup<WallTime>, name: &str, mut run: impl FnMut() -> (Duration, String)) {
    /// A run is long, so one is enough for a sample.
    const AT_ONCE: Duration = Duration::from_nanos(1);

    let mut remark = None;
    group.sample_size(10).sampling_mode(SamplingMode::Flat).warm_up_time(AT_ONCE).measurement_time(AT_ONCE);
    group.bench_function(name, |bencher| {
        bencher.iter_custom(|runs| {
            (0..runs).fold(Duration::ZERO, |total, _| {
                let (time, said) = run();
                remark = Some(said);
                total + time
            })
        });
    });
    if let Some(remark) = remark {
        println!("{name}: {remark}\n");
    }
}

/// The whole process, for the gate's ten minutes and for ten times that.
fn workload(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("workload");
    for seconds in ["600", "6000"] {
        measure(group, &format!("{seconds} s"), || {
            let start = std::time::Instant::now();
            let result = window::bench(&["--no-window", "--seconds", seconds]);
            let [memory, load] = ["peak_memory_mib", "full_load_share"].map(|field| result[field].as_f64().unwrap());
            (start.elapsed(), format!("{memory:.1} MiB at most, {:.1}% at full load", 100.0 * load))
        });
    }
}

/// One Baseline game of 90 s.
fn searches(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("search");
    for (name, cores) in [("one core", 1), ("two cores", 2)] {
        let mut times = Vec::new();
        measure(group, name, || {
            let time = search::time_per_game(cores);
            times.push(time.as_secs_f64());
            (time, format!("{:.0} games a second", times.len() as f64 / times.iter().sum::<f64>()))
        });
    }
}

/// The mean tick.
fn battles(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("battle");
    for units in [200, 1000, 2000, 10_000] {
        let scenario = LazyCell::new(|| battle::scenario(units));
        let mut ending = None;
        measure(group, &format!("{units} units"), || {
            let battle::Battle { time, worst_tick, hits, defeats, hash } = battle::fight(&scenario);
            assert_eq!(*ending.get_or_insert(hash.clone()), hash, "every run must end alike");
            (time / battle::TICKS, format!("worst tick {worst_tick:.2?}, {hits} hits, {defeats} defeats, hash {hash}"))
        });
    }
}

/// The mean tick of the first 20 s, which hold the crush. Then one whole crossing is judged.
fn crossings(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("crossing");
    let scenario = LazyCell::new(crossing::scenario);
    let game = || -> Box<dyn Walkers> { Box::new(crossing::ordered(&scenario)) };
    let landmass = || -> Box<dyn Walkers> { Box::new(Landmass::from(Game::of(crossing::ordered(&scenario).world()))) };
    for (name, walkers) in [("game", &game as &dyn Fn() -> _), ("landmass", &landmass)] {
        let whole = LazyCell::new(|| crossing::referee(&mut *walkers(), crossing::TIME_LIMIT).to_string());
        measure(group, name, || {
            (crossing::referee(&mut *walkers(), Ticks::from_seconds(20.0)).mean_tick(), whole.clone())
        });
    }
}

/// With no renderer, and with one. Each drawn run of the game lies between two of the empty window.
fn frames(criterion: &mut Criterion) {
    if cfg!(target_os = "linux") && env::var_os("DISPLAY").is_none() {
        return println!("frames: left out, as there is no display; try xvfb-run.");
    }
    let group = &mut criterion.benchmark_group("frames");
    measure(group, "main thread, 99th percentile", || {
        let result = window::bench(&["--no-draw", "--seconds", "5"]);
        let [work, placing] = ["main_thread_p99_ms", "placing_worst_ms"].map(|field| result[field].as_f64().unwrap());
        (Duration::from_secs_f64(work / 1000.0), format!("{placing:.2} ms at most on placing a Building"))
    });

    let mut empty_before = None;
    let mut runs = Vec::new();
    measure(group, "mean frame at low quality", || {
        let before = empty_before.unwrap_or_else(window::empty_window_fps);
        // Long enough for every panel.
        let result = window::bench(&["--seconds", "32", "--quality", "low"]);
        let empty = before.midpoint(*empty_before.insert(window::empty_window_fps()));
        let [fps, work, placing] =
            ["avg_fps", "main_thread_p99_ms", "placing_worst_ms"].map(|field| result[field].as_f64().unwrap());
        runs.push([fps, empty, fps / empty, work, placing]);
        let [median, empty, share, work, placing] = std::array::from_fn(|column| {
            runs.sort_by(|a, b| a[column].total_cmp(&b[column]));
            runs[runs.len() / 2][column]
        });
        let remark = format!(
            "medians: {median:.1} FPS beside an empty window's {empty:.1}, a share of {share:.3}; main thread {work:.2} ms at \
             the 99th percentile, and {placing:.2} ms at most on placing a Building"
        );
        (Duration::from_secs_f64(fps.recip()), remark)
    });
}

/// The mean frame with an army in view: the main thread alone, and then with the renderer.
fn armies(criterion: &mut Criterion) {
    if cfg!(target_os = "linux") && env::var_os("DISPLAY").is_none() {
        return println!("army: left out, as there is no display; try xvfb-run.");
    }
    let group = &mut criterion.benchmark_group("army");
    let cases = [(1000, false), (5000, false), (18, true), (200, true), (1000, true)];
    for (units, is_drawn) in cases {
        measure(group, &format!("{units} units, {}", if is_drawn { "drawn" } else { "main thread" }), || {
            let result = army::bench(units, if is_drawn { &[] } else { &["--no-draw"] });
            let [fps, work, memory] =
                ["avg_fps", "main_thread_p99_ms", "peak_memory_mib"].map(|field| result[field].as_f64().unwrap());
            let remark = format!("main thread {work:.2} ms at the 99th percentile, {memory:.0} MiB at most");
            (Duration::from_secs_f64(fps.recip()), remark)
        });
    }
}
