//! What blocks feet, sight and attacks, and how far anybody follows anybody.

use bevy::math::Vec2;
use serde_json::json;
use testgame::internal::games::campaign::sim::Event;

use super::support::Scene;
use crate::support::{Sandbox, assert_says};

/// A strip of `walls` or `water` right across the town, between her and the test's pack.
fn parted(scene: Scene, by: &str) -> Scene {
    let strip = "((-22, 2.5), (22, 3.5))";
    let fields = if by == "walls" { format!("walls: [{strip}, ") } else { format!("water: [{strip}], walls: [") };
    scene.edit("zones.ron", "walls: [", &fields).edit("zones.ron", "at: (13, 3.5)", "at: (13, 1)")
}

fn cast_at(game: &mut Sandbox, order: &str, unit: &str) -> Vec<u32> {
    let Vec2 { x, y } = game.at(unit);
    game.play(&format!("Do({order}({x}, {y}))), Wait(3)")).damages(unit)
}

#[test]
fn a_shade_neither_sees_nor_shoots_through_a_wall_but_does_over_water() {
    let hits = |by| parted(Scene::against("shade", 1), by).begin().play("Wait(6)").damages("myrra").len();
    assert_eq!(hits("walls"), 0);
    assert!(hits("water") > 0);
}

#[test]
fn a_wall_stops_her_bolts_and_her_powers_and_water_does_not() {
    for order in ["Strike(towards: ", "Power(at: ", "Skill(at: "] {
        let hits = |by| {
            let scene = parted(Scene::dummies(1), by).set("hero.classes.mage.power.radius", 8);
            cast_at(&mut scene.hero("mage", [0, 0, 0]).begin(), order, "ker_1").len()
        };
        assert_eq!((hits("walls"), hits("water") > 0), (0, true), "{order}");
    }
}

#[test]
fn a_wall_stops_blows_from_both_sides() {
    let hits = |by| {
        let scene =
            Scene::dummies(1).set("units.ker.damage", 5).set("units.ker.range", 12).set("hero.attack.range", 12);
        let mut game = parted(scene, by).begin();
        game.play("Attack(units: ['myrra'], target: 'ker_1'), Wait(4)");
        [game.damages("ker_1").is_empty(), game.damages("myrra").is_empty()]
    };
    assert_eq!((hits("walls"), hits("water")), ([true; 2], [false; 2]));
}

#[test]
fn she_walks_round_people_and_never_into_them() {
    let mut game = Scene::new().open();
    let chiron = game.view().rules.zones.sites[game.view().rules.find("chiron").unwrap()].spot;
    for beyond in [3.0, 0.0] {
        game.walk("myrra", chiron.x - 3.0, chiron.y);
        game.play(&format!("Move(units: ['myrra'], to: ({}, {}))", chiron.x + beyond, chiron.y));
        assert!((0..90).all(|_| game.ticks(1).at("myrra").distance(chiron) > 0.75));
        assert!(game.at("myrra").distance(chiron + Vec2::X * beyond) < 1.2);
    }
}

#[test]
fn the_wardens_gate_is_shut_until_the_warden_falls() {
    let area_reached = |living: &[&str]| {
        let scene = Scene::new().only(living).at("watch_fire").set("units.myrra.hp", 1_000_000);
        scene.open().play("Move(units: ['myrra'], to: (350, 400)), Wait(25)").read("/story/area")
    };
    assert_eq!([area_reached(&["warden"]), area_reached(&[])], [json!("threshold"), json!("approach")]);
}

#[test]
fn an_enemy_turns_back_from_home_however_slowly_she_leads_it_and_a_boss_that_heals_says_so() {
    let mut game = Scene::new().only(&["well_thing"]).at("old_well").set("units.myrra.hp", 1_000_000).begin();
    let home = game.view().rules.zones.packs[game.view().rules.find("well_thing").unwrap()].spot;
    game.attack("well_thing_1", 1);
    let mut farthest = 0.0_f32;
    for _ in 0..25 {
        game.play("Move(units: ['myrra'], to: (260, 0)), Wait(1), Stop(units: ['myrra']), Wait(1.5)");
        let followers = game.view().enemies().map(|(unit, _)| unit.at.distance(home));
        farthest = followers.fold(farthest, f32::max);
    }
    // The leash is 26 m.
    assert!((15.0..28.0).contains(&farthest) && game.at("myrra").distance(home) > 60.0, "{farthest}");
    assert_says(&game.log(), &["The Thing in the Well is whole again"]);
}

#[test]
fn an_enemy_on_its_way_home_cannot_be_driven_away_from_it() {
    let scene = Scene::new().only(&["first_pack"]).at("floor_shrine").hero("mage", [10, 0, 0]);
    let scene = scene.set("units.myrra.hp", 1_000_000).set("units.ker.hp", 10_000).set("units.hoplite.hp", 10_000);
    let mut game = scene.set("foes.leash", 8).set("hero.classes.mage.attack.knockback", 4).begin();
    let home = game.view().rules.zones.packs[game.view().rules.find("first_pack").unwrap()].spot;
    let target = game.view().enemies().next().unwrap().0.id;
    let name = game.game().rules.unit_key(target).to_string();
    game.play(&format!("Attack(units: ['myrra'], target: '{name}'), Wait(60)"));
    assert!(game.damages(&name).len() > 20 && game.at(&name).distance(home) < 25.0, "{}", game.at(&name));
}

#[test]
fn left_alone_she_neither_attacks_nor_walks() {
    let mut game = Scene::against("ker", 2).begin();
    let start = game.at("myrra");
    game.play("Wait(8)");
    assert_eq!((game.damages("ker_1"), game.damages("ker_2"), game.at("myrra")), (vec![], vec![], start));
    assert!(game.damages("myrra").len() > 3);
}

#[test]
fn set_to_strike_back_by_herself_she_still_follows_no_enemy_that_flees() {
    let mut game = Scene::against("ker", 1).set("units.ker.hp", 1000).begin();
    let start = game.at("myrra");
    game.play("AutoEngage(true), Wait(12)");
    assert!(!game.damages("ker_1").is_empty());
    assert_eq!(game.at("myrra"), start);
}

#[test]
fn an_attack_in_place_hits_what_is_in_its_way_and_otherwise_misses() {
    let mut game = Scene::dummies(1).hero("sorcerer", [0, 0, 0]).set("hero.classes.sorcerer.attack.range", 9).begin();
    let start = game.at("myrra");
    game.play("Do(Strike(towards: (0, -9)))");
    assert_says(&game.refuse("Do(Strike(towards: (0, -9)))"), &["Lash is on cooldown"]);
    assert!(game.play("Wait(1)").events().any(|(_, event)| matches!(event, Event::Missed { .. })));
    // 27 × 80%.
    assert_eq!((cast_at(&mut game, "Strike(towards: ", "ker_1"), game.at("myrra")), (vec![22], start));
}

#[test]
fn an_idle_pack_strolls_about_its_place() {
    let scene = Scene::against("hoplite", 1).set("foes.kinds.hoplite.aggro", 0);
    let places = |scene: Scene| {
        let mut game = scene.begin();
        let start = game.at("hoplite_1");
        (0..40).map(|_| game.ticks(30).at("hoplite_1").distance(start)).fold(0.0, f32::max)
    };
    assert_eq!(places(scene.clone()), 0.0);
    assert!((1.0..=8.0).contains(&places(scene.edit("zones.ron", "pool: 'test',", "pool: 'test', wanders: 4,"))));
}
