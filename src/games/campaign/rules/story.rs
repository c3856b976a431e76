//! `story.ron`: the steps of the story, what people say, and the bounties.

use super::{Amount, Level, LootTable, Pack, Site, StoryCondition, written};
use crate::{
    data::{Checker, Ref, Table, files::Whole},
    sim::{Definitions, Quest, QuestEvent},
};

written! {
    struct Story {
        #[serde(default, skip_serializing)]
        _version as "version": Whole,
        segments: Table<Segment>,
        chapters: Table<Chapter>,
        /// The story's steps, in the order in which they are played.
        steps: Table<Step>,
        /// The goal that is shown once every step is passed.
        afterwards: String,
        /// The dialogues. A site plays the first of its talks that applies.
        talks: Table<Talk>,
        bounties: Table<Bounty>,
    }

    /// A stretch of the story, with the design's time and level targets for a person on the first difficulty.
    struct Segment {
        name: String,
        least_minutes: Amount,
        most_minutes: Amount,
        ends_at_level: Level,
    }

    struct Chapter {
        name: String,
        /// The Quest that is accepted at the chapter's first step, and completed after its last.
        #[serde(default)]
        quest: Option<Ref<Quest>>,
    }

    struct Step {
        chapter: Ref<Chapter>,
        segment: Ref<Segment>,
        goal: String,
        #[serde(default)]
        at: Option<Aim>,
        until: StoryCondition,
        /// Once this condition holds, the step is skipped.
        #[serde(default)]
        unless: Option<StoryCondition>,
        /// While this is the next step, a hero below this level is raised to it. So the step needs nothing optional.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        grants_level: Option<Level>,
        /// The journal entry, shown once the step is passed and `until` holds.
        #[serde(default)]
        journal: String,
    }

    struct Talk {
        /// The site that starts this talk. A talk that only follows an answer has none.
        #[serde(default)]
        site: Option<Ref<Site>>,
        #[serde(default)]
        when: StoryCondition,
        #[serde(default)]
        repeats: bool,
        /// Each line's speaker (`None` for the hero) and text.
        lines: Vec<(Option<Ref<Site>>, String)>,
        /// The player's choices: the text of each, and the talk that follows it.
        #[serde(default)]
        answers: Vec<(String, Ref<Talk>)>,
        #[serde(default)]
        loot as "spoils": LootTable,
    }

    struct Bounty {
        quest: Ref<Quest>,
        notice: String,
        at: Aim,
        until: StoryCondition,
        pays: String,
        loot as "spoils": LootTable,
    }

    /// Where a goal's marker points.
    enum Aim {
        Site(Ref<Site>),
        Pack(Ref<Pack>),
    }
}

impl Story {
    pub(super) fn cross_check(&self, check: &mut Checker, shared: &Definitions) {
        let is_met_once = |check: &mut Checker, quest: &Ref<Quest>| {
            if !matches!(shared.quests[**quest], Quest { goal: QuestEvent::Feat(_), count: 1, .. }) {
                check.complain("quest", "this Quest must have a `Feat` as its goal, and a `count` of 1");
            }
        };
        check.each("chapters", &self.chapters, |check, chapter| {
            if let Some(quest) = &chapter.quest {
                is_met_once(check, quest);
            }
        });
        check.needs_one("steps", self.steps.len());
        if !self.steps.iter().map(|(_, step)| *step.chapter).is_sorted() {
            check.complain("steps", "must be in the order of their chapters");
        }
        check.each("talks", &self.talks, |check, talk| check.needs_one("lines", talk.lines.len()));
        check.each("bounties", &self.bounties, |check, bounty| is_met_once(check, &bounty.quest));
    }
}
