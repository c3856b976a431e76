//! What coin buys: a trader's goods and gear, and tempering.

use std::collections::BTreeSet;

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Belongings, Event, ItemRoll, View, gear};
use crate::{
    data::percent_of,
    games::campaign::rules::{Campaign, SiteKind},
    sim::{Blocker, Dice, GoodId, SharedState, SimCommands, SlotId},
};

/// The hero's level when she last bought gear, and the places in that level's stock that she has bought.
#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Sold(u32, BTreeSet<usize>);

impl<'w> View<'w> {
    /// The price of `good` at the trader that the hero is visiting, if it is sold there.
    pub fn price_of(self, good: GoodId) -> Option<u32> {
        let SiteKind::Trader(wares) = &self.rules[self.visit().site?].kind else { return None };
        wares.iter().find(|(ware, _)| **ware == good).map(|(_, price)| price.get())
    }

    pub fn sold(self) -> &'w Sold {
        self.game.resource()
    }

    /// Each place of the traders' stock, with its piece and price unless that is sold.
    pub fn gear_for_sale(self) -> Vec<Option<(ItemRoll, u32)>> {
        let Some(stock) = &self.rules.loot.stock else { return Vec::new() };
        let level = self.hero.level;
        let dice = &mut Dice::new(self.game.rules.seed, &format!("stock at level {level}"));
        let Sold(sold_at, sold) = self.sold();
        let pieces =
            stock.pieces.iter().map(|entry| ItemRoll::found(self.game.rules, self.rules, dice, entry, level, 100));
        let offer = |(place, roll): (usize, ItemRoll)| {
            let price = percent_of(roll.price(self.rules), stock.price_percent.get());
            (*sold_at != level || !sold.contains(&place)).then_some((roll, price))
        };
        pieces.enumerate().map(offer).collect()
    }

    /// `None` if the scenario has no tempering.
    pub fn price_to_temper(self, roll: &ItemRoll) -> Option<u32> {
        Some(percent_of(roll.price(self.rules), self.rules.loot.temper.as_ref()?.price_percent.get()))
    }

    pub(super) fn unless_at_trader(self) -> Option<Blocker> {
        self.unless_at(|kind| matches!(kind, SiteKind::Trader(_)))
    }

    fn unless_affordable(self, price: u32) -> Option<Blocker> {
        let coin = *self.rules.loot.coin;
        let have = self.game.stored(coin);
        (have < price.into()).then(|| {
            Blocker::new(format!("Needs {price} {}, have {have}.", self.game.rules[coin].name), "Sell something first.")
        })
    }

    pub(super) fn check_buy(self, good: GoodId) -> Option<Blocker> {
        self.unless_at_trader().or_else(|| match self.price_of(good) {
            Some(price) => self.unless_affordable(price),
            None => Some(Blocker::new(
                format!("{} is not for sale here.", self.game.rules[good].name),
                "Choose one of the wares.",
            )),
        })
    }

    pub(super) fn check_buy_gear(self, place: usize) -> Option<Blocker> {
        self.unless_at_trader().or_else(|| match self.gear_for_sale().get(place) {
            Some(&Some((_, price))) => self.unless_affordable(price).or_else(|| self.blocker_if_bag_is_full()),
            _ => Some(Blocker::new(
                format!("Place {} of the stock is empty.", place + 1),
                "There is new gear at each of her levels.",
            )),
        })
    }

    pub(super) fn check_temper(self, slot: SlotId) -> Option<Blocker> {
        let Some(temper) = &self.rules.loot.temper else {
            return Some(Blocker::new("Nobody tempers gear in this scenario.", "Do something else."));
        };
        let highest = self.hero.level + temper.levels_above.get();
        self.unless_at(|kind| matches!(kind, SiteKind::Works(_))).or_else(|| match self.roll_in(slot) {
            Some(roll) if roll.level >= highest => Some(Blocker::new(
                format!("At her level, a piece can be tempered to level {highest}."),
                "Choose another piece, or gain a level.",
            )),
            Some(roll) => self.unless_affordable(self.price_to_temper(roll)?),
            None => self.game.blocker_unless_spare(slot),
        })
    }
}

fn pay(world: &mut World, rules: &Campaign, price: u32) {
    SharedState::of(world).change_stock(*rules.loot.coin, -i64::from(price), "paid");
}

pub(super) fn buy(world: &mut World, rules: &Campaign, good: GoodId) {
    let price = View::in_world(world).price_of(good).expect("the order was checked");
    pay(world, rules, price);
    SharedState::of(world).change_stock(good, 1, "bought");
}

pub(super) fn buy_gear(world: &mut World, rules: &Campaign, place: usize) {
    let view = View::in_world(world);
    let (roll, price) = view.gear_for_sale().swap_remove(place).expect("the order was checked");
    let slot = view.game.empty_slot().expect("the order was checked");
    let (level, now) = (view.hero.level, view.now());
    let mut sold = world.resource_mut::<Sold>();
    if sold.0 != level {
        *sold = Sold(level, BTreeSet::new());
    }
    sold.1.insert(place);
    pay(world, rules, price);
    let piece = world.resource_mut::<Belongings>().add(rules, roll.clone(), now);
    SharedState::of(world).stow(slot, piece);
    world.commands().record(Event::Bought { roll, price });
}

pub(super) fn temper(world: &mut World, rules: &Campaign, slot: SlotId) {
    let view = View::in_world(world);
    let before = view.roll_in(slot).expect("the order was checked");
    let price = view.price_to_temper(before).expect("the order was checked");
    let roll = before.tempered(rules);
    pay(world, rules, price);
    gear::replace(world, slot, roll.clone());
    world.commands().record(Event::Tempered(roll));
}
