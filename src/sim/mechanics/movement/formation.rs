//! The formation in which a group stands at its destination.

use bevy::math::Vec2;

use super::{
    crowd::{Crowd, member_of},
    dense_crowd::ELBOW_ROOM,
    march,
    march::Marcher,
};
use crate::sim::{Destination, Game, UnitId};

/// A group larger than this keeps swapping end points while it walks; see [`march`].
const SMALL_GROUP: usize = 8;
/// The rounds of end point swaps that a large group makes before it starts to walk.
const OPENING_TRADES: u64 = 100;

/// Gives each of `units`, which must be in id order, its own end point in a formation around `to`. `place` is where a
/// unit will set out from.
pub(super) fn end_points(
    game: Game,
    units: &[UnitId],
    to: Vec2,
    place: impl Fn(UnitId) -> Vec2,
) -> Vec<(UnitId, Destination)> {
    let speed = |unit| game.rules.kind_of(unit).speed;
    let range = |unit| game.rules.kind_of(unit).reach();
    let middle = units.iter().fold(Vec2::ZERO, |sum, &unit| sum + place(unit)) / units.len() as f32;
    let to = game.ground().clamp(to);
    let heading = (to - middle).normalize_or(Vec2::X);

    // Ranged units stand at the back. At equal range, the first to arrive take the far spots, so that no unit has to
    // get past those that have already stopped.
    let mut spots = spots_about(game, units, to, heading, middle);
    spots.sort_by(|a, b| b.dot(heading).total_cmp(&a.dot(heading)));
    let travel_time = |unit| place(unit).distance(to) / speed(unit).max(0.001);
    let mut by_arrival = units.to_vec();
    by_arrival.sort_by(|&a, &b| range(a).total_cmp(&range(b)).then(travel_time(a).total_cmp(&travel_time(b))));
    let ends = by_arrival.into_iter().zip(spots.into_iter().chain(std::iter::repeat(to)));
    let mut group: Vec<_> = ends.map(|(unit, end)| Marcher { unit, at: place(unit), end }).collect();

    let count = group.len();
    if count <= SMALL_GROUP {
        for pair in 0..count * count {
            march::trade(game.rules, &mut group, pair / count, pair % count);
        }
    } else {
        for round in 0..OPENING_TRADES {
            march::trade_ends(game.rules, &mut group, round);
        }
    }
    let march = (count > SMALL_GROUP).then_some(to);
    group.into_iter().map(|marcher| (marcher.unit, Destination { at: marcher.end, march })).collect()
}

/// The walkable points of a hexagonal lattice that are nearest to `to`, one for each unit. Occupied points count too,
/// since the occupant may leave; a walker checks its point on arrival.
fn spots_about(game: Game, units: &[UnitId], to: Vec2, heading: Vec2, from: Vec2) -> Vec<Vec2> {
    const MAX_RINGS: i32 = 512;
    const RINGS_IN_SIGHT: i32 = 32;
    const SIN_60: f32 = 0.866_025_4;

    let crowd = Crowd::of(game);
    let ground = game.ground();
    let centre =
        if ground.is_walkable(to) { to } else { crowd.free_near(ground, to, from, member_of(game.roster(), units[0])) };
    let pitch = crowd.spacing * ELBOW_ROOM;
    let across = heading.perp() * pitch;
    let behind = (heading.perp() / 2.0 - heading * SIN_60) * pitch;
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
        // A spot behind a wall would send its unit the long way round, so it is used only when room is scarce.
        let is_behind_wall = |spot| rings <= RINGS_IN_SIGHT && game.rules.walls.is_between(centre, spot);
        let spots: Vec<_> =
            points.filter(|&spot| ground.is_walkable(spot) && !is_behind_wall(spot)).take(units.len()).collect();
        if spots.len() == units.len() || rings >= MAX_RINGS {
            return spots;
        }
        rings *= 2;
    }
}

impl Game<'_> {
    /// The length of the path between the open ground nearest to two points. `None` if walls or structures part them.
    pub fn walking_distance(self, from: Vec2, to: Vec2) -> Option<f32> {
        let nobody = Crowd::new(self.rules, Vec::new());
        let [from, to] = [(from, to), (to, from)].map(|(at, other)| nobody.free_near(self.ground(), at, other, None));
        self.ground().path_length(from, to)
    }
}
