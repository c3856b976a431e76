//! The story's steps, dialogues and bounties. Each waits for a [`Condition`] on the state and never for an event,
//! so the player misses nothing by meeting a goal early, dying or loading a save.

use bevy::math::Vec2;

use super::{Event, Play, View};
use crate::{
    games::campaign::rules::{Aim, ClassId, Condition, Feat, SiteId, SiteKind, StepId, TalkId, ZoneId},
    sim::{Blocker, Fact, QuestId, QuestState},
};

impl View<'_> {
    pub fn holds(self, condition: &Condition) -> bool {
        self.holds_as(condition, self.state.hero.class)
    }

    /// Whether `condition` would hold if the hero's class were `class`.
    pub(super) fn holds_as(self, condition: &Condition, class: Option<ClassId>) -> bool {
        let journey = &self.state.journey;
        match condition {
            Condition::Always => true,
            Condition::Reached(area) => journey.reached.contains(area),
            Condition::Cleared(pack) => self.is_cleared(**pack),
            Condition::Used(site) => self.has_used(**site),
            Condition::Heard(talk) => journey.heard.contains(talk),
            Condition::Passed(step) => step.index() < journey.step,
            Condition::Complete(quest) => self.game.quest(**quest) == QuestState::Complete,
            Condition::Escorting(site) => journey.escort == Some(**site),
            Condition::Level(level) => self.state.hero.level >= level.get(),
            Condition::Spent(points) => self.spent() >= points.get(),
            Condition::Wears(tier) => self.worn().any(|(_, make)| make.tier >= **tier),
            Condition::HasClass => class.is_some(),
            Condition::Class(wanted) => class == Some(**wanted),
            Condition::Finished => self.state.beaten > 0,
            Condition::All(parts) => parts.iter().all(|part| self.holds_as(part, class)),
            Condition::Any(parts) => parts.iter().any(|part| self.holds_as(part, class)),
            Condition::Not(part) => !self.holds_as(part, class),
        }
    }

    /// The current story step, or `None` once the story is over.
    pub fn step(self) -> Option<StepId> {
        self.rules.story.steps.ids().nth(self.state.journey.step)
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
            Aim::Site(site) => match self.escort().filter(|_| self.state.journey.escort == Some(**site)) {
                Some((_, goal)) => (self.rules.zone_of(goal), self.rules[goal].spot),
                None => (self.rules.zone_of(**site), self.rules[**site].spot),
            },
            Aim::Pack(pack) => {
                let survivor = self.foes().find(|(_, foe)| foe.pack == **pack).map(|(unit, _)| unit.at);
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
                SiteKind::Portal => (gap(self.state.journey.portal?.0), 0),
                SiteKind::Waypoint if self.has_used(site) => (by_waypoint?, 1),
                SiteKind::Exit { to, .. } if !self.is_sealed(site) => {
                    (gap(rules.zone_of(**to)), 1 + u8::from(self.is_in_town()))
                }
                _ => return None,
            };
            (left.0 < gap(self.zone())).then_some((left, rules[site].spot.distance(here) as u32, site))
        });
        ways.min().map(|(.., site)| site)
    }

    /// The dialogue that using the site would start.
    pub fn talk_at(self, site: SiteId) -> Option<TalkId> {
        let talks = &self.rules.story.talks;
        let mut own = talks.ids_where(move |talk| talk.site.as_deref() == Some(&site) && self.holds(&talk.when));
        // A dialogue that asks a question is offered again until it is answered.
        let is_open = |talk: TalkId| {
            !talks[talk].answers.is_empty()
                && !talks[talk].answers.iter().any(|(_, next)| self.state.journey.heard.contains(next))
        };
        own.find(|&talk| talks[talk].repeats || !self.state.journey.heard.contains(&talk) || is_open(talk))
    }

    pub(super) fn check_answer(self, answer: usize) -> Option<Blocker> {
        let is_offered = self.state.hero.talk.is_some_and(|talk| answer < self.rules[talk].answers.len());
        (!is_offered).then(|| {
            Blocker::new(
                format!("There is no answer {} to give.", answer + 1),
                "Speak with someone who asks a question.",
            )
        })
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

impl Play<'_> {
    pub(super) fn begin_talk(&mut self, site: SiteId) {
        if let Some(talk) = self.view().talk_at(site) {
            self.hear(talk);
        }
    }

    pub(super) fn answer(&mut self, answer: usize) {
        if let Some(talk) = self.state.hero.talk {
            self.hear(*self.rules[talk].answers[answer].1);
        }
    }

    fn hear(&mut self, talk: TalkId) {
        self.state.hero.talk = Some(talk);
        if self.state.journey.heard.insert(talk) {
            self.drop_loot(&self.rules[talk].spoils, self.here(), self.state.hero.level);
        }
    }

    pub fn advance_story(&mut self) {
        let rules = self.rules;
        while let Some(step) = self.view().step() {
            let view = self.view();
            let is_done = view.holds(&rules[step].until);
            if !is_done && !rules[step].unless.as_ref().is_some_and(|unless| view.holds(unless)) {
                break;
            }
            self.state.journey.step += 1;
            if is_done {
                self.tell(Event::Passed(step));
                self.earn_here(Feat::Objective);
            }
        }
        // Chapter Quests follow from the current step, not from passing a step, so they are right after a load too.
        let present = self.view().step().map(|step| *rules[step].chapter);
        for (chapter, quest) in
            rules.story.chapters.iter().filter_map(|(id, chapter)| Some((id, **chapter.quest.as_ref()?)))
        {
            if present.is_none_or(|present| chapter <= present)
                && self.core.game().quest(quest) == QuestState::Available
            {
                self.core.set_quest(quest, QuestState::Active { progress: 0 });
                self.core.record(Fact::Accepted(quest));
            }
            if present.is_none_or(|present| chapter < present) {
                self.achieve(quest);
            }
        }
        if present.is_none() {
            self.state.beaten = self.state.beaten.max(self.state.journey.difficulty.number());
        }
        for (_, bounty) in rules.story.bounties.iter() {
            if self.view().holds(&bounty.until) {
                self.achieve(*bounty.quest);
            }
        }
    }

    /// Counts the Quest's goal as met, once. The core then completes the Quest, at once or when it is accepted.
    pub fn achieve(&mut self, quest: QuestId) {
        let feat = self.core.game().rules[quest].goal;
        if self.core.game().times_done(feat) == 0 {
            self.core.count(feat);
        }
    }

    pub(super) fn pay_bounty(&mut self, quest: QuestId) {
        if let Some((_, bounty)) = self.rules.story.bounties.iter().find(|(_, bounty)| *bounty.quest == quest) {
            self.earn_here(Feat::Objective);
            self.drop_loot(&bounty.spoils, self.here(), self.state.hero.level);
        }
    }
}
