//! Everything that a stat, a passive, gear or a blessing can add to.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::Amount;

/// A set of modifiers: how much is added to each effect.
pub type Effects = IndexMap<Effect, Amount>;

macro_rules! effects {
    ($($name:ident: $unit:literal $words:literal,)*) => {
        /// These names are part of the scenario and save formats. New ones go last.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Effect { $($name,)* }

        impl Effect {
            pub const COUNT: usize = [$(Self::$name,)*].len();

            /// The modifier as a line of a tooltip: "+8% damage".
            pub fn describe(self, amount: u32) -> String {
                match self { $(Self::$name => format!("+{amount}{} {}", $unit, $words),)* }
            }
        }
    };
}

effects! {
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
