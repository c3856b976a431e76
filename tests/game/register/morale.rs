//! GFR-033 to GFR-037: the Morale Flag.

use crate::support::{PARTY, Sandbox, Setup, assert_says};

const DEPLOY: &str = "Deploy(slot: 1, by: 'soldier_1', at: (20, 30))";

/// Flags in slots 1 and 2, and Soldier 1 at (20, 32).
fn in_the_field(setup: Setup) -> Sandbox {
    let mut game = setup.stocked().put("soldier_1", 20.0, 32.0).open();
    game.craft(&["morale_flag", "morale_flag"]);
    game
}

#[test]
fn gfr_033_a_flag_is_deployed_within_six_metres_with_no_walking() {
    let mut game = in_the_field(Setup::baseline());
    assert_says(&game.refuse("Deploy(slot: 1, by: 'soldier_1', at: (26.01, 32))"), &["6.01 m", "limit is 6 m"]);
    game.play("Deploy(slot: 1, by: 'soldier_1', at: (26, 32)), Wait(1)");
    assert_eq!((game.slot(1), game.at("soldier_1").x), ("empty".into(), 20.0));
    game.walk("soldier_1", 26.0, 32.0);
}

#[test]
fn gfr_033_a_flag_needs_walkable_ground_and_a_living_soldier() {
    let mut game = in_the_field(Setup::baseline().put("soldier_2", 4.5, -5.0).put("soldier_3", -40.0, 0.0));
    assert_says(&game.refuse("Deploy(slot: 1, by: 'soldier_2', at: (4.5, -9))"), &["not walkable"]);
    assert_says(&game.refuse("Deploy(slot: 1, by: 'soldier_3', at: (-43, 0))"), &["not walkable"]);
    game.play("Move(units: ['soldier_1'], to: (67, 0)), WaitUntil(Defeated('soldier_1'), 90)");
    assert_says(&game.refuse("Deploy(slot: 1, by: 'soldier_1', at: (66, 0))"), &["is defeated"]);
}

#[test]
fn gfr_034_the_aura_gives_five_percent_to_soldiers_within_ten_metres() {
    let near = Setup::baseline().put("soldier_2", 30.0, 30.0).put("soldier_3", 9.99, 30.0);
    let mut game = in_the_field(near.put("melee_hero", 22.0, 30.0).put("spellcasting_hero", 18.0, 30.0));
    game.play(DEPLOY);
    assert_eq!(PARTY.map(|unit| game.hp(unit).1), [120, 90, 105, 105, 100]);
}

#[test]
fn gfr_034_the_aura_lasts_exactly_ten_seconds() {
    let mut game = in_the_field(Setup::baseline());
    assert_eq!(game.play(DEPLOY).ticks(299).hp("soldier_1"), (105, 105));
    assert_eq!(game.ticks(1).hp("soldier_1"), (100, 100));
}

#[test]
fn gfr_035_entering_grants_leaving_removes_and_expiry_leaves_nothing() {
    let mut game = in_the_field(Setup::baseline().put("soldier_2", 31.0, 30.0));
    let leather = game.play(DEPLOY).stored("leather");
    assert_eq!(game.walk("soldier_2", 30.0, 30.0).hp("soldier_2"), (105, 105));
    assert_eq!(game.walk("soldier_2", 30.01, 30.0).hp("soldier_2"), (100, 100));
    assert_eq!(game.walk("soldier_2", 29.0, 30.0).hp("soldier_2"), (105, 105));
    game.play("Wait(10)");
    assert_eq!((game.hp("soldier_2"), game.slot(1), game.stored("leather")), ((100, 100), "empty".into(), leather));
    assert!(game.game().flags().is_empty());
}

#[test]
fn gfr_036_two_flags_give_one_bonus_and_passing_between_them_changes_nothing() {
    let mut game = in_the_field(Setup::baseline());
    game.play(DEPLOY).play("Wait(5), Deploy(slot: 2, by: 'soldier_1', at: (24, 32))");
    assert_eq!(game.hp("soldier_1"), (105, 105));
    assert_eq!(game.play("Wait(7)").hp("soldier_1"), (105, 105));
    assert_eq!(game.log().matches("Soldier 1 max HP").count(), 1);
    assert_eq!(game.play("Wait(3)").hp("soldier_1"), (100, 100));
}

#[test]
fn gfr_037_the_time_left_and_who_is_affected_stay_visible_and_no_flag_costs_nothing() {
    let mut screen = Setup::baseline().stocked().screen();
    screen.craft(&["morale_flag"]).play("Wait(300)");
    assert_eq!(screen.hp("soldier_1"), (100, 100));
    screen.play("Deploy(slot: 1, by: 'soldier_1', at: (5, -1)), Wait(3)");
    screen.press("Select all").assert_shows(&["Flag +5% HP, 7 s"]);
    assert_eq!(screen.text().matches("100 + 5 Flag = 105 HP").count(), 3);
}
