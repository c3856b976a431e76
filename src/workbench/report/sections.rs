//! The report's tables and lists, each for one recording.

use indexmap::IndexMap;
use maud::{Markup, html};

use super::{Review, review::MAX_FIGHTS_TOLD};
use crate::{
    data::{Ticks, key_matches},
    playback::{Decision, Ending, FightSummary, Fighter, RecordedEvent, Rerun, WhatIf},
    sim::Occasion,
    workbench::{
        Judgement,
        page::{facts, figures, table},
    },
};

pub(super) const HOW_TO_ANSWER: &str =
    "No figure answers these. Answer them with F4 in a strategy game, or afterwards with `testgame answer FILE`.";

const MAX_REFUSALS_TOLD: usize = 50;
pub(super) const MAX_EVENTS_TOLD: usize = 300;

fn none(text: &str) -> Markup {
    html! { p.dim { (text) } }
}

fn clock(seconds: f64) -> String {
    Ticks::from_seconds(seconds).clock()
}

pub(super) fn overview(review: &Review) -> Markup {
    let header = &review.recording.header;
    let rules = review.rules();
    let count = |wanted: fn(&RecordedEvent) -> bool| review.events().filter(|(_, event)| wanted(event)).count();
    let won = review.fights.iter().filter(|(summary, _)| summary.ending == Ending::Won).count();
    html! {
        p.dim { (rules.name) @if rules.goals.milestone.is_some() { " (an extension)" } ", played by " (header.player) " on " (header.started) "; seed " (header.seed) ", version " (header.game) "." }
        @for (at, event) in review.events() {
            @if let (RecordedEvent::Ended { .. }, Some((result, is_lost))) = (event, review.in_words(event)) {
                p { b.bad[is_lost] { (at.clock()) " " (result) } }
            }
        }
        @for notice in review.notices() { p.warn { (notice) } }
        (figures([
            ("Game time", review.recording.length.clock()),
            ("Quests complete", format!("{} of {}", count(|it| matches!(it, RecordedEvent::Completed(_))), rules.quests.len())),
            ("Items crafted", count(|it| matches!(it, RecordedEvent::Crafted(_))).to_string()),
            ("Fights won", format!("{won} of {}", review.fights.len())),
        ]))
    }
}

pub(super) fn progress(review: &Review) -> Markup {
    html! {
        @for figures in &review.figures {
            h3 { (figures.title) }
            (table(figures.columns.iter().map(String::as_str), figures.rows.clone()))
        }
    }
}

/// Triggers, rewards, recruits and losses, in order.
pub(super) fn events(review: &Review) -> Markup {
    let rows: Vec<_> =
        review.events().filter_map(|(at, event)| Some([at.clock(), review.in_words(event)?.0])).collect();
    html! {
        @if rows.is_empty() { (none("None.")) } @else { (table(["When", "What"], rows.iter().take(MAX_EVENTS_TOLD).cloned())) }
        @if rows.len() > MAX_EVENTS_TOLD { (none(&format!("And {} more.", rows.len() - MAX_EVENTS_TOLD))) }
    }
}

pub(super) fn idle_time(review: &Review) -> Markup {
    let rows = review.rules().buildings.iter().map(|(id, building)| {
        let lane = review.lane(id);
        let Some(&[placed, _]) = lane.stood.first() else { return vec![building.name.clone(), "never".into()] };
        let stood = lane.stood.iter().fold(Ticks::ZERO, |sum, &[from, to]| sum + (to - from));
        let jobs = lane.jobs.iter().fold(Ticks::ZERO, |sum, job| sum + (job.span[1] - job.span[0]));
        let worked = if building.generates.is_some() { stood } else { jobs };
        let idle = format!("{} ({:.0}%)", (stood - worked).clock(), 100.0 * (stood - worked).share_of(stood));
        let jobs = if building.generates.is_some() { "–".into() } else { lane.jobs.len().to_string() };
        vec![building.name.clone(), placed.clock(), jobs, worked.clock(), idle]
    });
    table(["Building", "Placed", "Jobs", "Working", "Idle"], rows)
}

pub(super) fn fights(review: &Review) -> Markup {
    html! {
        @if review.fights.is_empty() { (none("There was no fight.")) }
        @for (summary, what_if) in review.fights.iter().take(MAX_FIGHTS_TOLD) { (fight(summary, what_if.as_ref())) }
        @if review.fights.len() > MAX_FIGHTS_TOLD {
            (none(&format!("{} more are on the timeline.", review.fights.len() - MAX_FIGHTS_TOLD)))
        }
    }
}

fn fight(summary: &FightSummary, what_if: Option<&WhatIf>) -> Markup {
    let side = |fighters: &[Fighter]| table(Fighter::COLUMNS, fighters.iter().map(Fighter::cells));
    html! {
        article {
            h3 { (summary.start.clock()) " " (summary.headline()) }
            @if let Some(what_if) = what_if { p { b.warn { (what_if.verdict) } } }
            (side(&summary.party))
            details { summary.dim { "Enemies: " (summary.enemies.len()) } (side(&summary.enemies)) }
            ul { @for finding in &summary.findings { li { (finding) } } li { (summary.healing()) } }
            @if let Some(what_if) = what_if {
                .scrolls { (table(["What if"].into_iter().chain(FightSummary::FIGURES), what_if.runs.iter().map(Rerun::cells))) }
                p.dim[what_if.is_faithful].bad[!what_if.is_faithful] { (what_if.fidelity()) }
                @for (titles, departures) in what_if.departures() { p.dim { (titles) ": " (departures) } }
            } @else {
                (facts(FightSummary::FIGURES.into_iter().zip(summary.figures())))
                (none("No what-if: this fight goes differently when it is played again."))
            }
        }
    }
}

pub(super) fn quests(review: &Review) -> Markup {
    let rules = review.rules();
    let when = |time: Option<(Ticks, Option<f64>)>| match time {
        None => "never".into(),
        Some((at, Some(real))) if clock(real) != at.clock() => {
            format!("{} ({} on the wall clock)", at.clock(), clock(real))
        }
        Some((at, _)) => at.clock(),
    };
    let quests = rules.quests.iter().map(|(id, quest)| {
        let accepted =
            review.first(&RecordedEvent::Accepted(rules.quests.key(id).clone())).map(|event| (event.at, None));
        [format!("{}: {}", quest.name, rules.task_of(id)), when(accepted), when(review.time_of(Occasion::Complete(id)))]
    });
    html! {
        (table(["Quest", "Accepted", "Complete"], quests))
        @if !rules.goals.targets.is_empty() { (table(Judgement::COLUMNS, review.judgements().iter().map(Judgement::cells))) }
    }
}

/// A table of refused orders with one row per cause, the commonest first.
pub(super) fn refusals(review: &Review) -> Markup {
    let mut causes = IndexMap::new();
    for (at, event) in review.events() {
        if let RecordedEvent::Refused { blocker, remedy } = event {
            causes.entry(blocker).or_insert((at, remedy, 0)).2 += 1;
        }
    }
    causes.sort_by(|_, a, _, b| b.2.cmp(&a.2));
    let rows = causes
        .iter()
        .take(MAX_REFUSALS_TOLD)
        .map(|(blocker, (at, remedy, count))| [at.clock(), count.to_string(), blocker.to_string(), remedy.to_string()]);
    html! {
        @if causes.is_empty() { (none("No order was refused.")) } @else { (table(["First", "Times", "Blocker", "Remedy"], rows)) }
        @if causes.len() > MAX_REFUSALS_TOLD { (none(&format!("And {} rarer ones.", causes.len() - MAX_REFUSALS_TOLD))) }
    }
}

pub(super) fn pace(review: &Review) -> Markup {
    let mut speed_spans = review.speed_spans();
    if speed_spans.is_empty() {
        return none("Nobody was at the controls, so there was no pause and no speed.");
    }
    speed_spans.sort_by(|a, b| a.speed.unwrap_or(0.0).total_cmp(&b.speed.unwrap_or(0.0)));
    let rows = speed_spans.chunk_by(|a, b| a.speed == b.speed).map(|same| {
        let game_time = same.iter().fold(Ticks::ZERO, |sum, stretch| sum + (stretch.span[1] - stretch.span[0]));
        let name = same[0].speed.map_or("Paused".into(), |speed| format!("{speed}×"));
        [name, same.len().to_string(), clock(same.iter().map(|stretch| stretch.real_seconds).sum()), game_time.clock()]
    });
    table(["Speed", "Times", "Wall clock", "Game time"], rows)
}

pub(super) fn tuning(review: &Review) -> Markup {
    let rulebook = &review.recording.rulebook;
    let Some(tuning) = rulebook.tuning.as_ref().filter(|tuning| tuning.reasons().next().is_some()) else {
        return none("No tuning file was used.");
    };
    let before = rulebook.source.values(None);
    let after = rulebook.values();
    let rows = tuning.reasons().flat_map(|(pattern, why)| {
        let keys = after.keys().filter(move |key| key_matches(pattern, key));
        keys.map(|key| [key.clone(), value_in(&before, key), value_in(&after, key), why.into()])
    });
    table(["Key", "From", "To", "Why"], rows)
}

pub(super) fn value_in(values: &IndexMap<String, String>, key: &str) -> String {
    values.get(key).map_or("none".into(), String::clone)
}

pub(super) fn notes(review: &Review) -> Markup {
    let notes = review.events().filter_map(|(at, event)| match event {
        RecordedEvent::Note(text) => {
            Some([at.clock(), if text.is_empty() { "Marked, with no words.".into() } else { text.clone() }])
        }
        _ => None,
    });
    let notes: Vec<_> = notes.collect();
    if notes.is_empty() { none("None. F2 makes one during play.") } else { table(["When", "Note"], notes) }
}

pub(super) fn goals(review: &Review) -> Markup {
    let goals = &review.rules().goals;
    let answers = review.recording.answers();
    html! {
        @if let Some(milestone) = &goals.milestone {
            h3 { "Extension Milestone" }
            (facts(milestone.fields().map(|(_, title, text)| (title, text.into()))))
        }
        @if goals.questions.is_empty() { (none("The scenario asks none.")) }
        ol { @for (number, question) in (1..).zip(&goals.questions) {
            li { (question) @if !answers.text(number).is_empty() { p.good { (answers.text(number)) } } }
        } }
        p { "Continue or stop: " b { (answers.decision.map_or("not decided", Decision::word)) } }
    }
}
