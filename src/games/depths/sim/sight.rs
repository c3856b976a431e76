//! The Diver's field of view, and the fog of war.

use serde::{Deserialize, Serialize};

use super::{Enemy, GameMut, View};
use crate::games::depths::rules::{Blocks, Cell, Direction};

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
        enemies.filter(move |enemy| self.seen(enemy.at) == Seen::Now)
    }

    /// Whether `cell` is walkable and adjacent to an unexplored tile.
    pub fn borders_unexplored(self, cell: Cell) -> bool {
        self.is_walkable(cell) && Direction::around(cell).iter().any(|&next| self.seen(next) == Seen::Never)
    }

    fn is_opaque(self, cell: Cell) -> bool {
        self.rules.tiles.blocks(self.ground().get(cell)) == Blocks::Sight
    }

    /// Where the line runs exactly between two tiles, either will do, so corners are seen alike from all sides.
    fn has_line_to(self, offset: Cell) -> bool {
        let length = offset.abs().max_element();
        [length, length - 1].into_iter().any(|rounding| {
            let on_line = |step| offset.signum() * ((offset.abs() * step * 2 + rounding) / (2 * length));
            (1..=length).all(|step| !self.is_opaque(self.state.at + on_line(step)))
        })
    }
}

impl GameMut<'_> {
    pub(super) fn look_around(&mut self) {
        let view = self.view();
        let radius = self.rules.diver.sight.get() as i32;
        let square = (-radius..=radius).flat_map(|y| (-radius..=radius).map(move |x| Cell::new(x, y)));
        let open =
            square.filter(|&offset| offset.length_squared() <= radius * (radius + 1) && view.has_line_to(offset));
        // A wall is visible when a floor tile that touches it is.
        let with_walls = |cell| Direction::block(cell).filter(move |&next| next == cell || view.is_opaque(next));
        let in_sight: Vec<_> = open.flat_map(|offset| with_walls(view.state.at + offset)).collect();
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
