//! The player's orders to units. The living units of a group obey; defeated ones block an order only if none is alive.

use bevy::{ecs::prelude::*, math::Vec2};

use super::{Route, formation::end_points};
use crate::sim::{
    Blocker, Destination, Fact, Game, Intent, Life, Order, SimCommands, Stance, StandingOrders, UnitId, Waypoint,
    journal, mechanics::ai::AutoEngage, remedies, units::unit_mut,
};

const MAX_QUEUED: usize = 32;

pub(in crate::sim) fn check_units(game: Game, units: &[UnitId]) -> Vec<Blocker> {
    if units.is_empty() {
        return Blocker::alone("No unit is selected.", "Select one of your units first.");
    }
    let foreign: Vec<_> = units
        .iter()
        .filter(|&&unit| !game.rules.is_commanded(unit))
        .map(|&unit| remedies::not_yours(game, unit))
        .collect();
    if !foreign.is_empty() || units.iter().any(|&unit| game.life(unit).is_alive()) {
        return foreign;
    }
    units.iter().filter_map(|&unit| remedies::blocker_unless_alive(game, unit)).collect()
}

pub(in crate::sim) fn check_attack(game: Game, units: &[UnitId], target: UnitId) -> Vec<Blocker> {
    let rules = game.rules;
    let mut blockers = check_units(game, units);
    let able = if blockers.is_empty() { living(game, units) } else { game.party().collect() };
    if blockers.is_empty() && able.iter().all(|&unit| rules.kind_of(unit).attack.is_none()) {
        let who = match able[..] {
            [unit] => format!("{} cannot", rules.unit_name(unit)),
            _ => "None of these units can".into(),
        };
        let armed = game.party().find(|&unit| game.life(unit).is_alive() && rules.kind_of(unit).attack.is_some());
        let remedy = armed.map(|unit| format!("Send one that can, such as {}.", rules.unit_name(unit)));
        return Blocker::alone(format!("{who} attack."), remedy.unwrap_or("Give a move order instead.".into()));
    }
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

pub(in crate::sim) fn check_queue(game: Game, order: &Order) -> Vec<Blocker> {
    let (Order::Move { units, .. } | Order::AttackMove { units, .. } | Order::Attack { units, .. }) = order else {
        return Blocker::alone("Only a move, an attack or an attack-move can be queued.", "Give that order by itself.");
    };
    let is_full = |&&unit: &&UnitId| {
        game.component(unit).is_some_and(|orders: &StandingOrders| orders.queue().len() >= MAX_QUEUED)
    };
    let full = units.iter().find(is_full).map(|&unit| {
        let cause = format!("{} already has {MAX_QUEUED} orders queued.", game.rules.unit_name(unit));
        Blocker::new(cause, "Wait for some to be done, or replace them with a new order.")
    });
    game.blockers(order).into_iter().chain(full).collect()
}

/// The living among `units`, in id order and without duplicates, so that the order of a selection never matters.
fn living(game: Game, units: &[UnitId]) -> Vec<UnitId> {
    let mut living: Vec<_> = units.iter().copied().filter(|&unit| game.life(unit).is_alive()).collect();
    living.sort_unstable();
    living.dedup();
    living
}

/// Carries out a move, an attack or an attack-move, in place of all that its units were doing.
pub(in crate::sim) fn send(world: &mut World, order: &Order) {
    let game = Game::of(world);
    for (unit, waypoint) in waypoints(game, order, |unit| game.unit(unit).at) {
        let mut orders = StandingOrders::default();
        let (intent, route) = orders.begin(waypoint);
        *unit_mut(world, unit) = orders;
        *unit_mut(world, unit) = intent;
        *unit_mut(world, unit) = route;
    }
    announce(world, order);
}

/// Puts a move, an attack or an attack-move behind its units' other orders.
pub(in crate::sim) fn queue(world: &mut World, order: &Order) {
    // A hold never ends by itself, so an order behind one ends it.
    let is_holding = |&unit: &UnitId| Game::of(world).component(unit).is_some_and(StandingOrders::is_holding);
    let holding: Vec<_> = order.units().into_iter().flatten().copied().filter(is_holding).collect();
    stop(world, &holding);
    world.flush();
    let game = Game::of(world);
    for (unit, waypoint) in waypoints(game, order, |unit| {
        game.waypoints(unit).last().map_or(game.unit(unit).at, |last| game.place_of(last))
    }) {
        unit_mut::<StandingOrders>(world, unit).push(waypoint);
    }
    announce(world, order);
}

/// Each unit's share of `order`. `place` is where a unit will be when it begins.
fn waypoints(game: Game, order: &Order, place: impl Fn(UnitId) -> Vec2) -> Vec<(UnitId, Waypoint)> {
    let formation = |units, to, waypoint: fn(Destination) -> Waypoint| {
        end_points(game, &living(game, units), to, &place)
            .into_iter()
            .map(|(unit, end)| (unit, waypoint(end)))
            .collect()
    };
    match *order {
        Order::Move { ref units, to } => formation(units, to, Waypoint::Move),
        Order::AttackMove { ref units, to } => formation(units, to, Waypoint::AttackMove),
        Order::Attack { ref units, target } => {
            let attackers = living(game, units).into_iter().filter(|&unit| game.rules.may_attack(unit, target));
            attackers.map(|unit| (unit, Waypoint::Attack(target))).collect()
        }
        _ => Vec::new(),
    }
}

fn announce(world: &mut World, order: &Order) {
    match *order {
        Order::Move { to, .. } | Order::AttackMove { to, .. } => journal::record(world, Fact::SentTo(to)),
        Order::Attack { target, .. } => journal::record(world, Fact::SentAgainst(target)),
        _ => {}
    }
}

impl Game<'_> {
    /// What a unit is doing and is under orders to do, first to last.
    pub fn waypoints(self, unit: UnitId) -> impl Iterator<Item = Waypoint> {
        let orders = self.component::<StandingOrders>(unit);
        let intent = self.component(unit).copied().unwrap_or(Intent::Idle);
        let walk = match orders.and_then(StandingOrders::stance) {
            Some(Stance::Advancing { to, .. }) => Some(Waypoint::AttackMove(to)),
            _ => intent.destination().map(|at| Waypoint::Move(Destination { at, march: None })),
        };
        intent
            .target()
            .map(Waypoint::Attack)
            .into_iter()
            .chain(walk)
            .chain(orders.into_iter().flat_map(StandingOrders::queue))
    }

    pub fn place_of(self, waypoint: Waypoint) -> Vec2 {
        match waypoint {
            Waypoint::Move(to) | Waypoint::AttackMove(to) => to.at,
            Waypoint::Attack(target) => self.unit(target).at,
        }
    }
}

pub(in crate::sim) fn hold(world: &mut World, units: &[UnitId]) {
    for unit in living(Game::of(world), units) {
        *unit_mut(world, unit) = StandingOrders::HOLD;
        *unit_mut(world, unit) = Intent::Idle;
        *unit_mut(world, unit) = Route::default();
    }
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
