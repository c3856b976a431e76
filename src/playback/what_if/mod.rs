//! A fight run again as it was played, and with parts of the party's kit taken away or added.

mod rerun;
mod verdict;

use indexmap::IndexMap;

use self::rerun::rerun;
use super::{Ending, Fight, FightSummary, Scenario};
use crate::sim::Outfit;

/// The most items that are each taken away alone.
const MAX_ITEMS: usize = 8;

pub const EXPLANATION: &str = "Each run starts from the moment before the first hit, and gives the recorded orders at \
    their ticks. Gear means worn items, Flags and consumables. Full gear fills every slot with its best item, has no \
    re-equipping, and leaves the rest as played.";

#[derive(Clone)]
pub struct WhatIf {
    /// The first is the fight as it was played. A run that would take nothing away is left out.
    pub runs: Vec<Rerun>,
    /// Whether the first run gave the same account and the same final state as the real fight.
    pub is_faithful: bool,
    /// What the runs show, in a sentence or three.
    pub verdict: String,
}

#[derive(Clone)]
pub struct Rerun {
    pub title: String,
    pub outfit: Option<Outfit>,
    /// `None` if no hit landed.
    pub summary: Option<FightSummary>,
    /// Says how this run departed from the recorded orders, and whether the bot took over.
    pub departures: String,
}

impl Rerun {
    pub fn of(scenario: &Scenario, fight: &Fight, outfit: Outfit) -> Self {
        rerun(scenario, fight, Some(outfit)).0
    }

    pub fn ending(&self) -> Option<Ending> {
        self.summary.as_ref().map(|summary| summary.ending)
    }

    /// The title, and then a value for each of [`FightSummary::FIGURES`].
    pub fn cells(&self) -> Vec<String> {
        let values = self.summary.as_ref().map_or(vec!["no fight".into()], |summary| summary.figures().into());
        [vec![self.title.clone()], values].concat()
    }
}

impl WhatIf {
    pub fn of(scenario: &Scenario, fight: &Fight) -> Self {
        let (as_played, hash) = rerun(scenario, fight, None);
        let is_faithful = as_played.summary.as_ref() == Some(&fight.summary) && hash == fight.closing_hash;
        let has_gear = !fight.items.is_empty();
        let groups = [
            (Outfit::NoGear, has_gear),
            (Outfit::NoSkills, fight.has_casts),
            (Outfit::Bare, has_gear && fight.has_casts),
        ];
        let groups = groups.into_iter().filter_map(|(outfit, matters)| matters.then_some(outfit));
        let singles =
            fight.items.iter().filter(|_| fight.items.len() > 1).take(MAX_ITEMS).copied().map(Outfit::Without);
        let others = groups.chain(singles).chain([Outfit::Full]).map(|outfit| Rerun::of(scenario, fight, outfit));
        let runs: Vec<_> = [as_played].into_iter().chain(others).collect();
        Self { verdict: verdict::of(&scenario.rules, &fight.summary, &runs), runs, is_faithful }
    }

    pub fn run(&self, outfit: Outfit) -> Option<&Rerun> {
        self.runs.iter().find(|run| run.outfit == Some(outfit))
    }

    /// How the runs departed from the recorded orders: the titles of those that did so alike, and how.
    pub fn departures(&self) -> Vec<(String, &str)> {
        let mut titles = IndexMap::<&str, Vec<&str>>::new();
        for run in &self.runs[1..] {
            titles.entry(&run.departures).or_default().push(&run.title);
        }
        titles.into_iter().map(|(departures, titles)| (titles.join(", "), departures)).collect()
    }

    pub fn fidelity(&self) -> &'static str {
        if self.is_faithful {
            "The run as played matches the real fight exactly."
        } else {
            "The run as played differs from the real fight, so these runs are not to be trusted."
        }
    }
}
