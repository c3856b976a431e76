//! An editable copy of a scenario.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{Games, NamedTuning, Rulebook, TUNINGS_FOLDER, sounds::SOUNDS_FOLDER};
use crate::data::files::BadInput;

/// The tuning stays a file of its own, since it is also the record of why each value changed.
pub const COPIED_TUNING: &str = "tuning.ron";

#[derive(Debug, thiserror::Error)]
pub enum CopyError {
    #[error(transparent)]
    BadInput(#[from] BadInput),
    #[error("{0} is not empty, and nothing in it was changed; choose a new folder")]
    NotEmpty(PathBuf),
    #[error("cannot write {0}: {1}")]
    Write(PathBuf, io::Error),
}

/// Writes the files of `scenario`, with their comments, into a `folder` that is empty or does not exist yet.
pub fn write_copy(games: Games, scenario: &Path, tuning: Option<&Path>, folder: &Path) -> Result<(), CopyError> {
    // Validate first: a copy of a broken scenario is no use, and a broken tuning is best reported now.
    let rulebook = Rulebook::open(games, scenario, tuning)?;
    let loaded = rulebook.load()?;
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(CopyError::NotEmpty(folder.into()));
    }
    let mut files: Vec<_> = rulebook.source.editable_files().map(|(path, text)| (path.to_owned(), text)).collect();
    for tuning in NamedTuning::all_of(games, scenario) {
        files.push((format!("{TUNINGS_FOLDER}/{}.ron", tuning.name), tuning.read()?.text().into()));
    }
    files.extend(rulebook.tuning.map(|tuning| (COPIED_TUNING.into(), tuning.text().into())));
    for (path, text) in files {
        let path = folder.join(path);
        write(&path, text.as_bytes()).map_err(|error| CopyError::Write(path, error))?;
    }
    for name in loaded.wav_files() {
        let [from, to] = [scenario, folder].map(|root| root.join(SOUNDS_FOLDER).join(name));
        fs::copy(from, &to).map_err(|error| CopyError::Write(to, error))?;
    }
    Ok(())
}

fn write(path: &Path, text: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::File::create_new(path)?.write_all(text)
}
