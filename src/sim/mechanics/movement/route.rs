//! A unit's way to its goal, and its memory of how that is going.

use bevy::{ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

use super::{navigation::Ground, steering::Hand};

/// A goal that moves farther than this many metres is a new goal.
const SAME_GOAL: f32 = 1.0;
/// Ticks without getting nearer before idle friends are asked to make way.
const PATIENCE: u32 = 20;
/// Ticks without getting nearer before a unit stops where it is.
const GIVE_UP: u32 = 150;
/// In a throng it may well be in a queue, and waits longer. Before that, it calls the queue a jam.
const GIVE_UP_QUEUEING: u32 = 3600;
const JAMMED: u32 = 90;
/// The first two limits, counted in plans.
const PATIENT_PLANS: u32 = 2;
const MAX_PLANS: u32 = 30;
/// Jostled off a way of fewer corners than this, it finds back to it rather than plan anew.
const MAX_PATCHED: usize = 12;
/// Metres.
const NEAR_CORNER: f32 = 1.5;
/// Ticks before one of a throng may ask the navigation mesh again, so that all get their turn.
const QUERY_REST: u8 = 45;
/// So many other walkers close by make a throng, which a party of five never is.
const THRONG: usize = 7;
const STILL_A_THRONG: usize = 2;
/// Ticks.
const THRONG_LINGERS: u8 = 30;

#[derive(Component, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct Route {
    goal: Option<Vec2>,
    /// The corners still ahead, the next one last.
    corners: Vec<Vec2>,
    /// The side on which it is passing whatever is in its way.
    pub(super) passing: Option<Hand>,
    /// The shortest that the rest of the way has been.
    best: Option<f32>,
    /// The rest of the way after the last tick.
    left: f32,
    is_nearing: bool,
    /// Ticks since `best`, on its own and in a throng.
    stalled: u32,
    queued: u32,
    /// How often it has had to find a way to this goal. Being jostled to and fro shows only here.
    plans: u32,
    insisting: bool,
    /// The point that its large group was sent to.
    march: Option<Vec2>,
    /// Where it wanted to go in the last tick: a unit vector, or zero.
    pub(super) heading: Vec2,
    /// Ticks for which it goes on walking as one of a throng.
    thronged: u8,
    /// What is left of [`QUERY_REST`].
    resting: u8,
    /// Ticks for which it goes on backing out of a jam.
    pub(super) yielding: u8,
}

impl Route {
    pub(super) fn marching(march: Option<Vec2>) -> Self {
        Self { march, ..Self::default() }
    }

    pub(super) fn march(&self) -> Option<Vec2> {
        self.march
    }

    /// Keeps the corners, since the new end point is near the old one.
    pub(super) fn redirect(&mut self, goal: Vec2) {
        if self.goal.is_some() {
            (self.goal, self.best) = (Some(goal), None);
        }
    }

    pub(super) fn is_unused(&self) -> bool {
        self.goal.is_none()
    }

    pub(super) fn leads_to(&self, goal: Vec2) -> bool {
        self.goal.is_some_and(|known| known.distance(goal) <= SAME_GOAL)
    }

    pub(super) fn is_thronged(&self) -> bool {
        self.thronged > 0
    }

    pub(super) fn is_jammed(&self) -> bool {
        self.queued >= JAMMED
    }

    /// Whether it sits this tick out, as it does two in three while it is wedged in a throng.
    pub(super) fn bides_time(&mut self, is_wedged: bool) -> bool {
        let bides = is_wedged && self.is_thronged() && !self.queued.is_multiple_of(3);
        self.queued += u32::from(bides);
        bides
    }

    /// Takes in how many others are `walking` close by.
    pub(super) fn note_company(&mut self, walking: usize) {
        (self.yielding, self.resting) = (self.yielding.saturating_sub(1), self.resting.saturating_sub(1));
        let is_many = walking >= if self.is_thronged() { STILL_A_THRONG } else { THRONG };
        self.thronged = if is_many { THRONG_LINGERS } else { self.thronged.saturating_sub(1) };
    }

    /// Whether idle friends should step aside for it.
    pub(super) fn is_insisting(&self) -> bool {
        self.insisting
    }

    pub(super) fn is_hopeless(&self) -> bool {
        // On its way back from a long detour it is not stuck.
        (self.stalled >= GIVE_UP && !self.is_nearing) || self.queued >= GIVE_UP_QUEUEING || self.plans > MAX_PLANS
    }

    /// Where to head, unless the way to `goal` is straight. It plans again whenever the way that it
    /// knew is blocked, so a detour or a new Building needs no special care. Each question to the
    /// navigation mesh uses up one of `queries`; with none left, the question waits for a later tick.
    pub(super) fn next_corner(&mut self, ground: &Ground, at: Vec2, goal: Vec2, queries: &mut usize) -> Option<Vec2> {
        if !self.leads_to(goal) {
            let Self { passing, march, thronged, .. } = *self;
            *self = Self { goal: Some(goal), passing, march, thronged, ..Self::default() };
        }
        if ground.is_clear(at, goal) {
            self.corners.clear();
            return None;
        }
        while let [.., after, next] = self.corners[..]
            && (at == next || ground.is_clear(at, after) || (self.is_thronged() && is_past(ground, at, next, after)))
        {
            self.corners.pop();
        }
        // A traded end point may be out of sight of the last corner.
        let is_dead_end = self.march.is_some() && matches!(self.corners[..], [last] if !ground.is_clear(last, goal));
        let next = self.corners.last().copied().filter(|&next| at != next && !is_dead_end);
        if next.is_none_or(|next| !ground.is_clear(at, next)) {
            if !self.plan(ground, at, goal, next, queries) {
                return next;
            }
            // The new way may be longer through no fault of the walker.
            self.best = None;
            self.plans += u32::from(!self.is_thronged());
            self.insisting |= self.plans > PATIENT_PLANS;
        }
        self.corners.last().copied()
    }

    /// By the cheapest means that works. False if that is the mesh, and it cannot be asked now.
    fn plan(&mut self, ground: &Ground, at: Vec2, goal: Vec2, next: Option<Vec2>, queries: &mut usize) -> bool {
        let rejoined = next.filter(|_| self.is_thronged() && self.corners.len() < MAX_PATCHED);
        let ahead = if let Some(corners) = ground.round_one(at, goal) {
            self.corners.clear();
            corners
        } else if let Some(detour) = rejoined.and_then(|next| ground.round_one(at, next)) {
            detour
        } else if *queries > 0 && (self.resting == 0 || !self.is_thronged()) {
            (*queries, self.resting) = (*queries - 1, QUERY_REST);
            self.corners.clear();
            ground.corners(at, goal)
        } else {
            return false;
        };
        self.corners.extend(ahead.into_iter().rev());
        true
    }

    pub(super) fn note_progress(&mut self, at: Vec2, step: f32) {
        let ahead = self.corners.iter().rev().chain(&self.goal);
        let (left, _) = ahead.fold((0.0, at), |(length, from), &to| (length + from.distance(to), to));
        self.is_nearing = left < std::mem::replace(&mut self.left, left) - step / 2.0;
        if self.best.is_none_or(|best| left < best - step / 2.0) {
            (self.best, self.stalled, self.queued) = (Some(left), 0, 0);
        } else if self.is_thronged() {
            self.queued += 1;
        } else {
            self.stalled += 1;
            self.insisting |= self.stalled >= PATIENCE;
        }
    }
}

/// A throng cannot all stand on one corner to see the next. Near enough will do, if the way on
/// then leads round only one obstacle.
fn is_past(ground: &Ground, at: Vec2, next: Vec2, after: Vec2) -> bool {
    at.distance(next) < NEAR_CORNER
        && ground.round_one(at, after).is_some_and(|way| way.iter().all(|corner| corner.distance(next) > NEAR_CORNER))
}
