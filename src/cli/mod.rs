//! The command line: one file for each command.

mod autoplay;
mod bench;
mod new;
mod output;
mod play;
mod run;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use bevy::{app::App, window::Window};
use clap::{Args, Parser, Subcommand};

use crate::{
    files::{BadInput, Document},
    rules::{Scenario, Source, Tuning},
    window::{self, Graphics},
};

const DEFAULT_SCENARIO: &str = "baseline";

/// A real-time strategy sandbox: turn raw materials into equipment, and see exactly what it does in
/// a fight. With no command, it opens a fresh game.
#[derive(Parser)]
#[command(version, after_help = "Example:\n  testgame --tuning tougher-soldiers.ron --quality low")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Options,
    #[command(flatten)]
    setup: Setup,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Options),
    Autoplay(autoplay::Options),
    New(new::Options),
    Bench(bench::Options),
}

/// Which game to start.
#[derive(Args)]
struct Setup {
    /// A built-in scenario, or a folder written by `testgame new`
    #[arg(long, global = true, value_name = "NAME|DIR", default_value = DEFAULT_SCENARIO)]
    scenario: PathBuf,
    /// Changes to the scenario's numbers, each with its reason
    #[arg(long, global = true, value_name = "FILE")]
    tuning: Option<PathBuf>,
    /// Seeds all that is random; in the Baseline that is only where trees and flowers grow
    #[arg(long, global = true, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    graphics: Graphics,
}

impl Setup {
    fn load(&self) -> Result<Scenario, BadInput> {
        Source::open(&self.scenario)?.load(self.tuning()?.as_ref().as_slice())
    }

    fn is_custom(&self) -> bool {
        self.tuning.is_some() || !self.scenario.as_os_str().eq_ignore_ascii_case(DEFAULT_SCENARIO)
    }

    fn tuning(&self) -> Result<Option<Tuning>, BadInput> {
        self.tuning.as_deref().map(|path| Tuning::parse(Document::read(path)?)).transpose()
    }

    fn window(&self, scenario: Scenario, adjust: impl FnOnce(&mut Window)) -> Result<App, Failure> {
        window::open(scenario, self.seed, self.graphics, adjust).map_err(Failure::Unable)
    }
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    /// The command ran, and did not reach its goal.
    #[error("{0}")]
    FellShort(String),
    #[error(transparent)]
    BadInput(#[from] BadInput),
    /// The machine cannot do what was asked.
    #[error("{0}")]
    Unable(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

pub(crate) fn main() -> ExitCode {
    let Cli { command, play, setup } = Cli::parse();
    let result = match command {
        None => play::execute(&play, &setup),
        Some(Command::Run(options)) => run::execute(&options, &setup),
        Some(Command::Autoplay(options)) => autoplay::execute(&options, &setup),
        Some(Command::Bench(options)) => bench::execute(&options, &setup),
        Some(Command::New(options)) => new::execute(&options, &setup),
    };
    let (status, failure) = match result {
        Ok(()) => return ExitCode::SUCCESS,
        // The reader has seen all that it wanted, as with `| head`.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(failure @ Failure::FellShort(_)) => (1, failure),
        Err(failure) => (2, failure),
    };
    // With standard error closed too, there is nobody left to tell.
    _ = writeln!(io::stderr(), "error: {failure}");
    ExitCode::from(status)
}
