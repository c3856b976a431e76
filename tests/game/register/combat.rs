//! GFR-038 to GFR-045: units, attacks, defeat and return.

use bevy::math::Vec2;

use crate::support::{DEER, MONSTERS, PARTY, Sandbox, Setup, assert_near, assert_says, for_at_most};

/// One unit `apart` metres west of another, far from everyone else.
fn duel(setup: Setup, west: &str, east: &str, apart: f64) -> Setup {
    setup.put(west, 30.0 - apart, 40.0).put(east, 30.0, 40.0)
}

fn attack(unit: &str, target: &str) -> String {
    format!("Attack(units: ['{unit}'], target: '{target}')")
}

#[test]
fn gfr_038_a_fresh_game_has_eighteen_units_at_their_base_hp() {
    let mut game = Sandbox::baseline();
    assert_eq!(game.state()["units"].as_object().unwrap().len(), 18);
    assert_eq!(PARTY.map(|unit| game.hp(unit)), [120, 90, 100, 100, 100].map(|hp| (hp, hp)));
    assert_eq!(MONSTERS.map(|unit| game.hp(unit)), [(60, 60); 10]);
    assert_eq!(DEER.map(|unit| game.hp(unit)), [(20, 20); 3]);
}

#[test]
fn gfr_038_each_kind_moves_at_its_speed() {
    for (unit, speed) in [("melee_hero", 4.0), ("spellcasting_hero", 4.0), ("soldier_1", 3.5)] {
        let mut game = Setup::baseline().put(unit, 10.0, 40.0).open();
        assert_near(
            game.play(&format!("Move(units: ['{unit}'], to: (60, 40)), Wait(5)")).at(unit).x,
            10.0 + 5.0 * speed,
            0.01,
        );
    }
    assert_near(
        duel(Setup::baseline(), "soldier_1", "monster_1", 6.0).open().ticks(30).at("monster_1").x,
        30.0 - 3.0,
        0.01,
    );
    assert_near(
        Setup::baseline().put("soldier_1", -20.0, 9.0).put("deer_2", -33.0, 14.0).open().ticks(30).at("deer_1").x,
        -23.0 - 2.5,
        0.01,
    );
}

#[test]
fn gfr_038_damage_and_intervals_give_the_worked_hit_counts() {
    for (unit, damage, interval, hits) in
        [("melee_hero", 20, 36, 3), ("soldier_1", 15, 36, 4), ("spellcasting_hero", 14, 45, 5)]
    {
        let mut game = duel(Setup::baseline().dummies(), unit, "monster_1", 1.5).open();
        game.play(&attack(unit, "monster_1")).play("WaitUntil(Defeated('monster_1'), 20), Wait(5)");
        assert_eq!(game.hits_by(unit), (0..hits).map(|hit| (1 + hit * interval, damage)).collect::<Vec<_>>());
    }
    for (unit, hits) in [("spellcasting_hero", 9), ("melee_hero", 12), ("soldier_1", 10)] {
        let mut game = duel(Setup::baseline(), unit, "monster_1", 1.5).open();
        game.play(&format!("WaitUntil(Defeated('{unit}'), 30)"));
        assert_eq!(game.hits_by("monster_1"), (0..hits).map(|hit| (1 + hit * 45, 10)).collect::<Vec<_>>());
    }
}

#[test]
fn gfr_038_each_kind_hits_at_its_range_and_not_a_centimetre_beyond() {
    let rooted = ["melee_hero", "spellcasting_hero", "soldier", "monster"]
        .iter()
        .fold(Setup::baseline(), |setup, kind| setup.set(&format!("units.{kind}.speed"), 0));
    for (unit, range) in [("melee_hero", 1.5), ("soldier_1", 1.5), ("spellcasting_hero", 8.0)] {
        for (apart, hits) in [(range, 1), (range + 0.01, 0)] {
            let mut game = duel(rooted.clone(), unit, "monster_1", apart).open();
            assert_eq!(game.play(&attack(unit, "monster_1")).ticks(5).hits_by(unit).len(), hits, "{unit} at {apart}");
            assert_eq!(game.hits_by("monster_1").len(), usize::from(apart <= 1.5));
        }
    }
}

#[test]
fn gfr_039_the_first_swing_lands_on_reaching_range_and_new_orders_do_not_reset_the_timer() {
    let mut game = duel(Setup::baseline().dummies(), "melee_hero", "monster_1", 5.5).open();
    for _ in 0..70 {
        game.play("Stop(units: ['melee_hero'])").play(&attack("melee_hero", "monster_1")).ticks(1);
    }
    assert_eq!(game.hits_by("melee_hero"), [(30, 20), (66, 20)]);
}

#[test]
fn gfr_039_units_attack_only_when_ordered_and_stop_after_a_kill_or_a_new_order() {
    let mut game =
        duel(Setup::baseline().dummies(), "melee_hero", "monster_1", 1.5).put("monster_2", 28.5, 41.4).open();
    assert!(game.play("Wait(5)").hits_by("melee_hero").is_empty());
    assert_eq!(game.play(&attack("melee_hero", "monster_1")).play("Wait(10)").hp("monster_2"), (60, 60));
    assert_eq!(game.target("melee_hero"), None);
    game.play(&attack("melee_hero", "monster_2"))
        .play("Wait(0.5), Move(units: ['melee_hero'], to: (28, 40.2)), Wait(10)");
    assert_eq!(game.hp("monster_2"), (40, 60));
}

#[test]
fn gfr_039_auto_engage_is_off_at_first_and_spares_deer() {
    let mut game = duel(Setup::baseline().dummies(), "soldier_1", "monster_1", 8.0)
        .stray("deer_1", 0.0, 7.0)
        .put("soldier_2", 38.01, 40.0)
        .open();
    assert_eq!(game.state()["auto_engage"], false);
    game.play("AutoEngage(true), WaitUntil(Defeated('monster_1'), 10)");
    assert_eq!((game.hp("deer_1"), game.hits_by("soldier_2").len()), ((20, 20), 0));
}

#[test]
fn gfr_039_the_first_approach_is_unlimited_and_then_a_target_is_dropped_beyond_twelve_metres() {
    let mut game = Sandbox::baseline();
    game.play(&attack("spellcasting_hero", "monster_6")).play("WaitUntil(Hurt('monster_6'), 60)");

    // A Deer that outruns the Soldier, and stops at just that distance from him.
    for (flees_to, keeps_target) in [(12.0, true), (12.01, false)] {
        let setup = Setup::baseline().set("units.soldier.speed", 0).set("units.deer.flee.until", flees_to);
        let mut game = setup.put("deer_1", -23.0, 12.0).put("soldier_1", -21.7, 12.0).open();
        game.play(&attack("soldier_1", "deer_1")).play("Wait(10)");
        assert_eq!((game.hp("deer_1").0, game.target("soldier_1").is_some()), (5, keeps_target));
    }
}

#[test]
fn gfr_041_damage_is_exact_through_armor_and_nothing_regenerates() {
    let mut game = Setup::baseline().stocked().set("units.monster.speed", 0).put("monster_1", 10.0, 20.0).open();
    game.craft(&["t2_metal_armor"]).play("Equip(slot: 1, unit: 'soldier_1')").play(&attack("soldier_1", "monster_1"));
    game.play("WaitUntil(Hurt('monster_1'), 30), Wait(2)").walk("soldier_1", 0.0, 10.0).play("Wait(600)");
    assert_eq!((game.hp("soldier_1"), game.hp("monster_1")), ((90, 110), (30, 60)));
}

#[test]
fn gfr_042_units_keep_apart_and_go_round_buildings() {
    let mut game = Sandbox::baseline();
    game.place_all();
    for (x, z) in [(-4.5, -22.0), (20.0, -9.0), (-20.0, -17.5), (4.5, -13.3)] {
        game.play(&format!("Move(units: PARTY, to: ({x}, {z}))")).watch(16);
        assert!(PARTY.iter().all(|unit| game.at(unit).distance(Vec2::new(x, z)) < 3.0), "({x}, {z})");
    }
}

#[test]
fn gfr_043_the_defeated_leave_the_fight_block_nothing_and_drop_nothing() {
    let mut game = duel(Setup::baseline(), "melee_hero", "monster_2", 1.5).open();
    let before = game.state();
    game.play(&attack("melee_hero", "monster_2")).play("WaitUntil(Defeated('monster_2'), 10)");
    let hp = game.hp("melee_hero");
    assert_says(&game.refuse(&attack("melee_hero", "monster_2")), &["already defeated"]);
    let after = game.walk("melee_hero", 30.0, 40.0).play("Wait(60)").state();
    assert_eq!((game.hp("melee_hero"), game.hp("monster_2").0), (hp, 0));
    assert!(["storage", "inventory", "skills"].iter().all(|part| after[part] == before[part]));
}

#[test]
fn gfr_043_attacks_in_one_tick_land_together_and_a_defeat_counts_once() {
    let frail = Setup::baseline().set("units.soldier.hp", 10).set("units.monster.hp", 15);
    let mut game = duel(frail, "soldier_1", "monster_2", 1.4).put("soldier_2", 31.5, 40.0).open();
    game.play("Accept(quest: 'aggressive'), Attack(units: ['soldier_1', 'soldier_2'], target: 'monster_2')").ticks(1);
    assert!(!game.is_alive("soldier_1") && !game.is_alive("monster_2"));
    assert_eq!(game.ticks(60).quest("aggressive"), "active 1");
}

#[test]
fn gfr_044_a_unit_returns_after_exactly_ten_seconds_with_its_gear_and_without_morale() {
    let mut game = Setup::baseline().stocked().open();
    game.craft(&["t2_metal_armor", "morale_flag"]).play("Equip(slot: 1, unit: 'soldier_1')").walk(
        "soldier_2",
        0.0,
        3.0,
    );
    game.play("Move(units: ['soldier_1'], to: (68, 0)), Wait(2)").walk("soldier_2", 0.0, 1.0);
    game.play("WaitUntil(Hurt('soldier_1'), 60), Wait(2), Deploy(slot: 2, by: 'soldier_1', at: (66, 0)), WaitUntil(Defeated('soldier_1'), 9)");
    assert_eq!((game.hp("soldier_1"), game.game().flags().len()), ((0, 110), 1));
    assert!(!game.ticks(299).is_alive("soldier_1"));
    assert_eq!(game.ticks(1).hp("soldier_1"), (110, 110));
    assert_eq!(game.slot(1), "equipped t2_metal_armor soldier_1");
    let back = game.at("soldier_1");
    assert!(back.length() < 3.0);
    assert_eq!(game.watch(2).at("soldier_1"), back, "its old order is gone");
}

#[test]
fn gfr_044_each_hero_is_back_on_the_300th_tick() {
    for (hero, hp) in [("melee_hero", 120), ("spellcasting_hero", 90)] {
        let mut game = duel(Setup::baseline(), hero, "monster_1", 1.5).open();
        assert!(!game.play(&format!("WaitUntil(Defeated('{hero}'), 30)")).ticks(299).is_alive(hero));
        assert_eq!(game.ticks(1).hp(hero), (hp, hp));
    }
}

#[test]
fn gfr_044_skills_are_learned_and_kept_while_their_hero_is_down() {
    let mut game = Setup::baseline().put("monster_1", 10.0, 10.0).open();
    game.defeat(&["monster_1"]).play("Move(units: ['melee_hero'], to: (68, 0)), WaitUntil(Defeated('melee_hero'), 60)");
    game.play("Learn(skill: 'slash'), EquipSkill(skill: 'slash')");
    assert_says(&game.refuse("Cast(skill: 'slash', at: (70, 0))"), &["Melee Hero is defeated"]);
    assert_eq!(game.play("Wait(10)").state()["skills"]["slash"]["state"], "equipped");
}

/// The party has killed Monster 1 and hurt Monsters 2 and 6, and is being cut down in the near camp.
fn losing(respawn_seconds: u32) -> Sandbox {
    let kinds = ["melee_hero", "spellcasting_hero", "soldier"];
    let mut game = kinds
        .iter()
        .fold(Setup::baseline(), |setup, kind| setup.set(&format!("units.{kind}.respawn_seconds"), respawn_seconds))
        .open();
    game.play(&attack("spellcasting_hero", "monster_6"));
    game.play(
        "Accept(quest: 'aggressive'), WaitUntil(Hurt('monster_6'), 60), Move(units: PARTY, to: (55, 5)), Wait(30)",
    );
    game.defeat(&["monster_1"]).play(&attack("spellcasting_hero", "monster_2"));
    game.play("WaitUntil(Hurt('monster_2'), 10), Move(units: PARTY, to: (72, 0))");
    game
}

#[test]
fn gfr_045_when_all_five_are_down_that_camps_survivors_heal_and_go_home() {
    let mut game = losing(1000);
    let mut still = for_at_most(9000);
    while still(PARTY.iter().any(|unit| game.is_alive(unit))) {
        assert_eq!(game.hp("monster_2").0, 46);
        game.ticks(1);
    }
    assert_eq!([game.hp("monster_1").0, game.hp("monster_2").0, game.hp("monster_6").0], [0, 60, 46]);
    assert!(MONSTERS.iter().all(|monster| game.target(monster).is_none()));
    game.watch(8);
    let fresh = Sandbox::baseline();
    assert!(MONSTERS[1..].iter().all(|monster| game.at(monster) == fresh.at(monster)));
    assert_eq!(game.quest("aggressive"), "active 1");
}

#[test]
fn gfr_045_a_camp_that_felled_one_of_the_five_heals_though_it_is_home_by_then() {
    let deadly = Setup::baseline().set("units.monster.damage", 200).set("units.spellcasting_hero.respawn_seconds", 100);
    let mut game = deadly.open();
    game.play(&attack("spellcasting_hero", "monster_6")).play("WaitUntil(Defeated('spellcasting_hero'), 60), Wait(10)");
    assert!(game.hp("monster_6").0 < 60 && game.target("monster_6").is_none());
    game.play("Move(units: PARTY, to: (72, 0)), Wait(25)");
    assert_says(&game.log(), &["The whole party is down"]);
    assert_eq!(game.hp("monster_6"), (60, 60));
}

#[test]
fn gfr_045_five_defeats_that_do_not_overlap_are_no_wipe() {
    let mut game = losing(1);
    game.play("Wait(60)");
    assert_eq!(game.log().matches("returns in").count(), 5);
    assert_eq!(game.hp("monster_2").0, 46);
}
