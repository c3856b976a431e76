//! The state of a game of Depths, apart from Storage, jobs and Quests, which the shared mechanics hold.
//!
//! A field marked `#[serde(skip)]` is stored by `stored.rs`.

use std::collections::{BTreeMap, BTreeSet};

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Carried, Seen, floor::Floor};
use crate::{
    data::{Id, Ticks},
    games::depths::rules::{
        AbilityId, Cell, Depths, Direction, Grid, Ground, KindId, Place, PotionEffect, PotionId, Profile, SpecialId,
        Stat, Station, Stats, TierId, steps_between,
    },
    sim::{Dice, GoodId},
};

#[derive(Resource, Serialize, Deserialize)]
pub struct State {
    pub level: u32,
    /// XP towards the next level.
    pub xp: u32,
    /// The points spent on each stat.
    pub points: Stats,
    /// Every ability learned, also those that an upgrade has replaced.
    #[serde(skip)]
    pub learned: BTreeSet<AbilityId>,
    /// How many Tiers are cleared. This may exceed the number of Tiers after an edit removes some, so that no progress
    /// is lost if they are restored.
    pub cleared: usize,
    /// How many of each Potion the player last chose, whether or not they are in Storage now.
    pub loadout: Vec<u32>,
    /// One record for each Tier.
    pub records: Vec<Record>,

    pub(super) workstation: Ground,
    /// The Diver's position: on the dive's floor if there is a dive, and otherwise in the Workstation.
    pub at: Cell,
    pub facing: Direction,
    pub visiting: Option<Station>,
    /// A finished dive stays here until the player dismisses its result screen.
    pub dive: Option<Dive>,
}

/// A Tier's statistics over all dives into it. The field names are part of the save format.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Record {
    pub dives: u32,
    pub deaths: u32,
    pub turns: u32,
    pub time: Ticks,
    pub potions: u32,
    /// The Diver's level on first clearing the Tier.
    pub level: Option<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct Dive {
    pub tier: TierId,
    pub floor: Floor,
    pub(super) seen: Grid<Seen>,
    pub health: u32,
    /// The time of the Diver's next turn, on the turn-order clock of `turns.rs`.
    pub(super) ready_at: u64,
    pub turns: u32,
    /// Each active Potion, and how many of the Diver's turns it has left.
    pub effects: BTreeMap<PotionId, u32>,

    /// How many of each Potion the dive began with.
    pub brought: Vec<u32>,
    /// How many of each Potion are left.
    pub belt: Vec<u32>,
    /// The Crystals collected. They and `xp` are kept only if the Diver reaches the stairs.
    pub haul: BTreeMap<GoodId, u32>,
    pub xp: u32,

    pub(super) dice: Dice,
    pub(super) began: Ticks,
    pub ending: Option<Ending>,
    #[serde(skip)]
    pub tactics: Tactics,
}

/// The part of a dive that abilities and special attacks add.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tactics {
    /// Each ability that is not ready, and how many turns or kills it still needs.
    pub recharging: BTreeMap<AbilityId, u32>,
    /// The dash under way, and its steps left.
    pub dash: Option<(AbilityId, u32)>,
    /// How many of its own turns each stunned enemy still loses.
    pub stunned: BTreeMap<Id<Enemy>, u32>,
    /// How many of its own turns each enemy still skips its rules that have a `rest`.
    pub(super) resting: BTreeMap<Id<Enemy>, u32>,
    pub telegraphs: BTreeMap<Id<Enemy>, Telegraph>,
    /// How many enemies have been summoned.
    pub(super) summoned: u32,
}

/// A special attack that has been begun, and has not landed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Telegraph {
    pub special: SpecialId,
    pub tiles: Vec<Cell>,
    /// It lands on the enemy's first turn after `Dive::turns` has reached this.
    pub due: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    /// The Diver reached the stairs, and gained this many levels.
    Cleared(u32),
    /// The Diver was killed by an enemy of this kind and level.
    Fell(KindId, u32),
    Left,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Enemy {
    /// Stable for the enemy's lifetime, unlike its index in `Floor::enemies`.
    pub id: Id<Enemy>,
    pub kind: KindId,
    pub level: u32,
    /// The upper left tile of its body.
    pub at: Cell,
    pub health: u32,
    pub is_alert: bool,
    pub faces_left: bool,
    pub(super) ready_at: u64,
}

impl State {
    pub(super) fn initial(rules: &Depths) -> Self {
        Self {
            level: 1,
            xp: 0,
            points: Stats::default(),
            learned: BTreeSet::new(),
            cleared: 0,
            loadout: rules.diver.potions.iter().map(|(_, potion)| potion.packed.get()).collect(),
            records: rules.tiers().map(|_| Record::default()).collect(),
            workstation: rules.tiles.workstation_ground(),
            at: Self::home(rules),
            facing: Direction::default(),
            visiting: None,
            dive: None,
        }
    }

    pub(super) fn home(rules: &Depths) -> Cell {
        rules.tiles.workstation.rows.places(Place::Start).next().expect("loading checks the Workstation")
    }

    /// The Diver's stats without Potion effects.
    pub fn stats(&self, rules: &Depths) -> Stats {
        let mut stats = Stats::default();
        for stat in Stat::ALL {
            let rule = &rules.diver.stats[stat];
            stats[stat] = rule.first.get() + self.points[stat] * rule.per_point.get();
        }
        stats
    }

    pub fn gain_levels(&mut self, rules: &Depths) {
        while let Some(needed) = rules.diver.xp_to_leave(self.level).filter(|&needed| needed <= self.xp) {
            self.level += 1;
            self.xp -= needed;
        }
    }

    pub fn unspent(&self) -> u32 {
        (self.level - 1).saturating_sub(Stat::ALL.iter().map(|&stat| self.points[stat]).sum())
    }

    /// The deepest unlocked Tier.
    pub fn deepest_tier(&self) -> TierId {
        Id::new(self.cleared.min(self.records.len() - 1))
    }

    pub fn is_finished(&self) -> bool {
        self.cleared >= self.records.len()
    }

    pub fn dungeons_cleared(&self, rules: &Depths) -> usize {
        rules.tiers().take(self.cleared).filter_map(|tier| rules.ended_by(tier)).count()
    }

    /// The total number of dives, which is also the number of the current one.
    pub fn dives(&self) -> u32 {
        self.records.iter().fold(0, |sum, record| record.dives.saturating_add(sum))
    }

    pub fn deaths(&self) -> u32 {
        self.records.iter().fold(0, |sum, record| record.deaths.saturating_add(sum))
    }
}

impl Dive {
    pub(super) fn raise(&self, rules: &Depths, mut stats: Stats) -> Stats {
        for &potion in self.effects.keys() {
            if let PotionEffect::Raise { stat, by, .. } = rules[potion].effect {
                stats[stat] += by.get();
            }
        }
        stats
    }

    pub fn is_invisible(&self, rules: &Depths) -> bool {
        self.effects.keys().any(|&potion| matches!(rules[potion].effect, PotionEffect::Invisibility { .. }))
    }

    pub fn carried(&self) -> Carried {
        Carried { xp: self.xp, crystals: self.haul.values().sum() }
    }

    pub fn is_marked(&self, cell: Cell) -> bool {
        self.tactics.telegraphs.values().any(|telegraph| telegraph.tiles.contains(&cell))
    }

    pub fn crystal_at(&self, cell: Cell) -> Option<GoodId> {
        self.floor.crystals.iter().find(|&&(at, _)| at == cell).map(|&(_, good)| good)
    }
}

impl Enemy {
    /// A Tier's own enemies have lower ids than these.
    pub(super) const GUARDIAN: Id<Self> = Id::new(100);
    pub(super) const FIRST_SUMMONED: Id<Self> = Id::new(101);

    pub(super) fn new(rules: &Depths, id: Id<Self>, kind: KindId, level: u32, at: Cell) -> Self {
        let health = rules.enemies.profile(&rules[kind], level).stats.health;
        Self { id, kind, level, at, health, is_alert: false, faces_left: false, ready_at: 0 }
    }

    pub fn is_guardian(&self) -> bool {
        self.id == Self::GUARDIAN
    }

    pub(super) fn is_summoned(&self) -> bool {
        self.id >= Self::FIRST_SUMMONED
    }

    pub fn body(&self, rules: &Depths) -> impl Iterator<Item = Cell> + use<> {
        rules[self.kind].body(self.at)
    }

    /// The tile of its body that is nearest to `cell`.
    pub fn nearest_tile(&self, rules: &Depths, cell: Cell) -> Cell {
        rules[self.kind].nearest_tile(self.at, cell)
    }

    pub fn covers(&self, rules: &Depths, cell: Cell) -> bool {
        self.nearest_tile(rules, cell) == cell
    }

    /// The steps from its body to `cell` if nothing were in the way.
    pub fn gap_to(&self, rules: &Depths, cell: Cell) -> u32 {
        steps_between(self.nearest_tile(rules, cell), cell)
    }

    pub fn profile(&self, rules: &Depths) -> Profile {
        rules.enemies.profile(&rules[self.kind], self.level)
    }
}
