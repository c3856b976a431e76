//! Placing Buildings, which is instant (GFR-002), and losing those that have HP.

use bevy::{ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

use super::{Work, repeating::Repeating, storage::MythicalStorage};
use crate::{
    data::Id,
    sim::{
        Blocker, BuildingId, Fact, Game, Health, Inventory, Journal, Life, NewUnit, PadId, SimCommands, Slot,
        StockCause, Thing, UnitId, UnitView, journal,
        mechanics::{movement, movement::navigation::rebuild_ground},
        remedies,
        schedule::Clock,
        units::rules_of,
    },
};

/// The entity of each Building that is placed, by id.
#[derive(Resource, Default)]
pub(in crate::sim) struct BuildingEntities(pub(in crate::sim) Vec<Option<Entity>>);

impl BuildingEntities {
    pub(in crate::sim) fn entity(&self, building: BuildingId) -> Option<Entity> {
        self.0[building.index()]
    }

    pub(in crate::sim) fn iter(&self) -> impl Iterator<Item = (BuildingId, Entity)> {
        self.0.iter().enumerate().filter_map(|(index, &entity)| Some((Id::new(index), entity?)))
    }
}

/// Where a Building stands.
#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct Site(pub(in crate::sim) PadId);

impl Game<'_> {
    /// Whether the Building has been destroyed, and not rebuilt.
    pub fn is_destroyed(self, building: BuildingId) -> bool {
        self.rules.unit_of(building).is_some_and(|unit| matches!(self.life(unit), Life::Defeated { .. }))
    }

    /// The HP of a Building that is placed, if it has any.
    pub fn building_health(self, building: BuildingId) -> Option<Health> {
        Some(self.unit(self.rules.unit_of(building)?)).filter(UnitView::is_alive).map(|unit| unit.health)
    }

    /// The reasons why a Building cannot be placed, whichever free pad is chosen.
    pub fn placing_blockers(self, building: BuildingId) -> Vec<Blocker> {
        let rules = self.rules;
        let name = &rules[building].name;
        if let Some(placed) = self.building(building) {
            let cause =
                format!("The {name} already stands on pad {}, and Buildings cannot be moved.", placed.pad.number());
            return Blocker::alone(cause, "Use it where it is.");
        }
        if self.deposit_left(building) == Some(0) {
            return Blocker::alone(format!("The deposit of the {name} is used up."), "Place another Building.");
        }
        let costs = rules[building].cost.iter();
        costs.filter_map(|&(good, need)| remedies::blocker_if_short(self, Thing::Good(good), need)).collect()
    }
}

pub(in crate::sim) fn check_place(game: Game, building: BuildingId, pad: PadId) -> Vec<Blocker> {
    let mut blockers = game.placing_blockers(building);
    if let Some(other) = game.building_on(pad).filter(|_| game.building(building).is_none()) {
        let free = game.free_pads().next().expect("a scenario has a pad for every Building");
        blockers.push(Blocker::new(
            format!("Pad {} is taken by the {}.", pad.number(), game.rules[other].name),
            format!("Choose a free pad, such as pad {}.", free.number()),
        ));
    }
    blockers
}

pub(in crate::sim) fn place(world: &mut World, building: BuildingId, pad: PadId) {
    build(world, building, pad);
    for &(good, count) in &rules_of(world)[building].cost {
        let fact = world.resource_mut::<MythicalStorage>().take(good, count, StockCause::Built(building));
        journal::record(world, fact);
    }
}

/// Places a Building at no cost.
pub(in crate::sim) fn build(world: &mut World, building: BuildingId, pad: PadId) {
    let rules = rules_of(world);
    put_on_pad(world, building, pad);
    rebuild_ground(world);
    world.trigger(movement::Evict);
    if let Some(unit) = rules.unit_of(building) {
        let kind = rules.kind_id(unit);
        let at = rules.pads[pad.index()].area.center();
        let mut commands = world.commands();
        commands.despawn_unit(unit);
        commands.spawn(NewUnit {
            kind,
            id: Some(unit),
            zone: rules.zone_at(at),
            at,
            facing: Vec2::Y,
            base_hp: rules[kind].hp,
        });
    }
    journal::record(world, Fact::Placed { building, pad });
}

/// Puts a Building on a pad, and leaves the ground and the units as they are.
pub(in crate::sim) fn put_on_pad(world: &mut World, building: BuildingId, pad: PadId) {
    let work = Work::initial(&rules_of(world)[building], world.resource::<Clock>().0);
    spawn(world, building, Site(pad), work);
}

pub(in crate::sim) fn spawn(world: &mut World, building: BuildingId, site: Site, work: Work) {
    let entity = world.spawn((site, work)).id();
    world.resource_mut::<BuildingEntities>().0[building.index()] = Some(entity);
}

#[derive(Event)]
pub(in crate::sim) struct Destroy {
    pub(in crate::sim) building: BuildingId,
    pub(in crate::sim) by: UnitId,
}

/// Frees the Building's pad. Its job is lost, with all of the inputs.
pub(super) fn destroy(
    trigger: Trigger<Destroy>,
    placed: Query<(&Site, &Work)>,
    mut entities: ResMut<BuildingEntities>,
    mut inventory: ResMut<Inventory>,
    mut repeating: ResMut<Repeating>,
    mut journal: ResMut<Journal>,
    mut commands: Commands,
) {
    let Destroy { building, by } = *trigger;
    let entity = entities.0[building.index()].take().expect("a Building that fights is placed");
    let (&Site(pad), &work) = placed.get(entity).expect("a placed Building has work");
    let job = if let Work::Job { recipe, .. } = work { Some(recipe) } else { None };
    if let Work::Job { slot: Some(slot), .. } = work {
        inventory[slot] = Slot::Empty;
    }
    repeating.stop(building);
    journal.record(Fact::Destroyed { building, pad, by, job });
    commands.entity(entity).despawn();
}
