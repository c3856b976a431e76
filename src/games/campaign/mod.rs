//! The campaign: an action RPG on the shared engine.

pub mod playback;
pub mod rules;
pub mod sim;
mod ui;

use std::sync::Arc;

use include_dir::{Dir, include_dir};

use self::rules::{Campaign, Enemies, Hero, Loot, Materials, Story, Zones};
use super::strategy;
use crate::{
    playback::{ArtNeeded, GameDefinition, GameType, SaveFormat, tree_of},
    sim::Rules,
};

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/campaign");

pub const GAME: GameType = GameType {
    name: "campaign",
    scenarios: &[("campaign", &[&strategy::BASELINE, &FOLDER])],
    is_flat: false,
    files: &[
        ("hero", tree_of::<Hero>),
        ("materials", tree_of::<Materials>),
        ("foes", tree_of::<Enemies>),
        ("loot", tree_of::<Loot>),
        ("zones", tree_of::<Zones>),
        ("story", tree_of::<Story>),
    ],
    is_its_progress: playback::is_progress,
    resolve: |check, files, shared| Some(Arc::new(rules::resolve(check, files, shared, shared.seed)?)),
    ui: ui::plugin,
};

impl GameDefinition for Campaign {
    fn lint(&self, rules: &Rules) -> Vec<String> {
        playback::lint::warnings(self, rules)
    }

    fn save_format(&self) -> Option<&dyn SaveFormat> {
        Some(self)
    }

    fn art_needed(&self) -> ArtNeeded {
        let zones = self.zones.zones.iter();
        let lands =
            zones.filter_map(|(id, zone)| Some((format!("zones.zones.{}.land", self.key(id)), zone.land.clone()?)));
        ArtNeeded { models: self.models_named(), lands: lands.collect(), sprites: Vec::new() }
    }
}
