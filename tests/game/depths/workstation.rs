//! Walking to the stations, the loadout and points.

use serde_json::json;
use testgame::internal::games::depths::rules::Stats;

use super::support::depths;
use crate::support::{Sandbox, assert_says};

#[test]
fn walking_into_a_station_opens_it_and_walking_away_closes_it() {
    for (way, back, steps, station) in [
        ("Left", "Right", 4, "Crafting"),
        ("Up", "Down", 3, "Loadout"),
        ("Right", "Left", 4, "Points"),
        ("Down", "Up", 3, "WayDown"),
    ] {
        let mut game = depths().open();
        assert_eq!(game.repeat(&format!("Step({way})"), steps - 1).read("/diver/visiting"), json!(null));
        assert_eq!(game.repeat(&format!("Step({way})"), 1).read("/diver/visiting"), station);
        assert_eq!(game.repeat(&format!("Step({back})"), 1).read("/diver/visiting"), json!(null));
    }
}

fn packed(game: &Sandbox) -> Vec<u32> {
    game.depths().packed()
}

#[test]
fn the_loadout_has_a_weight_limit_and_takes_only_what_she_owns() {
    let mut game = depths().set("storage.thunderbolt_potion", 5).set("storage.speed_potion", 1).open();
    // 2 for the Health Potion, and twice 3, of 10.
    game.repeat("Pack('thunderbolt')", 2);
    assert_says(&game.refuse("Do(Pack('thunderbolt'))"), &["weighs 3", "room for 2"]);
    assert_says(&game.repeat("Pack('speed')", 1).refuse("Do(Pack('speed'))"), &["No Speed Potion", "Craft"]);
    assert_says(&game.refuse("Do(Unpack('attack'))"), &["No Attack Potion is packed"]);
    game.play("Do(Unpack('health')), Do(Pack('thunderbolt')), Do(Dive(1))");
    assert_eq!((game.dive().belt.clone(), game.stored("thunderbolt_potion")), (vec![0, 1, 0, 0, 0, 3, 0, 0, 0], 2));
}

/// She has packed and used up her one Speed Potion.
fn out_of_speed() -> Sandbox {
    let mut game =
        depths().set("storage.speed_potion", 1).set("storage.green", 2).set("storage.attack_potion", 5).open();
    game.play("Do(Pack('speed')), Do(Dive(1)), Do(Drink('speed'))").move_stairs(1).play("Do(Step(Right))");
    game
}

#[test]
fn the_loadout_remembers_the_last_choice_even_of_a_potion_that_has_run_out() {
    let mut game = out_of_speed();
    game.play("Do(Pack('attack'))");
    assert_eq!(packed(&game), [1, 0, 1, 0, 0, 0, 0, 0, 0]);
    assert_eq!(packed(game.play("Start(recipe: 'speed_potion'), Wait(1)")), [1, 1, 1, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn a_potion_that_has_run_out_gives_up_its_room_to_a_later_choice() {
    let mut game = out_of_speed();
    game.repeat("Pack('attack')", 4);
    assert_eq!(packed(game.play("Start(recipe: 'speed_potion'), Wait(1)")), [1, 0, 4, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn each_level_gives_one_point_for_any_of_four_stats() {
    let mut game = depths().with(json!({ "level": 5 })).open();
    assert_eq!(game.depths().stats(), Stats { health: 40, speed: 10, attack: 7, defence: 1 });
    game.play("Do(Spend(Health)), Do(Spend(Speed)), Do(Spend(Attack)), Do(Spend(Defence))");
    assert_eq!(game.depths().stats(), Stats { health: 50, speed: 12, attack: 9, defence: 2 });
    assert_says(&game.refuse("Do(Spend(Health))"), &["no point"]);
}

#[test]
fn it_gives_up_no_more_room_than_is_needed() {
    let scene = depths().with(json!({ "loadout": { "health": 5 }, "storage": { "red": 10, "speed_potion": 1 } }));
    let mut game = scene.open();
    game.play("Do(Pack('speed'))").play(&"Start(recipe: 'health_potion'), Wait(1),".repeat(5));
    assert_eq!(packed(&game), [4, 1, 0, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn a_crafted_potion_is_packed_if_it_fits() {
    let mut game = depths().set("storage.red", 12).open();
    let packed = [(); 6].map(|()| packed(game.play("Do(Craft('health')), Wait(0.1)"))[0]);
    assert_eq!((packed, game.stored("health_potion")), ([2, 3, 4, 5, 5, 5], 7));
    assert_says(&game.refuse("Do(Craft('health'))"), &["Red Crystal, have 0"]);
}
