//! `testgame report`

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use super::{Failure, Setup, replay::locate};
use crate::{
    app::GAMES,
    platform::terminal,
    playback::Recording,
    workbench::{report, report::Review},
};

/// Write an HTML page about a recording, or compare two
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  testgame report latest --out page.html\n  testgame report attack.rec prepare.rec --out compared.html"
)]
pub(super) struct Options {
    /// One or two recordings; `latest` is your last game
    #[arg(value_name = "FILE", required = true, num_args = 1..=2)]
    recordings: Vec<PathBuf>,
    /// The page to write; it needs no other file
    #[arg(long, value_name = "PAGE.html")]
    out: PathBuf,
}

pub(super) fn execute(options: &Options, setup: &Setup) -> Result<(), Failure> {
    setup.refuse_other_rules()?;
    let shown = options.out.display();
    if is_another_file(&options.out) {
        return Err(Failure::Unable(format!(
            "{shown} is not a page that `report` wrote, so it was not replaced; choose another --out"
        )));
    }
    let paths = options.recordings.iter().map(|path| locate(path)).collect::<Result<Vec<_>, _>>()?;
    let are_namesakes = matches!(&paths[..], [first, second] if first.file_name() == second.file_name());
    let mut reviews = Vec::new();
    for path in &paths {
        let name = path.file_name().filter(|_| !are_namesakes).unwrap_or(path.as_os_str()).display().to_string();
        let review = Review::of(name, Recording::read(GAMES, path)?);
        for notice in review.notices().iter() {
            terminal::warn(format!("{}: {notice}", path.display()));
        }
        reviews.push(review);
    }
    fs::write(&options.out, report::page(&reviews))
        .map_err(|error| Failure::Unable(format!("cannot write {shown}: {error}")))?;
    Ok(writeln!(terminal::stdout(), "Wrote {shown}")?)
}

fn is_another_file(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) && !report::is_file_at(path)
}

/// Writes the report of one recording beside it, and returns the page's path.
pub(super) fn write_beside(recording: &Path) -> Result<PathBuf, String> {
    let name = recording.file_name().unwrap_or_default().display().to_string();
    let review = Review::of(name, Recording::read(GAMES, recording).map_err(|faults| faults.to_string())?);
    let page = recording.with_extension("html");
    fs::write(&page, report::page(&[review])).map_err(|error| error.to_string()).map(|()| page)
}
