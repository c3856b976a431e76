//! Fighting and walking with the left button and the keys, and what the HUD tells meanwhile.

use bevy::prelude::*;
use serde_json::json;
use testgame::internal::sim::Effect;

use super::{loot::with_loot_lying, support::Scene};
use crate::support::{Sandbox, Screen};

#[test]
fn a_left_click_moves_attacks_and_takes() {
    let mut screen = with_loot_lying(Scene::dummies(1)).screen();
    screen.play("Wait(1)");
    screen.settle().click_ground(4.0, 2.0).play("Wait(2)");
    assert!(screen.at("myrra").distance(Vec2::new(4.0, 2.0)) < 0.1);
    assert_eq!(screen.settle().click_unit("ker_1").target("myrra"), Some("ker_1"));
    screen.click_ground(-8.0, 1.0).play("Wait(4)");
    assert_eq!((screen.slot(1), screen.slot(2)), ("occupied xiphos".into(), "empty".into()));
}

#[test]
fn with_shift_held_a_click_attacks_from_where_she_stands() {
    let mut screen = Scene::dummies(1).hero("mage", [0, 0, 0]).screen();
    let start = screen.play("Wait(0.4)").at("myrra");
    // Short of the enemy, and in line with it.
    let Vec2 { x, y } = start.lerp(screen.at("ker_1"), 0.4);
    screen.settle().holding(KeyCode::ShiftLeft, |screen| screen.click_ground(x, y)).play("Wait(1)");
    assert_eq!((screen.damages("ker_1"), screen.at("myrra")), (vec![28], start));
}

#[test]
fn the_walking_keys_move_her_across_the_screen_until_they_are_let_go() {
    let keys = [
        (KeyCode::KeyA, Vec2::NEG_X),
        (KeyCode::KeyS, Vec2::Y),
        (KeyCode::KeyD, Vec2::X),
        (KeyCode::KeyW, Vec2::NEG_Y),
    ];
    let mut screen = Scene::new().screen();
    screen.settle().tap(KeyCode::KeyP);
    for (key, on_screen) in keys {
        let start = screen.at("myrra");
        let end = screen.holding(key, |screen| screen.frames(45)).frames(3).at("myrra");
        let seen = screen.on_ground(end.x, end.y) - screen.on_ground(start.x, start.y);
        assert!(end.distance(start) > 3.0 && seen.normalize().dot(on_screen) > 0.95, "{key:?}: {seen}");
        assert_eq!(screen.frames(30).at("myrra"), end);
    }
}

#[test]
fn a_click_between_the_buttons_of_a_panel_reaches_the_ground() {
    let mut screen = Scene::new().screen();
    let start = screen.at("myrra");
    let hp = screen.settle().painted().into_iter().find(|piece| piece.text == "120/120 HP" && piece.area.min.y > 600.0);
    assert!(screen.click_at(hp.unwrap().area.center()).play("Wait(1)").at("myrra").distance(start) > 3.0);
    let start = screen.play("Wait(4)").at("myrra");
    assert_eq!(screen.press("Neutral").play("Wait(1)").at("myrra"), start);
}

#[test]
fn a_buttons_tooltip_gives_the_very_damage_that_it_then_deals() {
    let mut screen = Scene::dummies(1).hero("mage", [5, 0, 0]).attuned("fire").screen();
    screen.play("Wait(0.4)");
    let lance = screen.frames(3).area_of("Lance").center();
    // 27 × 153% × 140%, and 30% in place of that last.
    screen.point(lance).assert_shows(&["58 damage in a line 13 m long", "Fire: Enemies explode, for 12 damage"]);
    let enemy = screen.settle().on_unit("ker_1");
    screen.point(enemy).frames(2).tap(KeyCode::KeyQ).play("Wait(0.6)");
    assert_eq!(screen.direct_hits("ker_1"), [12, 58]);
}

#[test]
fn the_edges_of_the_view_turn_red_when_she_is_near_death() {
    let is_red = |screen: &mut Screen| {
        screen.frames(3).shapes().iter().any(|(shape, _)| {
            let bevy_egui::egui::Shape::Mesh(mesh) = shape else { return false };
            mesh.calc_bounds().width() == 1600.0 && mesh.vertices[0].color.r() / 4 > mesh.vertices[0].color.g()
        })
    };
    let mut screen = Scene::new().screen();
    let hero = Sandbox::id(&screen, "myrra");
    screen.apply(Effect::Damage(70), hero).play("Stop(units: ['myrra'])");
    assert!(!is_red(&mut screen));
    screen.apply(Effect::Damage(20), hero).play("Stop(units: ['myrra'])");
    assert!(is_red(&mut screen));
}

#[test]
fn baubos_gear_the_forges_cards_and_tempering_work_by_their_buttons() {
    let heard = ["trader_hello", "forgemaster_hello"];
    let mut screen = Scene::new().with(json!({ "heard": heard, "storage": { "obol": 100 } })).screen();
    screen.visit("trader");
    screen.press("Gear for sale").press("Offer 2").press("Buy the piece").assert_shows(&["Sold"]);
    assert_eq!((screen.stored("obol"), screen.read("/gear/0/tier")), (40, json!("blessed")));
    screen.visit("forgemaster");
    screen.assert_shows(&["Weapon: +5 base damage"]).press("Temper").press("Temper the piece");
    assert_eq!((screen.stored("obol"), screen.read("/gear/0/level")), (20, json!(2)));
}
