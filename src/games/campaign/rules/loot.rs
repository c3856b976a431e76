//! `loot.ron`: what gear can be, and what enemies and chests drop.

use super::{Ability, Amount, Chance, GearId, Level, Percent, SmallCount, Twist, is_default, written};
use crate::{
    data::{Checker, Count, Ref, Table, files::Whole, looks::Hex},
    sim::{Definitions, GearSlot, Good, Item, ItemId, Recipe, Stat, StatBonuses, Thing},
};

written! {
    struct Loot {
        #[serde(default, skip_serializing)]
        _version as "version": Whole,
        coin: Ref<Good>,
        /// The good that a prize site gives, and that the `GrainFind` effect makes enemies drop.
        grain: Ref<Good>,
        /// The good that a respec uses up.
        lethe: Ref<Good>,
        stash_slots: Count<1, 200>,
        /// One of the Inventory's slots is kept for each place where gear is worn, and the rest are the hero's bag.
        #[serde(default, skip_serializing_if = "is_default")]
        worn_apart: bool,
        /// Gear stays on the ground until the hero is told to take it.
        #[serde(default, skip_serializing_if = "is_default")]
        by_choice: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        stock: Option<Stock>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        temper: Option<Temper>,
        /// Added to an item's price and base effects, and to coin drops, for each level above the first.
        per_level_percent: Percent,
        /// The tier of crafted gear.
        crafted: Ref<Tier>,
        enemy as "foe": LootTable,
        elite: LootTable,
        chest: LootTable,
        hidden: LootTable,
        /// The rarity tiers, lowest first.
        tiers: Table<Tier>,
        gear: Table<Gear>,
        affixes: Table<Affix>,
        seals: Table<Seal>,
    }

    /// The gear that every trader sells. It is rolled anew for each of the hero's levels.
    struct Stock {
        /// Of what a trader would pay for the piece.
        price_percent: Count<100, 100_000>,
        pieces: Vec<GearDrop>,
    }

    /// A Building's offer to raise a piece by one level, for coin.
    struct Temper {
        /// Of what a trader would pay for the piece.
        price_percent: Count<1, 100_000>,
        /// How far above the hero's own level a piece can be raised.
        levels_above: SmallCount,
    }

    /// A loot table. Each entry is rolled independently.
    #[derive(Default)]
    #[serde(rename = "Spoils")]
    struct LootTable {
        #[serde(default)]
        goods: Vec<Goods>,
        #[serde(default)]
        gear: Vec<GearDrop>,
    }

    struct Goods {
        good: Ref<Good>,
        amount: Count<1, 100_000>,
        #[serde(default)]
        chance: Option<Chance>,
    }

    /// A gear entry of a loot table.
    #[serde(rename = "Find")]
    struct GearDrop {
        /// The base item. Without one, any that suits the level can drop.
        #[serde(default)]
        gear: Option<Ref<Gear>>,
        /// Forces this tier. Without it, the tier is rolled by weight, and is no lower than `at_least`.
        #[serde(default)]
        tier: Option<Ref<Tier>>,
        #[serde(default)]
        at_least: Option<Ref<Tier>>,
        #[serde(default)]
        chance: Option<Chance>,
    }

    struct Tier {
        name: String,
        color: Hex,
        weight: Count<0, 10_000>,
        affixes: SmallCount,
        #[serde(default)]
        socket: bool,
        price: Amount,
        /// The chance that a piece of this tier is a named one, unless its loot table says which gear it is.
        #[serde(default, skip_serializing_if = "is_default")]
        named_percent: Chance,
    }

    /// A base item that can drop or be crafted.
    struct Gear {
        item: Ref<Item>,
        from_level: Level,
        /// The base effects, which grow with the item's level.
        #[serde(default)]
        gives: StatBonuses,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        named: Option<Named>,
    }

    /// A piece with a name of its own, which changes one ability while it is worn.
    struct Named {
        name: String,
        note: String,
        changes: Ability,
        twists: Vec<Twist>,
    }

    struct Affix {
        /// The suffix to the item's name: "of Warding".
        name: String,
        stat as "effect": Stat,
        least: Amount,
        most: Amount,
        /// Added to the rolled amount for each item level above the first.
        per_level_percent: Percent,
        slots: Vec<Ref<GearSlot>>,
    }

    /// What a Recipe sets into an item's socket, like a gem.
    struct Seal {
        recipe: Ref<Recipe>,
        gives: StatBonuses,
    }
}

impl Loot {
    /// The gear that a Recipe for this item makes.
    pub fn crafted_as(&self, item: ItemId) -> Option<GearId> {
        self.gear.ids_where(move |gear| *gear.item == item && gear.named.is_none()).next()
    }

    pub(super) fn cross_check(&self, check: &mut Checker, shared: &Definitions) {
        check.needs_one("gear", self.gear.len());
        check.each("gear", &self.gear, |check, gear| {
            if shared.items[*gear.item].gear_slot().is_none() {
                check.complain("item", "this item has no `wear` in economy.ron");
            }
        });
        check.each("affixes", &self.affixes, |check, affix| {
            if affix.most.get() < affix.least.get() {
                check.complain("most", "must not be less than `least`");
            }
        });
        for (id, recipe) in shared.recipes.iter() {
            let key = shared.recipes.key(id);
            let Thing::Item(item) = recipe.output else { continue };
            if recipe.improves && !self.seals.iter().any(|(_, seal)| *seal.recipe == id) {
                check.complain("seals", format!("has no entry for the Recipe \"{key}\", which improves a piece"));
            } else if !recipe.improves && self.crafted_as(item).is_none() {
                check.complain("gear", format!("has no entry for what the Recipe \"{key}\" makes"));
            }
        }
    }
}
