//! One HTML page about any number of recordings: a conclusion, one table of them all, and then each in detail.

mod review;
mod sections;
mod summary;
mod timeline;

use indexmap::{IndexMap, IndexSet};
use maud::{Markup, html};

pub use self::review::Review;
use self::{summary::Summary, timeline::Scale};
use super::page;
use crate::playback::what_if;

const MAX_DIFFERENCES_TOLD: usize = 100;

pub const TITLE_START: &str = "TestGame: ";

pub fn page(reviews: &[Review]) -> String {
    let summary = Summary::of(reviews);
    let body = html! {
        (page::conclusion(&summary.conclusion()))
        section { h2 { "The games" } (summary.table()) }
        @if reviews.len() <= 2 {
            (details(reviews))
        } @else {
            @if let Some(differences) = differences(reviews) { (differences) }
            @for review in reviews { details.game { summary { (review.name) } (details(std::slice::from_ref(review))) } }
        }
    };
    let names: Vec<_> = reviews.iter().map(|review| &*review.name).collect();
    let title = if reviews.len() <= 2 { names.join(" beside ") } else { format!("{} games", reviews.len()) };
    page::page(&format!("{TITLE_START}{title}"), reviews.len() == 2, body)
}

/// One game, or two side by side.
fn details(reviews: &[Review]) -> Markup {
    let is_comparison = reviews.len() > 1;
    let length = reviews.iter().map(|review| review.recording.length).max().unwrap_or_default();
    let scale = Scale::new(if is_comparison { 720.0 } else { 960.0 }, length);
    let section = |title: &str, lead: &str, part: &dyn Fn(&Review) -> Markup| {
        let parts: Vec<_> = reviews.iter().map(part).collect();
        html! {
            section {
                h2 { (title) }
                @if !lead.is_empty() { p.dim { (lead) } }
                @if is_comparison && parts.windows(2).all(|pair| pair[0].0 == pair[1].0) {
                    p.side { "The same in both" } (parts[0])
                } @else {
                    .sides { @for (review, part) in reviews.iter().zip(parts) {
                        div { @if is_comparison { p.side { (review.name) } } (part) }
                    } }
                }
            }
        }
    };
    html! {
        (section("The game", "", &sections::overview))
        (section("Timeline", "Point at a bar or a mark for its name and time.", &|review| timeline::lanes(review, scale)))
        (section("Quests and targets", "", &sections::quests))
        @if reviews.iter().any(|review| review.events().any(|(_, event)| review.in_words(event).is_some())) {
            (section("Triggers, rewards and losses", "", &sections::events))
        }
        @if reviews.iter().any(|review| !review.figures.is_empty()) { (section("Progress", "", &sections::progress)) }
        @if reviews.iter().any(|review| review.figures.is_empty()) {
            (section("Encounters", what_if::EXPLANATION, &sections::fights))
        }
        (section("Idle time", "", &sections::idle_time))
        (section("Storage over time", "Each good has its own scale.", &|review| timeline::storage(review, scale)))
        (section("Refusals", "", &sections::refusals))
        (section("Pause and speed", "", &sections::pace))
        (section("Tuning", "", &sections::tuning))
        @if let Some(differences) = differences(reviews) { (differences) }
        (section("Notes", "", &sections::notes))
        (section("Success questions", sections::HOW_TO_ANSWER, &sections::goals))
    }
}

/// Lists the numbers that differ between the recordings, whether from a tuning or from an edit of the scenario.
fn differences(reviews: &[Review]) -> Option<Markup> {
    let values: Vec<_> = reviews.iter().map(|review| review.recording.rulebook.values()).collect();
    let [first, _, ..] = &values[..] else { return None };
    let keys = values.iter().flat_map(IndexMap::keys);
    let keys: IndexSet<_> = keys.filter(|&key| values.iter().any(|other| other.get(key) != first.get(key))).collect();
    let row = |&key: &&String| {
        [key.clone()].into_iter().chain(values.iter().map(|it| sections::value_in(it, key))).collect::<Vec<_>>()
    };
    let heading = ["Key"].into_iter().chain(reviews.iter().map(|review| &*review.name));
    Some(html! {
        section {
            h2 { "Numbers that differ" }
            @if keys.is_empty() {
                p.dim { @if reviews.len() == 2 { "Both" } @else { "All" } " games had the same numbers." }
            } @else {
                .scrolls { (page::table(heading, keys.iter().take(MAX_DIFFERENCES_TOLD).map(row))) }
            }
            @if keys.len() > MAX_DIFFERENCES_TOLD { p.dim { "And " (keys.len() - MAX_DIFFERENCES_TOLD) " more." } }
        }
    })
}
