//! Many units at once. How fast they are simulated is for `benches/` to say.

use bevy::math::Vec2;
use testgame::internal::{
    playback::headless,
    sim::{Fact, Intent, Order, UnitId},
};

use super::support::Sandbox;

/// `count` units of a kind, eight abreast, from `corner` to the south-east.
fn block(name: &str, kind: &'static str, count: u8, corner: Vec2) -> Vec<(String, &'static str, Vec2)> {
    let place = |index: u8| corner + Vec2::new((index / 8).into(), (index % 8).into()) * 1.3;
    (0..count).map(|index| (format!("{name}_{index}"), kind, place(index))).collect()
}

fn called(game: &Sandbox, name: &str) -> Vec<UnitId> {
    game.game().rules.spawns.ids_where(|spawn| spawn.name.starts_with(name)).map(UnitId::from).collect()
}

/// Two crowds of 80, each sent through the full yard to where the other stands.
fn crossing() -> Sandbox {
    let crowds =
        [block("west", "soldier", 80, Vec2::new(-38.0, -18.0)), block("east", "soldier", 80, Vec2::new(26.0, -18.0))];
    let mut game = Sandbox::crowded(crowds.concat());
    game.place_all();
    for (name, x) in [("west", 32.0), ("east", -32.0)] {
        let order = Order::Move { units: called(&game, name), to: Vec2::new(x, -13.0) };
        game.with_session(|session| session.give(&order)).unwrap();
    }
    game
}

#[test]
fn two_crowds_pass_through_each_other_between_buildings_and_come_to_rest() {
    let mut game = crossing();
    game.watch(90);
    for (name, x) in [("west", 32.0), ("east", -32.0)] {
        for unit in called(&game, name).into_iter().map(|unit| game.game().unit(unit)) {
            assert!(unit.at.distance(Vec2::new(x, -13.0)) < 9.0, "{:?} of {name} is at {}", unit.id, unit.at);
            assert_eq!((unit.intent, unit.stride), (Intent::Idle, Vec2::ZERO));
        }
    }
}

#[test]
fn nobody_in_a_dense_crowd_outruns_their_speed() {
    let mut game = crossing();
    for _ in 0..600 {
        let game = game.ticks(1).game();
        assert!(game.units().all(|unit| unit.stride.length() <= game.rules.kind_of(unit.id).step() + 0.001));
    }
}

#[test]
fn a_dense_crowd_goes_on_from_a_snapshot_just_as_it_would_have() {
    let mut game = crossing();
    let mut other = Sandbox::around(headless(&game.scenario()));
    game.ticks(300).snapshot().restore(other.app.world_mut());
    assert_eq!(other.ticks(300).snapshot().hash(), game.ticks(300).snapshot().hash());
}

#[test]
fn each_of_an_army_engages_its_nearest_enemy_and_ties_go_to_the_lowest_id() {
    let armies =
        [block("own", "soldier", 64, Vec2::new(10.0, 40.0)), block("foe", "monster", 64, Vec2::new(21.0, 40.65))];
    let mut game = Sandbox::crowded(armies.concat());
    let enemies = called(&game, "foe");
    game.play("AutoEngage(true)").ticks(1);
    let mut engaged = 0;
    for unit in called(&game, "own") {
        let distance = |enemy: &UnitId| game.game().home(*enemy).at.distance_squared(game.game().home(unit).at);
        let nearest =
            enemies.iter().filter(|enemy| distance(enemy) <= 64.0).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        assert_eq!(game.game().unit(unit).intent.target().as_ref(), nearest, "{unit:?}");
        engaged += u32::from(nearest.is_some());
    }
    assert_eq!(engaged, 40);
}

#[test]
fn a_large_melee_is_fought_to_its_end_with_no_overlap() {
    let armies =
        [block("own", "soldier", 48, Vec2::new(10.0, 40.0)), block("foe", "monster", 16, Vec2::new(21.0, 40.0))];
    let mut game = Sandbox::crowded(armies.concat());
    game.play("AutoEngage(true)").watch(40);
    assert!(called(&game, "foe").into_iter().all(|enemy| !game.game().unit(enemy).is_alive()));
    assert!(game.journal.iter().any(|entry| matches!(entry.fact, Fact::Cleared(_))));
}
