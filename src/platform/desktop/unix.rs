//! Linux and its kin, which need little of this.

use bevy::math::IRect;
use winit::monitor::MonitorHandle;

pub(super) fn close_own_console() -> bool {
    false
}

pub fn stay_awake() {}

pub(super) fn show_message(_: &str) {}

/// Not known here: the window manager keeps a window clear of its own panels.
pub fn work_area(_: &MonitorHandle) -> Option<IRect> {
    None
}

pub(super) fn catch_endings() {
    // It fails only when it is set twice.
    _ = ctrlc::set_handler(|| super::let_the_game_end());
}
