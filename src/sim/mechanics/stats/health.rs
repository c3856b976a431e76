//! HP: a base value, a maximum that modifiers raise, and what is left.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{BonusSource, ItemHpBonus, ModifierSource, Modifiers};
use crate::sim::{Change, Fact, Modifier, Rules, UnitId, UnitKind, stat_changes};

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

    /// Adds an item's modifiers, and returns the fact of it.
    pub(in crate::sim) fn grant(
        &mut self,
        modifiers: &mut Modifiers,
        rules: &Rules,
        unit: UnitId,
        source: BonusSource,
    ) -> Fact {
        self.swap_item(modifiers, modifiers.with_item(rules, source), rules, unit, source)
    }

    /// Removes an item's modifiers, and returns the fact of it.
    pub(in crate::sim) fn revoke(
        &mut self,
        modifiers: &mut Modifiers,
        rules: &Rules,
        unit: UnitId,
        source: BonusSource,
    ) -> Fact {
        self.swap_item(modifiers, modifiers.without(ModifierSource::Item(source)), rules, unit, source)
    }

    fn swap_item(
        &mut self,
        modifiers: &mut Modifiers,
        after: Modifiers,
        rules: &Rules,
        unit: UnitId,
        source: BonusSource,
    ) -> Fact {
        let before = std::mem::replace(self, self.under(rules, &after));
        let hp = Change { before: before.current, after: self.current };
        let max_hp = Change { before: before.max, after: self.max };
        let changes = stat_changes(rules.kind_of(unit), modifiers, &after);
        *modifiers = after;
        Fact::Bonus { unit, source, gained: modifiers.has(source), hp, max_hp, changes }
    }

    /// The HP that the unit would have if its modifiers became `modifiers`. A change of them never kills.
    ///
    /// By the Baseline's rule a higher maximum adds as much current HP, and a lower one only clamps it (GFR-031).
    /// Without `equipping_heals` the unit keeps its share of the maximum. That is counted in whole points of base HP,
    /// so that changing gear back and forth neither heals nor drains it.
    pub fn under(self, rules: &Rules, modifiers: &Modifiers) -> Self {
        let max = modifiers.max_hp(self.base);
        let current = if rules.equipping_heals {
            self.current.saturating_add(max.saturating_sub(self.max)).min(max)
        } else if self.current == 0 || max == self.max {
            self.current
        } else {
            let of_base = u64::from(self.current) * u64::from(self.base) / u64::from(self.max);
            (of_base * u64::from(max)).div_ceil(self.base.into()).max(1) as u32
        };
        Self { current, max, ..self }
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

/// A unit's HP and the items and boosts that affect it, as a snapshot holds them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct StoredHealth {
    current: u32,
    base: u32,
    bonuses: Vec<ItemHpBonus>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    boosts: Vec<Modifier>,
}

impl StoredHealth {
    pub(in crate::sim) fn of(Health { current, base, .. }: Health, modifiers: &Modifiers) -> Self {
        Self { current, base, bonuses: modifiers.bonuses(base).collect(), boosts: modifiers.boosts().collect() }
    }

    pub(in crate::sim) fn restore(self, rules: &Rules, kind: &UnitKind) -> (Health, Modifiers) {
        let mut modifiers = Modifiers::of_kind(kind);
        for bonus in self.bonuses {
            modifiers.add_item(rules, bonus.source);
        }
        for boost in self.boosts {
            modifiers.add(boost);
        }
        (Health { current: self.current, base: self.base, max: modifiers.max_hp(self.base) }, modifiers)
    }
}
