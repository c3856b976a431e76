//! The yardstick for the game's frame rate: Bevy's default plugins and one camera, with all that makes a
//! frame cheap. It prints its frames a second.

use std::time::{Duration, Instant};

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    log::LogPlugin,
    prelude::*,
    window::PresentMode,
    winit::{UpdateMode, WinitSettings},
};

const WARM_UP: Duration = Duration::from_secs(2);
const MEASURED: Duration = Duration::from_secs(6);

fn main() {
    let mut window = Window { resolution: (1600.0, 900.0).into(), present_mode: PresentMode::AutoNoVsync, ..default() };
    window.resolution.set_scale_factor_override(Some(1.0));
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }).disable::<LogPlugin>(),
    )
    .insert_resource(WinitSettings { focused_mode: UpdateMode::Continuous, unfocused_mode: UpdateMode::Continuous });
    app.world_mut().spawn((Camera3d::default(), Msaa::Off, Tonemapping::None, DebandDither::Disabled));

    let start = Instant::now();
    let mut frames = 0_u32;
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
