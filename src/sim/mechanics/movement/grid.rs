//! A spatial hash of units in square cells. Its build time and memory depend on the unit count, not the map size.
//!
//! The grid is about as wide as all the units would be if packed together, and wraps around across the map. So a cell
//! can also hold distant units, and callers must check the distance.

use bevy::math::{IVec2, Vec2};

use super::crowd::MemberId;
use crate::data::Id;

pub(super) struct Grid {
    cells_per_metre: f32,
    /// Cells along each side: a power of two.
    side: i32,
    /// Where each cell begins in `units`, row by row, and then where the last one ends.
    starts: Vec<u32>,
    units: Vec<MemberId>,
    /// Units added after the grid was built. They are in no cell, so every query returns them.
    strays: Vec<MemberId>,
}

impl Grid {
    pub(super) fn new(cell_metres: f32, places: impl Iterator<Item = (MemberId, Vec2)>) -> Self {
        let cells_per_metre = cell_metres.recip();
        let cells: Vec<_> = places.map(|(unit, at)| (unit, cell_at(at * cells_per_metre))).collect();
        let side = (2 * cells.len()).isqrt().next_power_of_two() as i32;
        let index = |cell: IVec2| ((cell.y & (side - 1)) * side + (cell.x & (side - 1))) as usize;

        let mut starts = vec![0; (side * side) as usize + 1];
        for &(_, cell) in cells.iter() {
            starts[index(cell)] += 1;
        }
        starts.iter_mut().fold(0, |before, count| {
            *count += before;
            *count
        });
        // Each count now marks the end of its cell, and filling backwards leaves it at the start.
        let mut units = vec![Id::new(0); cells.len()];
        for &(unit, cell) in cells.iter().rev() {
            starts[index(cell)] -= 1;
            units[starts[index(cell)] as usize] = unit;
        }
        Self { cells_per_metre, side, starts, units, strays: Vec::new() }
    }

    pub(super) fn add(&mut self, unit: MemberId) {
        self.strays.push(unit);
    }

    /// Slices that hold every unit within `radius` of `point`, and possibly some farther ones.
    pub(super) fn about(&self, point: Vec2, radius: f32) -> impl Iterator<Item = &[MemberId]> {
        let side = self.side;
        let scale = self.cells_per_metre;
        let min = cell_at((point - radius) * scale);
        let max = cell_at((point + radius) * scale);
        let span = (max - min + 1).min(IVec2::splat(side));
        let left = min.x & (side - 1);
        let rows = (min.y..min.y + span.y).flat_map(move |y| {
            let start_of = |x: i32| self.starts[((y & (side - 1)) * side + x) as usize] as usize;
            let before_edge = (left + span.x).min(side);
            let wrapped = (left + span.x - side).max(0);
            [&self.units[start_of(left)..start_of(before_edge)], &self.units[start_of(0)..start_of(wrapped)]]
        });
        rows.chain([&self.strays[..]]).filter(|run| !run.is_empty())
    }
}

fn cell_at(cells: Vec2) -> IVec2 {
    // Shifted so that truncating rounds down, which is far cheaper than `floor` on a plain x86-64.
    const SHIFT: f32 = 16_384.0;
    (cells + SHIFT).as_ivec2()
}
