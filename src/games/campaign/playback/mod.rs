//! The campaign in scripts, recordings, saves and reports, and its bots.

mod bot;
mod cues;
mod dump;
mod figures;
pub(super) mod lint;
mod narration;
mod progress;
mod steps;

use std::sync::Arc;

use bevy::{app::App, ecs::prelude::*};
use serde_json::{Map, Value, json};

pub use self::bot::Bot;
use self::{progress::Progress, steps::ScriptOrder};
use super::{
    rules::Campaign,
    sim::{Act, View},
};
use crate::{
    data::{
        Checker, Id,
        files::{BadInput, Document},
    },
    games::campaign::rules::StoryCondition,
    playback::{BotGoal, Bots, Figures, Pilot, SaveFormat, Script, ScriptFormat, Step, narration::Line, object, read},
    sim,
    sim::{Custom, Fact, Game, Rules, Test},
};

pub(super) fn is_progress(value: &Value) -> bool {
    read::<Progress>(value).is_ok()
}

impl Bots for Campaign {
    fn styles(&self) -> Vec<String> {
        self.hero.classes.ids().map(|class| self.key(class).to_string()).collect()
    }

    fn stats(&self) -> Vec<String> {
        self.hero.attributes.keys().map(ToString::to_string).collect()
    }

    fn bot(&self, style: usize, bot_goal: BotGoal) -> Box<dyn Pilot + Send> {
        Box::new(Bot::new(Id::new(style), bot_goal))
    }

    fn has_reached(&self, game: Game, bot_goal: BotGoal) -> bool {
        bot::has_reached(View::of(game), bot_goal)
    }

    fn where_stuck(&self, _: usize, game: Game) -> String {
        let view = View::of(game);
        format!("in {}, as a {}, at the goal \"{}\"", self[view.zone()].name, view.title(), view.goal())
    }

    fn extra_results(&self, game: Game) -> Map<String, Value> {
        object(dump::standing(View::of(game)))
    }

    fn figures(&self, game: Game) -> Vec<Figures> {
        figures::of(View::of(game))
    }

    fn warnings(&self, game: Game) -> Vec<String> {
        figures::warnings(View::of(game))
    }
}

impl SaveFormat for Campaign {
    fn summary(&self, game: Game) -> String {
        let view = View::of(game);
        let chapter = view.step().map_or("the story told", |step| &self[*self[step].chapter].name);
        format!("{}, {chapter}, {}, {}", view.title(), self[view.journey.difficulty].name, game.now().clock())
    }

    fn progress(&self, game: Game) -> Value {
        json!(Progress::of(View::of(game)))
    }

    fn check_progress(&self, rules: &Rules, progress: &Value) -> Result<(), String> {
        let mut trial = App::new();
        read::<Progress>(progress)?.restore_into(trial.add_plugins(sim::plugin(rules.clone())).world_mut(), self)
    }

    fn resume(&self, world: &mut World, progress: &Value) {
        read::<Progress>(progress)
            .and_then(|progress| progress.restore_into(world, self))
            .expect("loading has tried this");
    }

    fn at_stake(&self, game: Game) -> Option<String> {
        let view = View::of(game);
        let begun = view.escort().map(|_| "escort").or(view.is_in_fight().then_some("fight"))?;
        Some(format!("Under other rules her {begun} cannot go on, and she wakes at her last rest."))
    }
}

impl ScriptFormat for Campaign {
    fn steps(&self, script: &Document) -> Result<Vec<Step>, BadInput> {
        Script::steps_with::<ScriptOrder, StoryCondition>(script)
    }

    fn read_order(&self, rules: &Rules, step: &Value) -> Result<Custom, String> {
        let order = read::<ScriptOrder>(step)?;
        Checker::default().verdict_on(&order)?;
        order.resolve(rules, self).map(Custom::new)
    }

    fn write_order(&self, rules: &Rules, order: &Custom) -> Value {
        json!(order.get::<Act>().map(|&act| ScriptOrder::of(rules, self, act)))
    }

    fn read_condition(&self, rules: &Rules, condition: &Value) -> Result<Test, String> {
        let condition = read::<StoryCondition>(condition)?;
        let mut check = Checker::default();
        self.register_tables(&mut check);
        check.register_table(&rules.quests);
        check.verdict_on(&condition)?;
        Ok(Arc::new(move |game: Game| View::of(game).holds(&condition)))
    }

    fn retell(&self, rules: &Rules, fact: &Fact, usual: Option<Line>) -> Option<Line> {
        narration::retell(rules, self, fact, usual)
    }

    fn state(&self, game: Game) -> Map<String, Value> {
        object(dump::of(View::of(game)))
    }
}

impl View<'_> {
    /// The hero's level and class: "Level 5 Mage".
    pub fn title(self) -> String {
        let class = self.hero.class.map_or(&self.rules.hero.classless, |class| &self.rules[class].name);
        format!("Level {} {class}", self.hero.level)
    }
}
