//! Gear: each item's rolled properties, and equipping, selling, stashing and socketing items.

use serde::{Deserialize, Serialize};

use super::{Event, Play, View};
use crate::{
    games::campaign::rules::{AffixId, Campaign, Effect, GearId, SealId, SiteKind, TierId, share},
    sim::{Blocker, BuildingId, GearSlotId, GoodId, ItemId, Piece, Rules, Serial, SlotId, Thing},
};

/// The rolled properties of one item.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ItemRoll {
    pub gear: GearId,
    pub tier: TierId,
    pub level: u32,
    pub affixes: Vec<(AffixId, u32)>,
    pub seal: Option<SealId>,
}

impl ItemRoll {
    /// The tier, the base item and the first affix: "Blessed Sickle of Warding".
    pub fn name(&self, core: &Rules, rules: &Campaign) -> String {
        let suffix = self.affixes.first().map_or("", |&(affix, _)| &rules[affix].name);
        format!("{} {} {suffix}", rules[self.tier].name, core[*rules[self.gear].item].name).trim().into()
    }

    fn scaled(&self, rules: &Campaign, base: u32) -> u32 {
        share(base, 100 + rules.loot.per_level_percent.get() * (self.level - 1))
    }

    /// The item's modifiers: those of its base item, then its affixes, then its socketed seal.
    pub fn effects(&self, rules: &Campaign) -> impl Iterator<Item = (Effect, u32)> {
        let own = rules[self.gear].gives.iter().map(|(&effect, amount)| (effect, self.scaled(rules, amount.get())));
        let sealed =
            self.seal.into_iter().flat_map(|seal| &rules[seal].gives).map(|(&effect, amount)| (effect, amount.get()));
        own.chain(self.affixes.iter().map(|&(affix, amount)| (rules[affix].effect, amount))).chain(sealed)
    }

    pub fn price(&self, rules: &Campaign) -> u32 {
        self.scaled(rules, rules[self.tier].price.get())
    }
}

impl<'w> View<'w> {
    pub fn roll_in(self, slot: SlotId) -> Option<&'w ItemRoll> {
        self.state.makes.get(&self.game.slot(slot).piece()?.serial?)
    }

    pub fn worn(self) -> impl Iterator<Item = (SlotId, &'w ItemRoll)> {
        let worn = self.game.slots().filter(|(_, slot)| slot.wearer().is_some());
        worn.filter_map(move |(slot, _)| Some((slot, self.roll_in(slot)?)))
    }

    pub fn slot_of(self, make: &ItemRoll) -> GearSlotId {
        self.game.rules[*self.rules[make.gear].item].gear_slot().expect("loading checks that gear can be worn")
    }

    /// The equipped item that `make` would replace.
    pub fn rival_of(self, make: &ItemRoll) -> Option<(SlotId, &'w ItemRoll)> {
        self.worn().find(|(_, worn)| self.slot_of(worn) == self.slot_of(make))
    }

    pub(super) fn check_wear(self, slot: SlotId) -> Option<Blocker> {
        self.game.unless_spare(slot)
    }

    pub(super) fn check_stash(self, slot: SlotId) -> Option<Blocker> {
        let is_full = self.state.stash.len() >= self.rules.loot.stash_slots.get() as usize;
        self.game
            .unless_spare(slot)
            .or_else(|| is_full.then(|| Blocker::new("The stash is full.", "Take something out, and sell it.")))
    }

    pub(super) fn check_retrieve(self, place: usize) -> Option<Blocker> {
        if place >= self.state.stash.len() {
            return Some(Blocker::new(
                format!("Place {} of the stash is empty.", place + 1),
                "Choose one that holds something.",
            ));
        }
        self.game
            .empty_slot()
            .is_none()
            .then(|| Blocker::new("The Inventory is full.", "Sell, stash or discard an item."))
    }

    /// The price of `good` at the trader that the hero is visiting, if it is sold there.
    pub fn price_of(self, good: GoodId) -> Option<u32> {
        let SiteKind::Trader(wares) = &self.rules[self.state.hero.visiting?].kind else { return None };
        wares.iter().find(|(ware, _)| **ware == good).map(|(_, price)| price.get())
    }

    pub(super) fn check_buy(self, good: GoodId) -> Option<Blocker> {
        let core = self.game.rules;
        let coin = *self.rules.loot.coin;
        self.unless_at(|kind| matches!(kind, SiteKind::Trader(_))).or_else(|| {
            match (self.price_of(good), self.game.stored(coin)) {
                (None, _) => {
                    Some(Blocker::new(format!("{} is not for sale here.", core[good].name), "Choose one of the wares."))
                }
                (Some(price), have) if have < price.into() => Some(Blocker::new(
                    format!("Needs {price} {}, have {have}.", core[coin].name),
                    "Sell something first.",
                )),
                _ => None,
            }
        })
    }

    pub(super) fn unless_at_works(self, building: BuildingId) -> Option<Blocker> {
        self.unless_at(|kind| matches!(kind, SiteKind::Works(own) if **own == building))
    }

    pub(super) fn check_socket(self, slot: SlotId) -> Option<Blocker> {
        let make = self.roll_in(slot)?;
        let name = || make.name(self.game.rules, self.rules);
        match (self.rules[make.tier].socket, make.seal) {
            (false, _) => {
                Some(Blocker::new(format!("The {} has no socket.", name()), "Choose a piece of a higher tier."))
            }
            (true, Some(_)) => {
                Some(Blocker::new(format!("The socket of the {} is filled.", name()), "Choose another piece."))
            }
            (true, None) => None,
        }
    }
}

impl Play<'_> {
    /// Records the item as owned, under a serial that no other owned item has.
    pub fn register(&mut self, make: ItemRoll) -> Serial {
        let serial = Serial(self.state.makes.last_key_value().map_or(0, |(last, _)| last.0 + 1));
        self.state.makes.insert(serial, make);
        serial
    }

    pub fn stow(&mut self, slot: SlotId, serial: Serial) {
        let item = *self.rules[self.state.makes[&serial].gear].item;
        self.core.stow(slot, Piece { item, crafted_at: self.now, serial: Some(serial) });
    }

    /// Removes the rolls of items that are in neither the Inventory nor the stash.
    pub(super) fn forget_discarded(&mut self) {
        let held: Vec<_> = self.core.game().slots().filter_map(|(_, slot)| slot.piece()?.serial).collect();
        let stash = &self.state.stash;
        self.state.makes.retain(|serial, _| held.contains(serial) || stash.contains(serial));
    }

    /// Equips the item in `slot`. The hero's missing HP stays the same, so swapping armour heals nothing.
    pub(super) fn wear(&mut self, slot: SlotId) {
        let view = self.view();
        let health = view.me().health;
        let rival = view.roll_in(slot).and_then(|make| view.rival_of(make));
        let damage = health.max() - health.current();
        let rival = rival.map(|(slot, _)| slot);
        if let Some(worn) = rival {
            self.core.unequip(worn);
        }
        self.core.equip(slot, self.unit);
        self.core.set_wounds(self.unit, damage);
    }

    pub(super) fn sell(&mut self, slot: SlotId) {
        if let Some(make) = self.core.take(slot).serial.and_then(|serial| self.state.makes.remove(&serial)) {
            let price = make.price(self.rules);
            self.core.change_stock(*self.rules.loot.coin, price.into(), "for a sale");
            self.tell(Event::Sold { make, price });
        }
    }

    pub(super) fn buy(&mut self, good: GoodId) {
        let price = self.view().price_of(good).unwrap_or(0);
        self.core.change_stock(*self.rules.loot.coin, -i64::from(price), "paid");
        self.core.change_stock(good, 1, "bought");
    }

    pub(super) fn stash(&mut self, slot: SlotId) {
        let serial = self.core.take(slot).serial;
        self.state.stash.extend(serial);
    }

    pub(super) fn retrieve(&mut self, place: usize) {
        let serial = self.state.stash.remove(place);
        let slot = self.core.game().empty_slot();
        self.stow(slot.expect("the order was checked"), serial);
    }

    /// Handles a finished job: rolls the newly crafted item in `slot`, or sockets a seal into the item already there.
    pub(super) fn collect_work(&mut self, output: ItemId, slot: SlotId) {
        let rules = self.rules;
        let game = self.core.game();
        let seal = rules.loot.seals.ids_where(|seal| game.rules[*seal.recipe].output == Thing::Item(output)).next();
        let serial = game.slot(slot).piece().and_then(|piece| piece.serial);
        if let (Some(seal), Some(make)) = (seal, serial.and_then(|serial| self.state.makes.get_mut(&serial))) {
            make.seal = Some(seal);
            let make = make.clone();
            self.tell(Event::Socketed { make, seal });
        } else if let Some(gear) = rules.loot.gear.ids_where(|gear| *gear.item == output).next() {
            let make = self.roll_item(gear, *rules.loot.crafted, self.state.hero.level);
            let serial = self.register(make);
            self.stow(slot, serial);
        }
    }
}
