//! The quickest way to make some items from the opening state, by branch and bound over the order of
//! their jobs. Placing and hunting take no time, and a thing is made by its first Recipe only.

use std::collections::BTreeMap;

use crate::rules::{GoodId, RecipeId, Rules, Thing, Ticks};

/// Once it has a plan, the search tries this many more steps for a better one.
const MAX_STEPS: u32 = 50_000;

/// Where goods come from, apart from Recipes.
pub(super) struct Supply<'a> {
    pub(super) rules: &'a Rules,
    /// For each good, the starting amount and all the loot that there is.
    at_hand: Vec<u64>,
}

/// All that some goal takes.
#[derive(Clone, Default)]
pub(super) struct Bill {
    pub(super) jobs: BTreeMap<RecipeId, u64>,
    /// Of what is at hand.
    pub(super) used: BTreeMap<GoodId, u64>,
}

pub(super) struct Schedule {
    /// In order of their starts.
    pub(super) jobs: Vec<(Ticks, RecipeId)>,
    pub(super) done: Ticks,
    /// Every order was tried or ruled out.
    pub(super) is_proven: bool,
}

impl<'a> Supply<'a> {
    pub(super) fn of(rules: &'a Rules) -> Self {
        let mut at_hand: Vec<_> = rules.goods.iter().map(|(_, good)| good.starting).collect();
        for kind in rules.kinds.ids() {
            for &(good, count) in &rules[kind].loot {
                at_hand[good.index()] =
                    at_hand[good.index()].saturating_add(count.saturating_mul(rules.defeats_on_offer(kind)));
            }
        }
        Self { rules, at_hand }
    }

    /// How many there can ever be of a good that nothing makes.
    pub(super) fn limit(&self, good: GoodId) -> Option<u64> {
        let is_made =
            self.rules.generators_of(good).next().is_some() || self.rules.recipe_for(Thing::Good(good)).is_some();
        Some(self.at_hand[good.index()]).filter(|&count| !is_made && count < u64::MAX)
    }

    /// Fails with the thing that runs out.
    pub(super) fn bill(&self, goal: &[(Thing, u64)]) -> Result<Bill, Thing> {
        let mut bill = Bill::default();
        goal.iter().try_for_each(|&(thing, count)| self.add(&mut bill, thing, count)).map(|()| bill)
    }

    fn add(&self, bill: &mut Bill, thing: Thing, mut count: u64) -> Result<(), Thing> {
        if let Thing::Good(good) = thing {
            let used = bill.used.entry(good).or_default();
            let taken = count.min(self.at_hand[good.index()] - *used);
            (*used, count) = (*used + taken, count - taken);
            if self.rules.generators_of(good).next().is_some() {
                return Ok(());
            }
        }
        if count == 0 {
            return Ok(());
        }
        let recipe = self.rules.recipe_for(thing).ok_or(thing)?;
        let jobs = bill.jobs.entry(recipe).or_default();
        *jobs = jobs.saturating_add(count);
        self.rules[recipe]
            .inputs
            .iter()
            .try_for_each(|&(input, each)| self.add(bill, input, each.saturating_mul(count)))
    }

    pub(super) fn schedule(&self, goal: &[(Thing, u64)]) -> Result<Schedule, Thing> {
        Ok(Search::new(self, self.bill(goal)?).run())
    }

    /// When the Resource Buildings of `good` will have given `count` of it. `None` if it has none.
    fn generated(&self, good: GoodId, count: u64) -> Option<Ticks> {
        let outputs: Vec<_> =
            self.rules.generators_of(good).filter_map(|building| self.rules[building].generates).collect();
        let by = |time: u64| {
            outputs
                .iter()
                .map(|output| (time / output.every.0).saturating_mul(output.amount))
                .fold(0, u64::saturating_add)
        };
        let (mut early, mut late) = (0, outputs.first()?.every.0.saturating_mul(count));
        while early < late {
            let middle = early.midpoint(late);
            if by(middle) >= count { late = middle } else { early = middle + 1 }
        }
        Some(Ticks(late))
    }
}

struct Search<'a> {
    supply: &'a Supply<'a>,
    left: BTreeMap<RecipeId, u64>,
    /// The jobs so far, each with when its Building had been free before it.
    path: Vec<(Ticks, RecipeId, Ticks)>,
    free_at: Vec<Ticks>,
    consumed: BTreeMap<Thing, u64>,
    delivered: BTreeMap<Thing, Vec<Ticks>>,
}

impl<'a> Search<'a> {
    fn new(supply: &'a Supply<'a>, bill: Bill) -> Self {
        let (path, consumed, delivered) = Default::default();
        Self {
            supply,
            left: bill.jobs,
            path,
            free_at: vec![Ticks::ZERO; supply.rules.buildings.len()],
            consumed,
            delivered,
        }
    }

    /// Depth first, on a stack of its own, since a chain can hold thousands of jobs.
    fn run(mut self) -> Schedule {
        let (mut best, mut steps, total) = (None::<Schedule>, 0, self.left.values().sum::<u64>());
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
            let recipe = &self.supply.rules[id];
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
        let good = if let Thing::Good(good) = thing { Some(good) } else { None };
        match wanted.saturating_sub(good.map_or(0, |good| self.supply.at_hand[good.index()])) {
            0 => Some(Ticks::ZERO),
            missing => good
                .and_then(|good| self.supply.generated(good, missing))
                .or_else(|| self.delivered.get(&thing)?.get(missing as usize - 1).copied()),
        }
    }

    /// No plan that goes on from here ends before its busiest Building has done all its work.
    fn bound(&self, now: Ticks) -> Ticks {
        let mut ends = self.free_at.clone();
        for (&id, &count) in self.left.iter().filter(|(_, count)| **count > 0) {
            let recipe = &self.supply.rules[id];
            let end = &mut ends[recipe.building.index()];
            *end = now.max(*end) + Ticks(recipe.takes.0 * count);
        }
        ends.into_iter().max().unwrap_or(now)
    }

    fn begin(&mut self, start: Ticks, id: RecipeId) {
        let recipe = &self.supply.rules[id];
        let was_free = std::mem::replace(&mut self.free_at[recipe.building.index()], start + recipe.takes);
        self.path.push((start, id, was_free));
        *self.left.entry(id).or_default() -= 1;
        self.delivered.entry(recipe.output).or_default().push(start + recipe.takes);
        recipe.inputs.iter().for_each(|&(thing, count)| *self.consumed.entry(thing).or_default() += count);
    }

    fn undo(&mut self) {
        let Some((_, id, was_free)) = self.path.pop() else { return };
        let recipe = &self.supply.rules[id];
        self.free_at[recipe.building.index()] = was_free;
        *self.left.entry(id).or_default() += 1;
        self.delivered.entry(recipe.output).or_default().pop();
        recipe.inputs.iter().for_each(|&(thing, count)| *self.consumed.entry(thing).or_default() -= count);
    }
}
