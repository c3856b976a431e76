//! The Potions of the first dungeon.

use serde_json::json;

use super::support::{POTIONS, depths, exact};
use crate::support::assert_says;

#[test]
fn each_is_crafted_from_crystals_through_the_cores_recipes() {
    let costs = [
        ["red", "red"],
        ["green", "green"],
        ["red", "green"],
        ["green", "blue"],
        ["blue", "violet"],
        ["blue", "amber"],
        ["amber", "violet"],
    ];
    for (potion, cost) in POTIONS.into_iter().zip(costs) {
        let count = if cost[0] == cost[1] { 2 } else { 1 };
        let bare = depths().set("storage.red", 0).set("storage.health_potion", 0);
        let mut game = cost.iter().fold(bare, |scene, good| scene.set(&format!("storage.{good}"), count)).open();
        let start = format!("Start(recipe: '{potion}_potion')");
        game.play(&start).play("Wait(0.1)");
        assert_eq!((game.stored(&format!("{potion}_potion")), cost.map(|good| game.stored(good))), (1, [0, 0]));
        assert_says(&game.refuse(&start), &["Crystal, have 0", "Tier"]);
    }
}

#[test]
fn health_heals_half_takes_a_turn_and_is_never_wasted_on_the_unhurt() {
    let mut game = exact().laden().facing(&[("skeleton", 1, 1, 0)]);
    assert_says(&game.refuse("Do(Drink('health'))"), &["unhurt"]);
    // Five hits of 5 leave 15; it heals 20, and she takes another.
    assert_eq!(game.repeat("Wait", 5).repeat("Drink('health')", 1).dive().health, 30);
    assert_eq!(game.repeat("Drink('health')", 1).dive().health, 35);
    assert_says(&game.refuse("Do(Drink('health'))"), &["no Health Potion"]);
}

#[test]
fn speed_attack_and_defence_raise_their_stat_for_thirty_of_her_turns() {
    for (potion, own, raised) in [("speed", 10, 20), ("attack", 7, 15), ("defence", 1, 6)] {
        let mut game = depths().laden().facing(&[]);
        let drink = format!("Drink('{potion}')");
        let stat = format!("/diver/stats/{potion}");
        assert_eq!(game.repeat(&drink, 1).repeat("Wait", 29).read(&stat), raised);
        assert_eq!(game.repeat("Wait", 1).read(&stat), own);
    }
    let tough = exact().laden().set("enemies.kinds.skeleton.health", 100).set("enemies.kinds.skeleton.attack", 9);
    let fight = |potion: &str| {
        let mut game = tough.facing(&[("skeleton", 1, 1, 0)]);
        game.repeat(&format!("Drink('{potion}')"), 1).repeat("Step(Right)", 3);
        [true, false].map(|are_hers| game.hits(are_hers).into_iter().map(|hit| hit.0).collect::<Vec<_>>())
    };
    assert_eq!(fight("speed"), [vec![6; 3], vec![8; 2]]);
    assert_eq!(fight("attack"), [vec![14; 3], vec![8; 4]]);
    assert_eq!(fight("defence"), [vec![6; 3], vec![3; 4]]);
}

#[test]
fn a_second_of_a_kind_lasts_longer_and_is_no_stronger() {
    let mut game = depths().laden().facing(&[]);
    game.repeat("Drink('attack')", 2);
    assert_eq!((game.read("/diver/stats/attack"), game.read("/dive/effects")), (json!(15), json!({ "attack": 59 })));
}

#[test]
fn invisibility_makes_enemies_lose_her_until_she_attacks() {
    let still = exact().laden().edit("enemies.ron", "(chance: 60, does: Roam),", "");
    let mut game = still.facing(&[("skeleton", 1, 1, 0)]);
    game.repeat("Wait", 1).repeat("Drink('invisibility')", 1).repeat("Wait", 40);
    assert_eq!((game.hits(false).len(), game.repeat("Wait", 1).hits(false).len()), (1, 2));
    game.repeat("Drink('invisibility')", 1).repeat("Step(Right)", 1);
    assert_eq!((game.hits(false).len(), game.read("/dive/effects")), (3, json!({})));
}

#[test]
fn a_thunderbolt_strikes_the_cells_around_her_and_no_others() {
    let golems = [("golem", 1, 1, 0), ("golem", 1, -2, 2), ("golem", 1, 3, 0), ("rat", 1, 0, -2)];
    let mut game = exact().laden().facing(&golems);
    // 250% of 7 is 18, less 3 defence, of 34.
    let dive = game.repeat("Drink('thunderbolt')", 1).dive();
    assert_eq!(
        (dive.floor.enemies.iter().map(|enemy| enemy.health).collect::<Vec<_>>(), dive.xp),
        (vec![19, 19, 34], 4)
    );
    assert_says(&game.station(&[("golem", 1, 3, 0)]).refuse("Do(Drink('thunderbolt'))"), &["within 2 tiles"]);
}

#[test]
fn a_teleport_escapes_a_horde() {
    for seed in 0..10 {
        let mut game = depths().seed(seed).laden().facing(&[
            ("rat", 1, 1, 0),
            ("rat", 1, -1, 0),
            ("rat", 1, 0, 1),
            ("rat", 1, 0, -1),
        ]);
        let view = game.repeat("Wait", 1).repeat("Drink('teleport')", 1).depths();
        let dive = view.under_way().unwrap();
        let steps = view.ground().steps_from([view.state.at], 999, |it| view.is_walkable(it));
        // 12 steps, less the one that each has taken since.
        assert!(dive.floor.enemies.iter().all(|enemy| steps.get(enemy.at) >= Some(11) && !enemy.is_alert));
    }
}
