//! `testgame replay`

use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Failure, Setup, play};
use crate::{
    app::GAMES,
    platform::{terminal, user_data},
    playback::{Pilot, Recording, Replayer, Session, headless},
    ui::Replay,
};

/// Given in place of a file name, this means the newest recording among the user's data.
const LATEST: &str = "latest";

/// Show a recording, with pause, speed and a seek bar
#[derive(clap::Args)]
#[command(after_help = "Example:\n  testgame replay latest\n  testgame replay attack.rec --verify")]
pub(super) struct Options {
    /// A recording, or `latest` for your last game
    #[arg(value_name = "FILE")]
    recording: PathBuf,
    /// Play it with no window, and check its hashes
    #[arg(long)]
    verify: bool,
}

pub(super) fn execute(options: &Options, setup: &Setup) -> Result<(), Failure> {
    setup.refuse_other_rules()?;
    let recording = Recording::read(GAMES, &locate(&options.recording)?)?;
    recording.notices().iter().for_each(terminal::warn);
    if options.verify {
        return verify(recording);
    }
    let mut app = setup.window(recording.scenario.clone(), |_| {})?;
    Replay::show(&mut app, recording);
    play::show(app)
}

pub(super) fn locate(path: &Path) -> Result<PathBuf, Failure> {
    if path != Path::new(LATEST) || path.is_file() {
        return Ok(path.into());
    }
    user_data::latest_recording().map_err(|error| Failure::Unable(format!("there is no latest recording: {error}")))
}

fn verify(recording: Recording) -> Result<(), Failure> {
    let mut app = headless(&recording.scenario);
    let mut session = Session::new(&mut app, drop);
    let mut replayer = Replayer::new(Arc::new(recording));
    while replayer.act(&mut session) && replayer.divergence.is_none() {
        session.tick();
    }
    if let Some(divergence) = replayer.divergence {
        return Err(Failure::FellShort(format!("the game {divergence}")));
    }
    let (count, last) = replayer.agreed;
    let end = session.game().now();
    let hash = session.snapshot().hash();
    Ok(writeln!(
        terminal::stdout(),
        "All {count} hashes agree, up to tick {}. Ended at {end} (tick {}), hash {hash}",
        last.0,
        end.0
    )?)
}
