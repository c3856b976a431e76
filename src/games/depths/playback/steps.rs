//! What `Do(…)` and `Holds(…)` can hold in a script or a recording. These names are the format: add to
//! them, but never rename one.

use serde::{Deserialize, Serialize};

use crate::{
    data::files::{Name, Whole},
    games::depths::{
        rules::{Cell, Depths, Direction, Stat, Station},
        sim::{Act, View},
    },
};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Order", deny_unknown_fields)]
pub(super) enum ScriptOrder {
    Step(Direction),
    Wait,
    Drink(Name),
    Leave,
    Visit(Station),
    Close,
    Pack(Name),
    Unpack(Name),
    Spend(Stat),
    Dive(Whole),
    Craft(Name),
    Learn(Name),
    Use(Name),
    /// An ability, and the tile of its target.
    UseOn(Name, Cell),
}

impl ScriptOrder {
    pub(super) fn of(rules: &Depths, act: Act) -> Self {
        match act {
            Act::Step(way) => Self::Step(way),
            Act::Wait => Self::Wait,
            Act::Drink(potion) => Self::Drink(rules.key(potion).clone()),
            Act::Craft(potion) => Self::Craft(rules.key(potion).clone()),
            Act::Learn(ability) => Self::Learn(rules.key(ability).clone()),
            Act::Use(ability, None) => Self::Use(rules.key(ability).clone()),
            Act::Use(ability, Some(at)) => Self::UseOn(rules.key(ability).clone(), at),
            Act::Leave => Self::Leave,
            Act::Visit(station) => Self::Visit(station),
            Act::Close => Self::Close,
            Act::Pack(potion) => Self::Pack(rules.key(potion).clone()),
            Act::Unpack(potion) => Self::Unpack(rules.key(potion).clone()),
            Act::Spend(stat) => Self::Spend(stat),
            Act::Dive(tier) => Self::Dive(Whole(tier.number() as u64)),
        }
    }

    pub(super) fn resolve(self, rules: &Depths) -> Result<Act, String> {
        Ok(match self {
            Self::Step(way) => Act::Step(way),
            Self::Wait => Act::Wait,
            Self::Drink(potion) => Act::Drink(rules.find(&potion)?),
            Self::Craft(potion) => Act::Craft(rules.find(&potion)?),
            Self::Learn(ability) => Act::Learn(rules.find(&ability)?),
            Self::Use(ability) => Act::Use(rules.find(&ability)?, None),
            Self::UseOn(ability, at) => Act::Use(rules.find(&ability)?, Some(at)),
            Self::Leave => Act::Leave,
            Self::Visit(station) => Act::Visit(station),
            Self::Close => Act::Close,
            Self::Pack(potion) => Act::Pack(rules.find(&potion)?),
            Self::Unpack(potion) => Act::Unpack(rules.find(&potion)?),
            Self::Spend(stat) => Act::Spend(stat),
            Self::Dive(Whole(number)) => {
                Act::Dive((rules.tiers().find(|tier| tier.number() as u64 == number)).ok_or_else(|| {
                    format!("there is no Tier {number}; they count from 1 to {}", rules.tiers().count())
                })?)
            }
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) enum Condition {
    /// A dive is under way.
    Below,
    /// At least this many Tiers are cleared.
    Cleared(Whole),
    /// The Diver is at least this level.
    Level(Whole),
}

impl Condition {
    pub(super) fn holds(&self, view: View) -> bool {
        match *self {
            Self::Below => view.under_way().is_some(),
            Self::Cleared(Whole(tiers)) => view.state.cleared as u64 >= tiers,
            Self::Level(Whole(level)) => u64::from(view.state.level) >= level,
        }
    }
}
