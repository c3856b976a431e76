//! Each of the nine passives, against the same hero with that passive's formula set to nothing.

use testgame::internal::{
    games::campaign::sim::{Event, HitTag},
    sim::Fact,
};

use super::support::Scene;
use crate::support::{Sandbox, assert_near};

/// Without it and with it. She has 9 points in its primary stat, so its rank is 10.
fn pair(scene: Scene, passive: &str) -> [Sandbox; 2] {
    let game = Scene::new().open();
    let rules = game.view().rules;
    let own = &rules.hero.passives[rules.hero.passives.find(passive).unwrap()];
    let class = ["fighter", "mage", "sorcerer"][own.class.index()];
    let with = scene.hero(class, [0, 1, 2].map(|attribute| if attribute == own.primary.index() { 9 } else { 0 }));
    let keys = own.formula.keys().map(|stat| format!("hero.passives.{passive}.formula.{stat:?}"));
    let mut pair = [keys.fold(with.clone(), |scene, key| scene.set(&key, 0)).begin(), with.begin()];
    assert_eq!(pair[1].read(&format!("/hero/passives/{passive}")), 10);
    pair
}

fn cast_at(game: &mut Sandbox, unit: &str) {
    let at = game.at(unit);
    game.play(&format!("Do(Power(at: ({}, {})))", at.x, at.y));
}

fn first_landing(game: &Sandbox) -> u64 {
    game.events().find(|(_, event)| matches!(event, Event::Landed { .. })).unwrap().0
}

#[test]
fn each_class_has_a_passive_for_each_stat_and_each_declares_all_its_fields() {
    let game = Scene::new().open();
    let hero = &game.view().rules.hero;
    let mut tracks: Vec<_> =
        hero.passives.iter().map(|(_, it)| (it.class.index(), it.primary.index(), &*it.name)).collect();
    tracks.sort_unstable();
    #[rustfmt::skip]
    assert_eq!(tracks, [
        (0, 0, "Force Training"), (0, 1, "Battle Footwork"), (0, 2, "Combat Instinct"),
        (1, 0, "Channel Power"), (1, 1, "Swift Casting"), (1, 2, "Spell Focus"),
        (2, 0, "Forbidden Force"), (2, 1, "Phase Rhythm"), (2, 2, "Arcane Overflow"),
    ]);
    for field in [
        "class: 'fighter', ",
        "name: 'Force Training', ",
        "primary: 'power', ",
        "levels: (from: 1, to: 15),",
        "cue: Shock, ",
        "unlock: Class('fighter'),",
    ] {
        assert!(Scene::new().edit("hero.ron", field, "").fault().contains("is missing"), "{field}");
    }
}

#[test]
fn a_rank_follows_both_stats_stops_at_its_range_and_waits_for_its_unlock() {
    let ranks = |scene: Scene| scene.open().read("/hero/passives");
    assert_eq!(ranks(Scene::new().hero("fighter", [5, 2, 0]))["battle_footwork"], 1 + 2 + 5 / 2);
    assert_eq!(ranks(Scene::new().hero("fighter", [20, 0, 0]))["force_training"], 15);
    let late = Scene::new().edit("hero.ron", "unlock: Class('fighter')", "unlock: Level(12)");
    assert!(ranks(late.hero("fighter", [5, 0, 0])).get("force_training").is_none());
}

#[test]
fn force_training_hits_harder_and_through_shields() {
    let scene =
        Scene::against("hoplite", 1).set("units.hoplite.hp", 1000).set("foes.kinds.hoplite.specials.1.range", 0);
    let [without, with] = pair(scene.set("hero.passives.combat_instinct.formula.weakpoint", 0), "force_training")
        .map(|mut game| game.play("Wait(1)").attack("hoplite_1", 1).wounds("hoplite_1")[0]);
    // 27 × 105% × 163% is 46, halved; with it 183% is 52, whole.
    assert_eq!([without, with], [(23, HitTag::Blocked), (52, HitTag::None)]);
}

#[test]
fn battle_footwork_quickens_her_rhythm_and_her_step_after_a_hit() {
    let [without, with] = pair(Scene::dummies(1), "battle_footwork")
        .map(|mut game| (game.attack("ker_1", 2).rhythm(), game.stride() * 30.0));
    // 26 ticks at 145% and at 155%; 5.9 m/s, and a fifth more.
    assert_eq!((without.0, with.0), (18, 17));
    assert_near(without.1, 5.9, 0.01);
    assert_near(with.1, 7.08, 0.01);
}

#[test]
fn combat_instinct_finds_weak_points_and_punishes_after_a_dodge() {
    let [mut without, mut with] = pair(Scene::dummies(1), "combat_instinct");
    let weak_points = |game: &mut Sandbox| {
        game.attack("ker_1", 60).wounds("ker_1").iter().filter(|&&wound| wound == (58, HitTag::WeakPoint)).count()
    };
    assert_eq!(weak_points(&mut without), 0);
    assert!((9..=27).contains(&weak_points(&mut with)));
    let [without, with] = pair(
        Scene::dummies(1).set("hero.dodge.metres", 0).set("hero.combat.weak_point_percent", 100),
        "combat_instinct",
    )
    .map(|mut game| game.attack("ker_1", 1).play("Do(Dodge(towards: (0, 9)))").attack("ker_1", 1).damages("ker_1")[1]);
    assert_eq!([without, with], [29, 58]);
}

#[test]
fn spell_focus_makes_her_power_last_longer_and_come_sooner() {
    let [without, with] = pair(Scene::dummies(1), "spell_focus").map(|mut game| {
        cast_at(&mut game, "ker_1");
        let wait = (game.view().timers().powers[0] - game.game().now()).0;
        (game.play("AutoEngage(false), Wait(8)").damages("ker_1").len(), wait)
    });
    // 60 ticks at 172% and 212%, a pulse each 15; 270 ticks at 157 - 3 and 184%.
    assert_eq!([without, with], [(7, 175), (9, 147)]);
}

#[test]
fn channel_power_makes_her_bolts_stronger_and_wider() {
    let [without, with] = pair(
        Scene::dummies(2)
            .set("hero.classes.mage.attack.form.bolt.size", 1.5)
            .set("hero.passives.spell_focus.formula.targeting", 0),
        "channel_power",
    )
    .map(|mut game| (game.attack("ker_1", 1).damages("ker_1"), game.damages("ker_2")));
    // The second stands 2.6 m off: beyond 1.5 m at 154%, and within it at 204%.
    assert_eq!([without, with], [(vec![44], vec![]), (vec![52], vec![52])]);
}

#[test]
fn swift_casting_shortens_a_cast_and_hurries_her_away() {
    let [without, with] = pair(Scene::dummies(1), "swift_casting").map(|mut game| {
        cast_at(&mut game, "ker_1");
        (first_landing(game.play("Wait(0.5)")) - 10, game.stride() * 30.0)
    });
    // 15 ticks at 172% and at 232%.
    assert_eq!((without.0, with.0), (9, 6));
    assert_near(with.1 / without.1, 1.4, 0.001);
}

#[test]
fn forbidden_force_swells_her_burst_and_feeds_her() {
    let [without, with] = pair(Scene::dummies(1), "forbidden_force").map(|mut game| {
        cast_at(&mut game, "ker_1");
        (game.play("Wait(1)").damages("ker_1")[0], game.hp("myrra").0)
    });
    // 27 × 230% × 163%, and 160% of that, a tenth of which comes back.
    assert_eq!([without, with], [(101, 176), (162, 192)]);
}

#[test]
fn arcane_overflow_makes_hits_leap_and_statuses_spread() {
    let scene = Scene::dummies(2).attuned("ice").set("hero.stats.intelligence.gives.targeting", 0);
    let [without, with] = pair(scene, "arcane_overflow").map(|mut game| {
        let other = game.id("ker_2");
        let leaps = game.attack("ker_1", 30).damages("ker_2").len();
        (leaps, game.journal.iter().any(|entry| matches!(entry.fact, Fact::Afflicted { unit, .. } if unit == other)))
    });
    assert_eq!(without, (0, false));
    assert!((11..=25).contains(&with.0) && with.1, "{with:?}");
}

#[test]
fn phase_rhythm_leaves_an_afterimage_where_she_dodged_from() {
    let [without, with] = pair(Scene::dummies(1), "phase_rhythm").map(|mut game| {
        game.play("AutoEngage(false)")
            .walk("myrra", 0.0, 5.0)
            .play("Do(Dodge(towards: (0, -9))), Wait(1)")
            .damages("ker_1")
    });
    // 27 × 250%.
    assert_eq!([without, with], [vec![], vec![68]]);
}
