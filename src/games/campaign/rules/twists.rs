//! Twists: the ways in which a power of its own, a material or a named piece of gear changes an ability.

use super::{Chance, Percent, written};
use crate::{
    data::{Count, Metres, Ref, Seconds},
    sim::Status,
};

written! {
    #[derive(Debug, Clone, Copy, PartialEq)]
    enum Ability {
        Dodge,
        Power,
        Skill,
        Ultimate,
    }

    /// Each `damage_percent` is of the hero's damage, but for that of an echo.
    enum Twist {
        /// Each enemy that is struck bursts, and hurts all within `radius`.
        Explode { radius: Metres, damage_percent: Percent },
        /// The same, but only for enemies that have the status already.
        Shatter { status: Ref<Status>, radius: Metres, damage_percent: Percent },
        /// A bolt jumps from the nearest enemy that is struck through `count` others.
        Chain { count: Count<1, 20>, damage_percent: Percent },
        Afflict(Ref<Status>),
        /// Draws enemies this far towards the ability's origin, from as far beyond its edge.
        Pull(Metres),
        /// The area goes on giving the status to every enemy in it.
        Ground { status: Ref<Status>, seconds: Seconds },
        /// The same, along a strip from where the hero stood.
        Trail { status: Ref<Status>, seconds: Seconds, width: Metres },
        /// The ability lands again, for this share of its own damage.
        Echo { after: Seconds, damage_percent: Percent },
        /// The ability also lands this many degrees to each side.
        Fan(Count<1, 180>),
        /// The hero leaps away from her aim, unless the ability itself moves her.
        Blink(Metres),
        /// A shield, as a share of the hero's maximum HP. It adds to the ability's own.
        Ward(Percent),
        /// Heals this share of the hero's maximum HP.
        Mend(Chance),
        /// Nothing can hit the hero for this long.
        Evade(Seconds),
        /// Takes time off another ability's cooldown.
        Recharge(Ability, Seconds),
    }
}
