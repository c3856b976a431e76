//! GFR-028 to GFR-031, GFR-036 and GFR-040: gear, and who may use what.

use crate::support::{PARTY, Sandbox, Setup, assert_says, for_at_most};

/// A Sword in slot 1, T2 Armor in slot 2 and a Flag in slot 3.
fn armoury(setup: Setup) -> Sandbox {
    let mut game = setup.stocked().open();
    game.craft(&["iron_sword", "t2_metal_armor", "morale_flag"]);
    game
}

/// A Monster that cannot move stands at (10, 20).
fn with_sparring_partner() -> Setup {
    Setup::baseline().set("units.monster.speed", 0).put("monster_1", 10.0, 20.0)
}

/// Soldier 1 stands by the Monster until he has `hp` left.
fn wound(game: &mut Sandbox, hp: u32) {
    game.walk("soldier_1", 8.6, 20.0);
    let mut still = for_at_most(9000);
    while still(game.hp("soldier_1").0 > hp) {
        game.ticks(1);
    }
    game.walk("soldier_1", 0.0, 20.0);
}

#[test]
fn gfr_028_a_unit_has_one_weapon_slot_and_one_armor_slot() {
    let mut game = armoury(Setup::baseline());
    game.craft(&["iron_sword", "t2_metal_armor"])
        .play("Equip(slot: 1, unit: 'soldier_1'), Equip(slot: 2, unit: 'soldier_1')");
    assert_says(&game.refuse("Equip(slot: 4, unit: 'soldier_1')"), &["Weapon slot", "Unequip Inventory slot 1"]);
    assert_says(&game.refuse("Equip(slot: 5, unit: 'soldier_1')"), &["Armor slot", "Unequip Inventory slot 2"]);
    assert_says(&game.refuse("Equip(slot: 1, unit: 'soldier_2')"), &["equipped by Soldier 1"]);
    assert_eq!(game.play("Unequip(slot: 1), Equip(slot: 4, unit: 'soldier_1')").hp("soldier_1"), (115, 115));
}

#[test]
fn gfr_028_equipping_works_in_a_distant_fight_but_not_on_the_defeated() {
    let mut game = armoury(Setup::baseline());
    game.play(
        "Move(units: ['soldier_1'], to: (67, 0)), WaitUntil(Hurt('soldier_1'), 60), Equip(slot: 1, unit: 'soldier_1')",
    );
    game.play("WaitUntil(Defeated('soldier_1'), 60)");
    assert_says(&game.refuse("Equip(slot: 2, unit: 'soldier_1')"), &["is defeated", "Wait 10 s"]);
}

#[test]
fn gfr_029_a_sword_adds_five_percent_hp_and_no_damage() {
    for (unit, hp, damage) in [("melee_hero", 126, 20), ("soldier_2", 105, 15)] {
        let mut game = armoury(Setup::baseline().carriers_at_hand());
        game.play(&format!("Equip(slot: 1, unit: '{unit}'), Attack(units: ['{unit}'], target: 'monster_1'), Wait(4)"));
        assert_eq!((game.hp(unit), game.hits_by(unit)[0].1), ((hp, hp), damage));
    }
}

#[test]
fn gfr_030_t2_adds_ten_percent_to_a_soldier_and_t1_is_only_an_input() {
    let mut game = armoury(Setup::baseline());
    assert_eq!(game.play("Equip(slot: 2, unit: 'soldier_3')").hp("soldier_3"), (110, 110));
    game.craft(&["t1_leather_armor"]);
    assert_says(&game.refuse("Equip(slot: 4, unit: 'soldier_1')"), &["cannot be equipped", "craft T2 Metal Armor"]);
}

#[test]
fn gfr_031_equipping_raises_both_values_and_removing_only_clamps() {
    let mut game = armoury(with_sparring_partner());
    wound(&mut game, 40);
    assert_eq!(game.hp("soldier_1"), (40, 100));
    assert_eq!(game.play("Equip(slot: 2, unit: 'soldier_1')").hp("soldier_1"), (50, 110));
    assert_eq!(game.play("Unequip(slot: 2)").hp("soldier_1"), (50, 100));
}

#[test]
fn gfr_031_losing_five_hp_of_bonus_clamps_to_the_new_maximum_and_never_defeats() {
    for (hit, with_sword, without) in [(0, 105, 100), (2, 103, 100), (10, 95, 95), (104, 1, 1)] {
        let mut game = armoury(with_sparring_partner().set("units.monster.damage", hit));
        wound(game.play("Equip(slot: 1, unit: 'soldier_1')"), with_sword);
        assert_eq!(game.hp("soldier_1"), (with_sword, 105));
        assert_eq!(game.play("Unequip(slot: 1)").hp("soldier_1"), (without, 100));
        assert!(game.ticks(1).is_alive("soldier_1"));
    }
}

#[test]
fn gfr_036_bonuses_add_up_to_the_worked_numbers() {
    let sword = "Equip(slot: 1, unit: 'soldier_1'),";
    let armor = "Equip(slot: 2, unit: 'soldier_1'),";
    let flag = "Deploy(slot: 3, by: 'soldier_1', at: (0, 3)),";
    let sets: [(&[&str], u32); 7] = [
        (&[sword], 105),
        (&[flag], 105),
        (&[armor], 110),
        (&[sword, flag], 110),
        (&[sword, armor], 115),
        (&[flag, armor], 115),
        (&[flag, armor, sword], 120),
    ];
    for (steps, hp) in sets {
        assert_eq!(armoury(Setup::baseline()).play(&steps.concat()).hp("soldier_1"), (hp, hp), "{steps:?}");
    }
}

#[test]
fn gfr_036_each_bonus_is_rounded_half_up_from_base_hp_on_its_own() {
    // Of 110, two bonuses of 5.5 give 12 and not 11. Of 109, 5.45 rounds down and 10.9 up.
    for (base, expected) in [(110, 110 + 6 + 11 + 6), (109, 109 + 5 + 11 + 5)] {
        let mut game = armoury(Setup::baseline().set("units.soldier.hp", base));
        game.play("Equip(slot: 1, unit: 'soldier_1'), Equip(slot: 2, unit: 'soldier_1'), Deploy(slot: 3, by: 'soldier_1', at: (0, 3))");
        assert_eq!(game.hp("soldier_1").1, expected);
    }
}

#[test]
fn gfr_040_gear_and_flags_follow_the_role_table() {
    let table = [
        ("melee_hero", [true, false, false]),
        ("spellcasting_hero", [false, false, false]),
        ("soldier_1", [true, true, true]),
        ("monster_1", [false, false, false]),
        ("deer_1", [false, false, false]),
    ];
    for (unit, expected) in table {
        let mut game = armoury(Setup::baseline());
        let at = game.at(unit);
        let steps = [
            format!("Equip(slot: 1, unit: '{unit}')"),
            format!("Equip(slot: 2, unit: '{unit}')"),
            format!("Deploy(slot: 3, by: '{unit}', at: ({}, {}))", at.x, at.y),
        ];
        assert_eq!(steps.map(|step| game.attempt(&step).refusals.is_empty()), expected, "{unit}");
    }
}

#[test]
fn gfr_040_the_party_attacks_monsters_and_deer_and_monsters_attack_only_the_party() {
    let mut game = Setup::baseline().stray("deer_1", 68.0, 0.0).open();
    assert_eq!(game.play("Wait(10)").hp("deer_1"), (20, 20));
    for unit in PARTY {
        game.play(&format!(
            "Attack(units: ['{unit}'], target: 'deer_2'), Attack(units: ['{unit}'], target: 'monster_9')"
        ));
        game.refuse(&format!("Attack(units: ['{unit}'], target: 'soldier_3')"));
    }
    game.refuse("Attack(units: ['monster_1'], target: 'soldier_1')");
}
