//! Scenarios, tunings and scripts as people really write them: with mistakes, and from Windows.

use std::{fs, path::Path};

use proptest::{
    prelude::*,
    sample::Index,
    test_runner::{Config, RngSeed},
};
use tempfile::TempDir;
use testgame::internal::{
    app::GAMES,
    data::{
        Tuning,
        files::{BadInput, Document},
    },
    games::strategy::Style,
    playback::{Scenario, Script, Source, headless},
};

use super::support::{Sandbox, Scene, Setup, assert_says};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples");
const SWORD: &str = include_str!("../../assets/scripts/sword.ron");
const TUNING: &str = include_str!("../samples/v1/tuning.ron");

/// A copy of the Baseline's folder, with each file passed through `write`.
fn copy(write: impl Fn(&str, &str) -> Vec<u8>) -> TempDir {
    let folder = tempfile::Builder::new().prefix("Spiel für André ").tempdir().unwrap();
    for (path, text) in Source::open(GAMES, Path::new("baseline")).unwrap().editable_files() {
        fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
        fs::write(folder.path().join(path), write(path, &text)).unwrap();
    }
    folder
}

fn load(folder: &TempDir) -> Result<Scenario, BadInput> {
    Source::open(GAMES, folder.path())?.load(&[])
}

/// The faults after each `(file, old, new)` edit.
#[track_caller]
fn faults_after(edits: &[(&str, &str, &str)]) -> String {
    let folder = copy(|path, text| {
        let own = edits.iter().filter(|edit| edit.0 == path);
        let edited = own.fold(text.to_owned(), |text, (_, old, new)| {
            assert!(text.contains(old), "{old:?} is not in {path}");
            text.replacen(old, new, 1)
        });
        edited.into_bytes()
    });
    load(&folder).err().unwrap_or_else(|| panic!("{edits:?} was accepted")).to_string()
}

/// "economy.ron:12:", for the line on which `needle` stands in the Baseline.
fn place_of(file: &str, needle: &str) -> String {
    let source = Source::open(GAMES, Path::new("baseline")).unwrap();
    let text = source.editable_files().find(|(path, _)| *path == file).unwrap().1;
    let name = file.rsplit('/').next().unwrap();
    format!("{name}:{}:", text[..text.find(needle).unwrap()].matches('\n').count() + 1)
}

fn tune(bytes: &[u8]) -> Result<Scenario, BadInput> {
    Source::open(GAMES, Path::new("baseline"))?.load(&[&Tuning::parse(Document::decode("tuning.ron", bytes)?)?])
}

/// The end state of a script, as JSON.
fn run(scenario: &Scenario, bytes: &[u8]) -> Result<String, BadInput> {
    let script = Script::parse(&Document::decode("script.ron", bytes)?, scenario)?;
    let outcome = Sandbox::around(headless(scenario)).perform(script);
    Ok(serde_json::to_string(&outcome).unwrap())
}

#[test]
fn files_from_notepad_and_powershell_give_the_same_game() {
    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }
    let savers: [fn(&str) -> Vec<u8>; 7] = [
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes),
        |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        |text| utf16(text, u16::to_le_bytes),
        |text| format!("{} // no line break at the end", text.trim_end()).into(),
    ];
    let clean = run(&Setup::baseline().scenario(), SWORD.as_bytes()).unwrap();
    let tuned = run(&tune(TUNING.as_bytes()).unwrap(), b"").unwrap();
    for save in savers {
        assert_eq!(run(&load(&copy(|_, text| save(text))).unwrap(), &save(SWORD)).unwrap(), clean);
        assert_eq!(run(&tune(&save(TUNING)).unwrap(), b"").unwrap(), tuned);
    }
}

#[test]
fn whole_numbers_and_letter_case_do_not_matter() {
    let clean = run(&Setup::baseline().scenario(), SWORD.as_bytes()).unwrap();
    let loose = |text: &str| {
        text.replace(".0)", ")").replace("\"forge\"", "\"Forge\"").replace("\"iron_sword\"", "\"IRON_Sword\"")
    };
    let scenario = load(&copy(|_, text| {
        loose(text).replace("seconds: 30,", "seconds: 30.0,").replace("hp: 120", "hp: 120.0").into()
    }))
    .unwrap();
    assert_eq!(run(&scenario, loose(SWORD).replace("pad: 4", "pad: 4.0").as_bytes()).unwrap(), clean);
    let tuned = tune(br#"Tuning(changes: [(key: "Units.Soldier.HP", value: 110.0, why: "x")])"#).unwrap();
    assert_eq!(Sandbox::around(headless(&tuned)).hp("soldier_1"), (110, 110));
}

#[test]
fn a_mistake_in_a_scenario_names_its_file_line_and_cause() {
    let cases = [
        ("units.ron", "hp: 100,", "hpp: 100,", r#"there is no field "hpp"; did you mean "hp"?"#),
        ("units.ron", "hp: 100,", "hp: 100, hp: 90,", r#"the field "hp" is repeated"#),
        (
            "economy.ron",
            r#"(name: "Forge", role: "Processing")"#,
            r#"(name: "Forge")"#,
            r#"the field "role" is missing"#,
        ),
        (
            "economy.ron",
            r#""hilt": (name: "Hilt"),"#,
            r#""hilt": (name: "Hilt"), "Hilt": (name: "Grip"),"#,
            r#""hilt" is repeated"#,
        ),
        (
            "economy.ron",
            r#"{ "thatch": 1 }"#,
            r#"{ "tatch": 1 }"#,
            r#"there is no good or item "tatch"; did you mean "thatch"?"#,
        ),
        ("economy.ron", r#"building: "ropery""#, r#"building: "ropry""#, r#"did you mean "ropery"?"#),
        (
            "economy.ron",
            r#"{ "iron_ore": 1 }"#,
            r#"{ "steel_blade": 1 }"#,
            "cycle: smelt_ingot needs forge_steel_blade needs smelt_ingot",
        ),
        ("economy.ron", "seconds: 30", "seconds: 0", "recipes.smelt_ingot.seconds: is 0.0, and must be from one tick"),
        ("economy.ron", "seconds: 30", "seconds: -30", "is -30.0"),
        ("economy.ron", "seconds: 30", "seconds: inf", "is inf"),
        ("economy.ron", "seconds: 30", "seconds: NaN", "is NaN"),
        ("economy.ron", "slots: 10", "slots: 99999999", "must be from 1 to 1000"),
        ("units.ron", "speed: 3.5", "speed: NaN", "units.soldier.speed: is NaN"),
        ("units.ron", "hp: 100,", "hp: 4294967396,", "must be from 1 to 5000000"),
        ("units.ron", "hp: 100,", "hp: 99999999999999999999999,", "must be from 1 to 5000000"),
        ("units.ron", "hp: 100,", "hp: -1,", "must be a whole number"),
        ("units.ron", "hp: 100,", "hp: 99.5,", "must be a whole number"),
        ("units.ron", "speed: 3.5", "speed: 3,5", "a number has no commas"),
        ("units.ron", "\"Soldier\"", "“Soldier”", "curly quotes"),
        ("units.ron", "\"Soldier\"", "\"Soldier", "a quote is not closed"),
        ("units.ron", "hp: 100,", "hp:\u{a0}100,", "non-breaking space"),
        ("units.ron", "key: 'Z'", "key: \"Z\"", "in single quotes"),
        ("map.ron", "at: (-23, 9)", "at: (20, 30)", "must start inside its zone"),
        ("units.ron", "key: 'Z'", "key: 'W'", "must be one of the letters"),
        ("units.ron", r#"carrier: "monster_4""#, r#"carrier: "monstr_4""#, r#"did you mean "monster_4"?"#),
        ("map.ron", "(0, -17.5)", "(-7, -17.5)", "overlaps pad 1"),
        ("map.ron", "at: (0, 1)", "at: (0, 200)", "(0.0, 200.0) is off the map"),
        ("map.ron", "at: (-2, 1)", "at: (0.5, 1)", r#"overlaps "soldier_1""#),
        ("map.ron", "max: (92, 108)", "max: (990, 108)", "from 10 to 1000 m"),
        ("scenario.ron", "version: 1", "version: 2, mood: 3", "format version 2"),
        (
            "scenario.ron",
            r#"Craft("t2_metal_armor")"#,
            r#"Craft("t3_metal_armor")"#,
            r#"did you mean "t2_metal_armor"?"#,
        ),
        ("scenery.ron", r#"model: "well""#, r#"model: "wel""#, r#"did you mean "well"?"#),
        ("scenery.ron", r##"haze: "#"##, r##"haze: "grey#"##, "is not a colour"),
        ("models/goods.ron", "color: \"", "color: \"x", "there is no colour"),
    ];
    for (file, old, new, cause) in cases {
        assert_says(&faults_after(&[(file, old, new)]), &[&place_of(file, old), cause]);
    }
}

#[test]
fn all_faults_of_meaning_are_reported_in_one_go() {
    let faults = faults_after(&[
        ("economy.ron", r#"output: "rope""#, r#"output: "roap""#),
        (
            "economy.ron",
            r#""plank": (name: "Plank"),"#,
            r#""plank": (name: "Plank"), "glue": (name: "Glue", model: "gloo"),"#,
        ),
        ("units.ron", "hp: 60,", "hp: 0,"),
        ("map.ron", r#"kind: "deer""#, r#"kind: "elk""#),
    ]);
    assert_says(&faults, &["4 faults", "roap", r#"there is no model "gloo""#, "units.monster.hp", "elk"]);
}

#[test]
fn a_mistake_in_a_tuning_names_its_line_and_cause() {
    let cases = [
        (r#"(key: "units.solider.hp", value: 1, why: "x")"#, r#"did you mean "units.soldier.hp"?"#),
        (r#"(key: "units.soldier.hp", value: 0, why: "x")"#, "units.soldier.hp: is 0, and must be from 1"),
        (r#"(key: "units.soldier.hp", value: 1.5, why: "x")"#, "whole number"),
        (r#"(key: "units.soldier.hp", value: "9", why: "x")"#, "without quotes"),
        (r#"(key: "units.soldier.speed", value: NaN, why: "x")"#, "finite"),
        (r#"(key: "recipes.saw_plank.seconds", value: -1, why: "x")"#, "is -1.0"),
        (r#"(key: "storage.rope", value: 3, why: "x")"#, "changed twice"),
        (r#"(key: "combat.auto_engage.on", value: 1, why: "x")"#, "true or false"),
    ];
    for (change, cause) in cases {
        let text = format!("Tuning(changes: [\n(key: \"storage.rope\", value: 2, why: \"x\"),\n{change},\n])");
        assert_says(&tune(text.as_bytes()).err().unwrap().to_string(), &["tuning.ron:3:", cause]);
    }
}

#[test]
fn a_mistake_in_a_script_is_found_before_anything_runs() {
    let scenario = Setup::baseline().scenario();
    let cases = [
        (
            r#"Start(recipe: "smelt_ingots")"#,
            r#"step 3: there is no Recipe "smelt_ingots"; did you mean "smelt_ingot"?"#,
        ),
        (r#"Strat(recipe: "smelt_ingot")"#, r#"there is no step "Strat"; did you mean "Start"?"#),
        (r#"Place(building: "forge", pad: 8)"#, "there is no pad 8; they count from 1 to 7"),
        ("Unequip(slot: 0)", "there is no slot 0"),
        (r#"Move(units: ["soldier_1"], to: (NaN, 0))"#, "not a point"),
        (r#"WaitUntil(Defeated("deer_4"), 5)"#, r#"there is no unit "deer_4""#),
        ("Wait(-1)", "not a time"),
        ("Wait(inf)", "not a time"),
        ("Wait(1e30)", "limit of 7 days"),
        (r#"Snapshot("a")"#, "is repeated"),
    ];
    for (step, cause) in cases {
        let text = format!("Script(steps: [\nSnapshot(\"a\"), /* a comment, \n*/ Wait(1),\n{step},\n])");
        assert_says(&run(&scenario, text.as_bytes()).unwrap_err().to_string(), &["script.ron:4:", cause]);
    }
}

#[test]
fn a_bracket_that_is_never_closed_is_named() {
    let error = run(&Setup::baseline().scenario(), b"// A script.\nScript(steps: [\nWait(1),\n]").unwrap_err();
    assert_says(&error.to_string(), &["script.ron:2: the \"(\" on this line is never closed"]);
}

#[test]
fn an_empty_tuning_is_not_taken_for_no_changes() {
    assert_says(&tune(b"").err().unwrap().to_string(), &["tuning.ron: is empty"]);
    assert!(tune(b"Tuning(changes: [])").is_ok());
}

#[test]
fn an_empty_script_is_valid_and_waits_round_to_the_nearest_tick() {
    let scenario = Setup::baseline().scenario();
    for text in ["", "// Nothing yet.", "Script()", "Script(steps: [])", "(version: 1, steps: [Wait(0), Wait(0.016)])"]
    {
        assert_says(&run(&scenario, text.as_bytes()).unwrap(), &["\"tick\":0,"]);
    }
    assert_eq!(Sandbox::baseline().play("Wait(0.017), Wait(30), Wait(0.049)").tick(), 902);
}

#[test]
fn limits_are_far_above_real_use_and_refuse_clearly() {
    let scenario = Setup::baseline().set("units.soldier.hp", 1_000_000).scenario();
    let parse = |steps: String| {
        Script::parse(&Document::decode("s.ron", format!("Script(steps: [{steps}])").as_bytes())?, &scenario).map(drop)
    };
    parse("Wait(0.1),".repeat(100_000) + "Wait(86400)").unwrap();
    assert_says(&parse("Wait(0),".repeat(1_000_001)).unwrap_err().to_string(), &["limit is 1000000"]);

    let deep = format!("Tuning(changes: [(key: \"a\", why: \"b\", value: {})])", "[".repeat(100_000));
    assert_says(&tune(deep.as_bytes()).err().unwrap().to_string(), &["nested too deeply"]);

    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len((32 << 20) + 1).unwrap();
    assert_says(&Document::read(huge.path()).err().unwrap().to_string(), &["limit of 32 MiB"]);

    let spread = Setup::baseline().set("map.max.x", 900).set("map.pads.7.x", 800).load();
    assert_says(&spread.err().unwrap().to_string(), &["square of 200 m"]);

    let crowd: String = (0..50_000)
        .map(|index| format!("\"u{index}\": (name: \"U\", kind: \"deer\", zone: \"meadow\", at: (0, 0)),"))
        .collect();
    assert_says(&faults_after(&[("map.ron", "spawns: {", &format!("spawns: {{{crowd}"))]), &["the limit is 50000"]);
}

/// The samples of format version 1 are never edited. They use every field that it has.
#[test]
fn the_version_1_samples_open_whole() {
    let scenario = Source::open(GAMES, &Path::new(SAMPLES).join("v1/scenario")).unwrap().load(&[]).unwrap();
    let mut game = Sandbox::around(headless(&scenario));
    assert!(game.autoplay(Style::Production));
    assert_says(
        &game.log(),
        &["Ranger max HP 80→96", "War Drum deployed", "Volley cast", "Wolf Cull complete", "Winter Gear complete"],
    );

    let outcome =
        run(&tune(TUNING.as_bytes()).unwrap(), &fs::read(Path::new(SAMPLES).join("v1/script.ron")).unwrap()).unwrap();
    let outcome: serde_json::Value = serde_json::from_str(&outcome).unwrap();
    assert_eq!((outcome["refusals"].as_array().unwrap().len(), outcome["timed_out"].as_u64()), (0, None));
    assert_eq!(outcome["snapshots"]["armed"]["units"]["soldier_1"]["max_hp"], 110 + 11 + 6);
    assert_eq!(outcome["end"]["quests"]["production"]["state"], "complete");
}

/// One random edit: a cut, a doubled stretch, or a token that often means trouble.
fn corrupt(text: &str, (at, length, kind): (Index, usize, usize)) -> Vec<u8> {
    const TOKENS: [&str; 14] =
        ["0", "-1", "1e39", "NaN", "99999999999", "0.00001", "\"", "(", "]", "{}", "/*", "\0", "é", "'"];
    let mut bytes = text.as_bytes().to_vec();
    let start = at.index(bytes.len());
    let stretch = start..(start + length).min(bytes.len());
    match kind {
        0 => drop(bytes.drain(stretch)),
        1 => drop(bytes.splice(start..start, bytes[stretch].to_vec())),
        2 => bytes.truncate(start),
        3..10 => drop(bytes.splice(start..=start, TOKENS[length % TOKENS.len()].bytes())),
        // In place of a number, where the text stays well formed and the checks are reached.
        _ => {
            let first = (start..bytes.len())
                .find(|&at| bytes[at].is_ascii_digit() && b" (".contains(&bytes[at.saturating_sub(1)]));
            if let Some(first) = first {
                let count = bytes[first..].iter().take_while(|byte| byte.is_ascii_digit() || **byte == b'.').count();
                bytes.splice(first..first + count, TOKENS[length % 6].bytes());
            }
        }
    }
    bytes
}

proptest! {
    #![proptest_config(proptest::test_runner::contextualize_config(Config {
        cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    }))]

    #[test]
    fn a_corrupted_file_is_played_or_refused_by_name(file in 0..9_usize, edit in (any::<Index>(), 1..60_usize, 0..20_usize)) {
        let names = ["scenario.ron", "economy.ron", "units.ron", "map.ron", "scenery.ron", "models/units.ron", "units.ron", "tuning", "script"];
        let march = SWORD.replace("Wait(30.0)", "AutoEngage(true), Move(units: [\"soldier_1\"], to: (70, -9)), Wait(10.0)");
        let result = match names[file] {
            "tuning" => tune(&corrupt(TUNING, edit)).and_then(|scenario| run(&scenario, march.as_bytes())),
            "script" => run(&Setup::baseline().scenario(), &corrupt(&march, edit)),
            name => {
                let folder = copy(|path, text| if path == name { corrupt(text, edit) } else { text.into() });
                load(&folder).and_then(|scenario| run(&scenario, march.as_bytes()))
            }
        };
        let said = result.unwrap_or_else(|error| error.to_string());
        prop_assert!(said.contains(".ron:") || said.starts_with("{\"end\""), "{said}");
    }
}

#[test]
fn every_tuning_key_of_a_released_scenario_is_still_one() {
    let keys = |scene: Scene| scene.rulebook().unwrap().source.tunables(None);
    let mut lost = Vec::new();
    for (name, sample) in
        [("baseline", "v1/recording.rec"), ("campaign", "v1/campaign.rec"), ("depths", "v1/depths.rec")]
    {
        let (released, now) = (keys(Scene::recorded(name, sample)), keys(Scene::of(name)));
        assert!(released.len() > 100, "{name}");
        lost.extend(released.into_keys().filter(|key| !now.contains_key(key)));
    }
    assert_eq!(lost, [""; 0]);
}
