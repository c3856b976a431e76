//! The benchmark's workload and its arithmetic. No test here looks at a clock.

use std::{path::Path, time::Duration};

use bevy::math::UVec2;
use indicatif::ProgressBar;
use testgame::internal::{
    app::GAMES,
    playback::{Pilot, Rulebook, Scenario, headless},
    sim::Fact,
    ui::scene::Quality,
    workbench::{
        bench,
        bench::{BenchResult, Frames, Load, Machine, Run, Stopwatch, Tally, Workload},
    },
};

use crate::support::{Sandbox, Screen, app_of, assert_says};

fn scenario() -> Scenario {
    bench::scenario(&Rulebook::open(GAMES, Path::new("baseline"), None).unwrap()).unwrap()
}

/// A run on a gaming PC, with so many frames of so many milliseconds.
fn run(times: &[(usize, f64)]) -> Run {
    let mut frames = Frames::default();
    for &(count, time) in times.iter() {
        (0..count).for_each(|_| frames.push(time, time / 10.0));
    }
    let machine = Machine {
        cpu: "A <fast> CPU".into(),
        gpu: "Some GPU".into(),
        driver: "Driver 1.2".into(),
        software_renderer: false,
        ram_mib: 16_384,
        os: "Windows 11 Pro, build 26100".into(),
        profile: "release",
    };
    let sizes = vec![UVec2::new(1600, 900)];
    Run {
        frames,
        sizes,
        quality: Quality::High,
        placing_ms: 1.0,
        memory_mib: vec![300.0, 320.0, 310.0],
        machine,
        refresh_hz: Some(144.0),
        was_minimised: false,
        is_custom: false,
    }
}

fn judge(run: &Run, full_load_percent: u64) -> BenchResult {
    let tally = Tally { ticks: 100, ticks_at_full_load: full_load_percent, ..Tally::default() };
    BenchResult::of(run, Load::new(&scenario().rules, tally))
}

#[test]
fn gnfr_001_the_workload_keeps_everything_busy_for_ten_minutes() {
    let mut game = Sandbox::around(headless(&scenario()));
    let mut workload = Workload::default();
    let mut busy = 0;
    for tick in 0..240 + 18_000 {
        game.with_session(|session| workload.act(session));
        let (working, alive) = {
            let game = game.game();
            (game.buildings().filter(|at| at.is_working()).count(), game.units().filter(|unit| unit.is_alive()).count())
        };
        let last_hit = game.journal.iter().rfind(|entry| matches!(entry.fact, Fact::Hit { .. }));
        let is_fought = last_hit.is_some_and(|entry| tick - entry.at.0 <= 45);
        busy += u32::from(tick >= 240 && working == 7 && alive == 18 && is_fought);
        game.ticks(1);
    }
    assert!(busy >= 17_100, "only {busy} ticks were busy");
    assert_eq!(workload.tally.ticks, 18_000);
    assert!((0.95..=f64::from(busy) / 18_000.0 + 0.01).contains(&workload.tally.full_load_share()));

    game.journal.retain(|entry| entry.at.0 > 16_000);
    assert_says(
        &game.log(),
        &["Slash cast", "Fireball cast", "Morale Flag deployed", "from Monster 10", "from Monster 1)"],
    );
}

#[test]
fn gnfr_001_the_gate_needs_60_on_average_and_55_over_the_slowest_percent() {
    let result = judge(&run(&[(990, 10.0), (5, 30.0), (5, 10.0)]), 100);
    assert_eq!((result.low_1pct_fps, result.worst_frame_ms, result.passed), (50.0, 30.0, false));
    assert!((result.avg_fps - 1000.0 / 10.1).abs() < 1e-9);
    assert_eq!((result.main_thread_p99_ms, result.peak_memory_mib), (1.0, 320.0));

    assert!(judge(&run(&[(990, 16.0), (10, 18.0)]), 100).passed);
    assert!(!judge(&run(&[(990, 16.0), (10, 18.3)]), 100).passed);
    let narrow_miss = judge(&run(&[(1000, 16.67)]), 100);
    assert_eq!((narrow_miss.passed, &*narrow_miss.figures()[0].1), (false, "59.9"));
}

#[test]
fn gnfr_002_only_a_whole_release_run_on_a_gpu_at_the_reference_size_is_evidence() {
    let whole = || run(&[(60_000, 10.0)]);
    assert!(judge(&whole(), 95).acceptance_evidence);
    let spoiled = |spoil: fn(&mut Run)| {
        let mut run = whole();
        spoil(&mut run);
        judge(&run, 100)
    };
    for (result, reason) in [
        (spoiled(|run| run.machine.profile = "debug"), "debug build"),
        (spoiled(|run| run.machine.software_renderer = true), "software renderer"),
        (spoiled(|run| run.sizes.push(UVec2::new(1280, 720))), "1280×720"),
        (judge(&run(&[(59_999, 10.0)]), 100), "599 s of the 600 s"),
        (spoiled(|run| run.frames.push(60_000.0, 1.0)), "stood still"),
        (judge(&whole(), 94), "full load"),
        (spoiled(|run| run.was_minimised = true), "minimised"),
        (spoiled(|run| run.is_custom = true), "another scenario or tuning"),
    ] {
        assert!(!result.acceptance_evidence && result.caveats.len() == 1, "{reason}: {:?}", result.caveats);
        assert_says(&result.caveats[0], &[reason]);
    }
}

#[test]
fn gnfr_002_the_report_names_the_machine_the_method_and_the_workload_and_the_csv_every_frame() {
    let run = run(&[(2, 10.0), (1, 20.0)]);
    let result = judge(&run, 98);
    let facts = ["A &lt;fast&gt; CPU", "Some GPU", "Driver 1.2", "16384 MiB", "build 26100", "release", "vsync off"];
    let page = bench::page(&run, &result);
    assert_says(&page, &facts);
    assert_says(
        &page,
        &["Fail against", "Not acceptance evidence", "7 Buildings", "18 units", "98.0%", "320 MiB", "<svg"],
    );

    let json = serde_json::to_value(&result).unwrap();
    for field in [
        "avg_fps",
        "low_1pct_fps",
        "passed",
        "acceptance_evidence",
        "cpu",
        "gpu",
        "ram_mib",
        "os",
        "profile",
        "method",
        "workload",
    ] {
        assert!(!json[field].is_null(), "{field}");
    }
    let mut csv = Vec::new();
    run.frames.write_csv(&mut csv).unwrap();
    let expected = "frame,start_s,frame_ms,main_thread_ms\n1,0.0000,10.0000,1.0000\n2,0.0100,10.0000,1.0000\n3,0.0200,20.0000,2.0000\n";
    assert_eq!(String::from_utf8(csv).unwrap(), expected);
}

#[test]
fn freezes_among_very_quick_frames_are_no_clean_pass() {
    let result = judge(&run(&[(520_000, 1.0), (80, 1000.0)]), 100);
    assert_eq!(result.low_1pct_fps.round(), 61.0);
    assert_eq!((result.slow_frames, result.slow_seconds, result.low_1pct_by_time_fps), (80, 80.0, 1.0));
    assert!(!result.passed);
    assert_says(&result.verdict(), &["No clean pass", "80.0 s"]);

    let goals = judge(&run(&[(595_000, 1.0), (5, 1000.0)]), 100);
    assert_eq!((goals.passed, goals.slow_frames, goals.low_1pct_by_time_fps), (true, 5, 1000.0));
}

#[test]
fn a_run_that_vsync_holds_under_the_gate_has_no_verdict_and_says_what_to_do() {
    let on_screen = |refresh_hz, times: &[_]| judge(&Run { refresh_hz: Some(refresh_hz), ..run(times) }, 100);
    // Windows reports such a screen as 59 Hz, or as 60.
    for refresh_hz in [59.0, 59.94, 60.0] {
        let result = on_screen(refresh_hz, &[(36_000, 1000.0 / 59.94)]);
        assert_eq!((result.passed, result.acceptance_evidence, result.refresh_hz), (false, false, Some(refresh_hz)));
        assert_says(&result.verdict(), &["No verdict", "vsync"]);
        assert_says(&result.caveats.concat(), &["capped", "driver's control panel"]);
    }
    let missed_refreshes = on_screen(75.0, &[(44_000, 1000.0 / 75.0), (600, 2000.0 / 75.0)]);
    assert!(missed_refreshes.avg_fps > 60.0 && !missed_refreshes.acceptance_evidence);
    assert_says(&missed_refreshes.verdict(), &["No verdict"]);

    let fast = on_screen(144.0, &[(86_500, 1000.0 / 144.0)]);
    assert!(fast.passed && fast.acceptance_evidence && fast.vsync_cap.is_some());

    let merely_slow = on_screen(60.0, &[(18_000, 1000.0 / 53.0), (18_000, 1000.0 / 66.0)]);
    assert!(merely_slow.acceptance_evidence && merely_slow.vsync_cap.is_none());
    assert_says(&merely_slow.verdict(), &["Fail against"]);
}

#[test]
fn a_minimised_window_is_told_at_once_that_its_run_is_void() {
    let mut app = app_of(scenario(), 60);
    app.insert_resource(Quality::High);
    let stopwatch = Stopwatch::new(Duration::from_secs(600), false, ProgressBar::hidden());
    stopwatch.attach(&mut app);
    let mut screen = Screen::around(app);
    screen.play("Wait(8)");
    screen.frames(30).assert_shows(&["of 10:00"]).assert_hides("minimised");
    screen.resize(0, 0, 1.0).resize(1600, 900, 1.0).assert_shows(&["This run is void. The window was minimised."]);
    assert!(stopwatch.finish().unwrap().was_minimised);
}
