//! A recording in memory, on a disk that can fill up.

use std::{
    io::{self, Write},
    path::Path,
    sync::{Arc, Mutex},
};

use bevy::app::App;
use testgame::internal::{
    app::GAMES,
    data::files::BadInput,
    playback::{Encounters, RecordWallClock, Recorder, Recording, Replayer, Rulebook, headless},
};

use super::{Sandbox, Setup};

#[derive(Clone)]
pub(crate) struct Tape {
    bytes: Arc<Mutex<Vec<u8>>>,
    room: usize,
}

impl Tape {
    pub(crate) fn with_room(room: usize) -> Self {
        Self { bytes: Arc::default(), room }
    }

    /// Records the game in `app`, which was opened from `rulebook`.
    pub(crate) fn attach(&self, app: &mut App, rulebook: &Rulebook, clocked: RecordWallClock) {
        let recorder = Recorder::new(self.clone(), rulebook, app.world().resource(), "a test", clocked);
        app.insert_resource(recorder).init_resource::<Encounters>();
    }

    pub(crate) fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes.lock().unwrap()).into()
    }

    pub(crate) fn read(text: &str) -> Result<Recording, BadInput> {
        Recording::parse(GAMES, "game.rec", text.as_bytes())
    }

    /// Fails unless the recording with this `text` plays again to the same hashes.
    #[track_caller]
    pub(crate) fn assert_verifies(text: &str) {
        let recording = Arc::new(Self::read(text).unwrap());
        let mut replayer = Replayer::new(recording.clone());
        Sandbox::around(headless(&recording.scenario)).with_session(|session| session.play_with(&mut replayer));
        assert_eq!((replayer.divergence, replayer.agreed.1), (None, recording.length));
    }

    #[track_caller]
    pub(crate) fn recording(&self) -> Recording {
        Self::read(&self.text()).unwrap_or_else(|error| panic!("{error}"))
    }

    pub(crate) fn of(rulebook: &Rulebook) -> (Sandbox, Self) {
        let mut app = headless(&rulebook.load().unwrap());
        let tape = Self::with_room(usize::MAX);
        tape.attach(&mut app, rulebook, RecordWallClock::No);
        (Sandbox::around(app), tape)
    }

    pub(crate) fn of_built_in(name: &str) -> (Sandbox, Self) {
        Self::of(&Rulebook::open(GAMES, Path::new(name), None).unwrap())
    }
}

impl Setup {
    pub(crate) fn recorded(&self) -> (Sandbox, Tape) {
        Tape::of(&self.rulebook().unwrap())
    }
}

impl Write for Tape {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut kept = self.bytes.lock().unwrap();
        match bytes.len().min(self.room - kept.len()) {
            0 => Err(io::ErrorKind::StorageFull.into()),
            count => kept.write(&bytes[..count]),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
