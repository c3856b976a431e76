//! Plays one plan to its end, and ranks the result.

use std::{
    cell::RefCell,
    sync::{Mutex, PoisonError},
};

use bevy::ecs::world::World;

use crate::{
    data::{TICKS_PER_SECOND, Ticks},
    games::strategy::{
        has_reached_goal,
        plan::{Part, Plan, Player, Sequence, Terms},
        shortfall,
    },
    platform::desktop,
    playback::{Pilot, Scenario, Session, headless},
    sim,
    sim::{Fact, Game, Journal, Order, Rules},
    workbench::{
        Account,
        targets::{Evidence, judge},
    },
};

const TIME_LIMIT: Ticks = Ticks(3600 * TICKS_PER_SECOND);
/// How often a game is checked for being worth playing on.
const REVIEW: Ticks = Ticks(2 * TICKS_PER_SECOND);
/// A game is given up after this long with no headway, on top of the longest wait that its rules can ask for.
const PATIENCE: Ticks = Ticks(120 * TICKS_PER_SECOND);

/// Where plans are played. It keeps the worlds of finished games, since making one costs as much as a short game.
pub struct Arena<'a> {
    scenario: &'a Scenario,
    terms: Terms,
    required: Vec<Part>,
    patience: Ticks,
    worlds: Mutex<Vec<World>>,
}

#[derive(Clone, Copy)]
pub struct Limits {
    /// A game that goes on for longer is of no interest.
    pub time: Option<Ticks>,
    pub steps: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: None, steps: u64::MAX }
    }
}

#[derive(Clone)]
pub struct Playthrough {
    pub plan: Plan,
    pub orders: Vec<(Ticks, Order)>,
    pub account: Account,
    pub end: Ticks,
    /// How many of the plan's works came before the end.
    pub(super) works_done: usize,
    /// Zero for a game that reached the goal with every required part.
    shortfall: u64,
    targets_missed: usize,
    pub(super) steps: u64,
    /// No plan can reach the goal on these terms.
    pub(super) is_barred: bool,
}

/// The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::workbench) struct Rank {
    shortfall: u64,
    /// Of the games that fall equally short, the one that holds out longest is the best.
    time: i64,
    deaths: u32,
    targets_missed: usize,
    jobs: usize,
    intricacy: usize,
}

impl<'a> Arena<'a> {
    pub fn new(scenario: &'a Scenario, terms: Terms, required: Vec<Part>) -> Self {
        Self { scenario, terms, required, patience: PATIENCE + longest_wait(&scenario.rules), worlds: Mutex::default() }
    }

    pub fn play(&self, plan: Plan, limits: Limits) -> Playthrough {
        let rules = &self.scenario.rules;
        let mut world = self.fresh_world();
        let account = RefCell::new(Account::default());
        let mut session = Session::in_world(&mut world, |entry| account.borrow_mut().note(rules, entry));
        let mut player = Player::new(plan.clone(), self.terms.clone());
        let (mut least_shortfall, mut last_headway) = (u64::MAX, Ticks::ZERO);
        let (mut now, mut steps) = (Ticks::ZERO, 0);
        while player.act(&mut session) {
            if now.0.is_multiple_of(REVIEW.0) {
                let game = session.game();
                steps += REVIEW.0 * game.unit_ids().count() as u64;
                let shortfall = shortfall(game);
                if shortfall < least_shortfall || player.is_waiting(game) || is_something_coming(game) {
                    (least_shortfall, last_headway) = (least_shortfall.min(shortfall), now);
                }
                let has_met_a_limit = account.borrow().facts().any(|(_, fact)| matches!(fact, Fact::LimitMet { .. }));
                let is_stuck = now - last_headway > self.patience || player.is_barred(game) || has_met_a_limit;
                let is_too_long = now > limits.time.unwrap_or(TIME_LIMIT).min(TIME_LIMIT) || steps > limits.steps;
                if is_stuck || is_too_long || desktop::must_end() {
                    break;
                }
            }
            session.tick();
            now = now + Ticks(1);
        }
        drop(session);

        let game = Game::of(&world);
        let account = account.into_inner();
        let unused = self.required.iter().filter(|&&part| !account.uses(rules, part)).count() as u64;
        // An errand to somewhere else may have led through a camp.
        let is_out_of_order =
            self.terms.sequence == Some(Sequence::PrepareFirst) && account.prepares_after_attacking(rules);
        let time_of = |occasion| account.time_of(rules, occasion);
        let judgements = judge(
            &rules.goals.targets,
            &Evidence { end: now, time_of: &time_of, account: Some(&account), fights: &[] },
        );
        let unmet = if has_reached_goal(game) { 0 } else { 1 + least_shortfall.min(shortfall(game)) };
        let is_barred = unmet > 0 && player.is_barred(game) && now == Ticks::ZERO;
        self.worlds.lock().unwrap_or_else(PoisonError::into_inner).push(world);
        Playthrough {
            plan,
            works_done: player.works_done(),
            orders: player.into_orders(),
            account,
            end: now,
            shortfall: unmet + unused + u64::from(is_out_of_order),
            targets_missed: judgements.iter().filter(|judgement| judgement.is_missed()).count(),
            steps,
            is_barred,
        }
    }

    fn fresh_world(&self) -> World {
        let used = self.worlds.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let mut world = used.unwrap_or_else(|| std::mem::take(headless(self.scenario).world_mut()));
        sim::begin(&mut world);
        // What stands at launch is no part of a plan.
        world.resource_mut::<Journal>().drain().for_each(drop);
        world
    }
}

/// The longest time to a respawn, or from one firing of a trigger to the next.
fn longest_wait(rules: &Rules) -> Ticks {
    let respawns = rules.kinds.iter().filter_map(|(_, kind)| kind.respawn);
    respawns.chain(rules.triggers.iter().filter_map(|(_, trigger)| trigger.every)).max().unwrap_or_default()
}

/// Whether the clock alone will fire a trigger for the first time.
fn is_something_coming(game: Game) -> bool {
    game.rules.triggers.ids().any(|trigger| game.times_fired(trigger) == 0 && game.fires_in(trigger).is_some())
}

impl Playthrough {
    /// When the goal was reached, if it was.
    pub fn time(&self) -> Option<Ticks> {
        (self.shortfall == 0).then_some(self.end)
    }

    pub fn deaths(&self) -> u32 {
        self.account.deaths_by(self.end)
    }

    /// Whether no game can be quicker than `bound`, nor have fewer deaths.
    pub(super) fn is_unbeatable(&self, bound: Option<Ticks>) -> bool {
        self.time().is_some_and(|time| time <= bound.unwrap_or_default()) && self.deaths() == 0
    }

    pub(in crate::workbench) fn rank(&self) -> Rank {
        Rank {
            shortfall: self.shortfall,
            time: if self.shortfall == 0 { self.end.0 as i64 } else { -(self.end.0 as i64) },
            deaths: self.deaths(),
            targets_missed: self.targets_missed,
            jobs: self
                .orders
                .iter()
                .filter(|(_, order)| matches!(order, Order::Start(_) | Order::Place { .. }))
                .count(),
            intricacy: super::mutation::simpler(&self.plan).len(),
        }
    }
}
