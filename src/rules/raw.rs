//! The gameplay files as they are written. A field's path here is its tuning key, so these names
//! are part of the scenario and tuning formats.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Milestone, written};
use crate::files::{Name, Whole};

pub(super) type Point = (f64, f64);
pub(super) type Named<T> = IndexMap<Name, T>;

written! {
    /// The four files together. Each field is named after its file.
    struct Files {
        scenario: Scenario,
        economy: Economy,
        units: Units,
        map: Map,
        /// An object of the extension's files, if there is one.
        extension: serde_json::Value,
    }

    struct Scenario {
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

    struct Target {
        name: String,
        when: Occasion,
        from: f64,
        to: Option<f64>,
    }

    struct Quest {
        name: String,
        goal: Goal,
        count: Whole,
    }

    struct Economy {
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

    struct Good {
        name: String,
        short: Option<String>,
        found: Option<String>,
    }

    struct Inventory {
        slots: Whole,
    }

    struct Item {
        name: String,
        short: Option<String>,
        #[serde(default)]
        hp_percent: Whole,
        wear: Option<Wear>,
        deploy: Option<Deploy>,
    }

    struct Wear {
        slot: Name,
        by: Vec<Name>,
    }

    struct Deploy {
        by: Vec<Name>,
        affects: Vec<Name>,
        range: f64,
        radius: f64,
        seconds: f64,
    }

    struct Building {
        name: String,
        role: String,
        generates: Option<Generates>,
    }

    struct Generates {
        good: Name,
        amount: Whole,
        seconds: f64,
    }

    struct Recipe {
        name: String,
        building: Name,
        seconds: f64,
        inputs: Named<Whole>,
        output: Name,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        improves: bool,
    }

    struct Units {
        #[serde(default, skip_serializing, rename = "version")]
        _version: Whole,
        combat: Combat,
        sides: Named<Side>,
        units: Named<Unit>,
        skills: Named<Skill>,
    }

    struct Combat {
        body_radius: f64,
        pursuit_range: f64,
        auto_engage: AutoEngage,
    }

    struct AutoEngage {
        on: bool,
        range: f64,
    }

    struct Side {
        #[serde(default)]
        player: bool,
        attacks: Vec<Name>,
    }

    struct Unit {
        name: String,
        plural: String,
        side: Name,
        hp: Whole,
        damage: Whole,
        attack_seconds: Option<f64>,
        range: Option<f64>,
        speed: f64,
        guard: Option<Guard>,
        flee: Option<Flee>,
        #[serde(default)]
        loot: Named<Whole>,
        respawn_seconds: Option<f64>,
    }

    struct Guard {
        aggro: f64,
        leash: f64,
    }

    struct Flee {
        within: f64,
        until: f64,
    }

    struct Skill {
        name: String,
        key: char,
        hero: Name,
        carrier: Name,
        damage_percent: Whole,
        cooldown_seconds: f64,
        hits: Vec<Name>,
        arc: Option<Arc>,
        blast: Option<Blast>,
    }

    struct Arc {
        radius: f64,
        degrees: f64,
    }

    struct Blast {
        range: f64,
        radius: f64,
    }

    struct Map {
        #[serde(default, skip_serializing, rename = "version")]
        _version: Whole,
        map: Layout,
    }

    struct Layout {
        min: Point,
        max: Point,
        pad_size: f64,
        pads: Vec<Point>,
        zones: Named<Zone>,
        spawns: Named<Spawn>,
        #[serde(default)]
        reserves: Named<Whole>,
    }

    struct Zone {
        name: String,
        at: Point,
        radius: f64,
    }

    struct Spawn {
        name: String,
        kind: Name,
        zone: Name,
        at: Point,
        #[serde(default)]
        turn: f64,
    }
}

#[derive(Serialize, Deserialize)]
pub enum Goal {
    Defeat(Name),
    Craft(Name),
    Feat(Name),
}

#[derive(Serialize, Deserialize)]
pub enum Occasion {
    FirstFight,
    Crafted(Name),
    Complete(Name),
    AllQuests,
}

impl Files {
    /// The file that holds the dotted `key`, without its extension.
    pub(super) fn holding(key: &str) -> &'static str {
        match key.split('.').next() {
            Some("name" | "extension" | "feats" | "milestone" | "quests" | "targets" | "questions") => "scenario",
            Some("combat" | "sides" | "units" | "skills") => "units",
            Some("map") => "map",
            _ => "economy",
        }
    }
}
