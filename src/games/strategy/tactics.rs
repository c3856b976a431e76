//! Orders that any bot might give. Each is a proposal, which may well be refused.

use crate::{
    data::{Id, Ticks, within},
    sim::{Effect, Game, Order, Purpose, UnitId, UnitView, nearest},
};

/// A bot makes decisions five times a second.
pub const REACTION: Ticks = Ticks(6);
/// A fight counts as begun when an enemy is within this many metres.
const CONTACT: f32 = 4.0;

pub fn placements(game: Game) -> impl Iterator<Item = Order> {
    let unplaced = game.rules.buildings.ids().filter(move |&building| game.building(building).is_none());
    unplaced.filter_map(move |building| Some(Order::Place { building, pad: game.free_pads().next()? }))
}

/// Orders to learn and equip Skills.
pub fn skill_orders(game: Game) -> impl Iterator<Item = Order> {
    let rules = game.rules;
    // Each Hero equips only its first Skill, or two Skills would replace each other in the slot for ever.
    let first_skills = game.party().filter_map(|hero| rules.skills.ids_where(move |skill| skill.hero == hero).next());
    rules.skills.ids().map(Order::Learn).chain(first_skills.map(Order::EquipSkill))
}

/// Hands out gear, plants a Flag once its bearer is in a fight, and uses consumables when they help.
pub fn item_orders(game: Game) -> impl Iterator<Item = Order> {
    let spares = game.slots().filter_map(|(slot, held)| Some((slot, held.spare()?.item)));
    spares.flat_map(move |(slot, item)| {
        game.party().filter_map(move |unit| match game.rules[item].purpose {
            Purpose::Input => None,
            Purpose::Wear { .. } => Some(Order::Equip { slot, unit }),
            Purpose::Consume { ref effects, .. } => {
                is_worth_using(game, unit, effects).then_some(Order::Use { slot, unit })
            }
            Purpose::Deploy(_) => {
                is_in_contact(game, unit).then(|| Order::Deploy { slot, by: unit, at: game.unit(unit).at })
            }
        })
    })
}

pub fn casts(game: Game) -> impl Iterator<Item = Order> {
    game.rules.skills.iter().filter_map(move |(skill, definition)| {
        let hero = definition.hero;
        let at = if definition.hits.iter().all(|&side| game.rules[side].player) {
            // A Skill for allies is aimed at the one that has lost most HP, during a fight.
            let fighting =
                game.party().map(|unit| game.unit(unit)).filter(|unit| unit.is_alive() && is_in_contact(game, unit.id));
            fighting.max_by_key(|unit| unit.health.max() - unit.health.current())?.at
        } else {
            nearest_enemy(game, hero)?.at
        };
        Some(Order::Cast { skill, at })
    })
}

/// Takes the first of each Quest's rewards.
pub fn choices(game: Game) -> impl Iterator<Item = Order> {
    let waiting = game.rules.quests.ids().filter(move |&quest| game.awaits_choice(quest));
    waiting.map(|quest| Order::Choose { quest, choice: Id::new(0) })
}

/// Healing waits until it is not wasted, and what acts on units waits for a fight. Anything else is used at once.
fn is_worth_using(game: Game, unit: UnitId, effects: &[Effect]) -> bool {
    let view = game.unit(unit);
    let missing = view.health.max() - view.health.current();
    effects.iter().all(|effect| match *effect {
        Effect::Heal(hp) => missing >= hp.min(view.health.max() / 2),
        Effect::Damage(damage) => damage < view.health.current(),
        Effect::Cleanse => game.statuses().any(|active| active.unit == unit),
        Effect::Boost { .. } => is_in_contact(game, unit) && view.modifiers.boosts().next().is_none(),
        Effect::Status(_) | Effect::On(..) => is_in_contact(game, unit),
        Effect::End(ref over) => over.is_won,
        _ => true,
    })
}

fn is_in_contact(game: Game, unit: UnitId) -> bool {
    nearest_enemy(game, unit).is_some_and(|enemy| within(enemy.at, game.unit(unit).at, CONTACT))
}

fn nearest_enemy(game: Game<'_>, unit: UnitId) -> Option<UnitView<'_>> {
    nearest(game.units().filter(|other| other.is_alive() && game.rules.may_attack(other.id, unit)), game.unit(unit).at)
}
