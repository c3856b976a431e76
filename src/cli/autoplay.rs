//! `testgame autoplay`

use std::sync::{Arc, Mutex};

use serde::Serialize;

use super::{Failure, Setup, output, piloted};
use crate::{
    playback::{State, Style, all_quests_complete},
    sim::Game,
};

/// Let a built-in player complete every Quest, with no window
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  testgame autoplay --style aggressive --json")]
pub(super) struct Options {
    /// How it plays
    #[arg(long, value_enum, default_value_t, ignore_case = true, value_name = "NAME")]
    style: Style,
    #[command(flatten)]
    game: piloted::Options,
}

#[derive(Serialize)]
struct Report<'a> {
    completed: bool,
    seconds: f64,
    hash: &'a str,
    end: &'a State,
}

pub(super) fn execute(options: &Options, setup: &Setup) -> Result<(), Failure> {
    let (rulebook, style) = (setup.rulebook()?, Arc::new(Mutex::new(options.style)));
    let player = format!("the {} built-in player", options.style.name());
    let app = piloted::play(&options.game, setup, (&rulebook, rulebook.load()?), &style, &player)?;
    let game = Game::of(app.world());
    let (completed, end) = (all_quests_complete(game), &State::of(game));
    if options.game.json {
        output::print_json(&Report { completed, seconds: end.tick.seconds(), hash: &end.hash, end })?;
    } else {
        output::print_summary(game)?;
    }
    if completed {
        Ok(())
    } else {
        Err(Failure::FellShort(format!("the built-in player had not completed every Quest after {}", end.tick)))
    }
}
