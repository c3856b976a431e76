//! What a game's own orders, conditions and facts are called in scripts, recordings and the log.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Script, Step, narration::Line};
use crate::{
    data::files::{BadInput, Document},
    sim::{Custom, Fact, Game, Rules, Test},
};

const NOT_ITS_OWN: &str = "this belongs to another game than the scenario's";

/// Every method has a default, which suits a game with no orders or facts of its own.
pub trait ScriptFormat {
    /// Reads a script that may use the game's own steps; see [`Script::steps_with`].
    fn steps(&self, script: &Document) -> Result<Vec<Step>, BadInput> {
        Script::shared_steps(script)
    }

    fn read_order(&self, _: &Rules, _step: &Value) -> Result<Custom, String> {
        Err(NOT_ITS_OWN.into())
    }

    /// Writes one of the game's own orders as a script step's value: the inverse of `read_order`.
    fn write_order(&self, _: &Rules, _: &Custom) -> Value {
        Value::Null
    }

    fn read_condition(&self, _: &Rules, _: &Value) -> Result<Test, String> {
        Err(NOT_ITS_OWN.into())
    }

    /// Lets the game reword any fact's log line. `usual` is the shared wording.
    fn retell(&self, _: &Rules, _: &Fact, usual: Option<Line>) -> Option<Line> {
        usual
    }

    /// The fields that the game adds to the state dump.
    fn state(&self, _: Game) -> Map<String, Value> {
        Map::new()
    }
}

/// The fields of a JSON object.
pub fn object(value: Value) -> Map<String, Value> {
    if let Value::Object(fields) = value { fields } else { Map::new() }
}

/// Deserializes a step, a condition or saved progress as the game's own type.
pub fn read<'v, T: Deserialize<'v>>(value: &'v Value) -> Result<T, String> {
    T::deserialize(value).map_err(|error| error.to_string())
}
