//! The HUD's buttons and the convenience keys that the register's tests do not already press.

use bevy::{prelude::*, window::WindowMode};
use testgame::internal::{sim::Intent, ui::selection::Focus};

use super::support::{PARTY, Screen, Setup, assert_near};

fn assert_looks_at(screen: &mut Screen, point: Vec2) {
    assert_near(screen.settle().view().pose().focus.distance(point), 0.0, 0.05);
}

#[test]
fn pause_and_speed_work_by_button_and_by_key() {
    let mut screen = Screen::baseline();
    let mut ticks_in_a_second = |choose: fn(&mut Screen) -> &mut Screen| {
        let start = choose(&mut screen).frames(2).tick();
        (screen.frames(60).tick() - start) as f32
    };
    assert_near(ticks_in_a_second(|screen| screen.press("0.5×")), 15.0, 1.0);
    assert_near(ticks_in_a_second(|screen| screen.press("1×")), 30.0, 1.0);
    assert_near(ticks_in_a_second(|screen| screen.press("2×")), 60.0, 1.0);
    assert_near(ticks_in_a_second(|screen| screen.press("4×").tap(KeyCode::Equal)), 120.0, 1.0);
    assert_near(ticks_in_a_second(|screen| screen.tap(KeyCode::Minus)), 60.0, 1.0);
    assert_near(ticks_in_a_second(|screen| screen.press("Pause")), 0.0, 0.0);
    assert_near(ticks_in_a_second(|screen| screen.tap(KeyCode::Space)), 60.0, 1.0);
    assert_near(ticks_in_a_second(|screen| screen.tap(KeyCode::KeyP)), 0.0, 0.0);
}

#[test]
fn portraits_select_add_and_centre() {
    let mut screen = Screen::baseline();
    screen.press("Soldier 2").holding(KeyCode::ShiftLeft, |screen| screen.settle().press("Melee Hero"));
    assert_eq!(screen.selected(), ["melee_hero", "soldier_2"]);
    assert_eq!(screen.settle().press("Select all").selected(), PARTY);
    let home = screen.view().pose().focus;
    assert_looks_at(screen.settle().press("Soldier 1").press("Soldier 2"), home);
    assert_looks_at(screen.settle().press("Soldier 3").press("Soldier 3"), Vec2::new(2.0, 1.0));
}

#[test]
fn a_double_click_selects_a_kind() {
    let mut screen = Screen::baseline();
    assert_eq!(screen.click_unit("soldier_2").click_unit("soldier_2").selected(), PARTY[2..]);
    assert_eq!(screen.settle().click_unit("soldier_2").selected(), ["soldier_2"]);
}

#[test]
fn the_stop_button_and_key_halt_the_selection() {
    let stops: [fn(&mut Screen) -> &mut Screen; 2] =
        [|screen| screen.press("Stop"), |screen| screen.tap(KeyCode::KeyH)];
    for stop in stops {
        let mut screen = Screen::baseline();
        screen.play("Move(units: PARTY, to: (30, 0)), Wait(1)");
        stop(screen.press("Soldier 1"));
        assert_eq!(
            PARTY.map(|unit| screen.game().unit(screen.id(unit)).intent == Intent::Idle),
            [false, false, true, false, false]
        );
    }
}

#[test]
fn markers_and_keys_take_the_camera_out_and_back() {
    let mut screen = Screen::baseline();
    let home = screen.view().pose().focus;
    assert_looks_at(screen.press("Go to Far camp"), Vec2::new(56.5, 89.7));
    assert_looks_at(screen.press("Go to Party"), Vec2::new(0.0, 0.24));
    assert_looks_at(screen.press("Aggressive Quest").press("Near camp: 5 left"), Vec2::new(72.0, 0.0));
    assert_looks_at(screen.tap(KeyCode::KeyB), home);
    assert_looks_at(screen.press("Slash").press("Show the carrier"), Vec2::new(69.5, 0.0));
    assert_looks_at(screen.press("Place Forge"), home);
    screen.place_all();
    assert_looks_at(screen.settle().press("Ropery").press("Ropery"), Vec2::new(4.5, -9.0));
}

#[test]
fn sheets_open_and_close_and_a_node_opens_where_it_is_made() {
    let mut screen = Screen::baseline();
    screen
        .press("Keys")
        .assert_shows(&["Assign a group", "W A S D", "Aim Fireball"])
        .press("Close sheet")
        .assert_hides("Assign a group");
    screen.tap(KeyCode::F1).assert_shows(&["Assign a group"]).tap(KeyCode::Escape).assert_hides("Assign a group");
    screen
        .press("Chains")
        .press("Chain of Hilt")
        .assert_shows(&["Sawmill · Processing"])
        .assert_hides("Production chains");
    screen.press("Production Quest").assert_shows(&["Next: Place the Ropery."]).press("Show the chains");
    screen.press("Chain of Thatch").assert_shows(&["Adds 1 Thatch to Mythical Storage every 10 s"]);
    screen.tap(KeyCode::KeyG).press("Chain of Leather").assert_shows(&["Gives 1 Leather."]);
}

#[test]
fn item_buttons_equip_unequip_cancel_and_lead_on() {
    let mut screen = Setup::baseline().stocked().screen();
    screen.craft(&["iron_sword", "t1_leather_armor"]);
    screen.press("Melee Hero").press("Weapon: choose").press("Equip Melee Hero");
    assert_eq!(screen.slot(1), "equipped iron_sword melee_hero");
    screen
        .settle()
        .press("Melee Hero")
        .press("Weapon: Iron Sword")
        .assert_shows(&["126/126 would become 120/120"])
        .press("Unequip");
    assert_eq!(screen.slot(1), "occupied iron_sword");

    screen.press("Slot 2").press("Show the Recipe for T2 Metal Armor").press("Start T2 Metal Armor");
    assert_eq!(screen.slot(2), "reserved t2_metal_armor");
    assert_eq!(screen.press("Slot 2").press("Cancel Craft").slot(2), "occupied t1_leather_armor");
}

#[test]
fn reminders_lead_to_what_they_ask_for() {
    let mut screen = Setup::baseline().carriers_at_hand().screen();
    screen.defeat(&["monster_4"]);
    screen
        .press("Fireball Scroll to learn")
        .press("Learn Fireball")
        .tap(KeyCode::Escape)
        .press("Fireball to equip")
        .press("Equip Fireball");
    screen
        .press("Aim Fireball")
        .assert_shows(&["Left-click to cast Fireball"])
        .right_click_at(Vec2::splat(450.0))
        .assert_hides("Left-click to cast");
    assert_eq!(
        screen.game().unit(screen.id("spellcasting_hero")).intent,
        Intent::Idle,
        "the right-click only cancelled"
    );
    assert!(matches!(screen.press("Skill: Fireball").selection().focus(), Some(Focus::Skill(_))));
    screen.press("Fireball").assert_shows(&["Left-click to cast Fireball"]);

    let mut screen = Setup::baseline().put("soldier_2", 66.0, 0.0).screen();
    screen.play("WaitUntil(Hurt('soldier_2'), 5)");
    assert_looks_at(screen.press("Soldier 2 under attack, no orders"), Vec2::new(66.0, 0.0));
    assert_eq!(screen.selected(), ["soldier_2"]);
}

#[test]
fn the_alarm_ends_with_the_attacker() {
    let mut screen = Setup::baseline().set("units.monster.hp", 15).put("monster_2", 3.4, 1.0).screen();
    screen.play("WaitUntil(Hurt('soldier_3'), 5)");
    screen
        .assert_shows(&["Soldier 3 under attack"])
        .play("Attack(units: ['soldier_3'], target: 'monster_2'), Wait(0.1)");
    screen.assert_hides("under attack");
}

#[test]
fn a_quest_is_accepted_from_its_own_panel_too() {
    assert_eq!(Screen::baseline().press("Aggressive Quest").press("Accept").quest("aggressive"), "active 0");
}

#[test]
fn the_log_hides_income_until_asked_and_scrolls_back() {
    let mut screen = Screen::baseline();
    screen.place_all().play("Wait(10)");
    screen
        .assert_hides("Thatch 2→3")
        .assert_hides("Iron Mine placed")
        .press("Show income")
        .assert_shows(&["Thatch 2→3"]);
    let over_log = screen.area_of("Hide income").center() + Vec2::Y * 60.0;
    screen.wheel(over_log, 30.0).point(Vec2::splat(450.0)).frames(5);
    assert!(
        screen
            .painted()
            .iter()
            .any(|piece| piece.text.starts_with("Iron Mine placed") && piece.clip.contains(piece.area.center()))
    );
}

#[test]
fn f11_toggles_full_screen() {
    let mut screen = Screen::baseline();
    assert_ne!(screen.tap(KeyCode::F11).window().mode, WindowMode::Windowed);
    assert_eq!(screen.tap(KeyCode::F11).window().mode, WindowMode::Windowed);
}
