//! GFR-046 and GFR-047: Monsters and Deer.

use bevy::math::Vec2;

use crate::support::{DEER, Sandbox, Setup, assert_near, for_at_most};

const HOME: Vec2 = Vec2::new(30.0, 40.0);

fn lone_monster() -> Setup {
    Setup::baseline().put("monster_1", 30.0, 40.0)
}

#[test]
fn gfr_046_a_monster_acquires_within_six_metres_and_not_a_centimetre_beyond() {
    assert_eq!(lone_monster().put("soldier_1", 36.0, 40.0).open().ticks(1).target("monster_1"), Some("soldier_1"));
    assert_eq!(lone_monster().put("soldier_1", 36.01, 40.0).open().ticks(300).at("monster_1"), HOME);
}

#[test]
fn gfr_046_it_takes_the_nearest_and_of_equals_the_lowest_id() {
    let between = |east| lone_monster().put("soldier_1", 25.0, 40.0).put("soldier_3", east, 40.0).open();
    assert_eq!(between(34.99).ticks(1).target("monster_1"), Some("soldier_3"));
    assert_eq!(between(35.0).ticks(1).target("monster_1"), Some("soldier_1"));
}

#[test]
fn gfr_046_it_keeps_its_target_until_that_falls_and_then_takes_the_next() {
    let mut game = lone_monster()
        .set("units.monster.hp", 10_000)
        .put("soldier_1", 26.0, 40.0)
        .put("melee_hero", 37.0, 40.0)
        .open();
    game.play("Attack(units: ['melee_hero'], target: 'monster_1'), WaitUntil(Defeated('soldier_1'), 30)");
    assert_eq!(game.hp("melee_hero"), (120, 120));
    assert_eq!(game.ticks(1).target("monster_1"), Some("melee_hero"));
}

#[test]
fn gfr_046_it_turns_back_at_ten_metres_and_ignores_everything_until_it_is_home() {
    let mut game = lone_monster().put("soldier_1", 34.0, 40.0).put("spellcasting_hero", 36.0, 47.0).open();
    game.play("Move(units: ['soldier_1'], to: (60, 40))").ticks(1);
    let mut farthest = 0.0_f32;
    let mut still = for_at_most(9000);
    while still(game.target("monster_1").is_some()) {
        farthest = farthest.max(game.ticks(1).at("monster_1").distance(HOME));
    }
    assert_near(farthest, 10.0, 0.01);

    game.play("Attack(units: ['spellcasting_hero'], target: 'monster_1'), WaitUntil(Hurt('monster_1'), 2), Stop(units: PARTY)");
    let mut still = for_at_most(9000);
    while still(game.at("monster_1") != HOME) {
        assert_eq!(game.ticks(1).target("monster_1"), None);
    }
    assert_eq!(game.play("Wait(30)").hp("monster_1"), (46, 60));
}

#[test]
fn gfr_046_a_shot_from_beyond_aggro_draws_that_monster_and_not_its_neighbour() {
    let mut game = lone_monster().put("monster_2", 28.0, 40.0).put("spellcasting_hero", 38.0, 40.0).open();
    game.play("Attack(units: ['spellcasting_hero'], target: 'monster_1')").ticks(1);
    assert_eq!(game.target("monster_1"), Some("spellcasting_hero"));
    game.play("WaitUntil(Hurt('spellcasting_hero'), 5)");
    assert_eq!((game.target("monster_2"), game.at("monster_2")), (None, Vec2::new(28.0, 40.0)));
}

#[test]
fn gfr_046_left_alone_monsters_do_nothing_at_all() {
    let mut game = Setup::baseline().put("monster_1", 0.0, -21.5).open();
    let units = game.place_all().state()["units"].clone();
    assert_eq!(game.play("Wait(300)").state()["units"], units);
    assert_eq!(game.state()["buildings"].as_object().unwrap().len(), 7);
}

/// Deer 1 in the middle of its zone, with a Soldier `apart` metres east of it.
fn stalked(apart: f64) -> Sandbox {
    Setup::baseline()
        .put("deer_1", -27.0, 12.0)
        .put("deer_2", -30.0, 4.0)
        .put("deer_3", -30.0, 20.0)
        .put("soldier_1", apart - 27.0, 12.0)
        .open()
}

#[test]
fn gfr_047_a_deer_flees_straight_away_from_five_metres_until_eight() {
    assert_eq!(stalked(5.01).ticks(90).at("deer_1"), Vec2::new(-27.0, 12.0));
    let mut game = stalked(5.0);
    let at = game.ticks(90).at("deer_1");
    assert_near(at.distance(Vec2::new(-30.0, 12.0)), 0.0, 0.005);
    assert_eq!(game.ticks(90).at("deer_1"), at);
}

#[test]
fn gfr_047_a_deer_stops_at_the_edge_of_its_zone_and_never_attacks() {
    let mut game = Setup::baseline().put("deer_1", -35.0, 12.0).put("soldier_1", -33.8, 12.0).open();
    assert_near(game.watch(10).at("deer_1").distance(Vec2::new(-37.0, 12.0)), 0.0, 0.01);
    assert!(DEER.iter().all(|deer| game.hits_by(deer).is_empty()));
}

#[test]
fn gfr_047_every_party_unit_can_catch_a_deer_in_the_worked_number_of_hits() {
    for (unit, hits) in [("melee_hero", 1), ("soldier_1", 2), ("spellcasting_hero", 2)] {
        let mut game = Sandbox::baseline();
        game.play(&format!("Attack(units: ['{unit}'], target: 'deer_1'), WaitUntil(Defeated('deer_1'), 30)"));
        assert_eq!(game.hits_by(unit).len(), hits);
    }
}
