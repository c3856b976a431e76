//! Each material's colour, element and status. A hero of level 11 with no class or points hits for 27.

use serde_json::json;
use testgame::internal::games::campaign::{
    rules::Element,
    sim::{Event, HitTag},
};

use super::support::{CLASSES, Scene};
use crate::support::{Sandbox, assert_near, assert_says};

fn sure(scene: Scene, material: &str) -> Scene {
    scene.hero(None, [0, 0, 0]).attuned(material).set("hero.born_with.statuschance", 100)
}

fn after_one_hit(material: &str) -> Sandbox {
    let mut game = sure(Scene::dummies(2), material).begin();
    game.attack("ker_1", 1);
    game
}

fn lingering(game: &Sandbox) -> Vec<u32> {
    game.wounds("ker_1")
        .into_iter()
        .filter(|wound| matches!(wound.1, HitTag::Lingering(_)))
        .map(|wound| wound.0)
        .collect()
}

/// Of the first hit on `ker_1`.
fn element(game: &Sandbox) -> Option<Element> {
    game.events().find_map(|(_, event)| if let Event::Wounded { element, .. } = *event { Some(element) } else { None })
}

/// A Ker with 10,000 HP that stands by her and hits for 20.
fn sparring(material: &str) -> Sandbox {
    sure(Scene::dummies(1).set("units.ker.damage", 20).set("units.ker.range", 12), material).begin()
}

#[test]
fn there_are_seven_and_no_two_share_a_colour() {
    let game = Scene::new().open();
    let materials = &game.view().rules.materials.materials;
    let names: Vec<_> = materials.iter().map(|(_, material)| &*material.name).collect();
    assert_eq!(names, ["Neutral", "Fire", "Ice", "Lightning", "Nature", "Shadow", "Light"]);
    let colors: std::collections::BTreeSet<_> =
        materials.iter().map(|(_, material)| String::from(material.color)).collect();
    assert_eq!(colors.len(), 7);
}

#[test]
fn neutral_leaves_no_status() {
    let game = after_one_hit("neutral");
    assert_eq!(
        (game.damages("ker_1"), game.statuses("ker_1"), element(&game)),
        (vec![27], vec![], Some(Element::Physical))
    );
}

#[test]
fn fire_burns_for_a_quarter_of_the_hit_three_times() {
    assert_eq!(lingering(after_one_hit("fire").play("Wait(5)")), [7, 7, 7]);
}

#[test]
fn ice_slows_and_makes_brittle() {
    assert_eq!(after_one_hit("ice").attack("ker_1", 1).damages("ker_1"), [27, 31]);
    let scene =
        Scene::against("hoplite", 1).set("foes.kinds.hoplite.specials.1.range", 0).set("foes.kinds.hoplite.aggro", 0);
    let mut game = sure(scene.set("units.hoplite.hp", 1000).set("hero.attack.range", 9), "ice").begin();
    let from = game.attack("hoplite_1", 1).at("hoplite_1");
    assert_near(game.ticks(1).at("hoplite_1").distance(from) * 30.0, 3.0 * 0.6, 0.01);
}

#[test]
fn lightning_leaps_to_another_enemy_and_stuns() {
    assert_eq!(after_one_hit("lightning").damages("ker_2"), [14]);
    let hits = |material| sparring(material).attack("ker_1", 12).damages("myrra").len();
    assert!(hits("lightning") < hits("neutral"));
}

#[test]
fn nature_poisons_for_long_and_heals_her() {
    assert_eq!(lingering(after_one_hit("nature").play("Wait(8)")), [3; 6]);
    let mut game = sparring("nature");
    game.play("WaitUntil(Hurt('myrra'), 5)").attack("ker_1", 1);
    assert_eq!(game.hp("myrra").0, 220 - game.damages("myrra").iter().sum::<u32>() + 3);
}

#[test]
fn shadow_deals_umbral_and_its_curse_weakens_and_exposes() {
    let mut game = sparring("shadow");
    game.attack("ker_1", 3);
    assert_eq!((&game.damages("ker_1")[..2], game.damages("myrra").last()), (&[27, 34][..], Some(&14)));
    assert_eq!(element(&after_one_hit("shadow")), Some(Element::Umbral));
}

#[test]
fn light_deals_divine_and_shields_her() {
    let mut game = after_one_hit("light");
    assert_eq!((element(&game), game.read("/hero/shield")), (Some(Element::Divine), json!(2)));
    assert!(sparring("light").attack("ker_1", 3).wounds("myrra").contains(&(16, HitTag::Shielded)));
}

#[test]
fn every_enemy_of_the_plain_is_weak_to_divine_and_a_shade_shrugs_off_umbral() {
    let hit = |enemy: &str, material| {
        let scene = Scene::against(enemy, 1)
            .set(&format!("units.{enemy}.hp"), 1000)
            .set(&format!("foes.kinds.{enemy}.block_percent"), 0);
        scene
            .hero(None, [0, 0, 0])
            .attuned(material)
            .begin()
            .attack(&format!("{enemy}_1"), 1)
            .damages(&format!("{enemy}_1"))[0]
    };
    assert_eq!(["ker", "hoplite", "shade", "vermin"].map(|enemy| hit(enemy, "light")), [35; 4]);
    assert_eq!([hit("shade", "shadow"), hit("shade", "neutral")], [20, 27]);
}

#[test]
fn a_material_leaves_the_class_as_it_is() {
    for class in CLASSES {
        let all = json!({ "materials": ["neutral", "fire", "ice", "lightning", "nature", "shadow", "light"] });
        let mut game = Scene::new().hero(class, [3, 3, 3]).with(all).open();
        let build = |game: &mut Sandbox| {
            (game.read("/hero/class"), game.read("/hero/passives"), game.view().sheet().stat_lines())
        };
        let before = build(&mut game);
        for material in ["fire", "ice", "lightning", "nature", "shadow", "light"] {
            assert_eq!(build(game.play(&format!("Do(Attune('{material}'))"))), before);
        }
    }
}

#[test]
fn a_material_must_be_found_first() {
    let mut game = Scene::new().only(&[]).at("furrows_lamp").open();
    assert_says(&game.refuse("Do(Attune('fire'))"), &["not found", "lamp"]);
    assert_eq!(game.visit("furrows_lamp").play("Do(Attune('fire'))").read("/hero/material"), "fire");
}

#[test]
fn an_eighth_material_needs_only_data() {
    let material = "'salt': (name: 'Salt', model: 'moon_stone', color: '#FFC0CB', element: Divine, status: 'salted', found: Level(11), hint: 'Grow.'),";
    let scene =
        Scene::dummies(1).edit("materials.ron", "Evade(0.4)],\n        ),", &format!("Evade(0.4)]), {material}")).edit(
            "materials.ron",
            "statuses: {",
            "statuses: { 'salted': (name: 'Salted', color: '#FFC0CB', seconds: 2, damage_percent: 100),",
        );
    let mut screen = sure(scene, "neutral").screen();
    screen.ticks(10);
    screen.tap(bevy::prelude::KeyCode::Digit8).assert_shows(&["Salt", "Salted, 2 s: 100% of the hit each second."]);
    assert_eq!(
        (lingering(screen.attack("ker_1", 1).play("Wait(3)")), element(&screen)),
        (vec![27, 27], Some(Element::Divine))
    );
}
