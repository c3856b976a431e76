//! Levels, behaviours and loot.

use std::collections::BTreeSet;

use testgame::internal::games::depths::rules::{Cell, Stats};

use super::support::{depths, exact};

#[test]
fn a_level_defines_health_attack_speed_range_and_loot() {
    let game = depths().facing(&[("skeleton", 1, 5, 0), ("skeleton", 9, 5, 1)]);
    let [first, ninth] = [0, 1].map(|index| game.dive().floor.enemies[index].profile(game.depths().rules));
    assert_eq!(first.stats, Stats { health: 18, speed: 10, attack: 6, defence: 1 });
    // Eight levels of 12%, 2% and 9%.
    assert_eq!(ninth.stats, Stats { health: 35, speed: 12, attack: 10, defence: 1 });
    assert_eq!(
        [first, ninth].map(|it| (it.range, it.xp, it.loot_chance, it.loot_draws)),
        [(6, 7, 30, 1), (8, 24, 46, 3)]
    );
}

#[test]
fn it_roams_out_of_range_and_chases_and_attacks_within_it() {
    let mut game = depths().set("enemies.kinds.skeleton.range", 0).facing(&[("skeleton", 1, 6, 3)]);
    let places: BTreeSet<_> = (0..6).map(|_| game.repeat("Wait", 1).enemy_places()[0]).collect();
    assert!(places.len() > 1 && !game.dive().floor.enemies[0].is_alert);

    let mut game = depths().facing(&[("skeleton", 1, 6, 0)]);
    for east in (1..6).rev() {
        assert_eq!(game.repeat("Wait", 1).enemy_places(), [[east, 0]]);
    }
    assert_eq!((game.hits(false).len(), game.repeat("Wait", 1).hits(false).len()), (0, 1));
}

#[test]
fn it_chases_along_a_real_path_and_does_not_notice_her_through_a_wall() {
    // A wall between them, with its only gap three tiles to the south: eight steps to a tile beside her.
    let walled = |range| {
        let mut game = depths().set("enemies.kinds.skeleton.range", range).facing(&[("skeleton", 1, 2, 0)]);
        let at = game.depths().state.at;
        let wall = *game.depths().rules.tiles.wall;
        for south in -3..=2 {
            game.stage_dive().floor.ground.set(at + Cell::new(1, south), Some(wall));
        }
        game
    };
    assert!(!walled(7).repeat("Wait", 1).dive().floor.enemies[0].is_alert);
    assert_eq!(walled(8).repeat("Wait", 7).enemy_places(), [[0, 1]]);
}

#[test]
fn a_crowd_goes_round_its_fellows_to_surround_her() {
    let line: Vec<_> = (1..=4).map(|east| ("skeleton", 1, east, 0)).collect();
    let mut game = depths().set("diver.stats.health.first", 1000).facing(&line);
    let places: BTreeSet<_> = game.repeat("Wait", 12).enemy_places().into_iter().collect();
    assert_eq!(places, [[-1, 0], [0, -1], [0, 1], [1, 0]].into());
}

#[test]
fn it_loses_her_when_she_is_far_enough_ahead() {
    let mut game = depths().set("diver.stats.speed.first", 100).facing(&[("slime", 1, 4, 0)]);
    assert!(game.repeat("Wait", 1).dive().floor.enemies[0].is_alert);
    // Its range of 4 and its patience of 4 are 8 steps, and she is now 9 away.
    assert!(!game.repeat("Step(Left)", 6).repeat("Wait", 9).dive().floor.enemies[0].is_alert);
}

#[test]
fn a_hurt_rat_runs_and_a_new_behaviour_needs_only_data() {
    let always = exact().edit("enemies.ron", "chance: 50, does: Flee", "does: Flee");
    assert_eq!(always.facing(&[("rat", 1, 1, 0)]).repeat("Wait", 1).hits(false).len(), 1);
    // 3 of its 10 health are left.
    let mut game = always.facing(&[("rat", 1, 1, 0)]);
    let [east, south] = game.repeat("Step(Right)", 1).repeat("Wait", 1).enemy_places()[0];
    assert_eq!((east.abs() + south.abs(), game.hits(false).len()), (3, 0));

    let shy = "behaviours: { 'shy': [(when: [Within(2)], does: Flee), (when: [Alert], does: Rest)],";
    let scene = exact().edit("enemies.ron", "behaviours: {", shy).edit(
        "enemies.ron",
        "behaviour: 'coward'",
        "behaviour: 'shy'",
    );
    let [east, south] = scene.facing(&[("rat", 1, 1, 0)]).repeat("Wait", 10).enemy_places()[0];
    assert_eq!(east.abs() + south.abs(), 3);
}

#[test]
fn a_defeat_gives_xp_and_may_drop_a_crystal_where_it_fell() {
    for (chance, drops) in [(0, 0), (100, 1)] {
        let mut game = exact().set("enemies.kinds.slime.loot_chance", chance).facing(&[("slime", 1, 1, 0)]);
        let before = game.dive().floor.crystals.len();
        let east = game.depths().state.at + Cell::X;
        let dive = game.repeat("Step(Right)", 2).dive();
        assert_eq!((dive.floor.enemies.len(), dive.xp, dive.floor.crystals.len() - before), (0, 4, drops));
        assert_eq!(dive.crystal_at(east).iter().count(), drops);
    }
}

#[test]
fn no_enemy_wanders_into_the_first_room() {
    // One that noticed her from the door would come in.
    let mut game = depths().set("enemies.kinds.slime.range", 0).set("enemies.kinds.rat.range", 0).open();
    game.play("Do(Dive(1))");
    for _ in 0..1500 {
        let floor = &game.repeat("Wait", 1).dive().floor;
        assert!(floor.enemies.iter().all(|enemy| !floor.is_in_first_room(enemy.at)));
    }
}
