//! The stats that gear, levels, passives and shrines can raise, as files name them.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::data::{Check, Checker, Count, listed};

/// How much something adds to each stat.
pub type StatBonuses = IndexMap<Stat, Count<0, 100_000>>;

macro_rules! stats {
    ($($name:ident: $unit:literal $words:literal,)*) => {
        /// These names are part of the scenario format, and the words beside each say what it raises. New ones go last.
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
    Range: "%" "attack range",
    Evasion: "%" "chance to evade a plain attack",
}

/// The stats that the shared mechanics act on by themselves. The others need a game's own rules.
const SHARED_STATS: [Stat; 12] = {
    use Stat::*;
    [Damage, Might, AttackSpeed, Range, MoveSpeed, Armor, Life, Regeneration, Drain, Burst, Area, Cooldown]
};

/// What a `gives` adds to each stat, in the order of its file.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Gives(Vec<(Stat, u32)>);

impl Gives {
    pub(in crate::sim) fn read(check: &mut Checker, bonuses: &StatBonuses) -> Self {
        for stat in bonuses.keys().filter(|stat| !SHARED_STATS.contains(stat)) {
            let choices = listed(SHARED_STATS.map(|stat| format!("{stat:?}")));
            let cause = format!("{stat:?} does nothing in a strategy game, whose stats are {choices}");
            check.complain(&format!("gives.{stat:?}").to_lowercase(), cause);
        }
        Self(bonuses.iter().map(|(&stat, amount)| (stat, amount.get())).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = (Stat, u32)> {
        self.0.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn amount(&self, stat: Stat) -> u32 {
        self.iter().find(|&(given, _)| given == stat).map_or(0, |(_, amount)| amount)
    }

    /// Each bonus in the strategy game's words, such as "+40% damage".
    pub fn in_words(&self) -> impl Iterator<Item = String> {
        self.iter().map(|(stat, amount)| match stat {
            Stat::Armor => format!("{amount}% off each hit"),
            Stat::Life => format!("+{amount} max HP"),
            Stat::Burst => format!("+{amount}% Skill damage"),
            Stat::Area => format!("+{amount}% Skill radius"),
            Stat::Cooldown => format!("+{amount}% Skill recharge speed"),
            _ => stat.describe(amount),
        })
    }
}
