//! The design questions that a scenario is meant to answer. Reports show them, and they do not affect play.

use serde::{Deserialize, Serialize};

use crate::{
    data::{Check, Checker, MAX_DEFINITIONS, Ticks, Timer},
    sim::{Files, ItemId, QuestId},
};

/// The placeholder milestone that `testgame new` puts in a copy of the Baseline, so that the copy loads at once.
pub const BLANK_MILESTONE: &str = r#"    // Any scenario but the Baseline says what it is for (GFR-075). Write this before the content.
    milestone: (
        hypothesis: "Unwritten: what do you expect this change to do to the game?",
        smallest_scope: "Unwritten: what is the least that you could build to find out?",
        success_criteria: "Unwritten: what would you see if you were right?",
        counter_metrics: "Unwritten: what must not get worse?",
        baseline_relationship: "Unwritten: what does it keep of the Baseline, and what does it change?",
    ),

"#;

pub struct DesignGoals {
    pub milestone: Option<Milestone>,
    pub targets: Vec<Target>,
    /// For the designer to answer after playing.
    pub questions: Vec<String>,
}

/// An Extension Milestone: the hypothesis that a scenario tests, and how to judge the result (GFR-075).
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Milestone {
    hypothesis: String,
    smallest_scope: String,
    success_criteria: String,
    counter_metrics: String,
    baseline_relationship: String,
}

impl Milestone {
    /// Each field's name in the file, its title and its text.
    pub fn fields(&self) -> [(&'static str, &'static str, &str); 5] {
        [
            ("hypothesis", "Hypothesis", &self.hypothesis),
            ("smallest_scope", "Smallest scope", &self.smallest_scope),
            ("success_criteria", "Success criteria", &self.success_criteria),
            ("counter_metrics", "Counter-metrics", &self.counter_metrics),
            ("baseline_relationship", "Relation to the Baseline", &self.baseline_relationship),
        ]
    }

    /// The fields that still hold the placeholder text from `testgame new`.
    pub fn unwritten(&self) -> Vec<&'static str> {
        let is_blank = |text| BLANK_MILESTONE.contains(&format!("\"{text}\""));
        self.fields().into_iter().filter_map(|(field, _, text)| is_blank(text).then_some(field)).collect()
    }
}

impl Check for Milestone {
    fn check(&self, check: &mut Checker) {
        for (field, ..) in self.fields().into_iter().filter(|(.., text)| text.trim().is_empty()) {
            check.complain(field, "is empty, and an Extension Milestone needs all five fields (GFR-075)");
        }
    }
}

/// A pacing target: the span of game time in which the designer wants an event to happen.
pub struct Target {
    pub name: String,
    pub when: Occasion,
    pub from: Ticks,
    pub to: Option<Ticks>,
    /// The most defeats of the player's units before the event.
    pub max_deaths: Option<u32>,
    /// The longest stretch before the event with no order given and no hit landed.
    pub max_idle: Option<Ticks>,
    /// A fight before the event is to be won, and lost without gear.
    pub gear_decides: bool,
}

#[derive(Clone, Copy)]
pub enum Occasion {
    FirstFight,
    Crafted(ItemId),
    Complete(QuestId),
    AllQuests,
    Won,
}

/// The file format. A field's path is its tuning key, so a rename breaks scenarios and tunings.
pub mod raw {
    use crate::{
        data::{Count, Label, Ref, Timer, written},
        sim::{Item, Quest},
    };

    written! {
        struct Target {
            name: Label,
            when: Occasion,
            /// A [`Timer`], or 0.
            from: f64,
            to: Option<Timer>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            max_deaths: Option<Count<0, 1_000_000>>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            max_idle: Option<Timer>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            gear_decides: Option<bool>,
        }

        enum Occasion {
            FirstFight,
            Crafted(Ref<Item>),
            Complete(Ref<Quest>),
            AllQuests,
            Won,
        }
    }
}

pub(super) fn resolve(check: &mut Checker, files: &Files) -> DesignGoals {
    let scenario = &files.scenario;
    check.at_most("targets", scenario.targets.len(), MAX_DEFINITIONS);
    check.at_most("questions", scenario.questions.len(), MAX_DEFINITIONS);
    let targets = check.list("targets", &scenario.targets, |check, target| {
        if target.from != 0.0 {
            check.field("from", &Timer(target.from));
        }
        if target.to.is_some_and(|to| to.0 < target.from) {
            check.complain("to", "must not be less than `from`");
        }
        Target {
            name: target.name.get(),
            when: match &target.when {
                raw::Occasion::FirstFight => Occasion::FirstFight,
                raw::Occasion::Crafted(item) => Occasion::Crafted(**item),
                raw::Occasion::Complete(quest) => Occasion::Complete(**quest),
                raw::Occasion::AllQuests => Occasion::AllQuests,
                raw::Occasion::Won => Occasion::Won,
            },
            from: Timer(target.from).ticks(),
            to: target.to.map(Timer::ticks),
            max_deaths: target.max_deaths.map(|count| count.get()),
            max_idle: target.max_idle.map(Timer::ticks),
            gear_decides: target.gear_decides.unwrap_or(false),
        }
    });
    DesignGoals { milestone: scenario.milestone.clone(), targets, questions: scenario.questions.clone() }
}
