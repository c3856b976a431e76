//! `testgame check`

use std::io::Write;

use super::{Failure, Setup};
use crate::{
    games::strategy::Strategy,
    platform::terminal,
    workbench::{Balance, Survey},
};

/// Validate a scenario, and print what its numbers imply
#[derive(clap::Args)]
#[command(after_help = "Example:\n  testgame check\n  testgame check --scenario trolls --json")]
pub(super) struct Options {
    /// Print the figures as JSON, and nothing else
    #[arg(long)]
    json: bool,
}

pub(super) fn execute(options: &Options, setup: &Setup) -> Result<(), Failure> {
    let scenario = setup.rulebook()?.load()?;
    if scenario.rules.of_game::<Strategy>().is_none() {
        let survey = Survey::of(&scenario);
        return Ok(if options.json { terminal::print_json(&survey) } else { write!(terminal::stdout(), "{survey}") }?);
    }
    let balance = Balance::of(&scenario);
    if options.json {
        return Ok(terminal::print_json(&balance)?);
    }
    Ok(balance.write(&scenario.rules, &mut terminal::stdout())?)
}
