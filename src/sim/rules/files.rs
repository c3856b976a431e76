//! The gameplay files as parsed. A field's path here is its tuning key, so these names are part of
//! the scenario and tuning formats.

use bevy::math::Vec2;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Milestone, design_goals::raw::Target, groups, map::raw::Layout};
use crate::{
    data::{
        Check, Checker, Label, Named, Place, Ref,
        files::{Name, Whole},
        written,
    },
    sim,
    sim::mechanics::{
        ai::definitions::raw::AutoEngage,
        combat::definitions::raw::{Combat, Side, Unit},
        inventory::definitions::raw::{Inventory, Item},
        production::definitions::{
            Output,
            raw::{Amount, Building, Good, Recipe},
            thing,
        },
        quests::definitions::raw::Quest,
        skills::definitions::raw::Skill,
        triggers::definitions::raw::Trigger,
    },
};

/// The four files together. Each field is named after its file.
#[derive(Serialize, Deserialize)]
pub struct Files {
    pub scenario: ScenarioFile,
    pub economy: EconomyFile,
    pub units: UnitsFile,
    pub map: MapFile,
    /// A JSON object that holds the game's own extra files, if it has any.
    #[serde(rename = "extension")] // As the rules' fingerprint has it.
    pub game_files: serde_json::Value,
}

written! {
    #[serde(rename = "Scenario")]
    struct ScenarioFile {
        #[serde(default, skip_serializing)]
        _version as "version": Whole,
        name: Label,
        extension: Option<Name>,
        milestone: Option<Milestone>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        saves: Option<bool>,
        #[serde(default)]
        feats: Named<String>,
        quests: Named<Quest>,
        #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
        triggers: Named<Trigger>,
        #[serde(default)]
        targets: Vec<Target>,
        #[serde(default)]
        questions: Vec<String>,
    }

    #[serde(rename = "Economy")]
    struct EconomyFile {
        #[serde(default, skip_serializing)]
        _version as "version": Whole,
        goods: Named<Good>,
        storage: IndexMap<Ref<sim::Good>, Amount>,
        inventory: Inventory,
        gear_slots: Named<Label>,
        items: Named<Item>,
        buildings: Named<Building>,
        recipes: Named<Recipe>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        repeat_jobs: Option<bool>,
    }

    #[serde(rename = "Units")]
    struct UnitsFile {
        #[serde(default, skip_serializing)]
        _version as "version": Whole,
        combat: Combat,
        sides: Named<Side>,
        units: Named<Unit>,
        skills: Named<Skill>,
        #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
        statuses: Named<sim::Status>,
    }

    #[serde(rename = "Map")]
    struct MapFile {
        #[serde(default, skip_serializing)]
        _version as "version": Whole,
        map: Layout,
    }
}

impl Files {
    /// Checks each value by itself, and links each name.
    pub(super) fn check_values(&self, check: &mut Checker) {
        let Self { scenario, economy, units, map, .. } = self;
        check.register::<sim::QuestFeat>(scenario.feats.keys());
        check.register::<sim::Quest>(scenario.quests.keys());
        check.register::<sim::Good>(economy.goods.keys());
        check.register::<sim::Item>(economy.items.keys());
        check.register::<sim::Thing>(economy.goods.keys().chain(economy.items.keys()));
        check.register::<Output>(economy.goods.keys().chain(economy.items.keys()).chain(units.units.keys()));
        check.register::<sim::Status>(units.statuses.keys());
        check.register::<sim::GearSlot>(economy.gear_slots.keys());
        check.register::<sim::Building>(economy.buildings.keys());
        check.register::<sim::Recipe>(economy.recipes.keys());
        check.register::<sim::Side>(units.sides.keys());
        check.register::<sim::UnitKind>(units.units.keys());
        check.register::<sim::Zone>(map.map.zones.keys());
        check.register::<sim::Spawn>(
            map.map.spawns.keys().chain(groups::members(self).iter().flatten().map(|(id, _)| id)),
        );
        // These files' keys do not begin with the file's name.
        scenario.check(check);
        economy.check(check);
        units.check(check);
        map.check(check);
    }

    /// Writes out each good in Storage and each switch that the files leave out, so that it has a tuning key.
    pub fn with_every_key(mut self) -> Self {
        for good in self.economy.goods.keys() {
            self.economy.storage.entry(good.clone().into()).or_default();
        }
        // Only in the strategy game: any change to another game's files would keep its saves from resuming exactly.
        if self.scenario.extension.is_none() {
            self.economy.inventory.equipping_heals.get_or_insert(true);
            self.economy.repeat_jobs.get_or_insert(false);
        }
        self
    }

    /// The key of each value that asks for one of the strategy game's optional rules.
    pub(super) fn optional_rules(&self) -> Vec<String> {
        fn keys<T>(table: &str, entries: &Named<T>, uses_one: impl Fn(&T) -> bool) -> Vec<String> {
            entries.iter().filter(|(_, entry)| uses_one(entry)).map(|(id, _)| format!("{table}.{id}")).collect()
        }
        let Self { scenario, economy, units, map, .. } = self;
        let is_unit = |name: &Name| matches!(thing(self, name), sim::Thing::Unit(_));
        let single = [
            ("saves", scenario.saves.is_some()),
            ("repeat_jobs", economy.repeat_jobs.is_some()),
            ("inventory.equipping_heals", economy.inventory.equipping_heals.is_some()),
            ("inventory.gear_returns", economy.inventory.gear_returns.is_some()),
            ("map.walls", !map.map.walls.is_empty()),
        ];
        [
            keys("triggers", &scenario.triggers, |_| true),
            keys("quests", &scenario.quests, |it| {
                !it.reward.is_empty() || !it.choices.is_empty() || it.deadline.is_some() || it.automatic.is_some()
            }),
            keys("items", &economy.items, |it| !it.gives.is_empty() || it.consume.is_some()),
            keys("buildings", &economy.buildings, |it| {
                let has_deposit = it.generates.as_ref().is_some_and(|output| output.deposit.is_some());
                !it.cost.is_empty() || it.hp.is_some() || it.pad.is_some() || has_deposit
            }),
            keys("recipes", &economy.recipes, |it| is_unit(it.output.name())),
            keys("units", &units.units, |it| !it.gives.is_empty() || it.inflicts.is_some() || it.structure.is_some()),
            keys("skills", &units.skills, |it| !it.effects.is_empty()),
            keys("statuses", &units.statuses, |_| true),
            single.into_iter().filter(|&(_, is_used)| is_used).map(|(key, _)| key.into()).collect(),
        ]
        .concat()
    }

    /// The file that holds the dotted `key`, without its extension.
    pub fn file_of_key(key: &str) -> &'static str {
        match key.split('.').next() {
            Some(
                "name" | "extension" | "saves" | "feats" | "milestone" | "quests" | "triggers" | "targets"
                | "questions",
            ) => "scenario",
            Some("combat" | "sides" | "units" | "skills" | "statuses") => "units",
            Some("map") => "map",
            _ => "economy",
        }
    }
}

impl UnitsFile {
    /// A units file for a game that has no units on the map.
    pub fn empty() -> Self {
        let auto_engage = AutoEngage { on: false, range: 1.0.into() };
        Self {
            _version: Whole(1),
            combat: Combat { body_radius: 0.45.into(), pursuit_range: 1.0.into(), auto_engage },
            sides: Named::new(),
            units: Named::new(),
            skills: Named::new(),
            statuses: Named::new(),
        }
    }
}

impl MapFile {
    /// A map for a game that has no units on it: bare ground with one pad for each of `buildings`.
    pub fn with_pads(buildings: usize) -> Self {
        const ACROSS: usize = 16;
        const PITCH: f32 = 6.0;
        const MARGIN: f32 = 10.0;

        let pad = |index: usize| Vec2::new((index % ACROSS) as f32, (index / ACROSS) as f32) * PITCH;
        let pads = (0..buildings).map(pad);
        let map = Layout {
            min: Vec2::splat(-MARGIN).into(),
            max: (pads.clone().fold(Vec2::ZERO, Vec2::max) + MARGIN).into(),
            pad_size: 2.0.into(),
            pads: pads.map(Place::from).collect(),
            zones: Named::new(),
            spawns: Named::new(),
            reserves: IndexMap::new(),
            groups: Named::new(),
            walls: Vec::new(),
        };
        Self { _version: Whole(1), map }
    }
}
