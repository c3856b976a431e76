//! HP: a base value plus bonuses, each with its source. Gear and auras share one rule (GFR-031).

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::sim::{Change, Fact, ItemId, Rules, UnitId};

#[derive(Component, Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Health {
    current: u32,
    base: u32,
    bonuses: Vec<Bonus>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Bonus {
    pub source: BonusSource,
    pub hp: u32,
}

/// A unit has at most one bonus from each source, which is why Flags do not stack.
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

impl Health {
    pub(in crate::sim) fn full(base: u32) -> Self {
        Self { current: base, base, bonuses: Vec::new() }
    }

    pub fn current(&self) -> u32 {
        self.current
    }

    pub fn base(&self) -> u32 {
        self.base
    }

    pub fn max(&self) -> u32 {
        self.bonuses.iter().fold(self.base, |sum, bonus| sum.saturating_add(bonus.hp))
    }

    pub fn bonuses(&self) -> &[Bonus] {
        &self.bonuses
    }

    pub fn has(&self, source: BonusSource) -> bool {
        self.bonuses.iter().any(|bonus| bonus.source == source)
    }

    /// The items whose auras affect this unit.
    pub fn auras(&self) -> impl Iterator<Item = ItemId> {
        self.bonuses.iter().filter_map(|bonus| match bonus.source {
            BonusSource::Aura(item) => Some(item),
            BonusSource::Gear(_) => None,
        })
    }

    /// A copy with the bonus of `source` added, to preview an effect before the player chooses it.
    pub fn with(&self, rules: &Rules, source: BonusSource) -> Self {
        let mut health = self.clone();
        if !health.has(source) {
            health.add(rules, source);
        }
        health
    }

    fn add(&mut self, rules: &Rules, source: BonusSource) {
        let hp = rules[source.item()].hp.of(self.base);
        self.bonuses.push(Bonus { source, hp });
        self.current = self.current.saturating_add(hp);
    }

    /// Replaces all bonuses with those of `sources`. The unit keeps its missing HP, but a living unit keeps at least 1.
    pub(in crate::sim) fn swap_bonuses(&mut self, rules: &Rules, sources: &[BonusSource]) {
        let damage = self.max() - self.current;
        let least = self.current.min(1);
        self.bonuses.clear();
        for &source in sources.iter() {
            self.add(rules, source);
        }
        self.current = if least == 0 { 0 } else { self.max().saturating_sub(damage).max(least) };
    }

    /// Adds a bonus, which raises current and maximum HP by the same amount.
    pub(in crate::sim) fn grant(&mut self, rules: &Rules, unit: UnitId, source: BonusSource) -> Fact {
        self.change_bonus(unit, source, true, |health| health.add(rules, source))
    }

    /// Removes a bonus, and clamps current HP to the new maximum. The base is at least 1, so this never kills a unit.
    pub(in crate::sim) fn revoke(&mut self, unit: UnitId, source: BonusSource) -> Fact {
        self.change_bonus(unit, source, false, |health| {
            health.bonuses.retain(|bonus| bonus.source != source);
            health.current = health.current.min(health.max());
        })
    }

    fn change_bonus(
        &mut self,
        unit: UnitId,
        source: BonusSource,
        gained: bool,
        change: impl FnOnce(&mut Self),
    ) -> Fact {
        let hp = self.current;
        let max_hp = self.max();
        change(self);
        let hp = Change { before: hp, after: self.current };
        let max_hp = Change { before: max_hp, after: self.max() };
        Fact::Bonus { unit, source, gained, hp, max_hp }
    }

    pub(in crate::sim) fn hurt(&mut self, damage: u32) -> Change<u32> {
        self.set(self.current.saturating_sub(damage))
    }

    pub(in crate::sim) fn restore(&mut self) -> Change<u32> {
        self.set(self.max())
    }

    pub(in crate::sim) fn heal(&mut self, amount: u32) -> Change<u32> {
        self.set(self.current.saturating_add(amount).min(self.max()))
    }

    /// Changes base HP and recomputes the bonuses. The unit keeps its missing HP, but a living unit keeps at least 1.
    pub(in crate::sim) fn rebase(&mut self, rules: &Rules, base: u32) {
        let damage = self.max() - self.current;
        self.base = base;
        for bonus in self.bonuses.iter_mut() {
            bonus.hp = rules[bonus.source.item()].hp.of(base);
        }
        self.current = if self.current == 0 { 0 } else { self.max().saturating_sub(damage).max(1) };
    }

    fn set(&mut self, after: u32) -> Change<u32> {
        Change { before: std::mem::replace(&mut self.current, after), after }
    }
}
