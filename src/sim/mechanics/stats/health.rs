//! HP: a base value, a maximum that modifiers raise, and what is left.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{BonusSource, ItemHpBonus, ModifierSource, Modifiers};
use crate::sim::{Change, Fact, Rules, UnitId};

#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub struct Health {
    current: u32,
    base: u32,
    max: u32,
}

impl Health {
    pub(in crate::sim) fn full(base: u32) -> Self {
        Self { current: base, base, max: base }
    }

    pub fn current(self) -> u32 {
        self.current
    }

    pub fn base(self) -> u32 {
        self.base
    }

    pub fn max(self) -> u32 {
        self.max
    }

    /// Adds an item's modifiers, which raises current and maximum HP by the same amount.
    pub(in crate::sim) fn grant(
        &mut self,
        modifiers: &mut Modifiers,
        rules: &Rules,
        unit: UnitId,
        source: BonusSource,
    ) -> Fact {
        let before = *self;
        modifiers.add_item(rules, source);
        self.max = modifiers.max_hp(self.base);
        self.current = self.current.saturating_add(self.max - before.max);
        self.change_from(before, unit, source, true)
    }

    /// Removes an item's modifiers, and clamps current HP to the new maximum. The base is at least 1, so this never
    /// kills a unit.
    pub(in crate::sim) fn revoke(&mut self, modifiers: &mut Modifiers, unit: UnitId, source: BonusSource) -> Fact {
        let before = *self;
        modifiers.remove(ModifierSource::Item(source));
        self.max = modifiers.max_hp(self.base);
        self.current = self.current.min(self.max);
        self.change_from(before, unit, source, false)
    }

    fn change_from(self, before: Self, unit: UnitId, source: BonusSource, gained: bool) -> Fact {
        let hp = Change { before: before.current, after: self.current };
        let max_hp = Change { before: before.max, after: self.max };
        Fact::Bonus { unit, source, gained, hp, max_hp }
    }

    /// Works the maximum out anew. The unit keeps its missing HP, but a living unit keeps at least 1.
    pub fn rebase(&mut self, base: u32, modifiers: &Modifiers) {
        let damage = self.max - self.current;
        self.base = base.max(1);
        self.max = modifiers.max_hp(self.base);
        self.current = if self.current == 0 { 0 } else { self.max.saturating_sub(damage).max(1) };
    }

    pub(in crate::sim) fn hurt(&mut self, damage: u32) -> Change<u32> {
        self.set(self.current.saturating_sub(damage))
    }

    pub(in crate::sim) fn restore(&mut self) -> Change<u32> {
        self.set(self.max)
    }

    pub(in crate::sim) fn heal(&mut self, amount: u32) -> Change<u32> {
        self.set(self.current.saturating_add(amount).min(self.max))
    }

    fn set(&mut self, after: u32) -> Change<u32> {
        Change { before: std::mem::replace(&mut self.current, after), after }
    }
}

/// A unit's HP and the items that affect it, as a snapshot holds them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct StoredHealth {
    current: u32,
    base: u32,
    bonuses: Vec<ItemHpBonus>,
}

impl StoredHealth {
    pub(in crate::sim) fn of(Health { current, base, .. }: Health, modifiers: &Modifiers) -> Self {
        Self { current, base, bonuses: modifiers.bonuses(base).collect() }
    }

    pub(in crate::sim) fn restore(self, rules: &Rules) -> (Health, Modifiers) {
        let mut modifiers = Modifiers::default();
        for bonus in self.bonuses {
            modifiers.add_item(rules, bonus.source);
        }
        (Health { current: self.current, base: self.base, max: modifiers.max_hp(self.base) }, modifiers)
    }
}
