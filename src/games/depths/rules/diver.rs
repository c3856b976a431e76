//! `diver.ron`: the stats, levels and Potions of the Diver (the player's character), and how damage is rolled.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Ability, Amount, Chance, Direction, Level, Positive, Steps};
use crate::{
    data::{
        Check, Checker, Count, Ref, Table,
        files::{Name, Whole},
        is_default, written,
    },
    sim::Good,
};

/// One Potion for each number key.
const MAX_POTIONS: usize = 9;

written! {
    struct Diver {
        #[serde(default, skip_serializing)]
        _version as "version": Whole,
        name: String,
        sprite: Name,
        sight: Count<1, 30>,
        stats: Stats<StatRule>,
        levels: Levels,
        damage: Damage,
        weight_limit: Count<1, 100>,
        potions: Table<Potion>,
        /// Leaving a dive gives used Potions back, as a death does.
        #[serde(default, skip_serializing_if = "is_default")]
        leaving_returns_potions: bool,
        #[serde(default, skip_serializing_if = "Table::is_empty")]
        abilities: Table<Ability>,
        /// The levels at which she can learn one more ability.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        ability_levels: Vec<Level>,
    }

    struct StatRule {
        name: String,
        first: Amount,
        per_point: Amount,
        sprite: Name,
        note: String,
    }

    /// The XP curve: level 1 takes `first` XP to complete, and each later level `more` than the one before.
    struct Levels {
        first: Positive,
        more: Amount,
        highest: Level,
    }

    struct Damage {
        spread_percent: Chance,
        critical_chance: Chance,
        critical_percent: Count<100, 1000>,
        least: Amount,
    }

    struct Potion {
        good: Ref<Good>,
        weight: Count<1, 100>,
        #[serde(default)]
        packed: Count<0, 100>,
        effect: PotionEffect,
    }

    #[derive(Clone, Copy)]
    #[serde(rename = "Effect")]
    enum PotionEffect {
        /// Restores a percentage of the Diver's maximum health.
        Heal {
            percent: Count<1, 100>,
        },
        Raise {
            stat: Stat,
            by: Positive,
            turns: Positive,
        },
        /// Ends early if the Diver attacks.
        Invisibility {
            turns: Positive,
        },
        /// Hits every visible enemy in a square around the Diver.
        Thunderbolt {
            radius: Count<1, 30>,
            attack_percent: Positive,
        },
        /// Moves the Diver to a tile at least `clearance` steps from the current tile and from every enemy, or else as
        /// far as the floor allows.
        Teleport {
            clearance: Steps,
        },
        /// Makes every ability ready.
        Recharge,
        /// Each visible enemy loses this many of its own turns.
        Stun {
            turns: Count<1, 100>,
        },
    }

    /// These names are in scripts and recordings.
    #[derive(Debug, Clone, Copy, PartialEq)]
    enum Stat {
        Health,
        Speed,
        Attack,
        Defence,
    }
}

impl Stat {
    pub const ALL: [Self; 4] = [Self::Health, Self::Speed, Self::Attack, Self::Defence];
}

/// A `T` for each stat.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stats<T = u32> {
    pub health: T,
    pub speed: T,
    pub attack: T,
    pub defence: T,
}

impl<T: Check> Check for Stats<T> {
    fn check(&self, check: &mut Checker) {
        check.field("health", &self.health);
        check.field("speed", &self.speed);
        check.field("attack", &self.attack);
        check.field("defence", &self.defence);
    }
}

impl<T> Index<Stat> for Stats<T> {
    type Output = T;

    fn index(&self, stat: Stat) -> &T {
        [&self.health, &self.speed, &self.attack, &self.defence][stat as usize]
    }
}

impl<T> IndexMut<Stat> for Stats<T> {
    fn index_mut(&mut self, stat: Stat) -> &mut T {
        match stat {
            Stat::Health => &mut self.health,
            Stat::Speed => &mut self.speed,
            Stat::Attack => &mut self.attack,
            Stat::Defence => &mut self.defence,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Pose {
    Standing,
    Walking,
    Striking,
}

impl Diver {
    pub(super) fn cross_check(&self, check: &mut Checker) {
        for (field, stat) in [("health", Stat::Health), ("speed", Stat::Speed)] {
            if self.stats[stat].first.get() == 0 {
                check.complain(&format!("stats.{field}.first"), "must be at least 1");
            }
        }
        self.check_abilities(check);
        check.at_most("potions", self.potions.len(), MAX_POTIONS);
        let mut goods = Vec::new();
        check.each("potions", &self.potions, |check, potion| {
            if goods.contains(&*potion.good) {
                check.complain("good", "another Potion already is this good");
            }
            goods.push(*potion.good);
        });
    }

    /// The XP needed to go from `level` to the next. `None` at the highest level.
    pub fn xp_to_leave(&self, level: u32) -> Option<u32> {
        (level < self.levels.highest.get()).then(|| self.levels.first.get() + (level - 1) * self.levels.more.get())
    }

    /// Left and right share the `side` sprite, which is drawn facing right.
    pub fn sprite(&self, pose: Pose, facing: Direction) -> Name {
        let pose = ["", "_walk", "_strike"][pose as usize];
        let facing = ["up", "side", "down", "side"][facing as usize];
        format!("{}{pose}_{facing}", self.sprite).into()
    }

    pub fn fallen_sprite(&self) -> Name {
        format!("{}_fallen", self.sprite).into()
    }

    pub(super) fn sprites(&self) -> impl Iterator<Item = Name> {
        let poses = [Pose::Standing, Pose::Walking, Pose::Striking].into_iter();
        let posed = poses.flat_map(|pose| {
            [Direction::Up, Direction::Down, Direction::Right].map(|facing| self.sprite(pose, facing))
        });
        posed.chain([self.fallen_sprite()])
    }
}
