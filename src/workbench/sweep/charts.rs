//! A sweep's curves and its heat map.

use maud::{Markup, html};

use super::{HeatMap, Point, Run, Sweep};
use crate::{data::Ticks, workbench::plot};

/// In SVG units.
const WIDTH: f64 = 960.0;
const HEIGHT: f64 = 300.0;
const LEFT: f64 = 60.0;
const RIGHT: f64 = 40.0;
const TOP: f64 = 14.0;
const BOTTOM: f64 = HEIGHT - 44.0;

const MET: &str = "var(--good)";
const MISSED: &str = "var(--warn)";
const NO_PLAN: &str = "var(--bad)";
const BAND: &str = "#33452f";

impl Sweep<'_> {
    /// The best plan's time against one key. `band` is the time that the targets ask for.
    pub(super) fn curve(&self, key: usize, points: &[Point], band: Option<[Ticks; 2]>) -> Markup {
        let range = &self.ranges[key];
        let runs: Vec<_> = points.iter().filter_map(|point| Some((point[key]?, self.run_at(point)?))).collect();
        let slowest =
            runs.iter().filter_map(|(_, run)| run.time()).chain(band.map(|[_, to]| to)).max().unwrap_or_default();
        let step = plot::time_step(slowest.seconds(), 6.0);
        let top = (slowest.seconds() / step).floor() * step + step;
        let x = |value: f64| {
            plot::tenths(
                LEFT + (WIDTH - LEFT - RIGHT) * (value - range.from) / (range.to - range.from).max(f64::MIN_POSITIVE),
            )
        };
        let y = |seconds: f64| plot::tenths(BOTTOM - (BOTTOM - TOP) * seconds / top);
        let corner = |(value, run): &(f64, &Run)| Some(format!("{},{}", x(*value), y(run.time()?.seconds())));
        html! {
            svg viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" aria-label={ "The best time against " (range.key) } {
                @if let Some([from, to]) = band {
                    rect x=(LEFT) width=(WIDTH - LEFT - RIGHT) y=(y(to.seconds())) height=(y(from.seconds()) - y(to.seconds())) fill=(BAND) {}
                }
                @for seconds in plot::marks(step, top) {
                    line.grid x1=(LEFT) x2=(WIDTH - RIGHT) y1=(y(seconds)) y2=(y(seconds)) {}
                    text x=(LEFT - 10.0) y=(y(seconds) + 4.0) text-anchor="end" { (Ticks::from_seconds(seconds).clock()) }
                }
                @for stretch in runs.split(|(_, run)| run.time().is_none()) {
                    polyline points=(stretch.iter().filter_map(corner).collect::<Vec<_>>().join(" ")) fill="none" stroke="var(--brass)" stroke-width="2" {}
                }
                @for (index, &(value, run)) in runs.iter().enumerate() {
                    @if index % runs.len().div_ceil(16) == 0 { text x=(x(value)) y=(BOTTOM + 18.0) text-anchor="middle" { (value) } }
                    @let color = if run.time().is_none() { NO_PLAN } else if run.meets_targets() { MET } else { MISSED };
                    text x=(x(value)) y=(y(run.time().map_or(top, Ticks::seconds)) + 6.0) text-anchor="middle" style={ "font-size:18px;fill:" (color) } {
                        (sign_of(run)) title { (tooltip(run)) }
                    }
                }
                text x=(WIDTH / 2.0) y=(HEIGHT - 4.0) text-anchor="middle" { (range.key) }
            }
            p.legend.dim {
                @for (sign, name, color) in [("★", "Meets every target", MET), ("●", "Any other plan", MISSED), ("×", "No plan found", NO_PLAN)] {
                    span { b style={ "color:" (color) } { (sign) } " " (name) } " "
                }
                @if band.is_some() { span { i style={ "background:" (BAND) } {} "The time aimed at" } }
            }
        }
    }

    pub(super) fn heat_map(&self, map: &HeatMap) -> Markup {
        let [(across, columns), (down, rows)] = &map.axes;
        let lines = self.lines_of(map, 0);
        let times = || lines.iter().flatten().filter_map(|point| self.run_at(point)?.time());
        let (quickest, slowest) = (times().min().unwrap_or_default(), times().max().unwrap_or_default());
        // From dark blue to pale yellow, so that the order shows without colour too.
        let colors = |time: Ticks| {
            let share = f64::from((time - quickest).share_of(slowest - quickest));
            let ink = if share > 0.45 { "#181a1c" } else { "#f1e8d2" };
            format!("background:hsl({:.0} 45% {:.0}%);color:{ink}", 215.0 - 165.0 * share, 22.0 + 52.0 * share)
        };
        html! {
            table.heat {
                thead {
                    tr { th {} th colspan=(columns.len()) { (self.ranges[*across].key) } }
                    tr { th { (self.ranges[*down].key) } @for value in columns { th { (value) } } }
                }
                @for (value, line) in rows.iter().zip(&lines) {
                    tr {
                        th { (value) }
                        @for run in line.iter().map(|point| self.run_at(point)) {
                            td style=[run.and_then(Run::time).map(colors)] title=[run.map(tooltip)] {
                                @if let Some(run) = run { (cell(run)) }
                            }
                        }
                    }
                }
            }
            p.dim { "Each cell is the best plan's time, with its deaths if it has any. ★ meets every target." }
        }
    }
}

fn sign_of(run: &Run) -> &'static str {
    if run.time().is_none() {
        "×"
    } else if run.meets_targets() {
        "★"
    } else {
        "●"
    }
}

fn cell(run: &Run) -> Markup {
    html! {
        @match (&run.solution, run.time()) {
            (Err(_), _) => "not valid",
            (_, None) => "no plan",
            (Ok(solution), Some(time)) => {
                b { (time.clock()) @if run.meets_targets() { " ★" } }
                @match solution.best.deaths() { 0 => {}, 1 => small { "1 death" }, count => small { (count) " deaths" } }
            }
        }
    }
}

fn tooltip(run: &Run) -> String {
    match &run.solution {
        Ok(solution) if solution.time().is_some() => {
            format!("{} {}", solution.headline(), solution.sentences().join(" "))
        }
        Ok(solution) => solution.headline(),
        Err(cause) => cause.clone(),
    }
}
