//! How soon and how often each item can be made, and what holds it back.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Serialize;

use super::{
    schedule,
    schedule::Schedule,
    supply::{Sourcing, Supply},
};
use crate::{
    data::{Ticks, files::Name},
    sim::{BuildingId, Forecast, ItemId, Thing},
};

/// With more usable items than this, pairs are left out, since they would swamp the output.
const MAX_PAIRED: usize = 6;

#[derive(Serialize)]
pub(super) struct Chain {
    #[serde(flatten)]
    pub(super) plan: Plan,
    /// When the first, second and third copies are done, as far as that many can be made.
    pub(super) first_three: Vec<f64>,
    /// Seconds from one copy to the next, in the long run.
    pub(super) cadence: f64,
    /// The Buildings that set the cadence.
    pub(super) bottleneck: Vec<Name>,
}

/// A plan to make one each of several items.
#[derive(Serialize)]
pub(super) struct Set {
    pub(super) items: Vec<Name>,
    #[serde(flatten)]
    pub(super) plan: Plan,
}

#[derive(Serialize)]
pub(super) struct Plan {
    pub(super) seconds: f64,
    /// False if a quicker plan may exist: the search gave up first, or sources could be combined.
    pub(super) proven: bool,
    jobs: Vec<Job>,
}

#[derive(Serialize)]
struct Job {
    start: f64,
    recipe: Name,
}

fn plan(supply: &Supply, goal: &[(Thing, u64)]) -> Option<Plan> {
    let schedule =
        if supply.is_beyond_the_search() { forecast(supply, goal) } else { schedule::quickest(supply, goal) }?;
    let job = |&(start, recipe): &(Ticks, _)| Job {
        start: start.seconds(),
        recipe: supply.rules.recipes.key(recipe).clone(),
    };
    Some(Plan {
        seconds: schedule.done.seconds(),
        proven: schedule.is_proven,
        jobs: schedule.jobs.iter().map(job).collect(),
    })
}

/// The plan that the HUD would give, which need not be the quickest.
fn forecast(supply: &Supply, goal: &[(Thing, u64)]) -> Option<Schedule> {
    let mut plan = Forecast::new(supply.start);
    for &(thing, count) in goal {
        plan.obtain(thing, supply.start.stock(thing) + count)?;
    }
    Some(Schedule { jobs: plan.jobs(), done: plan.duration(), is_proven: false })
}

/// The soonest that a unit of each kind that has a Recipe can be recruited.
pub(super) fn recruits(supply: &Supply) -> IndexMap<Name, Option<f64>> {
    let rules = supply.rules;
    let kinds = rules.kinds.ids().filter(|&kind| rules.recipe_for(Thing::Unit(kind)).is_some());
    kinds
        .map(|kind| (rules.kinds.key(kind).clone(), plan(supply, &[(Thing::Unit(kind), 1)]).map(|plan| plan.seconds)))
        .collect()
}

/// The production chain of each item that can be made.
pub(super) fn of_items(supply: &Supply) -> IndexMap<Name, Chain> {
    let rules = supply.rules;
    let chain = |item: ItemId| {
        let several = |count| plan(supply, &[(Thing::Item(item), count)]);
        let first = several(1)?;
        let (cadence, loads) = best_cadence(supply, Thing::Item(item))?;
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

/// The least seconds from one `thing` to the next, and each Building's share in them. Sources that
/// never run out are preferred.
fn best_cadence(supply: &Supply, thing: Thing) -> Option<(f64, BTreeMap<BuildingId, f64>)> {
    const FOR_EVER: u64 = 1 << 32;

    let able = supply.sourcings().filter(|sourcing| sourcing.bill(&[(thing, 1)]).is_ok());
    let paces = able.map(|sourcing| {
        let mut loads = BTreeMap::new();
        add_load(sourcing, thing, 1.0, &mut loads);
        (sourcing.bill(&[(thing, FOR_EVER)]).is_err(), (loads.values().copied().fold(0.0, f64::max), loads))
    });
    paces.min_by(|a, b| a.0.cmp(&b.0).then(a.1.0.total_cmp(&b.1.0))).map(|(_, pace)| pace)
}

/// The seconds that each Building spends on `count` of `thing`.
fn add_load(sourcing: Sourcing, thing: Thing, count: f64, loads: &mut BTreeMap<BuildingId, f64>) {
    let outputs = sourcing.outputs(thing);
    let per_second: f64 = outputs.iter().map(|(_, output)| output.amount as f64 / output.every.seconds()).sum();
    for &(building, _) in outputs.iter() {
        *loads.entry(building).or_default() += count / per_second;
    }
    if let Some(recipe) = sourcing.recipe(thing).filter(|_| outputs.is_empty()).map(|id| &sourcing.supply.rules[id]) {
        *loads.entry(recipe.building).or_default() += count * recipe.duration.seconds();
        for &(input, each) in recipe.inputs.iter() {
            add_load(sourcing, input, count * each as f64, loads);
        }
    }
}

/// Each pair of the items that a unit can use, and then all of them, as far as they fit the Inventory.
pub(super) fn sets(supply: &Supply) -> Vec<Set> {
    let rules = supply.rules;
    let usable = rules.items.ids_where(|item| !item.users().is_empty());
    let usable: Vec<_> = usable.filter(|&item| supply.bill(&[(Thing::Item(item), 1)]).is_ok()).collect();
    let paired = if usable.len() <= MAX_PAIRED { &usable[..] } else { &[] };
    let pairs = paired
        .iter()
        .enumerate()
        .flat_map(|(index, &first)| paired[index + 1..].iter().map(move |&second| vec![first, second]));
    let sets = pairs
        .chain((usable.len() > 2).then(|| usable.clone()))
        .filter(|items| items.len() <= rules.inventory_slots)
        .filter_map(|items| {
            let goal: Vec<_> = items.iter().map(|&item| (Thing::Item(item), 1)).collect();
            Some(Set {
                plan: plan(supply, &goal)?,
                items: items.iter().map(|&item| rules.items.key(item).clone()).collect(),
            })
        });
    sets.collect()
}
