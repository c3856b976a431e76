//! The bots that need no plan. They see what the HUD shows and give the same orders as the mouse, and they work from the rules alone, so
//! they also play tuned and edited scenarios.

use bevy::math::Vec2;

use super::{
    goals::{is_decided, pending_quests, quarry, winning_conditions, winning_questions},
    tactics::{REACTION, casts, choices, item_orders, placements, skill_orders},
};
use crate::{
    data::{TICKS_PER_SECOND, Ticks, listed},
    playback::{Pilot, Session},
    sim::{
        BuildingView, Condition, Forecast, Game, Intent, ItemId, Order, QuestEvent, QuestState, Raid, RecipeId, Task,
        Thing, UnitId, UnitKindId, UnitView, nearest,
    },
};

/// How long a bot plays before it gives up.
pub(super) const TIME_LIMIT: Ticks = Ticks(3600 * TICKS_PER_SECOND);
/// How often a bot checks whether it can still finish in time.
const REVIEW: Ticks = Ticks(60 * TICKS_PER_SECOND);
/// Caps the orders of one decision, so that no rules can make a bot loop for ever. The largest scenario needs fewer.
const MAX_ORDERS: usize = 5000;

/// The production bot recruits this many of each kind before it marches, and goes on until it has an army of
/// `MAX_ARMY`.
const FIRST_RECRUITS: usize = 2;
const MAX_ARMY: usize = 20;
/// The most of a good that a bot plans to save up at a time.
const MAX_SAVINGS: u64 = 10_000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Style {
    /// Marches on the camps at once, and crafts only what a Quest asks for.
    Aggressive,
    /// Places every Building, crafts one of every item and recruits a few units, and then fights.
    Production,
}

/// Plays until the game is decided, or cannot be within the time limit.
impl Pilot for Style {
    fn act(&mut self, session: &mut Session) -> bool {
        let now = session.game().now();
        let is_hopeless = now > Ticks::ZERO && now.0.is_multiple_of(REVIEW.0) && self.is_too_slow(session.game());
        if is_decided(session.game()) || now >= TIME_LIMIT || is_hopeless {
            return false;
        }
        if now.0.is_multiple_of(REACTION.0) {
            for _ in 0..MAX_ORDERS {
                let Some(order) = self.next_order(session.game()) else { break };
                session.give(&order).expect("a player gives only orders that it has checked");
            }
        }
        !is_decided(session.game())
    }
}

impl Style {
    /// The most pressing order that is allowed and would change something.
    pub fn next_order(self, game: Game) -> Option<Order> {
        let rules = game.rules;
        let plan = self.plan(game);
        let accept = rules.quests.ids().filter(|&quest| game.quest(quest) == QuestState::Available).map(Order::Accept);
        let start = plan
            .tasks()
            .iter()
            .filter_map(|&task| if let Task::Start(recipe) = task { Some(Order::Start(recipe)) } else { None });
        // A Building that has a cost waits until the plan needs it.
        let place = placements(game).filter(|order| {
            matches!(*order, Order::Place { building, .. } if rules[building].cost.is_empty() || plan.tasks().contains(&Task::Place(building)))
        });
        let chores = accept
            .chain(choices(game))
            .chain(place)
            .chain(skill_orders(game))
            .chain(start)
            .chain(self.reinforce(game, &plan));
        chores
            .chain(item_orders(game))
            .chain(casts(game))
            .chain(self.attack(game, &plan))
            .chain(explore(game))
            .find(|order| game.allows(order))
    }

    /// Ends the sentence "It gave up …".
    pub fn where_stuck(self, game: Game) -> String {
        let rules = game.rules;
        if let Some(over) = game.over() {
            return format!(
                "when the game was {} at {}: {}",
                over.word(),
                game.now().clock(),
                over.reason.trim_end_matches('.')
            );
        }
        let open = rules.quests.ids().filter(|&quest| game.quest(quest) != QuestState::Complete).map(|id| {
            if !game.quest(id).is_open() {
                return format!(
                    "the {} {}",
                    rules[id].name,
                    if game.quest(id) == QuestState::Failed { "failed" } else { "not offered" }
                );
            }
            let cause = game.why_stuck(id).map(|blocker| format!(": {}", blocker.cause.trim_end_matches('.')));
            format!(
                "the {} at {} of {}{}",
                rules[id].name,
                game.progress(id),
                rules[id].count,
                cause.unwrap_or_default()
            )
        });
        let unmet = winning_conditions(game).filter(|condition| !condition.holds(game));
        let unmet = unmet.map(|condition| format!("still waiting until {}", rules.condition_in_words(condition)));
        let mut text = match open.collect::<Vec<_>>().join(", and ") {
            quests if quests.is_empty() => listed(unmet),
            quests => format!("with {quests}"),
        };
        let plan = self.plan(game);
        if let Some(task) = plan.next_task() {
            let step = game.describe(task);
            text +=
                &format!(". Its crafting needed {} more, and its next step was: {step}", plan.duration().countdown());
        }
        text.trim_end_matches('.').into()
    }

    /// Whether each open Quest waits on crafting that would end long after the time limit.
    fn is_too_slow(self, game: Game) -> bool {
        let is_late = |plan: &Forecast| plan.duration().0 > 2 * (TIME_LIMIT - game.now()).0;
        !game.rules.can_be_won()
            && pending_quests(game).all(|quest| match game.rules[quest].goal {
                QuestEvent::Craft(_) => {
                    let mut plan = Forecast::new(game);
                    plan.plan_quest(quest) && is_late(&plan)
                }
                QuestEvent::Defeat(_) | QuestEvent::Feat(_) => self == Self::Production && is_late(&self.plan(game)),
            })
    }

    fn plan(self, game: Game) -> Forecast {
        let rules = game.rules;
        let mut plan = Forecast::new(game);
        for quest in pending_quests(game) {
            plan.attempt(|plan| plan.plan_quest(quest).then_some(()));
        }
        for question in winning_questions(game) {
            match *question {
                Condition::Stored(good, count) => {
                    plan.attempt(|plan| plan.obtain(Thing::Good(good), count.min(MAX_SAVINGS)))
                }
                Condition::Holding(item) => plan.attempt(|plan| plan.obtain(Thing::Item(item), 1)),
                Condition::Placed(building) => plan.attempt(|plan| plan.place(building)),
                _ => None,
            };
        }
        if self == Self::Aggressive {
            return plan;
        }
        let is_quests = |item| rules.quests.iter().any(|(_, quest)| quest.goal == QuestEvent::Craft(item));
        let has_room = game.slots().any(|(_, slot)| slot.item().is_none());
        let wanted = |&item: &ItemId| has_room && game.times_done(QuestEvent::Craft(item)) == 0 && !is_quests(item);
        // What only a reward or a trigger brings is not worth waiting for.
        let mut make = |step: &dyn Fn(&mut Forecast) -> Option<Ticks>| {
            plan.attempt(|plan| {
                let steps_before = plan.tasks().len();
                step(plan).filter(|_| !plan.tasks()[steps_before..].iter().any(|task| matches!(task, Task::Earn(_))))
            })
        };
        for item in rules.items.ids_where(|item| !item.users().is_empty()).filter(wanted) {
            make(&|plan| plan.obtain(Thing::Item(item), 1));
        }
        for building in rules.buildings.ids_where(|building| !building.cost.is_empty()) {
            make(&|plan| plan.place(building));
        }
        for (_, kind) in recruiting(game) {
            let recruited =
                game.unit_ids().filter(|&unit| unit.spawn().is_none() && rules.kind_id(unit) == kind).count();
            let wanted = game.stock(Thing::Unit(kind)) + FIRST_RECRUITS.saturating_sub(recruited) as u64;
            make(&|plan| plan.obtain(Thing::Unit(kind), wanted));
        }
        plan
    }

    /// Once nothing else needs its goods, the production bot recruits with them, on repeat where it may.
    fn reinforce(self, game: Game, plan: &Forecast) -> Vec<Order> {
        let orders = recruiting(game).filter(|_| self == Self::Production).filter_map(|(recipe, _)| {
            let is_wanted =
                plan.tasks().is_empty() && game.party().filter(|&unit| game.life(unit).is_alive()).count() < MAX_ARMY;
            match game.repeated_at(game.rules[recipe].building) {
                _ if !game.rules.repeat_jobs => is_wanted.then_some(Order::Start(recipe)),
                None => is_wanted.then_some(Order::Repeat { recipe, on: true }),
                Some(repeated) => (repeated == recipe && !is_wanted).then_some(Order::Repeat { recipe, on: false }),
            }
        });
        orders.collect()
    }

    /// Sends the whole party at one target.
    fn attack(self, game: Game, plan: &Forecast) -> Option<Order> {
        let rules = game.rules;
        let party: Vec<_> = game.party().map(|unit| game.unit(unit)).filter(UnitView::is_alive).collect();
        let middle = game.middle_of(game.party())?;

        let prey = plan.tasks().iter().find_map(|&task| if let Task::Hunt(kind) = task { Some(kind) } else { None });
        let prey = || prey.map(|kind| game.living(kind).collect::<Vec<_>>());

        let is_crafting =
            |building: BuildingView| building.job.is_some_and(|job| !matches!(rules[job].output, Thing::Unit(_)));
        let is_waiting = |task: &Task| matches!(task, Task::Earn(_));
        let is_prepared =
            (plan.tasks().is_empty() || plan.tasks().iter().any(is_waiting)) && !game.buildings().any(is_crafting);
        let targets = match self {
            Self::Aggressive => quarry(game).or_else(prey),
            Self::Production => prey().or_else(|| quarry(game).filter(|_| is_prepared)),
        };
        let targets = Some(threats(game, &party, targets.as_deref().unwrap_or_default()))
            .filter(|units| !units.is_empty())
            .or(targets)?;

        let candidates = || targets.iter().map(|&unit| game.unit(unit));
        let current = candidates().find(|target| party.iter().any(|unit| unit.intent.target() == Some(target.id)));
        let target = current.or_else(|| nearest(candidates(), middle))?.id;
        let target = gate_before(game, middle, target).unwrap_or(target);
        let unoccupied =
            party.iter().filter(|unit| unit.intent.target() != Some(target) && rules.may_attack(unit.id, target));
        Some(Order::Attack { units: unoccupied.map(|unit| unit.id).collect(), target })
    }
}

/// The nearest enemy structure, if there is no way from `from` to `target` while it stands.
fn gate_before(game: Game, from: Vec2, target: UnitId) -> Option<UnitId> {
    let rules = game.rules;
    rules.walls.areas().first()?;
    let is_breakable =
        |unit: UnitId| rules.kind_of(unit).structure.is_some() && game.party().any(|own| rules.may_attack(own, unit));
    let gate = nearest(game.units().filter(|unit| unit.is_alive() && is_breakable(unit.id)), from)?;
    game.walking_distance(from, game.unit(target).at).is_none().then_some(gate.id)
}

/// Each Recipe that recruits, and the kind of unit.
fn recruiting(game: Game) -> impl Iterator<Item = (RecipeId, UnitKindId)> {
    game.rules
        .recipes
        .iter()
        .filter_map(|(id, recipe)| if let Thing::Unit(kind) = recipe.output { Some((id, kind)) } else { None })
}

/// The enemies to deal with before `targets`: raiders that have begun to fight, and the defenders of a structure.
fn threats(game: Game, party: &[UnitView], targets: &[UnitId]) -> Vec<UnitId> {
    if game.rules.triggers.is_empty() && game.rules.kinds.iter().all(|(_, kind)| kind.structure.is_none()) {
        return Vec::new();
    }
    let is_sieging = targets.iter().any(|&target| game.rules.kind_of(target).structure.is_some());
    let fighting = game.units().filter(|enemy| !game.rules.is_players(enemy.id)).filter(|enemy| {
        let Some(victim) = enemy.intent.target().filter(|&victim| game.rules.is_players(victim)) else { return false };
        game.component::<Raid>(enemy.id).is_some() || (is_sieging && party.iter().any(|unit| unit.id == victim))
    });
    fighting.map(|enemy| enemy.id).collect()
}

/// Sends an idle party to a zone that a trigger waits for it to enter.
fn explore(game: Game) -> Option<Order> {
    let zone = winning_questions(game).find_map(|question| match *question {
        Condition::Entered(zone) if !question.holds(game) => Some(zone),
        _ => None,
    })?;
    let is_idle = game.party().all(|unit| game.unit(unit).intent == Intent::Idle);
    is_idle.then(|| Order::Move { units: game.party().collect(), to: game.rules[zone].at })
}
