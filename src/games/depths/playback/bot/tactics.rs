//! What a tactician does in a fight besides trading blows: it leaves marked tiles, uses its abilities, and takes a crowd
//! in a doorway.

use super::Bot;
use crate::{
    data::percent_of,
    games::depths::{
        rules::{AbilityEffect, AbilityId, Cell, Direction, Does, Terrain, steps_between},
        sim::{Act, Dive, Enemy, View},
    },
};

/// The bot goes at most this many steps to a doorway.
const DOOR_STEPS: u32 = 4;
/// An alert enemy within this many steps is part of the fight.
const IN_THE_FIGHT: u32 = 6;
/// The bot spends at most this many turns on retreating and waiting, between two blows of its own.
pub(super) const PATIENCE: u32 = 8;

fn gap(view: View, enemy: &Enemy) -> u32 {
    enemy.gap_to(view.rules, view.state.at)
}

/// Whether the enemy will come to the Diver if she waits.
pub(super) fn comes_by_itself(view: View, enemy: &Enemy) -> bool {
    let kind = &view.rules[enemy.kind];
    enemy.is_alert
        && !view.rules[*kind.behaviour].can(|does| matches!(does, Does::Shoot(_) | Does::Block | Does::Special(_)))
}

fn ready(view: View<'_>) -> impl Iterator<Item = (AbilityId, &AbilityEffect)> {
    let ready = view.abilities().filter(move |&ability| view.allows(Act::Use(ability, None)));
    ready.map(move |ability| (ability, &view.rules[ability].effect))
}

fn dash(view: View) -> Option<Act> {
    ready(view)
        .find(|(_, effect)| matches!(effect, AbilityEffect::Dash { .. }))
        .map(|(ability, _)| Act::Use(ability, None))
}

/// The way off a tile that is marked or burning.
pub(super) fn escape(view: View, dive: &Dive) -> Option<Act> {
    let at = view.state.at;
    let is_safe = |cell| !dive.is_marked(cell) && !view.burns(cell);
    if is_safe(at) {
        return None;
    }
    let is_open = |cell| view.can_stand_on(cell);
    let havens = Direction::square(at, 4).filter(|&cell| is_open(cell) && is_safe(cell));
    let steps = view.ground().steps_from(havens, 4, is_open);
    let beside = |cell| view.enemies_in_sight().filter(|enemy| enemy.gap_to(view.rules, cell) == 1).count();
    let cost =
        |cell: Cell| Some((steps.get(cell)?, matches!(view.terrain_at(cell), Some(Terrain::Slows(_))), beside(cell)));
    let ((more, ..), way) =
        Direction::ALL.into_iter().filter_map(|way| Some((cost(at + way.step())?, way))).min_by_key(|it| it.0)?;
    let marks = dive.tactics.telegraphs.values().filter(|telegraph| telegraph.tiles.contains(&at));
    let turns_left = marks.map(|telegraph| telegraph.due.saturating_sub(dive.turns).max(1)).min().unwrap_or(u32::MAX);
    if more < turns_left || dive.tactics.dash.is_some() { Some(Act::Step(way)) } else { dash(view) }
}

pub(super) fn mend(view: View, dive: &Dive) -> Option<Act> {
    let full = view.stats().health;
    let is_needed = |effect: &AbilityEffect| matches!(effect, AbilityEffect::Mend { percent } if dive.health + percent_of(full, percent.get()) <= full);
    ready(view).find(|(_, effect)| is_needed(effect)).map(|(ability, _)| Act::Use(ability, None))
}

/// The best shot, if it is better than a blow.
pub(super) fn shoot(view: View, dive: &Dive) -> Option<Act> {
    let attack = view.stats().attack;
    let can_strike = view.enemies_in_sight().any(|enemy| gap(view, enemy) == 1);
    let shots = ready(view).flat_map(|(ability, effect)| {
        view.targets_of(ability).filter_map(move |(enemy, to)| {
            let &AbilityEffect::Shoot { attack_percent, radius, stuns, pushes, .. } = effect else { return None };
            let caught = view.enemies_around(to, radius.get()).len() as u32;
            // A burst takes long to come back, and so is not spent on one weak enemy.
            if radius.get() > 0 && caught == 1 && enemy.health <= 2 * attack {
                return None;
            }
            let is_awake = !dive.tactics.stunned.contains_key(&enemy.id);
            let worth = caught * (attack_percent.get() + 50 * u32::from(is_awake) * (stuns.get() + pushes.get()));
            (!can_strike || worth > 100).then_some((
                worth,
                std::cmp::Reverse(gap(view, enemy)),
                Act::Use(ability, Some(to)),
            ))
        })
    });
    shots.max_by_key(|&(worth, nearness, _)| (worth, nearness)).map(|(.., act)| act)
}

/// A dash at an enemy that would not come, or for the sake of the blow that ends it.
pub(super) fn close_in(view: View) -> Option<Act> {
    let nearest = view.enemies_in_sight().filter(|enemy| enemy.is_alert).min_by_key(|enemy| gap(view, enemy))?;
    let is_worth_it = |effect: &AbilityEffect| match *effect {
        AbilityEffect::Dash { steps, bonus_percent } => {
            let is_shy = gap(view, nearest) > 2 && !comes_by_itself(view, nearest);
            gap(view, nearest) <= steps.get() + 1
                && (is_shy || bonus_percent.get() > 0 && nearest.health > view.stats().attack)
        }
        _ => false,
    };
    ready(view).find(|(_, effect)| is_worth_it(effect)).map(|(ability, _)| Act::Use(ability, None))
}

impl Bot {
    /// Against two or more enemies, goes to a doorway that it can reach first, and waits there.
    pub(super) fn hold_a_door(&mut self, view: View) -> Option<Act> {
        let at = view.state.at;
        let crowd: Vec<_> = view
            .enemies_in_sight()
            .filter(|enemy| comes_by_itself(view, enemy) && gap(view, enemy) <= IN_THE_FIGHT)
            .collect();
        if crowd.len() < 2 || self.patience == 0 || view.enemies_in_sight().any(|enemy| gap(view, enemy) == 1) {
            return None;
        }
        self.patience -= 1;
        if view.is_narrow(at) {
            return Some(Act::Wait);
        }
        let is_ours = |cell| crowd.iter().all(|enemy| enemy.gap_to(view.rules, cell) > steps_between(at, cell));
        let steps = view.ground().steps_from([at], DOOR_STEPS, |cell| {
            view.is_free(cell) && view.terrain_at(cell).is_none() && is_ours(cell)
        });
        view.way_to(|cell| steps.get(cell).is_some() && view.is_narrow(cell) && !view.is_stairs(cell)).map(Act::Step)
    }
}
