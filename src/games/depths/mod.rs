//! Depths: a turn-based dungeon on the shared engine.

pub mod playback;
pub mod rules;
pub mod sim;
mod ui;

use std::sync::Arc;

use include_dir::{Dir, include_dir};

use self::rules::{Depths, Diver, Dungeons, Enemies, Rooms, Tiles};
use crate::{
    playback::{ArtNeeded, GameDefinition, GameType, SaveFormat, tree_of},
    sim::Rules,
};

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/depths");

pub const GAME: GameType = GameType {
    name: "depths",
    scenarios: &[("depths", &[&FOLDER])],
    is_flat: true,
    files: &[
        ("diver", tree_of::<Diver>),
        ("enemies", tree_of::<Enemies>),
        ("tiles", tree_of::<Tiles>),
        ("rooms", tree_of::<Rooms>),
        ("dungeons", tree_of::<Dungeons>),
    ],
    is_its_progress: playback::is_progress,
    resolve: |check, files, shared| Some(Arc::new(rules::resolve(check, files, shared)?)),
    ui: ui::plugin,
};

impl GameDefinition for Depths {
    fn lint(&self, rules: &Rules) -> Vec<String> {
        playback::lint::warnings(self, rules)
    }

    fn save_format(&self) -> Option<&dyn SaveFormat> {
        Some(self)
    }

    fn art_needed(&self) -> ArtNeeded {
        ArtNeeded { sprites: self.sprites_named(), ..Default::default() }
    }
}
