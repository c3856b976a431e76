//! The Diver's field of view, and the fog of war.

use serde::{Deserialize, Serialize};

use super::{Enemy, GameMut, View};
use crate::games::depths::rules::{Blocks, Cell, Direction, steps_between};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Seen {
    #[default]
    Never,
    Before,
    Now,
}

impl<'w> View<'w> {
    pub fn seen(self, cell: Cell) -> Seen {
        self.state.dive.as_ref().map_or(Seen::Now, |dive| dive.seen.get(cell))
    }

    pub fn enemies_in_sight(self) -> impl Iterator<Item = &'w Enemy> {
        let enemies = self.state.dive.iter().flat_map(|dive| &dive.floor.enemies);
        enemies.filter(move |enemy| enemy.body(self.rules).any(|cell| self.seen(cell) == Seen::Now))
    }

    /// Whether `cell` is walkable and adjacent to an unexplored tile.
    pub fn borders_unexplored(self, cell: Cell) -> bool {
        self.is_walkable(cell) && Direction::around(cell).iter().any(|&next| self.seen(next) == Seen::Never)
    }

    fn is_opaque(self, cell: Cell) -> bool {
        self.rules.tiles.blocks(self.ground().get(cell)) == Blocks::Sight
    }

    /// Whether nothing between the two cells stops sight.
    pub(super) fn has_sight(self, from: Cell, to: Cell) -> bool {
        has_line(from, to, |cell| !self.is_opaque(cell) && self.hides_beyond(cell).is_none())
    }

    /// Whether a shot can pass between the two cells: no cover, breakable or other actor is in the way.
    pub fn has_shot(self, from: Cell, to: Cell) -> bool {
        let is_hidden = [from, to]
            .into_iter()
            .filter_map(|end| self.hides_beyond(end))
            .any(|steps| steps_between(from, to) > steps);
        !is_hidden
            && has_line(from, to, |cell| {
                !self.stops_shots(cell) && self.hides_beyond(cell).is_none() && self.enemy_at(cell).is_none()
            })
    }

    pub(super) fn stops_shots(self, cell: Cell) -> bool {
        let is_cover = self.ground().get(cell).is_some_and(|tile| self.rules[tile].is_cover);
        is_cover || self.is_opaque(cell) || self.breakable_at(cell).is_some()
    }
}

/// Whether every cell between `from` and `to` is clear. Where the line runs exactly between two tiles, either will do,
/// so it is the same from both ends.
fn has_line(from: Cell, to: Cell, is_clear: impl Fn(Cell) -> bool) -> bool {
    let offset = to - from;
    let length = offset.abs().max_element();
    [length, length - 1].into_iter().any(|rounding| {
        let on_line = |step| offset.signum() * ((offset.abs() * step * 2 + rounding) / (2 * length));
        (1..length).all(|step| is_clear(from + on_line(step)))
    })
}

impl GameMut<'_> {
    pub(super) fn look_around(&mut self) {
        let view = self.view();
        let at = view.state.at;
        let radius = self.rules.diver.sight.get();
        let is_near = |cell: Cell| cell.distance_squared(at) as u32 <= radius * (radius + 1);
        let open = Direction::square(at, radius)
            .filter(|&cell| is_near(cell) && !view.is_opaque(cell) && view.has_sight(at, cell));
        // A wall is visible when a floor tile that touches it is.
        let with_walls = |cell| Direction::block(cell).filter(move |&next| next == cell || view.is_opaque(next));
        let in_sight: Vec<_> = open.flat_map(with_walls).collect();
        let seen = &mut self.dive_mut().seen;
        for cell in seen.cells() {
            if seen.get(cell) == Seen::Now {
                seen.set(cell, Seen::Before);
            }
        }
        for cell in in_sight {
            seen.set(cell, Seen::Now);
        }
    }
}
