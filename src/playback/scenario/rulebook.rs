//! All the text that a game's rules come from.

use std::path::Path;

use indexmap::IndexMap;

use super::named_tunings;
use crate::{
    data::{Tuning, files::BadInput},
    playback::{Games, Scenario, Source},
};

pub struct Rulebook {
    pub source: Source,
    pub tuning: Option<Tuning>,
}

impl Rulebook {
    pub fn open(games: Games, scenario: &Path, tuning: Option<&Path>) -> Result<Self, BadInput> {
        let tuning = tuning.map(|path| Tuning::parse(named_tunings::read(games, scenario, path)?)).transpose()?;
        Ok(Self { source: Source::open(games, scenario)?, tuning })
    }

    pub fn load(&self) -> Result<Scenario, BadInput> {
        self.source.load(self.tuning.as_ref().as_slice())
    }

    /// Every number and switch in force, by its tuning key.
    pub fn values(&self) -> IndexMap<String, String> {
        self.source.values(self.tuning.as_ref())
    }

    pub fn has_same_text(&self, other: &Self) -> bool {
        self.source.files().eq(other.source.files())
            && self.tuning.as_ref().map(Tuning::text) == other.tuning.as_ref().map(Tuning::text)
    }
}
