//! Checks a scenario's Milestone, targets and questions.

use super::{Checker, MAX_DEFINITIONS};
use crate::rules::{Brief, Occasion, Target, raw};

pub(super) fn resolve(check: &mut Checker, files: &raw::Files) -> Brief {
    let scenario = &files.scenario;
    for (field, _, text) in scenario.milestone.iter().flat_map(|milestone| milestone.fields()) {
        if text.trim().is_empty() {
            check.complain(
                &format!("milestone.{field}"),
                "is empty, and an Extension Milestone needs all five fields (GFR-075)",
            );
        }
    }
    check.at_most("targets", scenario.targets.len(), MAX_DEFINITIONS);
    check.at_most("questions", scenario.questions.len(), MAX_DEFINITIONS);
    let targets = check.list("targets", &scenario.targets, |check, target| {
        if target.to.is_some_and(|to| to < target.from) {
            check.complain("to", "must not be less than `from`");
        }
        Target {
            name: check.name("name", &target.name),
            when: match &target.when {
                raw::Occasion::FirstFight => Occasion::FirstFight,
                raw::Occasion::Crafted(item) => Occasion::Crafted(check.id("when", "item", &files.economy.items, item)),
                raw::Occasion::Complete(quest) => {
                    Occasion::Complete(check.id("when", "Quest", &scenario.quests, quest))
                }
                raw::Occasion::AllQuests => Occasion::AllQuests,
            },
            from: if target.from == 0.0 { Default::default() } else { check.timer("from", target.from) },
            to: target.to.map(|to| check.timer("to", to)),
        }
    });
    Brief { milestone: scenario.milestone.clone(), targets, questions: scenario.questions.clone() }
}
