//! Extension Milestones, and the example extension.

use std::{fs, path::Path};

use bevy::prelude::*;
use serde_json::json;
use testgame::internal::{app::GAMES, games::strategy::Style, playback::Source};

use super::{
    balance::figures,
    reports::{page, words},
};
use crate::support::{Copy, Screen, Tape, assert_says};

/// The Baseline's own files, which have no Milestone.
fn without_milestone() -> Copy {
    let copy = Copy::of("baseline");
    fs::write(copy.path().join("scenario.ron"), include_str!("../../../assets/baseline/scenario.ron")).unwrap();
    copy
}

#[test]
fn gfr_075_any_scenario_but_the_baseline_needs_a_milestone_with_all_five_fields() {
    let fields = ["hypothesis", "smallest_scope", "success_criteria", "counter_metrics", "baseline_relationship"];
    let copy = without_milestone();
    assert!(copy.edit("units.ron", "hp: 100,", "hp: 100.0, // The same.\n").load().is_ok());
    let fault = copy.edit("units.ron", "hp: 100.0", "hp: 101").load().err().unwrap().to_string();
    assert_says(&fault, &["scenario.ron", "Extension Milestone (GFR-075)"]);
    assert_says(&fault, &fields);

    for field in fields {
        let (left_out, blank) = (format!("// {field}:"), format!("{field}: \" \", //"));
        for edit in [left_out, blank] {
            let fault = Copy::of("baseline").edit("scenario.ron", &format!("{field}:"), &edit).load().err().unwrap();
            assert_says(&fault.to_string(), &["scenario.ron:", field]);
        }
    }
}

#[test]
fn gnfr_011_the_example_is_played_checked_and_reported_from_data_alone() {
    let (mut game, tape) = Tape::of_built_in("trolls");
    assert!(game.autoplay(Style::Production));
    game.end();
    let expected =
        ["Quarry|00:00|", "Tower Shield, ", "Slate: ", "Troll field: won in", "Shieldwall Quest", "Counter-metrics"];
    assert_says(&words(&page([tape.recording()])), &expected);

    let check = figures(&Copy::of("trolls").scenario());
    assert_eq!(
        (&check["earliest"]["tower_shield"], &check["chains"]["tower_shield"]["bottleneck"]),
        (&json!(90.0), &json!(["iron_mine"]))
    );
}

#[test]
fn gnfr_011_the_examples_shield_is_a_real_trade_off() {
    let check = figures(&Copy::of("trolls").scenario());
    let falls = |attacker: &str, gear: &[&str]| {
        let mut falls = check["hits_to_fall"].as_array().unwrap().iter();
        let fall =
            falls.find(|fall| fall["unit"] == "soldier" && fall["attacker"] == attacker && fall["gear"] == json!(gear));
        fall.unwrap()["hits"].as_u64().unwrap()
    };
    let shield = ["tower_shield"];
    let others = ["iron_sword", "t2_metal_armor"];
    // For the same two Iron: only the Shield helps against Trolls, and only the Armor ends a Quest.
    assert_eq!([falls("troll", &[]), falls("troll", &others), falls("troll", &shield)], [1, 1, 15]);
    let both = check["sets"]
        .as_array()
        .unwrap()
        .iter()
        .find(|set| set["items"] == json!(["t2_metal_armor", "tower_shield"]))
        .unwrap();
    assert!(both["seconds"].as_f64() > check["earliest"]["t2_metal_armor"].as_f64());
}

#[test]
fn gnfr_011_the_example_appears_in_the_hud() {
    let mut screen = Screen::of(Source::open(GAMES, Path::new("trolls")).unwrap().load(&[]).unwrap());
    screen.assert_shows(&["Slate", "Quarry", "Shieldwall Quest", "Defeat 3 Trolls", "Troll field"]);
    screen.press("Workshop").assert_shows(&["Tower Shield"]);
    screen.tap(KeyCode::KeyG).assert_shows(&["Tower Shield", "Slate"]);
}
