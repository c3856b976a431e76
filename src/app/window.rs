//! Opening the window, or saying why that cannot be done.

use std::panic::{self, AssertUnwindSafe};

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    ecs::schedule::ExecutorKind,
    log::{Level, LogPlugin},
    picking::{InteractionPlugin, input::PointerInputPlugin},
    prelude::*,
    render::{
        RenderApp, RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        renderer::RenderAdapterInfo,
        settings::{Backends, WgpuSettings},
    },
    window::WindowCreated,
    winit::WinitWindows,
};

use super::{background, emblem, placement, playable};
use crate::{
    platform::crash,
    playback::Scenario,
    ui::{Settings, hud, scene, scene::Quality, settings::Backend, sound, title_of, wait_for_navmesh},
};

/// The design's reference layout.
pub const SIZE: Vec2 = Vec2::new(1600.0, 900.0);

/// How a window is drawn.
#[derive(clap::Args, Clone, Copy)]
pub struct Graphics {
    /// How finely to draw [default: high on a GPU, low on a software renderer]
    #[arg(long, global = true, value_enum, ignore_case = true)]
    pub quality: Option<Quality>,
    /// Which graphics interface to draw with [default: the first that works]
    #[arg(long, global = true, value_enum, ignore_case = true)]
    pub backend: Option<Backend>,
    /// Everything runs but the renderer.
    #[arg(skip)]
    undrawn: bool,
}

impl Graphics {
    pub fn undrawn(self, undrawn: bool) -> Self {
        Self { undrawn, ..self }
    }
}

/// Builds the app around a new window, which `adjust` may change first. `graphics` overrides the `settings`.
pub fn open(
    scenario: Scenario,
    graphics: Graphics,
    settings: Settings,
    adjust: impl FnOnce(&mut Window),
) -> Result<App, String> {
    let mut window = Window {
        title: title_of(&scenario.rules),
        resolution: SIZE.into(),
        mode: settings.window_mode(),
        position: WindowPosition::Centered(MonitorSelection::Primary),
        ..default()
    };
    adjust(&mut window);
    let mut renderer = WgpuSettings::default();
    let chosen = match graphics.backend.or(settings.backend) {
        Some(Backend::Dx12) if !cfg!(windows) => return Err("only Windows has DirectX 12; use --backend vulkan".into()),
        Some(Backend::Dx12) => Some(Backends::DX12),
        Some(Backend::Vulkan) => Some(Backends::VULKAN),
        None => renderer.backends,
    };
    renderer.backends = chosen.filter(|_| !graphics.undrawn);
    let engine = DefaultPlugins
        .set(RenderPlugin { render_creation: renderer.into(), ..default() })
        // `ui::closing` decides when the game ends, and saves it first.
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .disable::<TerminalCtrlCHandlerPlugin>()
        .set(LogPlugin { level: Level::ERROR, filter: String::new(), ..default() })
        // Frames are cheap, so a frame less of latency is worth more than pipelining.
        .disable::<PipelinedRenderingPlugin>()
        // Rapier does the picking.
        .disable::<PointerInputPlugin>()
        .disable::<InteractionPlugin>();

    let mut app = App::new();
    without_panic(|| _ = app.add_plugins(engine)).map_err(|cause| explain(&cause))?;
    app.insert_resource(settings)
        .add_plugins((playable(scenario), scene::plugin(graphics.quality), hud::on_screen, wait_for_navmesh))
        .add_plugins((placement::plugin, background::plugin, sound::on_device))
        .add_systems(PreStartup, note_backend)
        .add_systems(Update, set_icon.run_if(on_event::<WindowCreated>));
    app.add_plugins(OneThread);
    Ok(app)
}

/// Runs every schedule on one thread: waking another costs more than any of this game's systems does.
struct OneThread;

impl Plugin for OneThread {
    fn build(&self, _: &mut App) {}

    /// Done in `cleanup` because every schedule exists by then.
    fn cleanup(&self, app: &mut App) {
        let confine = |world: &mut World| {
            for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
                schedule.set_executor_kind(ExecutorKind::SingleThreaded);
            }
        };
        confine(app.world_mut());
        app.get_sub_app_mut(RenderApp).map(SubApp::world_mut).map(confine);
    }
}

/// Bevy reports a missing display or GPU only by panicking.
fn without_panic(start: impl FnOnce()) -> Result<(), String> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(AssertUnwindSafe(start));
    panic::set_hook(usual_hook);
    result.map_err(|payload| {
        let text =
            payload.downcast_ref::<String>().map(String::as_str).or_else(|| payload.downcast_ref::<&str>().copied());
        text.unwrap_or("no cause was given").to_owned()
    })
}

fn explain(cause: &str) -> String {
    const HEADLESS: &str = "`testgame run` and `testgame autoplay` need neither a display nor a GPU.";
    if cause.contains("event loop") || cause.contains("xkbcommon") {
        format!(
            "there is no usable display, so no window can open. Start the game from a desktop session; on Linux it needs \
             X11 or XWayland, DISPLAY, and the libraries libxkbcommon-x11, libXcursor and libXi. {HEADLESS}"
        )
    } else if ["GPU", "surface", "Device"].iter().any(|word| cause.contains(word)) {
        format!(
            "there is no usable GPU. Update the graphics driver, which must offer Vulkan or DirectX 12, or try the other --backend; on Linux, \
             mesa-vulkan-drivers also has a software renderer. {HEADLESS}"
        )
    } else {
        format!("the window could not open: {cause}\nCheck the display and the graphics driver. {HEADLESS}")
    }
}

fn note_backend(adapter: Option<Res<RenderAdapterInfo>>) {
    if let Some(adapter) = adapter {
        crash::note_backend(adapter.backend);
    }
}

fn set_icon(windows: NonSend<WinitWindows>) {
    const SCALE: u32 = 4;
    let icon = winit::window::Icon::from_rgba(emblem::pixels(SCALE), emblem::SIDE * SCALE, emblem::SIDE * SCALE).ok();
    for window in windows.windows.values() {
        window.set_window_icon(icon.clone());
    }
}
