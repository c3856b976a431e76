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
pub trait Extension: Mechanics + Dialect + Any + Send + Sync {
    fn art_needed(&self) -> ArtNeeded;

    /// Its front paints the whole world in sprites, and each good's icon is the sprite of its id.
    fn is_flat(&self) -> bool {
        false
    }
}

/// The key of each place in an extension's files that names a piece of art, and that name.
#[derive(Default)]
pub struct ArtNeeded {
    pub models: Vec<(String, Name)>,
    pub lands: Vec<(String, Name)>,
    pub sprites: Vec<(String, Name)>,
}

/// How to load one extension.
pub struct Loader {
    /// Also that of its built-in scenario.
    pub name: &'static str,
    /// The files of that scenario, which are laid over the Baseline's.
    pub folder: &'static Dir<'static>,
    /// Each is `NAME.ron`, and its tuning keys begin with that name.
    pub files: &'static [(&'static str, fn(&Document) -> Result<Value, BadInput>)],
    /// Whether a save's progress has the form of this extension's.
    pub is_its_progress: fn(&Value) -> bool,
    /// Takes an object of all those files, and the seed. `None` after a complaint.
    pub resolve: fn(&mut Checker, Value, &Definitions, u64) -> Option<Box<dyn Extension>>,
}

/// Reads a file as a `T`, and gives the tree that a tuning patches.
pub fn tree_of<T: DeserializeOwned + Serialize>(document: &Document) -> Result<Value, BadInput> {
    Ok(serde_json::to_value(document.parse::<T>()?).expect("a file is plain data"))
}

/// Where a game starts from.
#[derive(Clone)]
pub struct Outset {
    pub seed: u64,
    pub saved: Option<Saved>,
}

impl Default for Outset {
    fn default() -> Self {
        Self { seed: 1, saved: None }
    }
}

/// A game that was put down, held twice. These names are the format of saves.
#[derive(Clone, Serialize, Deserialize)]
pub struct Saved {
    pub seed: u64,
    /// A line by which its player knows it.
    pub summary: String,
    /// Of the simulation and the rules, which `moment` needs to be the same.
    pub revision: u32,
    pub rules: String,
    /// What the player has earned, by name, so that it outlasts edits, tunings and releases.
    pub progress: Value,
    /// The exact snapshot, as RON.
    pub moment: String,
    /// What only `moment` holds and the player would miss, such as a dive that is under way, as a sentence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_stake: Option<String>,
    /// The folder and file of a save that a launch could not resume whole, so that this game was played in its place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub instead_of: Option<String>,
}
