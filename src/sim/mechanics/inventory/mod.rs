//! The Inventory: numbered slots for Crafted Goods. Slots never shift.

pub(in crate::sim) mod consumables;
pub(in crate::sim) mod definitions;
pub(in crate::sim) mod equipment;
pub(in crate::sim) mod gifts;
mod outfit;

use std::ops::{Index, IndexMut};

use bevy::{app::App, ecs::prelude::*};
use serde::{Deserialize, Serialize};

pub use self::outfit::{Outfit, dress, fighting_worth};
use crate::{
    data::{Id, Ticks},
    sim::{Blocker, Fact, Game, ItemId, Phase, RecipeId, Rules, Settle, Tick, UnitId, journal},
};

pub fn plugin(app: &mut App) {
    let deliver = || gifts::deliver.run_if(gifts::any_owed).in_set(Phase::Gifts);
    app.add_systems(Tick, deliver()).add_systems(Settle, deliver());
}

pub type SlotId = Id<Slot>;

#[derive(Resource, Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Inventory(Vec<Slot>);

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Slot {
    Empty,
    /// Held for a Craft in progress that will deliver `item`. Cancelling puts the `consumed` item back (GFR-032).
    Reserved {
        recipe: RecipeId,
        item: ItemId,
        consumed: Option<ItemInstance>,
    },
    Occupied(ItemInstance),
    Equipped(ItemInstance, UnitId),
}

/// One instance of an item.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ItemInstance {
    pub item: ItemId,
    pub crafted_at: Ticks,
    /// Not serialised when `None`, so it does not affect the Baseline's hashes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub serial: Option<Serial>,
}

/// Identifies one instance of an item, for a game in which copies of the same item differ.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Serial(pub u32);

impl Slot {
    /// The item in the slot, or the item that the slot is reserved for.
    pub fn item(self) -> Option<ItemId> {
        match self {
            Self::Empty => None,
            Self::Reserved { item, .. } => Some(item),
            Self::Occupied(piece) | Self::Equipped(piece, _) => Some(piece.item),
        }
    }

    /// The item instance in the slot, even while it is equipped or in use by a Craft.
    pub fn piece(self) -> Option<ItemInstance> {
        match self {
            Self::Empty => None,
            Self::Reserved { consumed, .. } => consumed,
            Self::Occupied(piece) | Self::Equipped(piece, _) => Some(piece),
        }
    }

    /// The item instance in the slot, unless it is equipped or in use by a Craft.
    pub fn spare(self) -> Option<ItemInstance> {
        match self {
            Self::Occupied(piece) => Some(piece),
            _ => None,
        }
    }

    pub fn wearer(self) -> Option<UnitId> {
        match self {
            Self::Equipped(_, unit) => Some(unit),
            _ => None,
        }
    }

    /// The name of the slot's state in the state dump.
    pub fn state(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Reserved { .. } => "reserved",
            Self::Occupied(_) => "occupied",
            Self::Equipped(..) => "equipped",
        }
    }
}

impl Inventory {
    pub(in crate::sim) fn initial(rules: &Rules) -> Self {
        Self(vec![Slot::Empty; rules.inventory_slots])
    }

    pub fn iter(&self) -> impl Iterator<Item = (SlotId, Slot)> {
        self.0.iter().enumerate().map(|(index, &slot)| (Id::new(index), slot))
    }

    pub fn empty_slot(&self) -> Option<SlotId> {
        self.iter().find(|&(_, slot)| slot == Slot::Empty).map(|(id, _)| id)
    }

    /// Puts `piece` in `slot`, which must be empty or hold an unequipped item to overwrite.
    pub fn stow(&mut self, slot: SlotId, piece: ItemInstance) {
        self[slot] = Slot::Occupied(piece);
    }

    /// Removes the unequipped item from `slot`. Panics if there is none, so the order must have been checked.
    pub(in crate::sim) fn take(&mut self, slot: SlotId) -> ItemInstance {
        std::mem::replace(&mut self[slot], Slot::Empty).spare().expect("the order was checked")
    }
}

impl Index<SlotId> for Inventory {
    type Output = Slot;

    fn index(&self, slot: SlotId) -> &Slot {
        &self.0[slot.index()]
    }
}

impl IndexMut<SlotId> for Inventory {
    fn index_mut(&mut self, slot: SlotId) -> &mut Slot {
        &mut self.0[slot.index()]
    }
}

impl Game<'_> {
    /// A blocker if `slot` is empty, reserved for a Craft, or holds an equipped item.
    pub fn blocker_unless_spare(self, slot: SlotId) -> Option<Blocker> {
        spare_item(self, slot).err()
    }

    pub fn empty_slot(self) -> Option<SlotId> {
        self.resource::<Inventory>().empty_slot()
    }
}

/// The unequipped item in `slot`, or a blocker that says why there is none.
pub(in crate::sim) fn spare_item(game: Game, slot: SlotId) -> Result<ItemId, Blocker> {
    let rules = game.rules;
    let number = slot.number();
    match game.slot(slot) {
        Slot::Occupied(piece) => Ok(piece.item),
        Slot::Empty => {
            let any_spare = game.slots().any(|(_, slot)| slot.spare().is_some());
            let remedy = if any_spare { "Choose a slot that holds an item." } else { "Craft an item first." };
            Err(Blocker::new(format!("Slot {number} is empty."), remedy))
        }
        Slot::Reserved { recipe, item, .. } => Err(Blocker::new(
            format!("The {} in slot {number} is still being crafted.", rules[item].name),
            format!("Wait {} for it.", game.busy_for(rules[recipe].building).countdown()),
        )),
        Slot::Equipped(piece, unit) => Err(Blocker::new(
            format!("The {} in slot {number} is equipped by {}.", rules[piece.item].name, rules.unit_name(unit)),
            "Unequip it first.",
        )),
    }
}

pub(in crate::sim) fn check_discard(game: Game, slot: SlotId) -> Vec<Blocker> {
    spare_item(game, slot).err().into_iter().collect()
}

pub(in crate::sim) fn discard(world: &mut World, slot: SlotId) {
    let item = world.resource_mut::<Inventory>().take(slot).item;
    journal::record(world, Fact::Discarded { item, slot });
}
