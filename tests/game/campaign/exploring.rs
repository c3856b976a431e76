//! The map, the clues, and what must not end unannounced: talks, the escort and the portal.

use bevy::prelude::*;
use serde_json::json;
use testgame::internal::sim::Effect;

use super::support::Scene;
use crate::support::{Sandbox, assert_says, reloaded, through_a_file};

#[test]
fn the_map_holds_only_what_she_has_seen_and_a_save_keeps_that() {
    let scene = Scene::new().only(&[]).at("gate_stele");
    let seen = |game: &Sandbox| [112.0, 150.0, 200.0].map(|x| game.view().has_seen(Vec2::new(x, 0.0)));
    let mut game = scene.open();
    assert_eq!(seen(game.ticks(1)), [true, false, false]);
    assert_eq!(seen(game.walk("myrra", 146.0, 1.0)), [true, true, false]);
    let mut saved = through_a_file(&game);
    saved.rules.clear();
    assert_eq!(seen(&reloaded(&scene, saved)), [true, true, false]);
}

#[test]
fn a_clue_puts_the_caches_of_its_area_on_the_map_which_opens_large() {
    let pins = |screen: &mut crate::support::Screen| {
        let text = screen.tap(KeyCode::KeyM).assert_shows(&["The Rarian Plain"]).text();
        screen.tap(KeyCode::KeyM);
        text.lines().filter(|line| *line == egui_phosphor::fill::MAP_PIN).count()
    };
    let mut screen = Scene::new().only(&[]).at("channel_stele").screen();
    assert_eq!(pins(&mut screen), 0);
    screen.visit("channel_stele");
    screen.assert_shows(&["It is on her map"]).play("Do(Leave)");
    assert!(pins(&mut screen) >= 2);
}

#[test]
fn a_stray_click_loses_no_talk_which_resumes_and_can_be_read_again() {
    let mut screen = Scene::new().screen();
    screen.visit("theano");
    let ground = screen.settle().tap(KeyCode::KeyE).assert_shows(&["2 of 5"]).on_ground(-3.0, -6.0);
    screen.click_at(ground).play("Wait(1)");
    screen.assert_shows(&["2 of 5"]).walk("myrra", -18.0, 8.0);
    screen.assert_hides("of 5").visit("theano");
    screen.assert_shows(&["2 of 5"]).tap(KeyCode::Escape).tap(KeyCode::KeyJ).press("Talks").press("Read charge");
    screen.assert_shows(&["I asked for a hero", "What do they want?"]);
}

#[test]
fn leaving_the_mourners_asks_first_and_is_told() {
    let mut screen = Scene::new().only(&[]).at("family").screen();
    screen.visit("family");
    screen.tap(KeyCode::KeyT).assert_shows(&["Leave The Mourners?"]);
    assert_eq!(screen.read("/story/zone"), "plain");
    assert_eq!(screen.press("Leave them").read("/story/zone"), "eleusis");
    screen.assert_shows(&["The Mourners turned back"]);
}

#[test]
fn a_death_leaves_her_own_portal_as_it_was_and_says_where_any_other_leads() {
    let die = |game: &mut Sandbox| {
        let hero = game.id("myrra");
        game.visit("town_exit").walk("myrra", 200.0, -10.0).apply(Effect::Damage(u32::MAX), hero);
        assert_eq!(game.play("Stop(units: ['myrra']), Wait(3.1)").read("/story/zone"), "eleusis");
    };
    let mut game = Scene::new().only(&[]).open();
    let opened_at = game.visit("town_exit").walk("myrra", 270.0, 0.0).at("myrra");
    die(game.play("Do(Portal)"));
    assert_eq!(game.visit("town_portal").at("myrra"), opened_at);

    let mut game = Scene::new().only(&[]).open();
    die(&mut game);
    assert_says(&game.log(), &["A portal leads to The Furrows"]);
    let mut saved = through_a_file(&game);
    assert_eq!(game.visit("town_portal").read("/story/area"), json!("furrows"));
    saved.rules.clear();
    assert!(reloaded(&Scene::new(), saved).view().journey.is_portal_by_death);
}

#[test]
fn from_the_herm_the_way_to_town_is_its_waypoint_and_not_the_whole_road_back() {
    let mut game = Scene::new().only(&[]).at("herm_rest").open();
    let view = game.ticks(1).view();
    assert_eq!(view.way_to(view.rules.find("eleusis").unwrap()), view.rules.find("herm_waypoint").ok());
}
