//! The keys, the clicks and the HUD of Depths.

use bevy::prelude::*;
use bevy_egui::egui;
use serde_json::json;
use testgame::internal::{games::depths::sim::Seen, ui::Pace};

use super::support::{POTIONS, depths, exact};
use crate::{
    layout::assert_legible,
    support::{Scene, Screen},
};

/// In the first room of Tier 1, at rest.
fn below(scene: &Scene, enemies: &[(&str, u32, i32, i32)]) -> Screen {
    let mut screen = scene.screen();
    screen.play("Do(Dive(1))").station(enemies);
    screen.settle();
    screen
}

/// A tile is 64 pixels, and she is in the middle of the window.
fn tile(east: f32, south: f32) -> Vec2 {
    Vec2::new(800.0, 450.0) + 64.0 * Vec2::new(east, south)
}

fn place(screen: &Screen) -> IVec2 {
    screen.depths().state.at - screen.dive().floor.start
}

#[test]
fn no_key_press_is_lost_however_fast_they_come() {
    use KeyCode::*;
    let mut screen = below(&depths(), &[]);
    // All within one frame, and then one in each frame of the glide.
    for key in [ArrowRight, KeyD, ArrowUp, KeyW, ArrowLeft, Space] {
        screen.key(key, true).key(key, false);
    }
    assert_eq!((place(screen.frames(1)), screen.dive().turns), (IVec2::new(1, -2), 6));
    for key in [KeyS, ArrowDown, KeyA, KeyA] {
        screen.key(key, true).key(key, false).frames(1);
    }
    assert_eq!(place(screen.settle()), IVec2::new(-1, 0));
}

#[test]
fn a_held_key_walks_at_an_even_pace_and_stops_when_it_is_let_go() {
    let mut screen = below(&depths(), &[]);
    screen.repeat("Step(Left)", 6);
    screen.settle().key(KeyCode::ArrowRight, true).frames(20);
    // The view follows her, so a lesson on the floor shows how far she has come.
    let mut lesson =
        |frames| screen.frames(frames).painted().iter().find(|it| it.text == "Wait a turn").unwrap().area.min.x;
    let places: Vec<_> = (0..60).map(|_| lesson(1)).collect();
    // 64 pixels in 0.16 s are 6.7 in a frame.
    assert!(places.windows(2).all(|pair| (5.0..=9.0).contains(&(pair[0] - pair[1]))), "{places:?}");
    // One step at the press, one after 0.2 s, and six more in the next 1.1 s.
    let stopped = place(screen.key(KeyCode::ArrowRight, false).frames(1));
    assert_eq!((place(screen.settle()), stopped), (stopped, IVec2::new(2, 0)));
}

#[test]
fn a_held_key_neither_fights_nor_takes_the_stairs() {
    let mut screen = below(&exact().set("enemies.kinds.golem.range", 1), &[("golem", 1, 4, 0)]);
    screen.key(KeyCode::KeyD, true).frames(180);
    assert_eq!((place(&screen), screen.hits(true).len()), (IVec2::new(3, 0), 0));

    let mut screen = below(&exact(), &[]);
    screen.move_stairs(3);
    screen.key(KeyCode::KeyD, true).frames(180).key(KeyCode::KeyD, false);
    assert_eq!(place(&screen), IVec2::new(2, 0));
    screen.tap(KeyCode::KeyD).assert_shows(&["Tier 1 cleared", "15 XP"]);
}

#[test]
fn a_click_walks_to_a_tile_and_into_a_station() {
    assert_eq!(place(below(&depths(), &[]).click_at(tile(3.0, -2.0)).frames(90)), IVec2::new(3, -2));
    depths().screen().click_at(tile(-4.0, 0.0)).settle().assert_shows(&["Turn Crystals into Potions"]);
}

#[test]
fn a_click_beyond_an_enemy_goes_round_it_and_any_other_order_ends_the_walk() {
    let mut screen = below(&exact().laden().still(), &[("golem", 1, 1, 0)]);
    screen.tap(KeyCode::Digit5).click_at(tile(3.0, 0.0)).frames(90);
    assert_eq!((place(&screen), screen.hits(true).len()), (IVec2::new(3, 0), 0));

    let stopped = place(screen.click_at(tile(-8.0, -2.0)).press("Use Speed Potion"));
    assert_eq!(place(screen.frames(120)), stopped);
    assert_ne!(stopped, IVec2::new(-5, -2));
}

#[test]
fn its_player_cannot_pause_and_so_cannot_stall_the_cauldron() {
    let mut screen = depths().screen();
    screen.app.insert_resource(Pace::default());
    screen.tap(KeyCode::KeyP).play("Do(Visit(Crafting))");
    assert_eq!(screen.tap(KeyCode::Digit1).frames(4).stored("health_potion"), 2);
}

#[test]
fn each_potion_is_used_by_its_number_key_or_a_click() {
    use KeyCode::*;
    let scene = exact().laden().set("diver.stats.health.first", 1000).set("enemies.kinds.golem.health", 1000);
    for (index, key) in [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7].into_iter().enumerate() {
        let mut screen = below(&scene, &[("golem", 1, 1, 0)]);
        screen.stage_dive().health = if index == 0 { 100 } else { 1000 };
        assert_eq!(screen.tap(key).dive().belt[index], 1);
        let name = POTIONS[index][..1].to_uppercase() + &POTIONS[index][1..];
        assert_eq!(screen.press(&format!("Use {name} Potion")).dive().belt[index], 0);
    }
}

#[test]
fn escape_leaves_only_after_a_confirmation() {
    let mut screen = below(&depths(), &[]);
    screen.drop_crystal("red", 0, 1).play("Do(Step(Down))");
    screen.tap(KeyCode::Escape).assert_shows(&["Leave Tier 1?", "0 XP and 1 Crystal", "come back"]);
    assert_eq!(screen.tap(KeyCode::Space).tap(KeyCode::ArrowUp).click_at(tile(2.0, 2.0)).dive().turns, 1);
    assert!(screen.tap(KeyCode::Escape).assert_hides("Leave Tier 1?").depths().under_way().is_some());
    screen.tap(KeyCode::Escape).press("Leave the Tier").assert_shows(&["She left Tier 1"]);
    screen.press("Try again").tap(KeyCode::Escape).tap(KeyCode::Enter).assert_shows(&["She left Tier 1"]);
}

#[test]
fn an_enemy_shows_its_level_and_health_and_a_death_leads_to_the_loadout() {
    let mut screen = below(&exact(), &[("golem", 7, 1, 0)]);
    // 34 and six levels of 12%, less a hit of 4.
    screen.assert_shows(&["L7\n58\n"]).tap(KeyCode::ArrowRight).assert_shows(&["L7\n54\n"]);
    screen.stage_dive().health = 1;
    screen.tap(KeyCode::Space).tap(KeyCode::Space).assert_shows(&["She fell in Tier 1", "level 7 Golem"]);
    assert_eq!(screen.tap(KeyCode::Enter).read("/diver/visiting"), "Loadout");
}

#[test]
fn the_floor_of_tier_1_teaches_the_controls() {
    let lessons =
        ["Walk; hold", "an enemy", "a Crystal", "Use a Potion", "Wait a turn", "Explore", "Give up", "the stairs to"];
    below(&depths(), &[]).assert_shows(&lessons);
}

#[test]
fn a_whole_visit_is_made_with_the_screens_buttons() {
    let mut screen = depths().with(json!({ "level": 2, "cleared": 1 })).screen();
    screen.play("Do(Visit(Points))");
    screen
        .assert_shows(&["Choose a stat", "7 → 9"])
        .press("Raise Attack")
        .press("On to Abilities")
        .press("Learn Sling")
        .press("On to Crafting")
        .press("Craft Health Potion")
        .ticks(3);
    screen.press("On to Loadout").assert_shows(&["Weight 4 of 10"]);
    screen.press("Unpack Health Potion").press("Use Health Potion").assert_shows(&["Weight 0 of 10"]);
    screen.tap(KeyCode::Digit1).tap(KeyCode::Digit1).press("Open Way down").press("Choose Tier 2");
    assert_eq!(
        [screen.read("/dive/tier"), screen.read("/dive/belt/health"), screen.read("/diver/stats/attack")],
        [2, 2, 9]
    );
}

#[test]
fn every_screen_is_legible_and_every_sprite_is_on_whole_pixels_at_a_whole_scale() {
    for (width, height, scale) in [(1024, 600, 1.0), (1366, 768, 1.0), (1600, 900, 1.0), (3840, 2160, 1.5)] {
        let at = |what: &str| format!("{what} at {width}×{height}");
        let mut screen = depths()
            .deep()
            .knowing(&["dash", "sling", "frost", "mend"])
            .with(json!({ "level": 13, "storage": { "red": 30, "speed_potion": 9 } }))
            .screen();
        screen.resize(width, height, scale);
        assert_legible(screen.frames(4), &at("the Workstation"));
        for station in ["Crafting", "Loadout", "Points", "Abilities", "WayDown", "Games"] {
            screen.play(&format!("Do(Visit({station}))"));
            assert_legible(screen.frames(4), &at(station));
        }
        screen.play("Do(Pack('speed')), Do(Dive(8)), Do(Drink('speed'))");
        assert_legible(screen.settle(), &at("a dive"));
        assert_legible(screen.tap(KeyCode::F1), &at("the keys"));
        assert_crisp(screen.tap(KeyCode::F1).tap(KeyCode::ArrowLeft).tap(KeyCode::ArrowUp));
        screen.play("Do(Leave)");
        assert_legible(screen.settle(), &at("an ending"));

        let mut screen = depths().with(json!({ "cleared": 15, "storage": { "red": 30 } })).screen();
        screen.resize(width, height, scale);
        for order in ["Visit(Crafting)", "Visit(Loadout)", "Dive(16)"] {
            screen.play(&format!("Do({order})"));
            assert_legible(screen.frames(4), &at(&format!("{order} in the last dungeon")));
        }
    }
}

fn assert_crisp(screen: &Screen) {
    let sprites = screen.shapes().into_iter().filter_map(|(shape, _)| match shape {
        egui::Shape::Mesh(mesh) if mesh.texture_id != egui::TextureId::default() => Some(mesh.vertices.chunks(4)),
        _ => None,
    });
    let quads = sprites.flatten().collect::<Vec<_>>();
    let density = screen.pixels_per_point();
    assert!(quads.len() > 40);
    for quad in quads {
        let corner = quad[0].pos * density;
        let side = (quad[3].pos.y - quad[0].pos.y) * density / 16.0;
        assert!([corner.x, corner.y, side].iter().all(|value| (value - value.round()).abs() < 0.01), "{corner} {side}");
    }
}

#[test]
fn the_next_step_calls_a_station_by_its_tile() {
    depths()
        .edit("tiles.ron", "'cauldron': (", "'copper_pot': (")
        .screen()
        .assert_shows(&["Walk into the copper pot, to craft"]);
}

#[test]
fn an_ability_key_shoots_the_enemy_under_the_pointer_or_else_the_nearest() {
    let scene = exact().still().knowing(&["sling"]).set("diver.abilities.sling.recharge.turns", 1);
    let mut screen = below(&scene, &[("skeleton", 1, 4, 0), ("skeleton", 1, -2, 0)]);
    assert_eq!(screen.tap(KeyCode::KeyE).assert_shows(&["Back in 1 turn"]).healths(), [18, 13]);
    screen.tap(KeyCode::Space).point(tile(4.0, 0.0)).assert_shows(&["Take a crowd of them in a doorway"]);
    assert_eq!(screen.tap(KeyCode::KeyE).healths(), [13, 13]);
    assert_eq!(screen.tap(KeyCode::Space).press("Use Sling").healths(), [13, 8]);
}

#[test]
fn an_enemy_that_has_noticed_her_stays_marked_and_a_held_key_stops_before_marked_tiles() {
    let mut screen = below(&exact().still(), &[("skeleton", 1, 4, 0)]);
    // Each mark is painted in a batch of its own.
    let batches = |screen: &Screen| {
        screen.shapes().iter().filter(|(shape, _)| shape.texture_id() != egui::TextureId::default()).count()
    };
    let unmarked = batches(&screen);
    assert_eq!(batches(screen.tap(KeyCode::Space).frames(300)), unmarked + 1);

    let mut screen = below(&exact().set("enemies.kinds.ogre.speed", 1), &[("ogre", 1, 1, 0)]);
    screen.tap(KeyCode::Space).assert_shows(&["Slam!"]).repeat("Step(Left)", 3);
    assert_eq!(place(screen.key(KeyCode::KeyD, true).frames(120)), IVec2::new(-1, 0));
    screen.key(KeyCode::KeyD, false);
    assert!((0..4).all(|_| {
        let at = screen.tap(KeyCode::KeyX).depths().state.at;
        !screen.dive().is_marked(at)
    }));
}

#[test]
fn the_explore_key_gathers_crystals_stops_at_each_new_sight_and_ends_before_the_stairs() {
    let mut screen = below(&depths().seed(2), &[]);
    screen.tap(KeyCode::KeyX).frames(1500);
    let stairs = screen.dive().floor.stairs;
    assert!(screen.depths().seen(stairs) != Seen::Never && screen.depths().state.at.distance_squared(stairs) > 2);
    screen.tap(KeyCode::KeyX).frames(1500).press("Go to the stairs").frames(900);
    assert_eq!((screen.dive().floor.crystals.len(), screen.depths().state.at.distance_squared(stairs)), (0, 1));

    let mut screen = below(&exact().still(), &[("skeleton", 1, 2, 2)]);
    assert_eq!(screen.tap(KeyCode::KeyX).frames(60).tap(KeyCode::KeyX).frames(60).dive().turns, 2);
}

#[test]
fn a_click_on_the_map_walks_there_and_one_on_a_chest_breaks_it() {
    let mut screen = below(&depths(), &[]);
    let map = screen.area_of("Map");
    assert!(place(screen.click_at(map.center() - Vec2::X * 100.0).frames(120)).x <= -6);

    let mut screen = below(&depths(), &[]);
    screen.put_breakable("chest", 2, 0);
    assert_eq!(screen.click_at(tile(2.0, 0.0)).frames(120).read("/dive/haul"), json!({ "green": 1 }));
}

#[test]
fn text_in_the_world_is_in_the_pixel_font_or_with_none_in_the_huds() {
    let is_pixel_art = |scene: &Scene| {
        let screen = below(scene, &[]);
        let lesson = screen.shapes().into_iter().find_map(|(shape, _)| match shape {
            egui::Shape::Text(text) if text.galley.text() == "Wait a turn" => Some(text.galley.clone()),
            _ => None,
        });
        lesson.unwrap().rows[0].visuals.mesh.vertices.iter().all(|vertex| vertex.uv == egui::epaint::WHITE_UV)
    };
    assert!(is_pixel_art(&depths()));
    assert!(!is_pixel_art(&depths().edit("sprites/font.ron", "'NOPQRSTUVWXYZ'", "'NOPQRSTUVÖXYZ'")));
}

#[test]
fn the_view_leans_so_that_an_enemy_that_is_after_her_is_not_under_the_belt() {
    let mut screen = below(&exact().still(), &[("skeleton", 1, 0, 3)]);
    screen.repeat("Step(Up)", 3);
    screen.frames(120);
    let plate = screen.painted().into_iter().find(|piece| piece.text == "L1").unwrap().area;
    assert!(plate.center().y + 64.0 < screen.area_of("Use Health Potion").min.y, "{plate:?}");
}
