//! A unit's path to its goal, and the progress tracking that detects when it is stuck.

use bevy::{ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

use super::{navigation::Ground, steering::Hand};

/// A goal that moves farther than this many metres is a new goal.
const SAME_GOAL: f32 = 1.0;
/// Ticks without getting nearer before idle allies are asked to step aside.
const PATIENCE: u32 = 20;
/// Ticks without getting nearer before a unit stops where it is.
const GIVE_UP: u32 = 150;
/// Ticks without getting nearer in a dense crowd before a unit stops: longer, since it may be in a queue. After
/// `JAMMED` ticks, the queue counts as a jam.
const GIVE_UP_QUEUEING: u32 = 3600;
const JAMMED: u32 = 90;
/// The counterparts of [`PATIENCE`] and [`GIVE_UP`], counted in paths planned to one goal instead of ticks.
const PATIENT_PLANS: u32 = 2;
const MAX_PLANS: u32 = 30;
/// Ticks without getting nearer after which a unit is blocked.
const BLOCKED: u32 = 60;
/// Ticks without getting nearer after which a target is out of reach. Walking round a line of bodies takes less.
const OUT_OF_REACH: u32 = 120;
/// How often a unit starts afresh on a route that is open, before it gives up after all.
const MAX_RESTARTS: u8 = 30;
/// Paths planned to one goal after which a unit is blocked.
const BLOCKED_PLANS: u32 = 15;
/// Ticks without getting nearer in a dense crowd after which backing out has failed.
const JAMMED_SOLID: u32 = 300;
const FORCING_LINGERS: u8 = 90;
const PAUSE_BETWEEN_CHANGES: u32 = 10;
/// In a dense crowd, a unit pushed off a path with fewer corners than this rejoins it instead of replanning.
const MAX_PATCHED: usize = 12;
/// In a dense crowd, a unit within this many metres of a corner may count it as passed.
const NEAR_CORNER: f32 = 1.5;
/// Ticks before a unit in a dense crowd may query the navigation mesh again, so that all get a turn.
const QUERY_COOLDOWN: u8 = 45;
/// Ticks before a unit that found no way at all searches again.
const NO_WAY_REST: u8 = 75;
/// How many plans such a search counts as, so that the unit soon gives up.
const NO_WAY_PLANS: u32 = 15;
/// This many other moving units close by make a dense crowd, which a party of five never is. Once in one,
/// `STILL_A_DENSE_CROWD` are enough to stay in it.
const DENSE_CROWD: usize = 7;
const STILL_A_DENSE_CROWD: usize = 2;
/// Ticks for which a unit keeps its dense-crowd steering after the crowd has thinned.
const DENSE_CROWD_LINGERS: u8 = 30;

#[derive(Component, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct Route {
    goal: Option<Vec2>,
    /// The corners still ahead, the next one last.
    corners: Vec<Vec2>,
    /// The side on which the unit is passing its current obstacle.
    pub(super) passing: Option<Hand>,
    /// The shortest remaining path length so far, in metres.
    best: Option<f32>,
    /// The remaining path length after the last tick, in metres.
    left: f32,
    is_nearing: bool,
    /// Ticks since `best` improved: `stalled` counts those outside a dense crowd, and `queued` those inside one.
    stalled: u32,
    queued: u32,
    /// Paths planned to this goal outside a dense crowd. Planning resets `best`, so only this count reveals a unit that
    /// is pushed back and forth.
    plans: u32,
    /// Whether idle allies are asked to step aside.
    #[serde(rename = "insisting")] // As in saves.
    asks_allies: bool,
    /// The point that the unit's group was sent to, if the group is large enough to swap end points as it walks.
    march: Option<Vec2>,
    /// The direction that the unit wanted to go in the last tick: a unit vector, or zero.
    pub(super) heading: Vec2,
    /// Ticks left of dense-crowd steering.
    #[serde(rename = "thronged")] // As in saves.
    dense_crowd_ticks: u8,
    /// Ticks left of [`QUERY_COOLDOWN`].
    #[serde(rename = "resting")] // As in saves.
    query_cooldown: u8,
    /// Ticks left of backing out of a jam.
    pub(super) yielding: u8,
    /// Ticks left in which the unit forces its way through a jam.
    #[serde(default, skip_serializing_if = "is_zero")]
    forcing: u8,
    #[serde(default, skip_serializing_if = "is_zero")]
    restarts: u8,
}

impl Route {
    pub(in crate::sim) fn marching(march: Option<Vec2>) -> Self {
        Self { march, ..Self::default() }
    }

    pub(super) fn march(&self) -> Option<Vec2> {
        self.march
    }

    /// Changes the goal but keeps the corners, since the new end point is near the old one.
    pub(super) fn redirect(&mut self, goal: Vec2) {
        if self.goal.is_some() {
            self.goal = Some(goal);
            self.best = None;
        }
    }

    pub(super) fn is_unused(&self) -> bool {
        self.goal.is_none()
    }

    pub(super) fn leads_to(&self, goal: Vec2) -> bool {
        self.goal.is_some_and(|known| known.distance(goal) <= SAME_GOAL)
    }

    pub(super) fn is_in_dense_crowd(&self) -> bool {
        self.dense_crowd_ticks > 0
    }

    pub(super) fn is_jammed(&self) -> bool {
        self.queued >= JAMMED
    }

    /// Whether the unit has got no nearer to its goal for some seconds.
    pub(in crate::sim) fn is_blocked(&self) -> bool {
        self.stalled + self.queued >= OUT_OF_REACH || self.plans > BLOCKED_PLANS
    }

    /// Whether the unit forces its way in this tick. It goes on for a while after each gain, as a jam is deep.
    pub(super) fn forces_way(&mut self) -> bool {
        let is_stuck = self.stalled >= BLOCKED || self.plans > BLOCKED_PLANS || self.queued >= JAMMED_SOLID;
        self.forcing = if is_stuck { FORCING_LINGERS } else { self.forcing.saturating_sub(1) };
        self.forcing > 0
    }

    /// Whether a unit that forces its way may change places in this tick. The pauses keep it below its own speed.
    pub(super) fn may_change_places(&self) -> bool {
        self.queued + self.stalled >= PAUSE_BETWEEN_CHANGES && self.is_in_dense_crowd()
    }

    /// Keeps a unit whose search has just found no way from searching again at once. That costs far more than a search
    /// that succeeds.
    pub(super) fn rest_after_no_way(&mut self, ground: &Ground, at: Vec2, goal: Vec2) {
        if self.corners.first().is_none_or(|&last| !ground.is_clear(last, goal)) && !ground.is_clear(at, goal) {
            self.query_cooldown += NO_WAY_REST;
            self.plans += NO_WAY_PLANS;
        }
    }

    /// Forgets that the unit has made no progress, and has it force its way. False once it has done so too often.
    pub(super) fn restart(&mut self) -> bool {
        let Self { goal, march, dense_crowd_ticks, restarts, .. } = *self;
        *self = Self {
            goal,
            march,
            dense_crowd_ticks,
            restarts: restarts + 1,
            forcing: FORCING_LINGERS,
            ..Self::default()
        };
        restarts < MAX_RESTARTS
    }

    /// Notes that the unit has changed places in a jam.
    pub(super) fn changed_places(&mut self) {
        (self.forcing, self.queued, self.stalled, self.yielding) = (FORCING_LINGERS, 0, 0, 0);
    }

    /// Notes that allies are moving out of the unit's way, so that the wait is no reason to give up.
    pub(super) fn waited_for_allies(&mut self) {
        self.plans = self.plans.min(BLOCKED_PLANS);
        if self.stalled > BLOCKED {
            // Counted as queueing, the wait still has an end.
            self.stalled -= 1;
            self.queued += 1;
        }
    }

    /// Whether the unit skips moving in this tick. A unit wedged in a dense crowd skips two ticks in three.
    pub(super) fn skips_tick(&mut self, is_wedged: bool) -> bool {
        let skips = is_wedged && self.is_in_dense_crowd() && !self.queued.is_multiple_of(3);
        self.queued += u32::from(skips);
        skips
    }

    /// Counts down the timers, and updates the dense-crowd state from how many other units are `walking` close by.
    pub(super) fn count_nearby_walkers(&mut self, walking: usize) {
        (self.yielding, self.query_cooldown) = (self.yielding.saturating_sub(1), self.query_cooldown.saturating_sub(1));
        let is_many = walking >= if self.is_in_dense_crowd() { STILL_A_DENSE_CROWD } else { DENSE_CROWD };
        self.dense_crowd_ticks = if is_many { DENSE_CROWD_LINGERS } else { self.dense_crowd_ticks.saturating_sub(1) };
    }

    /// Whether the unit has been stuck long enough that idle allies should step aside for it.
    pub(super) fn asks_allies_to_move(&self) -> bool {
        self.asks_allies
    }

    pub(super) fn is_hopeless(&self) -> bool {
        // A unit that is getting nearer again after a long detour is not stuck.
        (self.stalled >= GIVE_UP && !self.is_nearing) || self.queued >= GIVE_UP_QUEUEING || self.plans > MAX_PLANS
    }

    /// The next waypoint, or `None` to head straight for `goal`. Replans whenever the known path is blocked, so a
    /// detour or a new Building needs no special care. Each navigation mesh query uses up one of `queries`; with none
    /// left, replanning waits for a later tick.
    pub(super) fn next_corner(&mut self, ground: &Ground, at: Vec2, goal: Vec2, queries: &mut usize) -> Option<Vec2> {
        if !self.leads_to(goal) {
            let Self { passing, march, dense_crowd_ticks, .. } = *self;
            *self = Self { goal: Some(goal), passing, march, dense_crowd_ticks, ..Self::default() };
        }
        if ground.is_clear(at, goal) {
            self.corners.clear();
            return None;
        }
        while let [.., after, next] = self.corners[..]
            && (at == next
                || ground.is_clear(at, after)
                || (self.is_in_dense_crowd() && is_past(ground, at, next, after)))
        {
            self.corners.pop();
        }
        // An end point swapped within a group may have no line of sight to the last corner.
        let is_dead_end = self.march.is_some() && matches!(self.corners[..], [last] if !ground.is_clear(last, goal));
        let next = self.corners.last().copied().filter(|&next| at != next && !is_dead_end);
        if next.is_none_or(|next| !ground.is_clear(at, next)) {
            if !self.plan(ground, at, goal, next, queries) {
                return next;
            }
            // The new path may be longer, which must not count as a lack of progress.
            self.best = None;
            self.plans += u32::from(!self.is_in_dense_crowd());
            self.asks_allies |= self.plans > PATIENT_PLANS;
        }
        self.corners.last().copied()
    }

    /// Plans a path by the cheapest method that works. False if that needs a navigation mesh query and none is allowed
    /// in this tick.
    fn plan(&mut self, ground: &Ground, at: Vec2, goal: Vec2, next: Option<Vec2>, queries: &mut usize) -> bool {
        let rejoined = next.filter(|_| self.is_in_dense_crowd() && self.corners.len() < MAX_PATCHED);
        let ahead = if let Some(corners) = ground.path_around_one(at, goal) {
            self.corners.clear();
            corners
        } else if let Some(detour) = rejoined.and_then(|next| ground.path_around_one(at, next)) {
            detour
        } else if *queries > 0 && self.query_cooldown <= if self.is_in_dense_crowd() { 0 } else { QUERY_COOLDOWN } {
            *queries -= 1;
            self.query_cooldown = QUERY_COOLDOWN;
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
            self.best = Some(left);
            self.stalled = 0;
            self.queued = 0;
        } else if self.is_in_dense_crowd() {
            self.queued += 1;
        } else {
            self.stalled += 1;
            self.asks_allies |= self.stalled >= PATIENCE;
        }
    }
}

/// Whether a unit in a dense crowd may skip the corner `next`. The whole crowd cannot stand on one corner, so being
/// near it is enough, if the path on to `after` goes around only one obstacle.
fn is_past(ground: &Ground, at: Vec2, next: Vec2, after: Vec2) -> bool {
    at.distance(next) < NEAR_CORNER
        && ground
            .path_around_one(at, after)
            .is_some_and(|way| way.iter().all(|corner| corner.distance(next) > NEAR_CORNER))
}

fn is_zero(count: &u8) -> bool {
    *count == 0
}
