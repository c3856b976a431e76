//! Each example of the manual, played from the page's own text.

use bevy::math::Vec2;
use serde_json::json;
use testgame::internal::{games::strategy::Style, sim::Effect};

use super::{examples, with_all_examples, with_examples};
use crate::support::{MONSTERS, Sandbox, assert_says};

/// Places the Workshop, and crafts one `item` into slot 1.
fn craft(game: &mut Sandbox, item: &str) {
    game.play(&format!(
        "Place(building: 'workshop', pad: 1), Start(recipe: '{item}'), WaitUntil(Holding('{item}'), 30)"
    ));
}

const DUEL: &str = "Attack(units: ['soldier_1'], target: 'monster_1'), WaitUntil(Hurt('soldier_1'), 60)";

#[test]
fn the_potion_heals_and_quickens_for_a_while() {
    let mut game = with_examples(&["A potion"]).open();
    craft(&mut game, "salve");
    assert_says(
        &game.refuse("Use(slot: 1, unit: 'melee_hero')"),
        &["Melee Hero cannot use Salve.", "Have a Soldier use it."],
    );
    assert_says(&game.refuse("Equip(slot: 1, unit: 'soldier_1')"), &["cannot be equipped"]);
    let soldier = game.id("soldier_1");
    game.apply(Effect::Damage(70), soldier).ticks(1).play("Use(slot: 1, unit: 'soldier_1')");
    assert_eq!((game.hp("soldier_1"), game.slot(1)), ((70, 100), "empty".into()));

    game.play("Move(units: ['soldier_1'], to: (0, 90)), Wait(7)");
    // Five seconds less a tick at 5.25 m/s, and the rest at 3.5 m/s.
    assert!((game.at("soldier_1").y - 34.2).abs() < 0.1, "{}", game.at("soldier_1"));
    let lines =
        ["Soldier 1 HP 30→70 (Salve)", "speed 3.5→5.25 m/s (Salve for 5 s)", "speed 5.25→3.5 m/s (Salve wore off)"];
    assert_says(&game.log(), &lines);
}

#[test]
fn the_sword_kills_in_three_hits() {
    let mut game = with_examples(&["A Sword that deals damage"]).open();
    craft(&mut game, "war_sword");
    game.play("Equip(slot: 1, unit: 'soldier_1')").play(DUEL).play("WaitUntil(Defeated('monster_1'), 5)");
    assert_eq!(game.hits_by("soldier_1").iter().map(|hit| hit.1).collect::<Vec<_>>(), [21; 3]);
    assert_says(
        &game.play("Unequip(slot: 1)").log(),
        &["damage 15→21 (War Sword equipped, +40% damage)", "damage 21→15"],
    );
}

#[test]
fn the_armor_takes_a_quarter_off_each_hit() {
    let mut game = with_examples(&["Armor"]).open();
    craft(&mut game, "mail");
    game.play("Equip(slot: 1, unit: 'soldier_1')").play(DUEL);
    assert_says(&game.log(), &["armor 0→25%", "Soldier 1 HP 100→92 (8 from Monster 1; armor stopped 2)"]);
}

#[test]
fn the_raid_comes_on_time_grows_and_burns_the_hall_of_an_idle_player() {
    let mut game = with_examples(&["A timed raid"]).open();
    assert_eq!(game.read("/triggers/raid"), json!({ "fired": 0, "next": 120.0 }));
    game.play("WaitUntil(Alive('monster_11'), 200)");
    assert_eq!((game.tick(), game.is_alive("monster_13"), game.is_alive("monster_14")), (3600, true, false));
    assert_eq!(game.read("/units/monster_11/kind"), "monster");
    game.play("WaitUntil(Alive('monster_17'), 200)");
    assert_eq!(game.tick(), 5400);

    game.play("WaitUntil(GameOver, 600)");
    assert_eq!((game.read("/outcome"), game.read("/buildings")), (json!("lost"), json!({})));
    let lines = [
        "3 Monsters from the Near camp raid the Building yard (Raid)",
        "Drums in the east.",
        "Hall destroyed",
        "The Hall has burned.",
    ];
    assert_says(&game.log(), &lines);
}

#[test]
fn clearing_the_camp_stops_the_raids_and_clearing_both_wins() {
    let mut game = with_examples(&["A timed raid"]).open();
    game.defeat(&MONSTERS[..5]).play("Wait(200)");
    assert_eq!(
        (game.read("/triggers/raid"), game.read("/outcome")),
        (json!({ "fired": 0, "next": null }), json!(null))
    );
    assert!(game.autoplay(Style::Aggressive));
    assert_eq!(game.read("/outcome"), "won");
}

#[test]
fn the_reward_is_given_and_one_choice_is_taken_once() {
    for (choice, ingots, has_men) in [(1, 2, false), (2, 0, true)] {
        let mut game = with_examples(&["A choice of rewards"]).open();
        let choose = format!("Choose(quest: 'cull', choice: {choice})");
        assert_says(&game.play("Accept(quest: 'cull')").refuse(&choose), &["not complete", "Defeat 1 Deer"]);
        assert_eq!(game.defeat(&["deer_1"]).stored("timber"), 4);
        game.play(&choose);
        assert_eq!((game.stored("iron_ingot"), game.is_alive("soldier_5")), (ingots, has_men));
        assert_eq!(game.read("/quests/cull"), json!({ "state": "complete", "progress": 1, "choice": choice }));
        assert_says(&game.refuse("Choose(quest: 'cull', choice: 1)"), &["already chosen"]);
    }
}

#[test]
fn the_barracks_costs_timber_and_drills_soldiers_on_repeat() {
    let mut game = with_examples(&["A barracks"]).open();
    game.play(
        "Place(building: 'barracks', pad: 8), Place(building: 'iron_mine', pad: 1), Repeat(recipe: 'drill', on: true)",
    );
    assert_eq!((game.stored("timber"), game.read("/buildings/barracks/hp")), (0, json!(400)));
    assert_says(&game.refuse("Move(units: ['soldier_4'], to: (0, 9))"), &["Soldier 4 is not on the map."]);
    game.play("WaitUntil(Alive('soldier_4'), 20)");
    assert!(game.at("soldier_4").distance(Vec2::new(9.5, -1.0)) < 4.0);
    game.play("WaitUntil(Alive('soldier_5'), 20)").walk("soldier_4", 0.0, 9.0).assert_bodies_apart();
    assert_says(&game.log(), &["Timber 2→0 (paid for the Barracks)", "Soldier 5 recruited (Drill at the Barracks)"]);
}

#[test]
fn the_tower_stops_the_first_raid_from_the_east_and_not_from_the_west() {
    let killed_by_tower = |pad| {
        let mut game = with_examples(&["A timed raid", "A tower"]).open();
        game.play(&format!("Place(building: 'tower', pad: {pad}), Move(units: PARTY, to: (-30, 60)), Wait(165)"));
        game.log().matches("defeated (by Tower)").count()
    };
    assert_eq!(killed_by_tower(9), 3);
    let mut game = with_examples(&["A timed raid", "A tower"]).open();
    game.play("Place(building: 'tower', pad: 10), Wait(147)");
    assert!(game.log().contains("from Monster 1") && !game.log().contains("from Tower"), "{}", game.log());
}

#[test]
fn the_deadline_is_met_or_fined() {
    let copy = with_examples(&["A deadline"]);
    let mut idle = copy.open();
    assert_eq!(idle.play("Accept(quest: 'rush'), Wait(90)").quest("rush"), "active 0");
    assert_eq!((idle.ticks(1).quest("rush"), idle.stored("iron_ore")), ("failed 0".into(), 0));
    assert_says(&idle.refuse("Accept(quest: 'rush')"), &["deadline of the Rush Order has passed"]);

    let mut busy = copy.open();
    busy.place_all().play("Accept(quest: 'rush'), Start(recipe: 'saw_plank')").defeat(&["deer_1"]);
    busy.play(
        "WaitUntil(Stored('plank', 1), 30), Start(recipe: 'morale_flag'), WaitUntil(Complete('rush'), 30), Wait(60)",
    );
    assert_eq!((busy.stored("iron_ingot"), busy.read("/triggers/fine/fired")), (1, json!(0)));
}

#[test]
fn the_walled_camp_is_reached_round_its_wall_and_moves_with_its_zone() {
    let copy = with_examples(&["A walled camp"]);
    let mut game = copy.open();
    let guard = game.at("monster_13");
    game.defeat(&["monster_11", "monster_12", "monster_13", "den_1"]).play("WaitUntil(Cleared('hollow'), 0)");
    assert_says(&game.log(), &["Den destroyed"]);
    game.walk("soldier_1", 0.0, 45.0);

    let moved = copy.edit("map.ron", "at: (0, 45)", "at: (20, 55)").open();
    assert!((moved.at("monster_13") - guard).abs_diff_eq(Vec2::new(20.0, 10.0), 0.001));
}

#[test]
fn all_of_the_examples_together_are_won_by_both_bots() {
    assert_eq!(examples().len(), 9);
    for style in [Style::Production, Style::Aggressive] {
        let mut game = with_all_examples().open();
        assert!(game.autoplay(style), "{style:?}: {}", style.where_stuck(game.game()));
        assert_eq!(game.read("/outcome"), "won");
        if style == Style::Production {
            assert_says(
                &game.log(),
                &["Tower placed", "recruited", "Iron chosen", "War Sword equipped", "Mail equipped", "Salve crafted"],
            );
        }
    }
}
