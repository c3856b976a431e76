//! Walking. Units move one at a time, in id order, and only ever onto free ground, so no two
//! overlap and none enters a Building (GFR-042).
//!
//! A [`Route`] leads around Buildings, and [`steering`] around other bodies. Nobody is shoved; an
//! idle unit that keeps a friend from getting anywhere steps aside.

mod crowd;
mod formation;
mod route;
mod steering;

use bevy::{app::App, ecs::prelude::*, math::Vec2};

pub(super) use formation::{end_points, evict, free_ground_near};
pub(super) use route::Route;

use self::crowd::{Crowd, Member};
use super::{
    Intent, Life, Tick,
    navigation::Ground,
    schedule::Phase,
    units::{Body, Roster, WHOLE},
};
use crate::rules::{Rules, UnitId, within};

/// How near its end point a unit is, in metres, when it looks whether that is still free.
const ARRIVING: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, walk.in_set(Phase::Movement));
}

fn walk(
    rules: Res<Rules>,
    ground: Res<Ground>,
    roster: Res<Roster>,
    mut units: Query<(&mut Body, &Life, &mut Intent, &mut Route)>,
) {
    if units
        .iter()
        .all(|(body, _, intent, route)| *intent == Intent::Idle && body.stride == Vec2::ZERO && route.is_unused())
    {
        return;
    }
    let members = roster.iter().map(|(_, entity)| {
        let (body, life, intent, _) = units.get(entity).expect(WHOLE);
        Member::new(body, *life, *intent)
    });
    let mut crowd = Crowd::new(&rules, members.collect());

    for (unit, entity) in roster.iter() {
        let (_, _, mut intent, mut route) = units.get_mut(entity).expect(WHOLE);
        *intent = Walker { rules: &rules, ground: &ground, crowd: &mut crowd, unit, route: &mut route }.follow(*intent);
    }
    for (unit, entity) in roster.iter() {
        let (mut body, _, intent, _) = units.get_mut(entity).expect(WHOLE);
        let at = crowd[unit].at;
        body.stride = at - body.at;
        body.at = at;
        let looks_at = intent.target().map_or(at, |target| crowd[target].at);
        body.facing = body.stride.try_normalize().unwrap_or_else(|| body.facing_towards(looks_at));
    }
}

/// One unit's turn to move.
struct Walker<'a> {
    rules: &'a Rules,
    ground: &'a Ground,
    crowd: &'a mut Crowd,
    unit: UnitId,
    route: &'a mut Route,
}

impl Walker<'_> {
    /// Takes this tick's step, and says what the unit is doing afterwards.
    fn follow(&mut self, intent: Intent) -> Intent {
        let ongoing = match intent {
            Intent::Idle => None,
            Intent::Move { to } => self.travel(to).map(|to| Intent::Move { to }),
            Intent::Return { to } => self.travel(to).map(|to| Intent::Return { to }),
            Intent::Flee { to } => {
                self.flee(self.ground.clamp(to));
                Some(intent)
            }
            Intent::Attack { target, .. } => {
                self.close_in(target);
                Some(intent)
            }
        };
        ongoing.unwrap_or_else(|| {
            *self.route = Route::default();
            Intent::Idle
        })
    }

    /// Walks to `to`, or as near as it can. Gives the end point while it is still on its way.
    fn travel(&mut self, mut to: Vec2) -> Option<Vec2> {
        let at = self.at();
        let is_taken =
            |point| self.crowd.covering(point).any(|other| other != self.unit && self.crowd[other].is_standing);
        if !self.ground.is_walkable(to) || (within(at, to, ARRIVING) && is_taken(to)) {
            // From a little on its own side, so that it does not make for a gap behind those who stand.
            to = self.crowd.free_near(self.ground, to.move_towards(at, self.crowd.spacing / 4.0), at, self.unit);
            *self.route = Route::default();
        }
        self.step_towards(to, 0.0, |_| true);
        (self.at() != to && !self.route.is_hopeless()).then_some(to)
    }

    fn close_in(&mut self, target: UnitId) {
        let range = self.rules.kind_of(self.unit).attack.map_or(0.0, |attack| attack.range);
        let there = self.crowd[target].at;
        if within(self.at(), there, range) {
            *self.route = Route::default();
        } else {
            self.step_towards(there, range, |_| true);
        }
    }

    /// It never leaves its zone, and stands if it cannot get on.
    fn flee(&mut self, to: Vec2) {
        let zone = &self.rules[self.rules[self.unit].zone];
        let is_stuck = self.route.is_insisting() && self.route.leads_to(to);
        self.step_towards(to, 0.0, |next| !is_stuck && within(zone.at, next, zone.radius));
    }

    /// `goal` counts as reached from `short_by` metres away.
    fn step_towards(&mut self, goal: Vec2, short_by: f32, may_stand_at: impl Fn(Vec2) -> bool) {
        let (at, step) = (self.at(), self.rules.kind_of(self.unit).step());
        let corner = self.route.next_corner(self.ground, at, goal);
        let leg =
            steering::Leg { to: corner.unwrap_or(goal), short_by: if corner.is_some() { 0.0 } else { short_by }, step };
        let next = steering::steer(self, leg);
        if may_stand_at(next) {
            self.crowd.move_to(self.unit, next);
        }
        self.route.note_progress(self.at(), step);
    }

    fn at(&self) -> Vec2 {
        self.crowd[self.unit].at
    }
}
