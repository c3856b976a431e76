//! The optional rules in the HUD.

use bevy::prelude::*;
use testgame::internal::{app::GAMES, playback::Rulebook, ui::Edits};

use super::{with_all_examples, with_examples};
use crate::support::Screen;

#[test]
fn each_item_shows_its_values_before_and_after_and_a_potion_is_used_by_a_click() {
    let copy = with_examples(&["A potion", "A Sword that deals damage", "Armor"]);
    copy.add(
        r#"// scenario.ron, in triggers
        "gift": (when: Time(0), effects: [Give("salve", 1), Give("war_sword", 1), Give("mail", 1), Damage(55)]),
    "#,
    );
    let mut screen = Screen::of(copy.scenario());
    screen.press("Workshop").assert_shows(&[
        "Heals 40 HP; +50% movement speed for 5 s",
        "+40% damage",
        "25% off each hit",
    ]);
    screen.ticks(2);
    screen.press("Slot 2").assert_shows(&["Damage 15→21"]);
    screen.press("Slot 3").assert_shows(&["Armor 0→25%; survives 12 Monster hits (was 9)"]);
    screen.press("Slot 1").assert_shows(&["HP 45→85; speed 3.5→5.25 m/s for 5 s"]);
    assert_eq!(screen.press("Use Soldier 2").hp("soldier_2"), (85, 100));
    screen.press("Soldier 2").assert_shows(&["Now: speed 3.5→5.25 m/s", "Salve, 5 s left"]);
}

#[test]
fn a_reward_is_shown_offered_and_chosen() {
    let mut screen = Screen::of(with_examples(&["A choice of rewards", "A deadline"]).scenario());
    screen.assert_shows(&["+2 Timber", "Iron or Men", "01:30 left"]);
    screen.press("Accept Cull").defeat(&["deer_1"]);
    screen.press("Cull: a reward to choose").assert_shows(&["Soldiers 3→5", "Iron Ingot 0→2"]);
    assert!(screen.press("Choose Men").is_alive("soldier_5"));
    screen.assert_shows(&["Chosen", "×5"]);
}

#[test]
fn a_building_shows_its_cost_and_a_job_is_set_to_repeat() {
    let mut screen = Screen::of(with_examples(&["A barracks", "A tower"]).scenario());
    screen.press("Tower").assert_shows(&["Costs 2 Iron Ore (have 2).", "300 HP", "20 damage every 1 s, range 14 m"]);
    screen.press("Place Barracks").settle().click_ground(9.5, -1.0).press("Barracks").press("Repeat Drill");
    assert_eq!(screen.read("/buildings/barracks/repeats"), "drill");
    screen.press("Place Tower").assert_shows(&["Needs 2 Iron Ore, have 0. Place the Iron Mine."]);
    screen.tap(KeyCode::KeyG).assert_shows(&["Drill"]).assert_offers("Chain of Soldier");
}

#[test]
fn a_raid_is_counted_down_and_the_end_screen_gives_the_result_and_another_go() {
    let copy = with_all_examples();
    let mut screen = Screen::of(copy.scenario());
    screen.app.insert_resource(Edits::since(Rulebook::open(GAMES, copy.path(), None).unwrap()));
    screen.assert_shows(&["Raid", "02:00", "3 Monsters from the Near camp raid the Building yard"]);
    screen.play("Wait(121)");
    screen.frames(3).assert_shows(&["Drums in the east.", "00:59", "4 Monsters"]).assert_offers("Go to Raiders");
    screen.play("WaitUntil(Hurt('hall'), 600)");
    screen.frames(3).assert_shows(&["Hall under attack"]);
    screen.play("WaitUntil(GameOver, 600)");
    screen.frames(3).assert_shows(&["Defeat", "The Hall has burned.", "Buildings lost"]);
    screen.press("See the map").press("The game is lost. Show the result").press("Play again");
    assert!(screen.tick() < 30 && screen.read("/outcome").is_null() && screen.read("/buildings/hall/hp") == 400);
}
