//! The rolled properties of one item: its tier, level, affixes and seal.

use serde::{Deserialize, Serialize};

use crate::{
    data::percent_of,
    games::campaign::rules::{AffixId, Campaign, GearId, SealId, TierId},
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

    pub(super) fn gear_slot(&self, shared: &Rules, rules: &Campaign) -> GearSlotId {
        shared[*rules[self.gear].item].gear_slot().expect("loading checks that gear can be worn")
    }

    /// The tier, the base item and the first affix: "Blessed Sickle of Warding".
    pub fn name(&self, shared: &Rules, rules: &Campaign) -> String {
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
