//! Timed production: Resource Buildings generate goods, and other Buildings run one job at a time. A job's inputs are
//! paid at its start and refunded on cancel.

pub(in crate::sim) mod buildings;
pub(in crate::sim) mod definitions;
mod forecast;
pub(in crate::sim) mod storage;

use bevy::{app::App, ecs::prelude::*};
use serde::{Deserialize, Serialize};

pub use self::forecast::{Forecast, Task};
use self::{buildings::BuildingEntities, storage::MythicalStorage};
use super::{
    inventory::{Inventory, ItemInstance},
    quests::QuestCounters,
};
use crate::{
    data::Ticks,
    sim::{
        Blocker, Building, BuildingId, Fact, Game, Journal, QuestEvent, RecipeId, Rules, Slot, SlotId, StockCause,
        Thing, Tick, journal, remedies,
        schedule::{Clock, Phase},
        units::rules_of,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Tick, deliver.in_set(Phase::Production));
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

impl Game<'_> {
    /// The slot that a Craft started now would reserve: that of the lowest-numbered item it
    /// consumes, or else the lowest empty one.
    pub fn slot_for(self, recipe: RecipeId) -> Option<SlotId> {
        let recipe = &self.rules[recipe];
        match (recipe.output, recipe.consumed_item()) {
            (Thing::Good(_), _) => None,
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

fn check_job(game: Game, id: RecipeId) -> Vec<Blocker> {
    let recipe = &game.rules[id];
    let name = &game.rules[recipe.building].name;
    let mut blockers = Vec::new();
    match game.building(recipe.building) {
        None => blockers.push(remedies::not_placed(game, recipe.building)),
        Some(building) => blockers.extend(building.job.map(|_| {
            Blocker::new(
                format!("The {name} is busy."),
                format!("Wait {}, or cancel its job.", building.remaining.countdown()),
            )
        })),
    }
    for &(thing, need) in &recipe.inputs {
        let have = game.stock(thing);
        if have < need {
            let cause = format!("Needs {need} {}, have {have}.", game.rules.name_of(thing));
            blockers.push(Blocker::new(cause, remedies::for_shortage(game, thing, need)));
        }
    }
    if game.lacks_slot_for(id) {
        blockers.push(Blocker::new("The Inventory is full.", remedies::for_full_inventory(game)));
    }
    blockers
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
    mut works: Query<&mut Work>,
    mut storage: ResMut<MythicalStorage>,
    mut inventory: ResMut<Inventory>,
    mut counters: ResMut<QuestCounters>,
    mut journal: ResMut<Journal>,
) {
    let now = clock.0;
    for (building, entity) in yard.iter() {
        let mut work = works.get_mut(entity).expect("a placed Building has work");
        if work.due().is_none_or(|due| now < due) {
            continue;
        }
        if let Some(output) = rules[building].generates {
            journal.record(storage.add(output.good, output.amount, StockCause::Generated(building)));
        } else if let Work::Job { recipe, slot, .. } = *work {
            journal.record(match rules[recipe].output {
                Thing::Good(good) => storage.add(good, 1, StockCause::Made(recipe)),
                Thing::Item(item) => {
                    let slot = slot.expect("a Craft reserves a slot");
                    let improved = inventory[slot].piece().filter(|_| rules[recipe].improves);
                    inventory[slot] =
                        Slot::Occupied(improved.unwrap_or(ItemInstance { item, crafted_at: now, serial: None }));
                    counters.count(QuestEvent::Craft(item));
                    Fact::Crafted { item, slot, building }
                }
            });
        }
        *work = Work::initial(&rules[building], now);
    }
}
