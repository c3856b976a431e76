//! Definitions of goods, Buildings and Recipes, and their validation.

use std::collections::HashMap;

use crate::{
    data::{Checker, Id, MAX_DEFINITIONS, Ref, Table, Ticks, files::Name, nouns},
    sim::{EconomyFile, Files, ItemId, PadId, UnitKindId},
};

/// The most goods and items that may go into one output, summed over its whole Recipe chain. The limit exists because
/// the HUD plans whole chains while it draws.
const MAX_CHAIN_SIZE: u64 = 10_000;

pub type GoodId = Id<Good>;
pub type BuildingId = Id<Building>;
pub type RecipeId = Id<Recipe>;

nouns!(Good => "good", Building => "Building", Recipe => "Recipe", Thing => "good or item", Output => "good, item or kind of unit");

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
    /// A recruit, which is never an input.
    Unit(UnitKindId),
}

/// What the name in a Recipe's `output` refers to: any [`Thing`].
pub struct Output;

pub struct Building {
    pub name: String,
    pub role: String,
    pub generates: Option<Generation>,
    /// What placing it takes from Storage, each time.
    pub cost: Vec<(GoodId, u64)>,
    /// The pad on which it stands at the start.
    pub starts_on: Option<PadId>,
}

#[derive(Clone, Copy)]
pub struct Generation {
    pub good: GoodId,
    pub amount: u64,
    pub every: Ticks,
    /// How much the Building can give in a whole game, if that is limited.
    pub deposit: Option<u64>,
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
            Thing::Item(_) | Thing::Unit(_) => None,
        })
    }

    pub fn consumed_item(&self) -> Option<ItemId> {
        self.inputs.iter().find_map(|&(thing, _)| match thing {
            Thing::Item(item) => Some(item),
            Thing::Good(_) | Thing::Unit(_) => None,
        })
    }

    pub fn needs(&self, thing: Thing) -> bool {
        self.inputs.iter().any(|&(input, _)| input == thing)
    }
}

/// The file format. A field's path is its tuning key, so a rename breaks scenarios and tunings.
pub mod raw {
    use indexmap::IndexMap;

    use super::{MAX_CHAIN_SIZE, Output, Thing};
    use crate::{
        data::{Count, Distance, Label, MAX_DEFINITIONS, Name, Ref, Timer, written},
        sim::mechanics::combat::definitions::raw::MAX_HP,
    };

    const MAX_AMOUNT: u32 = 1_000_000_000;

    /// An amount of a good.
    pub type Amount = Count<0, MAX_AMOUNT>;

    written! {
        struct Good {
            name: Label,
            short: Option<Label>,
            found: Option<String>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            model: Option<Name>,
        }

        struct Building {
            name: Label,
            role: Label,
            generates: Option<Generates>,
            #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
            cost: IndexMap<Ref<super::Good>, Count<1, { MAX_CHAIN_SIZE as u32 }>>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            hp: Option<Count<1, MAX_HP>>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            attack: Option<Attack>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            pad: Option<Count<1, { MAX_DEFINITIONS as u32 }>>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            model: Option<Name>,
        }

        struct Attack {
            damage: Count<1, MAX_HP>,
            seconds: Timer,
            range: Distance,
        }

        struct Generates {
            good: Ref<super::Good>,
            amount: Count<1, MAX_AMOUNT>,
            seconds: Timer,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            deposit: Option<Count<1, MAX_AMOUNT>>,
        }

        struct Recipe {
            name: Label,
            building: Ref<super::Building>,
            seconds: Timer,
            inputs: IndexMap<Ref<Thing>, Count<1, { MAX_CHAIN_SIZE as u32 }>>,
            output: Ref<Output>,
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
    let mut pads_taken = Vec::new();
    check.table("buildings", &files.economy.buildings, |check, building| {
        let starts_on = building.pad.map(|number| Id::new(number.get() as usize - 1));
        if let Some(pad) = starts_on {
            check.whole("pad", pad.number() as u64, 1..=files.map.map.pads.len() as u64);
            if pads_taken.contains(&pad) {
                check.complain("pad", format!("another Building starts on pad {}", pad.number()));
            }
            pads_taken.push(pad);
        }
        Building {
            name: building.name.get(),
            role: building.role.get(),
            generates: building.generates.as_ref().map(|output| Generation {
                good: *output.good,
                amount: output.amount.get().into(),
                every: output.seconds.ticks(),
                deposit: output.deposit.map(|amount| amount.get().into()),
            }),
            cost: building.cost.iter().map(|(good, count)| (**good, count.get().into())).collect(),
            starts_on,
        }
    })
}

pub fn recipes(check: &mut Checker, files: &Files) -> Table<Recipe> {
    let economy = &files.economy;
    let recipes = check.table("recipes", &economy.recipes, |check, raw| {
        let inputs: Vec<_> =
            raw.inputs.iter().map(|(input, count)| (thing(files, input.name()), count.get().into())).collect();
        let output = thing(files, raw.output.name());
        if let Thing::Unit(kind) = output
            && let kind = &files.units.units[kind.index()]
            && (kind.structure.is_some() || !files.units.sides[kind.side.name()].player)
        {
            check.complain(
                "output",
                format!("\"{}\" is not a kind of unit that the player commands", raw.output.name()),
            );
        }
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

/// What a name that has been checked stands for. A good or an item comes before a kind of unit with the same id.
pub fn thing(files: &Files, name: &Name) -> Thing {
    let good = files.economy.goods.get_index_of(name).map(|index| Thing::Good(Id::new(index)));
    let item = files.economy.items.get_index_of(name).map(|index| Thing::Item(Id::new(index)));
    let unit = files.units.units.get_index_of(name).map(|index| Thing::Unit(Id::new(index)));
    item.or(good).or(unit).expect("loading links every name")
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
            let makers = economy.recipes.iter().filter(|(_, maker)| maker.output.name() == input.name());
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
