//! The optional rules in files, tunings, `check`, recordings and reports.

use std::{fs, sync::Arc};

use testgame::internal::{
    app::GAMES,
    data::{Tuning, files::Document},
    games::strategy::Style,
    playback::{Encounters, Replayer, Rulebook, Session, Source, headless},
    workbench::{Balance, report, report::Review},
};

use super::{MANUAL, with, with_all_examples, with_examples, with_triggers};
use crate::support::{Copy, Sandbox, Tape, assert_says};

/// What `check` prints.
pub(super) fn check(copy: &Copy) -> String {
    let scenario = copy.scenario();
    let mut text = Vec::new();
    Balance::of(&scenario).write(&scenario.rules, "", &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn tuned(copy: &Copy, changes: &[(&str, &str)]) -> Rulebook {
    let changes: String =
        changes.iter().map(|(key, value)| format!("(key: {key:?}, value: {value}, why: \"A test.\"),")).collect();
    let tuning = Document::decode("tuning.ron", format!("Tuning(changes: [{changes}])").as_bytes()).unwrap();
    Rulebook { source: Source::open(GAMES, copy.path()).unwrap(), tuning: Some(Tuning::parse(tuning).unwrap()) }
}

#[test]
fn each_mistake_names_its_file_line_and_cause() {
    let spawn = |fields: &str| format!("'t': (when: Time(1), effects: [\nSay('Hi'),\nSpawn({fields}), /*here*/\n]),");
    let cases = [
        ("scenario.ron, in triggers", spawn("kind: 'monstr', count: 1, zone: 'yard'"), "did you mean \"monster\""),
        ("scenario.ron, in triggers", spawn("kind: 'monster', count: 0, zone: 'yard'"), "must be from 1 to 1000"),
        ("scenario.ron, in triggers", spawn("kind: 'deer', count: 1, zone: 'yard', attack: 'yard'"), "cannot raid"),
        ("scenario.ron, in triggers", "'t': (when: All([\nTime(1),\nNot(Complete('agressive')), /*here*/\n]), effects: [Say('Hi')]),".into(), "did you mean \"aggressive\""),
        ("scenario.ron, in triggers", "'t': (when: Defeated('deer_4'), effects: [Say('Hi')]), /*here*/".into(), "there is no unit \"deer_4\""),
        ("scenario.ron, in triggers", "'t': (when: Time(NaN), effects: [Say('Hi')]), /*here*/".into(), "must be from 0 to"),
        ("scenario.ron, in triggers", "'t': (when: Time(1), every: 0, effects: [Say('Hi')]), /*here*/".into(), "one tick"),
        ("scenario.ron, in triggers", "'t': (when: Time(1), effects: []), /*here*/".into(), "at least one"),
        ("scenario.ron, in triggers", "'t': (when: Time(1), effects: [Spwan(1)]), /*here*/".into(), "did you mean \"Spawn\""),
        ("scenario.ron, in triggers", "'t': (when: Time(1), effects: [On(effects: [Win('Yes')])]), /*here*/".into(), "outside `On`"),
        ("economy.ron, in items", "'i': (name: 'I', wear: (slot: 'armor', by: ['soldier']),\ngives: { Knockback: 5 }), /*here*/".into(), "Knockback does nothing in a strategy game"),
        ("economy.ron, in items", "'i': (name: 'I', gives: { Damage: 5 }), /*here*/".into(), "a bonus needs `wear` or `deploy`"),
        ("economy.ron, in items", "'i': (name: 'I', model: 'iron_swrod'), /*here*/".into(), "did you mean \"iron_sword\""),
        ("economy.ron, in items", "'i': (name: 'I', consume: (by: ['soldier'], effects: [Status('wet')])), /*here*/".into(), "there is no status \"wet\""),
        ("economy.ron, in recipes", "'r': (name: 'R', building: 'forge', seconds: 1, inputs: {}, output: 'monster'), /*here*/".into(), "not a kind of unit that the player commands"),
        ("units.ron, in units", "'u': (name: 'U', plural: 'U', side: 'monsters', hp: 1, damage: 0, structure: (size: 2),\nspeed: 1), /*here*/".into(), "a structure has speed 0"),
        ("map.ron, in walls", "((30, 0), (31, 9)),\n((9, -20), (10, 0)), /*here*/".into(), "overlaps pad 3"),
        ("map.ron, in walls", "((30, 0), (30, 9)), /*here*/".into(), "two opposite corners"),
        ("map.ron, in groups", "'g': (kind: 'monster', count: 200, zone: 'near_camp'), /*here*/".into(), "has room for only"),
        ("scenery.ron, in props", "(model: 'forge', zone: 'camp', at: (0, 0)), /*here*/".into(), "there is no zone \"camp\""),
    ];
    for (place, lines, cause) in cases {
        let copy = with(&format!("// {place}\n{lines}\n"));
        let file = place.split(',').next().unwrap();
        let line = 1 + fs::read_to_string(copy.path().join(file))
            .unwrap()
            .lines()
            .position(|line| line.contains("/*here*/"))
            .unwrap();
        assert_says(&copy.load().err().unwrap().to_string(), &[&format!("{file}:{line}: "), cause]);
    }
}

#[test]
fn the_other_games_refuse_rules_that_they_would_ignore() {
    for game in ["campaign", "depths"] {
        let fault = Copy::of(game)
            .add("// scenario.ron, in triggers\n\"t\": (when: Time(1), effects: [Win(\"Yes\")]),\n")
            .load();
        assert_says(&fault.err().unwrap().to_string(), &["triggers.t: uses a rule that only strategy scenarios have"]);
    }
}

#[test]
fn the_new_numbers_and_switches_have_tuning_keys() {
    let keys = [
        ("items.war_sword.gives.damage", "50"),
        ("items.salve.consume.effects.1.heal", "30"),
        ("buildings.tower.cost.iron_ore", "1"),
        ("buildings.tower.attack.range", "20"),
        ("triggers.raid.when.all.1.time", "60"),
        ("triggers.raid.effects.1.spawn.count", "9"),
        ("quests.cull.choices.1.effects.1.give.2", "7"),
        ("quests.rush.deadline", "45"),
        ("map.groups.den_guards.count", "5"),
        ("map.walls.1.2.x", "15"),
        ("inventory.equipping_heals", "false"),
        ("repeat_jobs", "false"),
    ];
    let rulebook = tuned(&with_all_examples(), &keys);
    let mut game = Sandbox::around(headless(&rulebook.load().unwrap()));
    assert!(keys.iter().all(|&(key, value)| rulebook.values()[key] == value));
    game.play("Wait(60)");
    assert_eq!(game.game().living(game.rules().kinds.find("monster").unwrap()).count(), 24);
}

#[test]
fn a_star_in_a_tuning_key_stands_for_every_id_and_one_id_overrides_it() {
    let copy = Copy::of("baseline");
    let values = tuned(&copy, &[("recipes.hilt.seconds", "1"), ("recipes.*.secnds", "1")]).load().err().unwrap();
    assert_says(&values.to_string(), &["did you mean \"recipes.*.seconds\""]);
    let rules = tuned(&copy, &[("recipes.saw_plank.seconds", "5"), ("recipes.*.seconds", "12")]).load().unwrap().rules;
    let seconds: Vec<_> = rules.recipes.iter().map(|(_, recipe)| recipe.duration.seconds()).collect();
    assert_eq!(seconds, [12.0, 12.0, 5.0, 12.0, 12.0, 12.0, 12.0, 12.0, 12.0]);
}

#[test]
fn check_shows_each_rule_and_warns_of_what_cannot_work() {
    let text = check(&with_all_examples()).split_whitespace().collect::<Vec<_>>().join(" ");
    assert_says(
        &text,
        &[
            "Soldier with War Sword Monster 3 2.4 s",
            "Soldier Mail 100 Monster 12",
            "Tower 2 Iron Ore 300 20 damage every 1 s, range 14 m",
            "Salve heals 40 HP; +50% movement speed for 5 s",
            "Cull none +2 Timber; and Iron (+2 Iron Ingot) or Men (2 Soldiers at the Starting area)",
            "the clock is at 02:00 or later and the Near camp is not cleared 60 s 3 Monsters from the Near camp raid",
            "Unit First by Soldier 20 s",
            "\"salve\" has no model",
            "won at",
        ],
    );
    assert!(!text.contains("War Sword: a Soldier") && !text.contains("heals a Soldier"), "{text}");

    let copy = with_triggers(
        "'lost': (when: Destroyed('forge'), effects: [Lose('No.')]), 'won': (when: Not(Wiped), effects: [Win('Yes.')]),",
    );
    let large = "T2 Metal Armor: equipping it again heals a Soldier by 30 HP";
    let warnings = ["\"lost\" can never fire: the Forge has no `hp`", "\"won\" ends the game on its first tick", large];
    assert_says(&check(copy.edit("economy.ron", "hp_percent: 10", "hp_percent: 30")), &warnings);
    assert!(!check(copy.edit("economy.ron", "slots: 10", "slots: 10, equipping_heals: false")).contains(large));
}

#[test]
fn a_game_with_every_rule_replays_exactly_and_is_reported() {
    let (mut game, tape) = Tape::of(&tuned(&with_all_examples(), &[("units.*.hp", "110")]));
    assert!(game.autoplay(Style::Production));
    game.end();
    let recording = Arc::new(tape.recording());
    let mut replayer = Replayer::new(recording.clone());
    Session::new(&mut headless(&recording.scenario), drop).play_with(&mut replayer);
    assert_eq!((replayer.divergence, replayer.agreed.1.0), (None, game.tick()));

    let page = report::page(&[Review::of("game".into(), tape.recording())]);
    let lines = [
        "Won. The valley is safe.",
        "Trigger: Raid",
        "Soldier recruited",
        "Iron chosen for the Cull",
        "Near camp raid: won",
        "units.deer.hp",
        "War Sword added",
    ];
    assert_says(&page, &lines);
    assert!(!page.contains("differs from the real fight"));
}

#[test]
fn scenery_that_names_a_zone_moves_with_it() {
    let copy = with_examples(&["A walled camp"]);
    let scenario = copy.add("// scenery.ron, in props\n(model: \"forge\", zone: \"hollow\", at: (1, 2)),\n").scenario();
    let rules = &scenario.rules;
    let scenery = scenario.looks.scenery.clone().placed(|zone| rules[rules.zones.find(zone).unwrap()].at);
    assert_eq!(scenery.props.last().unwrap().at.to_array(), [1.0, 47.0]);
}

/// The names of the fields and variants inside each `written!` of a source file.
fn written_names(source: &str) -> Vec<&str> {
    let lines = source.lines().skip_while(|line| !line.contains("written! {")).skip(1);
    let lines = lines.take_while(|line| *line != "}").map(str::trim);
    let names = lines.filter_map(|line| line.split_once([':', '(', ' ', ',']).map(|(name, _)| name));
    names.filter(|name| name.starts_with(char::is_alphabetic) && !["struct", "enum"].contains(name)).collect()
}

#[test]
fn the_manual_names_every_field_effect_and_condition() {
    const FOR_THE_CAMPAIGN: [&str; 3] = ["heal_percent", "shield_percent", "leaps"];
    let files = crate::structure::sources("src/sim");
    let conditions = files.iter().find(|(path, _)| path.ends_with("conditions/definitions.rs")).unwrap();
    let conditions = conditions.1.replace("pub enum WrittenCondition", "written! {").replace("Holds(Own)", "");
    let names: Vec<_> =
        files.iter().map(|(_, text)| text).chain([&conditions]).flat_map(|text| written_names(text)).collect();
    assert!(names.len() > 180, "{}", names.len());
    let quoted: Vec<_> = MANUAL.split("## Reference").nth(1).unwrap().split('`').skip(1).step_by(2).collect();
    let is_named = |name: &str| {
        quoted.iter().any(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name))
    };
    assert_eq!(
        names.into_iter().filter(|name| !is_named(name) && !FOR_THE_CAMPAIGN.contains(name)).collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn check_warns_of_rules_that_defeat_themselves() {
    let copy = with(
        "// scenario.ron, in triggers
        'never': (when: All([Time(20), Not(Time(10))]), effects: [Win('Won.')]),
        'echo': (when: Since('echo', 5), effects: [Say('Hi')]),
        'once': (when: Time(9999), effects: [Spawn(kind: 'monster', count: 1, grows: 1, zone: 'yard')]),
        // scenario.ron, in quests
        'circle': (name: 'Circle', goal: Craft('iron_sword'), count: 1, reward: [Unlock('iron_sword')]),
        // map.ron, in walls
        ((-30, 40), (-29, 50)), ((-30, 51.2), (-29, 60)),
        ",
    );
    assert_says(
        &check(&copy),
        &[
            "its times rule each other out",
            "it waits for its own firing",
            "its `grows` does nothing",
            "which only its own reward unlocks",
            "Walls 1 and 2 are 1.2 m apart",
        ],
    );
}

#[test]
fn a_bot_breaks_a_gate_that_bars_its_way() {
    let copy = with(
        "// units.ron, in units
        'gate': (name: 'Gate', plural: 'Gates', side: 'monsters', hp: 200, damage: 0, speed: 0, structure: (size: 4)),
        // map.ron, in spawns
        'gate': (name: 'Gate', kind: 'gate', zone: 'near_camp', at: (40, 0)),
        // map.ron, in walls
        ((39, -24), (41, -2)), ((39, 2), (41, 108)),
        ",
    );
    assert!(copy.open().autoplay(Style::Aggressive));
}

#[test]
fn poison_that_outlives_its_source_is_no_new_fight() {
    let copy = with(
        "// units.ron, in statuses\n'venom': (name: 'Venom', color: '#00FF00', seconds: 5, damage_percent: 20),\n",
    );
    copy.edit("units.ron", "hp: 60,", "hp: 60, inflicts: \"venom\",").edit(
        "map.ron",
        "zone: \"near_camp\", at: (69.5, 0)",
        "zone: \"yard\", at: (0, 14)",
    );
    let mut game = copy.open();
    game.app.init_resource::<Encounters>();
    game.play("Attack(units: ['melee_hero'], target: 'monster_1'), WaitUntil(Defeated('monster_1'), 30), Wait(20)");
    assert_eq!(game.app.world().resource::<Encounters>().finished.len(), 1);
}

#[test]
fn changing_gear_back_and_forth_neither_heals_nor_drains() {
    let copy = with_triggers("'gift': (when: Time(0), effects: [Give('iron_sword', 1), Damage(49)]),");
    let mut game = copy.edit("economy.ron", "slots: 10", "slots: 10, equipping_heals: false").open();
    game.ticks(2).play(&"Equip(slot: 1, unit: 'soldier_1'), Unequip(slot: 1),".repeat(40));
    assert_eq!(game.hp("soldier_1"), (51, 100));
}
