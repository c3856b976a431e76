//! `testgame replay`

use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Failure, Setup, attended, wav_file::WavFile};
use crate::{
    app::GAMES,
    platform::{desktop, terminal, user_data},
    playback::{Pilot, Recording, Replayer, Session, headless},
    ui::{Replay, menu::Launch, sound::wav},
};

/// Given in place of a file name, this means the newest recording among the user's data.
const LATEST: &str = "latest";

/// Show a recording, with pause, speed and a seek bar
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  testgame replay latest\n  testgame replay attack.rec --verify\n  testgame replay latest --sound game.wav"
)]
pub(super) struct Options {
    /// A recording, or `latest` for your last game
    #[arg(value_name = "FILE")]
    recording: PathBuf,
    /// Play it with no window, and check its hashes
    #[arg(long)]
    verify: bool,
    /// Write its sound to a file, with no window or sound device
    #[arg(long, value_name = "OUT.wav")]
    sound: Option<PathBuf>,
}

pub(super) fn execute(options: &Options, setup: &Setup) -> Result<(), Failure> {
    setup.refuse_other_rules()?;
    let path = locate(&options.recording)?;
    let recording = Recording::read(GAMES, &path)?;
    recording.notices().iter().for_each(terminal::warn);
    if options.verify || options.sound.is_some() {
        let recording = Arc::new(recording);
        if let Some(out) = &options.sound {
            write_sound(&recording, out)?;
        }
        return if options.verify { verify(recording) } else { Ok(()) };
    }
    desktop::close_own_console();
    let mut app = attended::open(setup, recording.scenario.clone(), Launch::Watch(path))?;
    Replay::show(&mut app, recording);
    attended::show(app, setup, &[])
}

fn write_sound(recording: &Arc<Recording>, out: &Path) -> Result<(), Failure> {
    if recording.length - recording.start > wav::MAX_LENGTH {
        let limit = wav::MAX_LENGTH.clock();
        return Err(Failure::Unable(format!("the recording is longer than the {limit} that a WAV file can hold")));
    }
    let mut replayer = Replayer::new(recording.clone());
    let levels =
        WavFile::claim(out, "--sound")?.write(|file| wav::write_game(&recording.scenario, &mut replayer, file))?;
    if let Some(divergence) = replayer.divergence {
        terminal::warn(format!("the game {divergence}, and so does its sound"));
    }
    let wav::Levels { seconds, sounds, peak, mean, loudest_second } = levels;
    Ok(writeln!(
        terminal::stdout(),
        "Wrote {}: {seconds:.1} s with {sounds} sounds. In dB below full scale, its peak is {peak:.1}, its mean level \
         {mean:.1}, and its loudest second {loudest_second:.1}.",
        out.display()
    )?)
}

pub(super) fn locate(path: &Path) -> Result<PathBuf, Failure> {
    if path != Path::new(LATEST) || path.is_file() {
        return Ok(path.into());
    }
    user_data::latest_recording().map_err(|error| Failure::Unable(format!("there is no latest recording: {error}")))
}

fn verify(recording: Arc<Recording>) -> Result<(), Failure> {
    let mut app = headless(&recording.scenario);
    let mut session = Session::new(&mut app, drop);
    let mut replayer = Replayer::new(recording);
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
