//! The tunings that come with a scenario, in its `tunings` folder. Each is known by its file's name.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{Games, source::built_in_scenarios};
use crate::data::{
    Name, files,
    files::{BadInput, Document, Fault, unknown},
};

pub const TUNINGS_FOLDER: &str = "tunings";

pub struct NamedTuning {
    pub name: Name,
    path: PathBuf,
    built_in: Option<&'static [u8]>,
}

impl NamedTuning {
    /// In the order of their names. A built-in scenario has only its own, and not those of one that it is laid over.
    pub fn all_of(games: Games, scenario: &Path) -> Vec<Self> {
        let named = |path: PathBuf, built_in| Some(Self { name: path.file_stem()?.to_str()?.into(), path, built_in });
        let scenarios_name = Name::from(&scenario.to_string_lossy());
        let mut all: Vec<_> = match built_in_scenarios(games).find(|(name, _)| **name == *scenarios_name) {
            Some((_, layers)) => {
                let folder = layers.last().and_then(|top| top.get_dir(TUNINGS_FOLDER));
                let files = folder.into_iter().flat_map(|folder| folder.files());
                files.filter_map(|file| named(scenario.join(file.path()), Some(file.contents()))).collect()
            }
            None => {
                let entries = fs::read_dir(scenario.join(TUNINGS_FOLDER)).into_iter().flatten().flatten();
                entries.filter(|entry| files::is_listed(entry, "ron")).filter_map(|it| named(it.path(), None)).collect()
            }
        };
        all.sort_by(|a, b| str::cmp(&a.name, &b.name));
        all
    }

    /// The one that `--tuning` means by `tuning`, which must then be a bare name that no file has.
    pub fn meant_by(games: Games, scenario: &Path, tuning: &Path) -> Option<Self> {
        let name = as_name(tuning)?;
        Self::all_of(games, scenario).into_iter().find(|own| own.name == name)
    }

    pub fn read(&self) -> Result<Document, BadInput> {
        match self.built_in {
            Some(bytes) => Document::decode(self.path.display().to_string(), bytes),
            None => Document::read(&self.path),
        }
    }
}

fn as_name(tuning: &Path) -> Option<Name> {
    let is_bare = tuning.extension().is_none() && tuning.components().count() == 1 && !tuning.is_file();
    is_bare.then(|| Name::from(&tuning.to_string_lossy()))
}

/// Reads the scenario's own tuning of that name, or else the file at that path.
pub(super) fn read(games: Games, scenario: &Path, tuning: &Path) -> Result<Document, BadInput> {
    if let Some(own) = NamedTuning::meant_by(games, scenario, tuning) {
        return own.read();
    }
    let own = NamedTuning::all_of(games, scenario);
    let Some(name) = as_name(tuning).filter(|_| !own.is_empty()) else { return Document::read(tuning) };
    let cause = unknown("tuning", &name, own.iter().map(|it| &*it.name));
    Err(Fault::in_file(&tuning.display().to_string(), format!("this is not a file, and {cause}")).into())
}
