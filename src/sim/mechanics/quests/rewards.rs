//! The choice among a completed Quest's rewards, and which effects are still to be had.

use std::collections::BTreeMap;

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::sim::{
    Blocker, Cause, ChoiceId, Effect, EffectSource, Fact, Game, QuestId, QuestState, SimCommands, journal,
    units::rules_of,
};

#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct Chosen(BTreeMap<QuestId, ChoiceId>);

impl Game<'_> {
    pub fn chosen(self, quest: QuestId) -> Option<ChoiceId> {
        self.resource::<Chosen>().0.get(&quest).copied()
    }

    /// Whether the Quest is complete, and the player has yet to choose its reward.
    pub fn awaits_choice(self, quest: QuestId) -> bool {
        self.quest(quest) == QuestState::Complete
            && self.rules[quest].choices().len() > 0
            && self.chosen(quest).is_none()
    }

    /// Whether the effects of `source` may yet be applied.
    pub fn is_to_come(self, source: EffectSource) -> bool {
        match source {
            EffectSource::Item(_) | EffectSource::Skill(_) => true,
            EffectSource::Reward(quest) => !matches!(self.quest(quest), QuestState::Complete | QuestState::Failed),
            EffectSource::Choice(quest, _) => self.quest(quest) != QuestState::Failed && self.chosen(quest).is_none(),
            EffectSource::Trigger(trigger) => self.trigger_ready_at(trigger).is_some(),
        }
    }

    /// What the player must do for the effects of `source`, as things stand.
    pub fn next_step_to(self, source: EffectSource) -> String {
        let rules = self.rules;
        match source {
            EffectSource::Choice(quest, choice) if self.awaits_choice(quest) => {
                format!("Choose {} as the reward of the {}.", rules[quest].choice(choice).name, rules[quest].name)
            }
            EffectSource::Trigger(trigger) => match self.fires_in(trigger) {
                Some(wait) => format!("Wait {} for {}.", wait.countdown(), rules[trigger].name),
                None => rules.how_to_get(source),
            },
            _ => rules.how_to_get(source),
        }
    }

    /// A remedy that leads to `effect`.
    pub(in crate::sim) fn how_to_cause(self, effect: Effect) -> String {
        let source = self.rules.sources_of(effect).find(|&source| self.is_to_come(source));
        source.map_or("The chance of that has passed; start a new session to try again.".into(), |source| {
            self.next_step_to(source)
        })
    }
}

pub(in crate::sim) fn check_choose(game: Game, id: QuestId, choice: ChoiceId) -> Vec<Blocker> {
    let quest = &game.rules[id];
    let name = &quest.name;
    let count = quest.choices().len();
    if count == 0 {
        return Blocker::alone(format!("The {name} has no rewards to choose from."), "Choose for a Quest that has.");
    }
    if choice.index() >= count {
        let cause = format!("The {name} has no choice {}.", choice.number());
        return Blocker::alone(cause, format!("Choose from 1 to {count}."));
    }
    if let Some(taken) = game.chosen(id) {
        let cause = format!("The reward of the {name} is already chosen: {}.", quest.choice(taken).name);
        return Blocker::alone(cause, "Start a new session to try another.");
    }
    let remedy = match game.quest(id) {
        QuestState::Complete => return Vec::new(),
        QuestState::Available => "Accept it, and complete it.".into(),
        QuestState::Active { .. } => format!("{} to complete it.", game.rules.task_of(id)),
        QuestState::Hidden => game.how_to_cause(Effect::Offer(id)),
        QuestState::Failed => "Its deadline has passed; start a new session to try again.".into(),
    };
    Blocker::alone(format!("The {name} is not complete."), remedy)
}

pub(in crate::sim) fn choose(world: &mut World, quest: QuestId, choice: ChoiceId) {
    let rules = rules_of(world);
    world.resource_mut::<Chosen>().0.insert(quest, choice);
    journal::record(world, Fact::Chosen { quest, choice });
    world.commands().apply_all(&rules[quest].choice(choice).effects, Cause::Quest(quest));
}
