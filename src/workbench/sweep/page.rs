//! A sweep's conclusion, and its page.

use maud::{Markup, html};

use super::{Fit, Influence, Run, Sweep};
use crate::{
    data::{Ticks, listed},
    platform::desktop,
    sim::{Occasion, Rules},
    workbench::{Judgement, page, solve::length},
};

pub const TITLE_START: &str = "TestGame sweep: ";

impl Sweep<'_> {
    pub fn conclusion(&self, rules: &Rules, fit: Option<&Fit>) -> Vec<String> {
        let runs = self.shown();
        let timed = || runs.iter().filter_map(|run| Some((run.time()?, *run)));
        let (Some(quickest), Some(slowest)) = (timed().min_by_key(|it| it.0), timed().max_by_key(|it| it.0)) else {
            return vec![format!("No plan was found at any of the {} sets of values.", runs.len())];
        };
        let at = |(time, run): (Ticks, &Run)| format!("{} with {}", length(time), self.values_in_words(run));
        let mut lines = vec![match quickest.0 == slowest.0 {
            true => format!("The best plan takes {} wherever one was found.", length(quickest.0)),
            false => format!("The best plan takes from {}, to {}.", at(quickest), at(slowest)),
        }];
        lines.extend(desktop::must_end().then(|| "The sweep was stopped early, so some runs are missing.".into()));
        let unsolved = runs.len() - timed().count();
        lines.extend(
            (unsolved > 0).then(|| format!("No plan was found at {unsolved} of the {} sets of values.", runs.len())),
        );
        if self.ranges.len() > 1 {
            let (matter, idle): (Vec<_>, Vec<_>) =
                self.influences().into_iter().partition(|it| it.can_bar || it.spread > Ticks::ZERO);
            lines.extend(
                matter.first().map(|most| format!("{} matters most: {}.", self.ranges[most.key].key, effect_of(most))),
            );
            let idle = listed(
                idle.iter().filter(|it| it.is_known).map(|influence| self.ranges[influence.key].key.to_string()),
            );
            lines.extend((!idle.is_empty()).then(|| format!("In these runs the time does not depend on {idle}.")));
        }
        if !rules.goals.targets.is_empty() {
            let met = runs.iter().filter(|run| run.meets_targets()).count();
            lines.push(format!("Every target is met at {met} of the {} sets of values.", runs.len()));
        }
        lines.extend(fit.map(|fit| fit.summary.clone()));
        lines
    }

    fn values_in_words(&self, run: &Run) -> String {
        listed(
            self.ranges
                .iter()
                .zip(&run.point)
                .filter_map(|(range, &value)| Some(format!("{} = {}", range.key, value?))),
        )
    }

    /// A heading, and a row for each run.
    pub fn table(&self) -> (Vec<String>, Vec<Vec<String>>) {
        let keys = self.ranges.iter().map(|range| range.key.to_string());
        let heading = keys.chain(["Best plan", "Deaths", "Longest wait", "Targets missed"].map(String::from));
        let row = |run: &Run| {
            let figures = match (&run.solution, run.time()) {
                (Err(cause), _) => vec![format!("not valid: {cause}")],
                (_, None) => vec!["none found".into()],
                (Ok(solution), Some(time)) => {
                    let missed = run
                        .judgements
                        .iter()
                        .filter(|it| it.is_missed())
                        .map(|it| format!("{} ({})", it.name, it.verdict));
                    vec![
                        length(time) + if solution.is_proven() { ", proven" } else { "" },
                        solution.best.deaths().to_string(),
                        solution.best.account.idle_by(time).countdown(),
                        missed.reduce(|all, next| format!("{all}; {next}")).unwrap_or("none".into()),
                    ]
                }
            };
            run.point.iter().flatten().map(f64::to_string).chain(figures).collect()
        };
        (heading.collect(), self.shown().into_iter().map(row).collect())
    }

    pub fn page(&self, rules: &Rules, fit: Option<&Fit>) -> String {
        let whole = rules.goals.targets.iter().filter(|it| matches!(it.when, Occasion::AllQuests | Occasion::Won));
        let band = whole.filter_map(|target| Some([target.from, target.to?])).next();
        let (heading, rows) = self.table();
        let influences = self.influences();
        let games: u32 = self.shown().iter().filter_map(|run| Some(run.solution.as_ref().ok()?.games)).sum();
        let body = html! {
            (page::conclusion(&self.conclusion(rules, fit)))
            @if let Some(map) = &self.map { section { h2 { "The best plan's time" } (self.heat_map(map)) } }
            @if self.ranges.len() > 1 { section { h2 { "Which keys matter most" } (self.influence_table(&influences)) } }
            @for (key, points) in influences.iter().filter_map(|it| self.curves.get_key_value(&it.key)) {
                section { h2 { "The best plan's time against " (self.ranges[*key].key) } (self.curve(*key, points, band)) }
            }
            @if let Some(fit) = fit {
                section {
                    h2 { "The fit" }
                    p { (fit.summary) }
                    (page::table(Judgement::COLUMNS, fit.judgements.iter().map(Judgement::cells)))
                    p { (fit.plan.join(" ")) }
                    pre { (fit.tuning) }
                }
            }
            section {
                h2 { "Every run" }
                p.dim {
                    "Each time is the best found by a short search; " (games) " games were played in all. Where it is not proven, "
                    "a quicker plan may exist. Point at a mark or a cell above for its plan."
                    @if self.ranges.len() > 2 { " A key that is not varied is as near to the scenario's value as its range allows." }
                }
                (page::table(heading.iter().map(String::as_str), rows))
            }
        };
        page::page(&format!("{TITLE_START}{}", rules.name), false, body)
    }

    fn influence_table(&self, influences: &[Influence]) -> Markup {
        let widest = influences.iter().map(|influence| influence.spread).max().unwrap_or_default();
        html! {
            table {
                thead { tr { th { "Key" } th { "Range" } th { "Effect" } th {} } }
                @for influence in influences {
                    @let range = &self.ranges[influence.key];
                    tr {
                        td { (range.key) } td { (range.from) " to " (range.to) } td { (effect_of(influence)) }
                        td.bar { i style={ "width:" (format!("{:.0}", 100.0 * influence.spread.share_of(widest))) "%" } {} }
                    }
                }
            }
        }
    }
}

fn effect_of(influence: &Influence) -> String {
    let bars = if influence.can_bar { ", and at some values no plan is found" } else { "" };
    format!("its range moves the time by {}{bars}", influence.spread.countdown())
}
