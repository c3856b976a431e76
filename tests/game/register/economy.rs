//! GFR-012 to GFR-024, and GFR-066 to GFR-068: Storage, generation and jobs.

use std::collections::BTreeMap;

use bevy::input::keyboard::KeyCode;
use serde_json::json;

use crate::support::{Sandbox, Screen, Setup, assert_says};

/// The design's table: each Recipe's Building, inputs and output.
const RECIPES: [(&str, &str, &[&str], &str); 9] = [
    ("smelt_ingot", "forge", &["iron_ore"], "iron_ingot"),
    ("forge_steel_blade", "forge", &["iron_ingot"], "steel_blade"),
    ("saw_plank", "sawmill", &["timber"], "plank"),
    ("form_hilt", "sawmill", &["plank"], "hilt"),
    ("twist_rope", "ropery", &["thatch"], "rope"),
    ("iron_sword", "workshop", &["steel_blade", "hilt"], "iron_sword"),
    ("t1_leather_armor", "workshop", &["rope", "leather"], "t1_leather_armor"),
    ("t2_metal_armor", "workshop", &["t1_leather_armor", "iron_ingot"], "t2_metal_armor"),
    ("morale_flag", "workshop", &["leather", "plank"], "morale_flag"),
];

/// Only the four Buildings that work jobs, so that nothing comes in by itself.
fn works() -> Sandbox {
    let mut game = Setup::baseline().stocked().open();
    game.play(
        "Place(building: 'forge', pad: 1), Place(building: 'sawmill', pad: 2), Place(building: 'ropery', pad: 3),
         Place(building: 'workshop', pad: 4), Start(recipe: 't1_leather_armor'), Wait(30)",
    );
    game
}

/// Goods in Storage and finished items, by id.
fn holdings(game: &mut Sandbox) -> BTreeMap<String, i64> {
    let state = game.state();
    let mut counts: BTreeMap<_, _> = serde_json::from_value(state["storage"].clone()).unwrap();
    for slot in state["inventory"].as_array().unwrap().iter().filter(|slot| slot["state"] == "occupied") {
        *counts.entry(slot["item"].as_str().unwrap().into()).or_default() += 1;
    }
    counts
}

fn changed(mut counts: BTreeMap<String, i64>, things: &[&str], by: i64) -> BTreeMap<String, i64> {
    for &thing in things.iter() {
        *counts.entry(thing.into()).or_default() += by;
    }
    counts.retain(|_, count| *count != 0);
    counts
}

fn assert_conversions(recipes: &[(&str, &str, &[&str], &str)]) {
    for &(recipe, _, inputs, output) in recipes {
        let mut game = works();
        let expected = changed(changed(holdings(&mut game), inputs, -1), &[output], 1);
        assert_eq!(holdings(game.play(&format!("Start(recipe: '{recipe}'), Wait(60)"))), expected, "{recipe}");
    }
}

#[test]
fn gfr_012_one_buildings_output_is_anothers_input_on_the_same_tick() {
    let mut game = Setup::baseline().set("storage.leather", 1).open();
    game.place_all().play("Start(recipe: 'saw_plank'), Wait(30), Start(recipe: 'morale_flag')");
    assert_eq!((game.tick(), game.stored("plank")), (900, 0));
}

#[test]
fn gfr_013_a_resource_building_yields_every_ten_seconds_from_its_placement() {
    let mut game = Sandbox::baseline();
    game.play("Wait(25), Place(building: 'iron_mine', pad: 7)");
    for expected in 2..5 {
        assert_eq!(game.ticks(299).stored("iron_ore"), expected);
        assert_eq!(game.ticks(1).stored("iron_ore"), expected + 1);
    }
}

#[test]
fn gfr_014_a_fresh_game_has_two_ore_timber_and_thatch_and_nothing_else() {
    let state = Sandbox::baseline().state();
    let storage = json!({
        "iron_ore": 2, "timber": 2, "thatch": 2, "leather": 0, "iron_ingot": 0, "steel_blade": 0, "plank": 0, "hilt": 0, "rope": 0
    });
    assert_eq!(state["storage"], storage);
    assert!(state["inventory"].as_array().unwrap().iter().all(|slot| slot["state"] == "empty"));
}

#[test]
fn gfr_015_a_building_has_one_job_while_others_work_beside_it() {
    let mut game = works();
    game.play("Start(recipe: 'smelt_ingot'), Start(recipe: 'saw_plank'), Start(recipe: 'twist_rope'), Start(recipe: 'iron_sword')");
    for (recipe, ..) in RECIPES {
        assert_says(&game.refuse(&format!("Start(recipe: '{recipe}')")), &["is busy", "Wait 30 s"]);
    }
    game.play("Wait(30)");
    assert_eq!(["iron_ingot", "plank", "rope"].map(|good| game.stored(good)), [21, 21, 20]);
    assert_eq!(game.slot(2), "occupied iron_sword");
}

#[test]
fn gfr_016_every_job_lasts_exactly_thirty_seconds() {
    for (recipe, building, ..) in RECIPES {
        let mut game = works();
        game.ticks(7).play(&format!("Start(recipe: '{recipe}')"));
        assert_eq!(game.state()["buildings"][building]["remaining"], 30.0);
        assert_eq!(game.ticks(899).state()["buildings"][building]["job"], recipe);
        assert!(game.ticks(1).state()["buildings"][building]["job"].is_null(), "{recipe}");
    }
}

#[test]
fn gfr_017_starting_commits_every_input_and_cancelling_returns_it() {
    for (recipe, building, inputs, _) in RECIPES {
        let mut game = works();
        let before = holdings(&mut game);
        let inventory = game.state()["inventory"].clone();
        assert_eq!(holdings(game.play(&format!("Start(recipe: '{recipe}')"))), changed(before.clone(), inputs, -1));
        assert_eq!(holdings(game.ticks(899).play(&format!("Cancel(building: '{building}'), Wait(60)"))), before);
        assert_eq!(game.state()["inventory"], inventory, "{recipe}");
    }
}

#[test]
fn gfr_018_a_placed_building_shows_its_name_role_and_state() {
    let mut screen = Screen::baseline();
    screen.place_all().play("Start(recipe: 'smelt_ingot'), Wait(7)");
    screen.assert_shows(&[
        "Iron Mine · Resource",
        "+1 Iron Ore in 3 s",
        "Forestry Lot · Resource",
        "Thatch Field · Resource",
    ]);
    screen.assert_shows(&[
        "Forge · Processing",
        "Smelt Ingot, 23 s",
        "Sawmill · Processing",
        "Ropery · Processing",
        "is ready to start",
    ]);
    screen.assert_shows(&["Workshop · Crafting", "Idle: no Recipe can start"]);
}

#[test]
fn gfr_019_an_active_job_has_a_cancel_button() {
    let mut screen = Setup::baseline().stocked().screen();
    screen.place_all();
    for (building, recipe) in
        [("Forge", "Smelt Ingot"), ("Sawmill", "Form Hilt"), ("Ropery", "Twist Rope"), ("Workshop", "Morale Flag")]
    {
        let before = screen.press(building).assert_hides("Cancel").snapshot();
        assert_ne!(screen.press(&format!("Start {recipe}")).snapshot(), before);
        assert_eq!(screen.press(&format!("Cancel {recipe}")).snapshot(), before);
    }
}

#[test]
fn gfr_020_each_resource_building_yields_its_own_resource() {
    for (building, good) in [("iron_mine", "iron_ore"), ("forestry_lot", "timber"), ("thatch_field", "thatch")] {
        let mut game = Sandbox::baseline();
        let before = holdings(&mut game);
        assert_eq!(holdings(game.play(&format!("Place(building: '{building}', pad: 1)")).ticks(599)), {
            let mut once = before.clone();
            *once.get_mut(good).unwrap() += 1;
            once
        });
        assert_eq!(game.ticks(1).stored(good), 4);
    }
}

#[test]
fn gfr_021_each_deer_gives_one_leather_at_once() {
    let mut game = Sandbox::baseline();
    for (count, deer) in (1..).zip(["deer_1", "deer_2", "deer_3"]) {
        assert_eq!(game.defeat(&[deer]).stored("leather"), count);
    }
    assert!(!game.play("Wait(120)").is_alive("deer_1"));
}

#[test]
fn gfr_022_the_forge_turns_ore_into_an_ingot_and_that_into_a_blade() {
    assert_conversions(&RECIPES[..2]);
}

#[test]
fn gfr_023_timber_becomes_a_plank_then_a_hilt_and_thatch_becomes_rope() {
    assert_conversions(&RECIPES[2..5]);
}

#[test]
fn gfr_024_each_craft_consumes_its_two_inputs_for_one_item() {
    assert_conversions(&RECIPES[5..]);
}

#[test]
fn gfr_066_the_table_has_no_other_recipe_and_wood_is_called_timber() {
    let rules = Sandbox::baseline().rules();
    assert_eq!(
        rules.recipes.ids().map(|id| &**rules.recipes.key(id)).collect::<Vec<_>>(),
        RECIPES.map(|recipe| recipe.0)
    );
    let names: Vec<_> = rules.goods.iter().map(|(_, good)| &*good.name).collect();
    assert_eq!(
        names,
        ["Iron Ore", "Timber", "Thatch", "Leather", "Iron Ingot", "Steel Blade", "Plank", "Hilt", "Rope"]
    );
}

#[test]
fn gfr_067_the_chain_panel_shows_earliest_times_and_what_a_craft_delays() {
    let mut screen = Screen::baseline();
    screen.place_all();
    let text = screen.tap(KeyCode::KeyG).text();
    assert_says(
        &text,
        &["Iron Sword\nin 90 s\nSteel Blade, Hilt\nStart Smelt Ingot at the Forge.", "T1 Leather Armor\nin 60 s"],
    );
    assert_says(
        &text,
        &["T2 Metal Armor\nin 90 s", "Morale Flag\nin 60 s\nLeather, Plank\nHunt a Deer.\nIron Sword +30 s"],
    );

    let mut screen = Setup::baseline().stocked().screen();
    screen.place_all().play("Start(recipe: 'morale_flag'), Wait(10)");
    screen.tap(KeyCode::KeyG).assert_shows(&[
        "Iron Sword\nin 50 s",
        "Wait 20 s for the Workshop, then start",
        "0, next in 20 s",
        "19 in stock",
    ]);
}

#[test]
fn gfr_068_jobs_and_their_timers_go_on_during_a_fight() {
    let mut screen = Screen::baseline();
    screen.place_all().play("Start(recipe: 'twist_rope'), Attack(units: PARTY, target: 'monster_1'), Wait(19)");
    assert!(!screen.hits_by("melee_hero").is_empty());
    screen.tap(KeyCode::KeyF).press("Go to Near camp").settle().assert_shows(&["Twist Rope, 11 s"]);
    assert_eq!(screen.play("Wait(11)").stored("rope"), 1);
}
