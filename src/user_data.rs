//! Where the game keeps what it writes for the user.

use std::{env, io, path::PathBuf};

use directories::ProjectDirs;

/// Names another folder to use, as for a portable copy.
const OVERRIDE: &str = "TESTGAME_DATA";

/// The folder for one `kind` of file. It may not exist yet.
pub(crate) fn folder(kind: &str) -> io::Result<PathBuf> {
    let chosen = env::var_os(OVERRIDE).filter(|path| !path.is_empty()).map(PathBuf::from);
    let root = chosen.or_else(|| Some(ProjectDirs::from("", "", "TestGame")?.data_local_dir().into()));
    root.map(|root| root.join(kind))
        .ok_or_else(|| io::Error::other(format!("the system names no folder for user data; set {OVERRIDE}")))
}

/// The local time, as a name that sorts by age and has nothing in it that Windows forbids.
pub(crate) fn stamp() -> String {
    jiff::Zoned::now().strftime("%Y-%m-%d_%H-%M-%S").to_string()
}
