//! Where an extension meets the rules. The core knows these types, and never an extension's own.
//!
//! A scenario names its extension, whose files are then read, tuned and checked with the others. What
//! they resolve to travels inside the [`Rules`](super::Rules), so every headless game has it too.

use std::any::Any;

use include_dir::Dir;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{Checker, Definitions};
use crate::{
    files::{BadInput, Document, Name},
    playback::Dialect,
    sim::Mechanics,
};

/// An extension's checked definitions, which are also its behaviour.
pub(crate) trait Extension: Mechanics + Dialect + Any + Send + Sync {
    fn art_needed(&self) -> ArtNeeded;

    /// Its front paints the whole world in sprites, and each good's icon is the sprite of its id.
    fn is_flat(&self) -> bool {
        false
    }
}

/// The key of each place in an extension's files that names a piece of art, and that name.
#[derive(Default)]
pub(crate) struct ArtNeeded {
    pub(crate) models: Vec<(String, Name)>,
    pub(crate) lands: Vec<(String, Name)>,
    pub(crate) sprites: Vec<(String, Name)>,
}

/// How to load one extension.
pub(crate) struct Loader {
    /// Also that of its built-in scenario.
    pub(crate) name: &'static str,
    /// The files of that scenario, which are laid over the Baseline's.
    pub(crate) folder: &'static Dir<'static>,
    /// Each is `NAME.ron`, and its tuning keys begin with that name.
    pub(crate) files: &'static [(&'static str, fn(&Document) -> Result<Value, BadInput>)],
    /// Takes an object of all those files, and the seed. `None` after a complaint.
    pub(crate) resolve: fn(&mut Checker, Value, &Definitions, u64) -> Option<Box<dyn Extension>>,
}

/// Reads a file as a `T`, and gives the tree that a tuning patches.
pub(crate) fn tree_of<T: DeserializeOwned + Serialize>(document: &Document) -> Result<Value, BadInput> {
    Ok(serde_json::to_value(document.parse::<T>()?).expect("a file is plain data"))
}

/// Where a game starts from.
#[derive(Clone)]
pub(crate) struct Outset {
    pub(crate) seed: u64,
    pub(crate) saved: Option<Saved>,
}

impl Default for Outset {
    fn default() -> Self {
        Self { seed: 1, saved: None }
    }
}

/// A game that was put down, held twice. These names are the format of saves.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Saved {
    pub(crate) seed: u64,
    /// A line by which its player knows it.
    pub(crate) summary: String,
    /// Of the simulation and the rules, which `moment` needs to be the same.
    pub(crate) revision: u32,
    pub(crate) rules: String,
    /// What the player has earned, by name, so that it outlasts edits, tunings and releases.
    pub(crate) progress: Value,
    /// The exact snapshot, as RON.
    pub(crate) moment: String,
}
