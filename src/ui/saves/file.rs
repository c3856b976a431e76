//! The file that one game is saved to.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{
    platform::user_data,
    playback::{Saved, save},
};

pub(super) struct SaveFile {
    folder: PathBuf,
    /// `None` until a new game is first saved.
    path: Option<PathBuf>,
    /// What the file held when this game last read or wrote it.
    known: Option<Vec<u8>>,
}

impl SaveFile {
    pub(super) fn new_in(folder: &Path) -> Self {
        Self { folder: folder.into(), path: None, known: None }
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub(super) fn adopt(&mut self, path: PathBuf) {
        self.known = fs::read(&path).ok();
        self.path = Some(path);
    }

    /// Writes the save. Moves to a new file if another window has written this one, or something holds it locked.
    pub(super) fn write(&mut self, saved: &Saved) -> Result<(), String> {
        let is_ours = |path: &PathBuf| !path.exists() || fs::read(path).ok() == self.known;
        let path = match self.path.clone().filter(is_ours) {
            Some(path) if save::write(&path, saved).is_ok() => path,
            _ => {
                let path = user_data::unused_name(&self.folder, save::EXTENSION);
                save::write(&path, saved)
                    .map_err(|error| format!("The game could not be saved in {}: {error}.", self.folder.display()))?;
                path
            }
        };
        self.adopt(path);
        Ok(())
    }
}
