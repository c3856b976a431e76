//! Commanding a fight with the mouse and keys, and what the HUD says of it.

use bevy::prelude::*;
use testgame::internal::{
    games::strategy::Style,
    playback::Pilot,
    sim::{Effect, Intent},
};

use crate::support::{Copy, Sandbox, Screen, Setup};

/// A refusal as its alert shows it, and not as the log does.
fn alert(cause: &str) -> String {
    format!("{} {cause}", egui_phosphor::fill::WARNING)
}

#[test]
fn the_keys_attack_move_and_hold_and_shift_queues() {
    let mut screen = Screen::baseline();
    screen.tap(KeyCode::KeyR).assert_shows(&[&alert("No unit is selected.")]);
    screen.tap(KeyCode::KeyF).assert_hides(&alert("No unit is selected."));
    screen.tap(KeyCode::KeyR).assert_shows(&["fighting on the way"]).click_ground(8.0, -2.0);
    assert_eq!(screen.read("/units/soldier_1/stance"), "attack_move");
    let next = screen.on_ground(-8.0, -12.0);
    screen.holding(KeyCode::ShiftLeft, |screen| screen.right_click_at(next)).assert_shows(&["Advancing, then 1 more"]);
    screen.tap(KeyCode::KeyT).assert_shows(&["Holding"]);
    screen.tap(KeyCode::F1).assert_shows(&[
        "Attack-move",
        "Hold ground",
        "Queue it",
        "Aim a Flag",
        "Drag an item",
        "a marker",
    ]);
}

#[test]
fn a_skill_keeps_its_key_and_the_order_takes_another() {
    let mut screen = Screen::of(Copy::of("baseline").edit("units.ron", "key: 'Z'", "key: 'T'").scenario());
    screen.tap(KeyCode::KeyF).tap(KeyCode::KeyT).assert_hides("Holding").tap(KeyCode::KeyV).assert_shows(&["Holding"]);
}

#[test]
fn a_right_click_on_a_marker_marches_there() {
    let mut screen = Screen::baseline();
    let marker = screen.press("Soldier 1").area_of("Go to Near camp").center();
    screen.point(marker).frames(2).assert_shows(&["right-click marches there"]).right_click_at(marker);
    assert_eq!(screen.game().unit(screen.id("soldier_1")).intent, Intent::Move { to: Vec2::new(72.0, 0.0) });
    screen.tap(KeyCode::KeyR).click_at(marker);
    assert_eq!(screen.read("/units/soldier_1/stance"), "attack_move");
}

#[test]
fn an_item_is_dragged_onto_a_portrait_or_a_unit_and_a_flag_has_a_key() {
    let mut screen = Setup::baseline().stocked().screen();
    screen.tap(KeyCode::KeyC).assert_shows(&["The Inventory has no Morale Flag."]);
    screen.place_all().craft(&["iron_sword", "iron_sword", "morale_flag"]);
    let [first, second, caster, soldier] =
        ["Slot 1", "Slot 2", "Spellcasting Hero", "Soldier 2"].map(|name| screen.frames(2).area_of(name).center());
    screen
        .point(first)
        .button(MouseButton::Left, true)
        .point(soldier)
        .frames(2)
        .assert_shows(&["Equip, Soldier 2: 100 + 5 Sword = 105 HP"]);
    assert_eq!(screen.button(MouseButton::Left, false).frames(1).hp("soldier_2"), (105, 105));
    assert_eq!(screen.drag(MouseButton::Left, second, caster).hp("spellcasting_hero"), (90, 90));
    let body = screen.on_unit("soldier_3");
    assert_eq!(screen.drag(MouseButton::Left, second, body).hp("soldier_3"), (105, 105));
    screen.tap(KeyCode::KeyC).click_ground(0.0, 3.0);
    assert_eq!(screen.game().flags().len(), 1);
}

#[test]
fn a_dead_heros_skill_is_not_ready() {
    let mut screen = Setup::baseline().carriers_at_hand().screen();
    let hero = screen.master_skills().id("melee_hero");
    screen.frames(2).assert_hides("Hero defeated");
    screen.apply(Effect::Damage(999), hero).ticks(1);
    screen.frames(2).assert_shows(&["Hero defeated"]);
}

#[test]
fn an_alert_does_not_move_under_the_pointer() {
    let mut screen = Setup::baseline().carriers_at_hand().screen();
    let carrier = screen.rules().skills.iter().map(|(_, skill)| screen.rules().unit_key(skill.carrier)).next().unwrap();
    screen.defeat(&[&carrier]);
    let area = screen.frames(3).area_of("Slash Scroll to learn");
    screen
        .point(area.center())
        .frames(2)
        .assert_shows(&["Paused."])
        .tap(KeyCode::KeyP)
        .frames(2)
        .assert_hides("Paused.");
    assert_eq!(screen.area_of("Slash Scroll to learn"), area);
}

#[test]
fn a_refusal_goes_when_its_cause_does() {
    let mut screen = Screen::baseline();
    screen.place_all().play("Start(recipe: 'smelt_ingot'), Wait(28)");
    screen
        .press("Forge")
        .press("Start Forge Steel Blade")
        .tap(KeyCode::Escape)
        .assert_shows(&[&alert("Needs 1 Iron Ingot")]);
    screen.ticks(70);
    screen.frames(2).assert_hides(&alert("Needs 1 Iron Ingot"));
}

#[test]
fn the_log_opens_to_show_many_lines() {
    let mut screen = Screen::baseline();
    screen.frames(1).place_all();
    screen
        .frames(2)
        .assert_hides("Iron Mine placed")
        .tap(KeyCode::KeyL)
        .frames(2)
        .assert_shows(&["Iron Mine placed", "Ropery placed"]);
}

#[test]
fn a_large_party_has_one_card_for_each_kind() {
    let army = (0..30_u8).map(|index| (format!("recruit_{index}"), "soldier", Vec2::new(f32::from(index) - 15.0, 6.0)));
    let mut screen = Screen::of(Sandbox::crowded(army).scenario());
    screen
        .assert_shows(&["×33", "Melee Hero"])
        .press("Soldiers")
        .assert_shows(&["33 units", "33 alive, at 100% of their HP"]);
    assert_eq!(screen.selected().len(), 33);
}

#[test]
fn no_ordinary_fight_goes_through_a_tent_or_a_palisade() {
    for mut style in [Style::Production, Style::Aggressive] {
        let mut game = Sandbox::baseline();
        let scenery = game.scenario().looks.scenery.clone();
        let stakes = scenery.rows.iter().flat_map(|row| row.through.windows(2));
        let stakes = stakes.flat_map(|ends| (0..=10_u8).map(|step| ends[0].lerp(ends[1], f32::from(step) / 10.0)));
        let solid: Vec<_> = scenery.props.iter().map(|prop| prop.at).chain(stakes).filter(|at| at.x > 30.0).collect();
        while game.with_session(|session| style.act(session)) {
            for unit in game.ticks(1).game().units().filter(|unit| unit.is_alive()) {
                assert!(
                    solid.iter().all(|prop| prop.distance(unit.at) > 2.5),
                    "{style:?}: {:?} at {}",
                    unit.id,
                    unit.at
                );
            }
        }
    }
}
