//! What a game's own orders, conditions and facts are called in scripts, recordings and the log.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Script, Step, narration::Line};
use crate::{
    data::files::{BadInput, Document},
    sim::{Custom, Fact, Game, Rules},
};

const NOT_ITS_OWN: &str = "this is an extension's, and the scenario has none";

/// A condition of a script, ready to be asked.
pub type Test = Arc<dyn Fn(Game) -> bool + Send + Sync>;

/// A game with no orders or facts of its own needs none of these.
pub trait ScriptFormat {
    /// Reads a script that may have its own steps; see [`Script::steps_with`].
    fn steps(&self, script: &Document) -> Result<Vec<Step>, BadInput> {
        Script::shared_steps(script)
    }

    fn read_order(&self, _: &Rules, _step: &Value) -> Result<Custom, String> {
        Err(NOT_ITS_OWN.into())
    }

    fn spell_order(&self, _: &Rules, _: &Custom) -> Value {
        Value::Null
    }

    fn read_condition(&self, _: &Rules, _: &Value) -> Result<Test, String> {
        Err(NOT_ITS_OWN.into())
    }

    /// Any fact in the game's own words, which may be the `usual` ones.
    fn retell(&self, _: &Rules, _: &Fact, usual: Option<Line>) -> Option<Line> {
        usual
    }

    /// What it adds to the state dump.
    fn state(&self, _: Game) -> Map<String, Value> {
        Map::new()
    }
}

/// The fields of a JSON object.
pub fn object(value: Value) -> Map<String, Value> {
    if let Value::Object(fields) = value { fields } else { Map::new() }
}

/// A step, a condition or progress, as the game's own type.
pub fn read<'v, T: Deserialize<'v>>(value: &'v Value) -> Result<T, String> {
    T::deserialize(value).map_err(|error| error.to_string())
}
