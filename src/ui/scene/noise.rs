//! Cosmetic randomness. It is a function of position and seed, and never affects gameplay.

use bevy::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

#[derive(Clone, Copy)]
pub(super) struct Noise(pub(super) u64);

impl Noise {
    /// An unrelated noise for each `purpose`.
    pub(super) fn fork(self, purpose: usize) -> Self {
        Self(xxh3_64_with_seed(&(purpose as u64).to_le_bytes(), self.0))
    }

    /// White noise from 0 up to 1, unrelated from cell to cell.
    pub(super) fn at(self, cell: IVec2) -> f32 {
        let bytes = [cell.x.to_le_bytes(), cell.y.to_le_bytes()];
        (xxh3_64_with_seed(bytes.as_flattened(), self.0) >> 40) as f32 / (1 << 24) as f32
    }

    /// A point in the unit square.
    pub(super) fn offset(self, cell: IVec2) -> Vec2 {
        Vec2::new(self.fork(1).at(cell), self.fork(2).at(cell))
    }

    /// Value noise from 0 to 1, with features about `size` metres across.
    pub(super) fn smooth(self, at: Vec2, size: f32) -> f32 {
        let cell = (at / size).floor().as_ivec2();
        let within = (at / size).fract_gl();
        let eased = within * within * (3.0 - 2.0 * within);
        let row = |z| self.at(cell + IVec2::new(0, z)).lerp(self.at(cell + IVec2::new(1, z)), eased.x);
        row(0).lerp(row(1), eased.y)
    }
}

/// The cells of a grid with this `pitch` that cover `area`.
pub(super) fn cells(area: Rect, pitch: f32) -> impl Iterator<Item = IVec2> {
    let min = (area.min / pitch).floor().as_ivec2();
    let max = (area.max / pitch).ceil().as_ivec2();
    (min.y..max.y).flat_map(move |z| (min.x..max.x).map(move |x| IVec2::new(x, z)))
}
