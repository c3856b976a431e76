//! Eleusis and its services.

use serde_json::json;

use super::support::Scene;
use crate::support::assert_says;

fn with_two_pieces() -> Scene {
    Scene::new().carrying(&[("sickle", "blessed", json!({ "force": 10 })), ("chiton", "plain", json!({}))])
}

#[test]
fn theano_and_chiron_say_what_fits_the_story_once_and_then_only_pass_the_time() {
    let mut game = Scene::new().open();
    assert_eq!(game.visit("theano").read("/hero/talk"), "charge");
    assert_eq!(game.read("/story/step"), "meet_chiron");
    assert_eq!(game.visit("theano").read("/hero/talk"), "theano_waits");
    assert_eq!(game.visit("chiron").read("/hero/talk"), "lesson");
    assert_eq!(game.play("Move(units: ['myrra'], to: (0, 3))").read("/hero/talk"), json!(null));
}

#[test]
fn every_service_is_refused_away_from_its_site_and_says_where_that_is() {
    let mut game = with_two_pieces().hero(None, [1, 0, 0]).open();
    for (step, place) in [
        ("Do(Sell(1))", "Baubo"),
        ("Do(Buy('grain'))", "Baubo"),
        ("Do(Stash(1))", "Keeper of the Hearth"),
        ("Do(Retrieve(1))", "Keeper of the Hearth"),
        ("Accept(quest: 'well')", "Oracle"),
        ("Do(Respec)", "Basin of Lethe"),
        ("Start(recipe: 'xiphos')", "Forgemaster"),
        ("Improve(recipe: 'ember_seal', slot: 1)", "Forgemaster"),
        ("Do(Travel('town_waypoint'))", "Shrine of Hermes"),
    ] {
        assert_says(&game.refuse(step), &[place]);
    }
}

#[test]
fn the_trader_pays_by_tier_and_sells_for_obols() {
    let mut game = with_two_pieces().open();
    assert_says(&game.visit("trader").refuse("Do(Buy('bronze'))"), &["Needs 30 Obols, have 10"]);
    assert_says(&game.play("Do(Wear(1))").refuse("Do(Sell(1))"), &["equipped"]);
    game.play("Unequip(slot: 1), Do(Sell(1)), Do(Sell(2))");
    assert_eq!((game.stored("obol"), game.slot(1)), (10 + 10 + 4, "empty".into()));
    assert_eq!((game.play("Do(Buy('grain'))").stored("obol"), game.stored("grain")), (16, 1));
}

#[test]
fn the_stash_gives_back_the_very_piece_and_holds_only_so_many() {
    let mut game = with_two_pieces().set("loot.stash_slots", 1).open();
    let piece = game.read("/gear/0");
    assert_says(&game.visit("keeper").play("Do(Stash(1))").refuse("Do(Stash(2))"), &["stash is full"]);
    assert_eq!((game.read("/stash"), game.read("/gear/0")), (json!([piece]), json!(null)));
    assert_eq!((game.play("Do(Retrieve(1))").read("/gear/0"), game.read("/stash")), (piece, json!([])));
    assert_says(&game.refuse("Do(Retrieve(1))"), &["empty"]);
}

#[test]
fn a_bounty_that_is_done_before_it_is_accepted_pays_on_acceptance() {
    let mut game = Scene::new().with(json!({ "packs": { "well_thing": [1, []] } })).open();
    assert_eq!(game.play("Wait(1)").quest("well"), "available 0");
    game.visit("oracle").play("Accept(quest: 'well'), Accept(quest: 'burial'), Wait(1)");
    assert_eq!((game.quest("well"), game.quest("burial")), ("complete 1".into(), "active 0".into()));
    assert_eq!((game.stored("obol"), game.stored("river_stone")), (50, 1));
}

#[test]
fn lethe_water_gives_every_point_back_and_leaves_the_class() {
    let mut game = Scene::new().hero("mage", [4, 3, 3]).with(json!({ "storage": { "obol": 60 } })).open();
    assert_says(&game.visit("town_lethe").refuse("Do(Respec)"), &["Needs 1 Lethe Water", "Baubo"]);
    game.visit("trader").play("Do(Buy('lethe_water'))").visit("town_lethe").play("Do(Respec)");
    let hero = game.read("/hero");
    assert_eq!(
        (&hero["unspent"], &hero["class"], &hero["passives"]["spell_focus"]),
        (&json!(10), &json!("mage"), &json!(1))
    );
    assert_eq!(game.stored("lethe_water"), 0);
}

#[test]
fn the_forgemaster_crafts_on_time_while_she_is_in_the_field() {
    let mut game =
        Scene::new().hero(None, [0, 0, 0]).only(&[]).with(json!({ "storage": { "bronze": 3, "grain": 4 } })).open();
    let due = game.visit("forgemaster").play("Start(recipe: 'xiphos')").tick() + 60 * 30;
    assert_eq!((game.stored("bronze"), game.visit("town_exit").read("/story/zone")), (0, json!("plain")));
    let left = due - game.tick();
    assert_eq!(
        (game.ticks(left - 1).slot(1), game.ticks(1).slot(1)),
        ("reserved xiphos".into(), "occupied xiphos".into())
    );
    let piece = game.read("/gear/0");
    assert_eq!(
        (&piece["tier"], &piece["level"], piece["affixes"].as_object().unwrap().len()),
        (&json!("fabled"), &json!(11), 2)
    );
}

#[test]
fn socketing_takes_time_keeps_the_piece_and_can_be_cancelled() {
    let mut game = with_two_pieces().with(json!({ "storage": { "obol": 30, "ember_stone": 2 } })).open();
    let mut piece = game.visit("forgemaster").read("/gear/0");
    assert_says(&game.refuse("Improve(recipe: 'ember_seal', slot: 2)"), &["no socket"]);
    assert_says(&game.refuse("Start(recipe: 'ember_seal')"), &["works on an item"]);
    game.play("Improve(recipe: 'ember_seal', slot: 1), Wait(5)").refuse("Do(Wear(1))");
    assert_eq!(
        (game.play("Cancel(building: 'smithy')").read("/gear/0"), game.stored("ember_stone")),
        (piece.clone(), 2)
    );
    piece["seal"] = json!("ember");
    assert_eq!(game.play("Improve(recipe: 'ember_seal', slot: 1), Wait(20)").read("/gear/0"), piece);
    // (17 + 3) × 122%.
    assert_says(&game.refuse("Improve(recipe: 'ember_seal', slot: 1)"), &["is filled"]);
    assert_eq!(game.play("Do(Wear(1))").read("/hero/damage"), 24);
}

#[test]
fn wearing_a_piece_takes_off_its_rival_and_heals_nothing() {
    let pieces = [("chiton", "plain", json!({})), ("cuirass", "plain", json!({}))];
    let mut game =
        Scene::dummies(1).set("foes.kinds.ker.aggro", 0).hero("sorcerer", [0, 0, 0]).carrying(&pieces).open();
    // 220 HP, and at most 8% or 22% more. Her power costs 44.
    assert_eq!(game.play("Do(Wear(1)), Do(Power(at: (0, -9)))").hp("myrra"), (176, 238));
    assert_eq!(game.play("Do(Wear(2))").hp("myrra"), (176, 268));
    assert_eq!((game.play("Do(Wear(1))").hp("myrra"), game.slot(2)), ((176, 238), "occupied cuirass".into()));
}

#[test]
fn nothing_is_taken_off_in_a_fight() {
    let mut game = Scene::against("ker", 1).carrying(&[("cuirass", "plain", json!({}))]).begin();
    assert_says(
        &game.play("Do(Wear(1)), WaitUntil(Hurt('myrra'), 5)").refuse("Unequip(slot: 1)"),
        &["Enemies are after her"],
    );
}
