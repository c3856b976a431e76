//! What `run` and `autoplay` share: a game that plays itself, perhaps recorded, perhaps watched.

use std::{
    fs::File,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use bevy::prelude::*;

use super::{Failure, Setup, output, play};
use crate::{
    platform::{crash::CrashFiles, terminal},
    playback::{Encounters, Pilot, RecordWallClock, Recorder, Recording, Rulebook, Scenario, Session, headless},
    sim::Snapshot,
    ui::{Notices, Piloted, controls::PlayerRole},
};

/// Seconds for which the window stays open after the end.
const LAST_LOOK: f32 = 2.0;

#[derive(clap::Args)]
pub(super) struct Options {
    /// Print the result as JSON, and nothing else
    #[arg(long)]
    pub(super) json: bool,
    /// Write a recording, for `replay` and `report`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Show the game in a window, in real time
    #[arg(long)]
    watch: bool,
}

/// Lets `pilot` play to the end, and returns the final game. `player` names the pilot in the recording and the window's
/// banner.
pub(super) fn play<P: Pilot + Send + 'static>(
    options: &Options,
    setup: &Setup,
    (rulebook, scenario): (&Rulebook, Scenario),
    pilot: &Arc<Mutex<P>>,
    player: &str,
) -> Result<App, Failure> {
    let mut app = if options.watch { setup.window(scenario.clone())? } else { headless(&scenario) };
    if let Some((path, file)) = options.record.as_deref().map(create).transpose()?.flatten() {
        CrashFiles { recording: Some(path.into()), log: None }.announce();
        app.insert_resource(Recorder::new(file, rulebook, &scenario, player, RecordWallClock::No))
            .init_resource::<Encounters>();
    }
    if options.watch {
        let ending = watch(app, options, pilot.clone(), player)?;
        let mut app = headless(&scenario);
        ending.restore(app.world_mut());
        return Ok(app);
    }
    let mut session = Session::new(&mut app, |entry| {
        if !options.json {
            output::print_entry(&scenario, &entry);
        }
    });
    session.play_with(&mut *pilot.lock().unwrap_or_else(PoisonError::into_inner));
    session.end();
    drop(session);
    if let Some(error) = app.world_mut().get_resource_mut::<Recorder>().and_then(|mut recorder| recorder.take_failure())
    {
        terminal::warn(format!("the recording stopped short, and the game went on: {error}"));
    }
    Ok(app)
}

/// Creates the recording file. A bad path stops the command; a full or read-only disk only gives a warning.
fn create(path: &Path) -> Result<Option<(&Path, File)>, Failure> {
    let shown = path.display();
    if path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) && !Recording::is_file_at(path) {
        return Err(Failure::Unable(format!(
            "{shown} is not a recording, so it was not replaced; choose another --record"
        )));
    }
    match File::create(path) {
        Ok(file) => Ok(Some((path, file))),
        Err(error) if is_the_disks_fault(&error) && !path.is_dir() => {
            terminal::warn(format!("the game is not being recorded: cannot write {shown}: {error}"));
            Ok(None)
        }
        Err(error) => Err(Failure::Unable(format!("cannot write {shown}: {error}"))),
    }
}

fn is_the_disks_fault(error: &io::Error) -> bool {
    use ErrorKind::*;
    matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem | StorageFull | QuotaExceeded)
}

/// Wraps a pilot, and takes a snapshot of the game when the pilot finishes.
struct Watched<P> {
    pilot: Arc<Mutex<P>>,
    ending: Option<Snapshot>,
}

impl<P: Pilot> Pilot for Watched<P> {
    fn act(&mut self, session: &mut Session) -> bool {
        if self.ending.is_none() && !self.pilot.lock().unwrap_or_else(PoisonError::into_inner).act(session) {
            session.end();
            self.ending = Some(session.snapshot());
        }
        self.ending.is_none()
    }
}

fn watch<P: Pilot + Send + 'static>(
    mut app: App,
    options: &Options,
    pilot: Arc<Mutex<P>>,
    player: &str,
) -> Result<Snapshot, Failure> {
    let watched = Arc::new(Mutex::new(Watched { pilot, ending: None }));
    let shared = watched.clone();
    let close_at_end = move |time: Res<Time<Real>>, mut lingered: Local<f32>, mut exit: EventWriter<AppExit>| {
        if shared.lock().is_ok_and(|watched| watched.ending.is_some()) {
            *lingered += time.delta_secs();
            exit.send_batch((*lingered > LAST_LOOK).then_some(AppExit::Success));
        }
    };
    app.insert_resource(Piloted(watched.clone()))
        .insert_resource(PlayerRole::Spectator)
        .add_systems(Update, close_at_end);
    app.world_mut().resource_mut::<Notices>().banner =
        Some(format!("Watching {player}. The window closes at the end."));
    if !options.json {
        app.add_plugins(play::print_log);
    }
    play::show(app)?;
    let ending = watched.lock().unwrap_or_else(PoisonError::into_inner).ending.take();
    ending.ok_or(Failure::FellShort("the window was closed before the end".into()))
}
