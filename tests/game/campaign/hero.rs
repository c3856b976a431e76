//! Levels, stats, classes and the dodge.

use serde_json::json;
use testgame::internal::games::campaign::sim::{HitTag, changes};

use super::support::{CLASSES, Scene};
use crate::support::{Sandbox, assert_near, assert_says};

#[test]
fn she_starts_weak_with_no_class_one_attack_and_the_neutral_material() {
    let mut game = Scene::dummies(1).begin();
    let hero = game.read("/hero");
    assert_eq!(
        (&hero["level"], &hero["class"], &hero["materials"], &hero["unspent"]),
        (&json!(1), &json!(null), &json!(["neutral"]), &json!(0))
    );
    assert_eq!(
        (game.hp("myrra"), game.attack("ker_1", 2).damages("ker_1"), game.rhythm()),
        ((120, 120), vec![17, 17], 27)
    );
    assert_says(&game.refuse("Do(Power(at: (0, 5)))"), &["no class"]);
    assert_says(&game.refuse("Do(Spend('power'))"), &["no point"]);
}

#[test]
fn each_level_gives_one_point_and_the_cap_is_30() {
    // A clue is worth 20 XP, and here level 1 takes 10, level 2 takes 10, and so on.
    let cheap = Scene::new()
        .set("hero.levels.first", 10)
        .set("hero.levels.step", 0)
        .set("hero.levels.growth", 0)
        .set("hero.earnings.objective.xp", 0);
    let cheap = cheap.set("hero.earnings.landmark.xp", 0).set("hero.earnings.prize.xp", 0).only(&[]).at("gate_stele");
    let mut game = cheap.open();
    game.visit("gate_stele").play("Do(Spend('power')), Do(Spend('agility'))").refuse("Do(Spend('power'))");
    assert_eq!((game.read("/hero/level"), game.hp("myrra")), (json!(3), (140, 140)));
    assert_eq!(cheap.with(json!({ "level": 29 })).open().visit("gate_stele").read("/hero/level"), 30);
}

#[test]
fn no_two_stats_raise_the_same_value() {
    for class in CLASSES.map(Some).into_iter().chain([None]) {
        let game = Scene::new().hero(class, [2, 2, 2]).open();
        let view = game.view();
        let attributes = &game.view().rules.hero.attributes;
        let effects: Vec<_> = attributes.iter().flat_map(|(_, attribute)| attribute.gives.keys()).collect();
        assert!(effects.iter().enumerate().all(|(index, stat)| !effects[..index].contains(stat)));
        for attribute in attributes.ids() {
            let changed = changes(&view.sheet(), &view.sheet_after_spending(attribute));
            assert!(changed.len() >= 3 && changed.iter().all(|change| change.is_gain), "{class:?}: {changed:?}");
        }
    }
}

#[test]
fn the_preview_of_a_point_is_exactly_what_it_then_does() {
    let preview = |attribute: &str, name: &str| {
        let mut game = Scene::dummies(1).hero(None, [0, 0, 0]).begin();
        let view = game.view();
        let changed = changes(&view.sheet(), &view.sheet_after_spending(view.rules.find(attribute).unwrap()));
        let change = changed.into_iter().find(|change| change.name == name).unwrap();
        game.play(&format!("Do(Spend('{attribute}'))"));
        (game, [change.before, change.after])
    };
    // 27 × 107%.
    let (mut game, shown) = preview("power", "Damage");
    assert_eq!((shown, game.attack("ker_1", 1).damages("ker_1")), (["27", "29"].map(String::from), vec![29]));
    // 27 ticks at 105%.
    let (mut game, shown) = preview("agility", "Attack every");
    assert_eq!((shown, game.attack("ker_1", 2).rhythm()), (["0.90 s", "0.87 s"].map(String::from), 26));
    let (mut game, shown) = preview("agility", "Speed");
    assert_eq!(shown, ["5.00 m/s", "5.10 m/s"]);
    assert_near(game.stride() * 30.0, 5.1, 0.001);
}

#[test]
fn intelligence_finds_second_targets_and_makes_more_of_clues() {
    let scene = |points| Scene::dummies(2).set("hero.attack.range", 9).hero(None, [0, 0, points]);
    assert_eq!(scene(0).begin().attack("ker_1", 40).damages("ker_2"), [0_u32; 0]);
    // 60% of 40.
    assert!((16..=32).contains(&scene(10).begin().attack("ker_1", 40).damages("ker_2").len()));
    let read =
        |points| Scene::new().hero(None, [0, 0, points]).only(&[]).at("gate_stele").open().visit("gate_stele").log();
    assert_says(&read(0), &["+20 XP, +100 score (a clue read)"]);
    assert_says(&read(5), &["+30 XP, +150 score (a clue read)"]);
}

#[test]
fn a_class_is_chosen_once_at_the_shrine_after_three_points() {
    let mut game = Scene::new().hero(None, [1, 1, 0]).only(&[]).at("floor_shrine").open();
    assert_says(&game.visit("three_roads").refuse("Do(Choose('mage'))"), &["needs 3 points", "spent 2"]);
    game.play("Do(Spend('power')), Do(Leave)");
    assert_says(&game.refuse("Do(Choose('mage'))"), &["Shrine of the Three Roads"]);
    game.visit("three_roads").play("Do(Choose('mage'))");
    assert_eq!(game.read("/hero/passives"), json!({ "spell_focus": 1, "channel_power": 3, "swift_casting": 2 }));
    assert_says(&game.visit("three_roads").refuse("Do(Choose('fighter'))"), &["Mage for good"]);
}

#[test]
fn the_fighter_cleaves_from_close_and_her_power_shields_her() {
    let mut game =
        Scene::dummies(1).hero("fighter", [0, 0, 0]).set("hero.passives.combat_instinct.formula.weakpoint", 0).begin();
    assert!(game.attack("ker_1", 1).at("myrra").distance(game.at("ker_1")) < 2.9);
    let before = game.at("ker_1");
    game.play("Do(Power(at: (0, 0))), Wait(0.5)");
    // 27 × 105% × 102%, then 27 × 160% × 102%; a shield of 16% of 265 HP.
    assert_eq!((game.damages("ker_1"), game.read("/hero/shield")), (vec![29, 44], json!(42)));
    assert_near(game.at("ker_1").distance(before), 1.6 * 1.06, 0.01);
    assert_says(&game.refuse("Do(Power(at: (0, 0)))"), &["Reaping is on cooldown"]);

    let mut crowd = Scene::against("hoplite", 4).hero("fighter", [0, 0, 0]).set("units.hoplite.hp", 1000).begin();
    let struck = |game: &Sandbox| (1..=4).map(|number| game.wounds(&format!("hoplite_{number}")).len()).sum::<usize>();
    assert!(struck(crowd.play("AutoEngage(false), Wait(3)").attack("hoplite_1", 5)) > 5);
}

#[test]
fn the_mage_strikes_from_afar_and_her_power_lingers() {
    let mut game = Scene::dummies(1).hero("mage", [0, 0, 0]).begin();
    let start = game.at("myrra");
    assert_eq!(game.attack("ker_1", 1).at("myrra"), start);
    let at = game.at("ker_1");
    game.play(&format!("Do(Power(at: ({}, {}))), Wait(4)", at.x, at.y));
    // 27 × 103%, then five pulses of half that.
    assert_eq!(game.damages("ker_1"), [28, 14, 14, 14, 14, 14]);
}

#[test]
fn the_sorcerer_pays_for_her_power_but_never_with_her_life() {
    let mut game =
        Scene::dummies(1).hero("sorcerer", [0, 0, 0]).set("hero.passives.forbidden_force.formula.drain", 0).begin();
    let at = game.at("ker_1");
    let cast = format!("Do(Power(at: ({}, {}))), Wait(6)", at.x, at.y);
    // 27 × 230% × 106%, for a fifth of 220 HP.
    assert_eq!((game.play(&cast).damages("ker_1"), game.hp("myrra")), (vec![66], (176, 220)));
    assert!((0..40).all(|_| game.play(&cast).is_alive("myrra")));
}

#[test]
fn a_dodge_moves_her_at_once_never_through_a_wall_and_then_must_recharge() {
    let mut game = Scene::new().open();
    let from = game.at("myrra");
    assert_near(game.play("Do(Dodge(towards: (-50, 1)))").at("myrra").distance(from), 4.5, 0.001);
    assert_says(&game.refuse("Do(Dodge(towards: (0, 0)))"), &["cooldown", "2 s"]);
    game.walk("myrra", -3.0, -9.0).play("Wait(2), Do(Dodge(towards: (-3, -40)))");
    assert!((-11.05..-10.7).contains(&game.at("myrra").y), "{}", game.at("myrra"));
}

#[test]
fn nothing_hits_her_in_the_window_of_a_dodge() {
    let scene =
        Scene::against("ker", 1).set("hero.dodge.metres", 0).set("hero.dodge.lasts", 3).set("foes.kinds.ker.aggro", 20);
    let mut game = scene.begin();
    game.play("AutoEngage(false), Do(Dodge(towards: (0, 9))), Wait(3)");
    assert_eq!((game.wounds("myrra")[0], game.hp("myrra").0), ((0, HitTag::Evaded), 120));
    assert_eq!(game.play("WaitUntil(Hurt('myrra'), 10)").hp("myrra").0, 114);
}

#[test]
fn the_flask_heals_three_times_until_a_rest_fills_it() {
    let mut game = Scene::dummies(1).hero("sorcerer", [0, 0, 0]).set("foes.kinds.ker.aggro", 0).begin();
    assert_says(&game.refuse("Do(Drink)"), &["unhurt"]);
    for _ in 0..3 {
        game.play("Do(Power(at: (0, -9))), Wait(6), Do(Power(at: (0, -9))), Wait(6), Do(Power(at: (0, -9))), Wait(6)");
        let before = game.hp("myrra").0;
        assert_eq!(game.play("Do(Drink)").hp("myrra").0, before + 99);
    }
    assert_says(&game.refuse("Do(Drink)"), &["empty", "Rest"]);
    assert_eq!((game.visit("town_hearth").read("/hero/sips"), game.hp("myrra")), (json!(3), (220, 220)));
}

#[test]
fn the_range_effect_lengthens_her_plain_attack() {
    let hits_from_afar = |range: u32| {
        let scene = Scene::dummies(1).edit("hero.ron", "born_with: {", &format!("born_with: {{ Range: {range},"));
        let mut game = scene.begin();
        let start = game.at("myrra");
        game.attack("ker_1", 1).at("myrra") == start
    };
    assert_eq!([0, 500].map(hits_from_afar), [false, true]);
}
