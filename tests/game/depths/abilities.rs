//! The ability tree, and what each ability does. She has 7 Attack, 1 Defence and 40 Health.

use serde_json::json;

use super::support::{depths, exact};
use crate::support::{assert_says, reloaded, through_a_file};

#[test]
fn levels_give_abilities_an_upgrade_needs_the_one_before_and_of_two_she_has_one() {
    assert_says(&depths().open().refuse("Do(Learn('sling'))"), &["no more yet", "level 2"]);
    let mut game = depths().with(json!({ "level": 7 })).open();
    assert_says(&game.refuse("Do(Learn('lead_shot'))"), &["upgrade of Sling"]);
    game.play("Do(Learn('sling')), Do(Learn('lead_shot')), Do(Learn('volley'))");
    assert_says(&game.refuse("Do(Learn('hammer'))"), &["chosen Volley instead"]);
    assert_says(&game.refuse("Do(Learn('sling'))"), &["already"]);
    assert_says(&game.play("Do(Learn('dash'))").refuse("Do(Learn('mend'))"), &["level 10"]);
    assert_eq!(game.read("/diver/abilities"), json!(["dash", "volley"]));
    assert_says(&game.play("Do(Dive(1))").refuse("Do(Use('mend'))"), &["not learned Mend"]);
}

#[test]
fn an_edit_keeps_her_abilities_and_one_that_is_gone_can_be_chosen_anew() {
    let saved = through_a_file(&depths().knowing(&["sling", "lead_shot", "mend"]).with(json!({ "level": 5 })).open());
    let mut same = reloaded(&depths().set("diver.sight", 6), saved.clone());
    assert_eq!((same.read("/diver/abilities"), same.depths().abilities_to_learn()), (json!(["lead_shot", "mend"]), 0));
    let mut renamed = reloaded(
        &depths().edit("diver.ron", "'sling': (", "'bow': (").edit("diver.ron", "after: 'sling'", "after: 'bow'"),
        saved,
    );
    assert_eq!((renamed.read("/diver/abilities"), renamed.depths().abilities_to_learn()), (json!(["mend"]), 2));
}

#[test]
fn the_steps_of_a_dash_take_no_time_and_touch_no_terrain() {
    let mut game = exact().knowing(&["dash"]).facing(&[("skeleton", 1, 1, 0)]);
    game.lay("starfire", -1, 0).lay("cobweb", -2, 0).play("Do(Use('dash'))").repeat("Step(Left)", 3);
    assert_eq!((game.enemy_places(), game.dive().turns, game.dive().health), (vec![[4, 0]], 0, 40));
    assert_eq!((game.repeat("Step(Left)", 1).enemy_places(), game.dive().turns), (vec![[4, 0]], 1));
    assert_says(&game.refuse("Do(Use('dash'))"), &["not ready", "13 turns"]);
}

#[test]
fn only_the_blow_that_ends_a_pounce_is_harder() {
    let scene = exact().knowing(&["dash", "long_dash", "pounce"]).set("enemies.kinds.skeleton.health", 100);
    let mut game = scene.facing(&[("skeleton", 1, 3, 0)]);
    // 250% of 7, less 1.
    assert_eq!(game.play("Do(Use('dash'))").repeat("Step(Right)", 4).hits(true), [(17, false), (6, false)]);
}

#[test]
fn the_sling_hits_the_nearest_or_the_chosen_enemy_in_range_and_then_recharges() {
    let scene = exact().still().knowing(&["sling"]);
    assert_says(&scene.facing(&[("skeleton", 1, 6, 0)]).refuse("Do(Use('sling'))"), &["within 5 tiles"]);
    let mut game = scene.facing(&[("skeleton", 1, 5, 0), ("skeleton", 1, -3, 2)]);
    let far = game.dive().floor.enemies[0].at;
    // 80% of 7, less 1.
    assert_eq!(game.play("Do(Use('sling'))").healths(), [18, 13]);
    game.repeat("Wait", 2).refuse("Do(Use('sling'))");
    assert_eq!(game.repeat("Wait", 1).play(&format!("Do(UseOn('sling', ({}, {})))", far.x, far.y)).healths(), [13, 13]);
    assert_says(&game.repeat("Wait", 3).refuse("Do(UseOn('sling', (2147483647, -2147483648)))"), &["no enemy"]);
}

#[test]
fn a_shot_passes_over_water_but_not_through_a_pillar_reeds_or_another_enemy() {
    for (tile, passes) in [("water", true), ("pillar", false), ("reeds", false)] {
        let mut game = exact().still().knowing(&["sling"]).facing(&[("skeleton", 1, 4, 0)]);
        let sling = game.lay(tile, 2, 0).depths().rules.find("sling").unwrap();
        assert_eq!(game.depths().target_of(sling, None).is_some(), passes, "{tile}");
    }
    let game = exact().knowing(&["sling"]).facing(&[("skeleton", 1, 4, 0), ("skeleton", 1, 2, 0)]);
    assert_eq!(game.depths().targets_of(game.depths().rules.find("sling").unwrap()).count(), 1);
}

#[test]
fn the_hammer_throws_a_small_enemy_into_starfire_and_leaves_a_large_one_standing() {
    let scene = exact().still().knowing(&["sling", "lead_shot", "hammer"]).set("enemies.kinds.skeleton.health", 100);
    let mut game = scene.facing(&[("skeleton", 1, 1, 0)]);
    // 130% of 7, less 1; and 20 on landing, and 20 for its turn there.
    assert_eq!(game.lay("starfire", 3, 0).play("Do(Use('sling'))").healths(), [52]);
    assert_eq!(game.enemy_places(), [[3, 0]]);
    assert_eq!(scene.facing(&[("ogre", 1, 1, 0)]).play("Do(Use('sling'))").enemy_places(), [[1, 0]]);
}

#[test]
fn frost_goes_through_defence_catches_neighbours_and_stuns_them() {
    let mut game =
        exact().knowing(&["frost"]).facing(&[("skeleton", 1, 1, 0), ("golem", 1, 2, 1), ("golem", 1, -6, 3)]);
    // 50% of 7 each.
    assert_eq!(game.play("Do(Use('frost'))").healths(), [14, 30, 34]);
    assert_eq!((game.repeat("Wait", 1).hits(false).len(), game.repeat("Wait", 1).hits(false).len()), (0, 1));
}

#[test]
fn mend_heals_with_no_potion_and_comes_back_by_kills_and_never_by_waiting() {
    let scene =
        exact().still().knowing(&["mend"]).set("enemies.kinds.rat.health", 1).set("enemies.kinds.rat.loot_chance", 0);
    let mut game = scene.facing(&[("rat", 1, 6, 3)]);
    assert_says(&game.refuse("Do(Use('mend'))"), &["unhurt"]);
    game.stage_dive().health = 10;
    assert_eq!(game.play("Do(Use('mend'))").dive().health, 20);
    assert_says(&game.repeat("Wait", 50).refuse("Do(Use('mend'))"), &["5 kills"]);
    for _ in 0..5 {
        game.station(&[("rat", 1, 1, 0), ("rat", 1, 6, 3)]).repeat("Step(Right)", 1);
    }
    assert_eq!(game.play("Do(Use('mend'))").dive().health, 30);
}

#[test]
fn vigour_readies_every_ability_and_stillness_stops_every_enemy_in_sight() {
    let mut game = exact().knowing(&["dash"]).facing(&[("skeleton", 1, 1, 0), ("skeleton", 1, -5, 0)]);
    assert_says(&game.fill_belt().refuse("Do(Drink('vigour'))"), &["Every ability is ready"]);
    game.play("Do(Drink('stillness')), Do(Use('dash')), Do(Drink('vigour')), Do(Use('dash'))").repeat("Wait", 3);
    assert_eq!((game.hits(false).len(), game.enemy_places()), (0, vec![[1, 0], [-5, 0]]));
    assert_eq!(game.repeat("Wait", 1).hits(false).len(), 1);
}
