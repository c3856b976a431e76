//! Plans production from the present state: what to do next, when a thing can be ready at the
//! earliest, and whether it can be had at all.
//!
//! The plan takes every step at the first moment it can be taken. Placing and hunting count as
//! instant, as they do in the design's own earliest times.

use std::collections::BTreeMap;

use crate::{
    data::Ticks,
    sim::{BuildingId, Game, GoodId, QuestEvent, QuestId, RecipeId, Thing, UnitKindId},
};

/// Once a plan has this many steps, the rest is planned in bulk, so that the cost of planning does not grow with the
/// amounts in a Recipe. Times may then be slightly off, but whether a thing is obtainable stays exact.
const SINGLE_STEPS: usize = 64;

/// One step of a plan.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Task {
    Place(BuildingId),
    Start(RecipeId),
    Hunt(UnitKindId),
    /// Wait for the Building's next output or the end of its job.
    Await(BuildingId),
}

/// A production plan, built up by its methods. Times are counted from the current tick.
#[derive(Clone)]
pub struct Forecast<'w> {
    game: Game<'w>,
    /// The stock that the plan has not used yet, including refunds from jobs that it cancels.
    ready: BTreeMap<Thing, u64>,
    /// What jobs will deliver, when, and where from.
    coming: Vec<(Thing, Ticks, BuildingId)>,
    /// For each Building, when it is free or gives its next output; `None` until it is placed.
    free_at: Vec<Option<Ticks>>,
    /// What each Resource Building has given that the plan has not used.
    left_over: Vec<u64>,
    /// The living units that are still to be hunted, by kind.
    prey: BTreeMap<UnitKindId, u64>,
    tasks: Vec<Task>,
    /// When the last thing that the plan has reserved becomes available.
    duration: Ticks,
}

impl<'w> Forecast<'w> {
    pub fn new(game: Game<'w>) -> Self {
        let rules = game.rules;
        let goods = rules.goods.ids().map(Thing::Good);
        let mut prey = BTreeMap::new();
        for unit in game.all_unit_ids().into_iter().filter(|&unit| !rules.kind_of(unit).loot.is_empty()) {
            if game.party().any(|hunter| rules.may_attack(hunter, unit)) {
                let count: &mut u64 = prey.entry(rules.kind_id(unit)).or_default();
                let lives =
                    if rules.kind_of(unit).respawn.is_some() { u64::MAX } else { game.life(unit).is_alive().into() };
                *count = count.saturating_add(lives);
            }
        }
        Self {
            game,
            ready: goods.chain(rules.items.ids().map(Thing::Item)).map(|thing| (thing, game.stock(thing))).collect(),
            coming: game.buildings().filter_map(|at| Some((rules[at.job?].output, at.remaining, at.id))).collect(),
            free_at: rules.buildings.ids().map(|id| game.building(id).map(|placed| placed.remaining)).collect(),
            left_over: vec![0; rules.buildings.len()],
            prey,
            tasks: Vec::new(),
            duration: Ticks::ZERO,
        }
    }

    /// Plans one more job of a Recipe, and returns when it would be done. Later steps cannot use its output.
    pub fn make(&mut self, id: RecipeId) -> Option<Ticks> {
        self.make_many(id, 1)
    }

    fn make_many(&mut self, id: RecipeId, jobs: u64) -> Option<Ticks> {
        let recipe = &self.game.rules[id];
        let steps_before = self.tasks.len();
        let mut start = Ticks::ZERO;
        for &(thing, count) in &recipe.inputs {
            start = start.max(self.obtain(thing, count * jobs)?);
        }
        let inputs_in_hand = self.tasks[steps_before..].is_empty();
        let free_at = self.next_free_at(recipe.building, Ticks::ZERO);
        if inputs_in_hand {
            self.tasks.push(if free_at == Ticks::ZERO { Task::Start(id) } else { Task::Await(recipe.building) });
        }
        let done = (start + recipe.duration).max(free_at + Ticks(recipe.duration.0 * jobs));
        self.free_at[recipe.building.index()] = Some(done);
        Some(done)
    }

    /// Plans a job of a Recipe whose output later steps may use.
    pub fn queue(&mut self, id: RecipeId) -> Option<Ticks> {
        let recipe = &self.game.rules[id];
        let done = self.make(id)?;
        self.coming.push((recipe.output, done, recipe.building));
        Some(done)
    }

    /// Reserves `count` of `thing`, and returns when the last would be available. `None` if there cannot be enough.
    pub fn obtain(&mut self, thing: Thing, count: u64) -> Option<Ticks> {
        let mut missing = count;
        let mut latest = Ticks::ZERO;
        while missing > 0 {
            // The first of `count` is always planned singly, since its job may be one to start right away.
            let is_bulk = missing < count && self.tasks.len() >= SINGLE_STEPS;
            let (got, due) =
                self.take(thing, missing).or_else(|| self.source(thing, if is_bulk { missing } else { 1 }))?;
            missing -= got;
            latest = latest.max(due);
        }
        self.duration = self.duration.max(latest);
        Some(latest)
    }

    /// Takes up to `most` from stock. Like the sources below, returns how many it got, and when.
    fn take(&mut self, thing: Thing, most: u64) -> Option<(u64, Ticks)> {
        let in_hand = self.ready.entry(thing).or_default();
        let taken = most.min(*in_hand);
        *in_hand -= taken;
        (taken > 0).then_some((taken, Ticks::ZERO))
    }

    /// Up to `most` of `thing`, from the best source that is left.
    fn source(&mut self, thing: Thing, most: u64) -> Option<(u64, Ticks)> {
        let soonest = self.coming.iter().enumerate().filter(|(_, job)| job.0 == thing).min_by_key(|(_, job)| job.1);
        if let Some((index, &(_, due, building))) = soonest {
            self.coming.remove(index);
            self.tasks.push(Task::Await(building));
            return Some((1, due));
        }
        if let Thing::Good(good) = thing
            && let Some(found) = self.generate(good, most).or_else(|| self.hunt(good, most))
        {
            return Some(found);
        }
        Some((most, self.make_many(self.game.rules.recipe_for(thing)?, most)?))
    }

    fn generate(&mut self, good: GoodId, most: u64) -> Option<(u64, Ticks)> {
        let rules = self.game.rules;
        let every = |building: BuildingId| rules[building].generates.map_or(Ticks::ZERO, |output| output.every);
        let building = rules.generators_of(good).min_by_key(|&id| self.free_at[id.index()].unwrap_or(every(id)))?;
        let output = rules[building].generates?;
        let next = self.next_free_at(building, output.every);
        self.tasks.push(Task::Await(building));
        let left_over = &mut self.left_over[building.index()];
        if *left_over > 0 {
            let taken = most.min(*left_over);
            *left_over -= taken;
            return Some((taken, next - output.every));
        }
        // Where several Buildings generate the good, take only a part on each call, to share the work among them.
        let others = rules.generators_of(good).count() as u64 - 1;
        let wanted = most.div_ceil(1 + 4 * others);
        let rounds = wanted.div_ceil(output.amount);
        *left_over = rounds * output.amount - wanted;
        let due = next + Ticks(output.every.0 * (rounds - 1));
        self.free_at[building.index()] = Some(due + output.every);
        Some((wanted, due))
    }

    fn hunt(&mut self, good: GoodId, most: u64) -> Option<(u64, Ticks)> {
        let rules = self.game.rules;
        let dropped = |kind: UnitKindId| rules[kind].loot.iter().find(|loot| loot.0 == good).map_or(0, |loot| loot.1);
        let (&kind, left) = self.prey.iter_mut().find(|(kind, left)| **left > 0 && dropped(**kind) > 0)?;
        let kills = most.div_ceil(dropped(kind)).min(*left);
        *left -= kills;
        for &(loot, count) in &rules[kind].loot {
            *self.ready.entry(Thing::Good(loot)).or_default() += count * kills;
        }
        self.tasks.push(Task::Hunt(kind));
        self.take(Thing::Good(good), most)
    }

    /// When `building` is next free. One that the plan must place is free at `when_new`.
    fn next_free_at(&mut self, building: BuildingId, when_new: Ticks) -> Ticks {
        *self.free_at[building.index()].get_or_insert_with(|| {
            self.tasks.push(Task::Place(building));
            when_new
        })
    }

    /// Plans as if the job at `building` were cancelled and its inputs refunded.
    pub(in crate::sim) fn cancel(&mut self, building: BuildingId) {
        let Some(job) = self.game.building(building).and_then(|placed| placed.job) else { return };
        self.coming.retain(|&(.., at)| at != building);
        self.free_at[building.index()] = Some(Ticks::ZERO);
        for &(thing, count) in &self.game.rules[job].inputs {
            *self.ready.entry(thing).or_default() += count;
        }
    }

    /// Plans the Crafts that a Quest still needs. False if they can never be done.
    pub fn plan_quest(&mut self, quest: QuestId) -> bool {
        /// A cap on planning: goods that last for this many Crafts are assumed never to run out.
        const CRAFTS_WORTH_PLANNING: u32 = 100;

        let game = self.game;
        let quest = &self.game.rules[quest];
        let QuestEvent::Craft(item) = quest.goal else { return true };
        let left = quest.count.saturating_sub(game.times_done(quest.goal)).min(CRAFTS_WORTH_PLANNING);
        // An item in stock has already counted towards the Quest; only new Crafts add progress.
        let in_hand = self.ready.insert(Thing::Item(item), 0).unwrap_or(0);
        let possible = self.obtain(Thing::Item(item), left.into()).is_some();
        self.ready.insert(Thing::Item(item), in_hand);
        possible
    }

    /// The plan's steps so far, with the steps for an input before the job that uses it.
    pub fn tasks(&self) -> &[Task] {
        &self.tasks
    }

    /// How long the plan takes.
    pub fn duration(&self) -> Ticks {
        self.duration
    }

    /// The first step that can be taken now, or else the shortest wait.
    pub fn next_task(&self) -> Option<Task> {
        self.tasks.iter().copied().min_by_key(|&task| match task {
            Task::Await(building) => Some(self.game.busy_for(building)),
            _ => None,
        })
    }
}
