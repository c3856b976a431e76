//! `story.ron`: the steps of the story, what people say, and the bounties.

use serde::{Deserialize, Serialize};

use super::{Amount, Condition, Level, Links, LootTable, Pack, Site, written};
use crate::{
    data::{Checker, Ref, Table, files::Whole},
    sim::{Quest, QuestEvent},
};

written! {
    struct Story {
        #[serde(default, skip_serializing, rename = "version")]
        _version: Whole,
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
        until: Condition,
        /// Once this condition holds, the step is skipped.
        #[serde(default)]
        unless: Option<Condition>,
        /// The journal entry, shown once the step is passed and `until` holds.
        #[serde(default)]
        journal: String,
    }

    struct Talk {
        /// The site that starts this talk. A talk that only follows an answer has none.
        #[serde(default)]
        site: Option<Ref<Site>>,
        #[serde(default)]
        when: Condition,
        #[serde(default)]
        repeats: bool,
        /// Each line's speaker (`None` for the hero) and text.
        lines: Vec<(Option<Ref<Site>>, String)>,
        /// The player's choices: the text of each, and the talk that follows it.
        #[serde(default)]
        answers: Vec<(String, Ref<Talk>)>,
        #[serde(default)]
        spoils: LootTable,
    }

    struct Bounty {
        quest: Ref<Quest>,
        notice: String,
        at: Aim,
        until: Condition,
        pays: String,
        spoils: LootTable,
    }
}

/// Where a goal's marker points.
#[derive(Serialize, Deserialize)]
pub enum Aim {
    Site(Ref<Site>),
    Pack(Ref<Pack>),
}

impl Story {
    pub(super) fn link(&self, check: &mut Checker, links: Links) {
        let aim = |check: &mut Checker, aim: &Aim| match aim {
            Aim::Site(site) => links.to(check, "at", [site]),
            Aim::Pack(pack) => links.to(check, "at", [pack]),
        };
        let quest = |check: &mut Checker, quest: &Ref<Quest>| {
            quest.link(check, "quest", &links.core.quests);
            if check.has_no_errors()
                && !matches!(links.core.quests[**quest], Quest { goal: QuestEvent::Feat(_), count: 1, .. })
            {
                check.complain("quest", "this Quest must have a `Feat` as its goal, and a `count` of 1");
            }
        };
        check.needs_one("steps", self.steps.len());
        check.each("chapters", &self.chapters, |check, chapter| {
            if let Some(own) = &chapter.quest {
                quest(check, own);
            }
        });
        check.each("steps", &self.steps, |check, step| {
            links.to(check, "chapter", [&step.chapter]);
            links.to(check, "segment", [&step.segment]);
            links.conditions(check, "until", [&step.until]);
            links.conditions(check, "unless", &step.unless);
            if let Some(at) = &step.at {
                aim(check, at);
            }
        });
        if check.has_no_errors() && !self.steps.iter().map(|(_, step)| *step.chapter).is_sorted() {
            check.complain("steps", "must be in the order of their chapters");
        }
        check.each("talks", &self.talks, |check, talk| {
            links.to(check, "site", &talk.site);
            links.conditions(check, "when", [&talk.when]);
            links.to(check, "lines", talk.lines.iter().flat_map(|(who, _)| who));
            links.to(check, "answers", talk.answers.iter().map(|(_, talk)| talk));
            talk.spoils.link(check, "spoils", links);
            if talk.lines.is_empty() {
                check.complain("lines", "needs at least one entry");
            }
        });
        check.each("bounties", &self.bounties, |check, bounty| {
            quest(check, &bounty.quest);
            aim(check, &bounty.at);
            links.conditions(check, "until", [&bounty.until]);
            bounty.spoils.link(check, "spoils", links);
        });
    }
}
