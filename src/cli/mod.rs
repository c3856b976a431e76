//! The command line: one file for each command.

mod answer;
mod attended;
mod autoplay;
mod bench;
mod check;
mod new;
mod out_file;
mod output;
mod piloted;
mod play;
mod replay;
mod report;
mod run;
mod solve;
mod sounds;
mod sweep;
mod wav_file;

use std::{io, path::PathBuf, process::ExitCode};

use bevy::app::App;
use clap::{Args, Parser, Subcommand};

use crate::{
    app,
    app::{GAMES, Graphics},
    data::files::BadInput,
    games::strategy::Strategy,
    platform::{crash, desktop},
    playback::{Rulebook, Scenario},
    ui::Settings,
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
    Answer(answer::Options),
    Check(check::Options),
    Solve(solve::Options),
    Sweep(sweep::Options),
    New(new::Options),
    Sounds(sounds::Options),
    Bench(bench::Options),
}

/// Which game to start.
#[derive(Args)]
struct Setup {
    /// `baseline`, `siege`, `campaign`, `depths`, the example extension `trolls`, or a folder written by `testgame new`
    #[arg(long, global = true, value_name = "NAME|DIR", default_value = DEFAULT_SCENARIO)]
    scenario: PathBuf,
    /// Changes to the scenario's numbers: a file, or one of its own tunings, such as the Baseline's `balanced`
    #[arg(long, global = true, value_name = "NAME|FILE")]
    tuning: Option<PathBuf>,
    /// Seeds all that is random; in the Baseline that is only where trees grow, and the search of `solve` [default: 1]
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

    /// Loads the scenario for a `command` that only the strategy game has.
    fn strategy_scenario(&self, rulebook: &Rulebook, command: &str) -> Result<Scenario, Failure> {
        let scenario = rulebook.load()?;
        if scenario.rules.of_game::<Strategy>().is_none() {
            let name = &scenario.rules.name;
            return Err(Failure::Unable(format!(
                "`{command}` is for strategy scenarios, and {name} is not one; `check` has its bots play it"
            )));
        }
        Ok(scenario)
    }

    /// The flags that choose these rules again, each after a space.
    fn flags(&self) -> String {
        let scenario = (!self.scenario.as_os_str().eq_ignore_ascii_case(DEFAULT_SCENARIO)).then_some(&self.scenario);
        let paths = [("scenario", scenario), ("tuning", self.tuning.as_ref())].into_iter();
        let paths = paths.filter_map(|(flag, path)| Some(format!(" --{flag} \"{}\"", path?.display())));
        paths.chain(self.seed.map(|seed| format!(" --seed {seed}"))).collect()
    }

    /// Rejects `--scenario` and `--tuning`, for the commands that read a recording.
    fn refuse_other_rules(&self) -> Result<(), Failure> {
        const CAUSE: &str = "a recording holds its own rules, so --scenario and --tuning do not apply to it";
        if self.is_custom() { Err(Failure::Unable(CAUSE.into())) } else { Ok(()) }
    }

    fn is_custom(&self) -> bool {
        self.tuning.is_some() || !self.scenario.as_os_str().eq_ignore_ascii_case(DEFAULT_SCENARIO)
    }

    /// A window with the usual settings, and no menu.
    fn window(&self, scenario: Scenario) -> Result<App, Failure> {
        app::open(scenario, self.graphics, Settings::default(), |_| {}).map_err(Failure::Unable)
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
    /// No failure: another process goes on in this one's place.
    #[error("another process has taken over")]
    HandedOver,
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
        Some(Command::Answer(options)) => answer::execute(&options, &setup),
        Some(Command::Solve(options)) => solve::execute(&options, &setup),
        Some(Command::Sweep(options)) => sweep::execute(&options, &setup),
        Some(Command::Sounds(options)) => sounds::execute(&options, &setup),
        Some(Command::New(options)) => new::execute(&options, &setup),
    };
    let (status, failure) = match result {
        Ok(()) | Err(Failure::HandedOver) => return ExitCode::SUCCESS,
        // The reader has seen all that it wanted, as with `| head`.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(failure @ Failure::FellShort(_)) => (1, failure),
        Err(failure) => (2, failure),
    };
    desktop::tell(&format!("error: {failure}"));
    ExitCode::from(status)
}
