//! TestGame: a real-time strategy sandbox about production with battlefield proof.
//!
//! ```text
//! assets/*.ron ─► rules ─► sim ─► state and journal ─► scene, hud, narration
//!                           ▲
//!            controls, hud buttons, playback (all as orders)
//! ```
//!
//! The supported interface is the `testgame` command and its file formats.

mod cli;
mod controls;
mod crash;
mod desktop;
mod extensions;
mod files;
mod hud;
mod narration;
mod playback;
mod rules;
mod scene;
mod sim;
mod user_data;
mod window;
mod workbench;

// Compiled into the library, so that the tests can reach the real systems while nothing is exported.
#[cfg(test)]
#[path = "../tests/game/mod.rs"]
mod tests;

use std::process::ExitCode;

/// Runs the `testgame` command with this process's arguments.
pub fn run() -> ExitCode {
    cli::main()
}
