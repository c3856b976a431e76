//! Triggers, their limits, Quests that they offer, and the end of the game.

use serde_json::json;
use testgame::internal::games::strategy::Style;

use super::{with, with_triggers};
use crate::support::{Sandbox, assert_says};

#[test]
fn a_trigger_fires_once_and_with_every_again_while_its_condition_holds() {
    let mut game = with_triggers(
        "'once': (when: Time(1), effects: [Give('rope', 1)]),
        'tax': (when: Stored('timber', 1), every: 2, effects: [Take('timber', 1), Give('plank', 1)]),
        'later': (when: Since('once', 9), effects: [Give('timber', 1)]),",
    )
    .open();
    let stock = |game: &Sandbox| ["rope", "timber", "plank"].map(|good| game.stored(good));
    assert_eq!(stock(game.ticks(29)), [0, 1, 1]);
    assert_eq!(stock(game.ticks(1)), [1, 1, 1]);
    assert_eq!(game.read("/triggers/later/next"), 9.0);
    assert_eq!(stock(game.ticks(30)), [1, 1, 1]);
    assert_eq!(stock(game.ticks(1)), [1, 0, 2]);
    assert_eq!(stock(game.play("WaitUntil(Time(10), 99)")), [1, 1, 2]);
    assert_eq!(stock(game.ticks(1)), [1, 0, 3]);
}

#[test]
fn scripts_wait_for_the_conditions_that_triggers_have() {
    let mut game = Sandbox::baseline();
    assert_eq!(game.play("WaitUntil(All([Time(2), Any([Stored('rope', 1), Not(Wiped)])]), 5)").tick(), 60);
    game.play("Move(units: ['soldier_1'], to: (-27, 12)), WaitUntil(Entered('meadow'), 20)");
    assert_eq!(
        game.attempt("WaitUntil(Any([Destroyed('forge'), Placed('forge'), Cleared('meadow'), GameOver]), 1)").timed_out,
        Some(1)
    );
}

#[test]
fn a_game_that_is_over_stands_still_takes_no_orders_and_keeps_its_first_result() {
    let mut game =
        with_triggers("'a': (when: Time(5), effects: [Win('Done.')]), 'b': (when: Time(5), effects: [Lose('No.')]),")
            .open();
    let outcome = game.attempt("Wait(60), Snapshot('end'), WaitUntil(GameOver, 1), WaitUntil(Time(6), 9)");
    assert_eq!((game.tick(), outcome.timed_out, game.read("/outcome")), (150, Some(4), json!("won")));
    assert_says(&game.refuse("Accept(quest: 'aggressive')"), &["The game is won."]);
}

#[test]
fn a_quest_is_hidden_and_a_recipe_locked_until_an_effect_opens_them() {
    let mut game = with(
        "// scenario.ron, in quests
        'hunt': (name: 'Hunt', goal: Defeat('deer'), count: 1, deadline: 30, reward: [Unlock('twist_rope')]),
        // scenario.ron, in triggers
        'herald': (when: Time(40), effects: [Offer('hunt')]),\n",
    )
    .open();
    assert_eq!((game.place_all().quest("hunt"), game.read("/locked")), ("hidden 0".into(), json!(["twist_rope"])));
    assert_says(&game.refuse("Accept(quest: 'hunt')"), &["not on offer yet", "Wait 40 s for Herald."]);
    assert_says(&game.refuse("Start(recipe: 'twist_rope')"), &["Twist Rope is locked.", "Complete the Hunt."]);
    assert_eq!(game.play("Wait(40), Accept(quest: 'hunt')").read("/quests/hunt/remaining"), 30.0);
    game.defeat(&["deer_1"]).play("Start(recipe: 'twist_rope')");
    assert_says(&game.log(), &["Hunt offered (Herald)", "Twist Rope unlocked (Hunt)"]);
}

#[test]
fn effects_with_no_user_reach_the_party_or_those_that_a_filter_picks() {
    let mut game = with_triggers(
        "'plague': (when: Time(1), effects: [Damage(30), On(kinds: ['monster'], zone: 'far_camp', effects: [Damage(60)])]),
        'cure': (when: Time(2), effects: [On(kinds: ['soldier'], effects: [Heal(10)])]),",
    )
    .open();
    game.play("Wait(3)");
    assert_eq!(
        ["melee_hero", "soldier_2", "monster_5", "monster_6", "deer_1"].map(|unit| game.hp(unit).0),
        [90, 80, 60, 0, 20]
    );
    assert_says(&game.log(), &["Soldier 1 HP 100→70 (30 from Plague)"]);
}

#[test]
fn given_items_wait_for_a_slot_and_do_not_count_as_crafted() {
    let mut game = with_triggers("'gift': (when: Time(0), effects: [Give('t2_metal_armor', 11)]),").open();
    game.ticks(1).play("Accept(quest: 'production'), Discard(slot: 3)");
    assert_eq!((game.slot(3), game.quest("production")), ("occupied t2_metal_armor".into(), "active 0".into()));
    assert_eq!(game.play("Discard(slot: 3)").slot(3), "empty");
}

#[test]
fn a_trigger_that_feeds_itself_is_stopped_with_a_message() {
    let mut game =
        with_triggers("'loop': (when: Stored('timber', 1), every: 0.03, effects: [Give('timber', 1)]),").open();
    assert_eq!(game.play("Wait(400)").stored("timber"), 10_002);
    assert_eq!(
        game.log()
            .matches("Loop is stopped for good (it would pass the limit of 10000 firings of one trigger)")
            .count(),
        1
    );
}

#[test]
fn a_trigger_that_spawns_without_end_is_stopped_with_a_message_that_check_repeats() {
    let copy = with_triggers(
        "'horde': (when: Time(0), every: 0.1, effects: [Spawn(kind: 'monster', count: 250, zone: 'far_camp')]),",
    );
    let mut game = copy.open();
    assert_eq!(game.play("Wait(2)").game().units().count(), 1018);
    game.assert_bodies_apart();
    let message = "Horde is stopped for good (it would pass the limit of 1000 new units alive at once)";
    assert_eq!(game.log().matches(message).count(), 1);
    assert_says(&super::files::check(&copy), &[message]);
}

#[test]
fn a_remedy_names_the_reward_that_brings_a_missing_good() {
    let copy = with(
        "// scenario.ron, in quests\n'cull': (name: 'Cull', goal: Defeat('monster'), count: 1, reward: [Give('leather', 1)]),\n",
    );
    let mut game = copy.edit("units.ron", "loot: { \"leather\": 1 },", "").open();
    assert_says(&game.place_all().refuse("Start(recipe: 'morale_flag')"), &["Needs 1 Leather", "Complete the Cull."]);
    assert!(game.autoplay(Style::Production));
}

#[test]
fn a_counted_feat_makes_any_condition_a_goal_and_an_automatic_quest_needs_no_accepting() {
    let copy = super::with(
        "// scenario.ron, in feats
        'watch': 'Keep watch in the meadow',
        // scenario.ron, in quests
        'watch': (name: 'Watch', goal: Feat('watch'), count: 3, automatic: true, reward: [Give('rope', 1)]),
        // scenario.ron, in triggers
        'watching': (when: Entered('meadow'), every: 5, effects: [Count('watch')]),
        ",
    );
    let mut game = copy.open();
    assert_eq!(game.play("Wait(20)").quest("watch"), "active 0");
    game.play("Move(units: ['soldier_1'], to: (-27, 12)), WaitUntil(Entered('meadow'), 20), Wait(6)");
    assert_eq!(game.quest("watch"), "active 2");
    assert_eq!((game.play("Wait(5)").quest("watch"), game.stored("rope")), ("complete 3".into(), 1));
    assert!(copy.open().autoplay(Style::Aggressive));

    let scenario = copy.edit("scenario.ron", "every: 5, ", "").scenario();
    let warnings =
        serde_json::to_value(testgame::internal::workbench::Balance::of(&scenario)).unwrap()["warnings"].to_string();
    assert_says(&warnings, &["The Watch cannot be completed"]);
}
