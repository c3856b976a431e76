//! The state dump. Outside tools read it, so fields may be added but never renamed.

use bevy::math::Vec2;
use indexmap::IndexMap;
use serde::Serialize;

use super::Scenario;
use crate::{
    data::{Id, Table, Ticks, files::Name},
    sim::Game,
};

type ById<T> = IndexMap<Name, T>;

#[derive(Serialize)]
pub struct State {
    pub tick: Ticks,
    pub hash: String,
    storage: ById<u64>,
    inventory: Vec<Slot>,
    buildings: ById<Building>,
    units: ById<Unit>,
    flags: Vec<Flag>,
    skills: ById<Skill>,
    quests: ById<Quest>,
    auto_engage: bool,
    #[serde(flatten)]
    game_state: serde_json::Map<String, serde_json::Value>,
}

#[derive(Serialize)]
struct Slot {
    state: &'static str,
    item: Option<Name>,
    unit: Option<Name>,
}

#[derive(Serialize)]
struct Building {
    at: Vec2,
    pad: usize,
    job: Option<Name>,
    /// Seconds left of the job, or 0 with no job.
    remaining: f64,
    next_output: Option<f64>,
}

#[derive(Serialize)]
struct Unit {
    alive: bool,
    hp: u32,
    max_hp: u32,
    at: Vec2,
    target: Option<Name>,
    returns_in: Option<f64>,
}

#[derive(Serialize)]
struct Flag {
    item: Name,
    at: Vec2,
    remaining: f64,
}

#[derive(Serialize)]
struct Skill {
    state: &'static str,
    cooldown: f64,
}

#[derive(Serialize)]
struct Quest {
    state: &'static str,
    progress: u32,
}

impl State {
    pub fn of(game: Game) -> Self {
        let rules = game.rules;
        let inventory = game.slots().map(|(_, slot)| Slot {
            state: slot.state(),
            item: name(&rules.items, slot.item()),
            unit: slot.wearer().map(|unit| rules.unit_key(unit)),
        });
        let buildings = game.buildings().map(|placed| {
            let building = Building {
                at: placed.area.center(),
                pad: placed.pad.number(),
                job: name(&rules.recipes, placed.job),
                remaining: placed.job.map_or(0.0, |_| placed.remaining.seconds()),
                next_output: rules[placed.id].generates.map(|_| placed.remaining.seconds()),
            };
            (rules.buildings.key(placed.id).clone(), building)
        });
        let flags = game.flags().iter().map(|flag| Flag {
            item: rules.items.key(flag.item).clone(),
            at: flag.at,
            remaining: (flag.expires - game.now()).seconds(),
        });
        let units = game.all_unit_ids().into_iter().map(|id| {
            let unit = game.unit(id);
            let state = Unit {
                alive: unit.is_alive(),
                hp: unit.health.current(),
                max_hp: unit.health.max(),
                at: unit.at,
                target: unit.intent.target().map(|target| rules.unit_key(target)),
                returns_in: game.returns_in(id).map(Ticks::seconds),
            };
            (rules.unit_key(id), state)
        });
        Self {
            tick: game.now(),
            hash: game.snapshot().hash(),
            storage: each(&rules.goods, |good| game.stored(good)),
            inventory: inventory.collect(),
            buildings: buildings.collect(),
            units: units.collect(),
            flags: flags.collect(),
            skills: each(&rules.skills, |skill| Skill {
                state: game.skill(skill).word(),
                cooldown: game.cooldown(skill).seconds(),
            }),
            quests: each(&rules.quests, |quest| Quest {
                state: game.quest(quest).word(),
                progress: game.progress(quest),
            }),
            auto_engage: game.auto_engage(),
            game_state: Scenario::of(game).game.state(game),
        }
    }
}

fn each<T, V>(table: &Table<T>, value: impl Fn(Id<T>) -> V) -> ById<V> {
    table.ids().map(|id| (table.key(id).clone(), value(id))).collect()
}

fn name<T>(table: &Table<T>, id: Option<Id<T>>) -> Option<Name> {
    id.map(|id| table.key(id).clone())
}
