//! Finds the best plan at many values of some tuning keys, and the values at which it meets the scenario's targets.

mod charts;
mod fit;
mod page;
mod range;

use std::collections::BTreeMap;

use indexmap::IndexMap;
use indicatif::ProgressBar;
use serde::Serialize;
use serde_json::Value;

use self::range::{Range, as_json};
pub use self::{
    fit::{Fit, TUNING_START},
    page::TITLE_START,
    range::WrittenRange,
};
use super::{
    Judgement,
    solve::{Budget, Search, Solution},
};
use crate::{
    data::{Name, Ticks, Tuning, TuningChange, files::BadInput, key_matches},
    games::strategy::plan::Plan,
    platform::desktop,
    playback::{Rulebook, Scenario},
};

/// How many values a curve has, and each side of a heat map, unless the user says.
const CURVE_STEPS: usize = 9;
const MAP_STEPS: usize = 6;
/// How many of the best plans at other values each search begins with.
const HINTS: usize = 6;

/// A value for each key. `None` leaves the key as the scenario has it.
type Point = Vec<Option<f64>>;

pub struct Sweep<'a> {
    rulebook: &'a Rulebook,
    ranges: Vec<Range>,
    steps: Option<usize>,
    budget: Budget,
    progress: ProgressBar,
    /// Every point that has been played, by its bits. The fit adds to those of the page.
    runs: IndexMap<Vec<Option<u64>>, Run>,
    /// The points of each key's own curve. With two keys there are none.
    curves: BTreeMap<usize, Vec<Point>>,
    map: Option<HeatMap>,
    /// The best plans of the latest runs, the newest first.
    hints: Vec<Plan>,
}

struct HeatMap {
    /// The keys across and down, and their values.
    axes: [(usize, Vec<f64>); 2],
}

struct Run {
    point: Point,
    /// An error if the scenario is not valid at this point.
    solution: Result<Solution, String>,
    judgements: Vec<Judgement>,
}

impl Run {
    fn time(&self) -> Option<Ticks> {
        self.solution.as_ref().ok()?.time()
    }

    /// False in a scenario that has none.
    fn meets_targets(&self) -> bool {
        !self.judgements.is_empty() && self.miss() == 0.0
    }

    /// Zero if the best plan meets every target.
    fn miss(&self) -> f64 {
        /// More than any game that reaches its goal can miss by.
        const NO_PLAN: f64 = 1000.0;
        self.judgements.iter().map(|judgement| judgement.miss).sum::<f64>()
            + if self.time().is_some() { 0.0 } else { NO_PLAN }
    }
}

/// A run as `sweep --json` prints it, so fields may be added but never renamed.
#[derive(Serialize)]
pub struct RunJson {
    values: IndexMap<Name, Value>,
    seconds: Option<f64>,
    deaths: Option<u32>,
    meets_targets: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    invalid: Option<String>,
}

impl<'a> Sweep<'a> {
    /// Fails with the cause if a key is unknown, or the scenario is not valid at an end of its range.
    pub fn new(
        rulebook: &'a Rulebook,
        ranges: &[WrittenRange],
        steps: Option<usize>,
        budget: Budget,
        progress: ProgressBar,
    ) -> Result<Self, String> {
        let tunables = rulebook.source.tunables(rulebook.tuning.as_ref());
        let ranges: Vec<_> = ranges.iter().map(|written| Range::of(written, &tunables)).collect::<Result<_, _>>()?;
        let (runs, curves, hints) = Default::default();
        let sweep = Self { rulebook, ranges, steps, budget, progress, runs, curves, map: None, hints };
        for (index, range) in sweep.ranges.iter().enumerate() {
            if sweep.ranges[..index].iter().any(|earlier| earlier.key == range.key) {
                return Err(format!("{} is varied twice; keep one range", range.key));
            }
            for end in [range.from, range.to] {
                let mut point = vec![None; sweep.ranges.len()];
                point[index] = Some(end);
                sweep.scenario_at(&point).map_err(|cause| format!("{} cannot be {end}: {cause}", range.key))?;
            }
        }
        Ok(sweep)
    }

    /// Plays a curve for one key, a heat map for two, and for more, a curve for each and a map of the two that matter
    /// most.
    pub fn play(&mut self) {
        let mut keys: Vec<_> = (0..self.ranges.len()).collect();
        if keys.len() != 2 {
            for &key in &keys {
                let values = self.ranges[key].steps(self.steps.unwrap_or(CURVE_STEPS));
                let points: Vec<_> = values.into_iter().map(|value| self.point_with(&[(key, value)])).collect();
                self.play_all(&points);
                self.curves.insert(key, points);
            }
            keys = self.influences().into_iter().map(|influence| influence.key).collect();
        }
        if let [across, down, ..] = keys[..] {
            let map = HeatMap {
                axes: [across, down].map(|key| (key, self.ranges[key].steps(self.steps.unwrap_or(MAP_STEPS)))),
            };
            self.play_all(&self.lines_of(&map, 0).concat());
            self.map = Some(map);
        }
    }

    /// The map's rows for `axis` 0, and its columns for 1.
    fn lines_of(&self, map: &HeatMap, axis: usize) -> Vec<Vec<Point>> {
        let ((along, values), (other, others)) = (&map.axes[axis], &map.axes[1 - axis]);
        let line =
            |&fixed: &f64| values.iter().map(|&value| self.point_with(&[(*along, value), (*other, fixed)])).collect();
        others.iter().map(line).collect()
    }

    /// Every other key is as near to the scenario's own value as its range allows.
    fn point_with(&self, values: &[(usize, f64)]) -> Point {
        let mut point: Point = self.ranges.iter().map(|range| Some(range.nearest_to_present())).collect();
        for &(key, value) in values {
            point[key] = Some(value);
        }
        point
    }

    /// Goes there and back, so that each point has also tried the best plans of those after it.
    fn play_all(&mut self, points: &[Point]) {
        self.progress.inc_length(points.len() as u64);
        for point in points.iter().take_while(|_| !desktop::must_end()) {
            self.visit(point);
            self.progress.inc(1);
        }
        for point in points.iter().rev().take_while(|_| !desktop::must_end()) {
            self.search(point, Budget::games(HINTS as u32));
        }
    }

    fn run_at(&self, point: &Point) -> Option<&Run> {
        self.runs.get(&bits(point))
    }

    /// Searches at `point`, unless that has been done.
    fn visit(&mut self, point: &Point) -> Option<&Run> {
        if self.run_at(point).is_none() {
            self.search(point, self.budget);
        }
        self.run_at(point)
    }

    fn search(&mut self, point: &Point, budget: Budget) {
        let solution =
            self.scenario_at(point).map(|it| Search { hints: self.hints.clone(), ..Search::new(budget) }.run(&it));
        self.keep(point, solution);
    }

    /// Keeps the better of `solution` and any earlier one at `point`. One that was cut short is dropped.
    fn keep(&mut self, point: &Point, solution: Result<Solution, String>) {
        if desktop::must_end() {
            return;
        }
        let earlier = self.run_at(point).and_then(|run| run.solution.as_ref().ok());
        let games = earlier.map_or(0, |earlier| earlier.games);
        let solution = solution.map(|new| Solution {
            games: games + new.games,
            ..earlier.filter(|earlier| earlier.best.rank() <= new.best.rank()).cloned().unwrap_or(new)
        });
        if let Some(plan) = solution.as_ref().ok().filter(|it| it.time().is_some()).map(|it| &it.best.plan) {
            self.hints.retain(|hint| hint != plan);
            self.hints.insert(0, plan.clone());
            self.hints.truncate(HINTS);
        }
        let judgements = solution.as_ref().map(Solution::judgements).unwrap_or_default();
        self.runs.insert(bits(point), Run { point: point.clone(), solution, judgements });
    }

    /// The user's own tuning, with the point's values in place of any that it has for the same keys.
    fn changes_at(&self, point: &Point, why: impl Fn(usize) -> String) -> Vec<TuningChange> {
        let varied = self.ranges.iter().zip(point).enumerate().filter_map(|(index, (range, &value))| {
            Some(TuningChange { key: range.key.clone(), value: as_json(value?), why: why(index) })
        });
        let varied: Vec<_> = varied.collect();
        let own = self.rulebook.tuning.iter().flat_map(Tuning::changes);
        own.filter(|own| !varied.iter().any(|it| key_matches(&it.key, &own.key))).chain(&varied).cloned().collect()
    }

    fn scenario_at(&self, point: &Point) -> Result<Scenario, String> {
        let tuning = Tuning::of("the sweep", "", &self.changes_at(point, |_| "Varied.".into()));
        tuning.and_then(|tuning| self.rulebook.source.load(&[&tuning])).map_err(BadInput::first_cause)
    }

    /// The runs of the curves and the map, which leaves out those of a fit.
    fn shown(&self) -> Vec<&Run> {
        let map = self.map.iter().flat_map(|map| self.lines_of(map, 0));
        let points: Vec<_> = self.curves.values().cloned().chain(map).flatten().collect();
        self.runs.values().filter(|run| points.contains(&run.point)).collect()
    }

    pub fn runs(&self) -> Vec<RunJson> {
        self.shown().into_iter().map(|run| self.json_of(run)).collect()
    }

    fn json_of(&self, run: &Run) -> RunJson {
        let values =
            self.ranges.iter().zip(&run.point).filter_map(|(range, &value)| Some((range.key.clone(), as_json(value?))));
        RunJson {
            values: values.collect(),
            seconds: run.time().map(Ticks::seconds),
            deaths: run.solution.as_ref().ok().filter(|it| it.time().is_some()).map(|it| it.best.deaths()),
            meets_targets: run.meets_targets(),
            invalid: run.solution.as_ref().err().cloned(),
        }
    }

    /// How much each key moves the best plan's time, the most first.
    fn influences(&self) -> Vec<Influence> {
        let of_key = |key| {
            let lines = match (self.curves.get(&key), &self.map) {
                (Some(curve), _) => vec![curve.clone()],
                (None, Some(map)) => self.lines_of(map, usize::from(map.axes[1].0 == key)),
                (None, None) => Vec::new(),
            };
            let runs = |line: &Vec<Point>| line.iter().filter_map(|point| self.run_at(point)).map(Run::time).collect();
            let times: Vec<Vec<_>> = lines.iter().map(runs).collect();
            let spread =
                |line: &Vec<Option<Ticks>>| Some(*line.iter().flatten().max()? - *line.iter().flatten().min()?);
            let spreads: Vec<_> = times.iter().filter_map(spread).collect();
            Influence {
                key,
                spread: Ticks(spreads.iter().map(|spread| spread.0).sum::<u64>() / spreads.len().max(1) as u64),
                is_known: times.iter().any(|line| line.iter().flatten().count() > 1),
                can_bar: times.iter().any(|line| line.contains(&None) && line.iter().any(Option::is_some)),
            }
        };
        let mut influences: Vec<_> = (0..self.ranges.len()).map(of_key).collect();
        influences.sort_by_key(|influence| std::cmp::Reverse((influence.can_bar, influence.spread)));
        influences
    }
}

struct Influence {
    key: usize,
    /// From the quickest to the slowest best plan along the key's range, as a mean over the other key of a map.
    spread: Ticks,
    /// The key alone makes the difference between a plan and none.
    can_bar: bool,
    /// Two values of the key, at least, had a plan.
    is_known: bool,
}

fn bits(point: &Point) -> Vec<Option<u64>> {
    point.iter().map(|value| value.map(f64::to_bits)).collect()
}
