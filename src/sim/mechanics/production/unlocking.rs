//! Recipes that cannot be started until an effect unlocks them. A Recipe is locked if any effect names it.

use std::collections::BTreeSet;

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::sim::{Cause, Effect, Fact, Game, Journal, RecipeId};

#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct Unlocked(BTreeSet<RecipeId>);

impl Game<'_> {
    pub fn is_locked(self, recipe: RecipeId) -> bool {
        self.rules.sources_of(Effect::Unlock(recipe)).next().is_some()
            && !self.resource::<Unlocked>().0.contains(&recipe)
    }
}

#[derive(Event)]
pub(in crate::sim) struct Unlock {
    pub(in crate::sim) recipe: RecipeId,
    pub(in crate::sim) cause: Cause,
}

pub(super) fn unlock(trigger: Trigger<Unlock>, mut unlocked: ResMut<Unlocked>, mut journal: ResMut<Journal>) {
    let Unlock { recipe, cause } = *trigger;
    if unlocked.0.insert(recipe) {
        journal.record(Fact::Unlocked { recipe, cause });
    }
}
