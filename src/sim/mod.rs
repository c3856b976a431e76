//! The simulation: the rules of play that games share, and nothing else.
//!
//! Orders come in through [`give`], time through the [`Tick`] schedule, and what happened goes out
//! through the [`Journal`]. [`Game`] reads the state, and a [`Snapshot`] holds all of it. Nothing
//! here knows of windows, input, files or the wall clock, so the same orders give the same game.

mod area;
mod colliders;
mod commands;
mod dice;
mod game;
mod game_rules;
mod journal;
pub mod mechanics;
mod oldest_first;
mod order;
mod remedies;
mod rules;
mod schedule;
mod shared_state;
mod snapshot;
mod units;

use bevy::{app::App, ecs::world::World};

pub use self::{
    area::AreaShape,
    colliders::Subject,
    commands::SimCommands,
    dice::Dice,
    game::{BuildingView, Game},
    game_rules::{Custom, GameRules},
    journal::{Change, Entry, Fact, Journal, StockCause},
    mechanics::{
        ai::{
            Destination, Raid, Stance, StandingOrders, Waypoint,
            definitions::{Flee, Guard},
        },
        auras::definitions::Aura,
        combat::{
            Hit, Hits,
            defeat::WIPE_HEALING,
            definitions::{Attack, Combat, Side, SideId, Structure, UnitKind, UnitKindId},
        },
        conditions::{
            Condition, Test,
            definitions::{Vocabulary, WrittenCondition},
        },
        effects::{Cause, Effect, UnitFilter, definitions::EffectSource, waves::Wave},
        inventory::{
            Inventory, ItemInstance, Outfit, Serial, Slot, SlotId,
            definitions::{GearSlot, GearSlotId, Item, ItemId, Purpose},
            dress, fighting_worth,
        },
        movement::navigation::{Ground, LANE_CLEARANCE},
        production::{
            Forecast, Task,
            definitions::{Building, BuildingId, Generation, Good, GoodId, Recipe, RecipeId, Thing},
        },
        quests::{
            QuestState,
            definitions::{Choice, ChoiceId, FeatId, Quest, QuestEvent, QuestFeat, QuestId},
        },
        skills::{
            SkillState,
            definitions::{Skill, SkillId},
        },
        stats::{
            BonusSource, Health, ItemHpBonus, Modifier, ModifierSource, Modifiers, Stats,
            definitions::{Gives, Stat, StatBonuses},
            stat_changes,
        },
        statuses::definitions::{Status, StatusId},
        triggers::{
            GameOver,
            definitions::{ScenarioTrigger, TriggerId},
        },
        walls::Walls,
    },
    oldest_first::OldestFirst,
    order::{Blocker, Order, give},
    rules::*,
    schedule::{Clock, Phase, Settle, Tick},
    shared_state::SharedState,
    snapshot::Snapshot,
    units::{Home, Intent, Life, NewUnit, Roster, Unit, UnitId, UnitView, Units, nearest},
};

/// Raise this with any change after which an old recording would not verify.
const REVISION: u32 = 1;

/// The shared mechanics' revision plus the game's own, so that raising either changes the result.
pub fn revision(rules: &Rules) -> u32 {
    REVISION + rules.game_rules.revision()
}

/// Replaces the game in `world` with a fresh one under its rules.
pub fn begin(world: &mut World) {
    let rules = units::rules_of(world);
    Snapshot::initial(&rules).restore(world);
    for (id, building) in rules.buildings.iter() {
        if let Some(pad) = building.starts_on {
            mechanics::production::buildings::build(world, id, pad);
            world.flush();
            world.run_schedule(Settle);
        }
    }
    rules.game_rules.begin(world);
    world.flush();
}

/// A plugin that installs the simulation and starts a new game under `rules`.
pub fn plugin(rules: Rules) -> impl Fn(&mut App) + Send + Sync {
    move |app| {
        app.insert_resource(rules.clone()).add_plugins((schedule::plugin, colliders::plugin, units::spawning::plugin));
        rules.game_rules.install(app);
        begin(app.world_mut());
    }
}
