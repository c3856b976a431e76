//! The quickest way to make some items from the opening state, by branch and bound over the order of
//! their jobs. Placing takes no time.

use std::collections::BTreeMap;

use super::supply::{Bill, Sourcing, Supply};
use crate::{
    data::Ticks,
    sim::{RecipeId, Rules, Thing},
};

/// Once it has a plan, the search tries this many more steps for a better one.
const MAX_STEPS: u32 = 50_000;

pub(super) struct Schedule {
    /// Each job's start time and Recipe, earliest first.
    pub(super) jobs: Vec<(Ticks, RecipeId)>,
    pub(super) done: Ticks,
    /// Whether every other plan was tried or ruled out.
    pub(super) is_proven: bool,
}

/// `None` if `goal` cannot be met.
pub(super) fn quickest(supply: &Supply, goal: &[(Thing, u64)]) -> Option<Schedule> {
    let mut tried = Vec::new();
    let schedules = supply.sourcings().filter_map(|sourcing| {
        let bill = sourcing.bill(goal).ok().filter(|bill| !tried.contains(&bill.jobs))?;
        tried.push(bill.jobs.clone());
        let has_alternatives = bill.has_alternatives;
        let schedule = Search::new(sourcing, bill).run();
        Some(Schedule { is_proven: schedule.is_proven && !has_alternatives, ..schedule })
    });
    schedules.min_by_key(|schedule| schedule.done)
}

struct Search<'a> {
    rules: &'a Rules,
    sourcing: Sourcing<'a>,
    left: BTreeMap<RecipeId, u64>,
    /// The jobs so far, each with when its Building had been free before it.
    path: Vec<(Ticks, RecipeId, Ticks)>,
    free_at: Vec<Ticks>,
    consumed: BTreeMap<Thing, u64>,
    delivered: BTreeMap<Thing, Vec<Ticks>>,
}

impl<'a> Search<'a> {
    fn new(sourcing: Sourcing<'a>, bill: Bill) -> Self {
        let rules = sourcing.supply.rules;
        let (path, consumed, delivered) = Default::default();
        Self {
            rules,
            sourcing,
            left: bill.jobs,
            path,
            free_at: vec![Ticks::ZERO; rules.buildings.len()],
            consumed,
            delivered,
        }
    }

    /// Searches depth first with an explicit stack, since a chain can hold thousands of jobs.
    fn run(mut self) -> Schedule {
        let mut best = None::<Schedule>;
        let mut steps = 0;
        let total = self.left.values().sum::<u64>();
        let mut choices = vec![self.choices()];
        while let Some(open) = choices.last_mut().filter(|_| steps < MAX_STEPS) {
            let Some((start, recipe)) = open.pop() else {
                choices.pop();
                self.undo();
                continue;
            };
            steps += u32::from(best.is_some());
            self.begin(start, recipe);
            let bound = self.bound(start);
            let may_beat = best.as_ref().is_none_or(|best| bound < best.done);
            if may_beat && self.path.len() as u64 == total {
                let jobs = self.path.iter().map(|&(start, recipe, _)| (start, recipe)).collect();
                best = Some(Schedule { jobs, done: bound, is_proven: false });
            }
            choices.push(if may_beat { self.choices() } else { Vec::new() });
        }
        let best = best.unwrap_or(Schedule { jobs: Vec::new(), done: Ticks::ZERO, is_proven: false });
        Schedule { is_proven: choices.is_empty(), ..best }
    }

    /// The jobs that could be started next and when, the soonest last.
    fn choices(&self) -> Vec<(Ticks, RecipeId)> {
        let last = self.path.last().map(|&(start, recipe, _)| (start, recipe));
        let wanted = self.left.iter().filter(|(_, count)| **count > 0).filter_map(|(&id, _)| {
            let recipe = &self.rules[id];
            let free = self.free_at[recipe.building.index()].max(last.map_or(Ticks::ZERO, |last| last.0));
            let start = recipe
                .inputs
                .iter()
                .try_fold(free, |start, &(thing, count)| Some(start.max(self.ready(thing, count)?)))?;
            // Jobs that start together are tried in one order only.
            Some((start, id)).filter(|&choice| last.is_none_or(|last| choice > last))
        });
        let mut choices: Vec<_> = wanted.collect();
        choices.sort_unstable_by(|a, b| b.cmp(a));
        choices
    }

    /// When `count` more of `thing` are in hand, if the jobs so far ever give them.
    fn ready(&self, thing: Thing, count: u64) -> Option<Ticks> {
        let wanted = self.consumed.get(&thing).unwrap_or(&0) + count;
        match wanted.saturating_sub(self.sourcing.at_hand(thing)) {
            0 => Some(Ticks::ZERO),
            missing => self
                .sourcing
                .generated(thing, missing)
                .or_else(|| self.delivered.get(&thing)?.get(missing as usize - 1).copied()),
        }
    }

    /// A lower bound on the finish time: no plan from here ends before its busiest Building has done all its work.
    fn bound(&self, now: Ticks) -> Ticks {
        let mut ends = self.free_at.clone();
        for (&id, &count) in self.left.iter().filter(|(_, count)| **count > 0) {
            let recipe = &self.rules[id];
            let end = &mut ends[recipe.building.index()];
            *end = now.max(*end) + Ticks(recipe.duration.0 * count);
        }
        ends.into_iter().max().unwrap_or(now)
    }

    fn begin(&mut self, start: Ticks, id: RecipeId) {
        let recipe = &self.rules[id];
        let was_free = std::mem::replace(&mut self.free_at[recipe.building.index()], start + recipe.duration);
        self.path.push((start, id, was_free));
        *self.left.entry(id).or_default() -= 1;
        self.delivered.entry(recipe.output).or_default().push(start + recipe.duration);
        for &(thing, count) in recipe.inputs.iter() {
            *self.consumed.entry(thing).or_default() += count;
        }
    }

    fn undo(&mut self) {
        let Some((_, id, was_free)) = self.path.pop() else { return };
        let recipe = &self.rules[id];
        self.free_at[recipe.building.index()] = was_free;
        *self.left.entry(id).or_default() += 1;
        self.delivered.entry(recipe.output).or_default().pop();
        for &(thing, count) in recipe.inputs.iter() {
            *self.consumed.entry(thing).or_default() -= count;
        }
    }
}
