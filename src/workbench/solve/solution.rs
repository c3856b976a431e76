//! The best game that a search found, and all that can be said of it.

use serde::{Serialize, Serializer};

use super::{Playthrough, words};
use crate::{
    data::Ticks,
    playback::{Encounters, Fight, Rerun, Scenario, Script, Session, headless},
    sim::Outfit,
    workbench::targets::{Evidence, GearTest, Judgement, judge},
};

/// Every script that [`Solution::script`] gives begins so.
pub const SCRIPT_START: &str = "// Written by `testgame solve`";

#[derive(Clone)]
pub struct Solution {
    pub scenario: Scenario,
    /// The quickest game that reached the goal, or else the one that came nearest.
    pub best: Playthrough,
    /// How many games were played.
    pub games: u32,
    /// No game can reach the goal sooner.
    pub bound: Option<Ticks>,
}

/// `solve --json` prints this, so fields may be added but never renamed.
#[derive(Serialize)]
struct Json {
    completed: bool,
    seconds: Option<f64>,
    games: u32,
    plan: String,
    proven: bool,
    lower_bound: Option<f64>,
    deaths: u32,
    longest_wait: f64,
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = Json {
            completed: self.time().is_some(),
            seconds: self.time().map(Ticks::seconds),
            games: self.games,
            plan: self.sentences().join(" "),
            proven: self.is_proven(),
            lower_bound: self.bound.map(Ticks::seconds),
            deaths: self.best.deaths(),
            longest_wait: self.best.account.idle_by(self.best.end).seconds(),
        };
        json.serialize(serializer)
    }
}

impl Solution {
    pub fn time(&self) -> Option<Ticks> {
        self.best.time()
    }

    pub fn is_proven(&self) -> bool {
        self.time().zip(self.bound).is_some_and(|(time, bound)| time <= bound)
    }

    /// The result, and how sure it is.
    pub fn headline(&self) -> String {
        let goal = if self.scenario.rules.can_be_won() { "wins" } else { "completes every Quest" };
        let games = if self.games == 1 { "1 game".into() } else { format!("{} games", self.games) };
        let Some(time) = self.time() else { return format!("No plan that {goal} was found in {games}.") };
        let bound = match self.bound {
            Some(bound) if self.is_proven() => {
                format!(" None can be quicker: the Crafts alone take {}.", words::length(bound))
            }
            Some(bound) => format!(" The Crafts alone take {}, so a quicker one may exist.", words::length(bound)),
            None => String::new(),
        };
        format!("The best plan found in {games} {goal} in {}.{bound}", words::length(time))
    }

    /// What the best game did.
    pub fn sentences(&self) -> Vec<String> {
        words::of(&self.scenario.rules, &self.best)
    }

    /// A script that plays the best game. `flags` are those that choose its scenario, tuning and seed.
    pub fn script(&self, flags: &str) -> String {
        let heading = [format!("{SCRIPT_START}. Play it with `testgame run FILE{flags}`."), self.headline()];
        let comment = heading.into_iter().chain(self.sentences()).map(|line| line.replace(char::is_control, " "));
        comment.collect::<Vec<_>>().join("\n// ")
            + "\n"
            + &Script::text_of(&self.scenario, &self.best.orders, self.best.end)
    }

    /// Plays the best game again to find its fights.
    pub fn fights(&self) -> Vec<Fight> {
        let mut app = headless(&self.scenario);
        let mut session = Session::new(app.init_resource::<Encounters>(), drop);
        let mut orders = self.best.orders.iter().peekable();
        for now in (0..=self.best.end.0).map(Ticks) {
            while let Some((_, order)) = orders.next_if(|(at, _)| *at == now) {
                _ = session.give(order);
            }
            if now < self.best.end {
                session.tick();
            }
        }
        session.end();
        drop(session);
        std::mem::take(&mut app.world_mut().resource_mut::<Encounters>().finished)
    }

    pub(in crate::workbench) fn gear_tests(&self) -> Vec<GearTest> {
        let test = |fight: &Fight| {
            let without = (!fight.items.is_empty()).then(|| Rerun::of(&self.scenario, fight, Outfit::NoGear));
            GearTest::of(&fight.summary, without.as_ref())
        };
        self.fights().iter().map(test).collect()
    }

    /// The best game against the scenario's targets.
    pub fn judgements(&self) -> Vec<Judgement> {
        let (rules, account) = (&self.scenario.rules, &self.best.account);
        let fights = if rules.goals.targets.iter().any(|it| it.gear_decides) { self.gear_tests() } else { Vec::new() };
        let time_of = |occasion| account.time_of(rules, occasion);
        judge(
            &rules.goals.targets,
            &Evidence { end: self.best.end, time_of: &time_of, account: Some(account), fights: &fights },
        )
    }
}
