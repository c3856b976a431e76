//! Orders for gear, Flags, consumables and Skills.

use super::{Plan, works::Agenda};
use crate::{
    data::{TICKS_PER_SECOND, Ticks},
    games::strategy::tactics::{casts, item_orders},
    sim::{BonusSource, Game, ItemId, Modifiers, Order, SkillState, SlotId, UnitId, fighting_worth},
};

/// Gear is taken from a unit that will be dead for longer than this.
const LONG_DEAD: Ticks = Ticks(60 * TICKS_PER_SECOND);

fn unclaimed<'a>(game: Game<'a>, agenda: &'a Agenda) -> impl Iterator<Item = (SlotId, ItemId)> {
    game.slots()
        .filter_map(|(slot, held)| Some((slot, held.spare()?.item)))
        .filter(|(_, it)| agenda.unclaimed.contains(it))
}

/// The orders that put one more piece of gear to better use, if there is such a piece.
pub(super) fn next_gear(game: Game, plan: &Plan, agenda: &Agenda) -> Option<Vec<Order>> {
    let rules = game.rules;
    let is_long_dead = |unit| !game.life(unit).is_alive() && game.returns_in(unit).is_none_or(|wait| wait > LONG_DEAD);
    let worn = game.slots().filter_map(|(slot, held)| Some((slot, held.item()?, held.wearer()?)));
    let lost = worn.filter(|&(.., wearer)| is_long_dead(wearer)).map(|(slot, item, _)| (slot, item));
    unclaimed(game, agenda).chain(lost).find_map(|(slot, item)| {
        let gear_slot = rules[item].gear_slot()?;
        let can_wear =
            |&unit: &UnitId| rules[item].users().contains(&rules.kind_id(unit)) && game.life(unit).is_alive();
        let mut wearers: Vec<_> = game.party().filter(can_wear).collect();
        let first = plan.first_wearer.checked_rem(wearers.len())?;
        wearers.rotate_left(first);
        let worth = |unit, item| {
            let kind = rules.kind_of(unit);
            fighting_worth(kind, &Modifiers::of_kind(kind).with_item(rules, BonusSource::Gear(item)))
        };
        let wearers = wearers.into_iter().map(|unit| (unit, game.worn(unit, gear_slot)));
        let gainers = wearers.filter(|&(unit, worn)| worn.is_none_or(|(_, old)| worth(unit, old) < worth(unit, item)));
        let (unit, old) = gainers.min_by_key(|(_, worn)| worn.is_some())?;
        let to_take_off = old.map(|(slot, _)| slot).into_iter().chain(game.slot(slot).wearer().map(|_| slot));
        Some(to_take_off.map(Order::Unequip).chain([Order::Equip { slot, unit }]).collect())
    })
}

/// The orders that free an Inventory slot. Gear that is worn is given up only for the goal's sake.
pub(super) fn free_a_slot(game: Game, agenda: &Agenda) -> Vec<Order> {
    let spare = unclaimed(game, agenda).next().map(|(slot, _)| vec![Order::Discard(slot)]);
    let worn = game.slots().find(|(_, held)| held.wearer().is_some()).filter(|_| agenda.crafts_for_goal);
    spare.or(worn.map(|(slot, _)| vec![Order::Unequip(slot), Order::Discard(slot)])).unwrap_or_default()
}

/// Plants one Flag or uses one consumable, if that helps now.
pub(super) fn use_item(game: Game, agenda: &Agenda) -> Option<Order> {
    let is_usable =
        |slot| unclaimed(game, agenda).any(|(it, item)| it == slot && game.rules[item].gear_slot().is_none());
    item_orders(game).find(|order| match *order {
        Order::Deploy { slot, .. } => game.flags().is_empty() && is_usable(slot) && game.allows(order),
        Order::Use { slot, .. } => is_usable(slot) && game.allows(order),
        _ => false,
    })
}

pub(super) fn skills(game: Game, is_fighting: bool) -> Vec<Order> {
    let rules = game.rules;
    let has_one = |hero| rules.skills.iter().any(|(id, it)| it.hero == hero && game.skill(id) == SkillState::Equipped);
    let is_ready =
        |skill| is_fighting && game.skill(skill) == SkillState::Equipped && game.cooldown(skill) == Ticks::ZERO;
    let mut orders = Vec::new();
    for (id, skill) in rules.skills.iter() {
        if matches!(game.skill(id), SkillState::Dropped { .. }) && !has_one(skill.hero) {
            orders.extend([Order::Learn(id), Order::EquipSkill(id)]);
        }
    }
    if rules.skills.ids().any(is_ready) {
        orders.extend(casts(game).filter(|order| matches!(*order, Order::Cast { skill, .. } if is_ready(skill))));
    }
    orders
}

/// Equips each hurt unit's gear again, which heals it by the gear's HP (GFR-031).
pub(super) fn heal(game: Game) -> Vec<Order> {
    let worn = game.slots().filter_map(|(slot, held)| Some((slot, game.unit(held.wearer()?), held.item()?)));
    let of_use = worn.filter(|(_, unit, item)| {
        let gives_hp = unit.bonuses().any(|bonus| bonus.source == BonusSource::Gear(*item) && bonus.hp > 0);
        game.rules.equipping_heals && gives_hp && unit.is_alive() && unit.health.current() < unit.health.max()
    });
    of_use.flat_map(|(slot, unit, _)| [Order::Unequip(slot), Order::Equip { slot, unit: unit.id }]).collect()
}
