//! The report's two plots: what each Building and the party did, and what Storage held.

use std::fmt::Write;

use maud::{Markup, html};

use super::{Review, sections::MAX_EVENTS_TOLD};
use crate::{
    data::Ticks,
    playback::{Ending, RecordedEvent},
    workbench::{plot, plot::TimeAxis},
};

/// The width of the label column. All sizes here are in SVG units.
const LABELS: f64 = 118.0;
const TOP: f64 = 10.0;
const ROW: f64 = 27.0;
const BAR: f64 = 19.0;
/// The mean width of a letter, to tell whether a text fits.
const LETTER: f64 = 6.6;

const GENERATING: &str = "#4d7345";
const PROCESSING: &str = "var(--progress)";
const CRAFTING: &str = "var(--focus)";
const CANCELLED: &str = "#8a8478";
const IDLE: &str = "var(--seam)";
const WON: &str = "var(--good)";
const LOST: &str = "var(--bad)";
const UNDECIDED: &str = "var(--warn)";

/// Plots that are shown together have the same width and the same length of time.
#[derive(Clone, Copy)]
pub(super) struct Scale(TimeAxis);

impl Scale {
    pub(super) fn new(width: f64, length: Ticks) -> Self {
        Self(TimeAxis { seconds: length.seconds(), left: LABELS, width })
    }

    fn x(self, at: Ticks) -> f64 {
        self.0.x(at.seconds())
    }

    /// Each row is drawn as if it were the only one, from y = 0.
    fn rows(self, label: &str, rows: Vec<(String, Markup)>) -> Markup {
        let bottom = TOP + ROW * rows.len() as f64;
        html! {
            svg viewBox={ "0 0 " (self.0.width) " " (bottom + 22.0) } role="img" aria-label=(label) {
                (self.0.draw(bottom))
                @for (index, (name, row)) in rows.into_iter().enumerate() {
                    g transform={ "translate(0 " (TOP + ROW * index as f64 + (ROW - BAR) / 2.0) ")" } {
                        text x=(LABELS - 8.0) y="14" text-anchor="end" { (fitted(&name, LABELS - 8.0)) title { (name) } }
                        (row)
                    }
                }
            }
        }
    }

    fn bar(self, [from, to]: [Ticks; 2], color: &str, name: &str, says: &str) -> Markup {
        let left = self.x(from);
        let width = ((self.x(to) - self.x(from) - 1.0).max(2.0) * 10.0).round() / 10.0;
        html! {
            g {
                title { (name) ", " (from.clock()) " to " (to.clock()) }
                rect x=(left) width=(width) height=(BAR) rx="2" fill=(color) {}
                @if width > 4.0 * LETTER { text.ink x=(left + 3.0) y="14" { (fitted(says, width - 4.0)) } }
            }
        }
    }

    fn pin(self, at: Ticks, sign: &str, color: &str, name: &str) -> Markup {
        html! { text x=(self.x(at)) y="15" text-anchor="middle" style={ "font-size:16px;fill:" (color) } { (sign) title { (at.clock()) " " (name) } } }
    }
}

fn fitted(text: &str, room: f64) -> String {
    let letters = (room / LETTER) as usize;
    if text.chars().count() <= letters {
        text.into()
    } else {
        text.chars().take(letters.saturating_sub(1)).chain(['…']).collect()
    }
}

pub(super) fn lanes(review: &Review, scale: Scale) -> Markup {
    let rules = review.rules();
    let buildings = rules.buildings.iter().map(|(id, building)| {
        let lane = review.lane(id);
        let row = html! {
            @for &span in &lane.stood {
                @if building.generates.is_some() {
                    (scale.bar(span, GENERATING, "Generating", ""))
                } @else {
                    (scale.bar(span, IDLE, "Placed", ""))
                }
            }
            @for job in &lane.jobs {
                @let color = if job.is_cancelled { CANCELLED } else if job.makes_item { CRAFTING } else { PROCESSING };
                (scale.bar(job.span, color, &job.name, &job.name))
            }
        };
        (building.name.clone(), row)
    });
    let combat = html! {
        @for (summary, _) in &review.fights {
            @let color = match summary.ending { Ending::Won => WON, Ending::Lost => LOST, _ => UNDECIDED };
            (scale.bar([summary.start, summary.start + summary.length], color, &summary.headline(), &summary.place))
        }
    };
    let moments = html! {
        @for (at, event) in review.events() {
            @match event {
                RecordedEvent::Completed(quest) => (scale.pin(at, "★", CRAFTING, rules.quests.find(quest).map_or(quest, |id| &rules[id].name))),
                RecordedEvent::Note(text) => (scale.pin(at, "◆", "var(--text)", text)),
                _ => {}
            }
        }
    };
    let told: Vec<_> =
        review.events().filter_map(|(at, event)| Some((at, review.in_words(event)?))).take(MAX_EVENTS_TOLD).collect();
    let events = html! {
        @for (at, (text, is_setback)) in &told {
            @if *is_setback { (scale.pin(*at, "▼", LOST, text)) } @else { (scale.pin(*at, "●", PROCESSING, text)) }
        }
    };
    let speed_spans = review.speed_spans();
    let pace = html! {
        @for stretch in &speed_spans {
            @match stretch.speed {
                None => (scale.pin(stretch.span[0], "‖", "var(--text)", &format!("Paused for {:.0} s", stretch.real_seconds))),
                Some(1.0) => {}
                Some(speed) => (scale.bar(stretch.span, "var(--dim)", &format!("{speed}×"), &format!("{speed}×"))),
            }
        }
    };
    let others = [("Combat", combat), ("Quests, notes", moments)]
        .into_iter()
        .chain((!told.is_empty()).then_some(("Triggers, losses", events)))
        .chain((!speed_spans.is_empty()).then_some(("Speed, pauses", pace)));
    html! {
        (scale.rows("Timeline", buildings.chain(others.map(|(name, row)| (name.into(), row))).collect()))
        (plot::legend([
            ("Generating", GENERATING), ("Processing", PROCESSING), ("Crafting", CRAFTING), ("Cancelled", CANCELLED),
            ("Idle", IDLE), ("Won", WON), ("Lost", LOST), ("Undecided", UNDECIDED),
        ]))
    }
}

/// Plots Storage over time, with a row for each good at its own scale.
pub(super) fn storage(review: &Review, scale: Scale) -> Markup {
    let rows = review.rules().goods.iter().map(|(id, good)| {
        let stock = review.stock(id);
        let (most, last) = stock.iter().fold((0, 0), |(most, _), &(_, amount)| (amount.max(most), amount));
        let mut outline = format!("M{LABELS} {BAR}");
        // Where several changes share an x, only the highest and the last can be seen.
        let spots = stock.chunk_by(|a, b| scale.x(a.0) == scale.x(b.0));
        for (at, amount) in spots.flat_map(|spot| spot.iter().max_by_key(|change| change.1).filter(|_| spot.len() > 1).into_iter().chain(spot.last())) {
            _ = write!(outline, "H{}V{:.1}", scale.x(*at), BAR * (1.0 - *amount as f64 / most.max(1) as f64));
        }
        _ = write!(outline, "H{}V{BAR}Z", scale.x(review.recording.length));
        let row = html! {
            path d=(outline) fill="var(--brass)" fill-opacity="0.55" stroke="var(--brass)" { title { (good.name) ": " (last) " at the end" } }
        };
        (format!("{}, 0–{most}", good.short), row)
    });
    scale.rows("Storage over time", rows.collect())
}
