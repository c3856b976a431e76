//! The rolled properties of one item: its tier, level, affixes and seal.

use serde::{Deserialize, Serialize};

use crate::{
    data::{Id, percent_of},
    games::campaign::rules::{AffixId, Campaign, GearDrop, GearId, SealId, TierId},
    sim::{Dice, GearSlotId, Rules, Stat},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ItemRoll {
    pub gear: GearId,
    pub tier: TierId,
    pub level: u32,
    pub affixes: Vec<(AffixId, u32)>,
    pub seal: Option<SealId>,
}

impl ItemRoll {
    /// Rolls the affixes for an item of this tier and level.
    pub(super) fn new(
        shared: &Rules,
        rules: &Campaign,
        dice: &mut Dice,
        gear: GearId,
        tier: TierId,
        level: u32,
    ) -> Self {
        let mut roll = Self { gear, tier, level, affixes: Vec::new(), seal: None };
        let slot = roll.gear_slot(shared, rules);
        for _ in 0..rules[tier].affixes.get() {
            let fitting = rules.loot.affixes.ids_where(|affix| affix.slots.iter().any(|own| **own == slot));
            let unused = fitting.filter(|id| roll.affixes.iter().all(|(other, _)| other != id));
            let Some(id) = dice.one_of(unused) else { break };
            let affix = &rules[id];
            let amount = affix.least.get() + dice.below(affix.most.get() - affix.least.get() + 1);
            roll.affixes.push((id, percent_of(amount, 100 + affix.per_level_percent.get() * (level - 1))));
        }
        roll
    }

    /// Rolls an entry of a loot table. Each tier is `luck_percent` as likely again as the one below it.
    pub(super) fn found(
        shared: &Rules,
        rules: &Campaign,
        dice: &mut Dice,
        entry: &GearDrop,
        level: u32,
        luck_percent: u32,
    ) -> Self {
        let suitable = |is_named: bool| {
            rules.loot.gear.ids_where(move |gear| gear.from_level.get() <= level && gear.named.is_some() == is_named)
        };
        let gear = entry.gear.as_deref().copied().or_else(|| dice.one_of(suitable(false))).unwrap_or(Id::new(0));
        let tier = entry.tier.as_deref().copied().unwrap_or_else(|| {
            let at_least = entry.at_least.as_deref().copied();
            let weight =
                |id: TierId| (0..id.index()).fold(rules[id].weight.get(), |weight, _| percent_of(weight, luck_percent));
            let allowed = rules.loot.tiers.ids().filter(|&id| Some(id) >= at_least);
            dice.weighted(allowed.map(|id| (id, weight(id)))).or(at_least).unwrap_or(Id::new(0))
        });
        let named_percent = rules[tier].named_percent.get();
        let is_named = entry.gear.is_none() && named_percent > 0 && dice.chance(named_percent);
        let named = is_named.then(|| dice.one_of(suitable(true))).flatten();
        Self::new(shared, rules, dice, named.unwrap_or(gear), tier, level)
    }

    /// The piece one level higher. Each affix that grows with the level gains at least 1.
    pub fn tempered(&self, rules: &Campaign) -> Self {
        let grown = |&(affix, amount): &(AffixId, u32)| {
            let step = u64::from(rules[affix].per_level_percent.get());
            let percent = 100 + step * u64::from(self.level - 1);
            (affix, amount.saturating_add((u64::from(amount) * step).div_ceil(percent) as u32))
        };
        Self { level: self.level + 1, affixes: self.affixes.iter().map(grown).collect(), ..self.clone() }
    }

    pub(super) fn gear_slot(&self, shared: &Rules, rules: &Campaign) -> GearSlotId {
        shared[*rules[self.gear].item].gear_slot().expect("loading checks that gear can be worn")
    }

    /// The tier, the base item and the first affix: "Blessed Sickle of Warding". A named piece has only its name.
    pub fn name(&self, shared: &Rules, rules: &Campaign) -> String {
        if let Some(named) = &rules[self.gear].named {
            return named.name.clone();
        }
        let suffix = self.affixes.first().map_or("", |&(affix, _)| &rules[affix].name);
        format!("{} {} {suffix}", rules[self.tier].name, shared[*rules[self.gear].item].name).trim().into()
    }

    fn scaled(&self, rules: &Campaign, base: u32) -> u32 {
        percent_of(base, 100 + rules.loot.per_level_percent.get() * (self.level - 1))
    }

    /// The item's modifiers: those of its base item, then its affixes, then its socketed seal.
    pub fn bonuses(&self, rules: &Campaign) -> impl Iterator<Item = (Stat, u32)> {
        let own = rules[self.gear].gives.iter().map(|(&stat, amount)| (stat, self.scaled(rules, amount.get())));
        let sealed =
            self.seal.into_iter().flat_map(|seal| &rules[seal].gives).map(|(&stat, amount)| (stat, amount.get()));
        own.chain(self.affixes.iter().map(|&(affix, amount)| (rules[affix].stat, amount))).chain(sealed)
    }

    pub fn price(&self, rules: &Campaign) -> u32 {
        self.scaled(rules, rules[self.tier].price.get())
    }
}
