//! `testgame`, with no command

use bevy::prelude::*;

use super::{Failure, Setup, output};
use crate::{rules::Rules, sim::Entry, window::Frame};

#[derive(clap::Args)]
pub(super) struct Options {
    /// Print the game's log to the terminal too
    #[arg(long)]
    log: bool,
}

pub(super) fn execute(options: &Options, setup: &Setup) -> Result<(), Failure> {
    let mut app = setup.window(setup.load()?, |_| {})?;
    if options.log {
        app.add_systems(Update, print_log.in_set(Frame::Remember));
    }
    show(app)
}

/// Runs a window until it is closed.
pub(super) fn show(mut app: App) -> Result<(), Failure> {
    match app.run() {
        // Bevy ends with this status on Ctrl+C.
        AppExit::Error(status) if status.get() != 130 => {
            Err(Failure::Unable("the window closed after an error".into()))
        }
        _ => Ok(()),
    }
}

fn print_log(rules: Res<Rules>, mut entries: EventReader<Entry>) {
    entries.read().for_each(|entry| output::print_entry(&rules, entry));
}
