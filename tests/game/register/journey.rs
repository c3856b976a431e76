//! Whole sessions: GFR-069, GFR-070, GFR-074, and the GNFRs about timing and tuning.

use bevy::prelude::*;
use testgame::internal::{
    app::GAMES,
    data::{Tuning, files::Document},
    games::strategy::Style,
    playback::{Script, Source},
};

use crate::support::{MONSTERS, Sandbox, Screen, Setup, assert_says, for_at_most};

#[test]
fn gfr_069_the_whole_journey_is_played_with_mouse_and_keyboard_alone() {
    let mut screen = Screen::baseline();
    screen.press("Accept Aggressive Quest").press("Accept Production Quest");
    for (pad, building) in
        (1..).zip(["Iron Mine", "Forestry Lot", "Thatch Field", "Forge", "Sawmill", "Ropery", "Workshop"])
    {
        let at = screen.press(&format!("Place {building}")).on_pad(pad);
        screen.click_at(at);
    }
    let start = |screen: &mut Screen, jobs: &[(&str, &str)]| {
        for (building, recipe) in jobs.iter() {
            screen.press(building).press(&format!("Start {recipe}"));
        }
    };
    let attack = |screen: &mut Screen, target: &str| {
        let at = screen.settle().tap(KeyCode::KeyF).on_unit(target);
        screen.right_click_at(at).play(&format!("WaitUntil(Defeated('{target}'), 60)"));
    };
    start(&mut screen, &[("Forge", "Smelt Ingot"), ("Sawmill", "Saw Plank"), ("Ropery", "Twist Rope")]);
    screen.press("Go to Deer meadow").settle();
    attack(&mut screen, "deer_1");
    attack(&mut screen, "deer_3");
    for craft in ["T1 Leather Armor", "T2 Metal Armor", "Morale Flag"] {
        screen.play("Wait(30)");
        start(&mut screen, &[("Workshop", craft)]);
    }
    screen.play("Wait(30)");
    screen.press("Slot 1").press("Equip Soldier 1").press("Auto-engage").press("Go to Near camp").settle();
    attack(&mut screen, "monster_1");

    let beside = screen.at("soldier_1") - Vec2::X;
    screen.press("Slot 2").press("Deploy Soldier 1").click_ground(beside.x, beside.y);
    assert_eq!(screen.hp("soldier_1").1, 115);
    screen.press("Slash Scroll to learn").press("Learn Slash").press("Equip Slash").play("Wait(20)");
    for (index, monster) in MONSTERS.into_iter().enumerate() {
        if index == 5 {
            screen.press("Go to Far camp");
        }
        if screen.is_alive(monster) {
            attack(&mut screen, monster);
            screen.play("Wait(15)");
        }
    }
    assert_eq!(screen.text().matches(" Complete\n").count(), 2);
}

#[test]
fn gfr_070_defeat_takes_nothing_away_and_a_new_launch_keeps_nothing() {
    let opening = Sandbox::baseline().snapshot();
    let mut game = Setup::baseline().stocked().put("monster_1", 10.0, 10.0).open();
    game.craft(&["iron_sword"]).defeat(&["monster_1"]);
    let before =
        game.play("Accept(quest: 'aggressive'), Learn(skill: 'slash'), Equip(slot: 1, unit: 'soldier_1')").state();
    let after = game.play("Move(units: ['soldier_1', 'melee_hero'], to: (72, 0)), Wait(60)").state();
    assert_eq!(game.log().matches("returned to the Starting area").count(), 2);
    assert!(["inventory", "skills", "quests"].iter().all(|part| after[part] == before[part]));
    assert_eq!(Sandbox::baseline().snapshot(), opening);
}

#[test]
fn gfr_074_a_tuning_change_without_a_reason_is_refused() {
    let load = |change: &str| {
        let tuning = Tuning::parse(Document::decode("t.ron", format!("Tuning(changes: [{change}])").as_bytes())?)?;
        Source::open(GAMES, "baseline".as_ref())?.load(&[&tuning])
    };
    for reason in ["", ", why: \"\"", ", why: \"  \""] {
        let error = load(&format!("(key: \"units.soldier.hp\", value: 110{reason})")).err().unwrap();
        assert_says(&error.to_string(), &["t.ron:1", "units.soldier.hp has no reason"]);
    }
    assert!(load("(key: \"units.soldier.hp\", value: 110, why: \"They fell too soon.\")").is_ok());
}

#[test]
fn gfr_074_the_journey_is_played_again_under_a_tuning() {
    let mut game = Setup::baseline().set("recipes.twist_rope.seconds", 45).set("units.monster.hp", 75).open();
    assert!(game.autoplay(Style::Production));
}

#[test]
fn gnfr_003_an_hour_of_play_leaves_the_state_no_larger() {
    let size = |game: &Sandbox| postcard::to_allocvec(&game.snapshot()).unwrap().len();
    let mut game = Sandbox::baseline();
    let early = size(game.place_all().play("Move(units: PARTY, to: (72, 0)), Wait(120)"));
    for _ in 0..30 {
        game.play("Move(units: PARTY, to: (72, 0)), Wait(120)");
    }
    // Larger numbers take a byte more each.
    assert!(size(&game) < early + 40, "{} against {early}", size(&game));
}

#[test]
fn gnfr_012_a_march_meets_the_near_camp_in_15_to_25_seconds_and_the_far_one_20_to_30_later() {
    let mut game = Sandbox::baseline();
    let mut march = |camp: &[&str], to: &str| {
        let start = game.play(&format!("Move(units: PARTY, to: {to})")).tick();
        let mut still = for_at_most(9000);
        while still(camp.iter().all(|monster| game.target(monster).is_none())) {
            game.ticks(1);
        }
        (game.tick() - start) as f32 / 30.0
    };
    let near = march(&MONSTERS[..5], "(72, 0)");
    let far = march(&MONSTERS[5..], "(56.5, 89.7)");
    assert!((15.0..=25.0).contains(&near) && (20.0..=30.0).contains(&far), "{near} s and {far} s");
}

#[test]
fn gnfr_012_the_shipped_scripts_deliver_at_60_and_90_seconds_to_the_tick() {
    let scripts = [
        (&include_bytes!("../../../assets/scripts/sword.ron")[..], &[2700][..]),
        (include_bytes!("../../../assets/scripts/armor.ron"), &[1800, 2700]),
        (include_bytes!("../../../assets/scripts/flag.ron"), &[1800, 1800]),
    ];
    for (text, ticks) in scripts {
        let mut game = Sandbox::baseline();
        let script = Script::parse(&Document::decode("script", text).unwrap(), &game.scenario()).unwrap();
        let outcome = game.perform(script);
        assert!(outcome.refusals.is_empty() && outcome.timed_out.is_none());
        assert_eq!(outcome.snapshots.iter().map(|snapshot| snapshot.tick.0).collect::<Vec<_>>(), ticks);
    }
}

#[test]
fn gnfr_013_each_documented_tuning_key_changes_its_own_number() {
    let keys = [
        ("units.soldier.hp", 200),
        ("units.soldier.damage", 30),
        ("units.soldier.speed", 6),
        ("recipes.iron_sword.seconds", 2),
        ("items.iron_sword.hp_percent", 50),
        ("storage.hilt", 1),
        ("storage.steel_blade", 4),
        ("inventory.slots", 3),
    ];
    let mut game = keys
        .iter()
        .fold(Setup::baseline().dummies().put("monster_1", 0.0, 14.5), |setup, &(key, value)| setup.set(key, value))
        .open();
    game.place_all().play("Start(recipe: 'iron_sword'), Attack(units: ['soldier_1'], target: 'monster_1'), Wait(2), Equip(slot: 1, unit: 'soldier_1')");
    assert_eq!(
        (game.hp("soldier_1"), game.hits_by("soldier_1"), game.stored("steel_blade")),
        ((300, 300), vec![(60, 30)], 3)
    );
    assert_eq!(game.state()["inventory"].as_array().unwrap().len(), 3);
}

#[test]
fn gnfr_014_either_quest_can_come_first() {
    for (style, first) in [(Style::Aggressive, "Aggressive"), (Style::Production, "Production")] {
        let mut game = Sandbox::baseline();
        assert!(game.autoplay(style));
        let log = game.log();
        assert!(log.lines().find(|line| line.contains("Quest complete")).unwrap().starts_with(first));
        assert!(!log.contains("Refused"));
    }
}

#[test]
fn gnfr_015_three_journeys_in_one_process_end_as_fresh_processes_do() {
    for _ in 0..3 {
        let endings = [Style::Aggressive, Style::Production].map(|style| {
            let mut game = Sandbox::baseline();
            assert!(game.autoplay(style));
            format!("{style:?} {}", game.snapshot().hash()).to_lowercase()
        });
        assert_eq!(endings[..], include_str!("../../samples/endings.txt").lines().collect::<Vec<_>>());
    }
}
