//! `testgame check`

use std::io::Write;

use super::{Failure, Setup};
use crate::terminal;
use crate::workbench::{Balance, Survey};

/// Validate a scenario, and print what its numbers imply
#[derive(clap::Args)]
#[command(after_help = "Example:\n  testgame check\n  testgame check --scenario trolls --json")]
pub(super) struct Options {
    /// Print the figures as JSON, and nothing else
    #[arg(long)]
    json: bool,
}

pub(super) fn execute(options: &Options, setup: &Setup) -> Result<(), Failure> {
    let rules = setup.rulebook()?.load()?.rules;
    if let Some(survey) = Survey::of(&rules) {
        return Ok(if options.json { terminal::print_json(&survey) } else { write!(terminal::stdout(), "{survey}") }?);
    }
    let balance = Balance::of(&rules);
    if options.json {
        return Ok(terminal::print_json(&balance)?);
    }
    Ok(balance.write(&rules, &mut terminal::stdout())?)
}
