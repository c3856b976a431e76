//! Orders that outlast one [`Intent`]: attack-moves, holding ground, and those that are queued.

use std::collections::VecDeque;

use bevy::{ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

use super::UnitFinder;
use crate::sim::{Intent, Rules, Stats, Unit, UnitId, mechanics::movement::Route};

/// What a unit is under orders to do beyond its present intent.
#[derive(Component, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct StandingOrders {
    stance: Option<Stance>,
    queue: VecDeque<Waypoint>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Stance {
    /// The unit does not move, not even to make way, and attacks what is in range.
    Holding,
    /// An attack-move. `is_interrupted` while the unit has left its way for a fight.
    Advancing { to: Destination, is_interrupted: bool },
}

/// One unit's share of an order that may be queued.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Waypoint {
    Move(Destination),
    AttackMove(Destination),
    Attack(UnitId),
}

/// A unit's own place in its group's formation.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Destination {
    pub at: Vec2,
    /// The point that the group was sent to, if it is large enough to swap end points as it walks.
    pub(in crate::sim) march: Option<Vec2>,
}

impl Destination {
    fn set_out(self) -> (Intent, Route) {
        (Intent::Move { to: self.at }, Route::marching(self.march))
    }
}

impl StandingOrders {
    pub(in crate::sim) const HOLD: Self = Self { stance: Some(Stance::Holding), queue: VecDeque::new() };

    pub fn is_empty(&self) -> bool {
        self.stance.is_none() && self.queue.is_empty()
    }

    pub fn stance(&self) -> Option<Stance> {
        self.stance
    }

    pub fn is_holding(&self) -> bool {
        self.stance == Some(Stance::Holding)
    }

    pub fn queue(&self) -> impl DoubleEndedIterator<Item = Waypoint> + ExactSizeIterator {
        self.queue.iter().copied()
    }

    pub(in crate::sim) fn push(&mut self, waypoint: Waypoint) {
        self.queue.push_back(waypoint);
    }

    /// Begins `waypoint`, and returns the intent and the route that the unit starts with.
    pub(in crate::sim) fn begin(&mut self, waypoint: Waypoint) -> (Intent, Route) {
        self.stance = None;
        match waypoint {
            Waypoint::Attack(target) => (Intent::attack(target), Route::default()),
            Waypoint::Move(to) => to.set_out(),
            Waypoint::AttackMove(to) => {
                self.stance = Some(Stance::Advancing { to, is_interrupted: false });
                to.set_out()
            }
        }
    }
}

pub(super) fn decide(
    rules: Res<Rules>,
    finder: UnitFinder,
    mut units: Query<(&Unit, &Stats, &mut StandingOrders, &mut Intent, &mut Route)>,
) {
    for (unit, stats, mut orders, mut intent, mut route) in &mut units {
        if orders.is_empty() {
            continue;
        }
        let Some(at) = finder.place_of(unit.id) else { continue };
        let range = stats.attack.map_or(0.0, |attack| attack.range);
        let sight = rules.combat.auto_engage_range.max(range);
        // Under a stance, a structure that cannot fight back is given up for anything that can.
        let is_passive = |target| rules.kind_of(target).is_passive_structure();
        if let Some(stance) = orders.stance.filter(|_| intent.target().is_some_and(is_passive)) {
            let sight = if stance == Stance::Holding { range } else { sight };
            if let Some(threat) = finder.hostile_for(unit.kind, at, sight).filter(|&enemy| !is_passive(enemy)) {
                *intent = Intent::attack(threat);
            }
        }
        match (&mut orders.stance, *intent) {
            (Some(Stance::Holding), _) => {
                if intent.target().is_none_or(|target| !finder.can_hit(at, range, target)) {
                    *intent = finder.hostile_for(unit.kind, at, range).map_or(Intent::Idle, Intent::attack);
                }
                continue;
            }
            (Some(Stance::Advancing { to, is_interrupted }), Intent::Idle | Intent::Move { .. }) => {
                // The end point changes when a marcher swaps it, or finds it taken.
                to.at = intent.destination().unwrap_or(to.at);
                if let Some(enemy) = finder.hostile_for(unit.kind, at, sight) {
                    *is_interrupted = true;
                    (*intent, *route) = (Intent::attack(enemy), Route::default());
                } else if std::mem::take(is_interrupted) {
                    (*intent, *route) = to.set_out();
                }
            }
            _ => {}
        }
        if *intent == Intent::Idle {
            orders.stance = None;
            let is_moot =
                |next: &Waypoint| matches!(*next, Waypoint::Attack(target) if finder.place_of(target).is_none());
            if let Some(next) = std::iter::from_fn(|| orders.queue.pop_front()).find(|next| !is_moot(next)) {
                (*intent, *route) = orders.begin(next);
            }
        }
    }
}
