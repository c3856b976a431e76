//! Bot results: the bots play the scenario, to measure what no formula can.

use indexmap::IndexMap;
use serde::Serialize;

use crate::{
    data::files::Name,
    games::strategy::{Style, all_quests_complete},
    playback::{Scenario, Session, headless},
    sim::{Fact, QuestEvent, Rules},
};

/// With more units than this the bots are not run, since an hour of game time would keep `check` waiting.
const MAX_UNITS: usize = 200;

#[derive(Serialize)]
pub(super) struct Trial {
    pub(super) style: String,
    pub(super) completed: bool,
    /// The second at which each Quest was completed, or null.
    pub(super) quests: IndexMap<Name, Option<f64>>,
    pub(super) party_defeats: u32,
    /// Where the bot gave up, or null.
    stuck: Option<String>,
}

pub(super) fn play(scenario: &Scenario) -> Vec<Trial> {
    let rules = &scenario.rules;
    let styles = [Style::Aggressive, Style::Production].iter().filter(|_| rules.spawns.len() <= MAX_UNITS);
    let trials = styles.map(|&(mut style)| {
        let mut quests: IndexMap<_, _> =
            rules.quests.ids().map(|quest| (rules.quests.key(quest).clone(), None)).collect();
        let mut app = headless(scenario);
        let mut party_defeats = 0;
        let mut session = Session::new(&mut app, |entry| match entry.fact {
            Fact::Completed(quest) => quests[quest.index()] = Some(entry.at.seconds()),
            Fact::Defeated { unit, .. } => party_defeats += u32::from(rules.is_players(unit)),
            _ => {}
        });
        session.play_with(&mut style);
        let completed = all_quests_complete(session.game());
        let stuck = (!completed).then(|| style.where_stuck(session.game()));
        drop(session);
        Trial { style: style.name(), completed, quests, party_defeats, stuck }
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

pub(super) fn warnings(trials: &[Trial]) -> impl Iterator<Item = String> {
    trials.iter().filter_map(|Trial { style, stuck, .. }| {
        let stuck = stuck.as_ref()?;
        Some(format!("The {style} bot did not complete every Quest within an hour. It gave up {stuck}."))
    })
}
