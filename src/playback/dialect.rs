//! Where an extension meets scripts, recordings, saves and reports: what its own things are called.

use std::sync::Arc;

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Pilot, Step};
use crate::{
    files::{BadInput, Document},
    narration::Line,
    rules::{QuestId, Rules},
    sim::{Fact, Game, Own},
};

pub type Test = Arc<dyn Fn(Game) -> bool + Send + Sync>;

pub trait Dialect {
    /// Reads a script that may have its own steps; see [`Script::steps_with`](super::Script::steps_with).
    fn steps(&self, script: &Document) -> Result<Vec<Step>, BadInput>;
    fn read_order(&self, rules: &Rules, step: &Value) -> Result<Own, String>;
    fn spell_order(&self, rules: &Rules, order: &Own) -> Value;
    fn read_condition(&self, rules: &Rules, condition: &Value) -> Result<Test, String>;
    /// Any fact in its own words. The core would say the `usual`.
    fn retell(&self, rules: &Rules, fact: &Fact, usual: Option<Line>) -> Option<Line>;
    /// What it adds to the state dump.
    fn state(&self, game: Game) -> Map<String, Value>;
    /// What it adds to the result of `autoplay`.
    fn standing(&self, game: Game) -> Map<String, Value>;
    /// How a game has gone, for the terminal and for reports.
    fn figures(&self, game: Game) -> Vec<Figures>;
    /// What in a built-in player's finished game the designer should look at.
    fn warnings(&self, game: Game) -> Vec<String>;
    /// What in its files cannot happen as it is written.
    fn lint(&self, rules: &Rules) -> Vec<String>;

    /// Of its built-in players. The first is the default.
    fn styles(&self) -> Vec<String>;
    fn player(&self, style: usize, ambition: Ambition) -> Box<dyn Pilot + Send>;
    fn has_reached(&self, game: Game, ambition: Ambition) -> bool;
    /// Ends the sentence "It gave up …".
    fn where_stuck(&self, game: Game) -> String;

    /// What would be lost if the game went on from its progress alone, as a sentence.
    fn at_stake(&self, game: Game) -> Option<String>;
    /// One line about where a game stands.
    fn summary(&self, game: Game) -> String;
    /// What a save keeps by name.
    fn progress(&self, game: Game) -> Value;
    fn check_progress(&self, rules: &Rules, progress: &Value) -> Result<(), String>;
    /// Lays checked progress over a fresh game.
    fn resume(&self, world: &mut World, progress: &Value);
}

/// The fields of a JSON object.
pub fn object(value: Value) -> Map<String, Value> {
    if let Value::Object(fields) = value { fields } else { Map::new() }
}

/// A step, a condition or progress, as the extension's own type.
pub fn read<'v, T: Deserialize<'v>>(value: &'v Value) -> Result<T, String> {
    T::deserialize(value).map_err(|error| error.to_string())
}

/// How far a built-in player is to go.
#[derive(Clone, Copy)]
pub struct Ambition {
    /// How often to play the game through.
    pub rounds: u32,
    /// Where to stop in the last round, short of its end.
    pub until: Option<QuestId>,
}

impl Default for Ambition {
    fn default() -> Self {
        Self { rounds: 1, until: None }
    }
}

/// A table to be read. Recordings hold these, so fields may be added but never renamed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    pub title: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Figures {
    pub fn new<const N: usize>(title: &str, columns: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> Self {
        Self {
            title: title.into(),
            columns: columns.map(Into::into).into(),
            rows: rows.into_iter().map(Into::into).collect(),
        }
    }
}

impl std::fmt::Display for Figures {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let lines = || [&self.columns].into_iter().chain(&self.rows);
        let width =
            |column: usize| lines().filter_map(|line| Some(line.get(column)?.chars().count())).max().unwrap_or(0);
        write!(f, "{}", self.title)?;
        lines().try_for_each(|line| {
            let cells: String =
                line.iter().enumerate().map(|(column, cell)| format!("  {cell:<0$}", width(column))).collect();
            write!(f, "\n{}", cells.trim_end())
        })
    }
}
