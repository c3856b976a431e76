//! Bot results: the bots play the scenario, to measure what no formula can.

use std::cell::OnceCell;

use indexmap::IndexMap;
use serde::Serialize;

use crate::{
    data::files::Name,
    games::strategy::{Bot, Doctrine, has_reached_goal, is_decided},
    playback::{Pilot, Scenario, Session, headless, narration::log_line},
    sim::{Fact, GameOver, QuestEvent, Rules},
};

/// With more units than this no game is played, since an hour of game time would keep `check` waiting.
pub const MAX_UNITS: usize = 200;

#[derive(Serialize)]
pub(super) struct Trial {
    pub(super) style: String,
    pub(super) completed: bool,
    /// The second at which each Quest was completed, or null.
    pub(super) quests: IndexMap<Name, Option<f64>>,
    pub(super) party_defeats: u32,
    /// Where the bot gave up, or null.
    stuck: Option<String>,
    /// "won", "lost" or null.
    pub(super) outcome: Option<&'static str>,
    pub(super) seconds: f64,
    /// The game ended, or no Quest was left open, so time was not what the bot lacked.
    #[serde(skip)]
    is_decided: bool,
    /// The log's line about the first limit that a trigger or an effect met, which ends the trial.
    #[serde(skip)]
    limit_met: Option<String>,
}

pub(super) fn play(scenario: &Scenario) -> Vec<Trial> {
    let rules = &scenario.rules;
    let styles = [Doctrine::Aggressive, Doctrine::Production].iter().filter(|_| rules.spawns.len() <= MAX_UNITS);
    let trials = styles.map(|&style| {
        let mut bot = Bot::new(style);
        let mut quests: IndexMap<_, _> =
            rules.quests.ids().map(|quest| (rules.quests.key(quest).clone(), None)).collect();
        let mut app = headless(scenario);
        let mut party_defeats = 0;
        let limit_met = OnceCell::new();
        let mut session = Session::new(&mut app, |entry| match entry.fact {
            Fact::Completed(quest) => quests[quest.index()] = Some(entry.at.seconds()),
            Fact::Defeated { unit, .. } => party_defeats += u32::from(rules.is_players(unit)),
            Fact::LimitMet { .. } => {
                _ = limit_met.set(log_line(scenario, &entry).unwrap_or_default().trim().to_owned())
            }
            _ => {}
        });
        while bot.act(&mut session) && limit_met.get().is_none() {
            session.tick();
        }
        let completed = has_reached_goal(session.game());
        let stuck = (!completed).then(|| style.where_stuck(session.game()));
        let outcome = session.game().over().map(GameOver::word);
        let is_decided = is_decided(session.game());
        let seconds = session.game().now().seconds();
        drop(session);
        Trial {
            style: style.name(),
            completed,
            quests,
            party_defeats,
            stuck,
            outcome,
            seconds,
            is_decided,
            limit_met: limit_met.into_inner(),
        }
    });
    trials.collect()
}

pub(super) fn findings(rules: &Rules, trials: &[Trial], first_item: Option<f64>) -> impl Iterator<Item = String> {
    let fights = rules.quests.iter().filter(|(_, quest)| matches!(quest.goal, QuestEvent::Defeat(_)));
    fights.filter_map(move |(id, quest)| {
        let soonest = trials.iter().filter_map(|trial| trial.quests[id.index()]).reduce(f64::min)?;
        let first_item = first_item?;
        (soonest < first_item).then(|| {
            format!(
                "The {} can be complete at {soonest:.0} s, before the first item exists at {first_item:.0} s.",
                quest.name
            )
        })
    })
}

pub(super) fn warnings(rules: &Rules, trials: &[Trial]) -> impl Iterator<Item = String> {
    let goal = if rules.can_be_won() { "win" } else { "complete every Quest" };
    trials.iter().filter_map(move |Trial { style, stuck, is_decided, limit_met, .. }| {
        Some(match (limit_met, is_decided) {
            (Some(line), _) => format!("In the {style} bot's game, at {line}."),
            (None, true) => format!("The {style} bot did not {goal}. It gave up {}.", stuck.as_ref()?),
            (None, false) => format!("The {style} bot did not {goal} within an hour. It gave up {}.", stuck.as_ref()?),
        })
    })
}
