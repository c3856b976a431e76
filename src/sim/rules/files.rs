//! The gameplay files as parsed, before validation. A field's path here is its tuning key, so these names are part of
//! the scenario and tuning formats.

use super::{Milestone, design_goals::raw::Target, map::raw::Layout};
use crate::{
    data::{
        Named,
        files::{Name, Whole},
        written,
    },
    sim::mechanics::{
        ai::definitions::raw::AutoEngage,
        combat::definitions::raw::{Combat, Side, Unit},
        inventory::definitions::raw::{Inventory, Item},
        production::definitions::raw::{Building, Good, Recipe},
        quests::definitions::raw::Quest,
        skills::definitions::raw::Skill,
    },
};

written! {
    /// The four files together. Each field is named after its file.
    struct Files {
        scenario: ScenarioFile,
        economy: EconomyFile,
        units: UnitsFile,
        map: MapFile,
        /// A JSON object that holds the game's own extra files, if it has any.
        extension: serde_json::Value,
    }

    #[serde(rename = "Scenario")]
    struct ScenarioFile {
        #[serde(default, skip_serializing, rename = "version")]
        _version: Whole,
        name: String,
        extension: Option<Name>,
        milestone: Option<Milestone>,
        #[serde(default)]
        feats: Named<String>,
        quests: Named<Quest>,
        #[serde(default)]
        targets: Vec<Target>,
        #[serde(default)]
        questions: Vec<String>,
    }

    #[serde(rename = "Economy")]
    struct EconomyFile {
        #[serde(default, skip_serializing, rename = "version")]
        _version: Whole,
        goods: Named<Good>,
        storage: Named<Whole>,
        inventory: Inventory,
        gear_slots: Named<String>,
        items: Named<Item>,
        buildings: Named<Building>,
        recipes: Named<Recipe>,
    }

    #[serde(rename = "Units")]
    struct UnitsFile {
        #[serde(default, skip_serializing, rename = "version")]
        _version: Whole,
        combat: Combat,
        sides: Named<Side>,
        units: Named<Unit>,
        skills: Named<Skill>,
    }

    #[serde(rename = "Map")]
    struct MapFile {
        #[serde(default, skip_serializing, rename = "version")]
        _version: Whole,
        map: Layout,
    }
}

impl Files {
    /// Adds every missing good to Storage with amount 0, so that each good has a tuning key.
    pub fn with_every_key(mut self) -> Self {
        for good in self.economy.goods.keys() {
            self.economy.storage.entry(good.clone()).or_default();
        }
        self
    }

    /// The file that holds the dotted `key`, without its extension.
    pub fn holding(key: &str) -> &'static str {
        match key.split('.').next() {
            Some("name" | "extension" | "feats" | "milestone" | "quests" | "targets" | "questions") => "scenario",
            Some("combat" | "sides" | "units" | "skills") => "units",
            Some("map") => "map",
            _ => "economy",
        }
    }
}

impl UnitsFile {
    /// A units file for a game that has no units on the map.
    pub fn empty() -> Self {
        let auto_engage = AutoEngage { on: false, range: 1.0 };
        Self {
            _version: Whole(1),
            combat: Combat { body_radius: 0.45, pursuit_range: 1.0, auto_engage },
            sides: Named::new(),
            units: Named::new(),
            skills: Named::new(),
        }
    }
}

impl MapFile {
    /// A map for a game that has no units on it: bare ground with one pad for each of `buildings`.
    pub fn with_pads(buildings: usize) -> Self {
        const ACROSS: usize = 16;
        const PITCH: f64 = 6.0;
        const MARGIN: f64 = 10.0;

        let pad = |index: usize| ((index % ACROSS) as f64 * PITCH, (index / ACROSS) as f64 * PITCH);
        let pads: Vec<_> = (0..buildings).map(pad).collect();
        let max = pads.iter().fold((MARGIN, MARGIN), |max, pad| (max.0.max(pad.0 + MARGIN), max.1.max(pad.1 + MARGIN)));
        let map = Layout {
            min: (-MARGIN, -MARGIN),
            max,
            pad_size: 2.0,
            pads,
            zones: Named::new(),
            spawns: Named::new(),
            reserves: Named::new(),
        };
        Self { _version: Whole(1), map }
    }
}
