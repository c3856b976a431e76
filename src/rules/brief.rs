//! What a scenario is meant to find out. Reports show it, and no rule reads it.

use serde::{Deserialize, Serialize};

use super::{ItemId, QuestId, Ticks};

/// What `testgame new` puts in a copy of the Baseline, so that it can be played at once.
pub(super) const BLANK_MILESTONE: &str = r#"    // Any scenario but the Baseline says what it is for (GFR-075). Write this before the content.
    milestone: (
        hypothesis: "Unwritten: what do you expect this change to do to the game?",
        smallest_scope: "Unwritten: what is the least that you could build to find out?",
        success_criteria: "Unwritten: what would you see if you were right?",
        counter_metrics: "Unwritten: what must not get worse?",
        baseline_relationship: "Unwritten: what does it keep of the Baseline, and what does it change?",
    ),

"#;

pub struct Brief {
    pub milestone: Option<Milestone>,
    pub targets: Vec<Target>,
    /// For the designer to answer after playing.
    pub questions: Vec<String>,
}

/// An Extension Milestone (GFR-075).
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

    /// The fields that are as `testgame new` left them.
    pub fn unwritten(&self) -> Vec<&'static str> {
        let is_blank = |text| BLANK_MILESTONE.contains(&format!("\"{text}\""));
        self.fields().into_iter().filter_map(|(field, _, text)| is_blank(text).then_some(field)).collect()
    }
}

/// When the design means something to happen.
pub struct Target {
    pub name: String,
    pub when: Occasion,
    pub from: Ticks,
    pub to: Option<Ticks>,
}

#[derive(Clone, Copy)]
pub enum Occasion {
    FirstFight,
    Crafted(ItemId),
    Complete(QuestId),
    AllQuests,
}
