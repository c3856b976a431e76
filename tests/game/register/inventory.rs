//! GFR-025 to GFR-027, and GFR-032: the Inventory and its slots.

use crate::support::{Sandbox, Setup, assert_says};

fn with_swords(count: usize) -> Sandbox {
    let mut game = Setup::baseline().stocked().open();
    game.craft(&vec!["iron_sword"; count]);
    game
}

#[test]
fn gfr_025_there_are_ten_slots_and_processed_goods_take_none() {
    let mut game = with_swords(10);
    assert_eq!(game.state()["inventory"].as_array().unwrap().len(), 10);
    assert_eq!(game.slot(10), "occupied iron_sword");
    assert_eq!(game.play("Start(recipe: 'twist_rope'), Wait(30)").stored("rope"), 21);
}

#[test]
fn gfr_026_a_craft_reserves_the_lowest_empty_slot_and_slots_never_shift() {
    let mut game = with_swords(4);
    game.play("Discard(slot: 3), Discard(slot: 2), Start(recipe: 'morale_flag'), Discard(slot: 1)");
    assert_eq!(
        [1, 2, 3, 4].map(|slot| game.slot(slot)),
        ["empty", "reserved morale_flag", "empty", "occupied iron_sword"]
    );
    assert_says(&game.refuse("Discard(slot: 2)"), &["still being crafted"]);
    assert_eq!(game.play("Wait(30)").slot(2), "occupied morale_flag");
}

#[test]
fn gfr_026_a_full_inventory_refuses_a_craft_until_an_item_is_discarded() {
    let mut game = with_swords(10);
    assert_says(&game.refuse("Start(recipe: 'morale_flag')"), &["Inventory is full", "discard"]);
    assert_says(&game.play("Equip(slot: 1, unit: 'soldier_1')").refuse("Discard(slot: 1)"), &["Unequip it first"]);
    let storage = game.state()["storage"].clone();
    assert_eq!(game.play("Discard(slot: 7)").state()["storage"], storage);
    assert_eq!(game.play("Start(recipe: 'morale_flag')").slot(7), "reserved morale_flag");
}

#[test]
fn gfr_027_slots_show_all_six_states_and_equipped_items_stay_in_theirs() {
    let mut screen = Setup::baseline().stocked().screen();
    screen
        .craft(&["iron_sword", "t2_metal_armor"])
        .play("Equip(slot: 1, unit: 'soldier_1'), Start(recipe: 'morale_flag')");
    assert_eq!(screen.slot(1), "equipped iron_sword soldier_1");
    screen.assert_shows(&["Empty", "Reserved", "Equipped", "Ready"]).assert_hides("Ineligible");
    screen.press("Melee Hero").assert_shows(&["Ineligible"]).press("Soldier 2").assert_hides("Ineligible");
    screen.press("Slot 1").assert_shows(&["Slot 1, equipped by Soldier 1"]);
}

#[test]
fn gfr_032_t2_takes_the_slot_of_the_lowest_t1_even_in_a_full_inventory() {
    let mut game = with_swords(7);
    game.craft(&["t1_leather_armor", "t1_leather_armor", "iron_sword"]).play("Start(recipe: 't2_metal_armor')");
    assert_eq!([8, 9].map(|slot| game.slot(slot)), ["reserved t2_metal_armor", "occupied t1_leather_armor"]);
    assert_eq!(game.play("Wait(30)").slot(8), "occupied t2_metal_armor");
}

#[test]
fn gfr_032_cancelling_puts_that_very_t1_back_in_its_slot() {
    let mut game = with_swords(1);
    game.craft(&["t1_leather_armor", "t1_leather_armor"]).play("Discard(slot: 1)");
    let before: Vec<_> = game.game().slots().collect();
    assert_ne!(before[1].1, before[2].1, "two pieces of one item can be told apart");
    assert_eq!(game.play("Start(recipe: 't2_metal_armor'), Wait(5)").slot(2), "reserved t2_metal_armor");
    assert_eq!(game.play("Cancel(building: 'workshop')").game().slots().collect::<Vec<_>>(), before);
}
