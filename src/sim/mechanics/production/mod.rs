//! Timed production: Resource Buildings generate goods, and other Buildings run one job at a time. A job's inputs are
//! paid at its start and refunded on cancel.

pub(in crate::sim) mod buildings;
pub(in crate::sim) mod definitions;
mod forecast;
pub(in crate::sim) mod repeating;
pub(in crate::sim) mod storage;
pub(in crate::sim) mod unlocking;

use std::collections::BTreeMap;

use bevy::{app::App, ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

pub use self::forecast::{Forecast, Task};
use self::{
    buildings::{BuildingEntities, Site},
    storage::MythicalStorage,
};
use super::{
    effects::waves,
    inventory::{Inventory, ItemInstance},
    quests::QuestCounters,
};
use crate::{
    data::Ticks,
    sim::{
        Blocker, Building, BuildingId, Effect, Fact, Game, GoodId, Journal, NewUnit, QuestEvent, RecipeId, Rules,
        Settle, Slot, SlotId, StockCause, Thing, Tick, Unit, journal, remedies,
        schedule::{Clock, Phase},
        units::rules_of,
    },
};

pub fn plugin(app: &mut App) {
    let restart_jobs = || repeating::restart_jobs.run_if(repeating::any_repeating).in_set(Phase::Repeats);
    app.add_observer(buildings::destroy).add_observer(unlocking::unlock).add_observer(announce_recruit);
    app.add_systems(Tick, (deliver.in_set(Phase::Production), restart_jobs())).add_systems(Settle, restart_jobs());
}

/// What a placed Building is doing.
#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) enum Work {
    Idle,
    Generating {
        due: Ticks,
    },
    /// `slot` is reserved for the output of a Craft.
    Job {
        recipe: RecipeId,
        due: Ticks,
        slot: Option<SlotId>,
    },
}

impl Work {
    pub(in crate::sim) fn initial(building: &Building, now: Ticks) -> Self {
        building.generates.map_or(Self::Idle, |output| Self::Generating { due: now + output.every })
    }

    pub(in crate::sim) fn due(self) -> Option<Ticks> {
        match self {
            Self::Idle => None,
            Self::Generating { due } | Self::Job { due, .. } => Some(due),
        }
    }
}

/// How much each Building with a deposit has given. Rebuilding it does not refill the deposit.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct Mined(BTreeMap<BuildingId, u64>);

impl Game<'_> {
    /// `None` for a Building with no deposit to run out.
    pub fn deposit_left(self, building: BuildingId) -> Option<u64> {
        let deposit = self.rules[building].generates?.deposit?;
        Some(deposit - self.resource::<Mined>().0.get(&building).unwrap_or(&0))
    }

    /// The good that a Resource Building gives next, and how much. `None` once its deposit is used up.
    pub fn next_output(self, building: BuildingId) -> Option<(GoodId, u64)> {
        let output = self.rules[building].generates?;
        let amount = output.amount.min(self.deposit_left(building).unwrap_or(u64::MAX));
        (amount > 0).then_some((output.good, amount))
    }

    /// The slot that a Craft started now would reserve: that of the lowest-numbered item it
    /// consumes, or else the lowest empty one.
    pub fn slot_for(self, recipe: RecipeId) -> Option<SlotId> {
        let recipe = &self.rules[recipe];
        match (recipe.output, recipe.consumed_item()) {
            (Thing::Good(_) | Thing::Unit(_), _) => None,
            (_, Some(item)) => self.spares(item).next(),
            (_, None) => self.empty_slot(),
        }
    }

    pub fn lacks_slot_for(self, id: RecipeId) -> bool {
        let recipe = &self.rules[id];
        matches!(recipe.output, Thing::Item(_))
            && !recipe.improves
            && recipe.consumed_item().is_none()
            && self.slot_for(id).is_none()
    }
}

pub(in crate::sim) fn check_start(game: Game, id: RecipeId) -> Vec<Blocker> {
    if game.rules[id].improves {
        return Blocker::alone(format!("{} works on an item.", game.rules[id].name), "Choose one in the Inventory.");
    }
    check_job(game, id)
}

pub(in crate::sim) fn check_improve(game: Game, id: RecipeId, slot: SlotId) -> Vec<Blocker> {
    if !game.rules[id].improves {
        return Blocker::alone(format!("{} improves no item.", game.rules[id].name), "Start it instead.");
    }
    game.blocker_unless_spare(slot).into_iter().chain(check_job(game, id)).collect()
}

/// The reasons why a Recipe is out of the player's reach, whatever is in stock.
fn access_blockers(game: Game, id: RecipeId) -> Vec<Blocker> {
    let recipe = &game.rules[id];
    let locked = game
        .is_locked(id)
        .then(|| Blocker::new(format!("{} is locked.", recipe.name), game.how_to_cause(Effect::Unlock(id))));
    let not_placed = game.building(recipe.building).is_none().then(|| remedies::not_placed(game, recipe.building));
    locked.into_iter().chain(not_placed).collect()
}

fn check_job(game: Game, id: RecipeId) -> Vec<Blocker> {
    let recipe = &game.rules[id];
    let mut blockers = access_blockers(game, id);
    if let Some(building) = game.building(recipe.building).filter(|building| building.job.is_some()) {
        blockers.push(Blocker::new(
            format!("The {} is busy.", game.rules[recipe.building].name),
            format!("Wait {}, or cancel its job.", building.remaining.countdown()),
        ));
    }
    blockers.extend(recipe.inputs.iter().filter_map(|&(thing, need)| remedies::blocker_if_short(game, thing, need)));
    if game.lacks_slot_for(id) {
        blockers.push(Blocker::new("The Inventory is full.", remedies::for_full_inventory(game)));
    }
    if let Some(limit) = unit_limit_for(game, id) {
        blockers.push(Blocker::new(format!("One more would pass {limit}."), "Make something else."));
    }
    blockers
}

fn unit_limit_for(game: Game, recipe: RecipeId) -> Option<String> {
    let Thing::Unit(_) = game.rules[recipe].output else { return None };
    waves::limit_passed(game.unit_ids().map(|unit| (unit, game.life(unit))), 1)
}

/// Whether [`check_job`] would pass. Its remedies are too slow to work out in every tick, so the likely causes go
/// first.
fn can_start(game: Game, id: RecipeId) -> bool {
    let recipe = &game.rules[id];
    game.building(recipe.building).is_some_and(|building| building.job.is_none())
        && recipe.inputs.iter().all(|&(thing, need)| game.stock(thing) >= need)
        && check_job(game, id).is_empty()
}

pub(in crate::sim) fn set_to_work(world: &mut World, id: RecipeId, slot: Option<SlotId>, duration: Ticks) {
    let rules = rules_of(world);
    if let (Some(slot), Thing::Item(output)) = (slot, rules[id].output) {
        let mut inventory = world.resource_mut::<Inventory>();
        let consumed = inventory[slot].spare();
        let item = consumed.filter(|_| rules[id].improves).map_or(output, |piece| piece.item);
        inventory[slot] = Slot::Reserved { recipe: id, item, consumed };
    }
    let due = world.resource::<Clock>().0 + duration;
    *work_mut(world, rules[id].building) = Work::Job { recipe: id, due, slot };
}

pub(in crate::sim) fn start(world: &mut World, id: RecipeId, slot: Option<SlotId>) {
    let rules = rules_of(world);
    let recipe = &rules[id];
    set_to_work(world, id, slot, recipe.duration);
    journal::record(world, Fact::JobStarted { recipe: id, slot });
    for (good, count) in recipe.goods() {
        let fact = world.resource_mut::<MythicalStorage>().take(good, count, StockCause::Committed(id));
        journal::record(world, fact);
    }
}

pub(in crate::sim) fn check_cancel(game: Game, building: BuildingId) -> Vec<Blocker> {
    if game.building(building).is_some_and(|placed| placed.job.is_some()) {
        return Vec::new();
    }
    let cause = format!("The {} has no job to cancel.", game.rules[building].name);
    let remedy = match game.buildings().find(|other| other.job.is_some()) {
        Some(other) => format!("Choose a Building that has one, such as the {}.", game.rules[other.id].name),
        None => "Start a Recipe first; it can be cancelled until it is delivered.".into(),
    };
    Blocker::alone(cause, remedy)
}

pub(in crate::sim) fn cancel(world: &mut World, building: BuildingId) {
    let Work::Job { recipe, slot, .. } = std::mem::replace(&mut *work_mut(world, building), Work::Idle) else {
        unreachable!("the order was checked");
    };
    let mut inventory = world.resource_mut::<Inventory>();
    if let Some(slot) = slot
        && let Slot::Reserved { consumed, .. } = inventory[slot]
    {
        inventory[slot] = consumed.map_or(Slot::Empty, Slot::Occupied);
    }
    journal::record(world, Fact::JobCancelled { recipe, slot });
    // A job that repeats would otherwise start again at once.
    if let Some(recipe) = world.resource_mut::<repeating::Repeating>().stop(building) {
        journal::record(world, Fact::Repeats { recipe, on: false });
    }
    for (good, count) in rules_of(world)[recipe].goods() {
        let fact = world.resource_mut::<MythicalStorage>().add(good, count, StockCause::Refunded(recipe));
        journal::record(world, fact);
    }
}

fn work_mut(world: &mut World, building: BuildingId) -> Mut<'_, Work> {
    let entity = world.resource::<BuildingEntities>().entity(building);
    entity.and_then(|entity| world.get_mut(entity)).expect("the order was checked")
}

fn deliver(
    rules: Res<Rules>,
    clock: Res<Clock>,
    yard: Res<BuildingEntities>,
    mut works: Query<(&Site, &mut Work)>,
    mut storage: ResMut<MythicalStorage>,
    mut mined: ResMut<Mined>,
    mut inventory: ResMut<Inventory>,
    mut counters: ResMut<QuestCounters>,
    mut journal: ResMut<Journal>,
    mut commands: Commands,
) {
    let now = clock.0;
    for (building, entity) in yard.iter() {
        let (site, mut work) = works.get_mut(entity).expect("a placed Building has work");
        if work.due().is_none_or(|due| now < due) {
            continue;
        }
        let done = std::mem::replace(&mut *work, Work::initial(&rules[building], now));
        if let Some(output) = rules[building].generates {
            let left = output.deposit.map(|deposit| deposit - mined.0.get(&building).unwrap_or(&0));
            let amount = output.amount.min(left.unwrap_or(u64::MAX));
            journal.record(storage.add(output.good, amount, StockCause::Generated(building)));
            if left.is_some() {
                *mined.0.entry(building).or_default() += amount;
            }
            if left == Some(amount) {
                *work = Work::Idle;
                journal.record(Fact::Depleted(building));
            }
        } else if let Work::Job { recipe, slot, .. } = done {
            match rules[recipe].output {
                Thing::Good(good) => journal.record(storage.add(good, 1, StockCause::Made(recipe))),
                Thing::Item(item) => {
                    let slot = slot.expect("a Craft reserves a slot");
                    let improved = inventory[slot].piece().filter(|_| rules[recipe].improves);
                    inventory[slot] =
                        Slot::Occupied(improved.unwrap_or(ItemInstance { item, crafted_at: now, serial: None }));
                    counters.count(QuestEvent::Craft(item));
                    journal.record(Fact::Crafted { item, slot, building });
                }
                Thing::Unit(kind) => {
                    // A recruit steps out on the south side, which faces the camera.
                    let pad = rules.pads[site.0.index()].area;
                    let at = pad.center().with_y(pad.max.y + 2.0 * rules.combat.body_radius);
                    let new = NewUnit {
                        kind,
                        id: None,
                        zone: rules.zone_at(at),
                        at,
                        facing: Vec2::Y,
                        base_hp: rules[kind].hp,
                    };
                    let recruit = commands.spawn(new).id();
                    commands.trigger_targets(Recruited(recipe), recruit);
                }
            }
        }
    }
}

/// Triggered on a recruit once it has its id.
#[derive(Event)]
struct Recruited(RecipeId);

fn announce_recruit(trigger: Trigger<Recruited>, units: Query<&Unit>, mut journal: ResMut<Journal>) {
    let unit = units.get(trigger.entity()).expect("a strategy game has no `reserves` to run out of").id;
    journal.record(Fact::Recruited { unit, recipe: trigger.0 });
}
