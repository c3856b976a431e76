//! What a scenario's numbers imply, worked out from them alone. `check --json` prints these structs,
//! so fields may be added but never renamed.

mod bound;
mod chains;
mod hits;
mod schedule;
mod supply;
mod text;
mod travel;
mod trials;
mod triggers;
mod warnings;

use indexmap::IndexMap;
use serde::Serialize;

pub(super) use self::bound::crafting_bound;
pub use self::trials::MAX_UNITS as MAX_UNITS_TO_PLAY;
use self::{
    chains::{Chain, Set},
    hits::{Kill, Survival},
    supply::Supply,
    travel::Trip,
    trials::Trial,
    triggers::TriggerLine,
};
use crate::{
    data::{files::Name, listed},
    playback::{Scenario, headless},
    sim::Game,
};

#[derive(Serialize)]
pub struct Balance {
    scenario: String,
    /// The soonest that each item can be made, in seconds, or null if it cannot be.
    earliest: IndexMap<Name, Option<f64>>,
    chains: IndexMap<Name, Chain>,
    sets: Vec<Set>,
    /// How many there can ever be of each good that runs out.
    limited: IndexMap<Name, u64>,
    /// The soonest that each kind of unit can be recruited, in seconds, or null if it cannot be.
    recruits: IndexMap<Name, Option<f64>>,
    hits_to_kill: Vec<Kill>,
    hits_to_fall: Vec<Survival>,
    travel: Vec<Trip>,
    triggers: IndexMap<Name, TriggerLine>,
    trials: Vec<Trial>,
    findings: Vec<String>,
    pub warnings: Vec<String>,
}

impl Balance {
    pub fn of(scenario: &Scenario) -> Self {
        let rules = &scenario.rules;
        let app = headless(scenario);
        let start = Game::of(app.world());
        let supply = &Supply::of(start);
        let chains = chains::of_items(supply);
        let hits_to_kill = hits::kills(rules);
        let hits_to_fall = hits::survivals(rules);
        let trials = trials::play(scenario);
        let first_item = chains.values().map(|chain| chain.plan.seconds).reduce(f64::min);
        let findings =
            hits::findings(rules, &hits_to_kill, &hits_to_fall).chain(trials::findings(rules, &trials, first_item));
        let warnings = warnings::of_economy(supply)
            .chain(warnings::of_map(start))
            .chain(hits::useless_bonuses(rules, &hits_to_fall))
            .chain(hits::large_heals(rules))
            .chain(triggers::warnings(start))
            .chain(scenario.placeholder_warnings())
            .chain(trials::warnings(rules, &trials));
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
            travel: travel::trips(start),
            recruits: chains::recruits(supply),
            triggers: triggers::lines(start),
            findings: findings.collect(),
            warnings: warnings.collect(),
            chains,
            hits_to_kill,
            hits_to_fall,
            trials,
        }
    }
}
