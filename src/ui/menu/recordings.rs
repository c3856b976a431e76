//! The user's recordings: the newest for a list, and the old ones to clear.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use crate::{platform::user_data, playback::RecordingSummary};

const MAX_LISTED: usize = 40;
/// How many of the newest recordings a clearing leaves.
pub const KEPT_RECORDINGS: usize = 10;

pub struct ListedRecording {
    pub path: PathBuf,
    /// `None` if it cannot be read.
    pub summary: Option<RecordingSummary>,
}

fn all(data: &Path) -> impl Iterator<Item = PathBuf> {
    user_data::files_in(&data.join(user_data::RECORDINGS), user_data::RECORDING_EXTENSION).into_iter()
}

pub(super) fn newest(data: &Path) -> Vec<ListedRecording> {
    all(data)
        .take(MAX_LISTED)
        .map(|path| ListedRecording { summary: RecordingSummary::read(&path).ok(), path })
        .collect()
}

/// Whether it is known to hold nothing that someone typed.
pub(super) fn has_no_writing(path: &Path) -> bool {
    RecordingSummary::read(path).is_ok_and(|summary| !summary.has_writing)
}

/// Those that a clearing deletes. `in_use` is the one that this window is writing or showing.
pub(super) fn old(data: &Path, in_use: Option<&Path>) -> Vec<PathBuf> {
    all(data).skip(KEPT_RECORDINGS).filter(|path| Some(&**path) != in_use && has_no_writing(path)).collect()
}

/// Deletes a recording, and the log and the report that lie beside it.
pub(super) fn delete(recording: &Path) -> io::Result<()> {
    fs::remove_file(recording)?;
    for extension in ["log", "html"] {
        // There may be none.
        _ = fs::remove_file(recording.with_extension(extension));
    }
    Ok(())
}
