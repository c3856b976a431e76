//! Searches for the quickest way to a scenario's goal, by playing the real game.
//!
//! It is an evolutionary search over [`Plan`]s. Each round's plans come from one stream of dice and from the results
//! of earlier rounds alone, so the answer does not depend on how many cores play them.

mod arena;
mod choices;
mod mutation;
mod options;
mod population;
mod seeds;
mod solution;
mod words;

use std::collections::HashSet;

use indicatif::ProgressBar;
use rayon::prelude::*;

pub(super) use self::words::length;
pub use self::{
    arena::{Arena, Limits, Playthrough},
    choices::Choices,
    solution::{SCRIPT_START, Solution},
};
use self::{options::Options, population::Population};
use super::balance::crafting_bound;
use crate::{
    data::Ticks,
    games::strategy::plan::{Part, Plan, Terms, War},
    platform::desktop,
    playback::{Scenario, headless},
    sim::{Dice, Game},
};

/// After this share of its budget, a search also tries its best plan with each decision left out.
const TIDY_FROM: f64 = 0.8;

/// When a search stops. Neither limit is of time, which would make the answer depend on the machine.
#[derive(Clone, Copy)]
pub struct Budget {
    pub games: u32,
    /// Ticks played, each counted once for every unit in it.
    pub steps: u64,
}

impl Budget {
    pub const THOROUGH: Self = Self { games: 3000, steps: 250_000_000 };
    pub const QUICK: Self = Self { games: 200, steps: 8_000_000 };

    pub fn games(games: u32) -> Self {
        Self { games, steps: u64::MAX }
    }

    fn share_used(self, games: u32, steps: u64) -> f64 {
        (f64::from(games) / f64::from(self.games)).max(steps as f64 / self.steps as f64)
    }

    /// How many games are played side by side. Fewer learn more from each game, and more keep more cores busy.
    fn round(self, games: u32, steps: u64) -> usize {
        let affordable = (self.steps / steps.max(1)).saturating_mul(games.into()).min(self.games.into());
        (affordable as usize / 64).clamp(8, 32)
    }
}

#[derive(Clone)]
pub struct Search {
    pub terms: Terms,
    /// A plan that does without one of these does not count.
    pub required: Vec<Part>,
    pub budget: Budget,
    /// Plans to try first, such as the best under similar rules.
    pub hints: Vec<Plan>,
    /// Counts the games, and shows the best so far.
    pub progress: ProgressBar,
}

impl Search {
    pub fn new(budget: Budget) -> Self {
        Self {
            terms: Terms::default(),
            required: Vec::new(),
            budget,
            hints: Vec::new(),
            progress: ProgressBar::hidden(),
        }
    }

    /// Stops early when the process is told to end, and when no plan can be better.
    pub fn run(&self, scenario: &Scenario) -> Solution {
        let scenario = &Scenario { saved: None, ..scenario.clone() };
        let app = headless(scenario);
        let start = Game::of(app.world());
        let bound = crafting_bound(start);
        let options = Options::of(start, &self.terms);
        let arena = Arena::new(scenario, self.terms.clone(), self.required.clone());
        let mut dice = Dice::new(scenario.rules.seed, "solve");
        let with_parts = |plan| seeds::with_parts(plan, &self.required);
        let mut hints = self.hints.iter().cloned().map(with_parts);
        let mut wars = seeds::wars(start, &self.terms).into_iter().map(with_parts);
        let mut plain = seeds::all(&options).into_iter().map(with_parts);
        let mut tried = HashSet::new();
        let mut population = Population::default();
        let (mut games, mut steps) = (0, 0);

        while games == 0 || (games < self.budget.games && steps < self.budget.steps && !desktop::must_end()) {
            let size = self.budget.round(games, steps).min((self.budget.games - games) as usize);
            let is_unbeatable = population.best().is_some_and(|best| best.is_unbeatable(bound));
            let mut round = Vec::new();
            let mut add = |plans: &mut dyn Iterator<Item = Plan>, up_to: usize| {
                let room = up_to.saturating_sub(round.len());
                round.extend(plans.filter(|plan| tried.insert(plan.clone())).take(room));
            };
            let mut simpler = population.best().into_iter().flat_map(|best| mutation::simpler(&best.plan));
            if is_unbeatable {
                add(&mut simpler, size);
            } else {
                add(&mut hints, size);
                // Long games are dear. The plain ideas are no match for an army that has won, nor is that for a hint.
                let has_won_war = War::is_waged(start.rules) && population.time_to_beat().is_some();
                add(&mut wars, if has_won_war && !self.hints.is_empty() { 0 } else { size });
                add(&mut plain, if has_won_war { 0 } else { size });
                add(&mut simpler, if self.budget.share_used(games, steps) > TIDY_FROM { size / 2 } else { 0 });
                // Where there is little to decide, the plans that are left to try soon run out.
                add(&mut (0..size * 20).map_while(|_| population.offspring(&options, &mut dice)), size);
            }
            if round.is_empty() {
                break;
            }
            let limits = Limits { time: population.time_to_beat(), steps: self.budget.steps.max(Budget::QUICK.steps) };
            let played: Vec<_> = round.into_par_iter().map(|plan| arena.play(plan, limits)).collect();
            games += played.len() as u32;
            steps += played.iter().map(|game| game.steps).sum::<u64>();
            let is_hopeless = played.iter().all(|game| game.is_barred);
            population.admit(played);
            self.show(games, steps, population.best().and_then(Playthrough::time));
            if is_hopeless {
                break;
            }
        }
        let best = population.into_best().expect("a search plays at least one game");
        Solution { scenario: scenario.clone(), best, games, bound }
    }

    fn show(&self, games: u32, steps: u64, best: Option<Ticks>) {
        let done = self.budget.share_used(games, steps);
        self.progress.set_position((done * self.progress.length().unwrap_or(0) as f64) as u64);
        let best = best.map_or("none has reached the goal".into(), |time| format!("the best takes {}", time.clock()));
        self.progress.set_message(format!("{games} games; {best}"));
    }
}
