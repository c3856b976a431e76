//! Local avoidance: steers one step around other units.
//!
//! A walker (the moving unit) turns from the straight line to the tangent of the unit in its way, then to the next
//! tangent, until the direction is clear. It keeps to the side that it chose, which takes it around a whole cluster and
//! spreads attackers around their target.

use std::f32::consts::PI;

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::{Walker, crowd::MemberId};

/// How far ahead a walker starts to avoid other units, in metres.
const LOOK_AHEAD: f32 = 2.0;
/// Added to the spacing when aiming past a body, in metres.
const CLEARANCE: f32 = 0.03;
/// The turn away from a wall at each try: 15 degrees.
const WALL_TURN: Vec2 = Vec2::new(0.965_925_8, 0.258_819_04);
/// A direction whose cosine with the wanted one is below this counts as walking backwards.
const BACKWARDS: f32 = -0.2;
const MAX_TRIES: usize = 24;
const MAX_TURN: f32 = 1.1 * PI;
/// How much smaller the turn to the other side must be, in radians, before a walker changes sides.
const SIDE_SWITCH_PENALTY: f32 = 0.66 * PI;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Hand {
    Right,
    Left,
}

impl Hand {
    fn other(self) -> Self {
        if self == Self::Right { Self::Left } else { Self::Right }
    }

    /// Turns `direction` to this side by the angle of the unit vector `by`.
    fn turn(self, direction: Vec2, by: Vec2) -> Vec2 {
        Vec2::new(by.x, if self == Self::Right { by.y } else { -by.y }).rotate(direction)
    }
}

/// A straight stretch of a route.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub(super) to: Vec2,
    pub(super) short_by: f32,
}

/// Another body, as seen from the walker.
struct Obstacle {
    unit: MemberId,
    offset: Vec2,
    /// How far ahead this obstacle can block the walker, in metres.
    horizon: f32,
}

impl Obstacle {
    fn blocks(&self, direction: Vec2, spacing: f32) -> bool {
        let along = self.offset.dot(direction);
        along > 0.0 && (self.offset - direction * along.min(self.horizon)).length_squared() < spacing * spacing
    }

    fn is_oncoming(&self, walker: &Walker) -> bool {
        walker.crowd[self.unit].stride.dot(self.offset) < 0.0
    }

    /// The direction that just clears this obstacle on the side of `hand`.
    fn tangent(&self, hand: Hand, spacing: f32) -> Vec2 {
        let distance = self.offset.length();
        let sin = (spacing + CLEARANCE) / distance;
        // Bodies that touch have no tangent, so the walker moves sideways and slightly away.
        let by = if sin < 1.0 { Vec2::new((1.0 - sin * sin).sqrt(), sin) } else { Vec2::new(-0.05, 1.0).normalize() };
        hand.turn(self.offset / distance, by)
    }
}

/// How far ahead a walker checks for obstacles, in metres.
pub(super) fn horizon(walker: &Walker, leg: Leg, reach: f32) -> f32 {
    (walker.at().distance(leg.to) - leg.short_by).min(LOOK_AHEAD).max(reach)
}

/// The walker's position after this tick, unchanged if it is boxed in. `wanted` is the direction that it wants to go,
/// and `reach` the length of this step.
pub(super) fn steer(walker: &mut Walker, leg: Leg, wanted: Vec2, reach: f32) -> Vec2 {
    let at = walker.at();
    let spacing = walker.crowd.spacing;
    let distance = at.distance(leg.to);
    let look = horizon(walker, leg, reach);
    let made_way = walker.route.asks_allies_to_move() && ask_for_way(walker, wanted, reach);
    let obstacles = obstacles(walker, wanted, reach, look);
    let blocker = |direction| obstacles.iter().find(|obstacle| obstacle.blocks(direction, spacing));

    let straight_on = if reach == distance { leg.to } else { at + wanted * reach };
    if blocker(wanted).is_none() && walker.is_open(straight_on) {
        walker.route.passing = None;
        return straight_on;
    }
    if made_way {
        return at;
    }
    // Prefer to pass behind a unit that crosses the path: aiming in front, the walker would only run alongside it.
    let crossing = blocker(wanted)
        .map_or(0.0, |obstacle| obstacle.offset.normalize().perp_dot(walker.crowd[obstacle.unit].stride));
    let shunned = match crossing.abs() > reach / 2.0 {
        true if crossing > 0.0 => Some(Hand::Right),
        true => Some(Hand::Left),
        false => walker.route.passing.map(Hand::other),
    };
    let detour = |hand: Hand| {
        let mut direction = wanted;
        let mut turned = 0.0;
        for _ in 0..MAX_TRIES {
            let next = match blocker(direction) {
                Some(obstacle) => obstacle.tangent(hand, spacing),
                None if walker.is_open(at + direction * reach) => {
                    let reluctance = if shunned == Some(hand) { SIDE_SWITCH_PENALTY } else { 0.0 };
                    return Some((turned + reluctance, hand, direction));
                }
                None => hand.turn(direction, WALL_TURN),
            };
            turned += libm::atan2f(direction.perp_dot(next).abs(), direction.dot(next));
            if turned > MAX_TURN {
                return None;
            }
            direction = next.normalize();
        }
        None
    };
    // A tie goes to the right, so that two units that meet head-on pass each other.
    let best = [Hand::Right, Hand::Left].into_iter().filter_map(detour).min_by(|a, b| a.0.total_cmp(&b.0));
    let Some((_, hand, direction)) = best else { return at };
    // Backing away from an oncoming unit would let that unit herd the walker along. So the walker waits for the other
    // to steer around it.
    if direction.dot(wanted) < BACKWARDS && obstacles.iter().any(|obstacle| obstacle.is_oncoming(walker)) {
        return at;
    }
    walker.route.passing = Some(hand);
    at + direction * reach
}

fn obstacles(walker: &Walker, wanted: Vec2, reach: f32, look: f32) -> Vec<Obstacle> {
    let crowd = &*walker.crowd;
    let at = walker.at();
    let others = walker.neighbours.iter().map(|&(unit, _)| unit);
    others
        .map(|unit| {
            // Do not steer early around a unit that is pulling ahead, or will step aside. Of two moving units, only the
            // one with the higher id steers early, or both would dodge to the same side.
            let keeps_ahead = crowd[unit].stride.dot(wanted) > 0.8 * reach;
            let gives_way = unit > walker.unit && crowd[unit].stride != Vec2::ZERO;
            let will_yield = walker.route.asks_allies_to_move() && walker.may_displace(unit);
            let horizon = if keeps_ahead || gives_way || will_yield { reach } else { look };
            Obstacle { unit, offset: crowd[unit].at - at, horizon }
        })
        .collect()
}

/// Moves aside the idle allies that block the walker's next step. True if any moved.
fn ask_for_way(walker: &mut Walker, wanted: Vec2, reach: f32) -> bool {
    let spacing = walker.crowd.spacing;
    let mut in_the_way = obstacles(walker, wanted, reach, reach);
    in_the_way.retain(|obstacle| obstacle.blocks(wanted, spacing) && walker.may_displace(obstacle.unit));
    let mut any_moved = false;
    for Obstacle { unit, offset, .. } in in_the_way {
        let from = walker.crowd[unit].at;
        let step = walker.crowd[unit].step.min(spacing / 2.0);
        let aside = wanted.perp() * wanted.perp_dot(offset).signum();
        let spots =
            [aside, (aside + wanted).normalize(), wanted, (wanted - aside).normalize()].map(|way| from + way * step);
        if let Some(spot) =
            spots.into_iter().find(|&spot| step > 0.0 && walker.crowd.has_room(walker.ground, spot, Some(unit)))
        {
            walker.crowd.move_to(unit, spot);
            any_moved = true;
        }
    }
    any_moved
}
