//! The search for the best plan, and what `check` says of choices.

use std::path::Path;

use serde_json::json;
use testgame::internal::{
    app::GAMES,
    data::{Percent, Ticks, files::Document},
    games::strategy::{
        has_reached_goal,
        plan::{Part, Sequence, Terms},
    },
    playback::{Ending, Rulebook, Scenario, Script, WhatIf, headless},
    sim::{Order, Outfit},
    workbench::solve::{Budget, Choices, Search, Solution},
};

use crate::support::{Copy, Sandbox, Setup, assert_says};

/// Every plan that a test finds is also played as its script, to the end that was claimed.
#[track_caller]
pub(super) fn found(scenario: &Scenario, search: &Search) -> Solution {
    let solution = search.run(scenario);
    if let Some(time) = solution.time() {
        let document = Document::decode("plan.ron", solution.script("").as_bytes()).unwrap();
        let mut game = Sandbox::around(headless(scenario));
        let outcome = game.perform(Script::parse(&document, scenario).unwrap());
        assert_eq!((outcome.refusals.len(), outcome.timed_out, game.game().now()), (0, None, time));
        assert!(has_reached_goal(game.game()));
    }
    solution
}

#[track_caller]
fn best(scenario: &Scenario, terms: Terms) -> Solution {
    found(scenario, &Search { terms, ..Search::new(Budget::games(120)) })
}

fn seconds(solution: &Solution) -> Option<f64> {
    solution.time().map(Ticks::seconds)
}

pub(super) fn without(scenario: &Scenario, id: &str) -> Terms {
    Terms { forbidden: Part::find(&scenario.rules, &id.into()).unwrap(), ..Terms::default() }
}

pub(super) fn built_in(scenario: &str, tuning: Option<&str>) -> Scenario {
    Rulebook::open(GAMES, Path::new(scenario), tuning.map(Path::new)).unwrap().load().unwrap()
}

#[test]
fn the_baseline_takes_ninety_seconds_and_that_is_proved() {
    let solution = best(&Setup::baseline().scenario(), Terms::default());
    assert_eq!((seconds(&solution), solution.is_proven(), solution.best.deaths()), (Some(90.0), true, 0));
    assert_says(&solution.headline(), &["The best plan found in", "None can be quicker"]);
    assert_says(
        &solution.sentences().join(" "),
        &["1 T2 Metal Armor by 01:30", "Near camp", "Far camp", "Deer meadow"],
    );
}

/// Each time is a lower bound, by the reasoning beside it.
#[test]
fn it_is_within_two_percent_of_the_best_on_tunings_whose_best_is_known() {
    const AT_ONCE: (&str, f64) = ("recipes.*.seconds", 1.0);
    let cases: [(&[(&str, f64)], f64); 12] = [
        // Rope, T1 and T2 follow one another.
        (&[("recipes.*.seconds", 60.0)], 180.0),
        (&[("recipes.twist_rope.seconds", 75.0)], 135.0),
        // The same, with only just time for the hunt and both camps, or with Monsters that win a first fight.
        (&[("recipes.*.seconds", 20.0)], 60.0),
        (&[("recipes.*.seconds", 60.0), ("units.monster.hp", 130.0), ("units.monster.damage", 14.0)], 180.0),
        // The Ingot comes before T2.
        (&[("recipes.smelt_ingot.seconds", 100.0)], 130.0),
        (&[("recipes.smelt_ingot.seconds", 90.0), ("quests.production.count", 2.0)], 210.0),
        // The first raw material comes before its chain.
        (&[("storage.thatch", 0.0), ("buildings.thatch_field.generates.seconds", 45.0)], 135.0),
        (&[("storage.iron_ore", 0.0), ("buildings.iron_mine.generates.seconds", 120.0)], 180.0),
        // The Workshop waits for the first Rope, and then has two jobs for each Armor, even with a single slot.
        (&[("quests.production.count", 3.0)], 210.0),
        (&[("quests.production.count", 2.0), ("inventory.slots", 1.0)], 150.0),
        // The caster walks 62.5 m to have Monster 1 in range, at 4 m/s.
        (&[AT_ONCE, ("storage.leather", 1.0), ("units.monster.hp", 1.0), ("quests.aggressive.count", 1.0)], 15.625),
        // It walks 16.1 m, at 1 m/s, to have a Deer in range. T1 and T2 follow.
        (
            &[
                ("units.*.speed", 1.0),
                ("units.deer.hp", 1.0),
                ("recipes.*.seconds", 10.0),
                ("quests.aggressive.count", 1.0),
                ("map.spawns.monster_1.at.x", 20.0),
                ("units.monster.hp", 1.0),
            ],
            36.1,
        ),
    ];
    for (changes, least) in cases {
        let setup = changes.iter().fold(Setup::baseline(), |setup, &(key, value)| setup.set(key, value));
        let time = seconds(&found(&setup.scenario(), &Search::new(Budget::games(400))));
        assert!(time.is_some_and(|time| (least..=least * 1.02).contains(&time)), "{changes:?} took {time:?}");
    }
}

#[test]
fn a_time_that_no_bound_proves_is_only_the_best_found() {
    let solution = best(&Setup::baseline().set("recipes.*.seconds", 5).scenario(), Terms::default());
    assert!(!solution.is_proven());
    assert_says(&solution.headline(), &["The best plan found in 120 games", "a quicker one may exist"]);
}

#[test]
fn what_is_forbidden_is_not_used_and_what_is_required_is() {
    let scenario = Setup::baseline().scenario();
    for needed in ["forge", "twist_rope"] {
        let solution = best(&scenario, without(&scenario, needed));
        assert_eq!(seconds(&solution), None);
        assert_says(&solution.headline(), &["No plan that completes every Quest was found"]);
    }
    assert_eq!(seconds(&best(&scenario, without(&scenario, "iron_mine"))), Some(90.0));

    // The Workshop can start at 30 s, and then has three jobs.
    let required = Part::find(&scenario.rules, &"morale_flag".into()).unwrap();
    assert_eq!(seconds(&found(&scenario, &Search { required, ..Search::new(Budget::games(120)) })), Some(120.0));
}

#[test]
fn it_never_heals_by_equipping_unless_it_is_asked_to() {
    let setup = Setup::baseline().stocked().set("recipes.*.seconds", 1).set("items.*.hp_percent", 100);
    let scenario = setup.set("units.monster.hp", 300).scenario();
    let takes_gear_off = |heals| {
        let solution = best(&scenario, Terms { heals, ..Terms::default() });
        solution.best.orders.iter().any(|(_, order)| matches!(order, Order::Unequip(_)))
    };
    assert_eq!([false, true].map(takes_gear_off), [false, true]);
}

#[test]
fn a_slower_player_and_one_that_keeps_its_work_apart_take_longer() {
    let scenario = Setup::baseline().set("recipes.*.seconds", 10).scenario();
    let plain = best(&scenario, Terms::default()).time().unwrap();
    let handicaps = [
        Terms { reaction: Ticks(90), ..Terms::default() },
        Terms { waste: Percent(80), ..Terms::default() },
        Terms { sequence: Some(Sequence::AttackFirst), ..Terms::default() },
        Terms { sequence: Some(Sequence::PrepareFirst), ..Terms::default() },
    ];
    for terms in handicaps {
        assert!(best(&scenario, terms.clone()).time().unwrap() > plain, "{terms:?}");
    }
}

#[test]
fn it_recruits_and_chooses_to_win_a_scenario_that_it_has_never_seen() {
    let copy = Copy::of("baseline");
    copy.edit("units.ron", "hp: 60, damage: 10", "hp: 200, damage: 20").add(
        r#"// economy.ron, in buildings
        "barracks": (name: "Barracks", role: "Training", cost: { "timber": 2 }),
        // economy.ron, in recipes
        "drill": (name: "Drill", building: "barracks", seconds: 5, inputs: { "thatch": 1 }, output: "soldier"),
        // map.ron, in pads
        (9.5, -1),
        // scenario.ron, in quests
        "cull": (name: "Cull", goal: Defeat("deer"), count: 1, choices: [
            (name: "Rope", effects: [Give("rope", 1)]),
            (name: "Men", effects: [Spawn(kind: "soldier", count: 6, zone: "start")]),
        ]),
        // scenario.ron, in triggers
        "won": (when: All([Cleared("near_camp"), Cleared("far_camp")]), effects: [Win("Safe.")]),
        "lost": (when: Wiped, effects: [Lose("Fallen.")]),
        "#,
    );
    let scenario = copy.scenario();
    for (barred, used) in [("cull.2", "Recruit "), ("barracks", "Choose Men for the Cull")] {
        let solution =
            found(&scenario, &Search { terms: without(&scenario, barred), ..Search::new(Budget::games(80)) });
        assert_says(&solution.headline(), &["wins in"]);
        assert_says(&solution.sentences().join(" "), &[used]);
    }
}

#[test]
fn check_says_plainly_that_the_baselines_choices_cost_nothing() {
    let choices = Choices::of(&Setup::baseline().scenario());
    assert_says(
        &choices.to_string(),
        &["there is no choice between attacking and preparing", "It costs nothing to do without"],
    );
    let choices = serde_json::to_value(choices).unwrap();
    assert_eq!(choices["best_plan"]["seconds"], 90.0);
    let without = ["iron_mine", "sawmill", "iron_sword", "forge"].map(|id| choices["without"][id].clone());
    assert_eq!(without, [json!(90.0), json!(90.0), json!(90.0), json!(null)]);
    assert!(["prepare_first", "attack_first"].iter().all(|order| choices[order].as_f64() > Some(120.0)));
}

#[test]
fn the_balanced_tuning_takes_six_to_ten_minutes_needs_every_resource_building_and_is_decided_by_gear() {
    let scenario = built_in("baseline", Some("balanced"));
    let solution = found(&scenario, &Search::new(Budget::games(300)));
    assert!(seconds(&solution).is_some_and(|time| (360.0..=600.0).contains(&time)), "{}", solution.headline());
    let mut bounds = solution.judgements().into_iter().filter(|judgement| judgement.name.starts_with("Both Quests"));
    assert!(bounds.clone().count() == 3 && bounds.all(|judgement| judgement.is_met()));
    let far = solution.fights().into_iter().rfind(|fight| fight.summary.place == "Far camp").unwrap();
    let without_gear = WhatIf::of(&scenario, &far).run(Outfit::NoGear).unwrap().ending();
    assert_eq!((far.summary.ending, without_gear), (Ending::Won, Some(Ending::Lost)));
    for building in ["iron_mine", "forestry_lot", "thatch_field"] {
        assert!(seconds(&best(&scenario, without(&scenario, building))).is_none_or(|time| time > 600.0), "{building}");
    }
}

#[test]
fn the_trolls_yield_only_to_shields() {
    let scenario = built_in("trolls", None);
    let trolls =
        best(&scenario, Terms::default()).fights().into_iter().rfind(|it| it.summary.place == "Troll field").unwrap();
    assert_says(&WhatIf::of(&scenario, &trolls).verdict, &["Gear decided it"]);
    let useless = Copy::of("trolls").edit("economy.ron", "Armor: 95", "Armor: 1").scenario();
    assert_eq!(seconds(&found(&useless, &Search::new(Budget::games(24)))), None);
}
