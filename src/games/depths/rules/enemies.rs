//! `enemies.ron`: the kinds of enemy, what a level makes of one, and behaviours as lists of rules.

use serde::{Deserialize, Serialize};

use super::{Amount, Chance, Level, Positive, Stats, Steps};
use crate::data::{
    Checker, Count, Ref, Table,
    files::{Name, Whole},
    share, written,
};

/// At any level. It bounds the work of one turn.
const MAX_SPEED: u32 = 100;

written! {
    struct Enemies {
        #[serde(default, skip_serializing, rename = "version")]
        _version: Whole,
        patience: Steps,
        growth: Growth,
        behaviours: Table<Behaviour>,
        kinds: Table<Kind>,
    }

    /// For each level after the first.
    struct Growth {
        health_percent: Count<0, 1000>,
        attack_percent: Count<0, 1000>,
        speed_percent: Chance,
        xp_percent: Count<0, 1000>,
        levels_per_range: Level,
        loot_chance: Chance,
        levels_per_draw: Level,
    }

    struct Kind {
        name: String,
        sprite: Name,
        health: Positive,
        speed: Count<1, 100>,
        attack: Amount,
        defence: Amount,
        range: Steps,
        xp: Amount,
        loot_chance: Chance,
        behaviour: Ref<Behaviour>,
    }

    struct Rule {
        #[serde(default)]
        when: Vec<When>,
        /// Always, if there is none.
        chance: Option<Chance>,
        does: Does,
    }
}

/// The first rule that applies and can be followed is.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Behaviour(pub Vec<Rule>);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum When {
    /// It has noticed the Diver, and not lost her since.
    Alert,
    /// It is alert, and at most so many steps from her.
    Within(Steps),
    /// It has at most this percent of its health.
    Hurt(Chance),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Does {
    /// From the next tile.
    Attack,
    Chase,
    Flee,
    Roam,
    Rest,
}

/// All that follows from an enemy's kind and level.
#[derive(Clone, Copy)]
pub struct Profile {
    pub stats: Stats,
    pub range: u32,
    pub xp: u32,
    pub loot_chance: u32,
    /// Its loot is the rarest of so many draws.
    pub loot_draws: u32,
}

impl Enemies {
    pub(super) fn link(&self, check: &mut Checker) {
        check.each("kinds", &self.kinds, |check, kind| kind.behaviour.link(check, "behaviour", &self.behaviours));
    }

    pub fn profile(&self, kind: &Kind, level: u32) -> Profile {
        let (growth, gained) = (&self.growth, level - 1);
        let grown = |first: u32, percent: u32| share(first, 100 + gained * percent);
        Profile {
            stats: Stats {
                health: grown(kind.health.get(), growth.health_percent.get()),
                speed: grown(kind.speed.get(), growth.speed_percent.get()).min(MAX_SPEED),
                attack: grown(kind.attack.get(), growth.attack_percent.get()),
                defence: kind.defence.get(),
            },
            range: kind.range.get() + gained / growth.levels_per_range.get(),
            xp: grown(kind.xp.get(), growth.xp_percent.get()),
            loot_chance: kind.loot_chance.get() + gained * growth.loot_chance.get(),
            loot_draws: 1 + gained / growth.levels_per_draw.get(),
        }
    }
}
