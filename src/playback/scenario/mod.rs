//! Loading a scenario: its files, a tuning, and the game that they are for.

mod art;
mod copy;
mod game_type;
mod named_tunings;
mod rulebook;
mod sounds;
mod source;

use std::sync::Arc;

use bevy::prelude::*;

pub use self::{
    copy::{COPIED_TUNING, CopyError, write_copy},
    game_type::{ArtNeeded, GameDefinition, GameType, Games, tree_of},
    named_tunings::{NamedTuning, TUNINGS_FOLDER},
    rulebook::Rulebook,
    source::Source,
};
use super::{save, save::Saved};
use crate::{
    data::{looks::Looks, sounds::Sounds},
    sim,
    sim::{Game, Rules},
};

/// A scenario that is ready to play. A clone shares it.
#[derive(Resource, Clone)]
pub struct Scenario {
    pub rules: Rules,
    pub looks: Looks,
    pub sounds: Sounds,
    pub game_type: &'static GameType,
    pub game: Arc<dyn GameDefinition>,
    /// The save to resume, if any.
    pub saved: Option<Arc<Saved>>,
}

impl Scenario {
    pub fn of(game: Game<'_>) -> &Self {
        game.resource()
    }

    /// A plugin that starts the scenario's game, fresh or from its save.
    pub fn plugin(&self) -> impl Fn(&mut App) + Send + Sync + use<> {
        let scenario = self.clone();
        move |app| {
            app.insert_resource(scenario.clone()).add_plugins(sim::plugin(scenario.rules.clone()));
            save::resume(app.world_mut());
        }
    }

    /// Replaces the game in `world`, which must be of the same type.
    pub fn restart(self, world: &mut World) {
        world.insert_resource(self.rules.clone());
        world.insert_resource(self);
        sim::begin(world);
        save::resume(world);
    }
}

/// Where a game starts from.
#[derive(Clone)]
pub struct StartState {
    pub seed: u64,
    pub saved: Option<Saved>,
}

impl Default for StartState {
    fn default() -> Self {
        Self { seed: 1, saved: None }
    }
}
