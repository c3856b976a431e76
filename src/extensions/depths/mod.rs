//! Depths: a turn-based dungeon on the Baseline's engine. It is laid out as the core is.

mod front;
pub mod playback;
pub mod rules;
pub mod sim;

use include_dir::{Dir, include_dir};

pub(super) use self::front::DepthsFront;
use self::rules::{Depths, Diver, Dungeons, Enemies, Rooms, Tiles};
use crate::rules::{ArtNeeded, Extension, Loader, tree_of};

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/depths");

pub(super) const LOADER: Loader = Loader {
    name: "depths",
    folder: &FOLDER,
    files: &[
        ("diver", tree_of::<Diver>),
        ("enemies", tree_of::<Enemies>),
        ("tiles", tree_of::<Tiles>),
        ("rooms", tree_of::<Rooms>),
        ("dungeons", tree_of::<Dungeons>),
    ],
    is_its_progress: playback::is_progress,
    resolve: |check, files, core, _| Some(Box::new(rules::resolve(check, files, core)?)),
};

impl Extension for Depths {
    fn art_needed(&self) -> ArtNeeded {
        ArtNeeded { sprites: self.sprites_named(), ..Default::default() }
    }

    fn is_flat(&self) -> bool {
        true
    }
}
