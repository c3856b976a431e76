//! The strategy game. It has no rule but the shared mechanics, so the Baseline, `siege`, `trolls` and every copy of
//! them differ only in their data.

mod bot;
mod doctrine;
mod goals;
pub mod plan;
mod saving;
pub mod tactics;
mod ui;

use std::sync::Arc;

use bevy::app::App;
use include_dir::{Dir, include_dir};
use serde_json::Value;

pub use self::{
    bot::Style,
    doctrine::{Bot, Doctrine},
    goals::{has_reached_goal, is_decided, shortfall},
};
use crate::{
    data::Checker,
    playback::{BotGoal, Bots, GameDefinition, GameType, Pilot, SaveFormat, ScriptFormat, cues::Cues},
    sim::{
        Definitions, Game, GameRules,
        mechanics::{ai, auras, combat, effects, inventory, movement, production, quests, stats, statuses, triggers},
    },
};

pub(super) static BASELINE: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/baseline");
static SIEGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/siege");
static TROLLS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/trolls");

pub const GAME: GameType = GameType {
    name: "strategy",
    scenarios: &[("baseline", &[&BASELINE]), ("siege", &[&BASELINE, &SIEGE]), ("trolls", &[&BASELINE, &TROLLS])],
    files: &[],
    is_flat: false,
    resolve,
    is_its_progress: saving::is_its_progress,
    ui: ui::plugin,
};

pub struct Strategy {
    keeps_saves: bool,
}

fn resolve(check: &mut Checker, _: Value, rules: &Definitions) -> Option<Arc<dyn GameDefinition>> {
    let spawns = || rules.spawns.iter().map(|(_, spawn)| spawn);
    if let Some(reserve) = spawns().find(|spawn| spawn.in_reserve) {
        let key = format!("map.reserves.{}", rules.kinds.key(reserve.kind));
        check.complain(&key, "a strategy game numbers new units as they appear, so it has no use for `reserves`");
    }
    if !spawns()
        .any(|spawn| rules.sides[rules.kinds[spawn.kind].side].player && rules.kinds[spawn.kind].structure.is_none())
    {
        check.complain("map.spawns", "the player has no unit");
    }
    Some(Arc::new(Strategy { keeps_saves: rules.keeps_saves }))
}

impl GameRules for Strategy {
    fn install(&self, app: &mut App) {
        app.add_plugins((
            stats::plugin,
            effects::plugin,
            ai::plugin,
            movement::plugin,
            auras::plugin,
            combat::plugin,
            combat::stat_rules::plugin,
            statuses::plugin,
            inventory::plugin,
            production::plugin,
            quests::plugin,
            triggers::plugin,
        ));
    }
}

impl ScriptFormat for Strategy {}

impl Cues for Strategy {}

impl GameDefinition for Strategy {
    fn save_format(&self) -> Option<&dyn SaveFormat> {
        self.keeps_saves.then_some(self)
    }

    fn reports_fights(&self) -> bool {
        true
    }
}

impl Bots for Strategy {
    fn styles(&self) -> Vec<String> {
        Doctrine::ALL.map(Doctrine::name).into()
    }

    fn bot(&self, style: usize, _: BotGoal) -> Box<dyn Pilot + Send> {
        Box::new(Bot::new(Doctrine::ALL[style]))
    }

    fn has_reached(&self, game: Game, _: BotGoal) -> bool {
        has_reached_goal(game)
    }

    fn where_stuck(&self, style: usize, game: Game) -> String {
        Doctrine::ALL[style].where_stuck(game)
    }
}
