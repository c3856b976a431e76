//! Searches a sweep's ranges for the smallest change with which the best plan meets the scenario's targets.

use serde::Serialize;

use super::{Point, Run, RunJson, Sweep};
use crate::{
    data::{Tuning, listed},
    platform::desktop,
    sim::Dice,
    workbench::{
        Judgement,
        solve::{Budget, Search, length},
    },
};

/// Every tuning that a fit gives begins so.
pub const TUNING_START: &str = "// Written by `testgame sweep --fit`";

/// With three keys or more, curves and one map leave most of the space unseen, so this many points a key are drawn.
const RANDOM_POINTS: usize = 6;
/// The steps of the search round the nearest miss, as shares of each range.
const STRIDES: [f64; 4] = [0.25, 0.12, 0.06, 0.03];
const MAX_MOVES: usize = 8;
const BISECTIONS: usize = 6;
/// How many candidates are put to a thorough search, which may find a plan that the quick ones missed.
const MAX_TRIALS: usize = 4;

/// `sweep --json` prints this, so fields may be added but never renamed.
#[derive(Serialize)]
pub struct Fit {
    #[serde(flatten)]
    run: RunJson,
    /// The result in a sentence or two.
    pub summary: String,
    #[serde(skip)]
    pub judgements: Vec<Judgement>,
    #[serde(skip)]
    pub plan: Vec<String>,
    /// The text of the tuning's file.
    #[serde(skip)]
    pub tuning: String,
}

impl Fit {
    pub fn meets_targets(&self) -> bool {
        self.run.meets_targets
    }
}

impl Sweep<'_> {
    /// The smallest change that meets the targets, or else the one that misses least. `None` if no value has a plan,
    /// or the process is told to end.
    pub fn fit(&mut self, thorough: Budget) -> Option<Fit> {
        self.try_point(&vec![None; self.ranges.len()]);
        if self.ranges.len() > 2 && self.leader()?.miss() > 0.0 {
            let mut dice = Dice::new(self.rulebook.source.start.seed, "fit");
            for _ in 0..RANDOM_POINTS * self.ranges.len() {
                let point = self.ranges.iter().map(|range| Some(range.at(dice.between(0.0, 1.0).into()))).collect();
                self.try_point(&point);
            }
        }
        let mut tried = Vec::new();
        for _ in 0..MAX_TRIALS {
            self.close_in()?;
            self.shrink()?;
            let point = self.leader()?.point.clone();
            if tried.contains(&point) {
                break;
            }
            // With no hints this is the search that `solve` makes, so that finds nothing better than the fit claims.
            self.progress.set_message("searching thoroughly at the best values");
            let solution = self.scenario_at(&point).map(|scenario| Search::new(thorough).run(&scenario));
            self.keep(&point, solution);
            tried.push(point);
        }
        // One that was stopped may not have been put to the thorough search.
        tried.retain(|_| !desktop::must_end());
        let best = tried.iter().filter_map(|point| self.run_at(point)).min_by(|a, b| self.compare(a, b))?;
        self.describe(best)
    }

    fn try_point(&mut self, point: &Point) -> f64 {
        if desktop::must_end() {
            return f64::INFINITY;
        }
        self.progress.set_message(format!("fitting: {} sets of values tried", self.runs.len()));
        self.visit(point).map_or(f64::INFINITY, Run::miss)
    }

    fn compare(&self, a: &Run, b: &Run) -> std::cmp::Ordering {
        let size = |run: &Run| -> f64 {
            self.ranges.iter().zip(&run.point).filter_map(|(range, &value)| Some(range.size_of_change(value?))).sum()
        };
        let changes = |run: &Run| run.point.iter().flatten().count();
        a.miss().total_cmp(&b.miss()).then(size(a).total_cmp(&size(b))).then(changes(a).cmp(&changes(b)))
    }

    fn leader(&self) -> Option<&Run> {
        self.runs.values().min_by(|a, b| self.compare(a, b))
    }

    /// Steps one key at a time from the nearest miss, until the targets are met or no step helps.
    fn close_in(&mut self) -> Option<()> {
        for stride in STRIDES {
            for _ in 0..MAX_MOVES {
                let (from, miss) = self.leader().map(|run| (run.point.clone(), run.miss()))?;
                if miss == 0.0 {
                    return Some(());
                }
                for (key, direction) in (0..from.len()).flat_map(|key| [(key, 1.0), (key, -1.0)]) {
                    let range = &self.ranges[key];
                    let value = from[key].unwrap_or(range.nearest_to_present());
                    let mut point = from.clone();
                    point[key] = Some(range.snap(value + direction * stride * (range.to - range.from)));
                    self.try_point(&point);
                }
                if self.leader()?.miss() >= miss {
                    break;
                }
            }
        }
        Some(())
    }

    /// Takes each key in turn back towards the scenario's own value, as far as no more is missed.
    fn shrink(&mut self) -> Option<()> {
        for key in 0..self.ranges.len() {
            let (mut point, miss) = self.leader().map(|run| (run.point.clone(), run.miss()))?;
            let Some(mut enough) = point[key].take() else { continue };
            if self.try_point(&point) <= miss {
                continue;
            }
            let mut too_little = self.ranges[key].nearest_to_present();
            for _ in 0..BISECTIONS {
                let middle = self.ranges[key].snap(enough.midpoint(too_little));
                point[key] = Some(middle);
                *(if self.try_point(&point) <= miss { &mut enough } else { &mut too_little }) = middle;
            }
        }
        Some(())
    }

    fn describe(&self, run: &Run) -> Option<Fit> {
        let solution = run.solution.as_ref().ok()?;
        let time = length(run.time()?);
        let missed = |run: &Run| {
            listed(
                run.judgements.iter().filter(|it| it.is_missed()).map(|it| format!("\"{}\" ({})", it.name, it.verdict)),
            )
        };
        let changes = self
            .ranges
            .iter()
            .zip(&run.point)
            .filter_map(|(range, &value)| Some(format!("{} = {}", range.key, value?)));
        let changes = listed(changes);
        let summary = match (run.miss() == 0.0, changes.is_empty()) {
            (true, true) => format!("The targets are met with no change: the best plan takes {time}."),
            (true, false) => format!(
                "The smallest change found that meets every target is {changes}. The best plan then takes {time}."
            ),
            (false, true) => {
                format!("No change was found that meets every target, or comes nearer. It misses {}.", missed(run))
            }
            (false, false) => format!(
                "No change was found that meets every target. The nearest is {changes}, which misses {}.",
                missed(run)
            ),
        };
        let why = |key: usize| {
            let mut point = run.point.clone();
            point[key] = None;
            let was = self.ranges[key].only_present().map_or("Unchanged".into(), |value| format!("At {value}"));
            let otherwise = self.run_at(&point).map_or(String::new(), |other| match other.time() {
                None => format!(" {was}, no plan was found."),
                Some(_) if other.miss() == 0.0 => String::new(),
                Some(_) => format!(" {was}, it misses {}.", missed(other)),
            });
            format!("Fitted to the targets: the best plan takes {time}.{otherwise}")
        };
        let comment = format!("{}.\n{summary}\n{}", TUNING_START.trim_start_matches("// "), solution.headline());
        let tuning = Tuning::of("the fit", &comment, &self.changes_at(&run.point, why)).ok()?;
        let (judgements, plan) = (run.judgements.clone(), solution.sentences());
        Some(Fit { run: self.json_of(run), summary, judgements, plan, tuning: tuning.text().into() })
    }
}
