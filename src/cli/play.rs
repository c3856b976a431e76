//! `testgame`, with no command

use bevy::prelude::*;

use super::{Failure, Setup, output};
use crate::{
    rules::Rules,
    scene::Quality,
    sim::Entry,
    window::{self, Frame},
};

#[derive(clap::Args)]
pub(super) struct Options {
    /// How finely to draw [default: high on a GPU, low on a software renderer]
    #[arg(long, value_enum, ignore_case = true)]
    quality: Option<Quality>,
    /// Print the game's log to the terminal too
    #[arg(long)]
    log: bool,
}

pub(super) fn execute(options: &Options, setup: &Setup) -> Result<(), Failure> {
    let mut app = window::open(setup.load()?, setup.seed, options.quality).map_err(Failure::Unable)?;
    if options.log {
        app.add_systems(Update, print_log.in_set(Frame::Remember));
    }
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(Failure::Unable("the window closed after an error".into())),
    }
}

fn print_log(rules: Res<Rules>, mut entries: EventReader<Entry>) {
    entries.read().for_each(|entry| output::print_entry(&rules, entry));
}
