//! GFR-048 to GFR-052: Scrolls and Skills.

use bevy::prelude::*;

use crate::support::{MONSTERS, Sandbox, Setup, assert_says};

/// `hero` has its Skill and stands at (30, 40), with dummies from Monster 5 on at these offsets.
fn range(hero: &str, offsets: &[(f64, f64)]) -> Sandbox {
    let targets = MONSTERS[4..].iter().zip(offsets);
    let mut game = targets
        .fold(Setup::baseline().carriers_at_hand(), |setup, (unit, (x, z))| setup.put(unit, 30.0 + x, 40.0 + z))
        .open();
    game.master_skills().walk(hero, 30.0, 40.0);
    game
}

fn damage_taken<const N: usize>(game: &Sandbox) -> [u32; N] {
    std::array::from_fn(|index| 60 - game.hp(MONSTERS[4 + index]).0)
}

fn states(game: &mut Sandbox) -> [String; 2] {
    ["slash", "fireball"].map(|skill| game.state()["skills"][skill]["state"].as_str().unwrap().into())
}

#[test]
fn gfr_048_exactly_two_monsters_of_the_near_group_drop_one_scroll_each() {
    let mut game = Setup::baseline().dummies().open();
    assert_eq!(states(&mut game), ["unknown", "unknown"]);
    assert_eq!(states(game.defeat(&MONSTERS[..5])), ["dropped", "dropped"]);
    assert_eq!(game.defeat(&MONSTERS[5..]).log().matches("Scroll dropped").count(), 2);
}

#[test]
fn gfr_048_a_carrier_is_marked_and_its_scroll_is_labelled_where_it_falls() {
    let mut screen = Setup::baseline().dummies().put("monster_1", 9.0, -2.0).screen();
    screen.click_unit("monster_1").assert_shows(&["Carries the Slash Scroll."]).defeat(&["monster_1"]);
    let fell_at = screen.frames(3).on_unit("monster_1");
    assert!(
        screen
            .painted()
            .iter()
            .any(|piece| piece.text.ends_with("Slash Scroll") && piece.area.center().distance(fell_at) < 100.0)
    );
}

#[test]
fn gfr_049_a_skill_is_learned_then_equipped_and_only_then_cast() {
    let mut game = Setup::baseline().carriers_at_hand().open();
    game.defeat(&["monster_4"]).play("Move(units: PARTY, to: (-20, 40)), Wait(20)");
    let cast = "Cast(skill: 'fireball', at: (-20, 42))";
    assert_says(&game.refuse("EquipSkill(skill: 'fireball')"), &["not learned", "Learn it"]);
    assert_eq!(states(game.play("Learn(skill: 'fireball')")), ["unknown", "learned"]);
    assert_says(&game.refuse(cast), &["not equipped"]);
    game.refuse("Learn(skill: 'fireball')");
    assert_eq!(states(game.play("EquipSkill(skill: 'fireball')").play(cast)), ["unknown", "equipped"]);
    assert_eq!(game.slot(1), "empty");
}

#[test]
fn gfr_050_slash_deals_21_in_a_two_metre_arc_of_ninety_degrees() {
    let east = "Cast(skill: 'slash', at: (90, 40))";
    let mut game = range("melee_hero", &[(2.0, 0.0), (1.2, 1.2), (1.2, -1.21), (-1.5, 0.0)]);
    assert_eq!(damage_taken(game.play(east)), [21, 21, 0, 0]);
    assert_eq!(damage_taken(game.play("Wait(5), Cast(skill: 'slash', at: (0, 40))")), [21, 21, 0, 21]);
    assert_says(&range("melee_hero", &[(2.01, 0.0)]).refuse(east), &["No target is in the arc"]);
}

#[test]
fn gfr_050_slash_has_a_cooldown_of_exactly_five_seconds() {
    let mut game = range("melee_hero", &[(1.5, 0.0)]);
    let cast = "Cast(skill: 'slash', at: (31, 40))";
    assert_says(&game.play(cast).ticks(149).refuse(cast), &["cooldown"]);
    assert_eq!(damage_taken(game.ticks(1).play(cast)), [42]);
}

#[test]
fn gfr_051_fireball_deals_15_within_two_metres_of_a_point_up_to_eight_away() {
    let mut game = range("spellcasting_hero", &[(10.0, 0.0), (8.0, 2.01), (7.0, -1.0)]);
    assert_says(&game.refuse("Cast(skill: 'fireball', at: (38.01, 40))"), &["8.01 m", "reaches 8 m"]);
    assert_eq!(damage_taken(game.play("Cast(skill: 'fireball', at: (38, 40))")), [15, 0, 15]);
}

#[test]
fn gfr_051_fireball_may_hit_empty_ground_and_has_a_cooldown_of_exactly_eight_seconds() {
    let mut game = range("spellcasting_hero", &[]);
    let cast = "Cast(skill: 'fireball', at: (35, 40))";
    assert_says(&game.play(cast).ticks(239).refuse(cast), &["cooldown"]);
    assert_eq!(game.ticks(1).play(cast).state()["skills"]["fireball"]["cooldown"], 8.0);
}

#[test]
fn gfr_051_a_skill_hurts_only_monsters_and_leaves_the_attack_and_its_timer_running() {
    let setup = Setup::baseline()
        .carriers_at_hand()
        .set("units.deer.speed", 0)
        .put("monster_5", 35.0, 40.0)
        .stray("deer_1", 36.0, 40.0);
    let mut game = setup.open();
    game.master_skills().walk("soldier_1", 35.0, 41.0).walk("spellcasting_hero", 30.0, 40.0).journal.clear();
    let start = game.tick();
    game.play("Attack(units: ['spellcasting_hero'], target: 'monster_5')")
        .ticks(10)
        .play("Cast(skill: 'fireball', at: (35, 40))")
        .ticks(40);
    assert_eq!(game.hits_by("spellcasting_hero"), [(start + 1, 14), (start + 10, 15), (start + 46, 14)]);
    assert_eq!((game.hp("deer_1").0, game.hp("soldier_1").0), (20, 100));
}

#[test]
fn gfr_052_a_key_shows_the_preview_and_an_invalid_click_costs_no_cooldown() {
    let mut screen = Setup::baseline().carriers_at_hand().put("monster_5", 8.5, -2.0).screen();
    screen.master_skills().walk("spellcasting_hero", 4.0, -4.0).walk("melee_hero", 7.0, -2.0);
    screen.assert_shows(&["Equipped, ready\nZ\n", "Equipped, ready\nX\n"]);
    screen
        .tap(KeyCode::KeyX)
        .assert_shows(&["Spellcasting Hero, who is not selected"])
        .assert_hides("Left-click to cast");

    screen
        .tap(KeyCode::KeyF)
        .tap(KeyCode::KeyX)
        .click_ground(-8.0, -4.0)
        .assert_shows(&["Fireball reaches 8 m", "Left-click to cast Fireball"]);
    assert_eq!(screen.state()["skills"]["fireball"]["cooldown"], 0.0);
    assert_eq!(screen.click_unit("monster_5").assert_hides("Left-click to cast").hp("monster_5").0, 45);

    screen.tap(KeyCode::KeyZ).click_ground(0.0, -2.0).assert_shows(&["No target is in the arc"]);
    assert_eq!(screen.click_ground(12.0, -2.0).assert_shows(&["Ready in 5 s", "Ready in 8 s"]).hp("monster_5").0, 24);
}
