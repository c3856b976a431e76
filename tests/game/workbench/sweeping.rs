//! Sweeps, fits, and the targets that they go by.

use indicatif::ProgressBar;
use serde_json::{Value, json};
use testgame::internal::{
    app::GAMES,
    data::{Tuning, files::Document},
    playback::{Rulebook, Scenario},
    workbench::{
        solve::{Budget, Search},
        sweep::Sweep,
    },
};

use super::{reports::words, solving::found};
use crate::support::{Copy, Setup, assert_says};

const BUDGET: Budget = Budget { games: 40, steps: u64::MAX };

fn sweep<'a>(rulebook: &'a Rulebook, ranges: &[&str]) -> Result<Sweep<'a>, String> {
    let ranges = ranges.iter().map(|range| range.parse()).collect::<Result<Vec<_>, _>>()?;
    let mut sweep = Sweep::new(rulebook, &ranges, Some(3), BUDGET, ProgressBar::hidden())?;
    sweep.play();
    Ok(sweep)
}

fn times(sweep: &Sweep) -> Value {
    sweep.runs().iter().map(|run| serde_json::to_value(run).unwrap()["seconds"].clone()).collect()
}

fn missed(scenario: &Scenario) -> Vec<String> {
    let judgements = found(scenario, &Search::new(BUDGET)).judgements().into_iter();
    judgements.filter(|judgement| judgement.is_missed()).map(|judgement| judgement.name).collect()
}

#[test]
fn one_key_gives_a_curve_and_two_a_map_that_says_which_matters() {
    let rulebook = Setup::baseline().rulebook().unwrap();
    let rules = rulebook.load().unwrap().rules;
    assert_eq!(times(&sweep(&rulebook, &["recipes.*.seconds=30..90"]).unwrap()), json!([90.0, 180.0, 270.0]));

    let map = sweep(&rulebook, &["recipes.saw_plank.seconds=10..50", "recipes.twist_rope.seconds=30..50"]).unwrap();
    assert_eq!(times(&map), json!([90.0, 90.0, 90.0, 100.0, 100.0, 100.0, 110.0, 110.0, 110.0]));
    let page = map.page(&rules, None);
    let expected = ["recipes.twist_rope.seconds matters most", "does not depend on recipes.saw_plank.seconds"];
    assert_says(&words(&page), &expected);
    assert!(["http", "src=", "<script", "NaN"].iter().all(|outside| !page.contains(outside)));
}

#[test]
fn values_with_no_plan_are_runs_with_no_time() {
    let rulebook = Setup::baseline().rulebook().unwrap();
    assert_eq!(times(&sweep(&rulebook, &["units.deer.loot.leather=0..2"]).unwrap()), json!([null, 90.0, 90.0]));
}

#[test]
fn a_bad_range_names_its_cause() {
    let rulebook = Setup::baseline().rulebook().unwrap();
    let cases = [
        ("units.monster.hp", "KEY=FROM..TO"),
        ("units.monster.hp=6o..70", "\"6o\" is not a number"),
        ("units.monstre.hp=1..2", "units.monster.hp"),
        ("units.monster.hp=0..9", "cannot be 0"),
        ("units.monster.hp=1.5..9", "whole number"),
        ("combat.auto_engage.on=0..1", "switch"),
    ];
    for (range, cause) in cases {
        assert_says(&sweep(&rulebook, &[range]).err().unwrap(), &[cause]);
    }
}

#[test]
fn a_fit_is_the_smallest_change_as_an_ordinary_tuning_that_meets_the_targets() {
    let copy = Copy::of("baseline");
    copy.edit("scenario.ron", r#"when: FirstFight, from: 15, to: 25"#, "when: FirstFight, from: 0");
    let rulebook = Rulebook::open(GAMES, copy.path(), None).unwrap();
    assert_eq!(missed(&rulebook.load().unwrap()), ["Both Quests"]);
    let mut sweep = sweep(&rulebook, &["recipes.twist_rope.seconds=30..500", "units.soldier.hp=80..120"]).unwrap();
    let fit = sweep.fit(BUDGET).unwrap();
    let tuning = Tuning::parse(Document::decode("fit.ron", fit.tuning.as_bytes()).unwrap()).unwrap();
    // Six minutes, less the two Crafts that follow the Rope.
    let [change] = tuning.changes() else { panic!("{}", fit.tuning) };
    assert!(*change.key == *"recipes.twist_rope.seconds" && (300.0..=310.0).contains(&change.value.as_f64().unwrap()));
    assert_says(&change.why, &["At 30, it misses", "Both Quests"]);
    assert!(fit.meets_targets() && missed(&rulebook.source.load(&[&tuning]).unwrap()).is_empty());
}

#[test]
fn targets_can_refuse_a_grind_a_wait_and_gear_that_decides_nothing() {
    let copy = Copy::of("baseline");
    let bounds = "from: 0, max_deaths: 3, max_idle: 10, gear_decides: true";
    copy.edit("scenario.ron", "from: 360, to: 600, max_deaths: 3, gear_decides: false", bounds);
    assert_eq!(missed(&copy.scenario()), ["Both Quests: longest wait", "Both Quests: gear"]);
    copy.edit("units.ron", "hp: 60, damage: 10", "hp: 60, damage: 200");
    assert!(missed(&copy.scenario()).contains(&"Both Quests: deaths".into()));
}
