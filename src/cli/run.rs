//! `testgame run`

use std::{
    io::{self, Write},
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use super::{Failure, Setup, output, piloted};
use crate::{
    data::files::Document,
    platform::terminal,
    playback::{Outcome, Script, ScriptRun, StateFile},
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
    let script = Script::parse(&Document::read(&options.script)?, &scenario)?;
    let script_run = Arc::new(Mutex::new(ScriptRun::of(script, options.game.json.then(StateFile::default))));
    let player = format!("the script {}", options.script.file_name().unwrap_or_default().display());
    let app = piloted::play(&options.game, setup, (&rulebook, scenario), &script_run, &player)?;
    let game = Game::of(app.world());
    let outcome = script_run.lock().unwrap_or_else(PoisonError::into_inner).outcome(game);
    if let Some(error) = outcome.states.as_ref().and_then(StateFile::failure) {
        return Err(Failure::Unable(format!("the temporary folder has no room for the script's snapshots: {error}")));
    }
    if options.game.json {
        terminal::print_json(&outcome)?;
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
    let mut out = terminal::stdout();
    for snapshot in &outcome.snapshots {
        writeln!(out, "Snapshot \"{}\" at {}, hash {}", snapshot.label, snapshot.tick, snapshot.hash)?;
    }
    for refusal in &outcome.refusals {
        writeln!(out, "Step {} was refused: {} {}", refusal.step, refusal.blocker, refusal.remedy)?;
    }
    Ok(())
}
