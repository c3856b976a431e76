//! The benchmark's workload in a real window, beside an empty Bevy window.

use std::{
    env,
    process::Command,
    time::{Duration, Instant},
};

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    log::LogPlugin,
    prelude::*,
    window::PresentMode,
    winit::{UpdateMode, WinitSettings},
};
use serde_json::Value;

/// A process can open its event loop only once, so this executable starts itself with this set.
pub(crate) const BE_EMPTY_WINDOW: &str = "TESTGAME_BENCH_EMPTY_WINDOW";
const WARM_UP: Duration = Duration::from_secs(2);
const MEASURED: Duration = Duration::from_secs(6);

/// What `testgame bench --json` prints with these `arguments`. It may well fail the gate.
pub(crate) fn bench(arguments: &[&str]) -> Value {
    let data = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_testgame"));
    let output = command.args(["bench", "--json"]).args(arguments).env("TESTGAME_DATA", data.path()).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
}

pub(crate) fn empty_window_fps() -> f64 {
    let output = Command::new(env::current_exe().unwrap()).env(BE_EMPTY_WINDOW, "1").output().unwrap();
    String::from_utf8_lossy(&output.stdout).trim().parse().unwrap()
}

/// Bevy's default plugins and one camera, with all that makes a frame cheap. It prints its frame rate.
pub(crate) fn be_empty_window() {
    let mut window = Window { resolution: (1600.0, 900.0).into(), present_mode: PresentMode::AutoNoVsync, ..default() };
    window.resolution.set_scale_factor_override(Some(1.0));
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }).disable::<LogPlugin>(),
    )
    .insert_resource(WinitSettings { focused_mode: UpdateMode::Continuous, unfocused_mode: UpdateMode::Continuous });
    app.world_mut().spawn((Camera3d::default(), Msaa::Off, Tonemapping::None, DebandDither::Disabled));

    let (start, mut frames) = (Instant::now(), 0_u32);
    app.add_systems(Update, move |mut exit: EventWriter<AppExit>| {
        let Some(measured) = start.elapsed().checked_sub(WARM_UP) else { return };
        frames += 1;
        if measured >= MEASURED {
            println!("{}", f64::from(frames) / measured.as_secs_f64());
            exit.send(AppExit::Success);
        }
    });
    app.run();
}
