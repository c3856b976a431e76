//! What a game must tell the layers below it, which know none by name.

use std::sync::Arc;

use bevy::app::App;
use include_dir::Dir;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{
    data::{
        Checker,
        files::{BadInput, Document, Name},
    },
    playback::{Bots, ScriptFormat, save::SaveFormat},
    sim::{Definitions, GameRules, Rules},
};

/// Every game that there is. The first plays a scenario that names no `extension`.
pub type Games = &'static [GameType];

/// One game: how to load it, and its plugins.
pub struct GameType {
    /// What a scenario's `extension` calls it.
    pub name: &'static str,
    /// Each built-in scenario is its folders laid over each other, so that none need repeat another's art.
    pub scenarios: &'static [(&'static str, &'static [&'static Dir<'static>])],
    /// Its own files. Each is `NAME.ron`, and its tuning keys begin with that name.
    pub files: &'static [(&'static str, fn(&Document) -> Result<Value, BadInput>)],
    /// It is drawn in sprites alone, so it needs no units, map, scenery or models. A good's icon is the
    /// sprite of its id.
    pub is_flat: bool,
    /// Takes an object of all its own files. `None` after a complaint.
    pub resolve: fn(&mut Checker, Value, &Definitions) -> Option<Arc<dyn GameDefinition>>,
    /// Whether a save's progress has the form of this game's.
    pub is_its_progress: fn(&Value) -> bool,
    /// Adds its controls, scene and HUD to a window.
    pub ui: fn(&mut App),
}

/// A game's own definitions, checked, and all that follows from them without a window.
pub trait GameDefinition: GameRules + ScriptFormat + Bots {
    fn art_needed(&self) -> ArtNeeded {
        ArtNeeded::default()
    }

    /// What in its own files cannot happen as it is written.
    fn lint(&self, _: &Rules) -> Vec<String> {
        Vec::new()
    }

    /// `None` if it keeps no saves.
    fn save_format(&self) -> Option<&dyn SaveFormat> {
        None
    }

    /// Whether each fight of the party is reported on, and run again with other gear.
    fn reports_fights(&self) -> bool {
        false
    }
}

/// The key of each place in a game's own files that names a piece of art, and that name.
#[derive(Default)]
pub struct ArtNeeded {
    pub models: Vec<(String, Name)>,
    pub lands: Vec<(String, Name)>,
    pub sprites: Vec<(String, Name)>,
}

/// Reads a file as a `T`, and gives the tree that a tuning patches.
pub fn tree_of<T: DeserializeOwned + Serialize>(document: &Document) -> Result<Value, BadInput> {
    Ok(serde_json::to_value(document.parse::<T>()?).expect("a file is plain data"))
}
