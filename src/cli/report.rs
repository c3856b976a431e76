//! `testgame report`

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use super::{Failure, Setup, out_file::OutFile, replay::locate};
use crate::{
    app::GAMES,
    platform::terminal,
    playback::Recording,
    ui::StillPlaying,
    workbench::{opening_of_page, report, report::Review},
};

/// Write an HTML page about any number of recordings, beside the best plan
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  testgame report latest --out page.html\n  testgame report first.rec second.rec third.rec --out compared.html"
)]
pub(super) struct Options {
    /// Recordings; `latest` is your last game
    #[arg(value_name = "FILE", required = true)]
    recordings: Vec<PathBuf>,
    /// The page to write; it needs no other file
    #[arg(long, value_name = "PAGE.html")]
    out: PathBuf,
}

pub(super) fn execute(options: &Options, setup: &Setup) -> Result<(), Failure> {
    setup.refuse_other_rules()?;
    let out = OutFile::claim(&options.out, &opening_of_page(report::TITLE_START), "a page that `report`", "--out")?;
    let paths = options.recordings.iter().map(|path| locate(path)).collect::<Result<Vec<_>, _>>()?;
    let mut reviews = Vec::new();
    for path in &paths {
        let is_unique = paths.iter().filter(|other| other.file_name() == path.file_name()).count() == 1;
        let name = path.file_name().filter(|_| is_unique).unwrap_or(path.as_os_str()).display().to_string();
        let review = Review::of(name, Recording::read(GAMES, path)?);
        for notice in review.notices().iter() {
            terminal::warn(format!("{}: {notice}", path.display()));
        }
        reviews.push(review);
    }
    Ok(writeln!(terminal::stdout(), "{}", out.write(&report::page(&reviews))?)?)
}

/// Writes the report of one recording beside it, and returns the page's path.
pub(super) fn write_beside(recording: &Path, StillPlaying(is_playing): StillPlaying) -> Result<PathBuf, String> {
    let name = recording.file_name().unwrap_or_default().display().to_string();
    let mut read = Recording::read(GAMES, recording).map_err(|faults| faults.to_string())?;
    read.is_whole |= is_playing;
    let review = Review::of(name, read);
    let page = recording.with_extension("html");
    fs::write(&page, report::page(&[review])).map_err(|error| error.to_string()).map(|()| page)
}
