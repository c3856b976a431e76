//! Enemies that sprint, shoot, block and fill several tiles; special attacks; and guardians.

use serde_json::json;
use testgame::internal::games::depths::rules::{Cell, Direction};

use super::support::exact;
use crate::support::{Sandbox, assert_says};

/// A wall across the room, three tiles east of her, with a door in line with her.
fn walled(game: &mut Sandbox) -> &mut Sandbox {
    [-3, -2, -1, 1, 2, 3].into_iter().fold(game, |game, south| game.lay("wall", 3, south))
}

#[test]
fn a_spider_sprints_up_to_her_in_one_turn_and_strikes_only_in_the_next() {
    let scene = exact().set("enemies.kinds.spider.speed", 10).set("enemies.kinds.spider.range", 5);
    let mut game = scene.facing(&[("spider", 1, 5, 0)]);
    assert_eq!((game.repeat("Wait", 1).enemy_places(), game.hits(false).len()), (vec![[1, 0]], 0));
    assert_eq!(game.repeat("Wait", 1).hits(false), [(5, false)]);
}

#[test]
fn an_archer_shoots_along_a_line_of_sight_and_must_walk_round_cover() {
    let mut game = exact().facing(&[("archer", 1, 5, 0)]);
    assert_eq!((game.repeat("Wait", 1).hits(false), game.enemy_places()), (vec![(4, false)], vec![[5, 0]]));
    for (tile, east) in [("pillar", 1), ("reeds", 1), ("reeds", 0)] {
        let mut game = exact().facing(&[("archer", 1, 5, 0)]);
        assert_eq!(game.lay(tile, east, 0).repeat("Wait", 1).hits(false), [], "{tile}");
    }
}

#[test]
fn a_golem_takes_the_door_on_her_way_to_the_stairs_and_holds_it() {
    let mut game = exact().facing(&[("golem", 1, 4, 1)]);
    walled(game.move_stairs(6));
    assert_eq!(game.repeat("Wait", 4).enemy_places(), [[3, 0]]);
    assert_eq!(game.repeat("Wait", 20).enemy_places(), [[3, 0]]);
    // With no door between them, it stands on the stairs.
    assert_eq!(exact().facing(&[("golem", 1, 4, 1)]).move_stairs(5).repeat("Wait", 20).enemy_places(), [[5, 0]]);
}

#[test]
fn a_large_enemy_does_not_fit_through_a_door_and_is_hit_on_any_of_its_tiles() {
    let scene = exact().set("diver.stats.health.first", 1000).set("enemies.kinds.ogre.range", 30);
    let nearest = |kind| (walled(&mut scene.facing(&[(kind, 1, 5, 0)])).repeat("Wait", 30).enemy_places())[0][0];
    assert_eq!([nearest("skeleton"), nearest("ogre")], [1, 4]);
    let mut game = exact().still().facing(&[("ogre", 1, -2, -1)]);
    assert_eq!(game.repeat("Step(Left)", 1).repeat("Step(Up)", 1).repeat("Step(Left)", 1).healths(), [30]);
}

#[test]
fn a_special_attack_shows_its_tiles_for_a_turn_however_fast_its_enemy_is() {
    for speed in [10, 100] {
        let slammed = |order| {
            let scene = exact().set("enemies.kinds.ogre.speed", speed).set("diver.stats.health.first", 1000);
            let mut game = scene.facing(&[("ogre", 1, 1, 0)]);
            game.repeat("Wait", 1);
            assert!(game.dive().is_marked(game.depths().state.at) && game.hits(false).is_empty());
            assert_eq!(game.read("/dive/enemies/0/marks").as_array().unwrap().len(), 12);
            // 220% of 8, less 1.
            game.repeat(order, 1).hits(false).contains(&(17, false))
        };
        assert_eq!([slammed("Wait"), slammed("Step(Left)")], [true, false], "at speed {speed}");
    }
}

#[test]
fn a_stun_breaks_off_a_special_attack() {
    let mut game = exact().knowing(&["frost"]).facing(&[("ogre", 1, 1, 0)]);
    game.repeat("Wait", 1).play("Do(Use('frost'))");
    assert_eq!((game.read("/dive/enemies/0/marks"), game.repeat("Wait", 3).hits(false)), (json!([]), vec![]));
}

#[test]
fn a_wisp_gives_her_two_turns_and_takes_its_friends_with_it() {
    let mut game = exact().set("enemies.kinds.slime.speed", 1).facing(&[("wisp", 1, 1, 0), ("slime", 1, 3, 1)]);
    game.repeat("Wait", 1).repeat("Step(Left)", 2);
    assert_eq!((game.healths(), game.dive().health, game.dive().xp), (vec![], 40, 9));
}

#[test]
fn a_toads_tongue_drags_her_to_it_and_a_sentry_shoves_her_into_starfire() {
    let mut game = exact().set("enemies.kinds.great_toad.speed", 10).facing(&[("great_toad", 1, 4, 0)]);
    assert_eq!(game.repeat("Wait", 2).enemy_places(), [[1, 0]]);
    let scene = exact().edit("enemies.ron", "chance: 60, does: Special('shove')", "does: Special('shove')");
    let mut game = scene.set("enemies.kinds.sentry.speed", 10).facing(&[("sentry", 1, 1, 0)]);
    // 120% of 9, less 1; and a fifth of 40.
    assert_eq!((game.lay("starfire", -3, 0).repeat("Wait", 2).dive().health, game.enemy_places()), (22, vec![[4, 0]]));
}

#[test]
fn a_leech_heals_by_what_it_bites_off() {
    // 15, less her 7, and its 6 less 1.
    assert_eq!(exact().facing(&[("leech", 1, 1, 0)]).repeat("Step(Right)", 1).healths(), [13]);
}

#[test]
fn summoned_enemies_are_few_and_worth_nothing() {
    let scene =
        exact().knowing(&["mend"]).set("diver.stats.health.first", 10_000).set("enemies.kinds.leech.health", 10_000);
    let mut game = scene.set("enemies.kinds.leech.loot_chance", 100).facing(&[("mire_mother", 1, -5, -2)]);
    let crystals = game.dive().floor.crystals.len();
    assert_eq!(game.repeat("Wait", 150).healths().len(), 1 + 4);
    game.stage_dive().floor.enemies[1].at = game.depths().state.at + Cell::X;
    game.stage_dive().floor.enemies[1].health = 1;
    game.stage_dive().floor.enemies.truncate(2);
    game.stage_dive().floor.enemies.remove(0);
    assert_eq!(game.play("Do(Use('mend')), Do(Step(Right))").read("/dive/recharging/mend"), 5);
    assert_eq!((game.healths(), game.dive().xp, game.dive().floor.crystals.len()), (vec![], 0, crystals));
}

#[test]
fn each_prize_is_sealed_until_its_guardian_falls_and_invisibility_hides_her_from_none() {
    for (tier, quest, prize) in [(8, "fukai", "the Heart"), (12, "numa", "the Pearl"), (16, "hoshi", "the Star")] {
        let mut game = exact().with(json!({ "cleared": tier - 1 })).set("diver.stats.health.first", 1000).open();
        game.play(&format!("Do(Dive({tier}))")).fill_belt().play("Do(Drink('invisibility'))");
        game.stage_dive().floor.enemies.truncate(1);
        let guardian = *game.depths().guardian().unwrap();
        game.stage().at = guardian.at - Cell::X;
        assert!(game.repeat("Wait", 2).depths().guardian().unwrap().is_alert, "{quest}");

        let stairs = game.dive().floor.stairs;
        let way = Direction::ALL.into_iter().find(|way| game.depths().is_free(stairs - way.step())).unwrap();
        let take = format!("Do(Step({way:?}))");
        game.stage().at = stairs - way.step();
        assert_says(&game.refuse(&take), &["A seal is on", prize, "Defeat the"]);

        game.stage_dive().floor.enemies[0].health = 1;
        game.stage().at = game.dive().floor.enemies[0].at - Cell::X;
        assert_says(&game.repeat("Step(Right)", 1).log(), &["The seal is broken"]);
        game.stage().at = stairs - way.step();
        assert_eq!(game.play(&take).quest(quest), "complete 1");
        assert_eq!(game.depths().state.is_finished(), tier == 16);
    }
}
