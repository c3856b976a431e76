//! From a plan's works to the orders that can be given now.
//!
//! Each work in turn claims its inputs: from stock, from jobs under way, and then from Resource Buildings, prey and
//! further jobs. A job starts as soon as its inputs are in hand and its Building is free. A
//! [`Forecast`](crate::sim::Forecast) would keep that Building for an earlier work, and knows nothing that is
//! forbidden.

use std::collections::BTreeMap;

use super::{Part, Plan, Terms, Work};
use crate::{
    games::strategy::goals::{pending_quests, winning_questions},
    sim::{
        BuildingId, Condition, Game, GoodId, ItemId, Order, PadId, QuestEvent, QuestState, RecipeId, Thing, UnitKindId,
    },
};

/// After this many jobs the rest is claimed in bulk, so that the cost does not grow with the amounts in a Recipe.
const SINGLE_JOBS: u32 = 200;

/// What the works ask for, as things stand.
#[derive(Default)]
pub(super) struct Agenda {
    pub(super) orders: Vec<Order>,
    /// The kinds of unit whose loot is wanted.
    pub(super) prey: Vec<UnitKindId>,
    /// How many of the first works are finished, or cannot be done.
    pub(super) works_done: usize,
    /// Whether a job is under way, or one waits for a Resource Building or for prey.
    pub(super) is_busy: bool,
    /// Whether a Quest asks for what cannot be made.
    pub(super) is_goal_barred: bool,
    /// Whether the goal asks for a Craft that has yet to be delivered.
    pub(super) crafts_for_goal: bool,
    /// The spare items that no job has claimed.
    pub(super) unclaimed: Vec<ItemId>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum When {
    Now,
    Later,
}

#[derive(Clone)]
struct Claims<'a> {
    game: Game<'a>,
    plan: &'a Plan,
    terms: &'a Terms,
    in_hand: BTreeMap<Thing, u64>,
    /// What jobs that are under way or planned will give, and no other has claimed.
    coming: BTreeMap<Thing, u64>,
    /// How many of each thing those jobs give in all.
    planned: BTreeMap<Thing, u64>,
    deposits: Vec<u64>,
    /// When each Building stands, if it does or is planned to.
    stands: Vec<Option<When>>,
    is_free: Vec<bool>,
    /// The Buildings whose costs are being claimed, none of which can help to pay for itself.
    paying_for: Vec<BuildingId>,
    /// How many of each kind are to be hunted.
    hunted: BTreeMap<UnitKindId, u64>,
    /// Enemies that fight back are hunted only for the goal's sake.
    hunts_enemies: bool,
    single_jobs_left: u32,
    is_waiting: bool,
    crafts_for_goal: bool,
    orders: Vec<Order>,
}

impl Agenda {
    /// `started` counts the jobs of each Recipe so far. No job starts at a Building that `is_resting`.
    pub(super) fn of(
        game: Game,
        plan: &Plan,
        terms: &Terms,
        started: &[u64],
        is_resting: impl Fn(BuildingId) -> bool,
    ) -> Self {
        let rules = game.rules;
        let mut claims = Claims::new(game, plan, terms, is_resting);
        let mut listed = vec![0; rules.recipes.len()];
        let mut first_open = None;
        for (index, &work) in plan.works.iter().enumerate() {
            let is_open = match work {
                Work::Place(building) => {
                    game.building(building).is_none() && claims.attempt(|claims| claims.place(building))
                }
                Work::Make(recipe) => {
                    listed[recipe.index()] += 1;
                    let is_running = || game.building(rules[recipe].building).is_some_and(|at| at.job == Some(recipe));
                    match listed[recipe.index()].cmp(&started[recipe.index()]) {
                        std::cmp::Ordering::Less => false,
                        std::cmp::Ordering::Equal => is_running(),
                        std::cmp::Ordering::Greater => claims.attempt(|claims| claims.make_for_later(recipe)),
                    }
                }
            };
            first_open = first_open.or(is_open.then_some(index));
        }
        let is_goal_barred = !claims.serve_the_goal();
        let unclaimed = rules.items.ids().filter(|&item| claims.in_hand.get(&Thing::Item(item)) > Some(&0));
        Self {
            unclaimed: unclaimed.collect(),
            works_done: first_open.unwrap_or(plan.works.len()),
            is_busy: claims.is_waiting || !claims.planned.is_empty(),
            is_goal_barred,
            crafts_for_goal: claims.crafts_for_goal,
            prey: claims.hunted.into_keys().collect(),
            orders: claims.orders,
        }
    }
}

impl<'a> Claims<'a> {
    fn new(game: Game<'a>, plan: &'a Plan, terms: &'a Terms, is_resting: impl Fn(BuildingId) -> bool) -> Self {
        let rules = game.rules;
        let things = rules.goods.ids().map(Thing::Good).chain(rules.items.ids().map(Thing::Item));
        let placed: Vec<_> = rules.buildings.ids().map(|building| (building, game.building(building))).collect();
        let mut coming = BTreeMap::new();
        for job in placed.iter().filter_map(|(_, placed)| placed.as_ref()?.job) {
            *coming.entry(rules[job].output).or_default() += 1;
        }
        Self {
            game,
            plan,
            terms,
            in_hand: things.map(|thing| (thing, game.stock(thing))).filter(|&(_, count)| count > 0).collect(),
            planned: coming.clone(),
            coming,
            deposits: rules.buildings.ids().map(|id| game.deposit_left(id).unwrap_or(u64::MAX)).collect(),
            stands: placed.iter().map(|(_, placed)| placed.map(|_| When::Now)).collect(),
            is_free: placed.iter().map(|&(id, at)| at.is_none_or(|at| at.job.is_none()) && !is_resting(id)).collect(),
            paying_for: Vec::new(),
            hunted: BTreeMap::new(),
            hunts_enemies: false,
            single_jobs_left: SINGLE_JOBS,
            is_waiting: false,
            crafts_for_goal: false,
            orders: Vec::new(),
        }
    }

    /// Keeps what `step` claims only if it succeeds.
    fn attempt(&mut self, step: impl FnOnce(&mut Self) -> Option<When>) -> bool {
        let mut longer = self.clone();
        let succeeds = step(&mut longer).is_some();
        if succeeds {
            *self = longer;
        }
        succeeds
    }

    /// Claims what the Quests and the winning triggers still ask for. False if a Quest's Crafts cannot be done.
    fn serve_the_goal(&mut self) -> bool {
        let game = self.game;
        self.hunts_enemies = true;
        let mut can_be_done = true;
        for quest in pending_quests(game) {
            let goal = game.rules[quest].goal;
            let QuestEvent::Craft(item) = goal else { continue };
            // Where a trigger wins, a Quest is an offer that the plan may turn down.
            let is_asked = |question: &Condition| matches!(*question, Condition::Complete(asked) if asked == quest);
            if game.rules.can_be_won() && !winning_questions(game).any(is_asked) {
                continue;
            }
            let left = u64::from(game.rules[quest].count.saturating_sub(game.times_done(goal)));
            self.crafts_for_goal |= left > 0;
            let left = left.saturating_sub(self.planned.get(&Thing::Item(item)).copied().unwrap_or(0));
            can_be_done &= left == 0
                || self.attempt(|claims| claims.make(Thing::Item(item), left))
                || game.quest(quest) == QuestState::Hidden;
        }
        for question in winning_questions(game) {
            match *question {
                Condition::Stored(good, count) => self.attempt(|claims| claims.claim(Thing::Good(good), count)),
                Condition::Holding(item) if !question.holds(game) => {
                    self.attempt(|claims| claims.claim(Thing::Item(item), 1))
                }
                Condition::Placed(building) => self.attempt(|claims| claims.place(building)),
                _ => false,
            };
        }
        can_be_done
    }

    fn claim(&mut self, thing: Thing, count: u64) -> Option<When> {
        let missing = count - take(self.in_hand.entry(thing).or_default(), count);
        if missing == 0 {
            return Some(When::Now);
        }
        let mut missing = missing - take(self.coming.entry(thing).or_default(), missing);
        if let Thing::Good(good) = thing {
            missing -= self.generate(good, missing);
            missing -= self.hunt(good, missing);
        }
        if missing == 0 { Some(When::Later) } else { self.make(thing, missing) }
    }

    fn make(&mut self, thing: Thing, count: u64) -> Option<When> {
        let rules = self.game.rules;
        let recipe = rules.recipes.ids_where(|recipe| recipe.output == thing).find(|&id| self.may_start(id))?;
        let mut left = count;
        while left > 0 {
            let jobs = if self.single_jobs_left > 0 { 1 } else { left };
            self.single_jobs_left = self.single_jobs_left.saturating_sub(1);
            self.plan_jobs(recipe, jobs)?;
            left -= jobs;
        }
        Some(When::Later)
    }

    /// Plans a job whose output a later work may claim.
    fn make_for_later(&mut self, recipe: RecipeId) -> Option<When> {
        self.may_start(recipe).then(|| self.plan_jobs(recipe, 1))??;
        *self.coming.entry(self.game.rules[recipe].output).or_default() += 1;
        Some(When::Later)
    }

    fn may_start(&self, recipe: RecipeId) -> bool {
        self.terms.allows_recipe(self.game.rules, recipe) && !self.game.is_locked(recipe)
    }

    fn plan_jobs(&mut self, id: RecipeId, jobs: u64) -> Option<()> {
        let recipe = &self.game.rules[id];
        let mut when = self.place(recipe.building)?;
        for &(input, each) in &recipe.inputs {
            when = when.max(self.claim(input, each.saturating_mul(jobs))?);
        }
        if when == When::Now && std::mem::take(&mut self.is_free[recipe.building.index()]) {
            self.orders.push(Order::Start(id));
        }
        let planned = self.planned.entry(recipe.output).or_default();
        *planned = planned.saturating_add(jobs);
        Some(())
    }

    /// How many of `most` the Resource Buildings will give. One that has a cost is placed only if the others fall
    /// short.
    fn generate(&mut self, good: GoodId, most: u64) -> u64 {
        let rules = self.game.rules;
        let mut generators: Vec<_> = rules.generators_of(good).filter(|_| most > 0).collect();
        let has_a_price =
            |claims: &Self, id: BuildingId| claims.stands[id.index()].is_none() && !rules[id].cost.is_empty();
        generators.sort_by_key(|&id| has_a_price(self, id));
        let mut given = 0;
        for building in generators {
            let is_wanted = self.deposits[building.index()] > 0 && (given < most || !has_a_price(self, building));
            if is_wanted && (self.stands[building.index()].is_some() || self.attempt(|claims| claims.place(building))) {
                given += take(&mut self.deposits[building.index()], most - given);
                self.is_waiting = true;
            }
        }
        given
    }

    /// How many of `most` hunting will give.
    fn hunt(&mut self, good: GoodId, most: u64) -> u64 {
        let (game, rules) = (self.game, self.game.rules);
        let mut given = 0;
        for (id, kind) in rules.kinds.iter() {
            let Some(&(_, each)) = kind.loot.iter().find(|&&(loot, each)| loot == good && each > 0) else { continue };
            let can_hunt = || game.party().any(|own| rules.kind_may_attack(rules.kind_id(own), id));
            if given == most || (kind.attack.is_some() && !self.hunts_enemies) || !can_hunt() {
                continue;
            }
            let lives =
                if kind.respawn.is_some() { rules.max_kills_on_map(id) } else { game.living(id).count() as u64 };
            let hunted = self.hunted.get(&id).copied().unwrap_or(0);
            let kills = (most - given).div_ceil(each).min(lives.saturating_sub(hunted));
            if kills > 0 {
                self.hunted.insert(id, hunted + kills);
                let used = (most - given).min(kills * each);
                *self.coming.entry(Thing::Good(good)).or_default() += kills * each - used;
                given += used;
            }
        }
        given
    }

    fn place(&mut self, building: BuildingId) -> Option<When> {
        if self.stands[building.index()].is_none() {
            if !self.terms.allows(Part::Building(building)) || self.paying_for.contains(&building) {
                return None;
            }
            self.paying_for.push(building);
            let mut when = When::Now;
            for &(good, count) in &self.game.rules[building].cost {
                when = when.max(self.claim(Thing::Good(good), count)?);
            }
            self.paying_for.pop();
            if when == When::Now {
                self.orders.push(Order::Place { building, pad: self.pad_for(building)? });
            }
            self.stands[building.index()] = Some(when);
        }
        self.stands[building.index()]
    }

    /// The plan's own pad for the Building, or else the first that the plan keeps for no other.
    fn pad_for(&self, building: BuildingId) -> Option<PadId> {
        let is_ordered =
            |pad| self.orders.iter().any(|order| matches!(*order, Order::Place { pad: on, .. } if on == pad));
        let rank =
            |pad: &PadId| (self.plan.pads.get(&building) != Some(pad), self.plan.pads.values().any(|kept| kept == pad));
        self.game.free_pads().filter(|&pad| !is_ordered(pad)).min_by_key(rank)
    }
}

/// Takes up to `most` from `pool`, and returns how many that was.
fn take(pool: &mut u64, most: u64) -> u64 {
    let taken = most.min(*pool);
    *pool -= taken;
    taken
}
