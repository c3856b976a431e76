//! `testgame autoplay`

use std::sync::{Arc, Mutex};

use serde::Serialize;
use serde_json::{Map, Value};

use super::{Failure, Setup, output, piloted};
use crate::{
    data::files::{Name, unknown},
    games::strategy::Strategy,
    platform::terminal,
    playback::{BotGoal, Route, State},
    sim::Game,
};

/// Let a bot win, or complete every Quest, with no window
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  testgame autoplay --style aggressive --json")]
pub(super) struct Options {
    /// How it plays: `production` (the default), `aggressive`, `rush` or `turtle`; in the campaign a class; in Depths `explorer` or `brawler`
    #[arg(long, value_name = "NAME")]
    style: Option<Name>,
    /// In the campaign or Depths: stop once this Quest is complete, such as `chapter_1`
    #[arg(long, value_name = "QUEST")]
    until: Option<Name>,
    /// In the campaign: play it through this often, each time on the next difficulty. In Depths: go through this many dungeons
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100))]
    rounds: Option<u32>,
    /// In the campaign or Depths: how much it does on the way
    #[arg(long, value_name = "NAME")]
    route: Option<Route>,
    /// In the campaign or Depths: put every point into this stat, such as `agility` or `speed`
    #[arg(long, value_name = "NAME")]
    stat: Option<Name>,
    #[command(flatten)]
    game: piloted::Options,
}

#[derive(Serialize)]
struct Report<'a> {
    completed: bool,
    seconds: f64,
    hash: &'a str,
    #[serde(flatten)]
    extra_results: Map<String, Value>,
    end: &'a State,
}

pub(super) fn execute(options: &Options, setup: &Setup) -> Result<(), Failure> {
    let rulebook = setup.rulebook()?;
    let scenario = rulebook.load()?;
    let rules = scenario.rules.clone();
    let bots = scenario.game.clone();
    if rules.of_game::<Strategy>().is_some() && (options.until.is_some() || options.rounds.is_some()) {
        return Err(Failure::Unable(
            "--until and --rounds are for the campaign and Depths; here every Quest is played once".into(),
        ));
    }
    let until = options.until.as_ref().map(|quest| rules.quests.find(quest)).transpose().map_err(Failure::Unable)?;
    let stats = bots.stats();
    if stats.is_empty() && (options.route.is_some() || options.stat.is_some()) {
        return Err(Failure::Unable("--route and --stat are for the campaign and Depths".into()));
    }
    let stat = options.stat.as_ref().map(|name| place_among(&stats, "--stat", name)).transpose()?;
    let bot_goal =
        BotGoal { rounds: options.rounds.unwrap_or(1), until, route: options.route.unwrap_or_default(), stat };

    let styles = bots.styles();
    let style = options.style.as_ref().map_or(Ok(0), |name| place_among(&styles, "--style", name))?;
    let pilot = bots.bot(style, bot_goal);
    let player = format!("the {} bot", styles[style]);
    let app = piloted::play(&options.game, setup, (&rulebook, scenario), &Arc::new(Mutex::new(pilot)), &player)?;

    let game = Game::of(app.world());
    let completed = bots.has_reached(game, bot_goal);
    let end = &State::of(game);
    let extra_results = bots.extra_results(game);
    if options.game.json {
        terminal::print_json(&Report { completed, seconds: end.tick.seconds(), hash: &end.hash, extra_results, end })?;
    } else {
        output::print_summary(game)?;
    }
    if completed {
        return Ok(());
    }
    let stuck = bots.where_stuck(style, game);
    let goal = if rules.can_be_won() { "won" } else { "completed every Quest" };
    Err(Failure::FellShort(format!("the bot had not {goal} after {}. It gave up {stuck}.", end.tick)))
}

fn place_among(choices: &[String], flag: &str, name: &Name) -> Result<usize, Failure> {
    let place = choices.iter().position(|choice| *choice == **name);
    place.ok_or_else(|| Failure::Unable(unknown(flag, name, choices.iter().map(String::as_str))))
}
