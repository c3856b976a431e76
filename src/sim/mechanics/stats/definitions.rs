//! The stats that gear, levels, passives and shrines can raise, as files name them.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::data::{Check, Count};

/// How much something adds to each stat.
pub type StatBonuses = IndexMap<Stat, Count<0, 100_000>>;

macro_rules! stats {
    ($($name:ident: $unit:literal $words:literal,)*) => {
        /// These names are part of the scenario format. New ones go last.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Stat {
            $($name,)*
            /// A percentage of base HP, which files give as an item's `hp_percent`.
            #[serde(skip)]
            MaxHp,
        }

        impl Check for Stat {}

        impl Stat {
            /// A modifier as a line of a tooltip: "+8% damage".
            pub fn describe(self, amount: u32) -> String {
                match self {
                    $(Self::$name => format!("+{amount}{} {}", $unit, $words),)*
                    Self::MaxHp => format!("+{amount}% of base HP"),
                }
            }
        }
    };
}

stats! {
    Might: "" "base damage",
    Damage: "%" "damage",
    Knockback: "%" "knockback",
    BoltSize: "%" "bolt size",
    Area: "%" "area",
    Shield: "%" "shield strength",
    Intensity: "%" "status strength",
    MoveSpeed: "%" "movement speed",
    AttackSpeed: "%" "attack speed",
    CastSpeed: "%" "cast speed",
    DodgeWindow: "%" "dodge window",
    Pickup: "%" "pickup reach",
    Recovery: "%" "recovery speed",
    Duration: "%" "duration",
    Cooldown: "%" "recharge speed",
    StatusChance: "%" "status chance",
    Targeting: "%" "chance of a second target",
    Blessing: "%" "from shrines and clues",
    Life: "" "base HP",
    Armor: "%" "Physical resistance",
    Warding: "%" "Umbral resistance",
    WeakPoint: "%" "weak-point chance",
    Counter: "%" "damage after a dodge",
    Break: "%" "of an enemy's shield ignored",
    Stride: "%" "speed after attacking or casting",
    Chain: "%" "chance that a hit leaps on",
    Spread: "%" "chance that a status spreads",
    Burst: "%" "power damage",
    Drain: "%" "of damage returned as HP",
    Afterimage: "%" "damage left behind by a dodge",
    Regeneration: "" "HP a second",
    GrainFind: "%" "chance that an enemy leaves Grain",
}
