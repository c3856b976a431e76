//! The player's orders to units. The living units of a group obey; defeated ones block an order only if none is alive.

use bevy::{ecs::prelude::*, math::Vec2};

use crate::sim::{
    Blocker, Fact, Game, Intent, Life, SimCommands, UnitId, journal,
    mechanics::{ai::AutoEngage, movement},
    remedies,
    units::unit_mut,
};

pub(in crate::sim) fn check_units(game: Game, units: &[UnitId]) -> Vec<Blocker> {
    if units.is_empty() {
        return Blocker::alone("No unit is selected.", "Select one of your units first.");
    }
    let foreign: Vec<_> = units
        .iter()
        .filter(|&&unit| !game.rules.is_commanded(unit))
        .map(|&unit| remedies::not_yours(game, unit))
        .collect();
    if !foreign.is_empty() || !living(game, units).is_empty() {
        return foreign;
    }
    units.iter().filter_map(|&unit| remedies::blocker_unless_alive(game, unit)).collect()
}

pub(in crate::sim) fn check_attack(game: Game, units: &[UnitId], target: UnitId) -> Vec<Blocker> {
    let rules = game.rules;
    let mut blockers = check_units(game, units);
    let able = if blockers.is_empty() { living(game, units) } else { game.party().collect() };
    let cause = if !able.iter().any(|&unit| rules.may_attack(unit, target)) {
        "is not a valid target"
    } else if !game.unit(target).is_alive() {
        if game.life(target) == Life::Away { "is not on the map" } else { "is already defeated" }
    } else {
        return blockers;
    };
    let kinds = rules.kinds.ids().filter(|&kind| {
        let of_kind = game.units().filter(|unit| unit.is_alive() && rules.kind_id(unit.id) == kind);
        of_kind.take(1).any(|other| game.party().any(|unit| rules.may_attack(unit, other.id)))
    });
    let remedy = match kinds.collect::<Vec<_>>().as_slice() {
        [] => "Nothing is left to attack; give a move order instead.".into(),
        kinds => format!("Attack {} that still stands.", rules.kinds_in_words(kinds)),
    };
    blockers.push(Blocker::new(format!("{} {cause}.", rules.unit_name(target)), remedy));
    blockers
}

/// The living among `units`, in id order and without duplicates, so that the order of a selection never matters.
fn living(game: Game, units: &[UnitId]) -> Vec<UnitId> {
    let mut living: Vec<_> = units.iter().copied().filter(|&unit| game.unit(unit).is_alive()).collect();
    living.sort_unstable();
    living.dedup();
    living
}

pub(in crate::sim) fn send_to(world: &mut World, units: &[UnitId], to: Vec2) {
    let game = Game::of(world);
    for (unit, to, route) in movement::end_points(game, &living(game, units), to) {
        *unit_mut(world, unit) = Intent::Move { to };
        *unit_mut(world, unit) = route;
    }
    journal::record(world, Fact::SentTo(to));
}

pub(in crate::sim) fn send_against(world: &mut World, units: &[UnitId], target: UnitId) {
    let game = Game::of(world);
    let mut attackers = living(game, units);
    attackers.retain(|&unit| game.rules.may_attack(unit, target));
    for unit in attackers {
        world.commands().instruct(unit, Intent::attack(target));
    }
    journal::record(world, Fact::SentAgainst(target));
}

pub(in crate::sim) fn stop(world: &mut World, units: &[UnitId]) {
    for unit in living(Game::of(world), units) {
        world.commands().instruct(unit, Intent::Idle);
    }
}

pub(in crate::sim) fn set_auto_engage(world: &mut World, on: bool) {
    world.insert_resource(AutoEngage(on));
    journal::record(world, Fact::AutoEngage(on));
}
