//! Taking gear, the bag, and what Obols buy.

use bevy::math::Vec2;
use serde_json::json;
use testgame::internal::{games::campaign::sim::Event, sim::Effect};

use super::support::Scene;
use crate::support::{Sandbox, assert_says, reloaded, through_a_file};

/// Two pieces and some Obols, west of where she starts.
pub(super) fn with_loot_lying(scene: Scene) -> Scene {
    let piece = |gear| json!({ "Gear": { "gear": gear, "tier": "blessed", "level": 1, "affixes": { "force": 10 }, "seal": null } });
    let drops = [(-4.0, piece("sickle")), (-6.0, json!({ "Goods": ["obol", 7] })), (-8.0, piece("xiphos"))];
    scene.with(json!({ "drops": drops.map(|(x, find)| json!(["eleusis", [x, 1.0], find])) }))
}

fn rich() -> Scene {
    Scene::new().hero("mage", [0, 0, 0]).with(json!({ "storage": { "obol": 5000 } }))
}

#[test]
fn she_gathers_goods_as_she_passes_and_takes_only_the_gear_that_is_chosen() {
    let mut game = with_loot_lying(Scene::new()).open();
    game.play("Wait(1), Do(Walk(to: (-10, 1))), Wait(3), Do(Walk(to: (0, 1))), Wait(3)");
    assert_eq!((game.stored("obol"), game.slot(1)), (17, "empty".into()));
    game.play("Do(Take(at: (-8, 1))), Wait(3)");
    assert_eq!((game.slot(1), game.slot(2)), ("occupied xiphos".into(), "empty".into()));
    assert_says(&game.refuse("Do(Take(at: (-8, 1)))"), &["No gear lies there"]);
}

#[test]
fn the_move_of_a_script_still_picks_up_all_that_it_passes() {
    let mut game = with_loot_lying(Scene::new()).open();
    game.play("Wait(1)").walk("myrra", -10.0, 1.0);
    assert_eq!((game.slot(1), game.slot(2)), ("occupied sickle".into(), "occupied xiphos".into()));
}

#[test]
fn a_script_that_never_chooses_gear_picks_up_what_a_visit_leaves() {
    let gift = "spoils: (gear: [(gear: 'xiphos', tier: 'plain')]), kind: Person, there: Not(";
    let scene = Scene::new().edit("zones.ron", "kind: Person, there: Not(", gift).set("hero.pickup", 8);
    let slot_after = |first| scene.open().play(first).visit("theano").play("Wait(1)").slot(1);
    assert_eq!(["Wait(1)", "Do(Walk(to: (1, 1)))"].map(slot_after), ["occupied xiphos", "empty"]);
}

#[test]
fn a_tuning_of_the_inventory_sets_the_size_of_her_bag() {
    let room = |slots| Scene::new().set("inventory.slots", slots).open().view().room_in_bag();
    assert_eq!([2, 20, 24, 30].map(room), [1, 16, 20, 26]);
}

#[test]
fn a_drop_is_thrown_from_its_chest_to_where_it_then_lies() {
    let mut game = Scene::new().only(&[]).at("furrows_chest_1").open();
    game.visit("furrows_chest_1");
    let thrown = game.events().filter_map(|(_, event)| match *event {
        Event::Dropped { from, at, tier: Some(_) } => Some((from, at)),
        _ => None,
    });
    let thrown: Vec<(Vec2, Vec2)> = thrown.collect();
    let chest = game.view().rules.zones.sites[game.view().rules.find("furrows_chest_1").unwrap()].spot;
    let lying: Vec<_> = game.view().gear_lying().map(|drop| (chest, drop.at)).collect();
    assert_eq!((lying.len(), thrown), (1, lying));
}

#[test]
fn what_she_wears_takes_no_room_in_her_bag() {
    let mut game = with_loot_lying(Scene::new()).carrying(&vec![("chiton", "plain", json!({})); 20]).open();
    assert_says(&game.refuse("Do(Take(at: (-4, 1)))"), &["full"]);
    assert_eq!(game.play("Do(Wear(1))").view().room_in_bag(), 1);
    assert_eq!(game.play("Do(Take(at: (-4, 1))), Wait(2)").slot(21), "occupied sickle");
    assert_says(&game.refuse("Unequip(slot: 1)"), &["full"]);
}

#[test]
fn no_change_of_gear_raises_her_hp() {
    let pieces = [("cuirass", "blessed", json!({ "vigour": 40 })), ("chiton", "plain", json!({}))];
    let mut game = rich().set("hero.combat.mending_percent", 0).carrying(&pieces).open();
    let hero = game.id("myrra");
    game.visit("forgemaster").apply(Effect::Damage(100), hero);
    let orders = [
        "Do(Wear(1))",
        "Do(Temper(1))",
        "Do(Wear(2))",
        "Do(Wear(1))",
        "Unequip(slot: 1)",
        "Equip(slot: 1, unit: 'myrra')",
        "Unequip(slot: 1)",
    ];
    for order in orders {
        assert_eq!((game.play(order).hp("myrra").0, game.ticks(2).hp("myrra").0), (120, 120), "{order}");
    }
}

#[test]
fn baubo_sells_the_piece_that_she_shows_once_and_has_new_ones_at_the_next_level() {
    let scene = rich();
    let mut game = scene.open();
    assert_says(&game.refuse("Do(BuyGear(6))"), &["Baubo"]);
    let (relic, price) = game.visit("trader").view().gear_for_sale()[5].clone().unwrap();
    game.play("Do(BuyGear(6))");
    let has_it = |game: &Sandbox| game.game().slots().any(|(slot, _)| game.view().roll_in(slot) == Some(&relic));
    // Six times 60 Obols, at level 11.
    assert_eq!((price, game.stored("obol"), has_it(&game)), (792, 5000 - 792, true));
    let mut saved = through_a_file(&game);
    saved.rules.clear();
    assert_says(&reloaded(&scene, saved.clone()).visit("trader").refuse("Do(BuyGear(6))"), &["empty"]);
    saved.progress["level"] = json!(12);
    assert!(reloaded(&scene, saved).view().gear_for_sale().iter().all(Option::is_some));
}

#[test]
fn tempering_raises_a_piece_for_obols_up_to_six_levels_above_hers() {
    let mut game = rich().carrying(&[("kopis", "blessed", json!({ "force": 10 }))]).open();
    let before = game.play("Do(Wear(1))").read("/hero/damage").as_u64();
    // Twice its 10 Obols.
    assert_eq!(game.visit("forgemaster").play("Do(Temper(1))").stored("obol"), 4980);
    game.play(&"Do(Temper(1)),".repeat(15));
    assert_says(&game.refuse("Do(Temper(1))"), &["level 17"]);
    assert!(game.read("/hero/damage").as_u64() > before);
}
