//! The rules that a strategy scenario can opt in to.

mod buildings;
mod examples;
mod files;
mod properties;
mod screens;
mod stats;
mod triggers;
mod walls;

use crate::support::Copy;

const MANUAL: &str = include_str!("../../../docs/extending.md");

/// The title and the RON of each example in the manual.
fn examples() -> Vec<(&'static str, &'static str)> {
    let section = MANUAL.split("\n## ").find(|section| section.starts_with("Examples")).unwrap();
    let examples = section.split("\n### ").skip(1);
    examples.map(|text| (text.lines().next().unwrap(), text.split("```").nth(1).unwrap())).collect()
}

/// A copy of the Baseline with these of the manual's examples.
#[track_caller]
fn with_examples(titles: &[&str]) -> Copy {
    let copy = Copy::of("baseline");
    for title in titles {
        copy.add(examples().into_iter().find(|example| example.0 == *title).unwrap().1);
    }
    copy
}

fn with_all_examples() -> Copy {
    with_examples(&examples().iter().map(|example| example.0).collect::<Vec<_>>())
}

/// A copy of the Baseline with more lines, in which single quotes stand for double ones.
#[track_caller]
fn with(snippets: &str) -> Copy {
    let copy = Copy::of("baseline");
    copy.add(&snippets.replace('\'', "\"").replace('`', "'"));
    copy
}

/// Like [`with`], for triggers alone.
#[track_caller]
fn with_triggers(triggers: &str) -> Copy {
    with(&format!("// scenario.ron, in triggers\n{triggers}\n"))
}
