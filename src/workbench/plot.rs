//! Inline SVG plots against time.

use std::fmt::Write;

use maud::{Markup, html};

use crate::data::Ticks;

/// The plot's margins. All sizes here are in SVG units.
const LEFT: f64 = 44.0;
const RIGHT: f64 = 22.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 22.0;

/// One plotted line, whose points are (seconds, value).
pub(super) struct Series {
    pub(super) name: String,
    pub(super) color: &'static str,
    pub(super) dashed: bool,
    pub(super) points: Vec<(f64, f64)>,
}

/// Maps a time to an x between the left and right edges of a plot.
#[derive(Clone, Copy)]
pub(super) struct TimeAxis {
    pub(super) seconds: f64,
    pub(super) left: f64,
    pub(super) width: f64,
}

impl TimeAxis {
    pub(super) fn x(self, seconds: f64) -> f64 {
        tenths(self.left + (self.width - self.left - RIGHT) * seconds / self.seconds.max(1.0))
    }

    /// Draws vertical grid lines that end at `bottom`, with the time under each.
    pub(super) fn draw(self, bottom: f64) -> Markup {
        let step = time_step(self.seconds, 10.5);
        html! {
            @for seconds in marks(step, self.seconds) {
                line.grid x1=(self.x(seconds)) x2=(self.x(seconds)) y1=(TOP) y2=(bottom) {}
                text x=(self.x(seconds)) y=(bottom + 16.0) text-anchor="middle" { (Ticks::from_seconds(seconds).clock()) }
            }
        }
    }
}

/// A line chart of values from 0 to at least `most`, over `seconds`.
pub(super) fn lines(label: &str, [width, height]: [f64; 2], seconds: f64, most: f64, series: &[Series]) -> Markup {
    let time = TimeAxis { seconds, left: LEFT, width };
    let step = round_step(most);
    let bottom = height - BOTTOM;
    let top = (most / step).ceil().max(1.0) * step;
    let y = |value: f64| tenths(bottom - (bottom - TOP) * value / top);
    let path = |series: &Series| {
        series.points.iter().fold(String::new(), |mut path, &(seconds, value)| {
            _ = write!(path, "{},{} ", time.x(seconds), y(value));
            path
        })
    };
    html! {
        svg viewBox={ "0 0 " (width) " " (height) } role="img" aria-label=(label) {
            (time.draw(bottom))
            @for value in marks(step, top) {
                line.grid x1=(LEFT) x2=(width - RIGHT) y1=(y(value)) y2=(y(value)) {}
                text x=(LEFT - 6.0) y=(y(value) + 4.0) text-anchor="end" { (value) }
            }
            @for series in series {
                polyline points=(path(series)) fill="none" stroke=(series.color) stroke-width="1.8"
                    stroke-linejoin="round" stroke-dasharray=[series.dashed.then_some("6 5")] { title { (series.name) } }
            }
        }
    }
}

pub(super) fn legend<'a>(entries: impl IntoIterator<Item = (&'a str, &'a str)>) -> Markup {
    html! { p.legend.dim { @for (name, color) in entries { span { i style={ "background:" (color) } {} (name) } " " } } }
}

/// A round number of seconds that divides `seconds` into at most `parts`.
pub(super) fn time_step(seconds: f64, parts: f64) -> f64 {
    let steps = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600].map(f64::from);
    steps.into_iter().find(|step| seconds / step <= parts).unwrap_or(round_step(seconds / 3600.0) * 3600.0)
}

/// A grid step that divides `span` into at most five parts: 1, 2 or 5 times a power of ten, and at least 1.
fn round_step(span: f64) -> f64 {
    let steps = (0..20).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    steps.into_iter().find(|step| span / step <= 5.0).unwrap_or(span)
}

pub(super) fn marks(step: f64, last: f64) -> impl Iterator<Item = f64> {
    (0..).map(move |index| f64::from(index) * step).take_while(move |&mark| mark <= last)
}

pub(super) fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}
