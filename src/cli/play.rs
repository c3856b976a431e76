//! `testgame`, with no command

use bevy::prelude::*;

use super::{Failure, Setup, output};
use crate::{
    desktop,
    rules::Rules,
    sim::Entry,
    window::{Archive, EditWatch, Edits, Frame},
};

#[derive(clap::Args)]
pub(super) struct Options {
    /// Print the game's log to the terminal too
    #[arg(long)]
    log: bool,
    /// Keep no recording and no log of this game
    #[arg(long)]
    no_record: bool,
}

pub(super) fn execute(options: &Options, setup: &Setup) -> Result<(), Failure> {
    desktop::close_own_console();
    let rulebook = setup.rulebook()?;
    let mut app = setup.window(rulebook.load()?, |_| {})?;
    if options.log {
        app.add_plugins(print_log);
    }
    if !options.no_record {
        Archive::begin(app.insert_resource(Archive::new(None, setup.seed)).world_mut(), &rulebook);
    }
    match EditWatch::start(setup.scenario.clone(), setup.tuning.clone()) {
        Ok(watch) => watch.into_iter().for_each(|watch| _ = app.insert_resource(watch)),
        Err(error) => output::warn(format!("edits to your files will not be noticed until the next start: {error}")),
    }
    app.insert_resource(Edits::since(rulebook));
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

pub(super) fn print_log(app: &mut App) {
    let print = |rules: Res<Rules>, mut entries: EventReader<Entry>| {
        entries.read().for_each(|entry| output::print_entry(&rules, entry))
    };
    app.add_systems(Update, print.in_set(Frame::Remember));
}
