//! A game's built-in players, and what is told of their games.

use serde_json::{Map, Value};

use super::{Figures, Pilot};
use crate::sim::{Game, QuestId};

pub trait Bots {
    /// Their names. The first is the default.
    fn styles(&self) -> Vec<String>;
    fn player(&self, style: usize, bot_goal: BotGoal) -> Box<dyn Pilot + Send>;
    fn has_reached(&self, game: Game, bot_goal: BotGoal) -> bool;
    /// Ends the sentence "It gave up …".
    fn where_stuck(&self, style: usize, game: Game) -> String;

    /// What the game adds to the result of `autoplay`.
    fn standing(&self, _: Game) -> Map<String, Value> {
        Map::new()
    }

    /// How a game has gone, for the terminal and for reports.
    fn figures(&self, _: Game) -> Vec<Figures> {
        Vec::new()
    }

    /// What in a bot's finished game the designer should look at.
    fn warnings(&self, _: Game) -> Vec<String> {
        Vec::new()
    }
}

/// How far a built-in player is to go.
#[derive(Clone, Copy)]
pub struct BotGoal {
    /// How often to play the game through.
    pub rounds: u32,
    /// Where to stop in the last round, short of its end.
    pub until: Option<QuestId>,
}

impl Default for BotGoal {
    fn default() -> Self {
        Self { rounds: 1, until: None }
    }
}
