//! Crash reports: a panic writes its cause to the log, and tells the user where the log and the recording are.

use std::{
    backtrace::Backtrace,
    fs::File,
    io::{self, Write},
    panic,
    path::{Path, PathBuf},
    sync::{Mutex, OnceLock, PoisonError},
};

use wgpu_types::Backend;

use super::{desktop, user_data};

/// Static, because a panic hook can reach nothing else.
static CRASH_FILES: Mutex<CrashFiles> = Mutex::new(CrashFiles { recording: None, log: None });
static BACKEND: OnceLock<Backend> = OnceLock::new();

#[derive(Clone)]
pub struct CrashFiles {
    pub recording: Option<PathBuf>,
    pub log: Option<PathBuf>,
}

impl CrashFiles {
    /// Registers these as the files that a crash report points to.
    pub fn announce(self) {
        *CRASH_FILES.lock().unwrap_or_else(PoisonError::into_inner) = self;
    }

    /// Appends `cause` to the log, creating one if needed. Returns a message that says where the files are.
    pub fn report(self, cause: &str) -> String {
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
        format!("{recording}\n{log}")
    }
}

pub fn note_backend(backend: Backend) {
    _ = BACKEND.set(backend);
}

/// The first line of the report on a panic in `source_file`. A panic in the renderer is often the driver's fault.
pub fn headline(source_file: &str, backend: Option<Backend>) -> String {
    let is_in_renderer = ["wgpu", "bevy_render", "naga", "gpu-alloc"].iter().any(|name| source_file.contains(name));
    let remedy = match backend {
        _ if !is_in_renderer => return "TestGame has crashed, through a fault of its own.".into(),
        Some(Backend::Vulkan) => "on Vulkan. On Windows, try `--backend dx12`",
        Some(Backend::Dx12) => "on DirectX 12. Try `--backend vulkan`",
        _ => "at its start. Try `--backend dx12` or `--backend vulkan`",
    };
    format!("TestGame's renderer has crashed {remedy}; a newer graphics driver may also help.")
}

fn is_in_sound_library(source_file: &str) -> bool {
    ["kira-", "cpal-"].iter().any(|name| source_file.contains(name))
}

pub fn install_hook() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        usual(panic);
        let source_file = panic.location().map_or("", |place| place.file());
        // The sound's threads may panic when a device goes away. The game goes on, and opens one again.
        if is_in_sound_library(source_file) {
            return;
        }
        let evidence = CRASH_FILES.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let headline = headline(source_file, BACKEND.get().copied());
        desktop::tell(&format!("{headline}\n{}", evidence.report(&panic.to_string())));
    }));
}

fn append(log: &Path, cause: &str) -> io::Result<()> {
    let mut file = File::options().append(true).create(true).open(log)?;
    writeln!(file, "\nVersion {} {cause}\n{}", env!("CARGO_PKG_VERSION"), Backtrace::force_capture())
}
