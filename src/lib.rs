//! TestGame: a real-time strategy sandbox about production with battlefield proof.
//!
//! The layers are in `docs/architecture.md`; each imports only from those below it. The supported interface
//! is the `testgame` command and its file formats.

mod app;
mod cli;
mod data;
mod games;
mod platform;
mod playback;
mod sim;
mod ui;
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

    expose!(app, data, games, platform, playback, sim, ui, workbench);
}

use std::process::ExitCode;

/// Runs the `testgame` command with this process's arguments.
pub fn run() -> ExitCode {
    cli::main()
}
