//! Linux and other Unix systems, where most of these calls have nothing to do.

use std::{io, os::unix::process::CommandExt, process::Command};

use bevy::math::IRect;
use winit::monitor::MonitorHandle;

pub(super) fn close_own_console() -> bool {
    false
}

/// Replaces this process, so that a terminal goes on waiting for the game.
pub(super) fn hand_over(command: &mut Command, _: bool) -> io::Result<()> {
    Err(command.exec())
}

pub fn stay_awake() {}

pub(super) fn show_message(_: &str) {}

/// Always `None`: the window manager keeps a window clear of its own panels.
pub fn work_area(_: &MonitorHandle) -> Option<IRect> {
    None
}

pub(super) fn catch_quit_signals() {
    // This fails only if a handler is already set.
    _ = ctrlc::set_handler(|| super::let_the_game_end());
}
