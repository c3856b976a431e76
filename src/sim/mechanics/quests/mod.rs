//! Quests, and the session counters that they read (GFR-053 to GFR-058).

pub(in crate::sim) mod definitions;

use std::collections::BTreeMap;

use bevy::{app::App, ecs::prelude::*};
use serde::{Deserialize, Serialize};

use crate::sim::{
    Blocker, Change, Fact, Game, Journal, QuestEvent, QuestId, Rules, Tick,
    schedule::{Phase, Settle},
};

pub fn plugin(app: &mut App) {
    app.add_observer(activate).add_observer(count_once);
    app.add_systems(Tick, advance_quests.in_set(Phase::Quests));
    app.add_systems(Settle, advance_quests.in_set(Phase::Quests));
}

/// How often each [`QuestEvent`] has happened since launch, so that progress made before accepting a Quest counts.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct QuestCounters(BTreeMap<QuestEvent, u32>);

impl QuestCounters {
    pub(in crate::sim) fn count(&mut self, event: QuestEvent) {
        *self.0.entry(event).or_default() += 1;
    }

    pub(in crate::sim) fn total(&self, event: QuestEvent) -> u32 {
        self.0.get(&event).copied().unwrap_or(0)
    }
}

#[derive(Resource, Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct Quests(pub(in crate::sim) Vec<QuestState>);

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum QuestState {
    Available,
    Active { progress: u32 },
    Complete,
}

impl QuestState {
    /// The state's name in the state dump.
    pub fn word(self) -> &'static str {
        match self {
            Self::Available => "available",
            Self::Active { .. } => "active",
            Self::Complete => "complete",
        }
    }
}

impl Game<'_> {
    /// The count towards a Quest's goal: 0 until the Quest is accepted, and never more than it asks for.
    pub fn progress(self, quest: QuestId) -> u32 {
        match self.quest(quest) {
            QuestState::Available => 0,
            QuestState::Active { progress } => progress,
            QuestState::Complete => self.rules[quest].count,
        }
    }
}

pub(in crate::sim) fn check_accept(game: Game, quest: QuestId) -> Vec<Blocker> {
    let name = &game.rules[quest].name;
    match game.quest(quest) {
        QuestState::Available => Vec::new(),
        QuestState::Active { .. } => {
            let remedy = game
                .why_stuck(quest)
                .map_or_else(|| format!("{} to complete it.", game.rules.task_of(quest)), |stuck| stuck.remedy);
            Blocker::alone(format!("The {name} is already accepted."), remedy)
        }
        QuestState::Complete => {
            Blocker::alone(format!("The {name} is complete, and cannot repeat."), "Play on, or start a new session.")
        }
    }
}

#[derive(Event)]
pub(in crate::sim) struct Activate(pub(in crate::sim) QuestId);

fn activate(trigger: Trigger<Activate>, mut quests: ResMut<Quests>, mut journal: ResMut<Journal>) {
    let state = &mut quests.0[trigger.0.index()];
    if *state == QuestState::Available {
        *state = QuestState::Active { progress: 0 };
        journal.record(Fact::Accepted(trigger.0));
    }
}

#[derive(Event)]
pub(in crate::sim) struct CountOnce(pub(in crate::sim) QuestEvent);

fn count_once(trigger: Trigger<CountOnce>, mut counters: ResMut<QuestCounters>) {
    counters.0.entry(trigger.0).or_insert(1);
}

fn advance_quests(
    rules: Res<Rules>,
    counters: Res<QuestCounters>,
    mut quests: ResMut<Quests>,
    mut journal: ResMut<Journal>,
) {
    for ((quest, definition), state) in rules.quests.iter().zip(&mut quests.0) {
        let QuestState::Active { progress: before } = *state else { continue };
        let after = counters.total(definition.goal).min(definition.count);
        if after == before {
            continue;
        }
        journal.record(Fact::Progressed { quest, progress: Change { before, after } });
        *state = QuestState::Active { progress: after };
        if after == definition.count {
            *state = QuestState::Complete;
            journal.record(Fact::Completed(quest));
        }
    }
}
