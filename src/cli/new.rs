//! `testgame new`

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use super::{Failure, Setup};
use crate::{
    app::GAMES,
    platform::terminal,
    playback::{COPIED_TUNING, CopyError, write_copy},
};

/// Write an editable, commented copy of a scenario
#[derive(clap::Args)]
#[command(after_help = "Example:\n  testgame new my-scenario\n  testgame --scenario my-scenario")]
pub(super) struct Options {
    /// A folder that is empty or does not exist yet
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub(super) fn execute(options: &Options, setup: &Setup) -> Result<(), Failure> {
    let folder = &options.folder;
    write_copy(GAMES, &setup.scenario, setup.tuning.as_deref(), folder).map_err(|error| match error {
        CopyError::BadInput(faults) => Failure::BadInput(faults),
        error => Failure::Unable(error.to_string()),
    })?;
    // With "./" in front, a folder is never taken for a built-in scenario of the same name.
    let mut command = format!("testgame --scenario \"{}\"", Path::new(".").join(folder).display());
    if setup.tuning.is_some() {
        command += &format!(" --tuning \"{}\"", folder.join(COPIED_TUNING).display());
    }
    Ok(writeln!(terminal::stdout(), "Wrote {}. Edit its files, then play it with:\n  {command}", folder.display())?)
}
