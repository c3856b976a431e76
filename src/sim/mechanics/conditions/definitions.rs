//! Conditions as scripts and triggers write them. These names are part of both formats.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Condition, Test};
use crate::{
    data::{Check, Checker, Id, Name, Table, Ticks, files::Whole},
    sim::{Definitions, UnitId},
};

const MAX_SECONDS: f64 = 1_000_000.0;

/// `Own` is a question of a game's own.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Condition")]
pub enum WrittenCondition<Own = Value> {
    Defeated(Name),
    Alive(Name),
    Hurt(Name),
    Idle(Name),
    Stored(Name, Whole),
    Holding(Name),
    Finished(Name),
    Complete(Name),
    Failed(Name),
    Time(f64),
    Since(Name, f64),
    Placed(Name),
    Destroyed(Name),
    Entered(Name),
    Cleared(Name),
    Wiped,
    GameOver,
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
    Holds(Own),
}

/// Names are left to [`WrittenCondition::link`], since a condition may name a unit that has yet to appear.
impl Check for WrittenCondition {
    fn check(&self, check: &mut Checker) {
        match self {
            Self::Time(seconds) | Self::Since(_, seconds) => check.measure("", *seconds, 0.0..=MAX_SECONDS, "seconds"),
            Self::All(parts) | Self::Any(parts) => parts.check(check),
            Self::Not(part) => check.field(1, part),
            _ => {}
        }
    }
}

/// What the names of a condition refer to.
pub struct Vocabulary<'a> {
    pub rules: &'a Definitions,
    pub find_unit: &'a dyn Fn(&str) -> Result<UnitId, String>,
    pub read_own: &'a dyn Fn(&Value) -> Result<Test, String>,
}

impl WrittenCondition {
    /// A faulty part is reported and replaced, so that reading can go on.
    pub fn link(&self, check: &mut Checker, names: &Vocabulary) -> Condition {
        fn find<T>(table: &Table<T>, name: &Name, ask: impl FnOnce(Id<T>) -> Condition) -> Result<Condition, String> {
            table.find(name).map(ask)
        }
        let Vocabulary { rules, find_unit, read_own } = *names;
        let mut link_each = |parts| check.list("1", parts, |check, part: &Self| part.link(check, names));
        let linked = match self {
            Self::Defeated(unit) => find_unit(unit).map(Condition::Defeated),
            Self::Alive(unit) => find_unit(unit).map(Condition::Alive),
            Self::Hurt(unit) => find_unit(unit).map(Condition::Hurt),
            Self::Idle(unit) => find_unit(unit).map(Condition::Idle),
            Self::Stored(good, count) => find(&rules.goods, good, |good| Condition::Stored(good, count.0)),
            Self::Holding(item) => find(&rules.items, item, Condition::Holding),
            Self::Finished(building) => find(&rules.buildings, building, Condition::Finished),
            Self::Complete(quest) => find(&rules.quests, quest, Condition::Complete),
            Self::Failed(quest) => find(&rules.quests, quest, Condition::Failed),
            Self::Time(seconds) => Ok(Condition::Time(Ticks::from_seconds(*seconds))),
            Self::Since(trigger, seconds) => {
                find(&rules.triggers, trigger, |trigger| Condition::Since(trigger, Ticks::from_seconds(*seconds)))
            }
            Self::Placed(building) => find(&rules.buildings, building, Condition::Placed),
            Self::Destroyed(building) => find(&rules.buildings, building, Condition::Destroyed),
            Self::Entered(zone) => find(&rules.zones, zone, Condition::Entered),
            Self::Cleared(zone) => find(&rules.zones, zone, Condition::Cleared),
            Self::Wiped => Ok(Condition::Wiped),
            Self::GameOver => Ok(Condition::GameOver),
            Self::All(parts) => Ok(Condition::All(link_each(parts))),
            Self::Any(parts) => Ok(Condition::Any(link_each(parts))),
            Self::Not(part) => Ok(Condition::Not(Box::new(check.under(1, |check| part.link(check, names))))),
            Self::Holds(own) => read_own(own).map(Condition::Own),
        };
        linked.unwrap_or_else(|cause| {
            check.complain("", cause);
            Condition::All(Vec::new())
        })
    }
}
