//! `check` warns of content that cannot happen as it is written, and its bots give up and say where.

use serde_json::{Value, json};
use testgame::internal::{
    games::strategy::Style,
    playback::Scenario,
    sim::{Forecast, Thing},
    workbench::{Balance, Survey},
};

use super::support::{Copy, Scene, Setup, assert_says};

fn lint(scene: Scene) -> String {
    let scenario = scene.scenario();
    scenario.game.lint(&scenario.rules).join("\n")
}

fn balance_warnings(scenario: &Scenario) -> String {
    json!(Balance::of(scenario))["warnings"].to_string()
}

fn survey(scene: Scene) -> Value {
    json!(Survey::of(&scene.scenario()))
}

#[test]
fn the_campaign_and_depths_have_nothing_to_warn_of_on_any_seed() {
    for (name, seed) in (1..=10).map(|seed| ("campaign", seed)).chain([("depths", 1)]) {
        assert_eq!(lint(Scene::of(name).seed(seed)), "", "{name} {seed}");
    }
}

#[test]
fn a_condition_that_can_never_hold_is_named() {
    let with_step = |until: &str| {
        let step =
            format!("steps: {{ 'first': (chapter: 'last_harvest', segment: 'intro', goal: 'Wait', until: {until}),");
        lint(Scene::of("campaign").edit("story.ron", "steps: {", &step))
    };
    for (until, cause) in [
        ("Level(40)", "it needs level 40, and the highest is 30"),
        ("All([HasClass, Spent(30)])", "30 levels give 29"),
        ("Any([Level(31), Escorting('theano')])", "level 31"),
        ("Escorting('theano')", "no escort begins"),
    ] {
        assert_says(&with_step(until), &["story.steps.first.until can never hold", cause]);
    }
    assert_eq!(with_step("Any([Level(40), Level(30), Not(Level(40))])"), "");
    let bounty = Scene::of("campaign").edit("story.ron", "until: Cleared('well_thing')", "until: Level(40)");
    assert_says(&lint(bounty), &["story.bounties.", "level 40"]);
    let site = Scene::of("campaign").edit("zones.ron", "there: Heard('four_days')", "there: Level(40)");
    assert_says(&lint(site), &["zones.sites.", ".there can never hold"]);
    assert_says(&lint(Scene::of("campaign").set("hero.levels.cap", 3)), &["No class can ever be chosen"]);
}

#[test]
fn a_potion_that_cannot_be_had_or_packed_is_named() {
    let no_violet = Scene::of("depths").rename("('violet', ", "('amber', ");
    assert_says(&lint(no_violet), &["Invisibility Potion cannot be made: no Tier has any Violet Crystal", "Teleport"]);
    let heavy = Scene::of("depths").set("diver.weight_limit", 2);
    assert_eq!(lint(heavy), "Thunderbolt Potion can never be packed: it weighs 3, and she carries 2.");
    assert_says(&lint(Scene::of("depths").rename("('golem', ", "('rat', ")), &["Golem is never met"]);
}

#[test]
fn a_count_that_the_generator_cannot_place_is_named() {
    let crowded = Scene::of("depths").edit("dungeons.ron", "count: 3,", "count: 90,").edit(
        "dungeons.ron",
        "count: 5,",
        "count: 99,",
    );
    assert_says(&lint(crowded), &["Tier 1 asks for 90 enemies", "Tier 3 asks for 99 Crystals"]);
    let huge = Scene::of("campaign").edit(
        "zones.ron",
        "obstacles: [",
        "obstacles: [(model: 'stone', size: (90, 90), count: 40), ",
    );
    assert_says(&lint(huge), &["zones.areas.", "has room for"]);
}

#[test]
fn a_camp_that_was_moved_away_from_its_monsters_is_named() {
    let copy = Copy::of("baseline");
    let scenario = copy.edit("map.ron", "at: (72, 0), radius: 9", "at: (40, 0), radius: 9").scenario();
    assert_says(&balance_warnings(&scenario), &["Near camp has 5 of its guards outside it, such as Monster 1, 30 m"]);
}

#[test]
fn the_explorer_gives_up_a_fight_that_neither_side_can_win() {
    let stalemate = Scene::of("depths")
        .set("diver.damage.least", 0)
        .set("enemies.kinds.slime.defence", 20)
        .set("diver.stats.defence.first", 20);
    let survey = survey(stalemate);
    assert!(survey["trials"][0]["seconds"].as_f64().unwrap() <= 2.0 * 3600.0);
    assert_says(&survey["warnings"].to_string(), &["did not finish", "gave up at Tier", "fighting a Slime"]);
}

#[test]
fn no_bot_waits_out_a_recipe_that_ends_long_after_its_time() {
    let survey = survey(Scene::of("depths").set("recipes.health_potion.seconds", 1_000_000));
    assert!(survey["trials"][0]["seconds"].as_f64().unwrap() < 60.0);
    assert_says(&survey["warnings"].to_string(), &["Health Potion still needed 1000000 s"]);

    let costly = Setup::baseline().set("recipes.smelt_ingot.inputs.iron_ore", 4000);
    let mut game = costly.open();
    assert!(!game.autoplay(Style::Production));
    assert_eq!(game.tick(), 60 * 30);
    assert_says(
        &balance_warnings(&game.scenario()),
        &["gave up with the Production Quest at 0 of 1", "crafting needed 39980 s more"],
    );
}

#[test]
fn a_plan_has_as_few_steps_for_thousands_as_for_a_hundred_and_the_right_time() {
    for ore in [100, 4000] {
        let game = Setup::baseline().set("recipes.smelt_ingot.inputs.iron_ore", ore).set("storage.iron_ore", 0).open();
        let mut plan = Forecast::new(game.game());
        let ingot = Thing::Good(game.rules().goods.find("iron_ingot").unwrap());
        assert_eq!(plan.obtain(ingot, 2).unwrap().seconds(), f64::from(2 * ore * 10 + 30));
        assert!(plan.tasks().len() < 80);
    }
}
