//! Definitions of items and gear slots, and their validation.

use crate::{
    data::{Checker, Id, Percent, Ref, Table, listed, nouns},
    sim::{
        Aura, Effect, Files, Gives, Stat, UnitKindId,
        mechanics::{
            auras,
            effects::definitions::{Owner, effects},
        },
    },
};

const MAX_GEAR_SLOTS: usize = 4;

pub type ItemId = Id<Item>;
pub type GearSlotId = Id<GearSlot>;

nouns!(Item => "item", GearSlot => "gear slot");

/// Something that is kept in the Inventory, which the design calls a Crafted Good.
pub struct Item {
    pub name: String,
    pub short: String,
    /// The HP bonus that the item gives, as a percentage of the unit's base HP.
    pub hp_percent: Percent,
    pub gives: Gives,
    pub purpose: Purpose,
}

impl Item {
    /// What the item adds to the stats of a unit that it affects. `MaxHp` is among them even at 0, since it is how a
    /// unit's items are listed.
    pub fn modifiers(&self) -> impl Iterator<Item = (Stat, u32)> {
        [(Stat::MaxHp, self.hp_percent.0)].into_iter().chain(self.gives.iter())
    }

    /// What the item gives a unit that it affects, such as "+5% of base HP and +40% damage".
    pub fn bonus_in_words(&self) -> String {
        let hp = (self.hp_percent.0 > 0 || self.gives.is_empty()).then(|| Stat::MaxHp.describe(self.hp_percent.0));
        listed(hp.into_iter().chain(self.gives.in_words()))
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

    /// The kinds of unit that may wear, deploy or consume it.
    pub fn users(&self) -> &[UnitKindId] {
        match &self.purpose {
            Purpose::Input => &[],
            Purpose::Wear { by, .. } | Purpose::Deploy(Aura { by, .. }) | Purpose::Consume { by, .. } => by,
        }
    }
}

/// What can be done with an item.
pub enum Purpose {
    /// The item is only an input of a Recipe.
    Input,
    Wear {
        slot: GearSlotId,
        by: Vec<UnitKindId>,
    },
    Deploy(Aura),
    Consume {
        by: Vec<UnitKindId>,
        effects: Vec<Effect>,
    },
}

pub struct GearSlot {
    pub name: String,
}

/// The file format. A field's path is its tuning key, so a rename breaks scenarios and tunings.
pub mod raw {
    use indexmap::IndexMap;

    use crate::{
        data::{Count, Label, Name, Ref, written},
        sim::{
            GearSlot, StatBonuses, UnitKind,
            mechanics::{auras::definitions::raw::Deploy, effects::definitions::raw::Effect},
        },
    };

    written! {
        struct Inventory {
            slots: Count<1, 1000>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            equipping_heals: Option<bool>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            gear_returns: Option<bool>,
        }

        struct Item {
            name: Label,
            short: Option<Label>,
            #[serde(default)]
            hp_percent: Count<0, 10_000>,
            wear: Option<Wear>,
            deploy: Option<Deploy>,
            #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
            gives: StatBonuses,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            consume: Option<Consume>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            model: Option<Name>,
        }

        struct Consume {
            by: Vec<Ref<UnitKind>>,
            effects: Vec<Effect>,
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
        let purpose = match (&item.wear, &item.deploy, &item.consume) {
            (None, None, None) => Purpose::Input,
            (Some(wear), None, None) => Purpose::Wear { slot: *wear.slot, by: Ref::ids(&wear.by) },
            (None, Some(deploy), None) => Purpose::Deploy(auras::definitions::aura(deploy)),
            (None, None, Some(consume)) => {
                check.needs_one("consume.effects", consume.effects.len());
                let effects = effects(check, "consume.effects", &consume.effects, Owner::ItemOrSkill, files);
                Purpose::Consume { by: Ref::ids(&consume.by), effects }
            }
            (.., None) => {
                check.complain("deploy", "an item has `wear` or `deploy`, not both");
                Purpose::Input
            }
            _ => {
                check.complain("consume", "an item that is consumed cannot also have `wear` or `deploy`");
                Purpose::Input
            }
        };
        let has_bonus = !item.gives.is_empty() || (item.consume.is_some() && item.hp_percent.get() > 0);
        if has_bonus && item.wear.is_none() && item.deploy.is_none() {
            let cause = "a bonus needs `wear` or `deploy`; for one that a consumable gives, use the effect `Boost`";
            check.complain(if item.gives.is_empty() { "hp_percent" } else { "gives" }, cause);
        }
        let item = Item {
            name: item.name.get(),
            short: item.short.as_ref().unwrap_or(&item.name).get(),
            hp_percent: Percent(item.hp_percent.get()),
            gives: Gives::read(check, &item.gives),
            purpose,
        };
        if item.users().is_empty() && !matches!(item.purpose, Purpose::Input) {
            check.complain("", "`by` must name at least one unit kind");
        }
        item
    })
}
