//! Definitions of goods, Buildings and Recipes, and their validation.

use std::collections::HashMap;

use crate::{
    data::{Checker, Id, MAX_DEFINITIONS, Ref, Table, Ticks, files::Name, nouns},
    sim::{EconomyFile, Files, ItemId},
};

/// The most goods and items that may go into one output, summed over its whole Recipe chain. The limit exists because
/// the HUD plans whole chains while it draws.
const MAX_CHAIN_SIZE: u64 = 10_000;

pub type GoodId = Id<Good>;
pub type BuildingId = Id<Building>;
pub type RecipeId = Id<Recipe>;

nouns!(Good => "good", Building => "Building", Recipe => "Recipe", Thing => "good or item");

/// A Resource or an intermediate, kept in Mythical Storage.
pub struct Good {
    pub name: String,
    pub short: String,
    pub starting: u64,
    /// Advice to the player on getting more, for a good that no Building or loot provides.
    pub where_to_find: Option<String>,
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
    pub duration: Ticks,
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

/// The file format. A field's path is its tuning key, so a rename breaks scenarios and tunings.
pub mod raw {
    use indexmap::IndexMap;

    use super::{MAX_CHAIN_SIZE, Thing};
    use crate::data::{Count, Label, Ref, Timer, written};

    const MAX_AMOUNT: u32 = 1_000_000_000;

    /// An amount of a good.
    pub type Amount = Count<0, MAX_AMOUNT>;

    written! {
        struct Good {
            name: Label,
            short: Option<Label>,
            found: Option<String>,
        }

        struct Building {
            name: Label,
            role: Label,
            generates: Option<Generates>,
        }

        struct Generates {
            good: Ref<super::Good>,
            amount: Count<1, MAX_AMOUNT>,
            seconds: Timer,
        }

        struct Recipe {
            name: Label,
            building: Ref<super::Building>,
            seconds: Timer,
            inputs: IndexMap<Ref<Thing>, Count<1, { MAX_CHAIN_SIZE as u32 }>>,
            output: Ref<Thing>,
            #[serde(default, skip_serializing_if = "std::ops::Not::not")]
            improves: bool,
        }
    }
}

pub fn goods(check: &mut Checker, files: &Files) -> Table<Good> {
    let economy = &files.economy;
    let starting = |name: &Name| economy.storage.get(&Ref::from(name.clone())).map_or(0, |amount| amount.get().into());
    let mut amounts = economy.goods.keys().map(starting);
    check.table("goods", &economy.goods, |_, good| Good {
        name: good.name.get(),
        short: good.short.as_ref().unwrap_or(&good.name).get(),
        starting: amounts.next().unwrap_or_default(),
        where_to_find: good.found.clone(),
    })
}

pub fn buildings(check: &mut Checker, files: &Files) -> Table<Building> {
    check.table("buildings", &files.economy.buildings, |_, building| Building {
        name: building.name.get(),
        role: building.role.get(),
        generates: building.generates.as_ref().map(|output| Generation {
            good: *output.good,
            amount: output.amount.get().into(),
            every: output.seconds.ticks(),
        }),
    })
}

pub fn recipes(check: &mut Checker, files: &Files) -> Table<Recipe> {
    let economy = &files.economy;
    let recipes = check.table("recipes", &economy.recipes, |check, raw| {
        let inputs: Vec<_> =
            raw.inputs.iter().map(|(input, count)| (thing(economy, input), count.get().into())).collect();
        let output = thing(economy, &raw.output);
        let makes_item = matches!(output, Thing::Item(_));
        let items: u64 =
            inputs.iter().filter(|(thing, _)| matches!(thing, Thing::Item(_))).map(|(_, count)| count).sum();
        if items > 1 || (items == 1 && !makes_item) {
            check.complain(
                "inputs",
                "a Recipe may consume one item at most, and must then make an item to take its slot",
            );
        }
        let building = raw.building.name();
        if economy.buildings[building].generates.is_some() {
            check.complain("building", format!("\"{building}\" generates a good, so it cannot also work Recipes"));
        }
        if raw.improves && (items > 0 || !makes_item) {
            check.complain(
                "improves",
                "a Recipe that improves a piece takes only goods, and names an item as its output",
            );
        }
        Recipe {
            name: raw.name.get(),
            building: *raw.building,
            duration: raw.seconds.ticks(),
            inputs,
            output,
            improves: raw.improves,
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

/// Things are numbered with all the goods first.
pub fn thing(economy: &EconomyFile, name: &Ref<Thing>) -> Thing {
    economy
        .items
        .get_index_of(name.name())
        .map_or(Thing::Good(Id::new(name.index())), |item| Thing::Item(Id::new(item)))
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
            size = size.saturating_add(u64::from(count.get()) * (deepest + 1));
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
