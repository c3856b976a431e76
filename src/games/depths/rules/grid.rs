//! A rectangle of tiles, and distances along paths through it. Columns go east, and rows south.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
};

use bevy::math::IVec2;
use serde::{Deserialize, Serialize};

pub type Cell = IVec2;

/// The steps between two cells if nothing were in the way.
pub fn steps_between(from: Cell, to: Cell) -> u32 {
    (from - to).abs().element_sum() as u32
}

/// The distance between two cells when a diagonal counts as one, which is how ranges are measured.
pub fn tiles_between(from: Cell, to: Cell) -> u32 {
    (from - to).abs().max_element() as u32
}

/// A direction on the grid. The variant names appear in scripts and recordings.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    Up,
    Left,
    #[default]
    Down,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];

    pub fn step(self) -> Cell {
        [IVec2::NEG_Y, IVec2::NEG_X, IVec2::Y, IVec2::X][self as usize]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The direction from `from` to `to`, or `None` unless the cells are adjacent.
    pub fn between(from: Cell, to: Cell) -> Option<Self> {
        Self::ALL.into_iter().find(|way| from + way.step() == to)
    }

    /// The direction that is nearest to `offset`. An exact diagonal counts as left or right.
    pub fn along(offset: Cell) -> Self {
        match offset {
            Cell { x, y } if x.abs() >= y.abs() => {
                if x < 0 {
                    Self::Left
                } else {
                    Self::Right
                }
            }
            Cell { y, .. } => {
                if y < 0 {
                    Self::Up
                } else {
                    Self::Down
                }
            }
        }
    }

    /// The cells at most `radius` from `cell`, diagonals included, row by row.
    pub fn square(cell: Cell, radius: u32) -> impl Iterator<Item = Cell> {
        let span = move || -(radius as i32)..=radius as i32;
        span().flat_map(move |y| span().map(move |x| cell + IVec2::new(x, y)))
    }

    /// The four cells beside `cell`.
    pub fn around(cell: Cell) -> [Cell; 4] {
        Self::ALL.map(|way| cell + way.step())
    }

    /// The 3×3 block centred on `cell`.
    pub fn block(cell: Cell) -> impl Iterator<Item = Cell> {
        Self::square(cell, 1)
    }
}

/// Cells outside the grid read as `T::default()`, and writes to them are ignored.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Grid<T> {
    size: IVec2,
    cells: Vec<T>,
}

impl<T: Copy + Default> Grid<T> {
    pub fn new(size: IVec2) -> Self {
        Self { size, cells: vec![T::default(); size.element_product() as usize] }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        (cell.min_element() >= 0 && cell.cmplt(self.size).all()).then(|| (cell.y * self.size.x + cell.x) as usize)
    }

    pub fn get(&self, cell: Cell) -> T {
        self.index(cell).map_or_else(T::default, |index| self.cells[index])
    }

    pub fn set(&mut self, cell: Cell, value: T) {
        if let Some(index) = self.index(cell) {
            self.cells[index] = value;
        }
    }

    /// Every cell, row by row from the top left.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<T> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
    }

    /// The steps from the nearest of `sources` to each cell, through cells that are `open`, up to `limit`.
    pub fn steps_from(
        &self,
        sources: impl IntoIterator<Item = Cell>,
        limit: u32,
        open: impl Fn(Cell) -> bool,
    ) -> Grid<Option<u32>> {
        let mut steps = Grid::new(self.size);
        let mut waiting: VecDeque<_> = sources.into_iter().map(|cell| (cell, 0)).collect();
        for &(cell, _) in waiting.iter() {
            steps.set(cell, Some(0));
        }
        while let Some((cell, count)) = waiting.pop_front().filter(|&(_, count)| count < limit) {
            for next in Direction::around(cell) {
                if self.index(next).is_some() && steps.get(next).is_none() && open(next) {
                    steps.set(next, Some(count + 1));
                    waiting.push_back((next, count + 1));
                }
            }
        }
        steps
    }

    /// The least cost from the nearest of `sources` to each cell. `cost` is that of one cell, or `None` if it is shut.
    pub fn costs_from(
        &self,
        sources: impl IntoIterator<Item = Cell>,
        cost: impl Fn(Cell) -> Option<u32>,
    ) -> Grid<Option<u32>> {
        let mut costs = Grid::<Option<u32>>::new(self.size);
        let mut waiting: BinaryHeap<_> = sources.into_iter().map(|cell| Reverse((0, cell.to_array()))).collect();
        while let Some(Reverse((total, cell))) = waiting.pop() {
            let cell = Cell::from(cell);
            if self.index(cell).is_some() && costs.get(cell).is_none() {
                costs.set(cell, Some(total));
                let unreached = Direction::around(cell).into_iter().filter(|&next| costs.get(next).is_none());
                waiting.extend(unreached.filter_map(|next| Some(Reverse((total + cost(next)?, next.to_array())))));
            }
        }
        costs
    }
}
