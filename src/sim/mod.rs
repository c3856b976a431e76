//! The simulation: every rule of play, and nothing else.
//!
//! Orders come in through [`give`], time through the [`Tick`] schedule, and what happened goes out
//! through the [`Journal`]. [`Game`] reads the state, and a [`Snapshot`] holds all of it. Nothing
//! here knows of windows, input, files or the wall clock, so the same orders give the same game.

mod ai;
mod buildings;
mod colliders;
mod combat;
mod commands;
mod defeat;
mod equipment;
mod forecast;
mod game;
mod health;
mod inventory;
mod journal;
mod levers;
mod mechanics;
mod morale;
mod movement;
mod navigation;
mod order;
mod outfit;
mod production;
mod quests;
mod remedies;
mod schedule;
mod sight;
mod skills;
mod snapshot;
mod storage;
mod units;

use bevy::{app::App, ecs::world::World};
pub use colliders::Subject;
pub use combat::Hit;
pub use forecast::{Forecast, Task};
pub use game::{BuildingView, Game, UnitView};
pub use health::{BonusSource, Health};
pub use inventory::{Piece, Serial, Slot, SlotId};
pub use journal::{Change, Entry, Fact, Journal, StockCause};
pub use levers::Levers;
pub use mechanics::{Mechanics, Own};
pub use order::{Blocker, Order, give};
pub use outfit::{Outfit, dress};
pub use quests::QuestState;
pub use schedule::{Phase, Settle, Tick};
pub use skills::SkillState;
pub use snapshot::Snapshot;
pub use units::{Intent, Life, Stats};

use crate::rules::Rules;

/// Raise this with any change after which an old recording would not verify.
const REVISION: u32 = 1;

/// An extension's is added to the core's, so a change to either shows.
pub fn revision(rules: &Rules) -> u32 {
    REVISION + rules.extension.as_ref().map_or(0, |extension| extension.revision())
}

/// Replaces the game in `world` with a fresh one under its rules.
pub fn begin(world: &mut World) {
    let rules = units::rules_of(world);
    Snapshot::opening(&rules).restore(world);
    rules.extension.iter().for_each(|extension| extension.begin(world));
}

/// Opens a fresh game under `rules`.
pub fn plugin(rules: Rules) -> impl Fn(&mut App) + Send + Sync {
    move |app| {
        app.insert_resource(rules.clone()).add_plugins((
            schedule::plugin,
            ai::plugin,
            movement::plugin,
            colliders::plugin,
            morale::plugin,
            combat::plugin,
            defeat::plugin,
            production::plugin,
            quests::plugin,
        ));
        rules.extension.iter().for_each(|extension| extension.install(app));
        begin(app.world_mut());
    }
}
