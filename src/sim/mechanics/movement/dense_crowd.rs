//! Steering for one step in a dense crowd, where there is no way around the other moving units.
//!
//! Three rules keep a crowd flowing. Units keep some distance apart, so there is always slack to slip through. No unit
//! pushes into the back of one going the same way, so no pressure builds up. Oncoming units prefer to pass on the
//! right, which sorts two streams into lanes. In a gap too narrow for lanes, one stream has the right of way, and the
//! other backs out.
//!
//! Distances are in body widths, and steering forces in fractions of the walker's speed. The values come from a search
//! for the quickest crossing of two crowds on maps with wide and with narrow lanes.

use bevy::math::Vec2;

use super::{
    Walker,
    crowd::{GAP, MemberId},
};

/// The radius within which a walker reacts to other units.
pub(super) const REACTION_RADIUS: f32 = 2.5;
/// The distance that a walker tries to keep from others, and how hard it is repelled by a unit that it touches.
pub(super) const ELBOW_ROOM: f32 = 1.6;
const RECOIL: f32 = 1.8;
/// Two headings whose cosine is above this count as the same direction.
const SAME_WAY: f32 = 0.45;
/// The sideways distance within which a walker queues behind a unit ahead, and how fast it closes the gap.
const QUEUE_WIDTH: f32 = 0.8;
const CATCH_UP: f32 = 2.5;
/// The least forward speed of a queueing walker. Without it, a ring of walkers could each wait for the next.
const LEAST_DRIVE: f32 = 0.05;
/// How hard a walker veers from one oncoming unit, and the cap on the sum over all of them.
const VEER: f32 = 2.5;
const MAX_VEER: f32 = 1.4;
/// How strongly a walker veers away from the side that an oncoming unit is on, and its bias to the right.
const SIDE_SENSE: f32 = 2.2;
const KEEP_RIGHT: f32 = 0.14;
/// Of two jammed streams, the one heading more in this direction goes first. No lane is perpendicular to it, which
/// would be a tie.
const RIGHT_OF_WAY: Vec2 = Vec2::new(0.92, 0.39);
/// How fast, and for how many ticks, the yielding stream backs away. Each unit queued behind yields a tick less.
const BACKING: f32 = 0.5;
const YIELD_TICKS: u8 = 30;

/// The walker's position after this tick. `wanted` is a unit vector, and `reach` the length of a full step.
pub(super) fn jostle(walker: &mut Walker, wanted: Vec2, reach: f32) -> Vec2 {
    let at = walker.at();
    let spacing = walker.crowd.spacing;
    let per_width = spacing.recip();
    let mut recoil = Vec2::ZERO;
    let mut drive = 1.0_f32;
    let mut veer = 0.0;
    for index in 0..walker.neighbours.len() {
        let (unit, offset) = walker.neighbours[index];
        let other = walker.crowd[unit];
        let distance = offset.length();
        let toward = offset * distance.recip();
        let widths = distance * per_width;
        let nearness = |limit: f32| ((limit - widths) * (limit - 1.0).recip()).max(0.0);
        recoil -= toward * nearness(ELBOW_ROOM) * RECOIL;

        let ahead = toward.dot(wanted);
        let rightwards = wanted.perp_dot(toward);
        if ahead <= 0.0 {
            continue;
        }
        if other.heading.dot(wanted) > SAME_WAY {
            if rightwards.abs() * widths < QUEUE_WIDTH && toward.dot(other.heading) > 0.0 {
                drive = drive.min(other.stride.dot(wanted).max(0.0) / reach + (widths - ELBOW_ROOM) * CATCH_UP);
                walker.route.yielding = walker.route.yielding.max(other.yielding.saturating_sub(1));
            }
        } else if other.heading != Vec2::ZERO {
            veer += (KEEP_RIGHT - rightwards * SIDE_SENSE).clamp(-1.0, 1.0) * nearness(REACTION_RADIUS) * ahead * VEER;
            let is_outranked = (other.heading - wanted).dot(RIGHT_OF_WAY) > 0.0 && other.heading.dot(wanted) < 0.0;
            if is_outranked && widths < ELBOW_ROOM && walker.route.is_jammed() && walker.is_friend(unit) {
                walker.route.yielding = YIELD_TICKS;
            }
        } else if widths < ELBOW_ROOM && walker.may_displace(unit) {
            make_room(walker, unit, toward * nearness(ELBOW_ROOM));
            walker.neighbours[index].1 = walker.crowd[unit].at - at;
        }
    }
    let drive = if walker.route.yielding > 0 { -BACKING } else { drive.max(LEAST_DRIVE) };
    let urge = wanted * drive + wanted.perp() * veer.clamp(-MAX_VEER, MAX_VEER) + recoil;
    slide(walker, urge.clamp_length_max(1.0) * reach)
}

/// Nudges the idle ally `unit` along `urge`, if there is room.
fn make_room(walker: &mut Walker, unit: MemberId, urge: Vec2) {
    let to = walker.crowd[unit].at + urge * walker.crowd[unit].step.min(walker.crowd.spacing / 2.0);
    if walker.crowd.has_room(walker.ground, to, Some(unit)) {
        walker.crowd.move_to(unit, to);
    }
}

/// The walker's position after `stride`, sliding along any units and walls in the way.
fn slide(walker: &Walker, mut stride: Vec2) -> Vec2 {
    const TRIES: usize = 3;

    let at = walker.at();
    let spacing = walker.crowd.spacing;
    for _ in 0..TRIES {
        let bumped = walker.neighbours.iter().find(|(_, offset)| offset.distance_squared(stride) < spacing * spacing);
        if let Some(&(_, offset)) = bumped {
            let toward = offset.normalize();
            stride -= toward * (stride.dot(toward) - (offset.length() - spacing - GAP / 2.0));
        } else if walker.is_open(at + stride) {
            return at + stride;
        } else {
            // Walls run along the axes.
            let along = [stride.with_y(0.0), stride.with_x(0.0)].into_iter().find(|&part| walker.is_open(at + part));
            stride = along.unwrap_or_default();
        }
    }
    at
}
