//! Orders that any bot might give. Each is a proposal, which may well be refused.

use crate::{
    data::{Ticks, within},
    sim::{Game, Order, Purpose, UnitId, UnitView, nearest},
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

/// Hands out gear, and plants a Flag once its bearer is in a fight.
pub fn item_orders(game: Game) -> impl Iterator<Item = Order> {
    let spares = game.slots().filter_map(|(slot, held)| Some((slot, held.spare()?.item)));
    spares.flat_map(move |(slot, item)| {
        game.party().filter_map(move |unit| match game.rules[item].purpose {
            Purpose::Input => None,
            Purpose::Wear { .. } => Some(Order::Equip { slot, unit }),
            Purpose::Deploy(_) => {
                let at = game.unit(unit).at;
                nearest_enemy(game, unit).filter(|enemy| within(enemy.at, at, CONTACT)).map(|_| Order::Deploy {
                    slot,
                    by: unit,
                    at,
                })
            }
        })
    })
}

pub fn casts(game: Game) -> impl Iterator<Item = Order> {
    game.rules.skills.iter().filter_map(move |(skill, definition)| {
        Some(Order::Cast { skill, at: nearest_enemy(game, definition.hero)?.at })
    })
}

fn nearest_enemy(game: Game<'_>, unit: UnitId) -> Option<UnitView<'_>> {
    nearest(game.units().filter(|other| other.is_alive() && game.rules.may_attack(other.id, unit)), game.unit(unit).at)
}
