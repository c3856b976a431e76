//! What each stat, boost and status does in a fight.

use testgame::internal::sim::Effect;

use super::with;
use crate::support::{Copy, Sandbox, assert_near, assert_says};

/// A game with `more` lines, a dummy of 1000 HP beside the party, and `item` in slot 1.
fn with_item(item: &str, more: &str) -> Copy {
    with(&format!(
        "// economy.ron, in items
        'thing': (name: 'Thing', {item}),
        // scenario.ron, in triggers
        'gift': (when: Time(0), effects: [Give('thing', 2)]),
        // units.ron, in units
        'dummy': (name: 'Dummy', plural: 'Dummies', side: 'monsters', hp: 1000, damage: 0, speed: 0),
        // map.ron, in spawns
        'dummy': (name: 'Dummy', kind: 'dummy', zone: 'yard', at: (0, 6)),
        {more}\n"
    ))
}

fn wearing(gives: &str) -> Sandbox {
    let mut game = with_item(&format!("wear: (slot: 'weapon', by: ['soldier']), gives: {{ {gives} }}"), "").open();
    game.ticks(1).play("Equip(slot: 1, unit: 'soldier_1')");
    game
}

fn hurt(game: &mut Sandbox, unit: &str, damage: u32) {
    let unit = game.id(unit);
    game.apply(Effect::Damage(damage), unit).ticks(1);
}

const ATTACK: &str = "Attack(units: ['soldier_1'], target: 'dummy'), WaitUntil(Hurt('dummy'), 5), Wait(2)";

#[test]
fn damage_might_attack_speed_and_range_change_the_basic_attack() {
    for (gives, damage, ticks, metres) in [
        ("Damage: 10", 17, 36, 1.5),
        ("Might: 5, Damage: 50", 30, 36, 1.5),
        ("AttackSpeed: 50", 15, 24, 1.5),
        ("Range: 100", 15, 36, 3.0),
    ] {
        let mut game = wearing(gives);
        let hits = game.play(ATTACK).hits_by("soldier_1");
        assert_eq!((hits[0].1, hits[1].0 - hits[0].0), (damage, ticks), "{gives}");
        assert_near(game.at("soldier_1").distance(game.at("dummy")), metres - 0.06, 0.061);
    }
}

#[test]
fn armor_life_regeneration_and_drain_change_hp() {
    for (gives, hp) in
        [("Armor: 25", (77, 100)), ("Armor: 250", (100, 100)), ("Life: 30", (100, 130)), ("Regeneration: 4", (78, 100))]
    {
        let mut game = wearing(gives);
        hurt(&mut game, "soldier_1", 30);
        assert_eq!(game.play("Wait(2)").hp("soldier_1"), hp, "{gives}");
    }
    let mut game = wearing("Drain: 40");
    hurt(&mut game, "soldier_1", 30);
    assert_eq!(game.play(ATTACK).hp("soldier_1"), (82, 100));
}

#[test]
fn an_aura_gives_its_stats_while_it_lasts_and_percentages_add_up() {
    let aura =
        "deploy: (by: ['soldier'], affects: ['soldier'], range: 6, radius: 10, seconds: 3), gives: { Damage: 60 }";
    let copy = with_item(aura, "");
    let mut game = copy.edit("units.ron", "hp: 100,", "hp: 100, gives: { Damage: 40 },").open();
    game.ticks(1).play("Deploy(slot: 1, by: 'soldier_1', at: (0, 3))").play(ATTACK).play("Wait(1)");
    assert_eq!(game.hits_by("soldier_1").iter().map(|hit| hit.1).collect::<Vec<_>>(), [30, 30, 21]);
}

#[test]
fn a_boost_is_renewed_and_not_stacked_and_ends_with_a_death() {
    let mut game =
        with_item("consume: (by: ['soldier'], effects: [Boost(gives: { Life: 50 }, seconds: 20)])", "").open();
    game.ticks(1).play("Use(slot: 1, unit: 'soldier_1'), Wait(15), Use(slot: 2, unit: 'soldier_1'), Wait(15)");
    assert_eq!(game.hp("soldier_1"), (150, 150));
    hurt(&mut game, "soldier_1", 150);
    assert_eq!(game.hp("soldier_1"), (0, 100));
}

const STATUSES: &str = "// units.ron, in statuses
    'burning': (name: 'Burning', color: '#FF8030', seconds: 3, damage_percent: 20, brittle_percent: 100),
    'chilled': (name: 'Chilled', color: '#80C0FF', seconds: 2, slow_percent: 50, weaken_percent: 40),
    'stunned': (name: 'Stunned', color: '#FFFF80', seconds: 2, stuns: true),";

#[test]
fn a_consumable_can_hurt_and_burn_the_enemies_around_its_user() {
    let bomb =
        "consume: (by: ['soldier'], effects: [On(sides: ['monsters'], within: 6, effects: [Status('burning')])])";
    let mut game = with_item(bomb, STATUSES).open();
    game.ticks(1).play("Use(slot: 1, unit: 'soldier_1')");
    assert_eq!(game.read("/units/dummy/statuses"), serde_json::json!(["burning"]));
    assert_eq!((game.play("Wait(10)").hp("dummy").0, game.hp("monster_1").0, game.hp("soldier_2").0), (880, 60, 100));
    assert_says(&game.log(), &["Dummy is Burning (Thing, for 3 s)", "Dummy HP 1000→960 (40 from Burning)"]);
}

#[test]
fn statuses_slow_weaken_and_stun_and_then_end() {
    let afflicted = |status: &str| {
        let mut game =
            with_item(&format!("consume: (by: ['soldier'], effects: [Status('{status}')])"), STATUSES).open();
        game.ticks(1).play("Use(slot: 1, unit: 'soldier_1')");
        game
    };
    for (status, metres) in [("chilled", 7.0), ("stunned", 3.5)] {
        assert_near(
            afflicted(status)
                .play("Move(units: ['soldier_1'], to: (-9, 30)), Wait(3)")
                .at("soldier_1")
                .distance([0.0, 1.0].into()),
            metres,
            0.01,
        );
    }
    let mut game = afflicted("chilled");
    game.play("Wait(3)")
        .walk("soldier_1", 0.0, 4.6)
        .play("Use(slot: 2, unit: 'soldier_1')")
        .play(ATTACK)
        .play("Wait(1)");
    assert_eq!(game.hits_by("soldier_1").iter().map(|hit| hit.1).collect::<Vec<_>>(), [9, 9, 15]);
}

#[test]
fn a_kind_can_have_armor_and_inflict_a_status() {
    let copy = with(&format!("{STATUSES}\n"));
    let mut game = copy.edit("units.ron", "hp: 60,", "hp: 60, gives: { Armor: 40 }, inflicts: \"chilled\",").open();
    game.play("Attack(units: ['soldier_1'], target: 'monster_1'), WaitUntil(Hurt('soldier_1'), 60), Wait(1.5)");
    assert_says(&game.log(), &["Soldier 1 is Chilled (Monster 1, for 2 s)", "(5 from Soldier 1; armor stopped 4)"]);
}

#[test]
fn a_skill_can_heal_and_boost_allies_and_gear_changes_its_damage_area_and_cooldown() {
    let more = "// units.ron, in skills
        'rally': (name: 'Rally', key: `C`, hero: 'melee_hero', carrier: 'deer_1', cooldown_seconds: 9, hits: ['party'],
            blast: (range: 8, radius: 20), effects: [Heal(25), Boost(gives: { Armor: 50 }, seconds: 4), Give('rope', 1)]),
        'zap': (name: 'Zap', key: `V`, hero: 'spellcasting_hero', carrier: 'deer_1', cooldown_seconds: 9, hits: ['monsters'],
            damage_percent: 100, blast: (range: 80, radius: 2)),";
    let staff =
        "wear: (slot: 'weapon', by: ['spellcasting_hero']), gives: { Damage: 50, Burst: 100, Area: 100, Cooldown: 50 }";
    let mut game = with_item(staff, more).open();
    game.defeat(&["deer_1"])
        .play("Learn(skill: 'rally'), EquipSkill(skill: 'rally'), Learn(skill: 'zap'), EquipSkill(skill: 'zap')");
    hurt(&mut game, "melee_hero", 40);
    let at = game.at("melee_hero");
    game.play(&format!("Cast(skill: 'rally', at: ({}, {}))", at.x, at.y));
    assert_eq!(
        (game.hp("melee_hero").0, game.stored("rope"), game.log().matches("armor 0→50% (Rally for 4 s)").count()),
        (105, 1, 5)
    );

    game.play("Equip(slot: 1, unit: 'spellcasting_hero'), Cast(skill: 'zap', at: (3.5, 6))");
    assert_eq!((game.hp("dummy").0, game.read("/skills/zap/cooldown")), (958, 6.0.into()));
}

#[test]
fn without_equipping_heals_no_number_of_re_equips_gains_hp() {
    let copy = with_item("wear: (slot: 'weapon', by: ['soldier']), hp_percent: 50", "");
    let mut game = copy.edit("economy.ron", "slots: 10", "slots: 10, equipping_heals: false").open();
    assert_eq!(game.ticks(1).play("Equip(slot: 1, unit: 'soldier_1')").hp("soldier_1"), (150, 150));
    hurt(&mut game, "soldier_1", 60);
    for _ in 0..3 {
        assert_eq!(game.play("Unequip(slot: 1)").hp("soldier_1"), (60, 100));
        assert_eq!(game.play("Equip(slot: 1, unit: 'soldier_1')").hp("soldier_1"), (90, 150));
    }
}
