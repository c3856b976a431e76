//! What a scenario's choices cost: short searches that each give one thing up, beside the best plan.

use std::fmt;

use indexmap::IndexMap;
use serde::Serialize;

use super::{Budget, Search, Solution, length};
use crate::{
    data::{Ticks, listed},
    games::strategy::plan::{Part, Sequence, Terms},
    playback::Scenario,
    sim::{QuestEvent, Rules, Thing},
};

/// The budgets of the first search, and of all the others together.
const FOR_THE_BEST: Budget = Budget { games: 400, steps: 12_000_000 };
const FOR_THE_REST: Budget = Budget { games: 600, steps: 16_000_000 };
/// A cost of at most this many percent is within the search's own scatter, and counts as none.
const FREE_PERCENT: u64 = 2;

/// `check --json` prints this, so fields may be added but never renamed.
#[derive(Serialize)]
pub struct Choices {
    pub best_plan: Solution,
    /// The best times with one half of the game held back, or null if no plan was found.
    pub prepare_first: Option<f64>,
    pub attack_first: Option<f64>,
    /// The best time without each Building, Recipe for an item or a unit, and reward, or null. Where a Building
    /// and a Recipe share an id, it is the Recipe's.
    pub without: IndexMap<String, Option<f64>>,
    pub trade_offs: Vec<String>,
}

impl Choices {
    pub fn of(scenario: &Scenario) -> Self {
        let rules = &scenario.rules;
        let parts: Vec<_> = Part::all(rules).filter(|&part| is_a_choice(rules, part)).collect();
        let first = Search::new(FOR_THE_BEST).run(scenario);
        let used: Vec<_> = parts.iter().copied().filter(|&part| first.best.account.uses(rules, part)).collect();
        let sequences = [Sequence::PrepareFirst, Sequence::AttackFirst];
        let terms = sequences.map(|sequence| Terms { sequence: Some(sequence), ..Terms::default() });
        let terms =
            terms.into_iter().chain(used.iter().map(|&part| Terms { forbidden: vec![part], ..Terms::default() }));
        let terms: Vec<_> = terms.filter(|_| first.time().is_some()).collect();
        let shares = terms.len().max(1);
        let steps = FOR_THE_REST.steps / shares as u64;
        let games = u64::from(FOR_THE_REST.games / shares as u32).min(steps / first.best.steps.max(1));
        let budget = Budget { games: games.max(2) as u32, steps };
        let hints = vec![first.best.plan.clone()];
        let search = |terms| Search { terms, hints: hints.clone(), ..Search::new(budget) }.run(scenario);
        let others: Vec<_> = terms.into_iter().map(search).collect();

        // Every one of these games is an ordinary game, so any may turn out the best, or do without a part by chance.
        let all = || [&first].into_iter().chain(&others);
        let quickest = all().min_by_key(|solution| solution.best.rank()).unwrap_or(&first);
        let best_plan = Solution { games: all().map(|solution| solution.games).sum(), ..quickest.clone() };
        let time_without =
            |part| all().filter(|it| !it.best.account.uses(rules, part)).filter_map(Solution::time).min();
        let without: Vec<_> = parts.into_iter().map(|part| (part, time_without(part))).collect();
        let [prepare_first, attack_first] = [0, 1].map(|index| others.get(index).and_then(Solution::time));
        let trade_offs = best_plan.time().map(|best| {
            let costs = Costs { rules, best };
            [costs.of_sequences(&best_plan, prepare_first, attack_first), costs.of_parts(&without)].concat()
        });
        Self {
            prepare_first: prepare_first.map(Ticks::seconds),
            attack_first: attack_first.map(Ticks::seconds),
            without: without.iter().map(|&(part, time)| (part.id(rules), time.map(Ticks::seconds))).collect(),
            trade_offs: trade_offs.unwrap_or_default(),
            best_plan,
        }
    }
}

fn is_a_choice(rules: &Rules, part: Part) -> bool {
    match part {
        Part::Building(building) => rules[building].starts_on.is_none(),
        Part::Recipe(recipe) => !matches!(rules[recipe].output, Thing::Good(_)),
        Part::Choice(..) => true,
    }
}

struct Costs<'a> {
    rules: &'a Rules,
    best: Ticks,
}

impl Costs<'_> {
    fn is_free(&self, time: Ticks) -> bool {
        100 * (time - self.best).0 <= FREE_PERCENT * self.best.0
    }

    fn of_sequences(&self, best: &Solution, prepare_first: Option<Ticks>, attack_first: Option<Ticks>) -> Vec<String> {
        let tell = |what: &str, time: Option<Ticks>| match time {
            None => format!("{what}: no plan was found."),
            Some(time) if self.is_free(time) => format!("{what} costs nothing: {}.", length(time)),
            Some(time) => format!("{what} loses {}: {} in all.", (time - self.best).countdown(), length(time)),
        };
        let asks_for_fights = self.rules.quests.iter().any(|(_, quest)| matches!(quest.goal, QuestEvent::Defeat(_)));
        let is_fighting_free = best.bound.is_some_and(|bound| 100 * (self.best - bound).0 <= FREE_PERCENT * bound.0);
        let both = (asks_for_fights && is_fighting_free).then_some(
            "Fighting costs no time: the best plan does it all while the Crafts run, so there is no choice between \
             attacking and preparing.",
        );
        let sequences = [
            tell("Attacking only after preparing", prepare_first),
            tell("Preparing only after attacking", attack_first),
        ];
        both.map(String::from).into_iter().chain(sequences).collect()
    }

    fn of_parts(&self, without: &[(Part, Option<Ticks>)]) -> Vec<String> {
        let names = |wanted: &dyn Fn(Option<Ticks>) -> bool| {
            listed(without.iter().filter(|(_, time)| wanted(*time)).map(|(part, _)| part.name(self.rules)))
        };
        let free = names(&|time| time.is_some_and(|time| self.is_free(time)));
        let free = (!free.is_empty()).then(|| format!("It costs nothing to do without any one of: {free}."));
        let dear = without.iter().filter_map(|&(part, time)| {
            let time = time.filter(|&time| !self.is_free(time))?;
            Some(format!("Doing without {} loses {}.", part.name(self.rules), (time - self.best).countdown()))
        });
        let needed = names(&|time| time.is_none());
        let needed = (!needed.is_empty()).then(|| format!("No plan was found without any one of: {needed}."));
        free.into_iter().chain(dear).chain(needed).collect()
    }
}

impl fmt::Display for Choices {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "\n{}", self.best_plan.headline())?;
        if self.best_plan.time().is_none() {
            return writeln!(f, "  `testgame solve` searches for longer.");
        }
        self.best_plan.sentences().iter().try_for_each(|sentence| writeln!(f, "  {sentence}"))?;
        writeln!(f, "\nWhat the choices cost, by short searches that `testgame solve` may better")?;
        self.trade_offs.iter().try_for_each(|line| writeln!(f, "  - {line}"))
    }
}
