//! Jobs that start again by themselves, in a scenario that has `repeat_jobs`.

use std::collections::BTreeMap;

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{access_blockers, can_start, start};
use crate::sim::{Blocker, BuildingId, Fact, Game, RecipeId, journal, units::rules_of};

/// The Recipe that each Building starts whenever it is idle and has the inputs.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct Repeating(BTreeMap<BuildingId, RecipeId>);

impl Repeating {
    /// Returns the Recipe that the Building was repeating.
    pub(super) fn stop(&mut self, building: BuildingId) -> Option<RecipeId> {
        self.0.remove(&building)
    }
}

impl Game<'_> {
    pub fn repeated_at(self, building: BuildingId) -> Option<RecipeId> {
        self.resource::<Repeating>().0.get(&building).copied()
    }
}

pub(in crate::sim) fn check_repeat(game: Game, id: RecipeId, on: bool) -> Vec<Blocker> {
    let recipe = &game.rules[id];
    if !game.rules.repeat_jobs || recipe.improves {
        return Blocker::alone("Jobs do not repeat in this scenario.", "Start each job yourself.");
    }
    if on {
        access_blockers(game, id)
    } else if game.repeated_at(recipe.building) == Some(id) {
        Vec::new()
    } else {
        Blocker::alone(format!("{} is not set to repeat.", recipe.name), "Choose a Recipe that is.")
    }
}

/// A Building repeats one Recipe at most, so this replaces any other.
pub(in crate::sim) fn set_repeat(world: &mut World, recipe: RecipeId, on: bool) {
    let building = rules_of(world)[recipe].building;
    let mut repeating = world.resource_mut::<Repeating>();
    repeating.stop(building);
    repeating.0.extend(on.then_some((building, recipe)));
    journal::record(world, Fact::Repeats { recipe, on });
}

pub(super) fn any_repeating(repeating: Res<Repeating>) -> bool {
    !repeating.0.is_empty()
}

/// Buildings take their turns in the order of the file, so the first gets an input that several wait for.
pub(super) fn restart_jobs(repeating: Res<Repeating>, mut commands: Commands) {
    for &recipe in repeating.0.values() {
        commands.queue(move |world: &mut World| {
            let game = Game::of(world);
            if can_start(game, recipe) {
                start(world, recipe, game.slot_for(recipe));
            }
        });
    }
}
