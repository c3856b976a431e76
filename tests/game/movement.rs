//! Movement in the cases where strategy games go wrong.

use bevy::math::Vec2;
use testgame::internal::sim::Intent;

use super::support::{MONSTERS, PARTY, Sandbox, Setup};

/// Fails unless the party has no orders left and does not move for two seconds.
#[track_caller]
fn assert_at_rest(game: &mut Sandbox) {
    let places = PARTY.map(|unit| game.at(unit));
    for unit in PARTY {
        assert_eq!(game.game().unit(game.id(unit)).intent, Intent::Idle, "{unit} at {}", game.at(unit));
    }
    game.watch(2);
    assert_eq!(PARTY.map(|unit| game.at(unit)), places);
}

fn farthest_from(game: &Sandbox, point: Vec2) -> f32 {
    PARTY.iter().map(|unit| game.at(unit).distance(point)).fold(0.0, f32::max)
}

#[test]
fn two_units_that_meet_head_on_swap_places() {
    let mut game = Setup::baseline().put("soldier_1", 10.0, 40.0).put("soldier_2", 20.0, 40.0).open();
    game.play("Move(units: ['soldier_1'], to: (20, 40)), Move(units: ['soldier_2'], to: (10, 40))").watch(4);
    assert_eq!([game.at("soldier_1"), game.at("soldier_2")], [Vec2::new(20.0, 40.0), Vec2::new(10.0, 40.0)]);
}

#[test]
fn two_groups_pass_through_each_other_in_a_lane() {
    let mut game = Sandbox::baseline();
    let heroes = "['melee_hero', 'spellcasting_hero']";
    let soldiers = "['soldier_1', 'soldier_2', 'soldier_3']";
    game.place_all()
        .play(&format!("Move(units: {heroes}, to: (-12, -13.2)), Move(units: {soldiers}, to: (12, -13.2)), Wait(15)"));
    game.play(&format!("Move(units: {heroes}, to: (12, -13.2)), Move(units: {soldiers}, to: (-12, -13.2))")).watch(9);
    assert!(
        PARTY[..2].iter().all(|unit| game.at(unit).x > 10.0) && PARTY[2..].iter().all(|unit| game.at(unit).x < -10.0)
    );
    assert_at_rest(&mut game);
}

#[test]
fn a_group_gathers_about_its_point_with_the_caster_behind() {
    let mut game = Sandbox::baseline();
    game.play("Move(units: PARTY, to: (30, 0))").watch(10);
    assert!(farthest_from(&game, Vec2::new(30.0, 0.0)) < 1.5);
    assert!(PARTY.iter().all(|unit| game.at(unit).x >= game.at("spellcasting_hero").x - 0.1));
    assert_at_rest(&mut game);
}

#[test]
fn units_sent_one_by_one_to_the_same_point_all_settle() {
    let mut game = Sandbox::baseline();
    for unit in PARTY {
        game.play(&format!("Move(units: ['{unit}'], to: (10, 10))"));
    }
    assert!(farthest_from(game.watch(7), Vec2::splat(10.0)) < 2.0);
    assert_at_rest(&mut game);
}

#[test]
fn a_place_that_cannot_be_reached_is_approached_as_near_as_can_be() {
    for (to, nearest, slack) in
        [((4.5, -9.0), (4.5, -9.0), 4.5), ((-500.0, 0.0), (-42.0, 0.0), 3.0), ((-1e8, -1e8), (-42.0, -24.0), 4.0)]
    {
        let mut game = Sandbox::baseline();
        game.place_all().play(&format!("Move(units: PARTY, to: {to:?})")).watch(20);
        assert!(farthest_from(&game, nearest.into()) < slack, "{to:?}");
        assert_at_rest(&mut game);
    }
}

#[test]
fn a_building_placed_across_the_way_or_on_the_goal_is_walked_round() {
    let mut game = Setup::baseline().put("soldier_1", -22.0, -9.0).open();
    game.play("Move(units: ['soldier_1'], to: (22, -9)), Move(units: ['soldier_2'], to: (0, -17.5)), Wait(1)")
        .place_all()
        .watch(15);
    assert_eq!(game.at("soldier_1"), Vec2::new(22.0, -9.0));
    assert!(game.at("soldier_2").distance(Vec2::new(0.0, -17.5)) < 3.3);
    assert_at_rest(&mut game);
}

#[test]
fn the_way_round_buildings_is_never_much_longer_than_it_must_be() {
    let mut game = Sandbox::baseline();
    game.place_all().play("Move(units: PARTY, to: (0, 20)), Wait(10)");
    let stops = [
        (-25.0, -9.0),
        (25.0, -17.5),
        (-4.5, -13.2),
        (13.5, -4.0),
        (-9.0, -22.0),
        (4.5, -5.0),
        (60.0, -20.0),
        (-30.0, -17.0),
    ];
    for (x, z) in stops {
        let straight = game.at("soldier_1").distance(Vec2::new(x, z));
        let start = game.tick();
        let walked = (game.walk("soldier_1", x, z).tick() - start) as f32 / 30.0 * 3.5;
        assert!(walked < straight * 1.15 + 3.0, "{walked} m for {straight} m to ({x}, {z})");
    }
}

#[test]
fn the_nearer_side_of_a_building_is_taken() {
    let mut game = Sandbox::baseline();
    let start = game.place_all().walk("soldier_1", 0.0, -7.0).tick();
    assert!(game.walk("soldier_1", 8.0, -6.0).tick() - start < 78, "the way south is under 9 m");
}

#[test]
fn a_unit_jostled_at_a_corner_comes_to_rest() {
    let mut game = Sandbox::baseline();
    game.place_all().play("Move(units: PARTY, to: (-3.1, -13.5))").watch(12);
    assert!(farthest_from(&game, Vec2::new(-3.1, -13.5)) < 3.0);
    assert_at_rest(&mut game);
}

#[test]
fn a_deer_between_two_threats_stands_still() {
    let mut game = Sandbox::baseline();
    game.play("Move(units: ['soldier_1'], to: (-36, 4)), Move(units: ['soldier_2'], to: (-32, 18)), Move(units: ['soldier_3'], to: (-25, 9))");
    let units = game.play("Wait(30)").state()["units"].clone();
    assert_eq!(game.ticks(1).state()["units"], units);
}

#[test]
fn idle_friends_who_fill_a_lane_step_aside() {
    let wall = Setup::baseline().put("soldier_2", -1.2, -9.0).put("soldier_3", 0.0, -9.0).put("melee_hero", 1.2, -9.0);
    let mut game = wall.open();
    game.place_all().play("Move(units: ['soldier_1'], to: (0, -13))").watch(9);
    assert_eq!(game.at("soldier_1"), Vec2::new(0.0, -13.0));
    assert_at_rest(&mut game);
}

#[test]
fn a_unit_that_is_walled_in_gives_up_and_stands() {
    let ring = MONSTERS
        .iter()
        .zip(0..6_u8)
        .map(|(monster, index)| (monster, Vec2::from_angle(f32::from(index) * std::f32::consts::FRAC_PI_3) * 1.5));
    let setup = ring.fold(Setup::baseline().dummies(), |setup, (monster, at)| {
        setup.put(monster, (30.0 + at.x).into(), (40.0 + at.y).into())
    });
    let mut game = setup.put("soldier_1", 30.0, 40.0).open();
    assert_at_rest(game.play("Move(units: ['soldier_1'], to: (50, 40))").watch(8));
}

#[test]
fn five_who_come_from_one_side_all_land_hits_and_none_is_pushed() {
    let setup = Setup::baseline().dummies().set("units.monster.hp", 10_000).set("units.spellcasting_hero.range", 1.5);
    let column =
        PARTY.iter().zip(0..5_u8).fold(setup, |setup, (unit, place)| setup.put(unit, 20.0 - f64::from(place), 40.0));
    let mut game = column.put("monster_1", 30.0, 40.0).open();
    game.play("Attack(units: PARTY, target: 'monster_1')").watch(6);
    let places = PARTY.map(|unit| game.at(unit));
    assert!(PARTY.iter().all(|unit| !game.hits_by(unit).is_empty()));
    game.play("Move(units: ['soldier_3'], to: (24, 40))")
        .watch(3)
        .play("Move(units: ['soldier_3'], to: (36, 40))")
        .watch(6);
    assert_eq!(PARTY.map(|unit| game.at(unit))[..4], places[..4]);
    assert_eq!(game.at("soldier_3"), Vec2::new(36.0, 40.0));
}

#[test]
fn a_whole_camp_surrounds_one_soldier() {
    let mut game = Setup::baseline().set("units.soldier.hp", 10_000).set("units.monster.guard.aggro", 12).open();
    game.play("Move(units: ['soldier_1'], to: (66, 0))").watch(28);
    assert!(MONSTERS[..5].iter().all(|monster| !game.hits_by(monster).is_empty()));
}
