//! A unit's way to its goal, and its memory of how that is going.

use bevy::{ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

use super::steering::Hand;
use crate::sim::navigation::Ground;

/// A goal that moves farther than this many metres is a new goal.
const SAME_GOAL: f32 = 1.0;
/// Ticks without getting nearer before idle friends are asked to make way.
const PATIENCE: u32 = 20;
/// Ticks without getting nearer before a unit stops where it is.
const GIVE_UP: u32 = 150;
/// The same two limits, counted in plans.
const PATIENT_PLANS: u32 = 2;
const MAX_PLANS: u32 = 30;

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
    stalled: u32,
    /// How often it has had to find a way to this goal. Being jostled to and fro shows only here.
    plans: u32,
    insisting: bool,
}

impl Route {
    pub(super) fn is_unused(&self) -> bool {
        self.goal.is_none()
    }

    pub(super) fn leads_to(&self, goal: Vec2) -> bool {
        self.goal.is_some_and(|known| known.distance(goal) <= SAME_GOAL)
    }

    /// Whether idle friends should step aside for it.
    pub(super) fn is_insisting(&self) -> bool {
        self.insisting
    }

    pub(super) fn is_hopeless(&self) -> bool {
        // On its way back from a long detour it is not stuck.
        (self.stalled >= GIVE_UP && !self.is_nearing) || self.plans > MAX_PLANS
    }

    /// Where to head, unless the way to `goal` is straight. It plans again whenever the way that it
    /// knew is blocked, so a detour or a new Building needs no special care.
    pub(super) fn next_corner(&mut self, ground: &Ground, at: Vec2, goal: Vec2) -> Option<Vec2> {
        if !self.leads_to(goal) {
            *self = Self { goal: Some(goal), passing: self.passing, ..Self::default() };
        }
        if ground.is_clear(at, goal) {
            self.corners.clear();
            return None;
        }
        while let [.., after, next] = self.corners[..]
            && (at == next || ground.is_clear(at, after))
        {
            self.corners.pop();
        }
        if self.corners.last().is_none_or(|&next| at == next || !ground.is_clear(at, next)) {
            self.corners = ground.corners(at, goal);
            self.corners.reverse();
            // The new way may be longer through no fault of the walker.
            self.best = None;
            self.plans += 1;
            self.insisting |= self.plans > PATIENT_PLANS;
        }
        self.corners.last().copied()
    }

    pub(super) fn note_progress(&mut self, at: Vec2, step: f32) {
        let ahead = self.corners.iter().rev().chain(&self.goal);
        let (left, _) = ahead.fold((0.0, at), |(length, from), &to| (length + from.distance(to), to));
        self.is_nearing = left < std::mem::replace(&mut self.left, left) - step / 2.0;
        if self.best.is_none_or(|best| left < best - step / 2.0) {
            (self.best, self.stalled) = (Some(left), 0);
        } else {
            self.stalled += 1;
            self.insisting |= self.stalled >= PATIENCE;
        }
    }
}
