//! The campaign's controls and HUD, driven by the window's own events.

use bevy::prelude::*;
use serde_json::json;
use testgame::internal::{sim::Intent, ui::Pace};

use super::support::Scene;
use crate::{
    layout::assert_legible,
    support::{Sandbox, Screen},
};

fn on_site(screen: &Screen, site: &str) -> Vec2 {
    let rules = Sandbox::view(screen).rules;
    screen.view().lens().project(rules.zones.sites[rules.find(site).unwrap()].spot, 1.0).unwrap()
}

fn rich() -> Scene {
    let pieces = [
        ("kopis", "relic", json!({ "force": 14, "haste": 9, "the_hawk": 6 })),
        ("xiphos", "fabled", json!({ "the_owl": 12, "haste": 20 })),
    ];
    let storage = json!({ "obol": 1234, "grain": 40, "bronze": 9, "ember_stone": 1, "river_stone": 1, "moon_stone": 1, "lethe_water": 1 });
    Scene::new().carrying(&pieces).with(json!({ "storage": storage, "quests": { "well": false, "burial": false } }))
}

#[test]
fn right_click_moves_and_attacks_space_dodges_z_casts_and_the_camera_follows() {
    let mut screen = Scene::dummies(1).hero("mage", [0, 0, 0]).screen();
    screen.play("AutoEngage(false), Wait(0.4)");
    let ground = screen.settle().on_ground(-5.0, 2.0);
    screen.right_click_at(ground).play("Wait(2)");
    assert!(screen.at("myrra").distance(Vec2::new(-5.0, 2.0)) < 0.1);
    assert!(screen.settle().view().pose().focus.distance(screen.at("myrra")) < 0.1);

    let enemy = screen.on_unit("ker_1");
    assert_eq!(screen.right_click_at(enemy).target("myrra"), Some("ker_1"));
    screen.tap(KeyCode::KeyZ).play("Stop(units: ['myrra']), Wait(1)");
    assert_eq!(screen.damages("ker_1")[0], 14);

    let from = screen.at("myrra");
    let west = screen.on_ground(-12.0, 2.0);
    screen.point(west).frames(1).tap(KeyCode::Space);
    assert!((screen.at("myrra") - from).distance(Vec2::new(-4.5, 0.0)) < 0.1);
    assert!(screen.app.world().resource::<Pace>().paused, "Space must not touch the pause here");
}

#[test]
fn a_held_button_keeps_her_following_the_pointer() {
    let mut screen = Scene::new().screen();
    let [first, second] = [(-5.0, 2.0), (4.0, 3.0)].map(|(x, z)| screen.settle().on_ground(x, z));
    screen.point(first).frames(1).button(MouseButton::Right, true).frames(2).point(second).frames(15);
    let Intent::Move { to } = Sandbox::view(&screen).me().intent else { panic!("she stands") };
    assert!(to.distance(Vec2::new(4.0, 3.0)) < 0.2);
}

#[test]
fn the_hud_shows_everything_in_the_guides_list_and_the_next_goal() {
    Scene::new().screen().assert_shows(&[
        "Level 1 Wanderer",
        "No class yet",
        "Neutral",
        "No points to spend",
        "Speak with Theano",
    ]);
    let mut screen = Scene::new().hero("sorcerer", [4, 3, 2]).attuned("ice").screen();
    screen.assert_shows(&[
        "Level 11 Sorcerer",
        "Power\n4",
        "Agility\n3",
        "Intelligence\n2",
        "1 point to spend",
        "Ice",
        "Forbidden Force\n5/15",
        "Arcane Overflow",
        "Phase Rhythm",
    ]);
    // 27 × 80%, at 128% and at 135%.
    screen
        .tap(KeyCode::KeyH)
        .assert_shows(&["28 → 29 ▲"])
        .press("Raise Power")
        .assert_shows(&["Power 5", "No points to spend"]);
}

#[test]
fn a_click_on_a_person_walks_there_and_the_talk_goes_a_line_at_a_time() {
    let mut screen = Scene::new().screen();
    let theano = on_site(screen.settle(), "theano");
    screen.right_click_at(theano).play("Wait(3)");
    screen
        .assert_shows(&["I asked for a hero", "1 of 5"])
        .tap(KeyCode::KeyE)
        .press("Next line")
        .assert_shows(&["What do they want?"]);
    screen.tap(KeyCode::Escape).assert_hides("of 5").assert_shows(&["Hear what Chiron has to say"]);
}

#[test]
fn the_key_for_the_next_line_does_not_also_turn_the_camera() {
    let mut screen = Scene::new().screen();
    let before = screen.settle().view().pose().yaw;
    let after = screen.holding(KeyCode::KeyE, |screen| screen.frames(20)).settle().view().pose().yaw;
    assert_eq!(after, before);
}

#[test]
fn a_piece_is_compared_with_the_worn_one_before_it_is_equipped() {
    let mut screen = rich().screen();
    screen.play("Do(Wear(1))");
    // (17 + 7) × 114% against 17 + 5.
    screen.tap(KeyCode::KeyI).press("Slot 2").assert_shows(&[
        "Fabled Xiphos of the Owl",
        "Equipped now",
        "Relic Kopis of Force",
        "27 → 22 ▼",
        "0.83 → 0.77 s ▲",
    ]);
    assert_eq!(
        (screen.press("Equip").slot(2), screen.slot(1)),
        ("equipped xiphos myrra".into(), "occupied kopis".into())
    );
}

#[test]
fn each_service_works_by_its_buttons() {
    let mut screen = rich().hero("mage", [3, 0, 0]).with(json!({ "quests": {}, "used": ["herm_waypoint"] })).screen();
    let open = |screen: &mut Screen, site| _ = screen.visit(site).tick() + screen.frames(2).tap(KeyCode::KeyE).tick();
    open(&mut screen, "keeper");
    assert_eq!(screen.press("Slot 1").press("Stash").slot(1), "empty");
    assert_eq!(screen.press("Stash 1").slot(1), "occupied kopis");
    open(&mut screen, "forgemaster");
    assert_eq!(screen.press("Socket").press("Slot 1").press("Start Ember Seal").slot(1), "reserved kopis");
    assert_eq!(screen.press("Cancel Ember Seal").press("Craft").press("Start Xiphos").slot(3), "reserved xiphos");
    open(&mut screen, "trader");
    assert_eq!(screen.press("Slot 2").press("Sell").press("Buy Lethe Water").stored("obol"), 1234 + 25 - 60);
    open(&mut screen, "oracle");
    assert_eq!(screen.press("Accept A Thing in the Well").quest("well"), "active 0");
    screen.visit("town_lethe");
    assert_eq!(screen.press("Drink, and forget").read("/hero/unspent"), 10);
    screen.visit("town_waypoint");
    assert_eq!(screen.press("Travel to The Boundary Herm").read("/story/zone"), "plain");
}

#[test]
fn the_game_waits_while_a_page_is_open() {
    let mut screen = Scene::new().screen();
    screen.tap(KeyCode::KeyP).tap(KeyCode::KeyJ);
    let tick = screen.tick();
    assert_eq!(screen.frames(30).tick(), tick);
    assert!(screen.tap(KeyCode::Escape).frames(30).tick() > tick);
}

#[test]
fn every_page_is_legible_from_1024x600_up_and_the_choices_are_large() {
    for (width, height) in [(1024, 600), (1600, 900), (3840, 2160)] {
        let at = |what: &str| format!("{what} at {width}×{height}");
        let mut screen = rich()
            .hero("mage", [3, 3, 3])
            .attuned("shadow")
            .with(json!({ "heard": ["trader_hello", "keeper_hello", "oracle_hello", "forgemaster_hello"] }))
            .screen();
        screen.resize(width, height, 1.0).play("Do(Wear(1))");
        screen.frames(400);
        for page in ["Hero", "Values", "Inventory", "Journal", "Games", "Keys"] {
            assert_legible(screen.press(page), &at(page));
        }
        screen.tap(KeyCode::Escape).press("Hero");
        for attribute in ["Power", "Agility", "Intelligence"] {
            let size = screen.area_of(&format!("Raise {attribute}")).size();
            assert!(size.x >= 170.0 && size.y >= 30.0, "{}: {size}", at(attribute));
        }
        assert!(screen.painted().iter().filter(|piece| piece.text.contains('▲')).all(|piece| piece.font_size >= 11.0));
        screen.tap(KeyCode::Escape);
        for site in ["theano", "trader", "keeper", "forgemaster", "oracle", "town_lethe", "town_waypoint"] {
            screen.visit(site).play("Wait(1)");
            assert_legible(screen.frames(300), &at(site));
        }
        let mut screen = Scene::new().hero(None, [1, 1, 1]).only(&[]).at("three_roads").screen();
        screen.resize(width, height, 1.0).visit("three_roads").play("Wait(1)");
        assert_legible(screen.frames(300), &at("the classes"));
        assert_eq!(screen.press("Choose Sorcerer").read("/hero/class"), "sorcerer");
    }
}

#[test]
fn a_second_click_on_sell_or_a_stale_question_never_takes_another_piece() {
    let mut screen = rich().with(json!({ "heard": ["trader_hello"] })).screen();
    screen.visit("trader");
    let sell = screen.frames(3).area_of("Sell").center();
    assert_eq!(
        (screen.click_at(sell).click_at(sell).slot(1), screen.slot(2)),
        ("occupied kopis".into(), "empty".into())
    );
    screen
        .press("Slot 1")
        .press("Discard")
        .assert_shows(&["Discard the Kopis"])
        .press("Sell")
        .assert_hides("Discard the");
}
