//! Attack-moves, holding ground, queued orders, and targets that cannot be reached.

use std::f32::consts::TAU;

use bevy::math::Vec2;
use testgame::internal::{
    data::files::Document,
    playback::{Script, headless},
};

use crate::support::{Copy, Sandbox, Setup, Tape, assert_says};

#[test]
fn an_attack_move_fights_each_enemy_on_the_way_and_goes_on_but_spares_deer() {
    let mut game = Sandbox::baseline();
    game.play("AttackMove(units: PARTY, to: (-34, 16)), WaitUntil(Idle('soldier_1'), 30), Wait(3)");
    assert!(
        game.at("soldier_1").distance(Vec2::new(-34.0, 16.0)) < 3.0 && game.hits_by("spellcasting_hero").is_empty()
    );

    game.play("AttackMove(units: PARTY, to: (88, 0))");
    assert_eq!(game.read("/units/soldier_1/stance"), "attack_move");
    game.play("WaitUntil(Idle('spellcasting_hero'), 90)");
    assert!((1..=5).all(|number| !game.is_alive(&format!("monster_{number}"))));
    assert!(game.at("spellcasting_hero").distance(Vec2::new(88.0, 0.0)) < 3.0);
    assert!(game.state().pointer("/units/spellcasting_hero/stance").is_none());
}

#[test]
fn a_unit_that_holds_hits_what_is_in_range_and_never_moves() {
    let mut game = Setup::baseline().put("monster_1", 0.0, 6.5).open();
    game.play(
        "AutoEngage(true), Hold(units: ['soldier_1', 'soldier_2', 'melee_hero', 'soldier_3', 'spellcasting_hero'])",
    );
    let places = |game: &Sandbox| ["soldier_1", "soldier_2", "melee_hero"].map(|unit| game.at(unit));
    let before = places(&game);
    game.watch(12);
    assert_eq!(places(&game), before);
    assert!(
        !game.is_alive("monster_1") && !game.hits_by("soldier_1").is_empty() && game.hits_by("melee_hero").is_empty()
    );
    assert_eq!(game.read("/units/soldier_1/stance"), "hold");
    assert!(game.play("Move(units: ['soldier_1'], to: (0, 5))").state().pointer("/units/soldier_1/stance").is_none());
}

#[test]
fn queued_orders_are_carried_out_in_turn_and_a_dead_target_is_skipped() {
    let mut game = Sandbox::baseline();
    let hero = "units: ['melee_hero']";
    game.play(&format!(
        "Then(Move({hero}, to: (10, 10))), Then(Attack({hero}, target: 'deer_1')), Then(Attack({hero}, target: 'deer_1')),
         Then(AttackMove({hero}, to: (0, 20))), Wait(1)"
    ));
    assert_eq!(game.read("/units/melee_hero/queued"), 3);
    let mut nearest_to_first = f32::MAX;
    for _ in 0..150 {
        nearest_to_first = nearest_to_first.min(game.ticks(1).at("melee_hero").distance(Vec2::splat(10.0)));
    }
    assert_eq!(nearest_to_first, 0.0);
    game.play("WaitUntil(Idle('melee_hero'), 60)");
    assert_eq!((game.is_alive("deer_1"), game.at("melee_hero")), (false, Vec2::new(0.0, 20.0)));
}

#[test]
fn a_new_order_a_stop_and_a_defeat_each_end_the_queue() {
    let units = "units: ['soldier_1']";
    let queue = format!("Move({units}, to: (20, 20)), Then(Move({units}, to: (30, 30)))");
    for ender in [format!("Move({units}, to: (0, 9))"), format!("Stop({units})"), format!("Hold({units})")] {
        assert!(
            Sandbox::baseline().play(&queue).play(&ender).state().pointer("/units/soldier_1/queued").is_none(),
            "{ender}"
        );
    }
    let mut game = Sandbox::baseline();
    game.play(&format!(
        "Move({units}, to: (70, 3)), Then(Attack({units}, target: 'monster_5')), Then(Move({units}, to: (70, 60)))"
    ));
    game.play("WaitUntil(Defeated('soldier_1'), 60), WaitUntil(Alive('soldier_1'), 11), Wait(2)");
    assert_eq!(game.at("soldier_1"), Vec2::new(0.0, 1.0));
}

#[test]
fn a_queue_has_a_limit_and_takes_only_moves_and_attacks() {
    let mut game = Sandbox::baseline();
    let step = "Then(Move(units: ['soldier_1'], to: (9, 9)))";
    assert_says(&game.play(&vec![step; 32].join(",")).refuse(step), &["Soldier 1 already has 32 orders queued."]);
    let text = Document::decode("script.ron", b"Script(steps: [Then(Wait(1))])").unwrap();
    assert_says(
        &Script::parse(&text, &game.scenario()).err().unwrap().to_string(),
        &["only `Move`, `Attack` and `AttackMove` can be queued"],
    );
}

#[test]
fn standing_orders_go_on_from_a_snapshot_and_replay_from_a_recording() {
    let (mut game, tape) = Tape::of_built_in("baseline");
    game.play("AttackMove(units: PARTY, to: (72, 0)), Then(Move(units: PARTY, to: (40, 0))), Hold(units: ['soldier_3']), Wait(18)");
    let mut other = Sandbox::around(headless(&game.scenario()));
    game.snapshot().restore(other.app.world_mut());
    assert_eq!(other.ticks(900).snapshot().hash(), game.ticks(900).snapshot().hash());
    game.end();
    Tape::assert_verifies(&tape.text());
}

#[test]
fn a_unit_that_cannot_reach_its_target_takes_the_one_that_it_can_hit() {
    let copy = Copy::of("baseline");
    // Six Monsters stand shoulder to shoulder round a seventh, and take no notice of the Soldier until he hits one.
    let ring = (0..6_u8).map(|index| Vec2::new(0.0, 12.0) + Vec2::from_angle(f32::from(index) * TAU / 6.0) * 0.95);
    let spawns = [Vec2::new(0.0, 12.0)].into_iter().chain(ring).enumerate().map(|(index, at)| {
        format!("\"m{index}\": (name: \"M\", kind: \"monster\", zone: \"yard\", at: ({}, {})),", at.x, at.y)
    });
    copy.edit("units.ron", "aggro: 6", "aggro: 0.1")
        .add(&format!("// map.ron, in spawns\n{}\n", spawns.collect::<String>()));
    let mut game = copy.open();
    game.play("Attack(units: ['soldier_1'], target: 'm0'), Wait(9)");
    assert!(!game.hits_by("soldier_1").is_empty() && game.hp("m0") == (60, 60));
}

#[test]
fn an_unarmed_unit_is_told_that_it_cannot_attack() {
    let copy = Copy::of("baseline");
    copy.add("// units.ron, in units\n\"porter\": (name: \"Porter\", plural: \"Porters\", side: \"party\", hp: 9, damage: 0, speed: 3),\n");
    copy.add("// map.ron, in spawns\n\"porter\": (name: \"Porter\", kind: \"porter\", zone: \"start\", at: (0, 3)),\n");
    let refusal = copy.open().refuse("Attack(units: ['porter'], target: 'monster_1')");
    assert_says(&refusal, &["Porter cannot attack.", "Send one that can, such as Melee Hero."]);
}

#[test]
fn a_remedy_that_is_a_wait_names_the_job_that_follows() {
    let mut game = Sandbox::baseline();
    game.place_all().defeat(&["deer_1"]).play("Start(recipe: 'twist_rope'), Wait(12)");
    let refusal = game.refuse("Start(recipe: 't2_metal_armor')");
    assert_says(&refusal, &["Wait 18 s for the Ropery, then start T1 Leather Armor at the Workshop."]);
}

#[test]
fn an_order_queued_behind_a_hold_ends_it_at_once() {
    let mut game = Setup::baseline().put("monster_1", 0.0, 2.2).open();
    game.play("Hold(units: ['soldier_1']), Wait(0.5)");
    assert_eq!(game.target("soldier_1"), Some("monster_1"));
    assert_eq!(game.play("Then(Move(units: ['soldier_1'], to: (-20, 0))), Wait(0.1)").target("soldier_1"), None);
}

#[test]
fn an_attack_move_leaves_a_harmless_structure_for_an_enemy_that_comes() {
    let copy = Copy::of("baseline");
    copy.add(
        r#"// units.ron, in units
        "den": (name: "Den", plural: "Dens", side: "monsters", hp: 2000, damage: 0, speed: 0, structure: (size: 4)),
        // map.ron, in spawns
        "den": (name: "Den", kind: "den", zone: "meadow", at: (-27, 0)),
        // scenario.ron, in triggers
        "help": (when: Hurt("den"), effects: [Spawn(kind: "monster", count: 1, zone: "start", attack: "meadow")]),
        "#,
    );
    let mut game = copy.open();
    game.play("AttackMove(units: PARTY, to: (-35, 0)), WaitUntil(Defeated('monster_11'), 20)");
    assert!(game.is_alive("den"));
}
