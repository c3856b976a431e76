//! Plans production from the present state: what to do next, when a thing can be ready at the
//! earliest, and whether it can be had at all.
//!
//! The plan takes every step at the first moment it can be taken. Placing and hunting count as
//! instant, as they do in the design's own earliest times, and so does earning a reward.

use std::collections::BTreeMap;

use crate::{
    data::Ticks,
    sim::{BuildingId, Effect, EffectSource, Game, GoodId, QuestEvent, QuestId, RecipeId, Thing, UnitKindId},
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
    /// Earn a reward, or wait for a trigger.
    Earn(EffectSource),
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
    /// What each Resource Building's deposit holds that the plan has not used.
    deposits: Vec<u64>,
    /// The goods that effects may still give, or that the units which they spawn may drop.
    gifts: Vec<(GoodId, u64, EffectSource)>,
    /// The Buildings whose costs are being planned, none of which can help to pay for itself.
    placing: Vec<BuildingId>,
    /// The start of each job.
    jobs: Vec<(Ticks, RecipeId)>,
    tasks: Vec<Task>,
    /// When the last thing that the plan has reserved becomes available.
    duration: Ticks,
}

impl<'w> Forecast<'w> {
    pub fn new(game: Game<'w>) -> Self {
        let rules = game.rules;
        let (goods, items) = (rules.goods.ids().map(Thing::Good), rules.items.ids().map(Thing::Item));
        let recruits =
            rules.recipes.iter().map(|(_, recipe)| recipe.output).filter(|made| matches!(made, Thing::Unit(_)));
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
            ready: goods.chain(items).chain(recruits).map(|thing| (thing, game.stock(thing))).collect(),
            coming: game.buildings().filter_map(|at| Some((rules[at.job?].output, at.remaining, at.id))).collect(),
            free_at: rules.buildings.ids().map(|id| game.building(id).map(|placed| placed.remaining)).collect(),
            left_over: vec![0; rules.buildings.len()],
            prey,
            deposits: rules.buildings.ids().map(|id| game.deposit_left(id).unwrap_or(u64::MAX)).collect(),
            gifts: gifts(game),
            placing: Vec::new(),
            jobs: Vec::new(),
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
        if self.game.is_locked(id) {
            let source = self.game.rules.sources_of(Effect::Unlock(id)).find(|&source| self.game.is_to_come(source))?;
            start = self.earn(source);
        }
        for &(thing, count) in &recipe.inputs {
            start = start.max(self.obtain(thing, count * jobs)?);
        }
        let inputs_in_hand = self.tasks[steps_before..].is_empty();
        let free_at = self.next_free_at(recipe.building, Ticks::ZERO)?;
        if inputs_in_hand && self.is_placed_now(recipe.building) {
            self.tasks.push(if free_at == Ticks::ZERO { Task::Start(id) } else { Task::Await(recipe.building) });
        }
        let done = (start + recipe.duration).max(free_at + Ticks(recipe.duration.0 * jobs));
        self.free_at[recipe.building.index()] = Some(done);
        self.jobs.extend(
            (1..=jobs.min(SINGLE_STEPS as u64)).map(|from_end| (done - Ticks(recipe.duration.0 * from_end), id)),
        );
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
        let game = self.game;
        let recipe = game.rules.recipes.ids_where(|recipe| recipe.output == thing).min_by_key(|&id| game.is_locked(id));
        if !self.gifts.iter().any(|gift| Thing::Good(gift.0) == thing && gift.1 > 0) {
            return Some((most, self.make_many(recipe?, most)?));
        }
        // A gift is the last resort, so a failed attempt to make the good must leave no trace.
        let made = recipe.and_then(|recipe| self.attempt(|plan| plan.make_many(recipe, most)));
        made.map(|done| (most, done)).or_else(|| {
            let (_, left, source) = self.gifts.iter_mut().find(|gift| Thing::Good(gift.0) == thing && gift.1 > 0)?;
            let taken = most.min(*left);
            *left -= taken;
            let source = *source;
            Some((taken, self.earn(source)))
        })
    }

    /// Keeps what `step` plans only if it succeeds.
    pub fn attempt<T>(&mut self, step: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut longer = self.clone();
        let result = step(&mut longer)?;
        *self = longer;
        Some(result)
    }

    /// When the effects of `source` come.
    fn earn(&mut self, source: EffectSource) -> Ticks {
        self.tasks.push(Task::Earn(source));
        let EffectSource::Trigger(trigger) = source else { return Ticks::ZERO };
        self.game.fires_in(trigger).unwrap_or_default()
    }

    fn generate(&mut self, good: GoodId, most: u64) -> Option<(u64, Ticks)> {
        let rules = self.game.rules;
        let every = |building: BuildingId| rules[building].generates.map_or(Ticks::ZERO, |output| output.every);
        let mut able: Vec<_> = rules.generators_of(good).collect();
        able.retain(|id| self.deposits[id.index()] > 0 || self.left_over[id.index()] > 0);
        // Of those that are not placed, a Building that costs nothing comes first.
        let must_pay = |id: BuildingId| self.free_at[id.index()].is_none() && !rules[id].cost.is_empty();
        able.sort_by_key(|&id| (must_pay(id), self.free_at[id.index()].unwrap_or(every(id))));
        let others = able.len().saturating_sub(1) as u64;
        let (building, next) = able.into_iter().find_map(|id| Some((id, self.next_free_at(id, every(id))?)))?;
        let output = rules[building].generates?;
        if self.is_placed_now(building) {
            self.tasks.push(Task::Await(building));
        }
        let left_over = &mut self.left_over[building.index()];
        if *left_over > 0 {
            let taken = most.min(*left_over);
            *left_over -= taken;
            return Some((taken, next - output.every));
        }
        // Where several Buildings generate the good, take only a part on each call, to share the work among them.
        let deposit = &mut self.deposits[building.index()];
        let wanted = most.div_ceil(1 + 4 * others).min(*deposit);
        let rounds = wanted.div_ceil(output.amount);
        let mined = (rounds * output.amount).min(*deposit);
        *deposit -= mined;
        *left_over = mined - wanted;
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

    /// When `building` is next free. One that the plan must place is free `when_new` after its cost is paid, if it can
    /// be.
    fn next_free_at(&mut self, building: BuildingId, when_new: Ticks) -> Option<Ticks> {
        if self.free_at[building.index()].is_none() {
            let paid = if self.game.rules[building].cost.is_empty() {
                self.tasks.push(Task::Place(building));
                Ticks::ZERO
            } else {
                self.attempt(|plan| plan.pay_for(building))?
            };
            self.free_at[building.index()] = Some(paid + when_new);
        }
        self.free_at[building.index()]
    }

    fn pay_for(&mut self, building: BuildingId) -> Option<Ticks> {
        if self.placing.contains(&building) {
            return None;
        }
        self.placing.push(building);
        let steps_before = self.tasks.len();
        let mut paid = Ticks::ZERO;
        for &(good, count) in &self.game.rules[building].cost {
            paid = paid.max(self.obtain(Thing::Good(good), count)?);
        }
        self.placing.pop();
        if self.tasks.len() == steps_before {
            self.tasks.push(Task::Place(building));
        }
        Some(paid)
    }

    /// Whether the Building stands, or the plan places it at once.
    fn is_placed_now(&self, building: BuildingId) -> bool {
        self.game.building(building).is_some() || self.tasks.contains(&Task::Place(building))
    }

    /// Plans to place a Building, and returns when it could be.
    pub fn place(&mut self, building: BuildingId) -> Option<Ticks> {
        let first_output = self.game.rules[building].generates.map_or(Ticks::ZERO, |output| output.every);
        Some(self.next_free_at(building, first_output)? - first_output)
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
        let game = self.game;
        let is_its_own =
            |source| matches!(source, EffectSource::Reward(id) | EffectSource::Choice(id, _) if id == quest);
        let own_gifts: Vec<_> = self.gifts.extract_if(.., |gift| is_its_own(gift.2)).collect();
        let possible = self.plan_crafts(game.rules[quest].goal, game.rules[quest].count);
        self.gifts.extend(own_gifts);
        possible
    }

    fn plan_crafts(&mut self, goal: QuestEvent, count: u32) -> bool {
        /// A cap on planning: goods that last for this many Crafts are assumed never to run out.
        const CRAFTS_WORTH_PLANNING: u32 = 100;

        let QuestEvent::Craft(item) = goal else { return true };
        let left = count.saturating_sub(self.game.times_done(goal)).min(CRAFTS_WORTH_PLANNING);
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

    /// The start of each job that is planned, earliest first.
    pub fn jobs(&self) -> Vec<(Ticks, RecipeId)> {
        let mut jobs = self.jobs.clone();
        jobs.sort();
        jobs
    }

    /// How long the plan takes.
    pub fn duration(&self) -> Ticks {
        self.duration
    }

    /// The first step that can be taken now, or else the shortest wait.
    pub fn next_task(&self) -> Option<Task> {
        self.tasks.iter().copied().min_by_key(|&task| match task {
            Task::Await(building) => Some(self.game.busy_for(building)),
            Task::Earn(EffectSource::Trigger(trigger)) => self.game.fires_in(trigger),
            _ => None,
        })
    }
}

fn gifts(game: Game) -> Vec<(GoodId, u64, EffectSource)> {
    let mut gifts = Vec::new();
    for (source, effect) in game.rules.effects().filter(|&(source, _)| game.is_to_come(source)) {
        let times = game.rules.times_applied(source);
        let goods = game.rules.goods_from(effect).into_iter();
        gifts.extend(goods.map(|(good, count)| (good, count.saturating_mul(times), source)));
    }
    gifts
}
