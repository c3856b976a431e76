//! What a panic leaves behind: its cause in the log, and word of where that and the recording are.

use std::{
    backtrace::Backtrace,
    fs::File,
    io::{self, Write},
    panic,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use crate::{desktop, user_data};

/// A panic hook can reach nothing but a static.
static EVIDENCE: Mutex<Evidence> = Mutex::new(Evidence { recording: None, log: None });

#[derive(Clone)]
pub(crate) struct Evidence {
    pub(crate) recording: Option<PathBuf>,
    pub(crate) log: Option<PathBuf>,
}

impl Evidence {
    /// Makes these the files that a panic speaks of.
    pub(crate) fn announce(self) {
        *EVIDENCE.lock().unwrap_or_else(PoisonError::into_inner) = self;
    }

    /// Adds `cause` to the log, which is made now if there was none, and gives what to tell the user.
    pub(crate) fn report(self, cause: &str) -> String {
        let log = self.log.map_or_else(|| user_data::create("logs", "log").map(|(path, _)| path), Ok);
        let log = log.and_then(|path| append(&path, cause).map(|()| path));
        let recording = match self.recording {
            Some(path) => format!("The recording is {}; `testgame replay` plays it up to this moment.", path.display()),
            None => "This game was not being recorded.".into(),
        };
        let log = log.map_or_else(
            |error| format!("No log could be written: {error}."),
            |path| format!("The log is {}.", path.display()),
        );
        format!("TestGame has crashed, through a fault of its own.\n{recording}\n{log}")
    }
}

pub(crate) fn install_hook() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        usual(panic);
        let evidence = EVIDENCE.lock().unwrap_or_else(PoisonError::into_inner).clone();
        desktop::tell(&evidence.report(&panic.to_string()));
    }));
}

fn append(log: &Path, cause: &str) -> io::Result<()> {
    let mut file = File::options().append(true).create(true).open(log)?;
    writeln!(file, "\nVersion {} {cause}\n{}", env!("CARGO_PKG_VERSION"), Backtrace::force_capture())
}
