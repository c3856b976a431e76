//! `testgame autoplay`

use serde::Serialize;

use super::{Failure, Setup, output};
use crate::playback::{State, Style, all_quests_complete, headless};

/// Let a built-in player complete every Quest, with no window
#[derive(clap::Args)]
#[command(after_help = "Example:\n  testgame autoplay --style aggressive --json")]
pub(super) struct Options {
    /// How it plays
    #[arg(long, value_enum, default_value_t, ignore_case = true, value_name = "NAME")]
    style: Style,
    /// Print the result as JSON, and nothing else
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    completed: bool,
    seconds: f64,
    hash: &'a str,
    end: &'a State,
}

pub(super) fn execute(options: &Options, setup: &Setup) -> Result<(), Failure> {
    let rules = setup.load()?.rules;
    let mut app = headless(&rules);
    let mut session = output::session(&mut app, &rules, options.json);
    session.follow(&mut options.style.clone());
    let completed = all_quests_complete(session.game());
    let end = &State::of(&session);
    if options.json {
        output::print_json(&Report { completed, seconds: end.tick.seconds(), hash: &end.hash, end })?;
    } else {
        output::print_summary(&session)?;
    }
    if completed {
        Ok(())
    } else {
        Err(Failure::FellShort(format!("the built-in player had not completed every Quest after {}", end.tick)))
    }
}
