//! How soon and how often each item can be made, and what holds it back.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Serialize;

use super::schedule::Supply;
use crate::{
    files::Name,
    rules::{BuildingId, ItemId, Rules, Thing},
};

/// With more usable items than this, their pairs would drown the rest.
const MAX_PAIRED: usize = 6;

#[derive(Serialize)]
pub(super) struct Chain {
    #[serde(flatten)]
    pub(super) plan: Plan,
    /// When the first, second and third are done, as far as that many can be made.
    pub(super) first_three: Vec<f64>,
    /// Seconds from one to the next, in the long run.
    pub(super) cadence: f64,
    /// The Buildings that set the cadence.
    pub(super) bottleneck: Vec<Name>,
}

/// One each of several items.
#[derive(Serialize)]
pub(super) struct Set {
    pub(super) items: Vec<Name>,
    #[serde(flatten)]
    pub(super) plan: Plan,
}

#[derive(Serialize)]
pub(super) struct Plan {
    pub(super) seconds: f64,
    /// False if the search gave up first, so that a quicker plan may exist.
    pub(super) proven: bool,
    jobs: Vec<Job>,
}

#[derive(Serialize)]
struct Job {
    start: f64,
    recipe: Name,
}

fn plan(supply: &Supply, goal: &[(Thing, u64)]) -> Option<Plan> {
    let schedule = supply.schedule(goal).ok()?;
    let job = |&(start, recipe): &(crate::rules::Ticks, _)| Job {
        start: start.seconds(),
        recipe: supply.rules.recipes.key(recipe).clone(),
    };
    Some(Plan {
        seconds: schedule.done.seconds(),
        proven: schedule.is_proven,
        jobs: schedule.jobs.iter().map(job).collect(),
    })
}

/// Of those that can be made.
pub(super) fn of_items(supply: &Supply) -> IndexMap<Name, Chain> {
    let rules = supply.rules;
    let chain = |item: ItemId| {
        let several = |count| plan(supply, &[(Thing::Item(item), count)]);
        let first = several(1)?;
        let mut loads = BTreeMap::new();
        add_load(rules, Thing::Item(item), 1.0, &mut loads);
        let cadence = loads.values().copied().fold(0.0, f64::max);
        let busiest = loads.iter().filter(|(_, load)| cadence - **load < 1e-9);
        let chain = Chain {
            first_three: [first.seconds]
                .into_iter()
                .chain((2..=3).map_while(|count| Some(several(count)?.seconds)))
                .collect(),
            plan: first,
            cadence,
            bottleneck: busiest.map(|(&building, _)| rules.buildings.key(building).clone()).collect(),
        };
        Some((rules.items.key(item).clone(), chain))
    };
    rules.items.ids().filter_map(chain).collect()
}

/// The seconds that each Building spends on `count` of `thing`.
fn add_load(rules: &Rules, thing: Thing, count: f64, loads: &mut BTreeMap<BuildingId, f64>) {
    if let Thing::Good(good) = thing
        && rules.generators_of(good).next().is_some()
    {
        let outputs = rules.generators_of(good).filter_map(|building| rules[building].generates);
        let per_second: f64 = outputs.map(|output| output.amount as f64 / output.every.seconds()).sum();
        rules.generators_of(good).for_each(|building| *loads.entry(building).or_default() += count / per_second);
    } else if let Some(recipe) = rules.recipe_for(thing).map(|recipe| &rules[recipe]) {
        *loads.entry(recipe.building).or_default() += count * recipe.takes.seconds();
        recipe.inputs.iter().for_each(|&(input, each)| add_load(rules, input, count * each as f64, loads));
    }
}

/// Each pair of the items that a unit can use, and then all of them.
pub(super) fn sets(supply: &Supply) -> Vec<Set> {
    let rules = supply.rules;
    let usable = rules.items.ids_where(|item| !item.users().is_empty());
    let usable: Vec<_> = usable.filter(|&item| supply.bill(&[(Thing::Item(item), 1)]).is_ok()).collect();
    let paired = if usable.len() <= MAX_PAIRED { &usable[..] } else { &[] };
    let pairs = paired
        .iter()
        .enumerate()
        .flat_map(|(index, &first)| paired[index + 1..].iter().map(move |&second| vec![first, second]));
    let sets = pairs.chain((usable.len() > 2).then(|| usable.clone())).filter_map(|items| {
        let goal: Vec<_> = items.iter().map(|&item| (Thing::Item(item), 1)).collect();
        Some(Set {
            plan: plan(supply, &goal)?,
            items: items.iter().map(|&item| rules.items.key(item).clone()).collect(),
        })
    });
    sets.collect()
}
