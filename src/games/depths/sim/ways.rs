//! The Diver's ways over the tiles that she has seen, for clicks, the explore key and the bot.

use super::{Seen, View};
use crate::games::depths::rules::{Cell, Direction, Terrain};

/// How many steps she goes round, rather than cross one burning tile.
const DETOUR_FOR_FIRE: u32 = 40;

impl View<'_> {
    /// The first step of the best path to the nearest `goal`. The path includes the stairs only if they are the goal.
    /// A goal need not be walkable: a station, for example, is bumped into.
    pub fn way_to(self, goal: impl Fn(Cell) -> bool) -> Option<Direction> {
        self.way_round(&[], goal)
    }

    /// Like [`Self::way_to`], but the path crosses none of the `avoided` tiles.
    pub fn way_round(self, avoided: &[Cell], goal: impl Fn(Cell) -> bool) -> Option<Direction> {
        let ground = self.ground();
        let at = self.state.at;
        let is_known = |cell| self.seen(cell) != Seen::Never;
        let goals = ground.cells().filter(|&cell| cell != at && is_known(cell) && goal(cell));
        let costs = ground.costs_from(goals, |cell| {
            let is_open = is_known(cell) && self.is_walkable(cell) && !self.is_stairs(cell) && !avoided.contains(&cell);
            is_open.then(|| match self.terrain_at(cell) {
                Some(Terrain::Slows(turns)) => 1 + turns.get(),
                Some(Terrain::Burns(_)) => DETOUR_FOR_FIRE,
                Some(Terrain::Hides(_)) | None => 1,
            })
        });
        // Ties go to the current facing, so that the Diver does not zigzag.
        let ways = [self.state.facing].into_iter().chain(Direction::ALL);
        ways.filter_map(|way| Some((costs.get(at + way.step())?, way))).min_by_key(|&(cost, _)| cost).map(|it| it.1)
    }

    pub fn is_stairs(self, cell: Cell) -> bool {
        self.state.dive.as_ref().is_some_and(|dive| dive.floor.stairs == cell)
    }

    /// Whether going to `cell` would show her more of the floor, and do her no harm.
    pub fn is_worth_exploring(self, cell: Cell) -> bool {
        self.borders_unexplored(cell) && !self.is_stairs(cell) && !self.burns(cell)
    }

    /// Whether `cell` is a doorway or a piece of corridor, where only two enemies can be beside her.
    pub fn is_narrow(self, cell: Cell) -> bool {
        let is_shut = |step: Cell| !self.is_walkable(cell + step) && !self.is_walkable(cell - step);
        self.is_walkable(cell) && is_shut(Cell::X) != is_shut(Cell::Y)
    }
}
