//! A strategy game's save. All of it is in the exact moment, since nothing that is earned outlasts the game.

use bevy::ecs::world::World;
use serde_json::{Value, json};

use super::Strategy;
use crate::{
    playback::SaveFormat,
    sim::{Game, GameOver, QuestState, Rules},
};

pub(super) fn is_its_progress(progress: &Value) -> bool {
    progress.get("outcome").is_some()
}

impl SaveFormat for Strategy {
    fn summary(&self, game: Game) -> String {
        let quests = &game.rules.quests;
        let complete = quests.ids().filter(|&quest| game.quest(quest) == QuestState::Complete).count();
        let units = game.party().filter(|&unit| game.life(unit).is_alive()).count();
        let state = game.over().map_or(format!("an army of {units}"), |over| over.word().into());
        format!("{}, {state}, {complete} of {} Quests", game.now().clock(), quests.len())
    }

    fn progress(&self, game: Game) -> Value {
        json!({ "outcome": game.over().map(GameOver::word) })
    }

    fn check_progress(&self, _: &Rules, progress: &Value) -> Result<(), String> {
        is_its_progress(progress).then_some(()).ok_or_else(|| "it is not of a strategy game".into())
    }

    fn resume(&self, _: &mut World, _: &Value) {}

    fn at_stake(&self, _: Game) -> Option<String> {
        Some("Under other rules the game begins again.".into())
    }

    fn is_finished(&self, progress: &Value) -> bool {
        !progress["outcome"].is_null()
    }
}
