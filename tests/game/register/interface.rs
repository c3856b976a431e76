//! What the player is shown: GFR-060 to GFR-065, GFR-071, GFR-072, and the interface's GNFRs.

use bevy::prelude::*;
use bevy_egui::egui;
use testgame::internal::ui::{controls::HudCover, theme};

use crate::support::{DEER, MONSTERS, PARTY, Sandbox, Screen, Setup, assert_near, assert_says};

fn middle(game: &Sandbox, units: &[&str]) -> Vec2 {
    units.iter().map(|unit| game.at(unit)).sum::<Vec2>() / units.len() as f32
}

/// On screen, and under no panel.
fn is_in_view(screen: &Screen, point: Vec2) -> bool {
    let is_covered = screen.app.world().resource::<HudCover>().areas.iter().any(|area| area.contains(point));
    Rect::from_corners(Vec2::ZERO, screen.view().size()).contains(point) && !is_covered
}

#[test]
fn gfr_060_the_yard_fits_one_view_with_deer_near_and_two_camps_of_five() {
    let screen = Screen::baseline();
    assert!((1..=7).all(|pad| is_in_view(&screen, screen.on_pad(pad))));
    assert!(PARTY.iter().all(|unit| is_in_view(&screen, screen.on_unit(unit))));
    assert!(middle(&screen, &DEER).length() < 35.0);
    for camp in MONSTERS.chunks(5) {
        assert!(camp.iter().all(|monster| screen.at(monster).distance(middle(&screen, camp)) < 4.0));
    }
}

#[test]
fn gfr_061_the_camps_are_72_and_106_metres_out_and_wait_for_ever() {
    let mut game = Sandbox::baseline();
    game.play("Wait(1800)");
    let near = middle(&game, &MONSTERS[..5]);
    let far = middle(&game, &MONSTERS[5..]);
    for (distance, expected) in [(near.length(), 72.0), (far.length(), 106.0), (near.distance(far), 91.0)] {
        assert_near(distance, expected, 0.2);
    }
    assert_eq!(game.log(), "");
}

#[test]
fn gfr_062_road_grass_meadow_and_decoration_are_all_walked_alike() {
    for (x, z) in [(14.0, 1.5), (10.0, 60.0), (-36.0, 20.0), (-25.0, -10.0)] {
        let mut game = Setup::baseline().put("soldier_1", x, z).open();
        game.play(&format!("Move(units: ['soldier_1'], to: ({}, {z})), Wait(3)", x + 30.0));
        assert_near(game.at("soldier_1").distance(Vec2::new(x as f32 + 10.5, z as f32)), 0.0, 0.01);
    }
}

#[test]
fn gfr_063_buildings_and_zones_are_labelled() {
    let mut screen = Screen::baseline();
    screen.place_all();
    screen.assert_shows(&["Building yard\n", "Starting area\n", "Ropery · Processing"]);
    for zone in ["Deer meadow", "Near camp", "Far camp"] {
        screen
            .assert_hides(&format!("{zone}\n"))
            .press(&format!("Go to {zone}"))
            .settle()
            .assert_shows(&[&format!("{zone}\n")]);
    }
}

#[test]
fn gfr_063_five_units_pass_the_narrowest_lane_with_little_delay() {
    let mut game = Sandbox::baseline();
    game.place_all()
        .play("Move(units: PARTY, to: (-22, -13.2)), Wait(15), Move(units: PARTY, to: (22, -13.2))")
        .watch(15);
    assert!(PARTY.iter().all(|unit| game.at(unit).distance(Vec2::new(22.0, -13.2)) < 2.0));
}

#[test]
fn gfr_064_a_recipe_shows_inputs_time_destination_and_blockers_before_any_click() {
    let mut screen = Setup::baseline().set("storage.hilt", 2).screen();
    screen.place_all();
    screen.press("Workshop").assert_shows(&["Iron Sword\n30 s → Inventory slot 1\n0/1", "Steel Blade\n2/1"]);
    screen.assert_shows(&[
        "Needs 1 Steel Blade, have 0. Start Smelt Ingot at the Forge.",
        "Needs 1 Leather, have 0. Hunt a Deer.",
    ]);
}

#[test]
fn gfr_064_an_item_shows_its_effect_before_it_is_used() {
    let mut screen = Setup::baseline().stocked().screen();
    screen.craft(&["iron_sword", "t2_metal_armor"]);
    screen
        .press("Slot 1")
        .assert_shows(&["120 + 6 Sword = 126 HP; survives 12 Monster hits (was 11)"])
        .press("Equip Soldier 2");
    screen.press("Slot 2").assert_shows(&[
        "100 + 5 Sword + 10 Armor = 115 HP; survives 11 Monster hits (was 10)",
        "100 + 10 Armor = 110 HP; survives 10 Monster hits (was 9)",
    ]);
}

#[test]
fn gfr_065_the_log_gives_each_change_with_its_cause_and_both_values() {
    let mut screen = Setup::baseline().stocked().screen();
    screen.craft(&["t2_metal_armor"]).play("Equip(slot: 1, unit: 'soldier_1')");
    screen.assert_shows(&["01:00\nSoldier 1 max HP 100→110\nT2 Metal Armor equipped, +10%; HP 100→110"]);
    screen
        .play("Accept(quest: 'aggressive'), Start(recipe: 'saw_plank'), Cancel(building: 'sawmill')")
        .defeat(&["monster_1"]);
    let expected = [
        "Iron Ore 20→21 (Iron Mine)",
        "Timber 26→25 (committed to Saw Plank)",
        "Timber 25→26 (returned by Saw Plank)",
        "Monster 1 HP 60→46 (14 from Spellcasting Hero)",
        "Aggressive Quest 0→1",
    ];
    assert_says(&screen.log(), &expected);
}

#[test]
fn gfr_071_blockers_deliveries_damage_and_drops_are_all_shown_in_words() {
    let mut screen = Setup::baseline().stocked().dummies().put("monster_1", 8.0, -2.0).screen();
    screen
        .press("Forge")
        .press("Start Smelt Ingot")
        .assert_shows(&["Refused: The Forge is not placed."])
        .tap(KeyCode::Escape);
    screen.craft(&["iron_sword"]);
    screen.assert_shows(&["+1 Iron Sword"]);
    screen.play("Attack(units: ['soldier_1'], target: 'monster_1'), WaitUntil(Defeated('monster_1'), 20)");
    screen.assert_shows(&["−15", "Monster 1 defeated", "Slash Scroll to learn"]);
}

#[test]
fn gfr_072_the_hud_covers_slots_health_damage_sources_and_confirmations() {
    let mut screen = Setup::baseline().stocked().screen();
    screen
        .craft(&["iron_sword"])
        .play("Move(units: ['soldier_1'], to: (66, 0)), WaitUntil(Hurt('soldier_1'), 60), Stop(units: PARTY)");
    screen.assert_shows(&["90/100", "10 from Monster 1", "Soldier 1 under attack, no orders"]);
    assert_eq!(screen.buttons().iter().filter(|name| name.starts_with("Slot ")).count(), 10);
    screen.press("Slot 1").press("Discard").assert_shows(&["Discard the Iron Sword in slot 1?", "nothing is refunded"]);
    assert_eq!(screen.slot(1), "occupied iron_sword");
    assert_eq!(screen.press("Discard it").slot(1), "empty");
}

#[test]
fn gnfr_005_storage_selection_quests_and_timers_stay_visible_at_every_size() {
    let mut screen = Screen::baseline();
    screen.place_all().play("Start(recipe: 'twist_rope'), Accept(quest: 'aggressive'), Wait(4)");
    screen.press("Soldier 2");
    for (width, height, scale) in [
        (1024, 600, 1.0),
        (1280, 1024, 1.0),
        (1920, 1080, 1.5),
        (3440, 1440, 1.0),
        (3840, 2160, 1.0),
        (3840, 2160, 2.0),
    ] {
        let window = Rect::from_corners(Vec2::ZERO, screen.resize(width, height, scale).view().size());
        for needed in ["Storage", "Ore", "Rope", "15 damage every 1.2 s", "0/10", "Twist Rope, 26 s"] {
            let is_whole = |area: Rect, within: Rect| within.union(area) == within;
            let found = screen
                .painted()
                .iter()
                .any(|piece| piece.text.contains(needed) && is_whole(piece.area, piece.clip.intersect(window)));
            assert!(found, "{needed:?} at {width}×{height}");
        }
    }
}

#[test]
fn gnfr_006_states_are_given_in_words_with_the_pointer_elsewhere() {
    let mut screen = Screen::baseline();
    screen.place_all().play("Accept(quest: 'production'), Start(recipe: 'saw_plank')");
    screen.play("Move(units: ['soldier_1'], to: (67, 0)), WaitUntil(Defeated('soldier_1'), 60), Move(units: ['soldier_2'], to: (9, 9))");
    screen.leave_window().assert_shows(&[
        "Back 10 s",
        "Moving",
        "Idle",
        "Active",
        "Accept",
        "is ready to start",
        "Scroll not found",
        "Auto-engage off",
    ]);
}

#[test]
fn gnfr_007_tab_gives_a_visible_focus_and_enter_presses_the_button() {
    let mut screen = Screen::baseline();
    let has_ring = |screen: &Screen, area: Rect| {
        screen.shapes().iter().any(|(shape, _)| {
            matches!(shape, egui::Shape::Rect(ring) if ring.stroke == egui::Stroke::new(2.0, theme::TEXT) && ring.rect.min.x == area.min.x)
        })
    };
    for _ in 0..screen.buttons().len() {
        let name = screen.tap(KeyCode::Tab).focused_button().expect("only buttons take the focus");
        assert!(has_ring(&screen, screen.area_of(&name)), "{name}");
        if name == "Accept Production Quest" {
            assert_eq!(screen.tap(KeyCode::Enter).quest("production"), "active 0");
            return;
        }
    }
    panic!("Tab never reached the Quest's button");
}

#[test]
fn gnfr_008_a_refusal_stays_for_five_real_seconds_at_any_speed_and_then_in_the_log() {
    let mut screen = Screen::baseline();
    screen
        .press("4×")
        .tap(KeyCode::KeyH)
        .frames(300)
        .assert_shows(&["No unit is selected. Select one of your units first."]);
    screen
        .frames(200)
        .assert_hides("No unit is selected. Select")
        .assert_shows(&["Refused: No unit is selected.\nSelect one"]);
}

#[test]
fn gnfr_009_a_camp_fits_the_nearest_zoom_and_units_can_be_told_apart_at_the_farthest() {
    let mut screen = Screen::baseline();
    let centre = Vec2::new(800.0, 450.0);
    screen.wheel(centre, -50.0);
    assert!(screen.on_unit("soldier_1").distance(screen.on_unit("soldier_2")) > 35.0);
    screen.wheel(centre, 50.0);
    for (zone, units) in [("Deer meadow", &DEER[..]), ("Near camp", &MONSTERS[..5]), ("Far camp", &MONSTERS[5..])] {
        screen.press(&format!("Go to {zone}")).settle();
        assert!(units.iter().all(|unit| is_in_view(&screen, screen.on_unit(unit))), "{zone}");
    }
}

#[test]
fn gnfr_010_gear_shows_on_models_and_every_building_moves_when_it_works() {
    use testgame::internal::data::looks::{Motion, Shown};
    let scenario = Setup::baseline().scenario();
    let limbs = |model: &str| &scenario.looks.models[scenario.looks.model(model)].limbs;
    for (model, item) in [("soldier", "iron_sword"), ("soldier", "t2_metal_armor"), ("melee_hero", "iron_sword")] {
        assert!(limbs(model).iter().any(|limb| limb.shown == Shown::With(item.into())), "{item} on {model}");
    }
    for building in scenario.rules.buildings.ids().map(|id| scenario.rules.buildings.key(id)) {
        assert!(
            limbs(building).iter().any(|limb| matches!(limb.motion, Motion::Spin { .. } | Motion::Rock { .. })),
            "{building}"
        );
    }
}

#[test]
fn gnfr_014_the_opening_screen_offers_both_paths_and_prescribes_neither() {
    Screen::baseline().assert_shows(&["Prepare first, or fight at once", "Build.", "Fight."]);
}
