//! The enemies' special attacks, in `enemies.ron`. Each marks its tiles first, and lands on whoever is still there.

use super::{Amount, Chance, Kind, Reach, Steps};
use crate::data::{Count, Ref, written};

written! {
    struct Special {
        name: String,
        shape: Shape,
        /// The least number of turns that the Diver has before it lands.
        #[serde(default)]
        warning: Count<1, 10>,
        #[serde(default)]
        attack_percent: Amount,
        /// How many tiles it throws the Diver away from the enemy, or drags her towards it.
        #[serde(default)]
        pushes: Steps,
        #[serde(default)]
        pulls: Steps,
        /// One of these appears on each marked tile that is free. They give no XP and no loot.
        summons: Option<Ref<Kind>>,
        /// The enemy dies of it.
        #[serde(default)]
        is_fatal as "fatal": bool,
    }

    /// An enemy begins a special attack only when its shape would cover the Diver.
    #[derive(Clone, Copy)]
    enum Shape {
        /// Along the Diver's row or column, until something solid stops it.
        Line(Reach),
        /// The tiles `from` to `to` away from the enemy's body, diagonals included.
        Around {
            #[serde(default)]
            from: Reach,
            to: Reach,
        },
        /// The Diver's tile, and `arm` more on each side, across the enemy's line of sight.
        Bar {
            range: Reach,
            #[serde(default)]
            arm: Count<0, 10>,
        },
        /// The Diver's tile, and each within `radius` of it by `chance`. One tile beside her is left clear.
        Rain {
            range: Reach,
            radius: Count<1, 10>,
            chance: Chance,
        },
        /// This many free tiles that touch the enemy, wherever the Diver is. It is meant for `summons`.
        Beside(Count<1, 8>),
    }
}
