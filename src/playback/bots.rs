//! A game's bots, and what is reported about their runs.

use serde_json::{Map, Value};

use super::{Figures, Pilot};
use crate::sim::{Game, QuestId};

pub trait Bots {
    /// The names of the bots' play styles. The first is the default.
    fn styles(&self) -> Vec<String>;
    /// Whether `check` should expect that style to finish. One that only shows what careless play costs is left out.
    fn is_meant_to_finish(&self, _style: usize) -> bool {
        true
    }

    fn bot(&self, style: usize, bot_goal: BotGoal) -> Box<dyn Pilot + Send>;
    fn has_reached(&self, game: Game, bot_goal: BotGoal) -> bool;
    /// Ends the sentence "It gave up …".
    fn where_stuck(&self, style: usize, game: Game) -> String;

    /// The names of what a bot can spend all its points on. A game that has any also has both [`Route`]s.
    fn stats(&self) -> Vec<String> {
        Vec::new()
    }

    /// What the game adds to the result of `autoplay`.
    fn extra_results(&self, _: Game) -> Map<String, Value> {
        Map::new()
    }

    /// Tables of the game's progress, for the terminal and for reports.
    fn figures(&self, _: Game) -> Vec<Figures> {
        Vec::new()
    }

    /// Problems in a bot's finished run that the designer should look at.
    fn warnings(&self, _: Game) -> Vec<String> {
        Vec::new()
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Route {
    /// Does all that there is to do
    #[default]
    Thorough,
    /// Goes straight for its goal, fights what is on the way, and does nothing optional
    Direct,
}

/// How far a bot should play, and how.
#[derive(Clone, Copy)]
pub struct BotGoal {
    /// How many of the game's rounds to play, such as difficulties or dungeons.
    pub rounds: u32,
    /// The Quest to stop at in the last round, instead of playing to the end.
    pub until: Option<QuestId>,
    pub route: Route,
    /// The one of [`Bots::stats`] that gets every point.
    pub stat: Option<usize>,
}

impl Default for BotGoal {
    fn default() -> Self {
        Self { rounds: 1, until: None, route: Route::default(), stat: None }
    }
}
