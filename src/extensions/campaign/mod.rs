//! The campaign: an action RPG on the Baseline's engine. It is laid out as the core is.

mod front;
pub mod playback;
pub mod rules;
pub mod sim;

use include_dir::{Dir, include_dir};

pub(super) use self::front::CampaignFront;
use self::rules::{Campaign, Foes, Hero, Loot, Materials, Story, Zones};
use crate::rules::{ArtNeeded, Extension, Loader, tree_of};

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/campaign");

pub(super) const LOADER: Loader = Loader {
    name: "campaign",
    folder: &FOLDER,
    files: &[
        ("hero", tree_of::<Hero>),
        ("materials", tree_of::<Materials>),
        ("foes", tree_of::<Foes>),
        ("loot", tree_of::<Loot>),
        ("zones", tree_of::<Zones>),
        ("story", tree_of::<Story>),
    ],
    is_its_progress: playback::is_progress,
    resolve: |check, files, core, seed| Some(Box::new(rules::resolve(check, files, core, seed)?)),
};

impl Extension for Campaign {
    fn art_needed(&self) -> ArtNeeded {
        let zones = self.zones.zones.iter();
        let lands =
            zones.filter_map(|(id, zone)| Some((format!("zones.zones.{}.land", self.key(id)), zone.land.clone()?)));
        ArtNeeded { models: self.models_named(), lands: lands.collect(), sprites: Vec::new() }
    }
}
