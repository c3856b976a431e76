//! `check`: the design's worked numbers, and its times against real games.

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};
use testgame::internal::{playback::Scenario, workbench::Balance};

use crate::support::{Copy, Setup, assert_says};

pub(super) fn figures(scenario: &Scenario) -> Value {
    serde_json::to_value(Balance::of(scenario)).unwrap()
}

fn check(setup: &Setup) -> Value {
    figures(&setup.scenario())
}

/// Some fields of each entry of a list.
fn rows(list: &Value, fields: &[&str]) -> Value {
    list.as_array()
        .unwrap()
        .iter()
        .map(|row| fields.iter().map(|&field| row[field].clone()).collect::<Value>())
        .collect()
}

#[test]
fn the_baselines_earliest_times_cadences_and_bottlenecks_are_the_designs() {
    let check = check(&Setup::baseline());
    assert_eq!(
        check["earliest"],
        json!({"iron_sword": 90.0, "t1_leather_armor": 60.0, "t2_metal_armor": 90.0, "morale_flag": 60.0})
    );
    let chains: Value = check["chains"].as_object().unwrap().values().cloned().collect();
    let expected = json!([
        [60.0, ["forge", "sawmill"], true],
        [30.0, ["ropery", "workshop"], true],
        [60.0, ["workshop"], true],
        [30.0, ["sawmill", "workshop"], true]
    ]);
    assert_eq!(rows(&chains, &["cadence", "bottleneck", "proven"]), expected);
    assert_eq!(check["chains"]["iron_sword"]["first_three"], json!([90.0, 150.0, 210.0]));
    let sets = rows(&check["sets"], &["items", "seconds"]);
    assert_eq!(sets[0], json!([["iron_sword", "t2_metal_armor"], 120.0]));
    assert_eq!(sets[3], json!([["iron_sword", "t2_metal_armor", "morale_flag"], 150.0]));
    assert_eq!(check["limited"], json!({"leather": 3}));
}

#[test]
fn the_baselines_hits_walks_and_findings_are_the_designs() {
    let check = check(&Setup::baseline());
    let kills = json!([
        ["melee_hero", "monster", 3, 2.4],
        ["spellcasting_hero", "monster", 5, 6.0],
        ["soldier", "monster", 4, 3.6],
        ["melee_hero", "deer", 1, 0.0],
        ["spellcasting_hero", "deer", 2, 1.5],
        ["soldier", "deer", 2, 1.2]
    ]);
    assert_eq!(rows(&check["hits_to_kill"], &["attacker", "target", "hits", "seconds"]), kills);
    let falls = json!([
        [120, 12],
        [126, 13],
        [90, 9],
        [100, 10],
        [105, 11],
        [110, 11],
        [105, 11],
        [115, 12],
        [110, 11],
        [115, 12],
        [120, 12]
    ]);
    assert_eq!(rows(&check["hits_to_fall"], &["max_hp", "hits"]), falls);

    let metres: Vec<_> =
        check["travel"].as_array().unwrap().iter().map(|trip| trip["metres"].as_f64().unwrap().round()).collect();
    assert_eq!((metres, &check["travel"][1]["seconds"]["melee_hero"]), (vec![30.0, 72.0, 106.0, 91.0], &json!(18.0)));
    assert_says(
        &check["findings"].to_string(),
        &[
            "T2 Metal Armor alone lets a Soldier survive no more hits than Iron Sword",
            "One Slash (21",
            "One Fireball (15",
            "before the first item",
        ],
    );
    assert_says(
        &check["warnings"].to_string(),
        &["Production Quest can be locked out: 3 × Morale Flag", "Morale Flag: a Soldier with Sword"],
    );
}

#[test]
fn what_cannot_be_made_or_done_is_warned_of_and_what_can_is_not() {
    let warnings = |setup: Setup| check(&setup)["warnings"].to_string();
    let no_leather = Setup::baseline().set("units.deer.loot.leather", 0);
    assert_eq!(check(&no_leather)["earliest"]["morale_flag"], Value::Null);
    assert_says(
        &warnings(no_leather),
        &["Morale Flag cannot be made: nothing gives Leather", "Production Quest cannot be completed"],
    );
    assert_says(
        &warnings(Setup::baseline().set("quests.aggressive.count", 11)),
        &["asks for 11 Monsters, and the party can defeat 10"],
    );
    assert_says(&warnings(Setup::baseline().set("storage.leather", 4)), &["7 × Morale Flag"]);
    assert_says(
        &warnings(Setup::baseline().set("units.monster.damage", 60)),
        &["Iron Sword: a Soldier survives no extra hit from a Monster."],
    );
    assert_eq!(warnings(Setup::baseline().set("units.deer.respawn_seconds", 5).set("units.monster.damage", 1)), "[]");
    assert_says(&figures(&Copy::of("baseline").scenario())["warnings"][0].to_string(), &["Milestone is not written"]);
}

#[test]
fn of_several_recipes_for_one_thing_the_best_is_planned_and_no_claim_is_made_that_it_is_proven() {
    let with_recipe = |rest: &str| {
        let recipe =
            format!(r#"recipes: {{ "other": (name: "Other", building: "ropery", output: "steel_blade", {rest}),"#);
        figures(&Copy::of("baseline").edit("economy.ron", "recipes: {", &recipe).scenario())["chains"]["iron_sword"]
            .clone()
    };
    let chains: Value = [
        r#"seconds: 5, inputs: { "leather": 4 }"#,
        r#"seconds: 70, inputs: { "iron_ore": 1 }"#,
        r#"seconds: 5, inputs: { "thatch": 1 }"#,
    ]
    .map(with_recipe)
    .into_iter()
    .collect();
    let expected =
        json!([[90.0, ["forge", "sawmill"], false], [90.0, ["forge", "sawmill"], false], [90.0, ["sawmill"], false]]);
    assert_eq!(rows(&chains, &["seconds", "bottleneck", "proven"]), expected);
    assert_eq!(check(&Setup::baseline().set("inventory.slots", 1))["sets"], json!([]));
}

/// Gives each job at its planned tick. None may be refused, and the last must end on time.
#[track_caller]
fn assert_plan_holds(setup: &Setup, plan: &Value, items: &[&str]) {
    let mut game = setup.open();
    let ticks = |seconds: &Value| (seconds.as_f64().unwrap() * 30.0).round() as u64;
    game.place_all();
    for job in plan["jobs"].as_array().unwrap() {
        let wait = ticks(&job["start"]) - game.tick();
        game.ticks(wait).play(&format!("Start(recipe: {})", job["recipe"]));
    }
    for item in items {
        game.play(&format!("WaitUntil(Holding('{item}'), 1000)"));
    }
    assert_eq!(game.tick(), ticks(&plan["seconds"]));
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    #[test]
    fn under_other_tunings_a_real_game_meets_each_time_exactly_and_a_built_in_player_never_beats_it(
        seconds in prop::collection::vec(1..40_u32, 12),
        counts in prop::collection::vec(1..3_u32, 3),
        ore in 0..3_u32,
    ) {
        let timers = [
            "recipes.smelt_ingot", "recipes.forge_steel_blade", "recipes.saw_plank", "recipes.form_hilt", "recipes.twist_rope",
            "recipes.iron_sword", "recipes.t1_leather_armor", "recipes.t2_metal_armor", "recipes.morale_flag",
            "buildings.iron_mine.generates", "buildings.forestry_lot.generates", "buildings.thatch_field.generates",
        ];
        let inputs = ["smelt_ingot.inputs.iron_ore", "morale_flag.inputs.plank", "t1_leather_armor.inputs.rope"];
        // Leather is in stock, since `check` counts no time for the hunt.
        let setup = Setup::baseline().set("storage.leather", 3).set("storage.iron_ore", ore);
        let setup = timers.iter().zip(seconds).fold(setup, |setup, (key, value)| setup.set(&format!("{key}.seconds"), value));
        let setup = inputs.iter().zip(counts).fold(setup, |setup, (key, value)| setup.set(&format!("recipes.{key}"), value));

        let check = check(&setup);
        for (item, plan) in check["chains"].as_object().unwrap() {
            prop_assert_eq!(&plan["proven"], true);
            assert_plan_holds(&setup, plan, &[item]);
        }
        for set in check["sets"].as_array().unwrap() {
            assert_plan_holds(&setup, set, &set["items"].as_array().unwrap().iter().filter_map(Value::as_str).collect::<Vec<_>>());
        }
        for trial in check["trials"].as_array().unwrap() {
            prop_assert!(trial["quests"]["production"].as_f64().unwrap() >= check["earliest"]["t2_metal_armor"].as_f64().unwrap());
        }
    }
}

#[test]
fn a_slow_mine_becomes_the_bottleneck_at_the_cadence_of_a_real_game() {
    let setup = Setup::baseline()
        .set("buildings.iron_mine.generates.seconds", 75)
        .set("storage.iron_ore", 0)
        .set("storage.hilt", 9);
    let chain = &check(&setup)["chains"]["iron_sword"];
    assert_eq!((&chain["bottleneck"], &chain["cadence"]), (&json!(["iron_mine"]), &json!(75.0)));
    let mut game = setup.open();
    game.place_all();
    for expected in chain["first_three"].as_array().unwrap() {
        game.play("WaitUntil(Stored('iron_ore', 1), 99), Start(recipe: 'smelt_ingot'), Wait(30), Start(recipe: 'forge_steel_blade')");
        game.play("Wait(30), Start(recipe: 'iron_sword')");
        assert_eq!(game.tick() as f64 / 30.0 + 30.0, expected.as_f64().unwrap());
    }
}

#[test]
fn under_another_tuning_hits_and_walks_are_those_of_a_real_game() {
    let setup =
        Setup::baseline().set("units.soldier.speed", 5.5).set("units.soldier.damage", 7).set("units.monster.damage", 3);
    let setup = setup.set("units.monster.guard.aggro", 0).put("soldier_1", 0.0, 0.0).put("monster_6", 56.5, 95.0);
    let setup = setup.set("map.zones.far_camp.at.x", 0).set("map.zones.far_camp.at.z", 80);
    let check = check(&setup);
    let mut game = setup.open();
    let walked = game.walk("soldier_1", 0.0, 80.0).tick() as f64 / 30.0;
    assert!((walked - check["travel"][2]["seconds"]["soldier"].as_f64().unwrap()).abs() < 0.05);

    game.play("Attack(units: ['soldier_1'], target: 'monster_6'), WaitUntil(Defeated('monster_6'), 99)");
    let hits = game.hits_by("soldier_1");
    let real = json!([hits.len(), (hits[hits.len() - 1].0 - hits[0].0) as f64 / 30.0]);
    assert_eq!(rows(&check["hits_to_kill"], &["hits", "seconds"])[2], real);
}
