//! What each ending of a dive keeps.

use serde_json::json;

use super::support::exact;
use crate::support::{Sandbox, Scene, assert_says};

/// She has 5 XP and 2 Red Crystals from before, and has now won 4 XP and a third, and used a Speed Potion of two.
fn midway() -> Sandbox {
    midway_in(exact())
}

fn midway_in(scene: Scene) -> Sandbox {
    let scene = scene.laden().set("enemies.kinds.rat.loot_chance", 0).set("enemies.kinds.rat.health", 7);
    let mut game = scene.facing(&[("rat", 1, -1, 0)]);
    game.stage().xp = 5;
    let pattern = game.dive().floor.enemies[0];
    game.drop_crystal("red", 0, 1).play("Do(Step(Left)), Do(Step(Down)), Do(Drink('speed'))");
    // For a test that needs another enemy.
    game.stage_dive().floor.enemies.push(pattern);
    game
}

fn kept(game: &mut Sandbox) -> (u64, u64, u64, u64, u64) {
    let number = |game: &mut Sandbox, pointer| game.read(pointer).as_u64().unwrap();
    let level = number(game, "/diver/level");
    let xp = number(game, "/diver/xp");
    let cleared = number(game, "/diver/cleared");
    (level, xp, cleared, game.stored("red"), game.stored("speed_potion"))
}

#[test]
fn crystals_and_xp_are_kept_only_at_the_stairs() {
    let mut game = midway();
    assert_eq!(kept(&mut game), (1, 5, 0, 2, 0));
    // 5 and 4, and 15 for the Tier, are 4 over the 20 of level 2.
    game.move_stairs(1).play("Do(Step(Right))");
    assert_eq!((kept(&mut game), game.read("/diver/unspent")), ((2, 4, 1, 3, 1), json!(1)));
    assert_says(&game.log(), &["Tier 1 cleared (19 XP and 1 Crystal kept)", "Level 2"]);
}

#[test]
fn death_loses_the_dives_crystals_and_xp_and_gives_back_every_potion() {
    let mut game = midway();
    game.station(&[("golem", 60, 1, 0)]).play("Do(Wait)");
    assert_eq!((game.read("/dive/ending"), kept(&mut game)), (json!("fell"), (1, 5, 0, 2, 2)));
    assert_says(&game.refuse("Do(Step(Left))"), &["over"]);
    assert_eq!(game.play("Do(Dive(1))").read("/dive/belt/speed"), 2);
    assert_eq!(game.dive().health, 40);
}

#[test]
fn leaving_loses_them_too_and_gives_back_every_potion_as_a_death_does_unless_the_files_do_not_say_so() {
    for (scene, speed_potions) in [(exact(), 2), (exact().edit("diver.ron", "leaving_returns_potions: true,", ""), 1)] {
        let mut game = midway_in(scene);
        game.play("Do(Leave), Do(Close)");
        assert_eq!(
            (game.read("/dive"), kept(&mut game), game.stored("attack_potion")),
            (json!(null), (1, 5, 0, 2, speed_potions), 2)
        );
    }
}

#[test]
fn the_stairs_of_a_cleared_tier_give_a_fifth() {
    let mut game = exact().open();
    let gains = [(); 2].map(|()| game.play("Do(Dive(1))").move_stairs(1).play("Do(Step(Right))").dive().xp);
    assert_eq!(gains, [15, 3]);
}

#[test]
fn nothing_is_crafted_packed_or_spent_below() {
    let mut game = exact().with(json!({ "level": 2 })).facing(&[]);
    for step in [
        "Start(recipe: 'health_potion')",
        "Do(Unpack('health'))",
        "Do(Spend(Attack))",
        "Do(Visit(Crafting))",
        "Do(Dive(1))",
    ] {
        assert_says(&game.refuse(step), &["below", "Reach the stairs"]);
    }
    game.play("Do(Leave), Start(recipe: 'health_potion')");
    assert_says(&game.refuse("Do(Dive(1))"), &["Cauldron is at work"]);
}

#[test]
fn any_tier_reached_can_be_chosen_and_an_easier_one_takes_no_depth_away() {
    let mut game = exact().with(json!({ "cleared": 3 })).open();
    assert_says(&game.refuse("Do(Dive(5))"), &["not reached Tier 5", "Clear Tier 4"]);
    game.play("Do(Dive(4)), Do(Leave), Do(Dive(1))").move_stairs(1).play("Do(Step(Right))");
    assert_eq!(game.play("Do(Dive(4))").read("/diver/cleared"), 3);
}
