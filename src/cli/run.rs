//! `testgame run`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use super::{Failure, Setup, output};
use crate::{
    files::Document,
    playback::{Outcome, Script, headless},
};

/// Play a script with no window, as fast as possible
#[derive(clap::Args)]
#[command(after_help = "Example:\n  testgame run assets/scripts/sword.ron --json")]
pub(super) struct Options {
    /// A RON file of orders and waits
    script: PathBuf,
    /// Print the end state, the snapshots and the refusals as JSON, and nothing else
    #[arg(long)]
    json: bool,
}

pub(super) fn execute(options: &Options, setup: &Setup) -> Result<(), Failure> {
    let rules = setup.load()?.rules;
    let script = Script::parse(&Document::read(&options.script)?, &rules)?;
    let mut app = headless(&rules);
    let mut session = output::session(&mut app, &rules, options.json);
    let outcome = script.play(&mut session);
    if options.json {
        output::print_json(&outcome)?;
    } else {
        output::print_summary(&session)?;
        print_notes(&outcome)?;
    }
    match outcome.timed_out {
        Some(step) => Err(Failure::FellShort(format!(
            "step {step}: the wait timed out at {}, so the script stopped there",
            outcome.end.tick
        ))),
        None => Ok(()),
    }
}

fn print_notes(outcome: &Outcome) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for (label, state) in &outcome.snapshots {
        writeln!(out, "Snapshot \"{label}\" at {}, hash {}", state.tick, state.hash)?;
    }
    for refusal in &outcome.refusals {
        writeln!(out, "Step {} was refused: {} {}", refusal.step, refusal.blocker, refusal.remedy)?;
    }
    Ok(())
}
