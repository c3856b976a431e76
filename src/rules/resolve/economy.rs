//! Checks goods, items, Buildings and Recipes.

use std::collections::HashMap;

use super::{Checker, MAX_AMOUNT, MAX_DEFINITIONS};
use crate::{
    files::{Name, unknown},
    rules::{Aura, Building, GearSlot, Generation, Good, GoodId, Id, Item, Purpose, Recipe, Table, Thing, raw},
};

const MAX_INVENTORY_SLOTS: u64 = 1000;
const MAX_GEAR_SLOTS: usize = 4;
/// The most goods and items that may go into one output, all the way down its chain. The HUD plans
/// whole chains as it draws.
const MAX_CHAIN_SIZE: u64 = 10_000;

pub(super) fn goods(check: &mut Checker, files: &raw::Files) -> Table<Good> {
    let economy = &files.economy;
    for (good, &amount) in &economy.storage {
        check.under("storage", |check| {
            let _: GoodId = check.id(good, "good", &economy.goods, good);
            check.whole(good, amount, 0..=MAX_AMOUNT);
        });
    }
    let mut starting = economy.goods.keys().map(|good| economy.storage.get(good).copied());
    check.table("goods", "good", &economy.goods, |check, good| {
        let (name, short) = names(check, &good.name, good.short.as_deref());
        Good { name, short, starting: starting.next().flatten().unwrap_or_default().0, found: good.found.clone() }
    })
}

fn names(check: &mut Checker, name: &str, short: Option<&str>) -> (String, String) {
    let name = check.name("name", name);
    let short = short.map_or_else(|| name.clone(), |short| check.name("short", short));
    (name, short)
}

pub(super) fn inventory_slots(check: &mut Checker, files: &raw::Files) -> usize {
    check.whole("inventory.slots", files.economy.inventory.slots, 1..=MAX_INVENTORY_SLOTS) as usize
}

pub(super) fn gear_slots(check: &mut Checker, files: &raw::Files) -> Table<GearSlot> {
    check.long_table("gear_slots", "gear slot", &files.economy.gear_slots, MAX_GEAR_SLOTS, |check, name| GearSlot {
        name: check.name("", name),
    })
}

pub(super) fn items(check: &mut Checker, files: &raw::Files) -> Table<Item> {
    let (economy, kinds) = (&files.economy, &files.units.units);
    for id in economy.items.keys().filter(|&id| economy.goods.contains_key(id)) {
        check.complain(&format!("items.{id}"), "a good has the same id, so a Recipe could not tell them apart");
    }
    check.table("items", "item", &economy.items, |check, item| {
        let (name, short) = names(check, &item.name, item.short.as_deref());
        let purpose = match (&item.wear, &item.deploy) {
            (None, None) => Purpose::Input,
            (Some(wear), None) => Purpose::Wear {
                slot: check.id("wear.slot", "gear slot", &economy.gear_slots, &wear.slot),
                by: check.ids("wear.by", "unit kind", kinds, &wear.by),
            },
            (None, Some(deploy)) => Purpose::Deploy(Aura {
                by: check.ids("deploy.by", "unit kind", kinds, &deploy.by),
                affects: check.ids("deploy.affects", "unit kind", kinds, &deploy.affects),
                range: check.distance("deploy.range", deploy.range),
                radius: check.distance("deploy.radius", deploy.radius),
                lasts: check.timer("deploy.seconds", deploy.seconds),
            }),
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

pub(super) fn buildings(check: &mut Checker, files: &raw::Files) -> Table<Building> {
    check.table("buildings", "Building", &files.economy.buildings, |check, building| Building {
        name: check.name("name", &building.name),
        role: check.name("role", &building.role),
        generates: building.generates.as_ref().map(|output| Generation {
            good: check.id("generates.good", "good", &files.economy.goods, &output.good),
            amount: check.whole("generates.amount", output.amount, 1..=MAX_AMOUNT),
            every: check.timer("generates.seconds", output.seconds),
        }),
    })
}

pub(super) fn recipes(check: &mut Checker, files: &raw::Files) -> Table<Recipe> {
    let economy = &files.economy;
    let recipes = check.table("recipes", "Recipe", &economy.recipes, |check, raw| {
        let inputs: Vec<_> = check.under("inputs", |check| {
            let input = |(name, &count): (&Name, _)| {
                (thing(check, name, economy, name), check.whole(name, count, 1..=MAX_CHAIN_SIZE))
            };
            raw.inputs.iter().map(input).collect()
        });
        let items: u64 =
            inputs.iter().filter(|(thing, _)| matches!(thing, Thing::Item(_))).map(|(_, count)| count).sum();
        if items > 1 || (items == 1 && economy.goods.contains_key(&raw.output)) {
            check.complain(
                "inputs",
                "a Recipe may consume one item at most, and must then make an item to take its slot",
            );
        }
        if economy.buildings.get(&raw.building).is_some_and(|building| building.generates.is_some()) {
            check
                .complain("building", format!("\"{}\" generates a good, so it cannot also work Recipes", raw.building));
        }
        if raw.improves && (items > 0 || !economy.items.contains_key(&raw.output)) {
            check.complain(
                "improves",
                "a Recipe that improves a piece takes only goods, and names an item as its output",
            );
        }
        Recipe {
            improves: raw.improves,
            name: check.name("name", &raw.name),
            building: check.id("building", "Building", &economy.buildings, &raw.building),
            takes: check.timer("seconds", raw.seconds),
            inputs,
            output: thing(check, "output", economy, &raw.output),
        }
    });
    if economy.recipes.len() <= MAX_DEFINITIONS {
        let mut chains = Chains { check, economy, trail: Vec::new(), sizes: HashMap::new() };
        economy.recipes.keys().for_each(|recipe| _ = chains.size_of(recipe));
    }
    recipes
}

fn thing(check: &mut Checker, field: &str, economy: &raw::Economy, name: &Name) -> Thing {
    if let Some(item) = economy.items.get_index_of(name) {
        return Thing::Item(Id::new(item));
    }
    let known = economy.goods.keys().chain(economy.items.keys()).map(|key| &**key);
    let good = economy.goods.get_index_of(name).map(Id::new).ok_or_else(|| unknown("good or item", name, known));
    Thing::Good(check.found(field, good))
}

/// Follows Recipes back through their inputs, to find cycles and chains that are too large.
struct Chains<'a> {
    check: &'a mut Checker,
    economy: &'a raw::Economy,
    trail: Vec<&'a Name>,
    sizes: HashMap<&'a Name, u64>,
}

impl<'a> Chains<'a> {
    fn size_of(&mut self, recipe: &'a Name) -> u64 {
        if let Some(&size) = self.sizes.get(recipe) {
            return size;
        }
        let key = format!("recipes.{recipe}.inputs");
        if let Some(start) = self.trail.iter().position(|&earlier| earlier == recipe) {
            let cycle: Vec<_> = self.trail[start..].iter().chain([&recipe]).map(ToString::to_string).collect();
            self.check.complain(&key, format!("Recipes form a cycle: {}", cycle.join(" needs ")));
            return 0;
        }
        self.trail.push(recipe);
        let economy = self.economy;
        let mut size = 0_u64;
        for (input, &count) in &economy.recipes[recipe].inputs {
            let makers = economy.recipes.iter().filter(|(_, maker)| maker.output == *input);
            let deepest = makers.map(|(maker, _)| self.size_of(maker)).max().unwrap_or(0);
            size = size.saturating_add(count.0.min(MAX_CHAIN_SIZE) * (deepest + 1));
        }
        self.trail.pop();
        if size > MAX_CHAIN_SIZE {
            self.check
                .complain(&key, format!("its whole chain takes {size} inputs, and the limit is {MAX_CHAIN_SIZE}"));
            size = 0;
        }
        self.sizes.insert(recipe, size);
        size
    }
}
