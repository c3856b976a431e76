//! `enemies.ron`: the kinds of enemy, how they scale with level, and their behaviours as lists of rules.

use serde::{Deserialize, Serialize};

use super::{Amount, Cell, Chance, Level, Positive, Reach, Special, Stats, Steps};
use crate::data::{
    Check, Checker, Count, Ref, Table,
    files::{Name, Whole},
    is_default, percent_of, written,
};

/// Caps an enemy's speed at any level, which bounds the work of one turn.
const MAX_SPEED: u32 = 100;

written! {
    struct Enemies {
        #[serde(default, skip_serializing)]
        _version as "version": Whole,
        /// How many steps beyond its `range` an alert enemy keeps track of the Diver.
        patience: Steps,
        growth: Growth,
        behaviours: Table<Behaviour>,
        kinds: Table<Kind>,
        #[serde(default, skip_serializing_if = "Table::is_empty")]
        specials: Table<Special>,
    }

    /// What an enemy gains for each level after the first.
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
        /// How to fight it, for its tooltip.
        #[serde(skip_serializing_if = "Option::is_none")]
        note: Option<String>,
        /// The side of its square body, in tiles.
        #[serde(default, skip_serializing_if = "is_default")]
        size: Count<1, 3>,
        /// The sprite of what it shoots.
        #[serde(skip_serializing_if = "Option::is_none")]
        missile: Option<Name>,
        /// It heals by this share of the damage of its blows.
        #[serde(default, skip_serializing_if = "is_default")]
        drain_percent: Count<0, 1000>,
        #[serde(default, skip_serializing_if = "is_default")]
        ignores_terrain: bool,
        /// Neither invisibility nor terrain hides the Diver from it.
        #[serde(default, skip_serializing_if = "is_default")]
        senses: bool,
    }

    struct Rule {
        #[serde(default)]
        when: Vec<When>,
        /// With no `chance`, the rule applies whenever its conditions hold.
        chance: Option<Chance>,
        does: Does,
        /// After following this rule, the enemy follows none that has a `rest` for this many of its turns.
        #[serde(skip_serializing_if = "Option::is_none")]
        rest: Option<Steps>,
    }

    #[derive(Clone, Copy)]
    enum When {
        /// The enemy has noticed the Diver, and has not lost track since.
        Alert,
        /// The enemy is alert, and at most this many steps from the Diver.
        Within(Steps),
        /// The enemy has at most this percentage of its health.
        Hurt(Chance),
    }

    enum Does {
        /// A melee attack, possible only from an adjacent tile.
        Attack,
        Chase,
        Flee,
        Roam,
        Rest,
        /// Chases by up to this many tiles in one turn.
        Sprint(Reach),
        /// An attack from up to this many tiles away, along a line with nothing in it.
        Shoot(Reach),
        /// Goes to a doorway on the Diver's way to the stairs, or onto the stairs, and stands there.
        Block,
        Special(Ref<Special>),
    }
}

/// A priority list: the enemy follows the first rule that applies and can be carried out.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Behaviour(pub Vec<Rule>);

impl Check for Behaviour {
    fn check(&self, check: &mut Checker) {
        self.0.check(check);
    }
}

impl Behaviour {
    pub fn can(&self, test: impl Fn(&Does) -> bool) -> bool {
        self.0.iter().any(|rule| test(&rule.does))
    }
}

impl Kind {
    pub fn is_large(&self) -> bool {
        self.size.get() > 1
    }

    /// The tiles that its body covers when its upper left one is `at`.
    pub fn body(&self, at: Cell) -> impl Iterator<Item = Cell> + use<> {
        let side = self.size.get() as i32;
        (0..side * side).map(move |index| at + Cell::new(index % side, index / side))
    }

    /// Every `at` from which its body would cover `cell`.
    pub fn placings_over(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        self.body(Cell::ZERO).map(move |offset| cell - offset)
    }

    /// The tile of its body that is nearest to `cell`.
    pub fn nearest_tile(&self, at: Cell, cell: Cell) -> Cell {
        cell.clamp(at, at + self.size.get() as i32 - 1)
    }
}

/// An enemy's stats and rewards, derived from its kind and level.
#[derive(Clone, Copy)]
pub struct Profile {
    pub stats: Stats,
    pub range: u32,
    pub xp: u32,
    pub loot_chance: u32,
    /// The enemy drops the rarest result of this many loot rolls.
    pub loot_draws: u32,
}

impl Enemies {
    pub fn profile(&self, kind: &Kind, level: u32) -> Profile {
        let growth = &self.growth;
        let gained = level - 1;
        let grown = |first: u32, percent: u32| percent_of(first, 100 + gained * percent);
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
