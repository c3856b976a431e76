//! The top of a report: its conclusion, and one table of all its games beside the best plan for their rules.

use indexmap::IndexMap;
use maud::{Markup, html};

use super::Review;
use crate::{
    data::{Ticks, listed},
    games::strategy::Strategy,
    playback::{BY_HAND, Ending, RecordedEvent},
    sim::{Fact, Occasion},
    workbench::{
        Account, Judgement, MAX_UNITS_TO_PLAY,
        solve::{Budget, Search, Solution},
        targets::GearTest,
    },
};

/// The design asks for this many whole games in a row (GFR-073).
const GAMES_ASKED_FOR: usize = 3;
/// The best plan is searched for under this many sets of rules at most.
const MAX_SEARCHES: usize = 8;
const BUDGET: Budget = Budget { games: 400, steps: 16_000_000 };

const COLUMNS: [&str; 12] = [
    "Game",
    "Goal",
    "Behind the best",
    "First fight",
    "Items",
    "Fights won",
    "Gear decided",
    "Deaths",
    "Raiders",
    "Longest wait",
    "Targets met",
    "Decision",
];
const NOTHING: &str = "–";

pub(super) struct Summary<'a> {
    reviews: &'a [Review],
    /// By the fingerprint of the rules.
    best_plans: IndexMap<&'a str, Solution>,
}

/// What a row of the table is made from.
struct Row<'a> {
    name: String,
    goal: String,
    behind: Option<Ticks>,
    first_fight: Option<Ticks>,
    items: usize,
    endings: Vec<Ending>,
    gear_tests: Vec<GearTest>,
    /// With the time up to which it counts.
    account: Option<(&'a Account, Ticks)>,
    judgements: Vec<Judgement>,
    decision: &'static str,
}

impl<'a> Summary<'a> {
    pub(super) fn of(reviews: &'a [Review]) -> Self {
        let mut best_plans = IndexMap::new();
        for review in reviews {
            let rules = review.rules();
            if rules.of_game::<Strategy>().is_some()
                && rules.spawns.len() <= MAX_UNITS_TO_PLAY
                && best_plans.len() < MAX_SEARCHES
            {
                best_plans
                    .entry(&*rules.fingerprint)
                    .or_insert_with(|| Search::new(BUDGET).run(&review.recording.scenario));
            }
        }
        Self { reviews, best_plans }
    }

    fn best_time_for(&self, review: &Review) -> Option<Ticks> {
        self.best_plans.get(&*review.rules().fingerprint)?.time()
    }

    pub(super) fn conclusion(&self) -> Vec<String> {
        let is_strategy = self.reviews.iter().all(|review| review.rules().of_game::<Strategy>().is_some());
        let (goals, streak) = is_strategy.then(|| (self.goals(), self.streak())).unzip();
        let lines = [
            goals,
            self.resumed().filter(|_| is_strategy),
            self.pace(),
            self.gear(),
            self.targets(),
            streak,
            Some(self.decision()),
        ];
        lines.into_iter().flatten().collect()
    }

    fn goals(&self) -> String {
        let reached = self.reviews.iter().filter(|review| review.time_of_goal().is_some()).count();
        match self.reviews {
            [only] => match only.time_of_goal() {
                Some(time) if only.rules().can_be_won() => format!("The game was won at {}.", time.clock()),
                Some(time) => format!("Every Quest was complete at {}.", time.clock()),
                None => format!("The game ended at {}, short of its goal.", only.recording.length.clock()),
            },
            all => format!("{reached} of {} games reached their goal.", all.len()),
        }
    }

    fn resumed(&self) -> Option<String> {
        let resumed = self.reviews.iter().filter(|review| review.is_resumed());
        let resumed = listed(resumed.map(|review| format!("{} at {}", review.name, review.recording.start.clock())));
        (!resumed.is_empty()).then(|| format!("Resumed from a save, and told only from there: {resumed}."))
    }

    fn pace(&self) -> Option<String> {
        let timed = self.reviews.iter().filter_map(|it| Some((it.time_of_goal()?, self.best_time_for(it)?, it)));
        let Some((time, best, review)) = timed.min_by_key(|&(time, best, _)| time.0 as i64 - best.0 as i64) else {
            return self.best_plans.values().next().map(Solution::headline);
        };
        let which = if self.reviews.len() == 1 {
            "That is".into()
        } else {
            format!("The nearest, {}, took {}:", review.name, time.clock())
        };
        Some(match time.cmp(&best) {
            std::cmp::Ordering::Greater => format!(
                "{which} {} behind the best plan found, which takes {}.",
                (time - best).countdown(),
                best.clock()
            ),
            std::cmp::Ordering::Equal => format!("{which} as quick as the best plan found."),
            std::cmp::Ordering::Less => {
                format!("{which} {} quicker than the best plan that a short search found.", (best - time).countdown())
            }
        })
    }

    fn gear(&self) -> Option<String> {
        let tests: Vec<_> = self.reviews.iter().flat_map(Review::gear_tests).collect();
        let fights = if tests.len() == 1 { "1 fight".into() } else { format!("{} fights", tests.len()) };
        match tests.iter().filter(|test| test.did_decide).count() {
            _ if tests.is_empty() => None,
            0 => Some(format!("Gear decided none of {fights}: each that was won is also won without it.")),
            decided => Some(format!("Gear decided {decided} of {fights}: won with it, and not without.")),
        }
    }

    fn targets(&self) -> Option<String> {
        let judgements: Vec<_> = self.reviews.iter().flat_map(Review::judgements).collect();
        let mut missed = IndexMap::<&str, Vec<&str>>::new();
        for judgement in judgements.iter().filter(|judgement| judgement.is_missed()) {
            missed.entry(&judgement.name).or_default().push(&judgement.verdict);
        }
        let missed = listed(missed.into_iter().map(|(name, verdicts)| match self.reviews.len() {
            1 => format!("\"{name}\" ({})", verdicts[0]),
            games => format!("\"{name}\" in {} of {games} games", verdicts.len()),
        }));
        (!judgements.is_empty())
            .then(|| if missed.is_empty() { "No target was missed.".into() } else { format!("Missed: {missed}.") })
    }

    fn streak(&self) -> String {
        let mut by_hand: Vec<_> =
            self.reviews.iter().filter(|review| review.recording.header.player == BY_HAND).collect();
        let others = if by_hand.len() < self.reviews.len() { " Bots and scripts do not count." } else { "" };
        by_hand.sort_by_key(|review| &review.recording.header.started);
        by_hand.dedup_by_key(|review| (&review.recording.header.started, review.recording.length));
        // A game that was put down and taken up again counts once, by its last part.
        let resumed: Vec<_> = by_hand.iter().filter(|it| it.is_resumed()).map(|it| it.recording.start).collect();
        by_hand.retain(|review| review.time_of_goal().is_some() || !resumed.contains(&review.recording.length));
        let runs = by_hand.split(|review| review.time_of_goal().is_none() || !review.recording.is_whole);
        let longest = runs.map(<[_]>::len).max().unwrap_or(0);
        let verdict = if longest >= GAMES_ASKED_FOR { "and" } else { "but" };
        format!("The design asks for three whole games in a row (GFR-073), {verdict} this page has {longest}.{others}")
    }

    fn decision(&self) -> String {
        let decided = self.reviews.iter().filter_map(|review| Some((review, review.recording.answers().decision?)));
        match decided.max_by_key(|(review, _)| &review.recording.header.started) {
            Some((review, decision)) => {
                format!("Your decision, after {}: {}.", review.name, decision.word().to_lowercase())
            }
            None => "Continue or stop is not decided yet; `testgame answer FILE` records it.".into(),
        }
    }

    pub(super) fn table(&self) -> Markup {
        let plans = || self.best_plans.iter().map(|(rules, solution)| (self.name_of_plan(rules), solution));
        html! {
            .scrolls { table {
                thead { tr { @for title in COLUMNS { th { (title) } } } }
                @for review in self.reviews { tr { (self.row_of_game(review).cells()) } }
                @for (name, solution) in plans() { tr.best { (row_of_plan(name, solution).cells()) } }
            } }
            @for (name, solution) in plans() {
                p { b { (name) ". " } (solution.headline()) @if solution.time().is_some() { " " span.dim { (solution.sentences().join(" ")) } } }
            }
        }
    }

    fn name_of_plan(&self, fingerprint: &str) -> String {
        let games: Vec<_> =
            self.reviews.iter().filter(|it| it.rules().fingerprint == fingerprint).map(|it| &it.name).collect();
        if games.len() == self.reviews.len() { "Best plan".into() } else { format!("Best plan for {}", listed(games)) }
    }

    fn row_of_game(&self, review: &'a Review) -> Row<'a> {
        let time = review.time_of_goal();
        let is_lost = review.events().any(|(_, event)| matches!(event, RecordedEvent::Ended { won: false, .. }));
        let short = format!("{} at {}", if is_lost { "lost" } else { "left" }, review.recording.length.clock());
        Row {
            name: review.name.clone(),
            goal: time.map_or(short, Ticks::clock),
            behind: time.zip(self.best_time_for(review)).map(|(time, best)| time - best),
            first_fight: review.time_of(Occasion::FirstFight).filter(|_| !review.is_resumed()).map(|(at, _)| at),
            items: review.events().filter(|(_, event)| matches!(event, RecordedEvent::Crafted(_))).count(),
            endings: review.fights.iter().map(|(summary, _)| summary.ending).collect(),
            gear_tests: review.gear_tests(),
            account: review.account.as_ref().map(|account| (account, time.unwrap_or(review.recording.length))),
            judgements: review.judgements(),
            decision: review.recording.answers().decision.map_or(NOTHING, |decision| decision.word()),
        }
    }
}

fn row_of_plan(name: String, solution: &Solution) -> Row<'_> {
    let account = &solution.best.account;
    Row {
        name,
        goal: solution.time().map_or("none found".into(), Ticks::clock),
        behind: None,
        first_fight: account.time_of(&solution.scenario.rules, Occasion::FirstFight),
        items: account.facts().filter(|(_, fact)| matches!(fact, Fact::Crafted { .. })).count(),
        endings: solution.fights().iter().map(|fight| fight.summary.ending).collect(),
        gear_tests: solution.gear_tests(),
        account: Some((account, solution.best.end)),
        judgements: solution.judgements(),
        decision: NOTHING,
    }
}

impl Row<'_> {
    fn cells(self) -> Markup {
        let share = |part: usize, whole: usize| (whole > 0).then(|| format!("{part} of {whole}"));
        let cells: [_; COLUMNS.len()] = [
            Some(self.name),
            Some(self.goal),
            self.behind.map(Ticks::countdown),
            self.first_fight.map(Ticks::clock),
            Some(self.items.to_string()),
            share(self.endings.iter().filter(|&&ending| ending == Ending::Won).count(), self.endings.len()),
            share(self.gear_tests.iter().filter(|test| test.did_decide).count(), self.gear_tests.len()),
            self.account.map(|(account, until)| account.deaths_by(until).to_string()),
            self.account.map(|(account, until)| account.raiders_by(until).to_string()),
            self.account.map(|(account, until)| account.idle_by(until).countdown()),
            share(self.judgements.iter().filter(|judgement| judgement.is_met()).count(), self.judgements.len()),
            Some(self.decision.into()),
        ];
        html! { @for cell in cells { td { (cell.as_deref().unwrap_or(NOTHING)) } } }
    }
}
