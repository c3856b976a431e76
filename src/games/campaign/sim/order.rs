//! The campaign's own orders, and the extra checks that it puts on the shared ones.

use bevy::{ecs::prelude::*, math::Vec2};

use super::{View, gear, powers, progression, travel, travel::Enter, visits, visits::EndVisit};
use crate::{
    games::campaign::rules::{AttributeId, Campaign, ClassId, DifficultyId, MaterialId, SiteId, SiteKind},
    sim::{Blocker, Custom, GoodId, Order, SlotId},
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Act {
    /// Dodges towards the point.
    Dodge(Vec2),
    Cast(PowerSlot, Vec2),
    Drink,
    Spend(AttributeId),
    Choose(ClassId),
    Attune(MaterialId),
    Respec,
    /// Walks to the site, then uses it.
    Use(SiteId),
    /// Picks a dialogue answer, counted from 0.
    Answer(usize),
    Leave,
    /// Equips the item, replacing any in the same gear slot.
    Wear(SlotId),
    Sell(SlotId),
    Buy(GoodId),
    Stash(SlotId),
    /// Takes an item out of the stash by its index, counted from 0.
    Retrieve(usize),
    Portal,
    Travel(SiteId),
    Begin(DifficultyId),
}

#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum PowerSlot {
    Power,
    Ultimate,
}

impl From<Act> for Order {
    fn from(act: Act) -> Self {
        Self::Custom(Custom::new(act))
    }
}

impl View<'_> {
    pub(super) fn blockers(self, order: &Order) -> Vec<Blocker> {
        let blocker = match *order {
            Order::Custom(ref own) => own.get().and_then(|&act| self.check(act)),
            Order::Start(recipe) => self.unless_at_works(self.game.rules[recipe].building),
            Order::Cancel(building) => self.unless_at_works(building),
            Order::Improve { recipe, slot } => {
                self.unless_at_works(self.game.rules[recipe].building).or_else(|| self.check_socket(slot))
            }
            // Refused in combat, since unequipping and re-equipping an item would heal the hero by its HP bonus.
            Order::Unequip(_) => self.blocker_if_in_combat(),
            Order::Accept(quest) => self.check_accept(quest),
            _ => None,
        };
        blocker.into_iter().collect()
    }

    fn check(self, act: Act) -> Option<Blocker> {
        let while_down = matches!(act, Act::Spend(_) | Act::Attune(_) | Act::Leave);
        if let Some(blocker) = self.game.blocker_unless_alive(self.me().id).filter(|_| !while_down) {
            return Some(blocker);
        }
        let at_stash = || self.unless_at(|kind| matches!(kind, SiteKind::Stash));
        match act {
            Act::Dodge(_) => self.check_dodge(),
            Act::Cast(which, _) => self.check_cast(which),
            Act::Drink => self.check_drink(),
            Act::Spend(_) => self.check_spend(),
            Act::Choose(_) => self.check_choose(),
            Act::Attune(material) => self.check_attune(material),
            Act::Respec => self.check_respec(),
            Act::Use(site) => self.check_use(site),
            Act::Answer(answer) => self.check_answer(answer),
            Act::Leave => None,
            Act::Wear(slot) => self.check_wear(slot),
            Act::Sell(slot) => self
                .unless_at(|kind| matches!(kind, SiteKind::Trader(_)))
                .or_else(|| self.game.blocker_unless_spare(slot)),
            Act::Buy(good) => self.check_buy(good),
            Act::Stash(slot) => at_stash().or_else(|| self.check_stash(slot)),
            Act::Retrieve(place) => at_stash().or_else(|| self.check_retrieve(place)),
            Act::Portal => self.check_portal(),
            Act::Travel(site) => self.check_travel(site),
            Act::Begin(difficulty) => self.check_begin(difficulty),
        }
    }
}

pub(super) fn carry_out(world: &mut World, rules: &Campaign, order: &Order) {
    let act = match order {
        Order::Custom(own) => own.get::<Act>(),
        Order::Move { .. }
        | Order::Attack { .. }
        | Order::AttackMove { .. }
        | Order::Hold(_)
        | Order::Then(_)
        | Order::Stop(_) => Some(&Act::Leave),
        _ => None,
    };
    let Some(&act) = act else { return };
    match act {
        Act::Dodge(towards) => powers::dodge(world, rules, towards),
        Act::Cast(which, at) => powers::cast(world, rules, which, at),
        Act::Drink => powers::drink(world, rules),
        Act::Spend(attribute) => progression::spend(world, attribute),
        Act::Choose(class) => progression::choose(world, class),
        Act::Attune(material) => progression::attune(world, material),
        Act::Respec => progression::respec(world, rules),
        Act::Use(site) => visits::set_out_for(world, rules, site),
        Act::Answer(answer) => visits::answer(world, rules, answer),
        Act::Leave => world.commands().trigger(EndVisit),
        Act::Wear(slot) => gear::wear(world, slot),
        Act::Sell(slot) => gear::sell(world, rules, slot),
        Act::Buy(good) => gear::buy(world, rules, good),
        Act::Stash(slot) => gear::stash(world, slot),
        Act::Retrieve(place) => gear::retrieve(world, rules, place),
        Act::Portal => travel::open_portal(world, rules),
        Act::Travel(site) => world.commands().trigger(Enter::at_site(rules, site)),
        Act::Begin(difficulty) => travel::begin_journey(world, rules, difficulty),
    }
}
