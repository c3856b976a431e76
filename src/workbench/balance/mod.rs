//! What a scenario's numbers imply, worked out from them alone. `check --json` prints these structs,
//! so fields may be added but never renamed.

mod chains;
mod hits;
mod schedule;
mod supply;
mod text;
mod travel;
mod trials;
mod warnings;

use indexmap::IndexMap;
use serde::Serialize;

use self::{
    chains::{Chain, Set},
    hits::{Kill, Survival},
    supply::Supply,
    travel::Trip,
    trials::Trial,
};
use crate::{data::files::Name, playback::Scenario};

#[derive(Serialize)]
pub struct Balance {
    scenario: String,
    /// The soonest that each item can be made, in seconds, or null if it cannot be.
    earliest: IndexMap<Name, Option<f64>>,
    chains: IndexMap<Name, Chain>,
    sets: Vec<Set>,
    /// How many there can ever be of each good that runs out.
    limited: IndexMap<Name, u64>,
    hits_to_kill: Vec<Kill>,
    hits_to_fall: Vec<Survival>,
    travel: Vec<Trip>,
    trials: Vec<Trial>,
    findings: Vec<String>,
    warnings: Vec<String>,
}

impl Balance {
    pub fn of(scenario: &Scenario) -> Self {
        let rules = &scenario.rules;
        let supply = &Supply::of(rules);
        let chains = chains::of_items(supply);
        let hits_to_kill = hits::kills(rules);
        let hits_to_fall = hits::survivals(rules);
        let trials = trials::play(scenario);
        let first_item = chains.values().map(|chain| chain.plan.seconds).reduce(f64::min);
        let findings =
            hits::findings(rules, &hits_to_kill, &hits_to_fall).chain(trials::findings(rules, &trials, first_item));
        let warnings = warnings::of_economy(supply)
            .chain(warnings::of_map(rules))
            .chain(hits::useless_bonuses(rules, &hits_to_fall))
            .chain(trials::warnings(&trials));
        let items = rules.items.ids().map(|item| rules.items.key(item));
        Self {
            scenario: rules.name.clone(),
            earliest: items.map(|item| (item.clone(), chains.get(item).map(|chain| chain.plan.seconds))).collect(),
            sets: chains::sets(supply),
            limited: rules
                .goods
                .ids()
                .filter_map(|good| Some((rules.goods.key(good).clone(), supply.limit(good)?)))
                .collect(),
            travel: travel::trips(rules),
            findings: findings.collect(),
            warnings: warnings.collect(),
            chains,
            hits_to_kill,
            hits_to_fall,
            trials,
        }
    }
}

/// Joins names as "A, B and C".
fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    match names.into_iter().collect::<Vec<_>>().as_slice() {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        few => few.concat(),
    }
}
