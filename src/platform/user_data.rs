//! Where the game keeps what it writes for the user.

use std::{
    env,
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use directories::ProjectDirs;

use crate::data::files;

/// The environment variable that overrides the data folder, as for a portable copy.
const OVERRIDE: &str = "TESTGAME_DATA";

pub const BENCHMARKS: &str = "benchmarks";
pub const RECORDINGS: &str = "recordings";
pub const RECORDING_EXTENSION: &str = "rec";

/// The folder of all that the game keeps. It may not exist yet.
pub fn root() -> io::Result<PathBuf> {
    let chosen = env::var_os(OVERRIDE).filter(|path| !path.is_empty()).map(PathBuf::from);
    let root = chosen.or_else(|| Some(ProjectDirs::from("", "", "TestGame")?.data_local_dir().into()));
    root.ok_or_else(|| io::Error::other(format!("the system names no folder for user data; set {OVERRIDE}")))
}

/// The folder for one `kind` of file. It may not exist yet.
pub fn folder(kind: &str) -> io::Result<PathBuf> {
    root().map(|root| root.join(kind))
}

/// The local time, as a name that sorts by age and has nothing in it that Windows forbids.
pub fn stamp() -> String {
    jiff::Zoned::now().strftime("%Y-%m-%d_%H-%M-%S").to_string()
}

/// When a file was last written, in local time, for a list. Empty if that is not known.
pub fn time_written(path: &Path) -> String {
    let time = path.metadata().and_then(|file| file.modified()).ok().and_then(|time| jiff::Zoned::try_from(time).ok());
    time.map(|time| time.strftime("%Y-%m-%d %H:%M").to_string()).unwrap_or_default()
}

pub fn create(kind: &str, extension: &str) -> io::Result<(PathBuf, File)> {
    create_in(&folder(kind)?, extension)
}

/// Creates a file named after the current time. It never overwrites an existing file.
pub fn create_in(folder: &Path, extension: &str) -> io::Result<(PathBuf, File)> {
    let in_folder =
        |error: io::Error| io::Error::new(error.kind(), format!("cannot write in {}: {error}", folder.display()));
    fs::create_dir_all(folder).map_err(in_folder)?;
    for path in names(folder, extension) {
        match File::options().append(true).create_new(true).open(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => return created.map(|file| (path, file)).map_err(in_folder),
        }
    }
    unreachable!("some name is free")
}

/// A free name like those of [`create_in`], for a file that is written later.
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

/// The files in `folder` with this extension, newest first.
pub fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    newest_first(entries.filter(|entry| files::is_listed(entry, extension)).map(|entry| entry.path()))
}

/// The most recently modified recording.
pub fn latest_recording() -> io::Result<PathBuf> {
    let folder = folder(RECORDINGS)?;
    let latest = files_in(&folder, RECORDING_EXTENSION).into_iter().next();
    latest.ok_or_else(|| io::Error::other(format!("{} holds none", folder.display())))
}
