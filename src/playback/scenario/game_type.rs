//! What a game must tell the layers below it, which know none by name.

use std::sync::Arc;

use bevy::app::App;
use include_dir::Dir;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{
    data::{
        Checker, Complaint,
        files::{BadInput, Document, Name},
    },
    playback::{Bots, ScriptFormat, cues::Cues, save::SaveFormat},
    sim::{Definitions, GameRules, Rules},
};

/// All the games. The first plays any scenario that names no `extension`.
pub type Games = &'static [GameType];

/// One game: how to load it, and its plugins.
pub struct GameType {
    /// What a scenario's `extension` calls it.
    pub name: &'static str,
    /// The built-in scenarios by name. Each is a stack of overlaid folders, so that scenarios can share art.
    pub scenarios: &'static [(&'static str, &'static [&'static Dir<'static>])],
    /// The game's own files and their parsers. Each is `NAME.ron`, and its tuning keys begin with that name.
    pub files: &'static [(&'static str, fn(&Document) -> Result<Value, BadInput>)],
    /// Whether the game is drawn in sprites alone, and so needs no units, map, scenery or models. A
    /// good's icon is then the sprite with its id.
    pub is_flat: bool,
    /// Builds the game's definition from a JSON object of all its own files. `None` after a complaint.
    pub resolve: fn(&mut Checker, Value, &Definitions) -> Option<Arc<dyn GameDefinition>>,
    /// Whether a save's progress has the form of this game's.
    pub is_its_progress: fn(&Value) -> bool,
    /// Adds the game's controls, scene and HUD to a window.
    pub ui: fn(&mut App),
}

/// A game's own checked definitions, and all of its behaviour that needs no window.
pub trait GameDefinition: GameRules + ScriptFormat + Bots + Cues {
    fn art_needed(&self) -> ArtNeeded {
        ArtNeeded::default()
    }

    /// Warnings about things in the game's own files that can never happen as written.
    fn lint(&self, _: &Rules) -> Vec<String> {
        Vec::new()
    }

    /// `None` if the game keeps no saves.
    fn save_format(&self) -> Option<&dyn SaveFormat> {
        None
    }

    /// Whether each fight of the party is reported on, and run again with other gear.
    fn reports_fights(&self) -> bool {
        false
    }
}

/// The art that a game's own files refer to, as pairs of the referring key and the art's name.
#[derive(Default)]
pub struct ArtNeeded {
    pub models: Vec<(String, Name)>,
    pub lands: Vec<(String, Name)>,
    pub sprites: Vec<(String, Name)>,
}

/// Reads a file as a `T`, and gives the tree that a tuning patches.
pub fn tree_of<T: DeserializeOwned + Serialize>(document: &Document) -> Result<Value, BadInput> {
    serde_path_to_error::serialize(&document.parse::<T>()?, serde_json::value::Serializer).map_err(|error| {
        let key = error.path().to_string().to_lowercase();
        Complaint { key, cause: error.inner().to_string() }.in_document(document).into()
    })
}
