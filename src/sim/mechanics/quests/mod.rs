//! Quests, and the session counters that they read (GFR-053 to GFR-058).

pub(in crate::sim) mod definitions;
pub(in crate::sim) mod rewards;

use std::collections::BTreeMap;

use bevy::{app::App, ecs::prelude::*};
use serde::{Deserialize, Serialize};

use crate::{
    data::Ticks,
    sim::{
        Blocker, Cause, Change, Clock, Effect, Fact, FeatId, Game, Journal, QuestEvent, QuestId, Rules, SimCommands,
        Tick,
        schedule::{Phase, Settle},
    },
};

pub fn plugin(app: &mut App) {
    app.add_observer(activate).add_observer(count_once).add_observer(count_feat).add_observer(offer);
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
    Active {
        progress: u32,
    },
    Complete,
    /// An effect has yet to offer the Quest.
    Hidden,
    /// The deadline passed first.
    Failed,
}

impl QuestState {
    /// The state's name in the state dump.
    pub fn word(self) -> &'static str {
        match self {
            Self::Available => "available",
            Self::Active { .. } => "active",
            Self::Complete => "complete",
            Self::Hidden => "hidden",
            Self::Failed => "failed",
        }
    }

    /// Whether the Quest is offered, and neither complete nor failed.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Available | Self::Active { .. })
    }
}

impl Quests {
    pub(in crate::sim) fn initial(rules: &Rules) -> Self {
        let is_hidden = |quest| rules.sources_of(Effect::Offer(quest)).next().is_some();
        Self(
            rules
                .quests
                .ids()
                .map(|quest| if is_hidden(quest) { QuestState::Hidden } else { QuestState::Available })
                .collect(),
        )
    }
}

/// When an effect offered each Quest. The others count as offered at launch.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct Offers(BTreeMap<QuestId, Ticks>);

impl Offers {
    /// The last tick on which the Quest can be completed, if it has a deadline.
    fn due(&self, rules: &Rules, quest: QuestId) -> Option<Ticks> {
        Some(rules[quest].deadline? + self.0.get(&quest).copied().unwrap_or_default())
    }
}

impl Game<'_> {
    /// The time until the deadline of an open Quest.
    pub fn time_left(self, quest: QuestId) -> Option<Ticks> {
        let due = self.resource::<Offers>().due(self.rules, quest).filter(|_| self.quest(quest).is_open())?;
        Some(due - self.now())
    }

    /// The count towards a Quest's goal: 0 until the Quest is accepted, and never more than it asks for.
    pub fn progress(self, quest: QuestId) -> u32 {
        match self.quest(quest) {
            QuestState::Available | QuestState::Hidden | QuestState::Failed => 0,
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
        QuestState::Hidden => {
            Blocker::alone(format!("The {name} is not on offer yet."), game.how_to_cause(Effect::Offer(quest)))
        }
        QuestState::Failed => {
            Blocker::alone(format!("The deadline of the {name} has passed."), "Play on, or start a new session.")
        }
        QuestState::Complete => {
            Blocker::alone(format!("The {name} is complete, and cannot repeat."), "Play on, or start a new session.")
        }
    }
}

#[derive(Event)]
pub(in crate::sim) struct Activate(pub(in crate::sim) QuestId);

fn activate(trigger: Trigger<Activate>, mut quests: ResMut<Quests>, mut journal: ResMut<Journal>) {
    accept(trigger.0, &mut quests.0[trigger.0.index()], &mut journal);
}

fn accept(quest: QuestId, state: &mut QuestState, journal: &mut Journal) {
    if *state == QuestState::Available {
        *state = QuestState::Active { progress: 0 };
        journal.record(Fact::Accepted(quest));
    }
}

#[derive(Event)]
pub(in crate::sim) struct CountOnce(pub(in crate::sim) QuestEvent);

fn count_once(trigger: Trigger<CountOnce>, mut counters: ResMut<QuestCounters>) {
    counters.0.entry(trigger.0).or_insert(1);
}

#[derive(Event)]
pub(in crate::sim) struct CountFeat(pub(in crate::sim) FeatId);

fn count_feat(trigger: Trigger<CountFeat>, mut counters: ResMut<QuestCounters>) {
    counters.count(QuestEvent::Feat(trigger.0));
}

#[derive(Event)]
pub(in crate::sim) struct Offer {
    pub(in crate::sim) quest: QuestId,
    pub(in crate::sim) cause: Cause,
}

fn offer(
    trigger: Trigger<Offer>,
    clock: Res<Clock>,
    mut quests: ResMut<Quests>,
    mut offers: ResMut<Offers>,
    mut journal: ResMut<Journal>,
) {
    let Offer { quest, cause } = *trigger;
    if quests.0[quest.index()] == QuestState::Hidden {
        quests.0[quest.index()] = QuestState::Available;
        offers.0.insert(quest, clock.now());
        journal.record(Fact::Offered { quest, cause });
    }
}

fn advance_quests(
    rules: Res<Rules>,
    clock: Res<Clock>,
    counters: Res<QuestCounters>,
    offers: Res<Offers>,
    mut quests: ResMut<Quests>,
    mut journal: ResMut<Journal>,
    mut commands: Commands,
) {
    for ((quest, definition), state) in rules.quests.iter().zip(&mut quests.0) {
        if definition.is_automatic {
            accept(quest, state, &mut journal);
        }
        if state.is_open() && offers.due(&rules, quest).is_some_and(|due| due < clock.now()) {
            *state = QuestState::Failed;
            journal.record(Fact::Failed(quest));
        }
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
            commands.apply_all(&definition.reward, Cause::Quest(quest));
        }
    }
}
