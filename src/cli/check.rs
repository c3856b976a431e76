//! `testgame check`

use std::io::Write;

use serde::Serialize;

use super::{Failure, Setup};
use crate::{
    games::strategy::Strategy,
    platform::terminal,
    workbench::{Balance, MAX_UNITS_TO_PLAY, Survey, solve::Choices},
};

/// Validate a scenario, and print what its numbers imply and what its choices cost
#[derive(clap::Args)]
#[command(after_help = "Example:\n  testgame check\n  testgame check --scenario trolls --json")]
pub(super) struct Options {
    /// Print the figures as JSON, and nothing else
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    balance: Balance,
    #[serde(flatten)]
    choices: Option<Choices>,
}

pub(super) fn execute(options: &Options, setup: &Setup) -> Result<(), Failure> {
    let rulebook = setup.rulebook()?;
    let scenario = rulebook.load()?;
    let sound_warnings = rulebook.source.sound_warnings(&scenario);
    if scenario.rules.of_game::<Strategy>().is_none() {
        let mut survey = Survey::of(&scenario);
        survey.warnings.extend(sound_warnings);
        return Ok(if options.json { terminal::print_json(&survey) } else { write!(terminal::stdout(), "{survey}") }?);
    }
    let mut balance = Balance::of(&scenario);
    balance.warnings.extend(sound_warnings);
    let choices = (scenario.rules.spawns.len() <= MAX_UNITS_TO_PLAY).then(|| Choices::of(&scenario));
    if options.json {
        return Ok(terminal::print_json(&Report { balance, choices })?);
    }
    let best_plan = choices.map(|choices| choices.to_string()).unwrap_or_default();
    Ok(balance.write(&scenario.rules, &best_plan, &mut terminal::stdout())?)
}
