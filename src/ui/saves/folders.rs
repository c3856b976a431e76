//! Where each scenario keeps its saves.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use crate::{
    data::files::Name,
    playback::{Games, NamedTuning, Source},
};

/// A scenario's save folder, within the user's `data`. Each built-in scenario has its own, and so has each scenario folder, even a copy
/// of another, and each of their named tunings. Other tuned games are kept apart, so that an experiment never mixes
/// with a real game.
pub fn saves_of(data: &Path, games: Games, scenario: &Path, tuning: Option<&Path>) -> io::Result<PathBuf> {
    let named = tuning.and_then(|tuning| NamedTuning::meant_by(games, scenario, tuning));
    let saves = data.join(if tuning.is_some() && named.is_none() { "tuned-saves" } else { "saves" });
    let variant = named.map(|named| format!(".{}", named.name)).unwrap_or_default();
    if Source::is_built_in(games, scenario) {
        return Ok(saves.join(format!("{}{variant}", Name::from(&scenario.to_string_lossy()))));
    }
    let whole = scenario.canonicalize()?;
    let place = xxhash_rust::xxh3::xxh3_64(whole.as_os_str().as_encoded_bytes()) as u32;
    Ok(saves.join(format!("{}{variant}-{place:08x}", whole.file_name().unwrap_or_default().display())))
}

/// Given a scenario folder's `saves`, the save folders of all other scenario folders. Empty for a built-in scenario.
pub(super) fn saves_of_other_folders(saves: &Path) -> Vec<PathBuf> {
    let own = place_of(saves);
    let all = saves.parent().filter(|_| own.is_some()).and_then(|parent| fs::read_dir(parent).ok());
    let all = all.into_iter().flatten().flatten().map(|entry| entry.path());
    all.filter(|other| place_of(other).is_some_and(|place| Some(place) != own)).collect()
}

/// The hash of the scenario folder's path, which all of its tunings share.
fn place_of(saves: &Path) -> Option<u32> {
    let name = saves.file_name()?.to_string_lossy();
    let (_, place) = name.rsplit_once('-').filter(|(_, place)| place.len() == 8)?;
    u32::from_str_radix(place, 16).ok()
}
