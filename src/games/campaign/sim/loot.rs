//! Loot: rolling what enemies and chests drop, and picking it up.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::{Event, ItemRoll, Play};
use crate::{
    data::{Id, Ticks, within},
    games::campaign::rules::{Chance, Effect, GearId, LootTable, TierId, ZoneId, share},
    sim::GoodId,
};

/// A drop cannot be picked up for this long, so that the player sees it.
const SETTLING: Ticks = Ticks(15);
/// How far from its source a drop lands, in metres.
const SCATTER: f32 = 1.3;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Drop {
    pub zone: ZoneId,
    pub at: Vec2,
    pub since: Ticks,
    pub find: Find,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Find {
    Goods(GoodId, u32),
    Gear(ItemRoll),
}

impl Play<'_> {
    pub(super) fn drop_loot(&mut self, spoils: &LootTable, at: Vec2, level: u32) {
        let rules = self.rules;
        let is_lucky =
            |play: &mut Self, chance: Option<Chance>| chance.is_none_or(|chance| play.state.dice.chance(chance.get()));
        for goods in &spoils.goods {
            if is_lucky(self, goods.chance) {
                // Coin is the only good whose amount grows with the level.
                let growth =
                    if *goods.good == *rules.loot.coin { rules.loot.per_level_percent.get() * (level - 1) } else { 0 };
                self.leave_at(at, Find::Goods(*goods.good, share(goods.amount.get(), 100 + growth)));
            }
        }
        for find in &spoils.gear {
            if is_lucky(self, find.chance) {
                let suitable = rules.loot.gear.ids_where(|gear| gear.from_level.get() <= level);
                let gear =
                    find.gear.as_deref().copied().or_else(|| self.state.dice.one_of(suitable)).unwrap_or(Id::new(0));
                let tier =
                    find.tier.as_deref().copied().unwrap_or_else(|| self.roll_tier(find.at_least.as_deref().copied()));
                let make = self.roll_item(gear, tier, level);
                self.leave_at(at, Find::Gear(make));
            }
        }
    }

    pub(super) fn leave_at(&mut self, near: Vec2, find: Find) {
        let wanted = near + self.state.dice.direction() * SCATTER;
        let game = self.core.game();
        let at = [wanted, near]
            .into_iter()
            .find(|&at| game.is_walkable(at) && game.is_clear(near, at))
            .unwrap_or(self.here());
        self.state.journey.drops.push(Drop { zone: self.state.journey.zone, at, since: self.now, find });
    }

    fn roll_tier(&mut self, at_least: Option<TierId>) -> TierId {
        let luck = self.rules[self.state.journey.difficulty].luck_percent.get();
        let odds = self
            .rules
            .loot
            .tiers
            .iter()
            .map(|(id, tier)| (id, (0..id.index()).fold(tier.weight.get(), |weight, _| share(weight, luck))));
        self.state.dice.weighted(odds.filter(|&(id, _)| Some(id) >= at_least)).or(at_least).unwrap_or(Id::new(0))
    }

    pub(super) fn roll_item(&mut self, gear: GearId, tier: TierId, level: u32) -> ItemRoll {
        let mut make = ItemRoll { gear, tier, level, affixes: Vec::new(), seal: None };
        let rules = self.rules;
        let slot = self.view().slot_of(&make);
        for _ in 0..rules[tier].affixes.get() {
            let fitting = rules.loot.affixes.ids_where(|affix| affix.slots.iter().any(|own| **own == slot));
            let unused = fitting.filter(|id| make.affixes.iter().all(|(other, _)| other != id));
            let Some(id) = self.state.dice.one_of(unused) else { break };
            let least = rules[id].least.get();
            let most = rules[id].most.get();
            let growth = rules[id].per_level_percent.get();
            let roll = least + self.state.dice.below(most - least + 1);
            make.affixes.push((id, share(roll, 100 + growth * (level - 1))));
        }
        make
    }

    /// Picks up the drops within the hero's reach. Gear stays on the ground while the Inventory is full.
    pub(super) fn pick_up(&mut self) {
        let here = self.here();
        let zone = self.state.journey.zone;
        let now = self.now;
        if !self.state.journey.drops.iter().any(|drop| drop.zone == zone) {
            return;
        }
        let reach = self.view().sheet().farther(self.rules.hero.pickup, Effect::Pickup);
        loop {
            let slot = self.core.game().empty_slot();
            let is_at_hand =
                |drop: &Drop| drop.zone == zone && drop.since + SETTLING <= now && within(here, drop.at, reach);
            let fits = |drop: &Drop| slot.is_some() || matches!(drop.find, Find::Goods(..));
            let Some(index) = self.state.journey.drops.iter().position(|drop| is_at_hand(drop) && fits(drop)) else {
                return;
            };
            match (self.state.journey.drops.remove(index).find, slot) {
                (Find::Goods(good, amount), _) => self.collect_goods(good, amount),
                (Find::Gear(make), slot) => {
                    let serial = self.register(make.clone());
                    self.stow(slot.expect("it fits"), serial);
                    self.tell(Event::PickedUp(make));
                }
            }
        }
    }

    pub(super) fn collect_goods(&mut self, good: GoodId, amount: u32) {
        self.core.change_stock(good, amount.into(), "picked up");
        self.tell(Event::CollectedGoods { good, amount });
    }
}
