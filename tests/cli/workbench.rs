//! `solve`, `sweep`, `answer`, and tunings by name.

use std::fs;

use serde_json::json;

use crate::Folder;

const QUICK_CRAFTS: &str = r#"Tuning(changes: [(key: "recipes.*.seconds", value: 5, why: "The fights decide.")])"#;

#[test]
fn solve_writes_a_script_that_run_plays_to_the_same_end() {
    let folder = Folder::new().with("mine.ron", "Script(steps: [])");
    let solved = folder.json("solve --script best.ron --json", 0);
    assert_eq!((&solved["completed"], &solved["seconds"]), (&json!(true), &json!(90.0)));
    assert!(solved["games"].as_u64() > Some(0) && solved["plan"].as_str().unwrap().contains("Far camp"));
    let end = &folder.json("run best.ron --json", 0)["end"];
    let quests = ["aggressive", "production"].map(|quest| end["quests"][quest]["state"].clone());
    assert_eq!((&end["tick"], quests), (&json!(2700), [json!("complete"), json!("complete")]));

    folder.run("solve --games 1 --script best.ron", 0);
    assert!(folder.bad_input("solve --script mine.ron").contains("was not replaced"));
    assert_eq!(folder.json("solve --forbid Workshop --json", 1)["seconds"], json!(null));
    assert!(folder.bad_input("solve --forbid workshp").contains("did you mean \"workshop\"?"));
    assert!(folder.bad_input("solve --scenario depths").contains("strategy"));
}

#[test]
fn solve_gives_the_same_answer_on_any_number_of_cores() {
    let folder = Folder::new().with("t.ron", QUICK_CRAFTS);
    let [one, many] = ["1", "5"].map(|threads| {
        let mut command = folder.command("solve --tuning t.ron --games 150 --script best.ron --json");
        let printed = command.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout;
        (String::from_utf8(printed).unwrap(), fs::read_to_string(folder.0.path().join("best.ron")).unwrap())
    });
    assert!(one == many && one.0.contains("150"), "{one:?}\n{many:?}");
}

#[test]
fn sweep_prints_each_run_and_replaces_only_its_own_files() {
    let folder = Folder::new().with("mine.ron", QUICK_CRAFTS);
    let sweep = "sweep --vary recipes.twist_rope.seconds=30..330 --steps 2 --games 20";
    for _ in 0..2 {
        let runs = &folder.json(&format!("{sweep} --out page.html --json"), 0)["runs"];
        assert_eq!(
            (&runs[1]["values"], &runs[1]["seconds"]),
            (&json!({"recipes.twist_rope.seconds": 330}), &json!(390.0))
        );
    }
    for flag in ["--out", "--fit"] {
        assert!(folder.bad_input(&format!("{sweep} {flag} mine.ron")).contains("was not replaced"));
    }
}

#[test]
fn answers_stay_with_a_recording_that_still_verifies() {
    let folder = Folder::new().with("old.rec", include_str!("../samples/v1/recording.rec"));
    folder.run("answer old.rec --answer 1=Withdrawn --decision stop", 0);
    folder.run("answer old.rec --answer 1=<Second> --decision continue", 0);
    assert!(folder.bad_input("answer old.rec --answer 9=No").contains("no question 9"));
    folder.run("replay old.rec --verify", 0);
    folder.run("report old.rec --out page.html", 0);
    let page = fs::read_to_string(folder.0.path().join("page.html")).unwrap();
    assert!(page.contains("&lt;Second&gt;") && page.contains(": continue.") && !page.contains("Withdrawn"));
}

#[test]
fn a_scenarios_own_tuning_goes_by_its_name_also_in_a_copy() {
    let folder = Folder::new().with("s.ron", "Script(steps: [])");
    let hash = |flags: &str| folder.json(&format!("run s.ron --json {flags}"), 0)["end"]["hash"].clone();
    folder.run("new mine", 0);
    assert_ne!(hash("--tuning balanced"), hash(""));
    assert_eq!(hash("--tuning Balanced"), hash("--scenario mine --tuning balanced"));
    assert!(folder.bad_input("run s.ron --tuning balance").contains("did you mean \"balanced\"?"));
}
