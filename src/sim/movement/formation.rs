//! Finding places to stand: for a group at the end of a march, and for units that are put down.

use bevy::{ecs::prelude::*, math::Vec2};

use super::crowd::Crowd;
use crate::{
    rules::UnitId,
    sim::{
        Game,
        units::{Body, unit_mut},
    },
};

/// The distance between a group's end points, in body widths.
const ELBOW_ROOM: f32 = 1.6;
/// Swapping end points is quadratic, and matters only where each unit can be told apart.
const MAX_UNTANGLED: usize = 64;

/// An end point of its own for each of `units`, which are in id order, gathered about `to`.
pub(in crate::sim) fn end_points(game: Game, units: &[UnitId], to: Vec2) -> Vec<(UnitId, Vec2)> {
    let place = |unit| game.body(unit).at;
    let speed = |unit| game.rules.kind_of(unit).speed;
    let range = |unit| game.rules.kind_of(unit).attack.map_or(0.0, |attack| attack.range);
    let middle = game.middle_of(units.iter().copied()).unwrap_or(to);
    let to = game.ground().clamp(to);
    let heading = (to - middle).normalize_or(Vec2::X);

    // Those who fight at range stand at the back. Otherwise the first to arrive take the far places,
    // so that nobody has to get past those who stand.
    let mut spots = spots_about(game, units, to, heading, middle);
    spots.sort_by(|a, b| b.dot(heading).total_cmp(&a.dot(heading)));
    let travel_time = |unit| place(unit).distance(to) / speed(unit).max(0.001);
    let mut by_arrival = units.to_vec();
    by_arrival.sort_by(|&a, &b| range(a).total_cmp(&range(b)).then(travel_time(a).total_cmp(&travel_time(b))));
    let mut ends: Vec<_> = by_arrival.into_iter().zip(spots.into_iter().chain(std::iter::repeat(to))).collect();

    // Units that keep pace with each other need not cross paths.
    let count = if ends.len() <= MAX_UNTANGLED { ends.len() } else { 0 };
    for (first, second) in (0..count).flat_map(|first| (0..count).map(move |second| (first, second))) {
        let ((a, end_a), (b, end_b)) = (ends[first], ends[second]);
        if (speed(a), range(a)) == (speed(b), range(b)) && (place(a) - place(b)).dot(end_a - end_b) < 0.0 {
            (ends[first].1, ends[second].1) = (end_b, end_a);
        }
    }
    ends
}

/// The walkable points of a hexagonal lattice that are nearest to `to`, one for each unit. Whoever
/// stands on one now may have left by then, so that is settled on arrival.
fn spots_about(game: Game, units: &[UnitId], to: Vec2, heading: Vec2, from: Vec2) -> Vec<Vec2> {
    const MAX_RINGS: i32 = 512;
    const SIN_60: f32 = 0.866_025_4;

    let (crowd, ground) = (Crowd::of(game), game.ground());
    let centre = if ground.is_walkable(to) { to } else { crowd.free_near(ground, to, from, units[0]) };
    let pitch = crowd.spacing * ELBOW_ROOM;
    let (across, behind) = (heading.perp() * pitch, (heading.perp() / 2.0 - heading * SIN_60) * pitch);
    let mut rings = 1;
    loop {
        let lattice = (-rings..=rings).flat_map(|row| (-rings..=rings).map(move |column| (row, column)));
        // Nearest first; of equally near ones, those beside and behind the centre.
        let mut ranked: Vec<_> = lattice
            .map(|(row, column): (i32, i32)| {
                ((row * row + row * column + column * column, row < 0, row.abs()), row, column)
            })
            .filter(|&((square, ..), ..)| 4 * square <= 3 * rings * rings + 3)
            .collect();
        ranked.sort_unstable();
        let points = ranked.into_iter().map(|(_, row, column)| centre + behind * row as f32 + across * column as f32);
        let spots: Vec<_> = points.filter(|&spot| ground.is_walkable(spot)).take(units.len()).collect();
        if spots.len() == units.len() || rings >= MAX_RINGS {
            return spots;
        }
        rings *= 2;
    }
}

/// The nearest place to `point` where `unit` can be put down.
pub(in crate::sim) fn free_ground_near(game: Game, point: Vec2, unit: UnitId) -> Vec2 {
    Crowd::of(game).free_near(game.ground(), point, point, unit)
}

/// Moves whoever stands where a Building now does to the nearest free ground.
pub(in crate::sim) fn evict(world: &mut World) {
    let game = Game::of(world);
    let in_the_way = game.units().filter(|unit| unit.is_alive() && !game.is_walkable(unit.at));
    for (unit, at) in in_the_way.map(|unit| (unit.id, unit.at)).collect::<Vec<_>>() {
        let at = free_ground_near(Game::of(world), at, unit);
        let mut body = unit_mut::<Body>(world, unit);
        (body.at, body.stride) = (at, Vec2::ZERO);
    }
}
