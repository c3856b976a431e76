//! Depths in scripts, recordings, saves and reports, and its built-in player.

mod dump;
mod figures;
mod lint;
mod narration;
mod player;
mod progress;
mod steps;

use std::sync::Arc;

use bevy::ecs::prelude::*;
use serde_json::{Map, Value, json};

pub use self::{narration::name_of, player::Player};
use self::{
    progress::Progress,
    steps::{Condition, Written},
};
use super::{
    rules::Depths,
    sim::{Act, Play, View},
};
use crate::{
    files::{BadInput, Document},
    narration::Line,
    playback::{Ambition, Dialect, Figures, Pilot, Script, Step, Test, object, read},
    rules::Rules,
    sim::{Fact, Game, Own},
};

pub(super) fn is_progress(value: &Value) -> bool {
    read::<Progress>(value).is_ok()
}

impl Dialect for Depths {
    fn steps(&self, script: &Document) -> Result<Vec<Step>, BadInput> {
        Script::steps_with::<Written, Condition>(script)
    }

    fn read_order(&self, _: &Rules, step: &Value) -> Result<Own, String> {
        read::<Written>(step)?.resolve(self).map(Own::new)
    }

    fn spell_order(&self, _: &Rules, order: &Own) -> Value {
        json!(order.get::<Act>().map(|&act| Written::of(self, act)))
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

    fn standing(&self, game: Game) -> Map<String, Value> {
        object(dump::standing(View::of(game)))
    }

    fn figures(&self, game: Game) -> Vec<Figures> {
        vec![figures::of(View::of(game))]
    }

    fn warnings(&self, game: Game) -> Vec<String> {
        figures::warnings(View::of(game))
    }

    fn lint(&self, rules: &Rules) -> Vec<String> {
        lint::warnings(self, rules)
    }

    fn styles(&self) -> Vec<String> {
        vec!["explorer".into()]
    }

    fn player(&self, _: usize, ambition: Ambition) -> Box<dyn Pilot + Send> {
        Box::new(Player::new(ambition))
    }

    fn has_reached(&self, game: Game, ambition: Ambition) -> bool {
        player::has_reached(View::of(game), ambition)
    }

    fn where_stuck(&self, game: Game) -> String {
        player::where_stuck(View::of(game))
    }

    fn at_stake(&self, game: Game) -> Option<String> {
        let dive = View::of(game).under_way()?;
        Some(format!(
            "Under other rules her dive into Tier {} cannot go on: its {} are lost, and its Potions come back.",
            dive.tier.number(),
            dive.carried()
        ))
    }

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
        Play::within(world, |play| progress.lay_over(play));
    }
}
