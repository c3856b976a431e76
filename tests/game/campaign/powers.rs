//! Second skills, what materials and named pieces do to a power, and the Sorcerer's strain.
//! A Mage of level 11 with no points hits for 28, and her Lance for 39.

use bevy::math::Vec2;
use serde_json::json;
use testgame::internal::{
    games::campaign::{
        rules::Ability,
        sim::{Event, HitTag},
    },
    sim::Effect,
};

use super::support::{CLASSES, Scene};
use crate::support::{Sandbox, assert_near, assert_says};

fn mage(scene: Scene) -> Scene {
    // Her passives' chances would blur the counts.
    let chances = ["classes.mage.gives.statuschance", "passives.spell_focus.formula.statuschance"];
    let chances = chances.into_iter().chain(["passives.spell_focus.formula.targeting"]);
    chances.fold(scene.hero("mage", [0, 0, 0]), |scene, key| scene.set(&format!("hero.{key}"), 0))
}

/// With a Lance that throws nobody back, and is too thin to touch a second enemy.
fn lancer(count: u32, material: &str) -> Sandbox {
    let scene = mage(Scene::dummies(count)).set("hero.classes.mage.skill.knockback", 0);
    scene.set("hero.classes.mage.skill.radius", 0.01).attuned(material).begin()
}

impl Sandbox {
    /// `power` is `Power`, `Skill` or `Ultimate`.
    fn cast(&mut self, power: &str, target: &str) -> &mut Self {
        let Vec2 { x, y } = self.at(target);
        self.play(&format!("Do({power}(at: ({x}, {y}))), Wait(0.6)"))
    }

    pub(super) fn direct_hits(&self, unit: &str) -> Vec<u32> {
        self.wounds(unit).into_iter().filter(|hit| !matches!(hit.1, HitTag::Lingering(_))).map(|hit| hit.0).collect()
    }
}

#[test]
fn each_class_gains_a_second_skill_at_level_6_and_its_ultimate_with_the_rite() {
    for (class, skill) in CLASSES.into_iter().zip(["Furrow", "Lance", "Siphon"]) {
        let scene = Scene::dummies(1).hero(class, [0, 0, 0]);
        let mut young = scene.clone().with(json!({ "level": 5 })).begin();
        assert_says(&young.refuse("Do(Skill(at: (0, 9)))"), &[skill, "level 6"]);
        assert_says(&young.refuse("Do(Ultimate(at: (0, 9)))"), &["Theano's rite"]);
        let mut game = scene.with(json!({ "level": 6, "heard": ["rite"] })).begin();
        assert_eq!(game.walk("myrra", 0.0, 3.0).cast("Skill", "ker_1").damages("ker_1").len(), 1, "{class}");
        assert!(game.cast("Ultimate", "ker_1").play("Wait(1)").damages("ker_1").len() > 1, "{class}");
    }
}

#[test]
fn the_fighters_furrow_carries_her_through_an_enemy_and_stuns_it() {
    let mut game = Scene::dummies(1).hero("fighter", [0, 0, 0]).begin();
    let start = game.walk("myrra", 0.0, 3.0).at("myrra");
    assert_eq!(game.cast("Skill", "ker_1").statuses("ker_1"), ["reeling"]);
    assert_near(game.at("myrra").distance(start), 7.0, 1.0);
}

#[test]
fn with_no_material_the_lance_hits_one_enemy_once() {
    let mut game = lancer(3, "neutral");
    game.cast("Skill", "ker_1");
    assert_eq!(["ker_1", "ker_2", "ker_3"].map(|ker| game.damages(ker)), [vec![39], vec![], vec![]]);
}

#[test]
fn fire_explodes_and_leaves_ground_that_burns() {
    let mut game = lancer(1, "fire");
    // 30% of 28, and then the Lance.
    assert_eq!(game.cast("Skill", "ker_1").direct_hits("ker_1"), [8, 39]);
    // The status lasts 3 s, and the ground gives it again for 3 s.
    assert_eq!(game.play("Wait(4.5)").statuses("ker_1"), ["burning"]);
    assert_eq!(game.play("Wait(3)").statuses("ker_1"), [""; 0]);
}

#[test]
fn ice_shatters_only_what_is_chilled_and_its_trail_keeps_that_so() {
    let scene = mage(Scene::dummies(1)).set("hero.classes.mage.skill.knockback", 0).attuned("ice");
    let mut game = scene.set("materials.statuses.chilled.brittle_percent", 0).begin();
    assert_eq!(game.cast("Skill", "ker_1").direct_hits("ker_1"), [39]);
    // The status lasts 3 s, and the trail gives it again for 4 s. A shatter is 110% of 28.
    assert_eq!(game.play("Wait(5.4)").cast("Skill", "ker_1").direct_hits("ker_1"), [39, 31, 39]);
}

#[test]
fn lightning_chains_through_five_enemies() {
    let mut game = lancer(6, "lightning");
    game.cast("Skill", "ker_1");
    // 60% of 28.
    assert_eq!((1..=6).filter(|number| game.damages(&format!("ker_{number}")).contains(&17)).count(), 5);
}

#[test]
fn nature_grows_vines_that_hold_an_enemy_and_shadow_frightens_it_and_blinks() {
    let closed_in = |material| {
        let scene = Scene::against("hoplite", 1).set("units.hoplite.hp", 1000).set("foes.kinds.hoplite.aggro", 0);
        let scene = scene.set("foes.kinds.hoplite.specials.1.range", 0).set("hero.classes.mage.skill.knockback", 0);
        let mut game = mage(scene).attuned(material).begin();
        let start = game.walk("myrra", 4.0, 1.0).at("myrra");
        let enemy = game.cast("Skill", "hoplite_1").at("hoplite_1");
        let closer = enemy.distance(start) - game.play("Wait(0.8)").at("hoplite_1").distance(start);
        (closer, game.at("myrra").distance(start))
    };
    let [neutral, nature, shadow] = ["neutral", "nature", "shadow"].map(closed_in);
    assert!(neutral.0 > 2.0 && shadow.0 < -2.0, "{neutral:?} {shadow:?}");
    assert_eq!((nature, neutral.1), ((0.0, 0.0), 0.0));
    assert_near(shadow.1, 3.5, 0.01);
}

#[test]
fn light_shields_her_when_she_casts() {
    // 8% of 220 HP, though the Lance hits nothing.
    assert_eq!(lancer(1, "light").play("Do(Skill(at: (9, 1)))").read("/hero/shield"), 18);
}

fn wearing(gear: &str, scene: Scene) -> Sandbox {
    let scene = mage(scene).with(json!({ "heard": ["rite"] })).carrying(&[(gear, "fabled", json!({}))]);
    let mut game = scene.set("hero.combat.mending_percent", 0).begin();
    game.play("Do(Wear(1))");
    game
}

#[test]
fn each_of_the_twelve_named_pieces_changes_what_its_ability_does() {
    let rules_of = Scene::new().open();
    let rules = rules_of.view().rules;
    let named: Vec<_> = rules.loot.gear.iter().filter_map(|(id, gear)| Some((id, gear.named.as_ref()?))).collect();
    assert_eq!(named.len(), 12);
    let outcome = |gear: &str, ability, scene: Scene| {
        let mut game = wearing(gear, scene);
        // Hurt, and with every cooldown running but that of the ability itself.
        let hero = game.id("myrra");
        game.apply(Effect::Damage(100), hero);
        let powers = [(Ability::Power, "Power"), (Ability::Skill, "Skill"), (Ability::Ultimate, "Ultimate")];
        for (_, power) in powers.iter().filter(|power| power.0 != ability) {
            game.play(&format!("Do({power}(at: (0, -11)))"));
        }
        match powers.iter().find(|power| power.0 == ability) {
            Some((_, power)) => game.cast(power, "ker_1"),
            None => game.walk("myrra", 0.0, 4.5).play("Do(Dodge(towards: (0, 12)))"),
        };
        game.play("Wait(1.5)");
        let enemies: Vec<_> = (1..=6).map(|number| format!("ker_{number}")).collect();
        let enemies: Vec<_> =
            enemies.iter().map(|ker| (game.hp(ker), game.at(ker), game.statuses(ker).join(" "))).collect();
        let ready = powers.map(|power| game.view().timers().ready_at(power.0));
        format!("{enemies:?} {ready:?} {:?} {:?}", game.hp("myrra"), game.view().shield())
    };
    for (id, piece) in named {
        let gear = rules.key(id).to_string();
        // The same piece, with its twists commented out.
        let start = format!("'{}', changes: ", piece.note);
        let twists = format!("{start}{:?}, twists: [", piece.changes);
        let plain = Scene::dummies(6).edit("loot.ron", &twists, &format!("{twists}]),\n// "));
        assert_ne!(outcome(&gear, piece.changes, Scene::dummies(6)), outcome(&gear, piece.changes, plain), "{gear}");
    }
}

#[test]
fn second_harvest_lands_her_power_again_at_three_fifths() {
    let mut game = wearing("second_harvest", Scene::dummies(1).set("hero.classes.mage.power.lasts", 0));
    // (27 + 6) × 103% × 50%.
    assert_eq!(game.cast("Power", "ker_1").play("Wait(2)").damages("ker_1"), [17, 10]);
}

fn sorcerer(scene: Scene) -> Sandbox {
    let scene = scene.hero("sorcerer", [0, 0, 0]).set("hero.classes.sorcerer.power.cooldown", 0.1);
    scene.set("hero.classes.sorcerer.strain.fades", 0).set("hero.classes.sorcerer.power.cost_percent", 0).begin()
}

#[test]
fn strain_raises_the_sorcerers_damage_and_her_siphon_lets_it_out() {
    let mut game = sorcerer(Scene::dummies(1));
    assert_eq!(game.read("/hero/damage"), 22);
    // 45 strain is +23% damage, so her lash does 80% of 33. It is 5 of the 60 above the safe mark.
    game.cast("Power", "ker_1");
    assert_eq!(
        (game.read("/hero/strain"), game.read("/hero/damage"), game.view().backlash_chance()),
        (json!(45), json!(26), 8)
    );
    assert_eq!((game.cast("Skill", "ker_1").read("/hero/strain"), game.view().backlash_chance()), (json!(20), 0));
}

#[test]
fn a_cast_under_full_strain_lashes_back_stuns_her_and_never_kills() {
    let scene = Scene::dummies(1).set("hero.classes.sorcerer.power.strains", 100);
    let mut game = sorcerer(scene.set("hero.passives.forbidden_force.formula.drain", 0));
    game.cast("Power", "ker_1").cast("Power", "ker_1");
    // A quarter of 220 HP.
    assert!(game.events().any(|(_, event)| *event == Event::Backlash { damage: 55 }));
    assert_eq!(
        (game.hp("myrra").0, game.read("/hero/strain"), game.statuses("myrra")),
        (165, json!(0), vec!["reeling"])
    );
    for _ in 0..12 {
        game.play("Wait(1)").cast("Power", "ker_1");
    }
    assert_eq!(game.hp("myrra").0, 1);
}

#[test]
fn agility_lets_some_blows_miss_her() {
    let evaded = |points| {
        let scene = Scene::dummies(1).set("units.ker.damage", 1).set("units.ker.range", 12).hero(None, [0, points, 0]);
        let wounds = scene.begin().play("Wait(240)").wounds("myrra");
        100 * wounds.iter().filter(|wound| wound.1 == HitTag::Evaded).count() / wounds.len()
    };
    assert_eq!(evaded(0), 0);
    assert!((20..=40).contains(&evaded(10)), "{}", evaded(10));
}
