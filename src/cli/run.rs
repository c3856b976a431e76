//! `testgame run`

use std::{
    io::{self, Write},
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use super::{Failure, Setup, output, piloted};
use crate::{
    files::Document,
    playback::{Outcome, Performance, Script},
    sim::Game,
};

/// Play a script with no window, as fast as possible
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  testgame run assets/scripts/sword.ron --json")]
pub(super) struct Options {
    /// A RON file of orders and waits
    script: PathBuf,
    #[command(flatten)]
    game: piloted::Options,
}

pub(super) fn execute(options: &Options, setup: &Setup) -> Result<(), Failure> {
    let rulebook = setup.rulebook()?;
    let scenario = rulebook.load()?;
    let script = Script::parse(&Document::read(&options.script)?, &scenario.rules)?;
    let performance = Arc::new(Mutex::new(Performance::of(script)));
    let player = format!("the script {}", options.script.file_name().unwrap_or_default().display());
    let app = piloted::play(&options.game, setup, (&rulebook, scenario), &performance, &player)?;
    let game = Game::of(app.world());
    let outcome = performance.lock().unwrap_or_else(PoisonError::into_inner).outcome(game);
    if options.game.json {
        output::print_json(&outcome)?;
    } else {
        output::print_summary(game)?;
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
