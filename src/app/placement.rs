//! Puts a new window in the middle of its screen, with all of its frame clear of the taskbar.

use bevy::{
    prelude::*,
    window::{WindowCreated, WindowMode},
    winit::WinitWindows,
};
use winit::dpi::{PhysicalPosition, PhysicalSize};

use super::SIZE;
use crate::platform::desktop;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, place.run_if(on_event::<WindowCreated>));
}

/// A window's position and size, in physical pixels.
#[derive(Debug, PartialEq)]
pub struct Placement {
    /// The upper left of the frame.
    pub corner: IVec2,
    /// The size inside the frame.
    pub size: IVec2,
}

impl Placement {
    /// `frame` is what the borders and the title bar add. A window that is too large keeps its shape.
    pub fn within(work_area: IRect, frame: IVec2, wanted: IVec2) -> Self {
        // On X11 winit guesses the frame, and guesses wildly while a window manager is still fitting it.
        let is_credible = frame.min_element() >= 0 && frame.cmple(work_area.size() / 4).all();
        let frame = if is_credible { frame } else { IVec2::ZERO };
        let room = (work_area.size() - frame).max(IVec2::ONE);
        let scale = (room.as_dvec2() / wanted.as_dvec2()).min_element().min(1.0);
        let size = (wanted.as_dvec2() * scale).round().as_ivec2();
        Self { corner: work_area.min + (room - size) / 2, size }
    }
}

fn place(natives: NonSend<WinitWindows>, mut windows: Query<(Entity, &mut Window)>) {
    let pixels = |size: PhysicalSize<u32>| UVec2::new(size.width, size.height).as_ivec2();
    for (entity, mut window) in &mut windows {
        let Some(native) = natives.get_window(entity).filter(|_| window.mode == WindowMode::Windowed) else { continue };
        let Some(screen) = native.current_monitor() else { continue };
        let origin = IVec2::new(screen.position().x, screen.position().y);
        let whole_screen = IRect::from_corners(origin, origin + pixels(screen.size()));
        let work_area = desktop::work_area(&screen).unwrap_or(whole_screen);
        let frame = pixels(native.outer_size()) - pixels(native.inner_size());
        let wanted = (SIZE * window.scale_factor()).round().as_ivec2();

        let Placement { corner, size } = Placement::within(work_area, frame, wanted);
        // The benchmark's size is fixed, and a screen of just that size has no room for a frame.
        if size != wanted && !window.resizable && whole_screen.size() == wanted {
            window.mode = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
        } else {
            _ = native.request_inner_size(PhysicalSize::new(size.x, size.y));
            native.set_outer_position(PhysicalPosition::new(corner.x, corner.y));
        }
    }
}
