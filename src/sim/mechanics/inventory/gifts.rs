//! Items that an effect gives. With a full Inventory they wait for a slot, so that no reward is lost.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Inventory, ItemInstance};
use crate::sim::{Cause, Clock, Fact, Game, ItemId, Journal};

/// Each item that waits, how many of it, and who gave it, oldest first.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct OwedItems(Vec<(ItemId, u64, Cause)>);

impl OwedItems {
    pub(in crate::sim) fn add(&mut self, item: ItemId, count: u64, cause: Cause) {
        match self.0.iter_mut().find(|owed| (owed.0, owed.2) == (item, cause)) {
            Some(owed) => owed.1 += count,
            None => self.0.push((item, count, cause)),
        }
    }
}

impl Game<'_> {
    /// How many given items wait for an empty slot.
    pub fn items_owed(self) -> u64 {
        self.resource::<OwedItems>().0.iter().map(|owed| owed.1).sum()
    }
}

pub(super) fn any_owed(owed: Res<OwedItems>) -> bool {
    !owed.0.is_empty()
}

pub(super) fn deliver(
    clock: Res<Clock>,
    mut owed: ResMut<OwedItems>,
    mut inventory: ResMut<Inventory>,
    mut journal: ResMut<Journal>,
) {
    for &mut (item, ref mut count, cause) in &mut owed.0 {
        while let Some(slot) = inventory.empty_slot().filter(|_| *count > 0) {
            *count -= 1;
            inventory.stow(slot, ItemInstance { item, crafted_at: clock.now(), serial: None });
            journal.record(Fact::Received { item, slot, cause });
        }
    }
    owed.0.retain(|owed| owed.1 > 0);
}
