//! Definitions of goods, Buildings and Recipes, and their validation.

use std::collections::HashMap;

use crate::{
    data::{
        Checker, Id, MAX_AMOUNT, MAX_DEFINITIONS, Table, Ticks,
        files::{Name, unknown},
    },
    sim::{EconomyFile, Files, ItemId},
};

/// The most goods and items that may go into one output, summed over its whole Recipe chain. The limit exists because
/// the HUD plans whole chains while it draws.
const MAX_CHAIN_SIZE: u64 = 10_000;

pub type GoodId = Id<Good>;
pub type BuildingId = Id<Building>;
pub type RecipeId = Id<Recipe>;

/// A Resource or an intermediate, kept in Mythical Storage.
pub struct Good {
    pub name: String,
    pub short: String,
    pub starting: u64,
    /// Advice to the player on getting more, for a good that no Building or loot provides.
    pub found: Option<String>,
}

/// What a Recipe can take or make.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Thing {
    Good(GoodId),
    Item(ItemId),
}

pub struct Building {
    pub name: String,
    pub role: String,
    pub generates: Option<Generation>,
}

#[derive(Clone, Copy)]
pub struct Generation {
    pub good: GoodId,
    pub amount: u64,
    pub every: Ticks,
}

pub struct Recipe {
    pub name: String,
    pub building: BuildingId,
    pub takes: Ticks,
    /// At most one input is an item, and then the output is an item too.
    pub inputs: Vec<(Thing, u64)>,
    pub output: Thing,
    /// The job upgrades an Inventory item that the order names, and returns that same item. `output` names the upgrade,
    /// which counts as crafted but takes no slot.
    pub improves: bool,
}

impl Recipe {
    pub fn goods(&self) -> impl Iterator<Item = (GoodId, u64)> {
        self.inputs.iter().filter_map(|&(thing, count)| match thing {
            Thing::Good(good) => Some((good, count)),
            Thing::Item(_) => None,
        })
    }

    pub fn consumed_item(&self) -> Option<ItemId> {
        self.inputs.iter().find_map(|&(thing, _)| match thing {
            Thing::Item(item) => Some(item),
            Thing::Good(_) => None,
        })
    }

    pub fn needs(&self, thing: Thing) -> bool {
        self.inputs.iter().any(|&(input, _)| input == thing)
    }
}

/// The file format, before validation. A field's path is its tuning key, so a rename breaks scenarios and tunings.
pub mod raw {
    use crate::data::{
        Named,
        files::{Name, Whole},
        written,
    };

    written! {
        struct Good {
            name: String,
            short: Option<String>,
            found: Option<String>,
        }

        struct Building {
            name: String,
            role: String,
            generates: Option<Generates>,
        }

        struct Generates {
            good: Name,
            amount: Whole,
            seconds: f64,
        }

        struct Recipe {
            name: String,
            building: Name,
            seconds: f64,
            inputs: Named<Whole>,
            output: Name,
            #[serde(default, skip_serializing_if = "std::ops::Not::not")]
            improves: bool,
        }
    }
}

pub fn goods(check: &mut Checker, files: &Files) -> Table<Good> {
    let economy = &files.economy;
    for (good, &amount) in &economy.storage {
        check.under("storage", |check| {
            let _: GoodId = check.id(good, "good", &economy.goods, good);
            check.whole(good, amount, 0..=MAX_AMOUNT);
        });
    }
    let mut starting = economy.goods.keys().map(|good| economy.storage.get(good).copied());
    check.table("goods", "good", &economy.goods, |check, good| {
        let (name, short) = check.names(&good.name, good.short.as_deref());
        Good { name, short, starting: starting.next().flatten().unwrap_or_default().0, found: good.found.clone() }
    })
}

pub fn buildings(check: &mut Checker, files: &Files) -> Table<Building> {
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

pub fn recipes(check: &mut Checker, files: &Files) -> Table<Recipe> {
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
        for recipe in economy.recipes.keys() {
            chains.size_of(recipe);
        }
    }
    recipes
}

fn thing(check: &mut Checker, field: &str, economy: &EconomyFile, name: &Name) -> Thing {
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
    economy: &'a EconomyFile,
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
