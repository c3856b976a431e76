//! One HTML page about a recording, or about two side by side.

mod review;
mod sections;
mod timeline;

use std::{fs::File, io::Read, path::Path};

use maud::{Markup, html};

pub use self::review::Review;
use self::timeline::Scale;
use super::page;
use crate::playback::what_if;

const MAX_DIFFERENCES_TOLD: usize = 100;

const TITLE_START: &str = "TestGame: ";

/// Whether the file at `path` begins as every page that [`page`] has written does.
pub fn is_file_at(path: &Path) -> bool {
    let empty = page::page(TITLE_START, false, html! {});
    let start = empty.split_inclusive(TITLE_START).next().unwrap_or(&empty);
    let mut bytes = vec![0; start.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut bytes)).is_ok_and(|()| bytes == start.as_bytes())
}

pub fn page(reviews: &[Review]) -> String {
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
    let body = html! {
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
        @if let [first, second] = reviews { (differences(first, second)) }
        (section("Notes", "", &sections::notes))
        (section("Success questions", "No figure answers these. They are for the designer.", &sections::goals))
    };
    let names: Vec<_> = reviews.iter().map(|review| &*review.name).collect();
    page::page(&format!("{TITLE_START}{}", names.join(" beside ")), is_comparison, body)
}

/// Lists the numbers that differ between two recordings, whether from a tuning or from an edit of the scenario.
fn differences(first: &Review, second: &Review) -> Markup {
    let [before, after] = [first, second].map(|review| review.recording.rulebook.values());
    let keys = before.keys().chain(after.keys().filter(|&key| !before.contains_key(key)));
    let keys: Vec<_> = keys.filter(|&key| before.get(key) != after.get(key)).collect();
    let rows = keys
        .iter()
        .take(MAX_DIFFERENCES_TOLD)
        .map(|&key| [key.clone(), sections::value_in(&before, key), sections::value_in(&after, key)]);
    html! {
        section {
            h2 { "Numbers that differ" }
            @if keys.is_empty() {
                p.dim { "Both games had the same numbers." }
            } @else {
                (page::table(["Key", &first.name, &second.name], rows))
            }
            @if keys.len() > MAX_DIFFERENCES_TOLD { p.dim { "And " (keys.len() - MAX_DIFFERENCES_TOLD) " more." } }
        }
    }
}
