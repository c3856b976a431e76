//! GFR-053 to GFR-059: Quests, and a sandbox that never ends.

use testgame::internal::games::strategy::Style;

use crate::support::{MONSTERS, Sandbox, Screen, Setup, assert_says};

const ACCEPT_BOTH: &str = "Accept(quest: 'aggressive'), Accept(quest: 'production')";

fn easy() -> Setup {
    Setup::baseline().stocked().dummies()
}

#[test]
fn gfr_053_ten_monsters_complete_one_quest_and_a_t2_armor_the_other() {
    let mut game = easy().open();
    game.play(ACCEPT_BOTH).defeat(&["deer_1"]).defeat(&MONSTERS[..9]).craft(&[
        "iron_sword",
        "t1_leather_armor",
        "morale_flag",
    ]);
    assert_eq!([game.quest("aggressive"), game.quest("production")], ["active 9", "active 0"]);
    game.defeat(&MONSTERS[9..]).craft(&["t2_metal_armor"]);
    assert_eq!([game.quest("aggressive"), game.quest("production")], ["complete 10", "complete 1"]);
}

#[test]
fn gfr_053_a_craft_that_would_strand_the_quest_asks_first_and_the_tracker_says_why() {
    let mut screen = Setup::baseline().set("storage.plank", 3).screen();
    screen.defeat(&["deer_1", "deer_2", "deer_3"]).craft(&["morale_flag"]);
    screen.press("Workshop").press("Start Morale Flag").assert_hides("could never be completed").play("Wait(30)");
    screen
        .press("Start Morale Flag")
        .assert_shows(&["Production Quest (Craft 1 T2 Metal Armor), so it could never be completed"]);
    assert_eq!(screen.press("Keep things as they are").stored("leather"), 1);
    screen.press("Start Morale Flag").press("Start anyway");
    screen.assert_shows(&["No Leather is left for T2 Metal Armor. Cancel Morale Flag"]).play("Wait(30)");
    screen.assert_shows(&["No Leather is left for T2 Metal Armor. Start a new session"]);
}

#[test]
fn gfr_054_both_quests_are_available_at_launch_and_accepted_one_by_one() {
    let mut screen = Screen::baseline();
    screen.press("Accept Production Quest");
    assert_eq!([screen.quest("aggressive"), screen.quest("production")], ["available 0", "active 0"]);
    assert_eq!(screen.press("Accept Aggressive Quest").quest("aggressive"), "active 0");
}

#[test]
fn gfr_055_what_was_done_before_accepting_counts() {
    let mut game = easy().open();
    game.defeat(&MONSTERS[..3]).craft(&["t2_metal_armor"]).play("Discard(slot: 1)");
    assert_eq!(game.quest("production"), "available 0");
    game.play(ACCEPT_BOTH);
    assert_eq!([game.quest("aggressive"), game.quest("production")], ["active 3", "complete 1"]);
    assert_eq!(game.ticks(5).log().matches("Production Quest complete").count(), 1);
}

#[test]
fn gfr_056_progress_comes_on_the_very_tick_and_not_from_a_cancelled_craft() {
    let mut game = easy().carriers_at_hand().set("units.monster.hp", 15).put("monster_5", 4.0, 8.0).open();
    assert_eq!(game.play(ACCEPT_BOTH).master_skills().quest("aggressive"), "active 2");
    let tick = game.walk("spellcasting_hero", 0.0, 8.0).tick();
    assert_eq!(
        (game.play("Cast(skill: 'fireball', at: (4, 8))").quest("aggressive"), game.tick()),
        ("active 3".into(), tick)
    );

    game.craft(&["t1_leather_armor"])
        .play("Start(recipe: 't2_metal_armor')")
        .ticks(899)
        .play("Cancel(building: 'workshop')");
    assert_eq!(game.play("Start(recipe: 't2_metal_armor')").ticks(899).quest("production"), "active 0");
    assert_eq!(game.ticks(1).quest("production"), "complete 1");
}

#[test]
fn gfr_057_the_popup_names_the_quest_blocks_nothing_and_goes_with_no_reward() {
    let mut screen = easy().screen();
    let before = screen.craft(&["t2_metal_armor"]).state();
    let after = screen.press("Accept Production Quest").state();
    assert!(["storage", "inventory", "units", "skills"].iter().all(|part| after[part] == before[part]));

    let popup = screen.painted().into_iter().find(|piece| piece.text == "Production Quest complete").unwrap().area;
    screen.press("Soldier 1").right_click_at(popup.center());
    assert!(screen.game().unit(screen.id("soldier_1")).intent.destination().is_some());
    screen
        .assert_shows(&["The sandbox stays open"])
        .frames(400)
        .assert_hides("The sandbox stays open")
        .assert_shows(&["Complete", "1/1"]);
}

#[test]
fn gfr_058_a_quest_never_repeats_or_resets() {
    let mut game = easy().open();
    game.play("Accept(quest: 'production')")
        .craft(&["t2_metal_armor", "t2_metal_armor"])
        .play("Discard(slot: 1), Discard(slot: 2)");
    assert_says(&game.refuse("Accept(quest: 'production')"), &["cannot repeat"]);
    assert_eq!([game.quest("production"), game.quest("aggressive")], ["complete 1", "available 0"]);
    assert_eq!(game.log().matches("Production Quest complete").count(), 1);
}

#[test]
fn gfr_059_play_goes_on_after_both_quests_and_after_a_wipe() {
    let mut game = Sandbox::baseline();
    assert!(game.autoplay(Style::Aggressive));
    game.play("Wait(3600), Start(recipe: 'saw_plank'), WaitUntil(Stored('plank', 1), 30)").walk(
        "soldier_1",
        10.0,
        10.0,
    );

    let mut game = Setup::baseline().set("units.monster.damage", 200).open();
    game.play("Move(units: PARTY, to: (72, 0)), Wait(40)");
    assert!(game.log().contains("The whole party is down"));
    game.walk("soldier_1", 10.0, 10.0);
}
