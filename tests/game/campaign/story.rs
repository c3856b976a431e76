//! Chapters 2 to 5: the seals, the choice, the new enemies, the boss, and the harder difficulties.

use bevy::prelude::{KeyCode, Vec2};
use serde_json::{Value, json};
use testgame::internal::games::campaign::sim::{DropContents, Event, HitTag};

use super::support::{CLASSES, Scene};
use crate::{layout::assert_legible, support::assert_says};

/// Level 15, by the Last Hearth, with all done but the boss.
fn before_the_boss(scene: Scene) -> Scene {
    let progress = json!({ "level": 15, "passed": ["last_waypoint"], "heard": ["rite", "truth"], "used": ["approach_rest", "approach_waypoint"] });
    scene.only(&["polydegmon"]).at("approach_rest").with(progress)
}

fn geared(scene: Scene, warding: u32) -> Scene {
    let worn = |slot: u32, gear: &str, affixes: Value| json!({ "slot": slot, "worn": true, "piece": { "gear": gear, "tier": "fabled", "level": 12, "affixes": affixes, "seal": null } });
    scene.with(json!({ "inventory": [worn(1, "kopis", json!({ "force": 15 })), worn(2, "cuirass", json!({ "warding": warding, "the_wall": 25 - warding }))] }))
}

#[test]
fn the_treeline_is_sealed_until_chapter_1_ends() {
    let mut game = Scene::new().only(&[]).at("treeline").with(json!({ "passed": ["first_furrow"] })).open();
    assert_says(&game.refuse("Do(Use('treeline'))"), &["sealed", "tell Theano"]);
    assert_eq!(game.walk("myrra", 213.0, 69.0).read("/story/zone"), "plain");
    game.play("Move(units: ['myrra'], to: (220, 69)), Wait(2), Do(Portal)")
        .visit("theano")
        .play("Wait(0.1)")
        .visit("town_portal");
    assert_eq!(
        (game.quest("chapter_1"), game.visit("treeline").play("Wait(0.1)").read("/story/area")),
        ("complete 1".into(), json!("camp"))
    );
}

#[test]
fn guarding_and_stopping_the_cutters_both_work_on_one_layout() {
    for (answer, step, talk, entry) in [
        (1, "guard_cutters", "cutters_guarded", "I chose the bread"),
        (2, "stop_cutters", "cutters_stopped", "I chose the trees"),
    ] {
        let mut screen = Scene::new()
            .hero("mage", [5, 0, 5])
            .only(&["felling"])
            .at("camp_waypoint")
            .with(json!({ "passed": ["glean"] }))
            .screen();
        // Walking off leaves the question open.
        screen.visit("overseer").play("Do(Leave)").visit("overseer").play(&format!("Do(Answer({answer}))"));
        assert_eq!(
            (screen.read("/story/step"), screen.visit("overseer").read("/hero/talk")),
            (json!(step), json!("overseer_waits"))
        );
        let mut bot = screen.bot("mage");
        assert!(screen.let_play(&mut bot, |view| view.chapters_done() == 2));
        assert!(
            screen.play(&format!("WaitUntil(Holds(Heard('{talk}')), 0)")).quest("chapter_2").starts_with("complete")
        );
        let journal =
            screen.tap(KeyCode::KeyJ).assert_shows(&["2. Bread and Timber", entry, "Next: Return to Eleusis"]).text();
        assert_eq!(journal.matches("I chose the").count(), 1);
    }
}

#[test]
fn a_blight_entangles_her_and_a_dodge_tears_her_free() {
    let mut game = Scene::against("blight", 1).set("units.blight.speed", 0).begin();
    game.play("AutoEngage(false), WaitUntil(Hurt('myrra'), 5)");
    assert_eq!((game.stride(), game.statuses("myrra")), (0.0, vec!["entangled"]));
    assert!(game.play("Do(Dodge(towards: (-9, 2)))").stride() > 0.1);
}

#[test]
fn near_the_gate_warding_is_worth_more_than_the_same_amount_of_armor() {
    let taken = |warding| {
        let scene = geared(Scene::new().hero("fighter", [5, 3, 2]), warding)
            .only(&["guardroom"])
            .set("units.myrra.hp", 10_000)
            .at("guardroom_chest_1")
            .with(json!({ "level": 13 }));
        let mut game = scene.open();
        let Vec2 { x, y } = game.view().rules.zones.packs[game.view().rules.find("guardroom").unwrap()].spot;
        game.play(&format!("Move(units: ['myrra'], to: ({x}, {y})), Wait(7)")).damages("myrra").iter().sum::<u32>()
    };
    assert!(taken(25) * 100 < taken(0) * 80, "{} against {}", taken(25), taken(0));
}

#[test]
fn the_rest_and_the_waypoint_before_the_boss_cannot_be_skipped_and_a_respec_is_at_hand() {
    let scene = Scene::new().hero("mage", [4, 3, 3]).only(&[]).at("pheidon").with(json!({ "passed": ["warden"] }));
    let mut game = scene.open();
    game.visit("pheidon").play("Do(Answer(1))");
    assert_says(&game.refuse("Do(Use('cave'))"), &["sealed", "waypoint", "Last Hearth"]);
    assert_eq!(game.walk("myrra", 382.0, 400.0).read("/story/zone"), "descent");
    game.refuse("Do(Use('cave'))");
    assert_eq!(
        game.visit("lethe_spring")
            .play("Wait(1)")
            .walk("myrra", 367.0, 396.5)
            .visit("lethe_spring")
            .play("Do(Respec)")
            .read("/hero/unspent"),
        10
    );
    assert_eq!(game.visit("approach_rest").visit("cave").read("/story/zone"), "mouth");
}

#[test]
fn polydegmon_has_three_phases_and_hurts_only_with_what_it_has_shown_for_a_second() {
    let scene = before_the_boss(geared(Scene::new().hero("fighter", [7, 4, 3]), 25));
    // With no shield, since one is a share of her HP and would take every hit.
    let bare = ["power", "ultimate"].map(|power| format!("hero.classes.fighter.{power}.shield_percent"));
    let mut game = bare.iter().fold(scene.set("units.myrra.hp", 100_000), |scene, key| scene.set(key, 0)).open();
    let boss = game.id("polydegmon_1");
    let pack = game.view().rules.find("polydegmon").unwrap();
    assert!(game.let_play(&mut game.bot("fighter").careless(), |view| view.is_cleared(pack)));
    assert_eq!(game.events().filter(|(_, event)| matches!(event, Event::Phase { .. })).count(), 2);
    let casts: Vec<_> = game
        .events()
        .filter_map(|(tick, event)| {
            if let Event::Cast { by, source } = *event {
                (by == boss).then_some((tick, format!("{source:?}")))
            } else {
                None
            }
        })
        .collect();
    assert_eq!(casts.iter().map(|cast| &cast.1).collect::<std::collections::BTreeSet<_>>().len(), 8);
    let hits = game.hits_by("polydegmon_1");
    assert!(hits.len() > 10, "{hits:?}");
    for (tick, _) in hits {
        let shown = casts.iter().rfind(|cast| cast.0 < tick).unwrap();
        assert!(shown.0 + 30 <= tick, "{shown:?} landed at {tick}");
    }
}

#[test]
fn a_player_who_never_spends_a_point_equips_an_item_or_dodges_loses_to_polydegmon() {
    for class in CLASSES.map(Some).into_iter().chain([None]) {
        let mut game = before_the_boss(Scene::new().hero(class, [0, 0, 0])).open();
        let pack = game.view().rules.find("polydegmon").unwrap();
        game.let_play(&mut game.bot("fighter").careless(), |view| view.is_cleared(pack) || view.tally().deaths == 3);
        assert!(!game.view().is_cleared(pack) && game.view().tally().deaths == 3, "{class:?}");
        assert_eq!(
            (game.read("/hero/unspent"), game.wounds("myrra").iter().any(|wound| wound.1 == HitTag::Evaded)),
            (json!(14), false)
        );
    }
}

#[test]
fn polydegmon_defeats_a_well_built_mage_who_ignores_its_marks_and_loses_to_one_who_heeds_them() {
    let scene = before_the_boss(geared(Scene::new().hero("mage", [4, 3, 7]), 25)).attuned("light");
    let wins = |is_careful: bool| {
        let mut game = scene.open();
        let pack = game.view().rules.find("polydegmon").unwrap();
        let mut bot = if is_careful { game.bot("mage") } else { game.bot("mage").careless() };
        game.let_play(&mut bot, |view| view.is_cleared(pack) || view.tally().deaths > 0);
        game.view().is_cleared(pack)
    };
    assert_eq!([wins(true), wins(false)], [true, false]);
}

#[test]
fn each_class_gains_its_ultimate_on_x_at_level_15() {
    for (class, name) in CLASSES.into_iter().zip(["Aristeia", "Tempest", "Unbinding"]) {
        let scene = Scene::dummies(1).hero(class, [0, 0, 0]);
        assert_says(
            &scene.clone().with(json!({ "level": 14 })).open().refuse("Do(Ultimate(at: (0, 5)))"),
            &[name, "level 15"],
        );
        let mut screen = scene.with(json!({ "level": 15 })).screen();
        screen.play("AutoEngage(false), Wait(0.4)").walk("myrra", 0.0, 4.0);
        let enemy = screen.settle().on_unit("ker_1");
        screen.point(enemy).frames(2).tap(KeyCode::KeyX).play("Wait(7)");
        // At least seven plain hits of 31.
        assert!(screen.damages("ker_1").iter().sum::<u32>() >= 217, "{class}: {:?}", screen.damages("ker_1"));
    }
}

#[test]
fn heroic_and_divine_unlock_in_turn_and_are_the_same_scenes_with_other_numbers() {
    assert_says(&Scene::new().open().refuse("Do(Begin('heroic'))"), &["locked", "Mortal"]);
    let told = json!({ "passed": ["four_days"], "beaten": 1, "heard": ["four_days"], "quests": { "chapter_1": true }, "storage": { "obol": 77 } });
    let mut screen =
        Scene::against("ker", 10).set("foes.kinds.ker.aggro", 0).hero("mage", [4, 3, 3]).with(told).screen();
    assert_says(&screen.refuse("Do(Begin('divine'))"), &["locked", "Heroic"]);
    let sites = screen.read("/sites/chiron");
    let mortal = screen.ticks(10).hp("ker_2").1;
    assert_legible(screen.press("Games"), "the difficulties");
    screen.press("Begin Heroic").ticks(10);
    assert_eq!(
        (screen.read("/story/step"), screen.quest("chapter_1"), screen.read("/sites/chiron")),
        (json!("meet_theano"), "active 0".into(), sites)
    );
    assert_eq!(
        (screen.read("/hero/level"), screen.stored("obol"), screen.visit("theano").read("/hero/talk")),
        (json!(11), 77, json!("charge"))
    );
    // Level 14 has 568% of the HP, and Heroic adds 160% to that and 15% to the pack.
    assert_eq!(
        (mortal, screen.hp("ker_2").1, screen.game().units().filter(|unit| unit.is_alive()).count() - 1),
        (34, 502, 12)
    );
}

#[test]
fn loot_is_better_on_each_harder_difficulty() {
    let mean_tier = |difficulty: &str| {
        let scene = Scene::new()
            .edit("loot.ron", "gear: [()]", &format!("gear: [{}]", "(),".repeat(300)))
            .only(&[])
            .at("furrows_chest_1");
        let mut game = scene.with(json!({ "difficulty": difficulty })).open();
        let drops = &game.visit("furrows_chest_1").view().drops();
        let rolls =
            drops.iter().filter_map(|drop| if let DropContents::Gear(roll) = &drop.find { Some(roll) } else { None });
        rolls.fold((0, 0), |(tiers, _), roll| (tiers + roll.tier.index(), roll.level))
    };
    let [mortal, heroic, divine] = ["mortal", "heroic", "divine"].map(mean_tier);
    assert!(mortal.0 < heroic.0 && heroic.0 < divine.0, "{mortal:?} {heroic:?} {divine:?}");
    assert_eq!([mortal.1, heroic.1, divine.1], [2, 15, 30]);
}

#[test]
fn the_light_closes_in_and_turns_cold_on_the_way_down() {
    let game = Scene::new().open();
    let rules = game.view().rules;
    let areas = ["camp", "cut_grove", "altar", "deep_grove", "thinning", "approach", "mouth"]
        .map(|area| &rules.zones.areas[rules.find(area).unwrap()]);
    assert!(areas.map(|area| area.gloom_percent.get()).is_sorted_by(|a, b| a < b));
    assert!(areas.map(|area| area.light.map(|light| light.0.blue - light.0.red)).is_sorted());
}

#[test]
fn polydegmon_never_gives_up_while_she_is_in_its_hall() {
    let mut game = before_the_boss(Scene::new().hero("mage", [7, 4, 3]))
        .set("units.myrra.hp", 100_000)
        .set("units.polydegmon.speed", 0)
        .open();
    game.visit("cave").play("Wait(1)").attack("polydegmon_1", 1).walk("myrra", 101.0, 613.0);
    assert!(game.at("polydegmon_1").distance(game.at("myrra")) > 26.0 && game.view().is_in_fight());
}

#[test]
fn a_lesson_that_she_skips_gives_no_xp_and_no_entry_in_the_journal() {
    let mut screen = Scene::new().only(&["first_furrow"]).at("gate_stele").screen();
    screen.walk("myrra", 295.0, 0.0);
    assert_eq!(screen.read("/story/step"), "choose_class");
    assert!(!screen.log().contains("Cross the furrows"));
    screen.tap(KeyCode::KeyJ).assert_shows(&["Old soldiers were drilling"]).assert_hides("It blessed me");
}
