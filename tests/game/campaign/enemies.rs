//! How each enemy behaves, elites, and the spawner.

use testgame::internal::{
    games::campaign::sim::{Event, HitTag, spawner::roll_wave},
    sim::Dice,
};

use super::support::Scene;
use crate::support::{Sandbox, assert_says, for_at_most};

fn facing(enemy: &str, count: u32) -> Sandbox {
    let mut game = Scene::against(enemy, count).set(&format!("foes.kinds.{enemy}.aggro"), 20).begin();
    game.play("AutoEngage(false)");
    game
}

fn gap(game: &Sandbox, enemy: &str) -> f32 {
    game.at("myrra").distance(game.at(enemy))
}

#[test]
fn a_ker_strikes_once_and_flies_off() {
    let mut game = facing("ker", 1);
    assert!(gap(game.play("WaitUntil(Hurt('myrra'), 5)"), "ker_1") < 1.7);
    assert!(gap(game.play("Wait(0.9)"), "ker_1") > 3.8);
    assert_eq!(game.play("Wait(1.5)").damages("myrra"), [6, 6]);
}

#[test]
fn a_hoplite_blocks_from_the_front_but_not_while_it_thrusts() {
    let mut game = Scene::against("hoplite", 1).set("units.hoplite.hp", 1000).begin();
    let remarks: Vec<_> = game.attack("hoplite_1", 8).wounds("hoplite_1");
    assert!(remarks.contains(&(9, HitTag::Blocked)) && remarks.contains(&(17, HitTag::None)), "{remarks:?}");
}

#[test]
fn a_thrust_is_shown_before_it_lands_and_misses_who_steps_aside() {
    let until_shown = || {
        let mut game = Scene::against("hoplite", 1).set("units.hoplite.range", 1).begin();
        game.play("AutoEngage(false)");
        let mut still = for_at_most(9000);
        while still(game.view().area_attacks().next().is_none()) {
            game.ticks(1);
        }
        game
    };
    let mut stays = until_shown();
    let mut steps = until_shown();
    assert!(!stays.ticks(26).damages("myrra").contains(&16));
    assert!(stays.ticks(1).damages("myrra").contains(&16));
    assert!(!steps.play("Move(units: ['myrra'], to: (4, 1)), Wait(1)").damages("myrra").contains(&16));
}

#[test]
fn a_shade_throws_umbral_bolts_that_can_be_sidestepped_and_blinks_away() {
    let mut game = facing("shade", 1);
    game.play("Wait(0.2), Move(units: ['myrra'], to: (3, 1)), Wait(1.5)");
    assert_eq!(game.damages("myrra"), [0_u32; 0]);
    assert_eq!(game.play("Wait(2)").damages("myrra"), [8]);
    game.play("Attack(units: ['myrra'], target: 'shade_1')");
    assert!((0..60).any(|_| gap(&game, "shade_1") + 3.0 < gap(game.ticks(1), "shade_1")));
}

#[test]
fn warding_resists_umbral_and_armor_does_not() {
    let bolt = |affix: &str| {
        let scene = Scene::against("shade", 1).carrying(&[("chiton", "blessed", serde_json::json!({ affix: 50 }))]);
        scene.begin().play("Do(Wear(1)), Wait(5)").damages("myrra")[0]
    };
    assert_eq!([bolt("warding"), bolt("the_wall")], [4, 8]);
}

#[test]
fn vermin_scatter_when_one_falls() {
    let mut game = facing("vermin", 3);
    game.play("Wait(3), Attack(units: ['myrra'], target: 'vermin_1'), WaitUntil(Defeated('vermin_1'), 5), Wait(0.5)");
    assert!(gap(&game, "vermin_2") > 2.5 && gap(&game, "vermin_3") > 2.5);
    assert!(gap(game.play("Wait(2)"), "vermin_2") < 1.3);
}

#[test]
fn a_pack_wakes_together_and_gives_up_healed_when_she_is_far() {
    let mut game = Scene::dummies(3).set("foes.kinds.ker.aggro", 0).set("foes.leash", 10).begin();
    assert!(!game.view().is_in_fight());
    assert!(game.attack("ker_1", 1).view().enemies().all(|(_, enemy)| enemy.is_alert));
    assert!(!game.walk("myrra", -18.0, -3.0).view().is_in_fight());
    assert_eq!(game.hp("ker_1"), (10_000, 10_000));
}

#[test]
fn an_elite_is_named_for_a_local_wrong_which_also_changes_how_it_fights() {
    let elite = |modifier: &str| {
        let pool = format!("'test': (elite_percent: 100, wrongs: ['{modifier}'], ");
        Scene::against("ker", 1).edit("foes.ron", "'test': (", &pool).begin()
    };
    let mut game = elite("wells");
    let view = game.view();
    assert_eq!(view.enemies().next().unwrap().1.spec.name(view.game.rules, view.rules), "Ker, that the wells failed");
    // 380% of 34 HP, and 135% of 6 damage.
    assert_eq!(
        (game.hp("ker_1").1, game.play("WaitUntil(Hurt('myrra'), 5)").damages("myrra"), game.statuses("myrra")),
        (129, vec![8], vec!["parched"])
    );
    assert_eq!(elite("measure").attack("ker_1", 1).damages("ker_1"), [13]);
    assert!(elite("sluice").play("Wait(4)").events().any(|(_, event)| matches!(event, Event::Landed { .. })));
    let mut fed = elite("seed");
    let wounded = fed.attack("ker_1", 2).hp("ker_1").0;
    assert!(fed.play("Wait(5)").hp("ker_1").0 > wounded);
    let first_hit = |modifier| elite(modifier).play("WaitUntil(Hurt('myrra'), 5)").tick();
    assert!(first_hit("gleaners") < first_hit("wells"));
    assert_says(
        &elite("wells").play("Attack(units: ['myrra'], target: 'ker_1'), WaitUntil(Defeated('ker_1'), 60)").log(),
        &["+40 XP"],
    );
}

#[test]
fn the_spawner_takes_a_pool_a_density_a_party_size_and_a_difficulty() {
    let game = Scene::new().set("foes.difficulties.mortal.density_percent", 200).open();
    let usual = Scene::new().open();
    let draw = |game: &Sandbox, pool: &str, density, party| {
        let rules = game.view().rules;
        let pool = &rules.enemies.pools[rules.find(pool).unwrap()];
        let mortal = &rules.enemies.difficulties[rules.find("mortal").unwrap()];
        let drawn = roll_wave(rules, pool, density, party, mortal, &mut Dice::new(1, "a test"));
        drawn.iter().map(|spec| rules.key(spec.kind).to_string()).collect::<Vec<_>>()
    };
    assert_eq!(draw(&usual, "keres", 5, 1), ["ker"; 5]);
    // Vermin are worth 35% each, and each more hero adds 60%.
    assert_eq!(draw(&usual, "vermin", 7, 1), ["vermin"; 20]);
    assert_eq!(
        [draw(&usual, "keres", 5, 2).len(), draw(&usual, "keres", 5, 4).len(), draw(&game, "keres", 5, 1).len()],
        [8, 14, 10]
    );
}

#[test]
fn a_wave_larger_than_the_reserve_comes_as_there_is_room_and_can_be_cleared() {
    let mut game = Scene::against("ker", 5).set("map.reserves.ker", 2).hero("fighter", [9, 0, 0]).begin();
    let pack = game.view().rules.find("test").unwrap();
    assert_eq!(game.view().enemies().count(), 2);
    assert!(game.let_play(&mut game.bot("fighter"), |view| view.is_cleared(pack)));
}

#[test]
fn reserves_cap_how_many_of_a_kind_are_on_the_map_and_without_them_there_is_no_cap() {
    let count = |scene: Scene| scene.begin().view().enemies().count();
    assert_eq!(count(Scene::dummies(20).only(&["test"])), 16);
    let uncapped = Scene::dummies(20).edit("map.ron", "'ker': 16,", "").only(&["test"]);
    assert_eq!(count(uncapped.clone()), 20);

    let mut game = uncapped.begin();
    assert!(!game.attack("ker_20", 1).damages("ker_20").is_empty());
    let mut copy = uncapped.open();
    game.snapshot().restore(copy.app.world_mut());
    assert_eq!(copy.ticks(90).snapshot(), game.ticks(90).snapshot());
}
