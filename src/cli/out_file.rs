//! A file that a command writes. It replaces only what the same command wrote before.

use std::{
    fs,
    io::Read,
    path::{Path, PathBuf},
};

use super::Failure;
use crate::data::files;

pub(super) struct OutFile(PathBuf);

impl OutFile {
    /// Finds out now, and not after a long search, whether `path` may be written. What the command writes there begins
    /// with `start`, and `what` and `flag` are for the message.
    pub(super) fn claim(path: &Path, start: &str, what: &str, flag: &str) -> Result<Self, Failure> {
        let mut bytes = vec![0; start.len()];
        let read = files::open_as_utf8(path).and_then(|mut file| file.read_exact(&mut bytes));
        Self::claim_if(path, read.is_ok() && bytes == start.as_bytes(), what, flag)
    }

    /// Like [`Self::claim`], for a caller that knows whether what is there `is_its_own`.
    pub(super) fn claim_if(path: &Path, is_its_own: bool, what: &str, flag: &str) -> Result<Self, Failure> {
        let shown = path.display();
        if path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) && !is_its_own {
            return Err(Failure::Unable(format!(
                "{shown} is not {what} wrote, so it was not replaced; choose another {flag}"
            )));
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        if path.is_dir() || folder.is_some_and(|folder| !folder.is_dir()) {
            let cause = if path.is_dir() { "it is a folder" } else { "its folder does not exist" };
            return Err(Failure::Unable(format!("cannot write {shown}: {cause}")));
        }
        Ok(Self(path.into()))
    }

    /// Returns a line that says so.
    pub(super) fn write(&self, text: &str) -> Result<String, Failure> {
        let shown = self.0.display();
        fs::write(&self.0, text).map_err(|error| Failure::Unable(format!("cannot write {shown}: {error}")))?;
        Ok(format!("Wrote {shown}"))
    }
}
