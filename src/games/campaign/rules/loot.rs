//! `loot.ron`: what gear can be, and what enemies and chests drop.

use super::{Amount, Chance, Effect, Effects, Few, Level, Links, Percent, written};
use crate::{
    data::{Checker, Count, Ref, Table, files::Whole, looks::Hex},
    sim::{GearSlot, Good, Item, Recipe, Thing},
};

written! {
    struct Loot {
        #[serde(default, skip_serializing, rename = "version")]
        _version: Whole,
        coin: Ref<Good>,
        /// The good that a prize site gives, and that the `GrainFind` effect makes enemies drop.
        grain: Ref<Good>,
        /// The good that a respec uses up.
        lethe: Ref<Good>,
        stash_slots: Count<1, 200>,
        /// Added to an item's price and base effects, and to coin drops, for each level above the first.
        per_level_percent: Percent,
        /// The tier of crafted gear.
        crafted: Ref<Tier>,
        foe: LootTable,
        elite: LootTable,
        chest: LootTable,
        hidden: LootTable,
        /// The rarity tiers, lowest first.
        tiers: Table<Tier>,
        gear: Table<Gear>,
        affixes: Table<Affix>,
        seals: Table<Seal>,
    }

    /// A loot table. Each entry is rolled independently.
    #[derive(Default)]
    #[serde(rename = "Spoils")]
    struct LootTable {
        #[serde(default)]
        goods: Vec<Goods>,
        #[serde(default)]
        gear: Vec<Find>,
    }

    struct Goods {
        good: Ref<Good>,
        amount: Count<1, 100_000>,
        #[serde(default)]
        chance: Option<Chance>,
    }

    /// A gear entry of a loot table.
    struct Find {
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
        affixes: Few,
        #[serde(default)]
        socket: bool,
        price: Amount,
    }

    /// A base item that can drop or be crafted.
    struct Gear {
        item: Ref<Item>,
        from_level: Level,
        /// The base effects, which grow with the item's level.
        #[serde(default)]
        gives: Effects,
    }

    struct Affix {
        /// The suffix to the item's name: "of Warding".
        name: String,
        effect: Effect,
        least: Amount,
        most: Amount,
        /// Added to the rolled amount for each item level above the first.
        per_level_percent: Percent,
        slots: Vec<Ref<GearSlot>>,
    }

    /// What a Recipe sets into an item's socket, like a gem.
    struct Seal {
        recipe: Ref<Recipe>,
        gives: Effects,
    }
}

impl LootTable {
    pub(super) fn link(&self, check: &mut Checker, field: &str, links: Links) {
        for goods in self.goods.iter() {
            goods.good.link(check, field, &links.core.goods);
        }
        for find in &self.gear {
            links.to(check, field, &find.gear);
            links.to(check, field, find.tier.iter().chain(&find.at_least));
        }
    }
}

impl Loot {
    pub(super) fn link(&self, check: &mut Checker, links: Links) {
        let core = links.core;
        for (field, good) in [("coin", &self.coin), ("grain", &self.grain), ("lethe", &self.lethe)] {
            good.link(check, field, &core.goods);
        }
        links.to(check, "crafted", [&self.crafted]);
        for (field, spoils) in
            [("foe", &self.foe), ("elite", &self.elite), ("chest", &self.chest), ("hidden", &self.hidden)]
        {
            spoils.link(check, field, links);
        }
        check.needs_one("gear", self.gear.len());
        check.each("gear", &self.gear, |check, gear| {
            gear.item.link(check, "item", &core.items);
            if check.has_no_errors() && core.items[*gear.item].gear_slot().is_none() {
                check.complain("item", "this item has no `wear` in economy.ron");
            }
        });
        check.each("affixes", &self.affixes, |check, affix| {
            for slot in affix.slots.iter() {
                slot.link(check, "slots", &core.gear_slots);
            }
            if affix.most.get() < affix.least.get() {
                check.complain("most", "must not be less than `least`");
            }
        });
        check.each("seals", &self.seals, |check, seal| seal.recipe.link(check, "recipe", &core.recipes));
        for (id, recipe) in core.recipes.iter() {
            let key = core.recipes.key(id);
            let Thing::Item(item) = recipe.output else { continue };
            if recipe.improves && !self.seals.iter().any(|(_, seal)| *seal.recipe == id) {
                check.complain("seals", format!("has no entry for the Recipe \"{key}\", which improves a piece"));
            } else if !recipe.improves && !self.gear.iter().any(|(_, gear)| *gear.item == item) {
                check.complain("gear", format!("has no entry for what the Recipe \"{key}\" makes"));
            }
        }
    }
}
