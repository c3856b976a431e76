//! Definitions of items and gear slots, and their validation.

use crate::{
    data::{Checker, Id, Percent, Table},
    sim::{Aura, Files, UnitKindId, mechanics::auras},
};

const MAX_INVENTORY_SLOTS: u64 = 1000;
const MAX_GEAR_SLOTS: usize = 4;

pub type ItemId = Id<Item>;
pub type GearSlotId = Id<GearSlot>;

/// A Crafted Good, kept in the Inventory.
pub struct Item {
    pub name: String,
    pub short: String,
    /// The HP bonus that the item gives, as a percentage of the unit's base HP.
    pub hp: Percent,
    pub purpose: Purpose,
}

impl Item {
    pub fn aura(&self) -> Option<&Aura> {
        match &self.purpose {
            Purpose::Deploy(aura) => Some(aura),
            _ => None,
        }
    }

    pub fn gear_slot(&self) -> Option<GearSlotId> {
        match self.purpose {
            Purpose::Wear { slot, .. } => Some(slot),
            _ => None,
        }
    }

    /// The kinds of unit that may wear or deploy it.
    pub fn users(&self) -> &[UnitKindId] {
        match &self.purpose {
            Purpose::Input => &[],
            Purpose::Wear { by, .. } | Purpose::Deploy(Aura { by, .. }) => by,
        }
    }
}

pub enum Purpose {
    Input,
    Wear { slot: GearSlotId, by: Vec<UnitKindId> },
    Deploy(Aura),
}

pub struct GearSlot {
    pub name: String,
}

/// The file format, before validation. A field's path is its tuning key, so a rename breaks scenarios and tunings.
pub mod raw {
    use crate::{
        data::{
            files::{Name, Whole},
            written,
        },
        sim::mechanics::auras::definitions::raw::Deploy,
    };

    written! {
        struct Inventory {
            slots: Whole,
        }

        struct Item {
            name: String,
            short: Option<String>,
            #[serde(default)]
            hp_percent: Whole,
            wear: Option<Wear>,
            deploy: Option<Deploy>,
        }

        struct Wear {
            slot: Name,
            by: Vec<Name>,
        }
    }
}

pub fn inventory_slots(check: &mut Checker, files: &Files) -> usize {
    check.whole("inventory.slots", files.economy.inventory.slots, 1..=MAX_INVENTORY_SLOTS) as usize
}

pub fn gear_slots(check: &mut Checker, files: &Files) -> Table<GearSlot> {
    check.long_table("gear_slots", "gear slot", &files.economy.gear_slots, MAX_GEAR_SLOTS, |check, name| GearSlot {
        name: check.name("", name),
    })
}

pub fn items(check: &mut Checker, files: &Files) -> Table<Item> {
    let economy = &files.economy;
    let kinds = &files.units.units;
    for id in economy.items.keys().filter(|&id| economy.goods.contains_key(id)) {
        check.complain(&format!("items.{id}"), "a good has the same id, so a Recipe could not tell them apart");
    }
    check.table("items", "item", &economy.items, |check, item| {
        let (name, short) = check.names(&item.name, item.short.as_deref());
        let purpose = match (&item.wear, &item.deploy) {
            (None, None) => Purpose::Input,
            (Some(wear), None) => Purpose::Wear {
                slot: check.id("wear.slot", "gear slot", &economy.gear_slots, &wear.slot),
                by: check.ids("wear.by", "unit kind", kinds, &wear.by),
            },
            (None, Some(deploy)) => Purpose::Deploy(auras::definitions::aura(check, files, deploy)),
            (Some(_), Some(_)) => {
                check.complain("deploy", "an item has `wear` or `deploy`, not both");
                Purpose::Input
            }
        };
        let item = Item { name, short, hp: check.percent("hp_percent", item.hp_percent), purpose };
        if item.users().is_empty() && !matches!(item.purpose, Purpose::Input) {
            check.complain("", "`by` must name at least one unit kind");
        }
        item
    })
}
