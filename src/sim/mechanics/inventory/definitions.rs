//! Definitions of items and gear slots, and their validation.

use crate::{
    data::{Checker, Id, Percent, Ref, Table, nouns},
    sim::{Aura, Files, Stat, UnitKindId, mechanics::auras},
};

const MAX_GEAR_SLOTS: usize = 4;

pub type ItemId = Id<Item>;
pub type GearSlotId = Id<GearSlot>;

nouns!(Item => "item", GearSlot => "gear slot");

/// A Crafted Good, kept in the Inventory.
pub struct Item {
    pub name: String,
    pub short: String,
    /// The HP bonus that the item gives, as a percentage of the unit's base HP.
    pub hp: Percent,
    pub purpose: Purpose,
}

impl Item {
    /// What the item adds to the stats of a unit that it affects. `MaxHp` is always among them.
    pub fn modifiers(&self) -> impl Iterator<Item = (Stat, u32)> {
        [(Stat::MaxHp, self.hp.of(100))].into_iter()
    }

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

/// The file format. A field's path is its tuning key, so a rename breaks scenarios and tunings.
pub mod raw {
    use crate::{
        data::{Count, Label, Ref, written},
        sim::{GearSlot, UnitKind, mechanics::auras::definitions::raw::Deploy},
    };

    written! {
        struct Inventory {
            slots: Count<1, 1000>,
        }

        struct Item {
            name: Label,
            short: Option<Label>,
            #[serde(default)]
            hp_percent: Count<0, 10_000>,
            wear: Option<Wear>,
            deploy: Option<Deploy>,
        }

        struct Wear {
            slot: Ref<GearSlot>,
            by: Vec<Ref<UnitKind>>,
        }
    }
}

pub fn gear_slots(check: &mut Checker, files: &Files) -> Table<GearSlot> {
    check.long_table("gear_slots", &files.economy.gear_slots, MAX_GEAR_SLOTS, |_, name| GearSlot { name: name.get() })
}

pub fn items(check: &mut Checker, files: &Files) -> Table<Item> {
    let economy = &files.economy;
    for id in economy.items.keys().filter(|&id| economy.goods.contains_key(id)) {
        check.complain(&format!("items.{id}"), "a good has the same id, so a Recipe could not tell them apart");
    }
    check.table("items", &economy.items, |check, item| {
        let purpose = match (&item.wear, &item.deploy) {
            (None, None) => Purpose::Input,
            (Some(wear), None) => Purpose::Wear { slot: *wear.slot, by: Ref::ids(&wear.by) },
            (None, Some(deploy)) => Purpose::Deploy(auras::definitions::aura(deploy)),
            (Some(_), Some(_)) => {
                check.complain("deploy", "an item has `wear` or `deploy`, not both");
                Purpose::Input
            }
        };
        let short = item.short.as_ref().unwrap_or(&item.name).get();
        let item = Item { name: item.name.get(), short, hp: Percent(item.hp_percent.get()), purpose };
        if item.users().is_empty() && !matches!(item.purpose, Purpose::Input) {
            check.complain("", "`by` must name at least one unit kind");
        }
        item
    })
}
