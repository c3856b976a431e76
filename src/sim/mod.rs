//! The simulation: every rule of play, and nothing else.
//!
//! Orders come in through [`give`], time through the [`Tick`] schedule, and what happened goes out
//! through the [`Journal`]. [`Game`] reads the state, and a [`Snapshot`] holds all of it. Nothing
//! here knows of windows, input, files or the wall clock, so the same orders give the same game.

mod colliders;
mod dice;
mod game;
mod game_rules;
mod journal;
pub mod mechanics;
mod order;
mod remedies;
mod rules;
mod schedule;
mod sim_commands;
mod snapshot;
mod units;

use bevy::{app::App, ecs::world::World};

pub use self::{
    colliders::Subject,
    dice::Dice,
    game::{BuildingView, Game, UnitView, nearest},
    game_rules::{Custom, GameRules},
    journal::{Change, Entry, Fact, Journal, StockCause},
    mechanics::{
        ai::definitions::{Flee, Guard},
        auras::definitions::Aura,
        combat::{
            Hit,
            definitions::{Attack, Combat, Side, SideId, UnitKind, UnitKindId},
        },
        inventory::{
            Outfit, Piece, Serial, Slot, SlotId,
            definitions::{GearSlot, GearSlotId, Item, ItemId, Purpose},
            dress,
        },
        production::{
            Forecast, Task,
            definitions::{Building, BuildingId, Generation, Good, GoodId, Recipe, RecipeId, Thing},
        },
        quests::{
            QuestState,
            definitions::{Feat, FeatId, Quest, QuestEvent, QuestId},
        },
        skills::{
            SkillState,
            definitions::{Area, Skill, SkillId},
        },
        stats::{BonusSource, Health},
    },
    order::{Blocker, Order, give},
    rules::*,
    schedule::{Phase, Settle, Tick},
    sim_commands::SimCommands,
    snapshot::Snapshot,
    units::{Intent, Life, Stats},
};

/// Raise this with any change after which an old recording would not verify.
const REVISION: u32 = 1;

/// The shared mechanics' revision plus the game's own, so that raising either changes the result.
pub fn revision(rules: &Rules) -> u32 {
    REVISION + rules.game.revision()
}

/// Replaces the game in `world` with a fresh one under its rules.
pub fn begin(world: &mut World) {
    let rules = units::rules_of(world);
    Snapshot::opening(&rules).restore(world);
    rules.game.begin(world);
}

/// A plugin that installs the simulation and starts a new game under `rules`.
pub fn plugin(rules: Rules) -> impl Fn(&mut App) + Send + Sync {
    move |app| {
        app.insert_resource(rules.clone()).add_plugins((schedule::plugin, colliders::plugin));
        rules.game.install(app);
        begin(app.world_mut());
    }
}
