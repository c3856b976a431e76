//! The `testgame` executable, as scripts and outside tools see it. This links none of the game.

mod workbench;

use std::{
    fs,
    io::Read,
    process::{Command, Output, Stdio},
};

use serde_json::{Value, json};
use tempfile::TempDir;

/// An empty folder to run the game in, which shows that it needs no file beside it.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::Builder::new().prefix("Mes jeux é ").tempdir().unwrap())
    }

    fn with(self, name: &str, text: &str) -> Self {
        fs::write(self.0.path().join(name), text).unwrap();
        self
    }

    /// Replaces the first `old` in a file.
    #[track_caller]
    fn edit(&self, name: &str, old: &str, new: &str) {
        let path = self.0.path().join(name);
        let text = fs::read_to_string(&path).unwrap();
        assert!(text.contains(old), "{name} has no {old:?}");
        fs::write(path, text.replacen(old, new, 1)).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_testgame"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .env("TESTGAME_DATA", self.0.path().join("data"))
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> Output {
        let output = self.command(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{}", String::from_utf8_lossy(&output.stderr));
        output
    }

    #[track_caller]
    fn json(&self, arguments: &str, status: i32) -> Value {
        serde_json::from_slice(&self.run(arguments, status).stdout).expect("standard output holds only JSON")
    }

    /// What it says on standard error, having printed nothing else.
    #[track_caller]
    fn bad_input(&self, arguments: &str) -> String {
        let output = self.run(arguments, 2);
        assert!(output.stdout.is_empty());
        String::from_utf8(output.stderr).unwrap()
    }
}

#[test]
fn run_prints_the_end_state_the_snapshots_and_the_refusals() {
    let script = r#"Script(steps: [
        Place(building: "forge", pad: 4), Start(recipe: "smelt_ingot"), Snapshot("before"),
        Start(recipe: "iron_sword"), Snapshot("after"), Wait(17.5),
    ])"#;
    let report = Folder::new().with("s.ron", script).json("run s.ron --json", 0);
    let end = &report["end"];
    assert_eq!((&end["tick"], &end["storage"]["iron_ore"]), (&json!(525), &json!(1)));
    assert_eq!(end["inventory"][9], json!({ "state": "empty", "item": null, "unit": null }));
    assert_eq!(
        (&end["buildings"]["forge"]["job"], &end["buildings"]["forge"]["remaining"]),
        (&json!("smelt_ingot"), &json!(12.5))
    );
    assert_eq!(end["buildings"]["forge"]["at"], json!([-13.5, -9.0]));
    let soldier = &end["units"]["soldier_1"];
    assert_eq!(
        json!([soldier["alive"], soldier["hp"], soldier["max_hp"], soldier["at"]]),
        json!([true, 100, 100, [0.0, 1.0]])
    );
    assert_eq!(end["skills"]["slash"], json!({ "state": "unknown", "cooldown": 0.0 }));
    assert_eq!(end["quests"]["aggressive"], json!({ "state": "available", "progress": 0 }));

    assert_eq!(report["snapshots"]["before"]["hash"], report["snapshots"]["after"]["hash"]);
    assert_ne!(report["snapshots"]["after"]["hash"], end["hash"]);
    let [refusal] = &report["refusals"].as_array().unwrap()[..] else { panic!("one refused step gives one entry") };
    assert_eq!(refusal["step"], 4);
    assert!(
        refusal["blocker"].as_str().unwrap().contains("Hilt") && refusal["remedy"].as_str().unwrap().contains("Place")
    );
}

#[test]
fn a_wait_that_times_out_gives_status_1_and_still_reports() {
    let folder = Folder::new().with("s.ron", r#"Script(steps: [WaitUntil(Defeated("deer_1"), 2.0), Wait(5.0)])"#);
    let report = folder.json("run s.ron --json", 1);
    assert_eq!((&report["end"]["tick"], &report["timed_out"]), (&json!(60), &json!(1)));
}

#[test]
fn bad_input_gives_status_2_and_names_the_cause() {
    let folder = Folder::new()
        .with("s.ron", "Script(steps: [\n  Start(recipe: \"sword\"),\n])")
        .with("t.ron", "Tuning(version: 9)");
    let cases = [
        ("run s.ron --json", "s.ron:2: step 1: there is no Recipe \"sword\"; did you mean \"iron_sword\"?"),
        ("run absent.ron", "absent.ron: cannot be read"),
        ("autoplay --tuning t.ron", "t.ron:1: format version 9"),
        ("autoplay --scenario basline", "did you mean \"baseline\"?"),
        ("autoplay --scenario .", "economy.ron: cannot be read"),
        ("autoplay --style timid", "aggressive"),
        ("--seed many", "many"),
    ];
    for (arguments, cause) in cases {
        assert!(folder.bad_input(arguments).contains(cause), "{}", folder.bad_input(arguments));
    }
}

#[test]
fn gfr_073_three_fresh_processes_finish_the_journey_with_the_same_hash() {
    for style in ["aggressive", "production"] {
        let reports =
            [1, 2, 3].map(|seed| Folder::new().json(&format!("autoplay --style {style} --seed {seed} --json"), 0));
        assert!(reports.iter().all(|report| report["completed"] == true && *report == reports[0]));
        let sample = include_str!("../samples/endings.txt").lines().find_map(|line| line.strip_prefix(style));
        assert_eq!(
            Some(&*format!(" {}", reports[0]["hash"].as_str().unwrap())),
            sample,
            "as three journeys in one process end"
        );
    }
}

#[test]
fn a_player_that_cannot_finish_gives_status_1() {
    let tuning = r#"Tuning(changes: [(key: "units.deer.loot.leather", value: 0, why: "No Armor can be made.")])"#;
    assert_eq!(Folder::new().with("t.ron", tuning).json("autoplay --tuning t.ron --json", 1)["completed"], false);
}

#[test]
fn new_writes_a_copy_that_plays_the_same_and_never_overwrites() {
    let folder = Folder::new();
    folder.run("new mine", 0);
    assert_eq!(folder.json("autoplay --scenario mine --json", 0), folder.json("autoplay --json", 0));

    let units = folder.0.path().join("mine/units.ron");
    let edited = fs::read_to_string(&units).unwrap().replace("hp: 90,", "hp: 95,");
    fs::write(&units, &edited).unwrap();
    assert_eq!(folder.json("--scenario mine autoplay --json", 0)["end"]["units"]["spellcasting_hero"]["max_hp"], 95);
    assert!(folder.bad_input("new mine").contains("not empty"));
    assert_eq!(fs::read_to_string(&units).unwrap(), edited);
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let steps: String = (0..300).map(|index| format!("Snapshot(\"{index}\"), Cancel(building: \"forge\"),")).collect();
    let folder = Folder::new()
        .with("s.ron", &format!("Script(steps: [{steps} Place(building: \"iron_mine\", pad: 1), Wait(20000)])"));
    for arguments in ["run s.ron --json", "run s.ron"] {
        let mut child = folder.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 1]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_game_says_so_and_what_to_try() {
    let message = Folder::new().bad_input("");
    assert!(
        message.contains("no usable display") && message.contains("testgame run") && !message.contains("panicked"),
        "{message}"
    );
}

#[test]
fn bench_simulates_its_workload_with_no_window_and_otherwise_needs_a_display() {
    let folder = Folder::new();
    let result = folder.json("bench --no-window --seconds 20 --json", 0);
    assert_eq!((&result["ticks"], &result["acceptance_evidence"]), (&json!(600), &json!(false)));
    assert!(result["full_load_share"].as_f64().unwrap() >= 0.95);
    assert!(folder.bad_input("bench --seconds 0").contains("--seconds"));
    if cfg!(target_os = "linux") {
        assert!(folder.bad_input("bench --json").contains("no usable display"));
    }
}

#[test]
fn a_recorded_game_verifies_and_is_reported_and_a_changed_or_cut_one_says_so() {
    let folder =
        Folder::new().with("walk.ron", r#"Script(steps: [Move(units: ["soldier_1"], to: (9, 9)), Wait(3.5)])"#);
    let hash = folder.json("run walk.ron --json --record walk.rec", 0)["end"]["hash"].clone();
    assert_eq!(folder.json("run walk.ron --json", 0)["end"]["hash"], hash);
    let verified = folder.run("replay walk.rec --verify", 0);
    assert!(String::from_utf8(verified.stdout).unwrap().contains(hash.as_str().unwrap()) && verified.stderr.is_empty());

    folder.run("autoplay --record auto.rec", 0);
    folder.run("report walk.rec auto.rec --out both.html", 0);
    assert!(fs::read_to_string(folder.0.path().join("both.html")).unwrap().contains("Far camp: won"));

    let text = fs::read_to_string(folder.0.path().join("walk.rec")).unwrap();
    let folder =
        folder.with("cut.rec", &text[..text.len() - 9]).with("changed.rec", &text.replace("[9.0,9.0]", "[9.0,8.0]"));
    assert!(
        String::from_utf8(folder.run("replay cut.rec --verify", 0).stderr)
            .unwrap()
            .contains("warning: The recording was cut short")
    );
    assert!(String::from_utf8(folder.run("replay changed.rec --verify", 1).stderr).unwrap().contains("ticks 0 to 30"));
}

#[test]
fn no_output_replaces_a_file_of_another_kind() {
    let folder = Folder::new().with("mine.ron", "Script(steps: [])");
    folder.run("run mine.ron --record game.rec", 0);
    folder.run("run mine.ron --record game.rec", 0);
    for command in
        ["run mine.ron --record mine.ron", "report game.rec --out mine.ron", "report game.rec --out game.rec"]
    {
        assert!(folder.bad_input(command).contains("was not replaced"), "{command}");
    }
    assert_eq!(fs::read_to_string(folder.0.path().join("mine.ron")).unwrap(), "Script(steps: [])");
    assert!(folder.bad_input("run mine.ron --record no/such/folder.rec").contains("cannot write"));
    assert!(folder.bad_input("replay mine.ron --verify").contains("not a TestGame recording"));
    assert!(folder.bad_input("replay latest --verify").contains("no latest recording"));
    assert!(folder.bad_input("replay game.rec --verify --scenario trolls").contains("its own rules"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_only_a_warning() {
    let output = Folder::new().run("autoplay --json --record /dev/full", 0);
    assert!(String::from_utf8(output.stderr).unwrap().starts_with("warning: "));
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["completed"], true);
}

#[test]
fn check_prints_figures_for_a_tuned_copy_and_refuses_a_faulty_one() {
    let tuning = r#"Tuning(changes: [(key: "recipes.iron_sword.seconds", value: 20, why: "It comes too late.")])"#;
    let folder = Folder::new().with("quick.ron", tuning);
    folder.run("new mine --scenario trolls", 0);
    let check = folder.json("check --scenario mine --tuning quick.ron --json", 0);
    assert_eq!((&check["earliest"]["iron_sword"], check["warnings"][0].is_string()), (&json!(80.0), true));
    let text = String::from_utf8(folder.run("check --scenario mine", 0).stdout).unwrap();
    assert!(text.starts_with("Trolls is valid.") && text.contains("Tower Shield"));
    assert!(folder.with("mine/map.ron", "Map(").bad_input("check --scenario mine").contains("map.ron"));
}

#[test]
fn the_help_of_every_command_has_an_example_of_it() {
    let help = |command: &str| String::from_utf8(Folder::new().run(&format!("{command} --help"), 0).stdout).unwrap();
    for command in ["", "run", "autoplay", "replay", "report", "check", "new", "bench", "solve", "sweep", "answer"] {
        assert!(help(command).contains(&format!("Example:\n  testgame {command}")), "{command}");
    }
}

#[test]
fn the_campaign_is_played_recorded_checked_and_reported_without_touching_a_save() {
    let folder = Folder::new().with("script.ron", include_str!("../../assets/scripts/campaign/first_steps.ron"));
    let played =
        folder.json("autoplay --scenario campaign --style mage --until chapter_1 --seed 2 --record game.rec --json", 0);
    assert_eq!(
        (&played["completed"], &played["chapters"], &played["class"]),
        (&json!(true), &json!(1), &json!("mage"))
    );
    assert!((7..=9).contains(&played["level"].as_u64().unwrap()));
    assert!(
        String::from_utf8(folder.run("replay game.rec --verify", 0).stdout)
            .unwrap()
            .contains(played["hash"].as_str().unwrap())
    );
    folder.run("report game.rec --out page.html", 0);
    let page = fs::read_to_string(folder.0.path().join("page.html")).unwrap();
    assert!(
        ["The Rarian Plain", "30 to 40 min", "The Drowned Channel", "Hypothesis"]
            .iter()
            .all(|part| page.contains(part))
    );

    let ran = folder.json("run script.ron --scenario campaign --json", 0);
    assert_eq!((&ran["refusals"], &ran["end"]["story"]["step"]), (&json!([]), &json!("first_shrine")));
    let old = Folder::new().with("script.ron", include_str!("../samples/v1/campaign-script.ron"));
    assert_eq!(old.json("run script.ron --scenario campaign --json", 0)["end"]["story"]["step"], "first_shrine");
    Folder::new().with("old.rec", include_str!("../samples/v1/campaign.rec")).run("replay old.rec --verify", 0);
    let checked = folder.json("check --scenario campaign --json", 0);
    assert_eq!((&checked["warnings"], &checked["earliest"]["xiphos"]), (&json!([]), &json!(60.0)));
    assert!(
        checked["trials"]
            .as_array()
            .unwrap()
            .iter()
            .all(|trial| trial["chapters"] == 5 && trial["segments"]["boss"]["seconds"].as_f64() > Some(30.0))
    );
    assert!(!folder.0.path().join("data").exists());

    assert!(folder.bad_input("autoplay --scenario campaign --style production").contains("fighter, mage, sorcerer"));
    assert!(folder.bad_input("autoplay --until production").contains("for the campaign and Depths"));
    assert!(folder.bad_input("--scenario campaign --load script.ron").contains("not a TestGame save"));
}

#[test]
fn depths_is_played_recorded_checked_and_reported_without_touching_a_save() {
    let folder = Folder::new();
    let played = folder.json("autoplay --scenario depths --seed 2 --record game.rec --json", 0);
    assert_eq!((&played["completed"], &played["cleared"]), (&json!(true), &json!(8)));
    assert_eq!((&played["tier"], &played["dungeons"]), (&json!(8), &json!(1)));
    let replayed = String::from_utf8(folder.run("replay game.rec --verify", 0).stdout).unwrap();
    assert!(replayed.contains(played["hash"].as_str().unwrap()));
    folder.run("report game.rec --out page.html", 0);
    let page = fs::read_to_string(folder.0.path().join("page.html")).unwrap();
    assert!(["The Catacombs", "10 to 15 min", "Hypothesis"].iter().all(|part| page.contains(part)));

    folder.run("new copy --scenario depths", 0);
    assert_eq!(folder.json("check --scenario ./copy --json", 0)["warnings"], json!([]));
    assert!(!folder.0.path().join("data").exists());
}

#[test]
fn report_replaces_its_own_page_and_no_other() {
    let page = "<!DOCTYPE html><html><title>My notes</title></html>";
    let folder = Folder::new().with("s.ron", "Script(steps: [])").with("mine.html", page);
    folder.run("run s.ron --record game.rec", 0);
    assert!(folder.bad_input("report game.rec --out mine.html").contains("was not replaced"));
    assert_eq!(fs::read_to_string(folder.0.path().join("mine.html")).unwrap(), page);
    folder.run("report game.rec --out own.html", 0);
    folder.run("report game.rec game.rec --out own.html", 0);
}

#[test]
fn json_is_ascii_and_no_name_can_steer_the_terminal() {
    let folder = Folder::new().with("s.ron", r#"Script(steps: [Snapshot("é→𝄞\u{1b}[2J"), Cancel(building: "forge")])"#);
    folder.run("new mine", 0);
    folder.edit("mine/economy.ron", r#"name: "Forge""#, r#"name: "For\u{1b}[2J\u{9b}\u{202e}\rge""#);
    folder.edit("mine/scenario.ron", r#"name: "Baseline""#, r#"name: "\u{1b}]0;Mine\u{7}""#);
    let json = folder.run("run s.ron --scenario mine --json", 0).stdout;
    assert!(json.is_ascii());
    assert_eq!(serde_json::from_slice::<Value>(&json).unwrap()["snapshots"]["é→𝄞\u{1b}[2J"]["tick"], 0);

    let folder = folder.with("bad.ron", r#"Script(steps: [Start(recipe: "\u{1b}[2J")])"#);
    for (arguments, status) in [("run s.ron", 0), ("autoplay", 0), ("check", 0), ("run bad.ron", 2)] {
        let output = folder.run(&format!("{arguments} --scenario mine"), status);
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(text.contains("\\u001b"), "{arguments}");
        assert!(!text.contains(['\u{1b}', '\u{9b}', '\u{7}', '\u{202e}', '\r']), "{arguments}");
    }
}

#[test]
fn snapshots_beyond_what_is_kept_in_memory_come_out_whole() {
    let steps: String = (0..3000).map(|index| format!("Snapshot(\"{index}\"), Wait(0.1),")).collect();
    let folder = Folder::new().with("s.ron", &format!("Script(steps: [{steps} Snapshot(\"last\")])"));
    let printed = folder.run("run s.ron --json", 0).stdout;
    assert!(printed.len() > 16 << 20);
    let report: Value = serde_json::from_slice(&printed).unwrap();
    assert_eq!((&report["snapshots"]["2999"]["tick"], &report["snapshots"]["last"]), (&json!(8997), &report["end"]));
}

#[test]
fn hidden_files_are_skipped_and_a_stray_copy_is_named_with_its_original() {
    for (scenario, inner, file) in [("baseline", "models", "units"), ("depths", "sprites", "diver")] {
        let folder = Folder::new().with("s.ron", "Script(steps: [])");
        folder.run(&format!("new mine --scenario {scenario}"), 0);
        let folder = folder
            .with(&format!("mine/{inner}/._{file}.ron"), "\0\u{5}\u{16}")
            .with(&format!("mine/{inner}/.#{file}.ron"), "someone@somewhere.1234");
        folder.run("run s.ron --scenario mine", 0);

        let text = fs::read_to_string(folder.0.path().join(format!("mine/{inner}/{file}.ron"))).unwrap();
        let fault = folder.with(&format!("mine/{inner}/{file} - Copy.ron"), &text).bad_input("check --scenario mine");
        assert!(fault.contains(&format!("{file}.ron:")) && fault.contains(&format!("{file} - Copy.ron")), "{fault}");
        assert_eq!(fault.lines().count(), 1, "{fault}");
    }
}

#[test]
fn a_decimal_comma_and_a_typographic_minus_are_named() {
    for (file, old, new, cause) in [
        ("map.ron", "(69.5, 0)", "(69,5, 0)", "write 69.5"),
        ("map.ron", "(71.2, -2.4)", "(71.2, -2,4)", "write -2.4"),
        ("map.ron", "(-27, 12)", "(−27, 12)", "type the plain -"),
        ("map.ron", "turn: -80", "turn: –80", "type the plain -"),
        ("scenery.ron", "(56.5, 89.7)", "(56,5, 89,7)", "write 56.5"),
        ("units.ron", "speed: 3.5", "speed: 3,5", "no commas"),
        ("units.ron", "hp: 100,", "hp: 100，", "U+FF0C"),
    ] {
        let folder = Folder::new();
        folder.run("new mine", 0);
        folder.edit(&format!("mine/{file}"), old, new);
        let fault = folder.bad_input("check --scenario mine");
        assert!(fault.contains(file) && fault.contains(cause), "{new}: {fault}");
    }
}

#[test]
fn a_changed_copy_does_not_pass_for_the_baseline() {
    let folder = Folder::new();
    folder.run("new mine", 0);
    assert_eq!(folder.json("check --scenario mine --json", 0)["scenario"], "Baseline");
    folder.edit("mine/units.ron", "hp: 90,", "hp: 95,");
    assert_eq!(folder.json("check --scenario mine --json", 0)["scenario"], "Baseline (edited)");
}

#[test]
fn a_recording_is_read_as_an_editor_may_have_saved_it() {
    let text = format!("\u{feff}{}", include_str!("../samples/v1/recording.rec").replace('\n', "\r\n"));
    let folder = Folder::new().with("bom.rec", &text);
    let wide: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.0.path().join("wide.rec"), wide).unwrap();
    assert_eq!(folder.run("replay bom.rec --verify", 0).stdout, folder.run("replay wide.rec --verify", 0).stdout);
}

#[test]
fn replay_writes_a_games_sound_and_replaces_only_its_own_file() {
    let script = r#"Script(steps: [Place(building: "iron_mine", pad: 1), Wait(3)])"#;
    let folder = Folder::new().with("s.ron", script).with("song.wav", "RIFF and someone's song");
    folder.run("run s.ron --record game.rec", 0);
    for _ in 0..2 {
        let said = String::from_utf8(folder.run("replay game.rec --sound game.wav", 0).stdout).unwrap();
        assert!(said.contains("5.0 s with"), "{said}");
    }
    let wav = hound::WavReader::open(folder.0.path().join("game.wav")).unwrap();
    assert_eq!((wav.spec().channels, wav.duration()), (2, 5 * wav.spec().sample_rate));
    assert!(folder.bad_input("replay game.rec --sound song.wav").contains("was not replaced"));
    assert!(folder.bad_input("replay game.rec --sound none/game.wav").contains("folder does not exist"));
}

#[test]
fn sounds_writes_and_lists_the_ones_that_are_asked_for() {
    let folder = Folder::new();
    let said = String::from_utf8(folder.run("sounds raid --scenario siege --out raids.wav", 0).stdout).unwrap();
    assert!(said.contains("raid:wolves") && !said.contains("hit"), "{said}");
    assert!(folder.bad_input("sounds riad --out raids.wav").contains("did you mean \"raid\""));
}

#[test]
fn the_settings_change_nothing_that_a_script_does() {
    let folder = Folder::new().with("s.ron", "Script(steps: [Wait(1)])");
    let before = folder.json("run s.ron --json", 0);
    fs::create_dir_all(folder.0.path().join("data")).unwrap();
    let output = folder.with("data/settings.ron", "(broken").run("run s.ron --json", 0);
    assert_eq!((serde_json::from_slice::<Value>(&output.stdout).unwrap(), output.stderr.len()), (before, 0));
}
