//! Faults of input that players report in other strategy games.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use testgame::internal::ui::controls::{HudCover, Pointer};

use super::support::{PARTY, Screen, Setup, assert_near};

const LEFT: MouseButton = MouseButton::Left;
const RIGHT: MouseButton = MouseButton::Right;

/// Soldier 1 in group 1, and the Melee Hero in group 2 and selected.
fn with_groups() -> Screen {
    let mut screen = Screen::baseline();
    for (unit, digit) in [("soldier_1", KeyCode::Digit1), ("melee_hero", KeyCode::Digit2)] {
        screen.click_unit(unit).holding(KeyCode::ControlLeft, |screen| screen.tap(digit));
    }
    screen
}

#[test]
fn two_groups_ordered_within_one_frame_each_get_their_own_order() {
    let mut screen = with_groups();
    let orders = [(KeyCode::Digit1, "soldier_1", -8.0), (KeyCode::Digit2, "melee_hero", 8.0)];
    for (digit, _, x) in orders {
        let at = screen.on_ground(x, -3.0);
        screen.key(digit, true).key(digit, false).point(at).button(RIGHT, true).button(RIGHT, false);
    }
    screen.frames(1).play("Wait(5)");
    for (_, unit, x) in orders {
        assert_near(screen.at(unit).distance(Vec2::new(x, -3.0)), 0.0, 0.01);
    }
}

#[test]
fn a_double_tap_centres_a_group_unless_all_of_it_is_down() {
    let mut screen = with_groups();
    screen.play("Move(units: ['soldier_1'], to: (67, 0)), Move(units: ['melee_hero'], to: (20, 50)), WaitUntil(Defeated('soldier_1'), 60)");
    let home = screen.view().pose();
    assert_eq!(
        screen
            .tap(KeyCode::Digit1)
            .tap(KeyCode::Digit1)
            .settle()
            .tap(KeyCode::Digit7)
            .tap(KeyCode::Digit7)
            .settle()
            .view()
            .pose(),
        home
    );
    assert_eq!(screen.tap(KeyCode::Digit2).settle().view().pose(), home);
    assert_near(
        screen.tap(KeyCode::Digit2).tap(KeyCode::Digit2).settle().view().pose().focus.distance(Vec2::new(20.0, 50.0)),
        0.0,
        0.01,
    );
    screen.play("Wait(10)");
    assert_eq!(screen.tap(KeyCode::Digit1).selected(), ["soldier_1"], "a group outlasts a defeat");
}

#[test]
fn a_click_on_bare_ground_deselects_with_0_to_10_pixels_of_travel() {
    let mut screen = Screen::baseline();
    let at = screen.on_ground(8.0, -2.0);
    for travel in 0..=10_u8 {
        assert!(
            screen.tap(KeyCode::KeyF).settle().drag(LEFT, at, at + Vec2::X * f32::from(travel)).selected().is_empty(),
            "{travel}"
        );
        screen.tap(KeyCode::KeyB).settle();
    }
}

#[test]
fn a_press_and_release_within_one_frame_counts() {
    let mut screen = Screen::baseline();
    let unit = screen.on_unit("soldier_2");
    let button = screen.area_of("Accept Aggressive Quest").center();
    assert_eq!(screen.point(unit).button(LEFT, true).button(LEFT, false).frames(1).selected(), ["soldier_2"]);
    assert_eq!(screen.key(KeyCode::KeyF, true).key(KeyCode::KeyF, false).frames(1).selected(), PARTY);
    assert_eq!(screen.point(button).button(LEFT, true).button(LEFT, false).frames(2).quest("aggressive"), "active 0");
    let before = screen.view().pose();
    assert_ne!(screen.key(KeyCode::KeyD, true).key(KeyCode::KeyD, false).frames(1).view().pose(), before);
}

#[test]
fn no_click_or_wheel_passes_through_the_hud() {
    let mut screen = Screen::baseline();
    screen.place_all();
    screen.tap(KeyCode::KeyF).press("Workshop");
    let state = screen.snapshot();
    let view = screen.view().pose();
    let gap = (screen.area_of("Slot 1").center() + screen.area_of("Slot 2").center()) / 2.0;
    let panels = screen.app.world().resource::<HudCover>().areas.clone();
    let padding =
        panels.iter().filter(|area| area.height() > 30.0).map(|area| Vec2::new(area.center().x, area.max.y - 3.0));
    for at in padding.chain([screen.area_of("Start Iron Sword").center(), gap]).collect::<Vec<_>>() {
        screen.right_click_at(at).click_at(at).wheel(at, 3.0);
        assert_eq!(
            (screen.selected(), screen.snapshot(), screen.view().pose()),
            (PARTY.into(), state.clone(), view),
            "{at}"
        );
    }
}

#[test]
fn a_drag_belongs_to_where_it_began() {
    let mut screen = Screen::baseline();
    let on_hud = screen.area_of("Slot 1").min - 5.0;
    let in_world = screen.on_ground(-6.0, -5.0);
    assert!(screen.drag(LEFT, on_hud, in_world).selected().is_empty());
    assert_eq!(screen.drag(LEFT, in_world, on_hud).selected(), PARTY);
}

#[test]
fn the_camera_stops_when_the_pointer_leaves_or_the_window_loses_focus() {
    let leaves: [fn(&mut Screen) -> &mut Screen; 2] =
        [|screen| screen.leave_window(), |screen| screen.key(KeyCode::KeyS, true).focus(false)];
    for leave in leaves {
        let mut screen = Screen::baseline();
        let start = screen.view().pose().focus;
        let stopped = leave(screen.point(Vec2::new(1599.0, 450.0)).frames(10)).settle().view().pose().focus;
        assert!(stopped.distance(start) > 3.0);
        assert_near(screen.settle().view().pose().focus.distance(stopped), 0.0, 0.01);
    }
}

#[test]
fn no_key_or_box_sticks_after_switching_away_in_mid_drag() {
    let mut screen = with_groups();
    screen.key(KeyCode::ControlLeft, true).key(KeyCode::ShiftLeft, true);
    screen.point(Vec2::splat(450.0)).button(LEFT, true).point(Vec2::splat(550.0)).frames(2);
    assert!(screen.app.world().resource::<Pointer>().drag_box().is_some());
    screen.focus(false).frames(2).focus(true).point(Vec2::splat(560.0)).tap(KeyCode::Digit1);
    assert_eq!(screen.selected(), ["soldier_1"]);
    assert!(screen.app.world().resource::<Pointer>().drag_box().is_none());
}

#[test]
fn letting_go_of_ctrl_first_assigns_once_and_does_not_recall() {
    let mut screen = with_groups();
    screen
        .press("Forge")
        .key(KeyCode::ControlLeft, true)
        .key(KeyCode::Digit1, true)
        .frames(2)
        .key(KeyCode::ControlLeft, false)
        .frames(5);
    assert!(
        screen.key(KeyCode::Digit1, false).frames(2).selection().focus().is_some(),
        "a recall would have closed the panel"
    );
    assert_eq!(screen.click_unit("soldier_3").tap(KeyCode::Digit1).selected(), ["melee_hero"]);
}

fn skilled() -> Screen {
    let mut screen = Setup::baseline().carriers_at_hand().screen();
    screen.master_skills();
    screen.tap(KeyCode::KeyF);
    screen
}

fn type_key<'a>(screen: &'a mut Screen, place: KeyCode, typed: &str) -> &'a mut Screen {
    screen.key_typing(place, typed, true).frames(5).key_typing(place, typed, false).frames(2)
}

#[test]
fn on_azerty_groups_and_panning_go_by_place_and_the_button_shows_the_key_that_works() {
    let mut screen = with_groups();
    assert_eq!(type_key(&mut screen, KeyCode::Digit1, "&").selected(), ["soldier_1"]);

    let mut screen = skilled();
    let before = screen.view().pose().focus;
    type_key(&mut screen, KeyCode::KeyW, "z")
        .assert_hides("Left-click to cast")
        .assert_shows(&["Equipped, ready\nW\n"]);
    assert!(screen.view().pose().focus.y < before.y - 1.0);
    type_key(&mut screen, KeyCode::KeyZ, "w").assert_shows(&["Left-click to cast Slash"]);
}

#[test]
fn either_key_of_a_swapped_pair_settles_what_the_button_shows() {
    type_key(&mut skilled(), KeyCode::KeyZ, "w").assert_shows(&["Equipped, ready\nW\n"]);
    type_key(&mut skilled(), KeyCode::KeyZ, "y").assert_shows(&["Equipped, ready\nZ\n"]);
}

#[test]
fn on_qwertz_the_key_marked_z_casts_the_skill_marked_z() {
    let mut screen = skilled();
    screen.assert_shows(&["Equipped, ready\nZ\n"]);
    type_key(&mut screen, KeyCode::KeyY, "z").assert_shows(&["Left-click to cast Slash", "Equipped, ready\nZ\n"]);
}

#[test]
fn at_every_display_scale_slot_10_is_visible_and_a_click_picks_the_right_deer() {
    let mut screen = Screen::baseline();
    screen.press("Go to Deer meadow").settle();
    for scale in [1.0, 1.25, 1.5, 2.0] {
        let size = screen.resize(1920, 1080, scale).view().size();
        assert!(screen.area_of("Slot 10").max.cmplt(size).all());
        screen.press("Slot 10").assert_shows(&["Slot 10"]);
        for (deer, title) in [("deer_1", "Deer 1\n"), ("deer_2", "Deer 2\n"), ("deer_3", "Deer 3\n")] {
            screen.click_unit(deer).assert_shows(&[title]);
        }
    }
}

#[test]
fn a_minimised_window_and_a_long_stall_cause_no_crash_and_no_burst() {
    let mut screen = Screen::baseline();
    for (width, height) in [(0, 0), (1, 1), (40, 900), (1600, 30), (300, 200)] {
        screen
            .resize(width, height, 1.0)
            .click_at(Vec2::ZERO)
            .right_click_at(Vec2::ZERO)
            .tap(KeyCode::KeyG)
            .tap(KeyCode::F1);
    }
    let before = screen.resize(1600, 900, 1.0).tap(KeyCode::Escape).tap(KeyCode::KeyB).press("1×").tick();
    screen.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(10)));
    assert!((1..=8).contains(&(screen.frames(1).tick() - before)));
    screen.assert_shows(&["Mythical Storage"]);
}

#[test]
fn cancelling_around_delivery_gives_the_product_or_the_refund_and_never_both() {
    for (ticks, expected) in [(899, (2, 0)), (900, (1, 1)), (901, (1, 1))] {
        let mut game = Setup::baseline().open();
        game.play("Place(building: 'forge', pad: 1), Start(recipe: 'smelt_ingot')").ticks(ticks);
        game.attempt("Cancel(building: 'forge'), Cancel(building: 'forge'), Wait(1)");
        assert_eq!((game.stored("iron_ore"), game.stored("iron_ingot")), expected, "at tick {ticks}");
    }
}
