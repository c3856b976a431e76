//! Depths in scripts, recordings, saves and reports, and its bot.

mod bot;
mod cues;
mod dump;
mod figures;
pub(super) mod lint;
mod narration;
mod progress;
mod steps;

use std::sync::Arc;

use bevy::ecs::prelude::*;
use serde_json::{Map, Value, json};

pub use self::{bot::Bot, narration::name_of};
use self::{
    progress::Progress,
    steps::{Condition, ScriptOrder},
};
use super::{
    rules::{Depths, Stat},
    sim::{Act, GameMut, View},
};
use crate::{
    data::files::{BadInput, Document},
    playback::{BotGoal, Bots, Figures, Pilot, SaveFormat, Script, ScriptFormat, Step, narration::Line, object, read},
    sim::{Custom, Fact, Game, Rules, Test},
};

pub(super) fn is_progress(value: &Value) -> bool {
    read::<Progress>(value).is_ok()
}

impl Bots for Depths {
    fn styles(&self) -> Vec<String> {
        vec!["explorer".into(), "brawler".into()]
    }

    fn is_meant_to_finish(&self, style: usize) -> bool {
        style == 0
    }

    fn bot(&self, style: usize, bot_goal: BotGoal) -> Box<dyn Pilot + Send> {
        Box::new(if style == 0 { Bot::new(bot_goal) } else { Bot::new(bot_goal).brawling() })
    }

    fn stats(&self) -> Vec<String> {
        Stat::ALL.map(|stat| format!("{stat:?}").to_lowercase()).into()
    }

    fn has_reached(&self, game: Game, bot_goal: BotGoal) -> bool {
        bot::has_reached(View::of(game), bot_goal)
    }

    fn where_stuck(&self, _: usize, game: Game) -> String {
        bot::where_stuck(View::of(game))
    }

    fn extra_results(&self, game: Game) -> Map<String, Value> {
        object(dump::standing(View::of(game)))
    }

    fn figures(&self, game: Game) -> Vec<Figures> {
        vec![figures::of(View::of(game))]
    }

    fn warnings(&self, game: Game) -> Vec<String> {
        figures::warnings(View::of(game))
    }
}

impl SaveFormat for Depths {
    fn summary(&self, game: Game) -> String {
        let state = View::of(game).state;
        format!(
            "Level {}, {} of {} Tiers cleared, {}",
            state.level,
            state.cleared,
            state.records.len(),
            game.now().clock()
        )
    }

    fn progress(&self, game: Game) -> Value {
        json!(Progress::of(View::of(game)))
    }

    fn check_progress(&self, rules: &Rules, progress: &Value) -> Result<(), String> {
        read::<Progress>(progress)?.check(rules)
    }

    fn resume(&self, world: &mut World, progress: &Value) {
        let progress = read::<Progress>(progress).expect("loading has checked this");
        GameMut::within(world, |play| progress.restore_into(play));
    }

    fn at_stake(&self, game: Game) -> Option<String> {
        let dive = View::of(game).under_way()?;
        Some(format!(
            "Under other rules her dive into Tier {} cannot go on: its {} are lost, and its Potions come back.",
            dive.tier.number(),
            dive.carried()
        ))
    }
}

impl ScriptFormat for Depths {
    fn steps(&self, script: &Document) -> Result<Vec<Step>, BadInput> {
        Script::steps_with::<ScriptOrder, Condition>(script)
    }

    fn read_order(&self, _: &Rules, step: &Value) -> Result<Custom, String> {
        read::<ScriptOrder>(step)?.resolve(self).map(Custom::new)
    }

    fn write_order(&self, _: &Rules, order: &Custom) -> Value {
        json!(order.get::<Act>().map(|&act| ScriptOrder::of(self, act)))
    }

    fn read_condition(&self, _: &Rules, condition: &Value) -> Result<Test, String> {
        read::<Condition>(condition)
            .map(|condition| Arc::new(move |game: Game| condition.holds(View::of(game))) as Test)
    }

    fn retell(&self, rules: &Rules, fact: &Fact, usual: Option<Line>) -> Option<Line> {
        narration::retell(rules, self, fact, usual)
    }

    fn state(&self, game: Game) -> Map<String, Value> {
        object(dump::of(View::of(game)))
    }
}
