//! Modifiers, and the formulas that apply them to a base value. Percentages of one stat add up.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    data::{Ticks, percent_of},
    sim::{ItemId, Rules, Stat},
};

/// The cap on a stat's total: far above any real value, and low enough that adding two cannot overflow.
const MAX_TOTAL: u32 = 1_000_000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Modifier {
    pub source: ModifierSource,
    pub stat: Stat,
    pub amount: u32,
    /// When the modifier ends, if it does so by itself.
    pub until: Option<Ticks>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ModifierSource {
    Item(BonusSource),
    /// A game's own rules, which work these out from their own state. Snapshots do not store them.
    Game,
}

/// An item that affects a unit. A unit has each at most once, which is why Flags do not stack.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum BonusSource {
    Gear(ItemId),
    Aura(ItemId),
}

impl BonusSource {
    pub fn item(self) -> ItemId {
        let (Self::Gear(item) | Self::Aura(item)) = self;
        item
    }
}

/// The HP that one item adds to a unit.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ItemHpBonus {
    pub source: BonusSource,
    pub hp: u32,
}

/// All of a unit's modifiers, oldest first.
#[derive(Component, Debug, Clone, Default, PartialEq)]
pub struct Modifiers(Vec<Modifier>);

impl Modifiers {
    pub const NONE: Self = Self(Vec::new());

    pub fn add(&mut self, modifier: Modifier) {
        self.0.push(modifier);
    }

    /// Adds modifiers that a game's own rules have worked out.
    pub fn add_from_game(&mut self, amounts: impl IntoIterator<Item = (Stat, u32)>) {
        for (stat, amount) in amounts.into_iter().filter(|&(_, amount)| amount > 0) {
            self.add(Modifier { source: ModifierSource::Game, stat, amount, until: None });
        }
    }

    /// Adds the modifiers of an item. Gear and auras share this one rule (GFR-031).
    pub fn add_item(&mut self, rules: &Rules, source: BonusSource) {
        for (stat, amount) in rules[source.item()].modifiers() {
            self.add(Modifier { source: ModifierSource::Item(source), stat, amount, until: None });
        }
    }

    pub(in crate::sim) fn remove(&mut self, source: ModifierSource) {
        self.0.retain(|modifier| modifier.source != source);
    }

    /// Replaces the modifiers from a game's own rules with those in `other`.
    pub fn copy_from_game(&mut self, other: &Self) {
        self.remove(ModifierSource::Game);
        self.0.extend(other.0.iter().filter(|modifier| modifier.source == ModifierSource::Game));
    }

    pub(super) fn has_expired(&self, now: Ticks) -> bool {
        self.0.iter().any(|modifier| modifier.until.is_some_and(|until| until <= now))
    }

    pub(super) fn remove_expired(&mut self, now: Ticks) {
        self.0.retain(|modifier| modifier.until.is_none_or(|until| now < until));
    }

    pub fn has(&self, source: BonusSource) -> bool {
        self.items().any(|(own, _)| own == source)
    }

    /// The items whose auras affect this unit.
    pub fn auras(&self) -> impl Iterator<Item = ItemId> {
        self.items().filter_map(|(source, _)| match source {
            BonusSource::Aura(item) => Some(item),
            BonusSource::Gear(_) => None,
        })
    }

    /// Each item that affects the unit, with its percentage of HP, which may be 0.
    fn items(&self) -> impl Iterator<Item = (BonusSource, u32)> {
        self.0.iter().filter_map(|modifier| match *modifier {
            Modifier { source: ModifierSource::Item(source), stat: Stat::MaxHp, amount, .. } => Some((source, amount)),
            _ => None,
        })
    }

    /// Each item's share of `base_hp` is rounded by itself (GFR-036).
    pub fn bonuses(&self, base_hp: u32) -> impl Iterator<Item = ItemHpBonus> {
        self.items().map(move |(source, percent)| ItemHpBonus { source, hp: percent_of(base_hp, percent) })
    }

    pub fn max_hp(&self, base_hp: u32) -> u32 {
        self.bonuses(base_hp).fold(base_hp, |sum, bonus| sum.saturating_add(bonus.hp))
    }

    pub fn total(&self, stat: Stat) -> u32 {
        let amounts = self.0.iter().filter(|modifier| modifier.stat == stat).map(|modifier| modifier.amount);
        amounts.fold(0, u32::saturating_add).min(MAX_TOTAL)
    }

    /// `base`, raised by the percentage in `stat`.
    pub fn raised(&self, base: u32, stat: Stat) -> u32 {
        percent_of(base, 100 + self.total(stat))
    }

    /// A distance or a speed, raised by the percentage in `stat`.
    pub fn raised_length(&self, base: impl Into<f32>, stat: Stat) -> f32 {
        base.into() * (100 + self.total(stat)) as f32 / 100.0
    }

    pub fn raised_time(&self, base: impl Into<Ticks>, stat: Stat) -> Ticks {
        Ticks(self.raised(base.into().0 as u32, stat).into())
    }

    /// `base`, shortened by the percentage of extra speed in `stat`, to the nearest tick.
    pub fn shortened_time(&self, base: impl Into<Ticks>, stat: Stat) -> Ticks {
        let speed = u64::from(100 + self.total(stat));
        Ticks((base.into().0 * 100 + speed / 2) / speed)
    }

    /// `percent` of a unit's damage, with `Might` added to its `base` and `Damage` on top.
    pub fn damage(&self, base: u32, percent: u32) -> u32 {
        percent_of(base + self.total(Stat::Might), self.raised(percent, Stat::Damage))
    }

    pub fn attack_every(&self, base: impl Into<Ticks>) -> Ticks {
        self.shortened_time(base, Stat::AttackSpeed).max(Ticks(1))
    }
}
