//! Modifiers, and the formulas that apply them to a base value. Percentages of one stat add up.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    data::{Ticks, percent_of},
    sim::{Cause, Gives, ItemId, Rules, Stat, UnitKind},
};

/// The cap on a stat's total: far above any real value, and low enough that adding two cannot overflow.
const MAX_TOTAL: u32 = 1_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Modifier {
    pub source: ModifierSource,
    pub stat: Stat,
    pub amount: u32,
    /// When the modifier ends, if it does so by itself.
    pub until: Option<Ticks>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum ModifierSource {
    /// What every unit of the kind has.
    Kind,
    Item(BonusSource),
    /// An [`Effect::Boost`](crate::sim::Effect::Boost), which ends by itself.
    Boost(Cause),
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

    /// The modifiers of a new unit of `kind`.
    pub fn of_kind(kind: &UnitKind) -> Self {
        let innate = |(stat, amount)| Modifier { source: ModifierSource::Kind, stat, amount, until: None };
        Self(kind.gives.iter().map(innate).collect())
    }

    /// These modifiers and those of an item, for a preview.
    pub fn with_item(&self, rules: &Rules, source: BonusSource) -> Self {
        let mut after = self.clone();
        if !after.has(source) {
            after.add_item(rules, source);
        }
        after
    }

    pub fn without(&self, source: ModifierSource) -> Self {
        let mut after = self.clone();
        after.remove(source);
        after
    }

    /// The modifiers that end by themselves.
    pub fn boosts(&self) -> impl Iterator<Item = Modifier> {
        self.0.iter().copied().filter(|modifier| modifier.until.is_some())
    }

    /// Adds a boost. It replaces what the same cause gave to the same stats, so that boosts do not stack.
    pub fn add_boost(&mut self, cause: Cause, gives: &Gives, until: Ticks) {
        let source = ModifierSource::Boost(cause);
        for (stat, amount) in gives.iter() {
            self.0.retain(|old| (old.source, old.stat) != (source, stat));
            self.add(Modifier { source, stat, amount, until: Some(until) });
        }
    }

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
        self.remove_where(|other| other == source);
    }

    pub(in crate::sim) fn remove_where(&mut self, is_unwanted: impl Fn(ModifierSource) -> bool) {
        self.0.retain(|modifier| !is_unwanted(modifier.source));
    }

    /// Replaces the modifiers from a game's own rules with those in `other`.
    pub fn copy_from_game(&mut self, other: &Self) {
        self.remove(ModifierSource::Game);
        self.0.extend(other.0.iter().filter(|modifier| modifier.source == ModifierSource::Game));
    }

    pub(super) fn has_expired(&self, now: Ticks) -> bool {
        self.boosts().any(|modifier| modifier.until <= Some(now))
    }

    /// Removes the boosts from `source` that have ended by `now`.
    pub(super) fn remove_expired(&mut self, source: ModifierSource, now: Ticks) {
        self.0.retain(|modifier| modifier.source != source || modifier.until.is_none_or(|until| now < until));
    }

    pub(in crate::sim) fn remove_boosts(&mut self) {
        self.0.retain(|modifier| modifier.until.is_none());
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
        self.items().map(move |(source, percent)| {
            let flat = self.flat_hp(|giver| giver == ModifierSource::Item(source));
            ItemHpBonus { source, hp: percent_of(base_hp, percent) + flat }
        })
    }

    /// A game's own `Life` modifiers are left out, since that game puts them in `base_hp`.
    pub fn max_hp(&self, base_hp: u32) -> u32 {
        let boosted = base_hp + self.flat_hp(|giver| matches!(giver, ModifierSource::Boost(_)));
        self.bonuses(base_hp).fold(boosted, |sum, bonus| sum.saturating_add(bonus.hp))
    }

    fn flat_hp(&self, counts: impl Fn(ModifierSource) -> bool) -> u32 {
        let life = self.0.iter().filter(|modifier| modifier.stat == Stat::Life && counts(modifier.source));
        life.map(|modifier| modifier.amount).sum()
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

    /// What is left of a hit after `Armor`.
    pub fn damage_taken(&self, damage: u32) -> u32 {
        percent_of(damage, 100 - self.total(Stat::Armor).min(100))
    }

    pub fn attack_every(&self, base: impl Into<Ticks>) -> Ticks {
        self.shortened_time(base, Stat::AttackSpeed).max(Ticks(1))
    }
}
