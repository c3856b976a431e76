//! Placing Buildings, which is free, instant and permanent (GFR-002).

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Work;
use crate::{
    data::Id,
    sim::{
        Blocker, BuildingId, Fact, Game, PadId, journal,
        mechanics::{movement, movement::navigation::Ground},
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

pub(in crate::sim) fn check_place(game: Game, building: BuildingId, pad: PadId) -> Vec<Blocker> {
    let name = &game.rules[building].name;
    if let Some(placed) = game.building(building) {
        let cause = format!("The {name} already stands on pad {}, and Buildings cannot be moved.", placed.pad.number());
        return Blocker::alone(cause, "Use it where it is.");
    }
    let Some(other) = game.building_on(pad) else { return Vec::new() };
    let free = game.free_pads().next().expect("a scenario has a pad for every Building");
    Blocker::alone(
        format!("Pad {} is taken by the {}.", pad.number(), game.rules[other].name),
        format!("Choose a free pad, such as pad {}.", free.number()),
    )
}

pub(in crate::sim) fn put_on_pad(world: &mut World, building: BuildingId, pad: PadId) {
    let work = Work::initial(&rules_of(world)[building], world.resource::<Clock>().0);
    spawn(world, building, Site(pad), work);
}

pub(in crate::sim) fn place(world: &mut World, building: BuildingId, pad: PadId) {
    put_on_pad(world, building, pad);
    rebuild_ground(world);
    world.trigger(movement::Evict);
    journal::record(world, Fact::Placed { building, pad });
}

pub(in crate::sim) fn spawn(world: &mut World, building: BuildingId, site: Site, work: Work) {
    let entity = world.spawn((site, work)).id();
    world.resource_mut::<BuildingEntities>().0[building.index()] = Some(entity);
}

/// Rebuilds the walkable ground and its navigation mesh around the placed Buildings.
pub(in crate::sim) fn rebuild_ground(world: &mut World) {
    let game = Game::of(world);
    let footprints = game.buildings().map(|building| building.area);
    let ground = Ground::new(game.rules.bounds, footprints, game.rules.combat.body_radius);
    world.insert_resource(ground);
}
