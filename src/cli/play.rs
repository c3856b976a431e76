//! `testgame`, with no command

use std::{io::Write, path::PathBuf};

use bevy::prelude::*;

use super::{Failure, Setup, attended};
use crate::{
    app::GAMES,
    platform::{desktop, terminal, user_data},
    playback::{Scenario, narration::log_line},
    sim::Entry,
    ui::{
        Archive, EditWatch, Edits, Frame, LoadRequest, Notices, Saves, UNSAVED, menu,
        menu::{Choice, Launch, Page, Request},
        saves,
    },
};

#[derive(clap::Args)]
pub(super) struct Options {
    /// Print the game's log to the terminal too
    #[arg(long)]
    log: bool,
    /// Keep no recording and no log of this game
    #[arg(long)]
    no_record: bool,
    /// In a scenario that saves: start anew, and keep the earlier saves
    #[arg(long)]
    new: bool,
    /// In a scenario that saves: resume this save rather than the latest
    #[arg(long, value_name = "FILE", conflicts_with_all = ["new", "seed"])]
    load: Option<PathBuf>,
    /// The menu has run the gate, and is to show its result.
    #[arg(long, hide = true)]
    from_gate: bool,
}

pub(super) fn execute(options: &Options, setup: &Setup) -> Result<(), Failure> {
    desktop::close_own_console();
    let mut rulebook = setup.rulebook()?;
    let fresh = rulebook.load()?;
    let running = Launch::Play { choice: Choice::new(GAMES, &setup.scenario, setup.tuning.as_deref()), save: None };
    let mut app = if fresh.game.save_format().is_some() || options.load.is_some() {
        let folder = user_data::root()
            .and_then(|data| saves::saves_of(&data, GAMES, &setup.scenario, setup.tuning.as_deref()))
            .map_err(|error| Failure::Unable(error.to_string()))?;
        let new = options.new.then_some(LoadRequest::New(fresh.rules.seed));
        let request = options.load.clone().map(LoadRequest::File).or(new).unwrap_or(LoadRequest::Latest(setup.seed));
        let mut saves = Saves::in_folder(folder);
        let (scenario, warning) = saves.open(&mut rulebook, &request)?;
        if let Some(warning) = &warning {
            terminal::warn(&warning.text);
        }
        let mut app = attended::open(setup, scenario, running)?;
        let mut notices = app.insert_resource(saves).world_mut().resource_mut::<Notices>();
        notices.warning = warning.or(notices.warning.take());
        app
    } else {
        attended::open(setup, fresh, running)?
    };
    if options.log {
        app.add_plugins(print_log);
    }
    if !options.no_record {
        Archive::begin(app.insert_resource(Archive::new(None)).world_mut(), &rulebook);
    }
    match EditWatch::start(GAMES, setup.scenario.clone(), setup.tuning.clone()) {
        Ok(Some(watch)) => _ = app.insert_resource(watch),
        Ok(None) => {}
        Err(error) => terminal::warn(format!("edits to your files will not be noticed until the next start: {error}")),
    }
    app.insert_resource(Edits::since(rulebook));
    if options.from_gate {
        menu::perform(app.world_mut(), Request::Show(Page::Gate));
    }
    let flags = [options.log.then_some("--log"), options.no_record.then_some("--no-record")];
    attended::show(app, setup, &Vec::from_iter(flags.into_iter().flatten()))
}

/// Runs a window until it is closed.
pub(super) fn show(mut app: App) -> Result<(), Failure> {
    desktop::catch_quit_signals();
    let ending = app.run();
    terminal::wait_for_background();
    match ending {
        AppExit::Success => Ok(()),
        UNSAVED => Err(Failure::Unable("the game could not be saved, so all play since its last save is lost".into())),
        AppExit::Error(_) => Err(Failure::Unable("the window closed after an error".into())),
    }
}

pub(super) fn print_log(app: &mut App) {
    let print = |scenario: Res<Scenario>, mut entries: EventReader<Entry>| {
        for line in entries.read().filter_map(|entry| log_line(&scenario, entry)) {
            terminal::in_background(move || _ = writeln!(terminal::stdout(), "{line}"));
        }
    };
    app.add_systems(Update, print.in_set(Frame::ReadJournal));
}
