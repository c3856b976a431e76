//! The last resorts of a unit whose friends block its way, so that a unit with an open route always arrives.

use bevy::math::Vec2;

use super::{Walker, crowd::MemberId};

/// Units within this many body widths of each other are one plug.
const TOUCHING: f32 = 1.35;
/// The most idle units that one walker moves in a tick.
const MAX_PLUG: usize = 48;
/// A unit whose heading has a cosine above this with the walker's goes the same way, and is queued behind.
const SAME_WAY: f32 = 0.7;
/// The least cosine between the walker's heading and the unit that it changes places with.
const AHEAD: f32 = 0.35;

/// Moves the whole plug of idle allies before the walker, where asking the nearest alone has failed. The farthest go
/// first, so that each has room. False if none is in the way, or none could move.
pub(super) fn clear_plug(walker: &mut Walker, wanted: Vec2) -> bool {
    let at = walker.at();
    let spacing = walker.crowd.spacing;
    let movable_near = |point| {
        let near = walker.crowd.near(point, TOUCHING * spacing);
        near.filter(|&unit| walker.may_displace(unit) && (walker.crowd[unit].at - at).dot(wanted) > 0.0)
    };
    let mut plug: Vec<MemberId> = movable_near(at).collect();
    let mut searched = 0;
    while searched < plug.len() && plug.len() < MAX_PLUG {
        let found: Vec<_> = movable_near(walker.crowd[plug[searched]].at).filter(|unit| !plug.contains(unit)).collect();
        plug.extend(found);
        searched += 1;
    }

    let mut any_moved = false;
    for unit in plug.into_iter().rev() {
        let from = walker.crowd[unit].at;
        let step = walker.crowd[unit].step.min(spacing / 2.0);
        let aside = wanted.perp() * wanted.perp_dot(from - at).signum();
        let ways = [aside + wanted, aside, wanted, (from - at).normalize(), wanted - aside, -aside];
        let mut spots = ways.into_iter().map(|way| from + way.normalize() * step);
        if let Some(spot) = spots.find(|&spot| step > 0.0 && walker.crowd.has_room(walker.ground, spot, Some(unit))) {
            walker.crowd.move_to(unit, spot);
            any_moved = true;
        }
    }
    any_moved
}

/// In a crowd that has jammed solid, the walker changes places with an ally ahead that is not going its way. Bodies
/// may not overlap, so the two do it in one tick. Returns the walker's new position.
pub(super) fn change_places(walker: &mut Walker, wanted: Vec2) -> Option<Vec2> {
    let at = walker.at();
    let crowd = &*walker.crowd;
    let partners = crowd.near(at, TOUCHING * crowd.spacing).filter(|&unit| {
        let other = &crowd[unit];
        let offset = other.at - at;
        unit != walker.unit
            && walker.is_friend(unit)
            && other.may_change_places()
            && other.heading.dot(wanted) < SAME_WAY
            && offset.normalize().dot(wanted) > AHEAD
            // The two together must end up nearer to their goals, or they would only change back.
            && offset.dot(wanted - other.heading) > 0.0
            && walker.ground.is_clear(at, other.at)
    });
    let gain = |&unit: &MemberId| (crowd[unit].at - at).dot(wanted - crowd[unit].heading);
    let partner = partners.max_by(|a, b| gain(a).total_cmp(&gain(b)).then(a.cmp(b)))?;
    let there = crowd[partner].at;
    walker.crowd.displace(partner, at);
    Some(there)
}
