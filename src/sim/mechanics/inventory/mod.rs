//! The Inventory: numbered slots for Crafted Goods. Slots never shift.

pub(in crate::sim) mod definitions;
pub(in crate::sim) mod equipment;
mod outfit;

use std::ops::{Index, IndexMut};

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::outfit::{Outfit, dress};
use crate::{
    data::{Id, Ticks},
    sim::{Blocker, Fact, Game, ItemId, RecipeId, Rules, UnitId, journal},
};

pub type SlotId = Id<Slot>;

#[derive(Resource, Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct Inventory(Vec<Slot>);

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Slot {
    Empty,
    /// Waits for `item`. A cancel puts back what the Craft `consumed` here (GFR-032).
    Reserved {
        recipe: RecipeId,
        item: ItemId,
        consumed: Option<Piece>,
    },
    Occupied(Piece),
    Equipped(Piece, UnitId),
}

/// One particular item.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub item: ItemId,
    pub crafted_at: Ticks,
    /// Left out when there is none, so that it is no part of the Baseline's hashes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub serial: Option<Serial>,
}

/// Tells a piece from others of its item, for an extension in which they differ.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Serial(pub u32);

impl Slot {
    /// What it holds, or will hold.
    pub fn item(self) -> Option<ItemId> {
        match self {
            Self::Empty => None,
            Self::Reserved { item, .. } => Some(item),
            Self::Occupied(piece) | Self::Equipped(piece, _) => Some(piece.item),
        }
    }

    /// What it holds, also while that is worn or being worked on.
    pub fn piece(self) -> Option<Piece> {
        match self {
            Self::Empty => None,
            Self::Reserved { consumed, .. } => consumed,
            Self::Occupied(piece) | Self::Equipped(piece, _) => Some(piece),
        }
    }

    /// What it holds that is free to be used.
    pub fn spare(self) -> Option<Piece> {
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

    /// The word for its state, as the state dump spells it.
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
    pub(in crate::sim) fn opening(rules: &Rules) -> Self {
        Self(vec![Slot::Empty; rules.inventory_slots])
    }

    pub(in crate::sim) fn iter(&self) -> impl Iterator<Item = (SlotId, Slot)> {
        self.0.iter().enumerate().map(|(index, &slot)| (Id::new(index), slot))
    }

    /// Takes out the spare item that an order's check has found in `slot`.
    pub(in crate::sim) fn take(&mut self, slot: SlotId) -> Piece {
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
    /// Why `slot` holds no item that is free to be used, if it does not.
    pub fn unless_spare(self, slot: SlotId) -> Option<Blocker> {
        spare_item(self, slot).err()
    }

    pub fn empty_slot(self) -> Option<SlotId> {
        self.slots().find(|&(_, slot)| slot == Slot::Empty).map(|(id, _)| id)
    }
}

/// The spare item in `slot`, or why there is none.
pub(in crate::sim) fn spare_item(game: Game, slot: SlotId) -> Result<ItemId, Blocker> {
    let (rules, number) = (game.rules, slot.number());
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
            format!("The {} in slot {number} is equipped by {}.", rules[piece.item].name, rules[unit].name),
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
