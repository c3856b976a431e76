//! The campaign's own orders, and the extra checks that it puts on the shared ones.

use bevy::{ecs::prelude::*, math::Vec2};

use super::{
    View, gear, pickup, pickup::Fetching, powers, progression, pursuit, pursuit::Asked, shop, travel, travel::Enter,
    visits, visits::EndVisit,
};
use crate::{
    games::campaign::rules::{
        Ability, AttributeId, Campaign, Class, ClassId, DifficultyId, MaterialId, Power, SiteId, SiteKind,
    },
    sim::{Blocker, Custom, Fact, GoodId, Intent, Journal, Order, SimCommands, SlotId, Thing},
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Act {
    /// Walks to the point, and leaves the gear that she passes.
    Walk(Vec2),
    /// Walks to the piece of gear that lies nearest the point, and picks it up.
    Take(Vec2),
    /// One basic attack towards the point, from where she stands.
    Strike(Vec2),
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
    /// Buys a piece of the traders' stock by its index, counted from 0.
    BuyGear(usize),
    Temper(SlotId),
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
    Skill,
}

impl PowerSlot {
    /// In the order in which the hero gains them.
    pub const ALL: [Self; 3] = [Self::Power, Self::Skill, Self::Ultimate];

    pub fn of(ability: Ability) -> Option<Self> {
        Self::ALL.into_iter().find(|which| which.ability() == ability)
    }

    pub fn of_class(self, class: &Class) -> Option<&Power> {
        match self {
            Self::Power => Some(&class.power),
            Self::Skill => class.skill.as_ref(),
            Self::Ultimate => Some(&class.ultimate),
        }
    }

    pub fn ability(self) -> Ability {
        match self {
            Self::Power => Ability::Power,
            Self::Skill => Ability::Skill,
            Self::Ultimate => Ability::Ultimate,
        }
    }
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
            Order::Start(recipe) => {
                let recipe = &self.game.rules[recipe];
                let needs_room = matches!(recipe.output, Thing::Item(_)) && !recipe.improves;
                self.unless_at_works(recipe.building)
                    .or_else(|| self.blocker_if_own_bag_is_full().filter(|_| needs_room))
            }
            Order::Cancel(building) => self.unless_at_works(building),
            Order::Improve { recipe, slot } => {
                self.unless_at_works(self.game.rules[recipe].building).or_else(|| self.check_socket(slot))
            }
            Order::Unequip(_) => self.blocker_if_in_combat().or_else(|| self.blocker_if_own_bag_is_full()),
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
            Act::Walk(_) => None,
            Act::Take(at) => self.check_take(at),
            Act::Strike(_) => self.check_strike(),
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
            Act::Sell(slot) => self.unless_at_trader().or_else(|| self.game.blocker_unless_spare(slot)),
            Act::Buy(good) => self.check_buy(good),
            Act::BuyGear(place) => self.check_buy_gear(place),
            Act::Temper(slot) => self.check_temper(slot),
            Act::Stash(slot) => at_stash().or_else(|| self.check_stash(slot)),
            Act::Retrieve(place) => at_stash().or_else(|| self.check_retrieve(place)),
            Act::Portal => self.check_portal(),
            Act::Travel(site) => self.check_travel(site),
            Act::Begin(difficulty) => self.check_begin(difficulty),
        }
    }
}

pub(super) fn carry_out(world: &mut World, rules: &Campaign, order: &Order) {
    let act = if let Order::Custom(own) = order { own.get::<Act>().copied() } else { None };
    let is_sent = matches!(act, Some(Act::Walk(_) | Act::Take(_) | Act::Strike(_)))
        || matches!(
            order,
            Order::Move { .. }
                | Order::Attack { .. }
                | Order::AttackMove { .. }
                | Order::Hold(_)
                | Order::Then(_)
                | Order::Stop(_)
        );
    if is_sent || matches!(act, Some(Act::Use(_))) {
        world.insert_resource(world.resource::<Fetching>().after(order));
        world.insert_resource(Asked::by(order));
    }
    if is_sent {
        world.commands().trigger(EndVisit);
    }
    // The shared mechanics have changed her HP by the Baseline's rule already.
    if matches!(order, Order::Equip { .. } | Order::Unequip(_))
        && let Some(&Fact::Bonus { hp, .. }) = world.resource::<Journal>().last()
    {
        gear::keep_hp(world, hp.before);
    }
    let Some(act) = act else { return };
    // These can hit between two ticks, and a snapshot does not hold the sheet that the last tick left.
    if rules.is_corrected && matches!(act, Act::Strike(_) | Act::Dodge(_) | Act::Cast(..)) {
        super::run(world, super::sheet::update_modifiers);
    }
    match act {
        Act::Walk(to) => {
            let to = rules.layout(View::in_world(world).zone()).nearest_open(to);
            world.commands().instruct(rules.hero_unit(), Intent::Move { to });
        }
        Act::Take(near) => pickup::take(world, rules, near),
        Act::Strike(towards) => pursuit::strike(world, rules, towards),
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
        Act::Buy(good) => shop::buy(world, rules, good),
        Act::BuyGear(place) => shop::buy_gear(world, rules, place),
        Act::Temper(slot) => shop::temper(world, rules, slot),
        Act::Stash(slot) => gear::stash(world, slot),
        Act::Retrieve(place) => gear::retrieve(world, rules, place),
        Act::Portal => travel::open_portal(world, rules),
        Act::Travel(site) => world.commands().trigger(Enter::at_site(rules, site)),
        Act::Begin(difficulty) => travel::begin_journey(world, rules, difficulty),
    }
}
