//! Rocks and chests. Each blow takes a turn and is heard, and the last gives a rare Crystal.

use super::{Event, GameMut, View, floor::PlacedBreakable};
use crate::games::depths::rules::Cell;

impl<'w> View<'w> {
    pub fn breakable_at(self, cell: Cell) -> Option<&'w PlacedBreakable> {
        self.state.dive.as_ref()?.floor.breakables.iter().find(|breakable| breakable.at == cell)
    }
}

impl GameMut<'_> {
    pub(super) fn crack(&mut self, at: Cell) {
        let rules = self.rules;
        let dive = self.dive_mut();
        let Some(breakable) = dive.floor.breakables.iter_mut().find(|breakable| breakable.at == at) else { return };
        breakable.left -= 1;
        let PlacedBreakable { kind, left, .. } = *breakable;
        dive.floor.breakables.retain(|breakable| breakable.left > 0);
        let rarest = rules[dive.tier].crystals.kinds.iter().rev().take(rules[kind].among_rarest.get() as usize);
        let found = (left == 0).then(|| dive.dice.one_of(rarest.map(|(good, _)| **good))).flatten();
        self.tell(Event::Cracked { breakable: kind, at, left });
        if let Some(good) = found {
            self.collect(good, at);
        }
        self.make_noise();
    }
}
