//! Where the game keeps what it writes for the user.

use std::{
    env,
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use directories::ProjectDirs;

use crate::{
    files::{self, Name},
    rules::Source,
};

/// Names another folder to use, as for a portable copy.
const OVERRIDE: &str = "TESTGAME_DATA";

pub const RECORDINGS: &str = "recordings";
pub const RECORDING_EXTENSION: &str = "rec";

/// The folder for one `kind` of file. It may not exist yet.
pub fn folder(kind: &str) -> io::Result<PathBuf> {
    let chosen = env::var_os(OVERRIDE).filter(|path| !path.is_empty()).map(PathBuf::from);
    let root = chosen.or_else(|| Some(ProjectDirs::from("", "", "TestGame")?.data_local_dir().into()));
    root.map(|root| root.join(kind))
        .ok_or_else(|| io::Error::other(format!("the system names no folder for user data; set {OVERRIDE}")))
}

/// Each scenario has its own, and so has each folder, even if it is a copy of another. Tuned games are
/// kept apart, so that an experiment never becomes part of a real one.
pub fn saves_of(scenario: &Path, is_tuned: bool) -> io::Result<PathBuf> {
    let saves = folder(if is_tuned { "tuned-saves" } else { "saves" })?;
    if Source::is_built_in(scenario) {
        return Ok(saves.join(&*Name::from(&scenario.to_string_lossy())));
    }
    let whole = scenario.canonicalize()?;
    let place = xxhash_rust::xxh3::xxh3_64(whole.as_os_str().as_encoded_bytes()) as u32;
    Ok(saves.join(format!("{}-{place:08x}", whole.file_name().unwrap_or_default().display())))
}

/// Beside the `saves` of a scenario folder, those of every other one. A built-in scenario has none.
pub fn saves_of_other_folders(saves: &Path) -> Vec<PathBuf> {
    let is_of_folder = |saves: &Path| saves.file_name().is_some_and(|name| !Source::is_built_in(Path::new(name)));
    let all = saves.parent().filter(|_| is_of_folder(saves)).and_then(|parent| fs::read_dir(parent).ok());
    let all = all.into_iter().flatten().flatten().map(|entry| entry.path());
    all.filter(|other| other != saves && is_of_folder(other)).collect()
}

/// The local time, as a name that sorts by age and has nothing in it that Windows forbids.
pub fn stamp() -> String {
    jiff::Zoned::now().strftime("%Y-%m-%d_%H-%M-%S").to_string()
}

pub fn create(kind: &str, extension: &str) -> io::Result<(PathBuf, File)> {
    create_in(&folder(kind)?, extension)
}

/// A new file that is named after the time, and never one that was there before.
pub fn create_in(folder: &Path, extension: &str) -> io::Result<(PathBuf, File)> {
    let in_folder =
        |error: io::Error| io::Error::new(error.kind(), format!("cannot write in {}: {error}", folder.display()));
    fs::create_dir_all(folder).map_err(in_folder)?;
    for path in names(folder, extension) {
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => return created.map(|file| (path, file)).map_err(in_folder),
        }
    }
    unreachable!("some name is free")
}

/// The same kind of name, for a file that is written later.
pub fn unused_name(folder: &Path, extension: &str) -> PathBuf {
    names(folder, extension).find(|path| !path.exists()).expect("some name is free")
}

fn names(folder: &Path, extension: &str) -> impl Iterator<Item = PathBuf> {
    let stamp = stamp();
    let names = [stamp.clone()].into_iter().chain((2_u64..).map(move |number| format!("{stamp}_{number}")));
    names.map(move |name| folder.join(format!("{name}.{extension}")))
}

pub fn newest_first(files: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut files = Vec::from_iter(files);
    files.sort_by_cached_key(|path| (path.metadata().and_then(|file| file.modified()).ok(), path.clone()));
    files.reverse();
    files
}

/// Newest first.
pub fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    newest_first(entries.filter(|entry| files::is_listed(entry, extension)).map(|entry| entry.path()))
}

/// The one that was written to last.
pub fn latest_recording() -> io::Result<PathBuf> {
    let folder = folder(RECORDINGS)?;
    let latest = files_in(&folder, RECORDING_EXTENSION).into_iter().next();
    latest.ok_or_else(|| io::Error::other(format!("{} holds none", folder.display())))
}
