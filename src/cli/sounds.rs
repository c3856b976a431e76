//! `testgame sounds`

use std::{io::Write, path::PathBuf};

use super::{Failure, Setup, wav_file::WavFile};
use crate::{
    data::{Name, sounds::split},
    platform::terminal,
    ui::sound::wav,
};

/// Write a scenario's sounds one after another, to hear or to look at
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  testgame sounds --out all.wav\n  testgame sounds hit raid:wolves --scenario siege --out two.wav"
)]
pub(super) struct Options {
    /// Ids of sounds; a plain cue stands for all of its own [default: all]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// The file to write
    #[arg(long, value_name = "OUT.wav")]
    out: PathBuf,
}

pub(super) fn execute(options: &Options, setup: &Setup) -> Result<(), Failure> {
    let scenario = setup.rulebook()?.load()?;
    let table = scenario.sounds.table();
    let wanted: Vec<_> = options.ids.iter().map(Name::from).collect();
    for id in &wanted {
        table.find(id).map_err(Failure::Unable)?;
    }
    let is_wanted = |key: &Name| wanted.is_empty() || wanted.iter().any(|id| id == key || **id == *split(key).0);
    let sounds: Vec<_> = table.ids().filter(|&id| is_wanted(table.key(id)) && !table[id].is_silent()).collect();
    let starts = WavFile::claim(&options.out, "--out")?.write(|file| wav::write_each(&scenario, &sounds, file))?;

    let mut out = terminal::stdout();
    writeln!(out, "   Start  Length  Sound")?;
    for (id, start) in sounds.into_iter().zip(starts) {
        writeln!(out, "{start:>8.2}{:>8.2}  {}", table[id].length(), table.key(id))?;
    }
    Ok(writeln!(out, "Wrote {}", options.out.display())?)
}
