//! Where goods and items come from, and how many of each a goal needs. Hunting is taken to be instant.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    data::Ticks,
    sim::{BuildingId, Effect, Game, Generation, GoodId, RecipeId, Rules, Thing},
};

/// The most combinations of sources to try.
const MAX_SOURCINGS: usize = 64;

pub(super) struct Supply<'a> {
    pub(super) rules: &'a Rules,
    /// The game at launch.
    pub(super) start: Game<'a>,
    /// For each good, the starting amount and all the loot and rewards that there are.
    at_hand: Vec<u64>,
    /// Each way to pick one source for every thing. A thing that is not in the map uses its first source.
    choices: Vec<BTreeMap<Thing, RecipeId>>,
}

/// One choice of a source for every thing.
#[derive(Clone, Copy)]
pub(super) struct Sourcing<'a> {
    pub(super) supply: &'a Supply<'a>,
    chosen: &'a BTreeMap<Thing, RecipeId>,
}

/// The bill of materials for a goal: every job and good that it needs.
#[derive(Clone, Default)]
pub(super) struct Bill {
    pub(super) jobs: BTreeMap<RecipeId, u64>,
    /// How much of each good is taken from starting stock and loot.
    used: BTreeMap<GoodId, u64>,
    /// How much of each good is taken from Resource Buildings.
    mined: BTreeMap<GoodId, u64>,
    /// The Buildings whose costs are in the bill.
    paid_for: BTreeSet<BuildingId>,
    /// Whether something in the bill has several sources, so that using them together might be quicker.
    pub(super) has_alternatives: bool,
}

impl<'a> Supply<'a> {
    pub(super) fn of(start: Game<'a>) -> Self {
        let rules = start.rules;
        let mut at_hand: Vec<_> = rules.goods.iter().map(|(_, good)| good.starting).collect();
        for kind in rules.kinds.ids() {
            for &(good, count) in &rules[kind].loot {
                at_hand[good.index()] =
                    at_hand[good.index()].saturating_add(count.saturating_mul(rules.max_kills_on_map(kind)));
            }
        }
        for (source, effect) in rules.effects() {
            for (good, count) in rules.goods_from(effect) {
                at_hand[good.index()] =
                    at_hand[good.index()].saturating_add(count.saturating_mul(rules.times_applied(source)));
            }
        }
        let mut choices = vec![BTreeMap::new()];
        for recipe in rules.recipes.ids().filter(|&recipe| is_alternative(rules, recipe)) {
            let undecided = choices.iter().filter(|chosen| !chosen.contains_key(&rules[recipe].output)).cloned();
            let more: Vec<_> =
                undecided.map(|chosen| chosen.into_iter().chain([(rules[recipe].output, recipe)]).collect()).collect();
            choices.extend(more);
            choices.truncate(MAX_SOURCINGS);
        }
        Self { rules, start, at_hand, choices }
    }

    /// How many there can ever be of a good that no Recipe makes, if it runs out.
    pub(super) fn limit(&self, good: GoodId) -> Option<u64> {
        let is_made = self.rules.recipe_for(Thing::Good(good)).is_some();
        Some(self.at_hand[good.index()].saturating_add(self.deposits_of(good)))
            .filter(|&count| !is_made && count < u64::MAX)
    }

    /// How much of a good Resource Buildings can give in all, with `u64::MAX` for no end.
    fn deposits_of(&self, good: GoodId) -> u64 {
        self.rules
            .generators_of(good)
            .map(|id| self.start.deposit_left(id).unwrap_or(u64::MAX))
            .fold(0, u64::saturating_add)
    }

    /// Whether production has a cost, a deposit, a lock or a gift, none of which the exact search of `schedule` knows.
    pub(super) fn is_beyond_the_search(&self) -> bool {
        let rules = self.rules;
        rules.buildings.iter().any(|(id, building)| !building.cost.is_empty() || self.start.deposit_left(id).is_some())
            || rules
                .effects()
                .any(|(_, effect)| matches!(effect, Effect::Unlock(_)) || !rules.goods_from(effect).is_empty())
    }

    pub(super) fn sourcings(&self) -> impl Iterator<Item = Sourcing<'_>> {
        self.choices.iter().map(|chosen| Sourcing { supply: self, chosen })
    }

    /// The bill from the first sourcing that can meet `goal`. Fails with a thing that runs out.
    pub(super) fn bill(&self, goal: &[(Thing, u64)]) -> Result<Bill, Thing> {
        let mut bills = self.sourcings().map(|sourcing| sourcing.bill(goal));
        let first = bills.next().expect("there is always one sourcing");
        first.or_else(|lacking| bills.find_map(Result::ok).ok_or(lacking))
    }
}

/// Whether the Recipe's output has an earlier source. Resource Buildings come before Recipes.
fn is_alternative(rules: &Rules, recipe: RecipeId) -> bool {
    let output = rules[recipe].output;
    rules.recipe_for(output) != Some(recipe)
        || matches!(output, Thing::Good(good) if rules.generators_of(good).next().is_some())
}

impl Sourcing<'_> {
    /// The Resource Buildings that supply `thing`, with their output. Empty if it comes from elsewhere.
    pub(super) fn outputs(self, thing: Thing) -> Vec<(BuildingId, Generation)> {
        let (rules, Thing::Good(good), false) = (self.supply.rules, thing, self.chosen.contains_key(&thing)) else {
            return Vec::new();
        };
        rules.generators_of(good).filter_map(|building| Some((building, rules[building].generates?))).collect()
    }

    /// The Recipe to use for a thing that is not taken from Resource Buildings.
    pub(super) fn recipe(self, thing: Thing) -> Option<RecipeId> {
        self.chosen.get(&thing).copied().or_else(|| self.supply.rules.recipe_for(thing))
    }

    pub(super) fn at_hand(self, thing: Thing) -> u64 {
        if let Thing::Good(good) = thing { self.supply.at_hand[good.index()] } else { 0 }
    }

    pub(super) fn bill(self, goal: &[(Thing, u64)]) -> Result<Bill, Thing> {
        let mut bill = Bill::default();
        goal.iter().try_for_each(|&(thing, count)| self.add(&mut bill, thing, count)).map(|()| bill)
    }

    fn add(self, bill: &mut Bill, thing: Thing, mut count: u64) -> Result<(), Thing> {
        let rules = self.supply.rules;
        if let Thing::Good(good) = thing {
            let used = bill.used.entry(good).or_default();
            let taken = count.min(self.at_hand(thing) - *used);
            *used += taken;
            count -= taken;
        }
        if count == 0 {
            return Ok(());
        }
        bill.has_alternatives |=
            rules.recipes.ids_where(|recipe| recipe.output == thing).any(|id| is_alternative(rules, id));
        if let (Thing::Good(good), [_, ..]) = (thing, &self.outputs(thing)[..]) {
            let mined = bill.mined.entry(good).or_default();
            *mined = mined.saturating_add(count);
            return if *mined <= self.supply.deposits_of(good) { Ok(()) } else { Err(thing) };
        }
        let recipe = self.recipe(thing).ok_or(thing)?;
        let building = rules[recipe].building;
        if rules[building].starts_on.is_none() && bill.paid_for.insert(building) {
            rules[building].cost.iter().try_for_each(|&(good, count)| self.add(bill, Thing::Good(good), count))?;
        }
        let jobs = bill.jobs.entry(recipe).or_default();
        *jobs = jobs.saturating_add(count);
        rules[recipe].inputs.iter().try_for_each(|&(input, each)| self.add(bill, input, each.saturating_mul(count)))
    }

    /// When Resource Buildings will have given `count` of `thing`, if it is taken from them.
    pub(super) fn generated(self, thing: Thing, count: u64) -> Option<Ticks> {
        let outputs = self.outputs(thing);
        let by = |time: u64| {
            outputs
                .iter()
                .map(|(_, output)| (time / output.every.0).saturating_mul(output.amount))
                .fold(0, u64::saturating_add)
        };
        let mut early = 0;
        let mut late = outputs.first()?.1.every.0.saturating_mul(count);
        while early < late {
            let middle = early.midpoint(late);
            if by(middle) >= count { late = middle } else { early = middle + 1 }
        }
        Some(Ticks(late))
    }
}
