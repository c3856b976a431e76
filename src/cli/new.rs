//! `testgame new`

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{Failure, Setup};
use crate::{
    app::GAMES,
    platform::terminal,
    playback::{NamedTuning, TUNINGS_FOLDER},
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
    // Validate first: a copy of a broken scenario is no use, and a broken tuning is best reported now.
    let rulebook = setup.rulebook()?;
    let folder = &options.folder;
    rulebook.load()?;
    let shown = folder.display();
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(Failure::Unable(format!(
            "{shown} is not empty, and nothing in it was changed; choose a new folder"
        )));
    }
    let mut files: Vec<_> = rulebook.source.editable_files().map(|(path, text)| (path.to_owned(), text)).collect();
    for tuning in NamedTuning::all_of(GAMES, &setup.scenario) {
        files.push((format!("{TUNINGS_FOLDER}/{}.ron", tuning.name), tuning.read()?.text().into()));
    }
    // With "./" in front, a folder is never taken for a built-in scenario of the same name.
    let mut command = format!("testgame --scenario \"{}\"", Path::new(".").join(folder).display());
    // The tuning stays a file of its own, since it is also the record of why each value changed.
    if let Some(tuning) = &rulebook.tuning {
        files.push(("tuning.ron".into(), tuning.text().into()));
        command += &format!(" --tuning \"{}\"", folder.join("tuning.ron").display());
    }
    for (path, text) in files {
        let path = folder.join(path);
        write(&path, text.as_bytes())
            .map_err(|error| Failure::Unable(format!("cannot write {}: {error}", path.display())))?;
    }
    Ok(writeln!(terminal::stdout(), "Wrote {shown}. Edit its files, then play it with:\n  {command}")?)
}

fn write(path: &Path, text: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::File::create_new(path)?.write_all(text)
}
