//! The strategy game. It is the shared mechanics and nothing more, so the Baseline, `trolls` and every copy of
//! them differ only in their data.

mod bot;
pub mod tactics;
mod ui;

use std::sync::Arc;

use bevy::app::App;
use include_dir::{Dir, include_dir};
use serde_json::Value;

pub use self::bot::{Style, all_quests_complete};
use crate::{
    data::Checker,
    playback::{BotGoal, Bots, GameDefinition, GameType, Pilot, ScriptFormat},
    sim::{
        Definitions, Game, GameRules,
        mechanics::{ai, auras, combat, effects, movement, production, quests, stats},
    },
};

pub(super) static BASELINE: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/baseline");
static TROLLS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/trolls");

pub const GAME: GameType = GameType {
    name: "strategy",
    scenarios: &[("baseline", &[&BASELINE]), ("trolls", &[&BASELINE, &TROLLS])],
    files: &[],
    is_flat: false,
    resolve,
    is_its_progress: |_| false,
    ui: ui::plugin,
};

pub struct Strategy;

fn resolve(check: &mut Checker, _: Value, rules: &Definitions) -> Option<Arc<dyn GameDefinition>> {
    let spawns = || rules.spawns.iter().map(|(_, spawn)| spawn);
    if let Some(reserve) = spawns().find(|spawn| spawn.in_reserve) {
        let key = format!("map.reserves.{}", rules.kinds.key(reserve.kind));
        check.complain(&key, "no unit appears during a strategy game, so it has no use for `reserves`");
    }
    if !spawns().any(|spawn| rules.sides[rules.kinds[spawn.kind].side].player) {
        check.complain("map.spawns", "the player has no unit");
    }
    Some(Arc::new(Strategy))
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
            production::plugin,
            quests::plugin,
        ));
    }
}

impl ScriptFormat for Strategy {}

impl GameDefinition for Strategy {
    fn reports_fights(&self) -> bool {
        true
    }
}

impl Bots for Strategy {
    fn styles(&self) -> Vec<String> {
        Style::ALL.map(Style::name).into()
    }

    fn bot(&self, style: usize, _: BotGoal) -> Box<dyn Pilot + Send> {
        Box::new(Style::ALL[style])
    }

    fn has_reached(&self, game: Game, _: BotGoal) -> bool {
        all_quests_complete(game)
    }

    fn where_stuck(&self, style: usize, game: Game) -> String {
        Style::ALL[style].where_stuck(game)
    }
}
