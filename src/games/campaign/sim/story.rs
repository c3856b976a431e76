//! The story's steps, chapters and bounties. Each waits for a condition on the state and never for an event, so the
//! player misses nothing by meeting a goal early, dying or loading a save.

use bevy::{app::App, ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

use super::{
    Event, Journey, View,
    loot::{DropReward, LootSource},
    progression::{Earn, RaiseLevel},
    run,
    view::CampaignRules,
};
use crate::{
    games::campaign::rules::{Aim, Feat, SiteId, SiteKind, StepId, StoryCondition, StoryTest, ZoneId},
    sim::{Blocker, QuestId, QuestState, SimCommands},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(pass_step).add_observer(check_next_step).add_observer(pay_bounty);
}

/// How many difficulties the hero has finished.
#[derive(Resource, Clone, Serialize, Deserialize)]
pub struct DifficultiesBeaten(pub usize);

impl View<'_> {
    pub fn holds(self, condition: &StoryCondition) -> bool {
        condition.holds_with(self.game, &|&test| self.passes(test))
    }

    fn passes(self, test: StoryTest) -> bool {
        match test {
            StoryTest::Reached(area) => self.journey.reached.contains(&area),
            StoryTest::Cleared(pack) => self.is_cleared(pack),
            StoryTest::Used(site) => self.has_used(site),
            StoryTest::Heard(talk) => self.journey.heard.contains(&talk),
            StoryTest::Passed(step) => step.index() < self.journey.step,
            StoryTest::Escorting(site) => self.escort_site() == Some(site),
            StoryTest::Level(level) => self.hero.level >= level,
            StoryTest::Spent(points) => self.spent() >= points,
            StoryTest::Wears(tier) => self.worn().any(|(_, roll)| roll.tier >= tier),
            StoryTest::HasClass => self.hero.class.is_some(),
            StoryTest::Class(class) => self.hero.class == Some(class),
            StoryTest::Finished => self.difficulties_beaten() > 0,
        }
    }

    /// The current story step, or `None` once the story is over.
    pub fn step(self) -> Option<StepId> {
        self.journey.current_step(self.rules)
    }

    pub fn goal(self) -> String {
        self.step().map_or(&self.rules.story.afterwards, |step| &self.rules[step].goal).clone()
    }

    pub fn chapters_done(self) -> usize {
        let quests = self.rules.story.chapters.iter().filter_map(|(_, chapter)| chapter.quest.as_ref());
        quests.filter(|&quest| self.game.quest(**quest) == QuestState::Complete).count()
    }

    pub fn place_of(self, aim: &Aim) -> (ZoneId, Vec2) {
        match aim {
            Aim::Site(site) => match self.escort().filter(|_| self.escort_site() == Some(**site)) {
                Some((_, goal)) => (self.rules.zone_of(goal), self.rules[goal].spot),
                None => (self.rules.zone_of(**site), self.rules[**site].spot),
            },
            Aim::Pack(pack) => {
                let survivor = self.enemies().find(|(_, enemy)| enemy.pack == **pack).map(|(unit, _)| unit.at);
                (*self.rules[*self.rules[**pack].area].zone, survivor.unwrap_or(self.rules[**pack].spot))
            }
        }
    }

    /// The site in the hero's zone that leads closest to zone `goal`: the open portal, a waypoint, or an exit.
    pub fn way_to(self, goal: ZoneId) -> Option<SiteId> {
        let rules = self.rules;
        let here = self.me().at;
        // Zones are listed in the order in which they lie along the road.
        let gap = |zone: ZoneId| zone.index().abs_diff(goal.index());
        let known = rules
            .zones
            .sites
            .ids_where(|site| matches!(site.kind, SiteKind::Waypoint))
            .filter(|&site| self.has_used(site));
        let by_waypoint = known.map(|site| gap(rules.zone_of(site))).min();
        let ways = self.sites().filter_map(|site| {
            let left = match &rules[site].kind {
                SiteKind::Portal => (gap(self.journey.portal?.0), 0),
                // Even one that she has only walked past, since using it finds it.
                SiteKind::Waypoint if self.has_used(site) || self.journey.reached.contains(&rules[site].area) => {
                    (by_waypoint?, 1)
                }
                SiteKind::Exit { to, .. } if !self.is_sealed(site) => {
                    (gap(rules.zone_of(**to)), 1 + u8::from(self.is_in_town()))
                }
                _ => return None,
            };
            (left.0 < gap(self.zone())).then_some((left, rules[site].spot.distance(here) as u32, site))
        });
        ways.min().map(|(.., site)| site)
    }

    pub(super) fn check_accept(self, quest: QuestId) -> Option<Blocker> {
        if self.game.quest(quest) != QuestState::Available {
            return None;
        }
        if self.rules.story.bounties.iter().any(|(_, bounty)| *bounty.quest == quest) {
            return self.unless_at(|kind| matches!(kind, SiteKind::Board));
        }
        Some(Blocker::new(format!("{} begins when the story comes to it.", self.game.rules[quest].name), self.goal()))
    }
}

#[derive(Event)]
struct PassStep {
    step: StepId,
    /// A skipped step is neither announced nor rewarded.
    is_skipped: bool,
}

#[derive(Event)]
struct CheckNextStep;

#[derive(Event)]
pub(super) struct QuestCompleted(pub(super) QuestId);

/// Brings the story up to date outside a tick.
pub(super) fn catch_up(world: &mut World) {
    run(world, check_step);
    run(world, record_ending);
    run(world, update_quests);
}

pub(super) fn check_step(world: &World, mut commands: Commands) {
    let view = View::in_world(world);
    let Some(step) = view.step() else { return };
    let is_done = view.holds(&view.rules[step].until);
    if is_done || view.rules[step].unless.as_ref().is_some_and(|unless| view.holds(unless)) {
        commands.trigger(PassStep { step, is_skipped: !is_done });
    } else if let Some(level) = view.rules[step].grants_level.filter(|level| view.hero.level < level.get()) {
        commands.trigger(RaiseLevel(level.get()));
    }
}

fn pass_step(trigger: Trigger<PassStep>, rules: CampaignRules, mut journey: ResMut<Journey>, mut commands: Commands) {
    journey.step += 1;
    if !trigger.is_skipped {
        commands.record(Event::Passed(trigger.step));
        commands.trigger(Earn::fully(Feat::Objective, journey.level_of(&rules, journey.area)));
    }
    commands.trigger(CheckNextStep);
}

fn check_next_step(_: Trigger<CheckNextStep>, world: &World, commands: Commands) {
    check_step(world, commands);
}

pub(super) fn record_ending(rules: CampaignRules, journey: Res<Journey>, mut beaten: ResMut<DifficultiesBeaten>) {
    if journey.current_step(&rules).is_none() {
        beaten.0 = beaten.0.max(journey.difficulty.number());
    }
}

/// Chapter Quests follow from the current step, not from passing a step, so they are right after a load too.
pub(super) fn update_quests(world: &World, mut commands: Commands) {
    let view = View::in_world(world);
    let View { game, rules, .. } = view;
    let current = view.step().map(|step| *rules[step].chapter);
    let goal_to_meet = |quest: QuestId| Some(game.rules[quest].goal).filter(|&goal| game.times_done(goal) == 0);
    for (id, chapter) in rules.story.chapters.iter() {
        let Some(&quest) = chapter.quest.as_deref() else { continue };
        if current.is_none_or(|current| id <= current) && game.quest(quest) == QuestState::Available {
            commands.activate_quest(quest);
        }
        if let Some(goal) = goal_to_meet(quest).filter(|_| current.is_none_or(|current| id < current)) {
            commands.count_once(goal);
        }
    }
    for (_, bounty) in rules.story.bounties.iter() {
        if let Some(goal) = goal_to_meet(*bounty.quest).filter(|_| view.holds(&bounty.until)) {
            commands.count_once(goal);
        }
    }
}

fn pay_bounty(completed: Trigger<QuestCompleted>, rules: CampaignRules, journey: Res<Journey>, mut commands: Commands) {
    if let Some(bounty) = rules.story.bounties.ids_where(|bounty| *bounty.quest == completed.0).next() {
        commands.trigger(Earn::fully(Feat::Objective, journey.level_of(&rules, journey.area)));
        commands.trigger(DropReward(LootSource::Bounty(bounty)));
    }
}
