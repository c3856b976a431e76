//! Moves one unit for one tick: turns its [`Intent`] into a step.

use bevy::math::Vec2;

use super::{
    Route,
    crowd::{Crowd, GAP, MemberId, member_of},
    dense_crowd, jams,
    navigation::Ground,
    steering,
    steering::Leg,
};
use crate::{
    data::within,
    sim::{Intent, Roster, Rules, UnitKind, Zone},
};

/// Within this many metres of its end point, a unit checks that the point is still free.
const ARRIVING: f32 = 3.0;

pub(super) struct Walker<'a> {
    pub(super) rules: &'a Rules,
    pub(super) roster: &'a Roster,
    /// The zone of the unit's home.
    pub(super) zone: &'a Zone,
    pub(super) ground: &'a Ground,
    pub(super) crowd: &'a mut Crowd,
    pub(super) unit: MemberId,
    /// The unit's attack range.
    pub(super) range: f32,
    pub(super) route: &'a mut Route,
    /// How many navigation mesh queries are left in this tick, shared by all walkers.
    pub(super) queries: &'a mut usize,
    /// Nearby units and their offsets from this one. All walkers reuse one buffer.
    pub(super) neighbours: &'a mut Vec<(MemberId, Vec2)>,
}

impl Walker<'_> {
    /// Takes this tick's step, and returns the unit's intent afterwards.
    pub(super) fn follow(&mut self, intent: Intent) -> Intent {
        if self.crowd[self.unit].is_displaced {
            return intent;
        }
        let ongoing = match intent {
            Intent::Idle => None,
            Intent::Move { to } => self.travel(to).map(|to| Intent::Move { to }),
            Intent::Return { to } => self.travel(to).map(|to| Intent::Return { to }),
            Intent::Flee { to } => {
                self.flee(self.ground.clamp(to));
                Some(intent)
            }
            Intent::Attack { target, .. } => member_of(self.roster, target).map(|member| {
                self.close_in(self.rules.kind_of(target), self.crowd[member].at);
                intent
            }),
        };
        ongoing.unwrap_or_else(|| {
            *self.route = Route::default();
            Intent::Idle
        })
    }

    /// Steps towards `to`, or a free spot near it. Returns that end point, or `None` once the unit arrives or gives up.
    fn travel(&mut self, mut to: Vec2) -> Option<Vec2> {
        let at = self.at();
        let is_taken =
            |point| self.crowd.covering(point).any(|other| other != self.unit && self.crowd[other].is_standing);
        if !self.ground.is_walkable(to) || (within(at, to, ARRIVING) && is_taken(to)) {
            // Search from the walker's side of `to`, so that it does not aim for a gap behind standing units.
            to = self.crowd.free_near(self.ground, to.move_towards(at, self.crowd.spacing / 4.0), at, Some(self.unit));
            *self.route = Route::default();
        }
        self.step_towards(to, 0.0, |_| true);
        (self.at() != to && (!self.route.is_hopeless() || self.tries_again(to))).then_some(to)
    }

    /// A unit does not give up an open route on which only allies that can move have held it up.
    fn tries_again(&mut self, to: Vec2) -> bool {
        let at = self.at();
        let can_move = |unit| self.is_friend(unit) && !self.crowd[unit].stands_fast;
        let is_among_allies = self.crowd.near(at, dense_crowd::REACTION_RADIUS * self.crowd.spacing).all(can_move);
        self.rules.corrections.frees_stuck_units()
            && self.crowd[self.unit].step > 0.0
            && is_among_allies
            && self.ground.path_length(at, to).is_some()
            && self.route.restart()
    }

    /// Steps towards a target of `kind` that stands `there`, until it is in range and in sight.
    fn close_in(&mut self, kind: &UnitKind, there: Vec2) {
        /// How far from a structure's edge a body aims to stand, beyond its own radius, in metres.
        const CLEARANCE: f32 = 0.02;

        let at = self.at();
        let aim = kind.nearest_point(there, at);
        let is_in_range = within(at, aim, self.range);
        let is_wedged = self.crowd[self.unit].stride.length() < self.crowd[self.unit].step / 2.0;
        if is_in_range && !self.rules.walls.is_between(at, aim) && self.ground.is_in_sight(at, aim) {
            *self.route = Route::default();
        } else if !self.route.skips_tick(is_wedged) {
            match kind.structure {
                None => self.step_towards(there, if is_in_range { 0.0 } else { self.range }, |_| true),
                Some(structure) => {
                    // The goal is on the nearest open face: a corner could be out of a short attack's range.
                    let edge = structure.size / 2.0 + self.rules.combat.body_radius + CLEARANCE;
                    let faces = [
                        aim.with_x(there.x - edge),
                        aim.with_x(there.x + edge),
                        aim.with_y(there.y - edge),
                        aim.with_y(there.y + edge),
                    ];
                    let open = faces.into_iter().filter(|&face| self.ground.is_walkable(face));
                    if let Some(goal) = open.min_by(|a, b| at.distance_squared(*a).total_cmp(&at.distance_squared(*b)))
                    {
                        self.step_towards(goal, 0.0, |_| true);
                    }
                }
            }
        }
    }

    /// A fleeing unit never leaves its zone, and stands still if it is stuck.
    fn flee(&mut self, to: Vec2) {
        let zone = self.zone;
        let is_stuck = self.route.asks_allies_to_move() && self.route.leads_to(to);
        self.step_towards(to, 0.0, |next| !is_stuck && within(zone.at, next, zone.radius));
    }

    /// `goal` counts as reached from `short_by` metres away.
    fn step_towards(&mut self, goal: Vec2, short_by: f32, may_stand_at: impl Fn(Vec2) -> bool) {
        let at = self.at();
        let step = self.crowd[self.unit].step;
        let queries_before = *self.queries;
        let corner = self.route.next_corner(self.ground, at, goal, self.queries);
        if *self.queries < queries_before && self.rules.corrections.frees_stuck_units() {
            self.route.rest_after_no_way(self.ground, at, goal);
        }
        let leg = Leg { to: corner.unwrap_or(goal), short_by: if corner.is_some() { 0.0 } else { short_by } };
        let next = self.next_place(leg, corner.is_none(), step);
        if may_stand_at(next) {
            self.crowd.move_to(self.unit, next);
        }
        self.route.note_progress(self.at(), step);
    }

    fn next_place(&mut self, leg: Leg, is_last: bool, step: f32) -> Vec2 {
        let at = self.at();
        let spacing = self.crowd.spacing;
        let Some(wanted) = (leg.to - at).try_normalize().filter(|_| step > 0.0) else { return at };
        // A tiny remaining distance is added to this step, rather than taking a tick of its own.
        let distance = at.distance(leg.to);
        let reach = if distance <= step + GAP / 4.0 { distance } else { step };

        let was_in_dense_crowd = self.route.is_in_dense_crowd();
        let radius = if was_in_dense_crowd {
            (dense_crowd::REACTION_RADIUS * spacing).max(reach + spacing)
        } else {
            steering::horizon(self, leg, reach) + spacing
        };
        self.crowd.list_about(self.unit, radius, self.neighbours);
        let walking = self.neighbours.iter().filter(|&&(unit, _)| self.crowd[unit].heading != Vec2::ZERO).count();
        self.route.count_nearby_walkers(walking);
        self.route.heading = wanted;
        // Crowd spacing must not keep the unit from the last stretch to its end point or into attack range.
        let is_nearly_there = reach == distance || (is_last && distance - leg.short_by <= spacing);
        if self.rules.corrections.frees_stuck_units()
            && self.route.forces_way()
            && let Some(next) = self.force_way(wanted, reach)
        {
            next
        } else if (was_in_dense_crowd || self.route.is_in_dense_crowd()) && !is_nearly_there {
            dense_crowd::jostle(self, wanted, reach)
        } else {
            steering::steer(self, leg, wanted, reach)
        }
    }

    /// The position after this tick of a unit that its allies block. `None` if they do not, or cannot make way.
    fn force_way(&mut self, wanted: Vec2, reach: f32) -> Option<Vec2> {
        if self.route.may_change_places()
            && let Some(there) = jams::change_places(self, wanted)
        {
            self.route.changed_places();
            return Some(there);
        }
        if !jams::clear_plug(self, wanted) {
            return None;
        }
        self.route.waited_for_allies();
        let straight_on = self.at() + wanted * reach;
        let has_room = self.is_open(straight_on) && self.crowd.has_room(self.ground, straight_on, Some(self.unit));
        Some(if has_room { straight_on } else { self.at() })
    }

    /// Whether `other` is an idle ally that has not moved in this tick.
    pub(super) fn may_displace(&self, other: MemberId) -> bool {
        self.crowd[other].can_make_way && self.is_friend(other)
    }

    pub(super) fn is_friend(&self, other: MemberId) -> bool {
        self.crowd[other].side == self.crowd[self.unit].side
    }

    /// Whether the unit can step straight to `to`, ignoring other units.
    pub(super) fn is_open(&self, to: Vec2) -> bool {
        self.ground.is_walkable(to) && self.ground.is_clear(self.at(), to)
    }

    pub(super) fn at(&self) -> Vec2 {
        self.crowd[self.unit].at
    }
}
