//! Buildings with a cost, HP or a deposit, repeated jobs, and structures.

use serde_json::json;
use testgame::internal::{games::strategy::Style, sim::Effect};

use super::{with, with_examples, with_triggers};
use crate::support::{Copy, Sandbox, assert_says};

#[test]
fn a_destroyed_building_loses_its_job_frees_its_pad_and_can_be_rebuilt() {
    let copy = with_triggers(
        "'raid': (when: Time(1), effects: [Spawn(kind: 'monster', count: 4, zone: 'near_camp', attack: 'yard')]),",
    );
    copy.edit("economy.ron", "role: \"Crafting\"", "role: \"Crafting\", hp: 100, cost: { \"timber\": 1 }");
    copy.edit("economy.ron", "\"thatch\": 2", "\"rope\": 1, \"leather\": 1");
    let mut game =
        copy.edit("economy.ron", "seconds: 30, inputs: { \"rope\"", "seconds: 300, inputs: { \"rope\"").open();
    game.play(
        "Place(building: 'workshop', pad: 7), Start(recipe: 't1_leather_armor'), Move(units: PARTY, to: (-30, 60))",
    );
    game.play("WaitUntil(Hurt('workshop'), 60)");
    assert!(
        game.read("/buildings/workshop/hp").as_u64() < Some(100) && game.state()["units"].get("workshop").is_none()
    );
    game.play("WaitUntil(Destroyed('workshop'), 20)");
    assert_eq!((game.slot(1), game.stored("rope"), game.game().free_pads().count()), ("empty".into(), 0, 7));
    assert_says(
        &game.log(),
        &["Workshop destroyed (by Monster 1", "pad 7 is free; T1 Leather Armor is lost, with its inputs)"],
    );
    assert_says(
        &game.refuse("Start(recipe: 'iron_sword')"),
        &["The Workshop is destroyed.", "Place it on a free pad."],
    );

    game.play("Place(building: 'workshop', pad: 7), WaitUntil(Not(Destroyed('workshop')), 0)").assert_bodies_apart();
    assert_eq!((game.read("/buildings/workshop/hp"), game.stored("timber")), (json!(100), 0));
    game.play("WaitUntil(Destroyed('workshop'), 20)");
    assert_says(
        &game.refuse("Place(building: 'workshop', pad: 1)"),
        &["Needs 1 Timber, have 0.", "Place the Forestry Lot."],
    );
}

#[test]
fn a_building_takes_no_orders_and_does_not_keep_a_wipe_from_healing_the_camp() {
    let mut game = with_examples(&["A timed raid"]).open();
    assert_says(&game.refuse("Move(units: ['hall'], to: (0, 0))"), &["Hall takes no orders."]);
    for unit in game.game().party().collect::<Vec<_>>() {
        game.apply(Effect::Damage(500), unit);
    }
    assert_says(&game.ticks(1).log(), &["The whole party is down"]);
}

fn with_deposit(deposit: u32) -> Copy {
    let copy = Copy::of("baseline");
    copy.edit("economy.ron", "amount: 1, seconds: 10", &format!("amount: 2, seconds: 10, deposit: {deposit}"));
    copy
}

#[test]
fn a_deposit_runs_out_and_the_remedies_and_check_know_it() {
    let copy = with_deposit(3);
    copy.edit("economy.ron", "inputs: { \"iron_ore\": 1 }", "inputs: { \"iron_ore\": 6 }");
    let mut game = copy.open();
    assert_says(&game.place_all().refuse("Start(recipe: 'smelt_ingot')"), &["No Iron Ore is left in this session"]);
    assert_eq!(game.play("Wait(60)").stored("iron_ore"), 5);
    assert_eq!(
        (game.read("/buildings/iron_mine/deposit"), game.read("/buildings/iron_mine/next_output")),
        (json!(0), json!(null))
    );
    assert_says(&game.log(), &["Iron Ore 4→5", "Iron Mine stopped (its deposit is used up)"]);
    assert_says(
        &super::files::check(&copy),
        &["The Production Quest cannot be completed: there is only ever 5 Iron Ore."],
    );
}

#[test]
fn a_job_repeats_with_no_gap_waits_for_inputs_and_stops_when_cancelled() {
    assert_says(&Sandbox::baseline().place_all().refuse("Repeat(recipe: 'saw_plank', on: true)"), &["do not repeat"]);
    let mut game = with("// economy.ron\nrepeat_jobs: true,\n").open();
    assert_says(&game.refuse("Repeat(recipe: 'saw_plank', on: true)"), &["not placed"]);
    game.play(
        "Place(building: 'sawmill', pad: 1), Repeat(recipe: 'saw_plank', on: true), WaitUntil(Stored('plank', 2), 60)",
    );
    assert_eq!(game.play("Wait(5)").read("/buildings/sawmill/job"), json!(null));
    assert_eq!(
        game.play("Place(building: 'forestry_lot', pad: 2), Wait(10)").read("/buildings/sawmill/job"),
        "saw_plank"
    );
    assert_eq!(game.play("Cancel(building: 'sawmill'), Wait(1)").read("/buildings/sawmill/job"), json!(null));
}

#[test]
fn the_plan_pays_for_buildings_in_a_workable_order_and_knows_one_that_it_never_can() {
    let copy = Copy::of("baseline");
    copy.edit("economy.ron", "name: \"Forge\",", "name: \"Forge\", cost: { \"plank\": 1 },");
    copy.edit("economy.ron", "name: \"Sawmill\",", "name: \"Sawmill\", cost: { \"timber\": 4 },");
    assert_says(
        &copy.open().refuse("Start(recipe: 'smelt_ingot')"),
        &["Placing it needs 1 Plank, have 0. Place the Forestry Lot."],
    );
    assert!([Style::Production, Style::Aggressive].into_iter().all(|style| copy.open().autoplay(style)));
    // 20 s for the Sawmill's Timber, 10 more for the Plank's, and then a Plank, an Ingot and the Armor.
    assert_says(&super::files::check(&copy), &["T2 Metal Armor    120 s or less"]);

    copy.edit("economy.ron", "name: \"Forestry Lot\",", "name: \"Forestry Lot\", cost: { \"timber\": 3 },");
    assert_says(
        &super::files::check(&copy),
        &["The Forestry Lot can never be paid for.", "The Forge can never be paid for."],
    );
}

#[test]
fn an_enemy_tower_shoots_what_is_in_range_and_twenty_melee_units_all_reach_a_structure() {
    let mut game = with(
        "// units.ron, in units
        'fort': (name: 'Fort', plural: 'Forts', side: 'monsters', hp: 90000, damage: 1, attack_seconds: 1, range: 9, speed: 0, structure: (size: 6)),
        // map.ron, in spawns
        'fort': (name: 'Fort', kind: 'fort', zone: 'yard', at: (0, 30)),
        // map.ron, in groups
        'army': (kind: 'soldier', count: 17, zone: 'yard'),\n",
    )
    .open();
    assert!(game.walk("soldier_1", 0.0, 20.9).play("Wait(3)").hits_by("fort").is_empty());
    let soldiers: Vec<_> = (1..=20).map(|number| format!("soldier_{number}")).collect();
    game.play(&format!("Attack(units: {soldiers:?}, target: 'fort')")).watch(40);
    assert!(!game.hits_by("fort").is_empty());
    for soldier in &soldiers {
        assert!(!game.hits_by(soldier).is_empty(), "{soldier} is at {}", game.at(soldier));
        assert!((game.at(soldier) - game.at("fort")).abs().max_element() >= 3.45);
    }
}
