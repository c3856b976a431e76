//! The state dump. Outside tools read it, so fields may be added but never renamed.

use bevy::math::Vec2;
use indexmap::IndexMap;
use serde::Serialize;

use super::Scenario;
use crate::{
    data::{Id, Table, Ticks, files::Name},
    sim::{Game, GameOver, Health, Stance, StandingOrders},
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
    outcome: Option<&'static str>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    triggers: ById<Trigger>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    locked: Vec<Name>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    hp: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_hp: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    deposit: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeats: Option<Name>,
}

#[derive(Serialize)]
struct Unit {
    kind: Name,
    alive: bool,
    hp: u32,
    max_hp: u32,
    at: Vec2,
    target: Option<Name>,
    returns_in: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    statuses: Vec<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stance: Option<&'static str>,
    /// How many orders wait behind the present one.
    #[serde(skip_serializing_if = "Option::is_none")]
    queued: Option<usize>,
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
    /// Seconds until the deadline.
    #[serde(skip_serializing_if = "Option::is_none")]
    remaining: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    choice: Option<usize>,
}

#[derive(Serialize)]
struct Trigger {
    fired: u32,
    /// Seconds until it fires, if nothing changes but the clock.
    next: Option<f64>,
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
                next_output: game.next_output(placed.id).map(|_| placed.remaining.seconds()),
                hp: game.building_health(placed.id).map(Health::current),
                max_hp: game.building_health(placed.id).map(Health::max),
                deposit: game.deposit_left(placed.id),
                repeats: name(&rules.recipes, game.repeated_at(placed.id)),
            };
            (rules.buildings.key(placed.id).clone(), building)
        });
        let flags = game.flags().iter().map(|flag| Flag {
            item: rules.items.key(flag.item).clone(),
            at: flag.at,
            remaining: (flag.expires - game.now()).seconds(),
        });
        let units = game.all_unit_ids().into_iter().filter(|&id| rules.kind_of(id).building().is_none()).map(|id| {
            // A game with statuses of its own shows them in its own fields.
            let statuses = game.statuses().filter(|active| active.unit == id && !rules.statuses.is_empty());
            let unit = game.unit(id);
            let orders = game.component::<StandingOrders>(id);
            let state = Unit {
                stance: orders
                    .and_then(StandingOrders::stance)
                    .map(|stance| if stance == Stance::Holding { "hold" } else { "attack_move" }),
                queued: orders.map(|orders| orders.queue().len()).filter(|&count| count > 0),
                kind: rules.kinds.key(rules.kind_id(id)).clone(),
                statuses: statuses.map(|active| rules.statuses.key(active.status).clone()).collect(),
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
                remaining: game.time_left(quest).map(Ticks::seconds),
                choice: game.chosen(quest).map(Id::number),
            }),
            auto_engage: game.auto_engage(),
            outcome: game.over().map(GameOver::word),
            triggers: each(&rules.triggers, |trigger| Trigger {
                fired: game.times_fired(trigger),
                next: game.fires_in(trigger).map(Ticks::seconds),
            }),
            locked: rules
                .recipes
                .ids()
                .filter(|&id| game.is_locked(id))
                .map(|id| rules.recipes.key(id).clone())
                .collect(),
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
