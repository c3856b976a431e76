//! Lines that the project holds: the register is complete, and the simulation stands alone.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

/// Requirements whose subject is not built: the Windows package, and extensions.
const UNBUILT: [&str; 1] = ["GNFR-004"];

fn sources(folder: &str) -> Vec<(PathBuf, String)> {
    let mut waiting = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)];
    let mut files = Vec::new();
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push((path.clone(), fs::read_to_string(path).unwrap()));
        }
    }
    assert!(!files.is_empty(), "nothing in {folder}");
    files
}

#[test]
fn the_conformance_page_lists_every_id_with_exactly_its_tests() {
    let mut tests = BTreeSet::new();
    for (_, text) in sources("tests") {
        let lines: Vec<_> = text.lines().collect();
        let named = lines
            .windows(2)
            .filter(|pair| pair[0] == "#[test]")
            .filter_map(|pair| pair[1].strip_prefix("fn ")?.split('(').next());
        tests.extend(named.map(str::to_owned));
    }
    let page = include_str!("../../docs/conformance.md");
    for id in
        (1..=75).map(|number| format!("GFR-{number:03}")).chain((1..=15).map(|number| format!("GNFR-{number:03}")))
    {
        let row = page
            .lines()
            .rfind(|line| line.starts_with(&format!("| {id} |")))
            .unwrap_or_else(|| panic!("{id} has no row"));
        let prefix = id.to_lowercase().replace('-', "_") + "_";
        let listed: BTreeSet<_> = row.split('`').filter(|part| part.starts_with(&prefix)).collect();
        let written: BTreeSet<_> = tests.iter().map(String::as_str).filter(|test| test.starts_with(&prefix)).collect();
        assert_eq!(listed, written, "the page and the tests of {id}");
        assert_eq!(written.is_empty(), UNBUILT.contains(&&*id), "{id}");
    }
}

#[test]
fn the_simulation_knows_nothing_of_drawing_input_files_or_the_wall_clock() {
    #[rustfmt::skip]
    let forbidden = [
        "bevy::prelude", "render", "window", "input::", "asset", "time::", "egui", "leafwing", "std::fs", "std::io", "Instant",
        "controls", "hud::", "scene", "looks::", "playback", "files::",
        // Their order of iteration, and their last digits, differ between runs or machines.
        "HashMap", "HashSet", ".sin(", ".cos(", ".sin_cos(", ".atan2(", ".powf(", ".exp(", "from_angle", "to_angle", "angle_to",
    ];
    for (path, text) in
        ["src/sim", "src/extensions/campaign/sim", "src/extensions/depths/sim"].into_iter().flat_map(sources)
    {
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            assert_eq!(forbidden.iter().find(|word| line.contains(*word)), None, "{}: {line}", path.display());
        }
    }
}

#[test]
fn no_rust_outside_the_tests_names_the_baselines_content() {
    for (path, text) in sources("src") {
        for id in ["iron_", "leather", "soldier", "monster", "deer", "forge", "workshop", "slash", "fireball"] {
            assert!(!text.contains(&format!("\"{id}")), "{} names {id}", path.display());
        }
    }
}

#[test]
fn the_core_never_names_an_extension() {
    for (path, text) in
        sources("src").into_iter().filter(|(path, _)| !path.components().any(|part| part.as_os_str() == "extensions"))
    {
        for name in ["campaign::", "Campaign", "depths::", "Depths"] {
            assert!(!text.contains(name), "{} names {name}", path.display());
        }
    }
}

#[test]
fn all_printing_goes_through_the_terminal_module() {
    for (path, text) in sources("src").into_iter().filter(|(path, _)| !path.ends_with("terminal.rs")) {
        for line in text.lines().filter(|line| !line.contains("is_terminal()")) {
            let prints = ["io::stdout", "io::stderr", "print!", "println!"].iter().any(|call| line.contains(call));
            assert!(!prints, "{}: {line}", path.display());
        }
    }
}
