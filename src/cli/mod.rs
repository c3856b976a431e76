//! The command line: one file for each command.

mod autoplay;
mod bench;
mod check;
mod new;
mod output;
mod piloted;
mod play;
mod replay;
mod report;
mod run;

use std::{io, path::PathBuf, process::ExitCode};

use bevy::{app::App, window::Window};
use clap::{Args, Parser, Subcommand};

use crate::{
    app,
    app::{GAMES, Graphics},
    data::files::BadInput,
    platform::{crash, desktop},
    playback::{Rulebook, Scenario},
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
    Replay(replay::Options),
    Report(report::Options),
    Check(check::Options),
    New(new::Options),
    Bench(bench::Options),
}

/// Which game to start.
#[derive(Args)]
struct Setup {
    /// `baseline`, `campaign`, `depths`, the example extension `trolls`, or a folder written by `testgame new`
    #[arg(long, global = true, value_name = "NAME|DIR", default_value = DEFAULT_SCENARIO)]
    scenario: PathBuf,
    /// Changes to the scenario's numbers, each with its reason
    #[arg(long, global = true, value_name = "FILE")]
    tuning: Option<PathBuf>,
    /// Seeds all that is random; in the Baseline that is only where trees and flowers grow [default: 1]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    graphics: Graphics,
}

impl Setup {
    fn rulebook(&self) -> Result<Rulebook, BadInput> {
        let mut rulebook = Rulebook::open(GAMES, &self.scenario, self.tuning.as_deref())?;
        rulebook.source.start.seed = self.seed.unwrap_or(rulebook.source.start.seed);
        Ok(rulebook)
    }

    /// Rejects `--scenario` and `--tuning`, for the commands that read a recording.
    fn refuse_other_rules(&self) -> Result<(), Failure> {
        const CAUSE: &str = "a recording holds its own rules, so --scenario and --tuning do not apply to it";
        if self.is_custom() { Err(Failure::Unable(CAUSE.into())) } else { Ok(()) }
    }

    fn is_custom(&self) -> bool {
        self.tuning.is_some() || !self.scenario.as_os_str().eq_ignore_ascii_case(DEFAULT_SCENARIO)
    }

    fn window(&self, scenario: Scenario, adjust: impl FnOnce(&mut Window)) -> Result<App, Failure> {
        app::open(scenario, self.graphics, adjust).map_err(Failure::Unable)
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

pub fn main() -> ExitCode {
    crash::install_hook();
    let Cli { command, play, setup } = Cli::parse();
    let result = match command {
        None => play::execute(&play, &setup),
        Some(Command::Run(options)) => run::execute(&options, &setup),
        Some(Command::Autoplay(options)) => autoplay::execute(&options, &setup),
        Some(Command::Bench(options)) => bench::execute(&options, &setup),
        Some(Command::Replay(options)) => replay::execute(&options, &setup),
        Some(Command::Report(options)) => report::execute(&options, &setup),
        Some(Command::Check(options)) => check::execute(&options, &setup),
        Some(Command::New(options)) => new::execute(&options, &setup),
    };
    let (status, failure) = match result {
        Ok(()) => return ExitCode::SUCCESS,
        // The reader has seen all that it wanted, as with `| head`.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(failure @ Failure::FellShort(_)) => (1, failure),
        Err(failure) => (2, failure),
    };
    desktop::tell(&format!("error: {failure}"));
    ExitCode::from(status)
}
