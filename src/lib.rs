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
mod terminal;
mod user_data;
mod window;
mod workbench;

/// What the tests and the benchmarks reach into. **None of it is a promise**: any release may change or
/// remove it.
#[doc(hidden)]
pub mod internal {
    macro_rules! expose {
        ($($module:ident),*) => {$(
            pub mod $module {
                pub use crate::$module::*;
            }
        )*};
    }

    expose!(
        controls, crash, extensions, files, hud, narration, playback, rules, scene, sim, user_data, window, workbench
    );
}

use std::process::ExitCode;

/// Runs the `testgame` command with this process's arguments.
pub fn run() -> ExitCode {
    cli::main()
}
