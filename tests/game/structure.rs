//! Lines that the project holds: the register is complete, and the simulation stands alone.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

/// Requirements that no test under `cargo test` covers: running on Windows.
const UNTESTED: [&str; 1] = ["GNFR-004"];

pub(super) fn sources(folder: &str) -> Vec<(PathBuf, String)> {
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
        assert_eq!(written.is_empty(), UNTESTED.contains(&&*id), "{id}");
    }
}

/// Such a file turns what is written into definitions, and has no part in a tick.
fn is_read_at_load(path: &Path) -> bool {
    path.ends_with("definitions.rs") || path.parent().is_some_and(|folder| folder.ends_with("sim/rules"))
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
    for (path, text) in ["src/sim", "src/games/campaign/sim", "src/games/depths/sim"]
        .into_iter()
        .flat_map(sources)
        .filter(|(path, _)| !is_read_at_load(path))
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
fn all_printing_goes_through_the_terminal_module() {
    for (path, text) in sources("src").into_iter().filter(|(path, _)| !path.ends_with("terminal.rs")) {
        for line in text.lines().filter(|line| !line.contains("is_terminal()")) {
            let prints = ["io::stdout", "io::stderr", "print!", "println!"].iter().any(|call| line.contains(call));
            assert!(!prints, "{}: {line}", path.display());
        }
    }
}

/// The first name of each path in `text` that begins with `crate::`, whether or not it is in braces.
fn layers_named_in(text: &str) -> BTreeSet<String> {
    let first_name =
        |path: &str| path.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().map(str::to_owned);
    let mut layers = BTreeSet::new();
    for path in text.split("crate::").skip(1) {
        layers.extend(first_name(path));
        let mut depth = 0;
        for (at, character) in path.char_indices().filter(|_| path.starts_with('{')) {
            depth += i32::from(character == '{') - i32::from(character == '}');
            match (depth, character) {
                (0, _) => break,
                (1, '{' | ',') => layers.extend(first_name(&path[at + 1..])),
                _ => {}
            }
        }
    }
    layers.remove("");
    layers
}

#[test]
fn each_layer_imports_exactly_what_the_manual_says_and_only_from_below() {
    let page = include_str!("../../docs/architecture.md");
    let rows =
        page.lines().skip_while(|line| !line.starts_with("| Layer |")).skip(2).take_while(|line| !line.is_empty());
    let quoted =
        |cell: &'static str| cell.split('`').skip(1).step_by(2).map(|name| name.trim_end_matches('/').to_owned());
    let layers: Vec<(String, BTreeSet<String>)> = rows
        .map(|row| {
            let cells: Vec<_> = row.split('|').collect();
            (quoted(cells[1]).collect(), quoted(cells[3]).collect())
        })
        .collect();

    let folders = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap();
    let folders: BTreeSet<_> = folders.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    let listed = layers.iter().map(|(layer, _)| layer.clone()).chain(["lib.rs".into(), "main.rs".into()]);
    assert_eq!(folders, listed.collect());

    for (index, (layer, said)) in layers.iter().enumerate() {
        let mut imported = BTreeSet::new();
        for (path, text) in sources(&format!("src/{layer}")) {
            // Another layer must be named from `crate`, where this test sees it.
            let depth =
                path.iter().rev().take_while(|part| *part != "src").count() - usize::from(path.ends_with("mod.rs"));
            assert!(!text.contains(&format!("use {}", "super::".repeat(depth))), "{}", path.display());
            imported.extend(layers_named_in(&text));
        }
        imported.remove(layer);
        assert_eq!(&imported, said, "the imports of {layer}");
        let below: BTreeSet<_> = layers[index + 1..].iter().map(|(layer, _)| layer.clone()).collect();
        assert!(imported.is_subset(&below), "{layer} imports from above");
    }
}

#[test]
fn nothing_below_the_games_names_one_or_asks_which_is_running() {
    for (path, text) in
        ["ui", "playback", "sim", "platform", "data"].iter().flat_map(|it| sources(&format!("src/{it}")))
    {
        for word in ["Campaign", "Depths", "Strategy", "of_game::<", "of_game()"] {
            assert!(!text.contains(word), "{} has {word}", path.display());
        }
    }
}

#[test]
fn every_source_file_that_the_manual_names_exists() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let code: Vec<_> = ["src", "tests", "benches"].into_iter().flat_map(sources).map(|(path, _)| path).collect();
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    for page in pages.chain([root.join("README.md")]).filter(|path| path.extension().is_some_and(|it| it == "md")) {
        let text = fs::read_to_string(&page).unwrap();
        for name in text.split('`').filter(|quoted| quoted.ends_with(".rs")) {
            assert!(code.iter().any(|path| path.ends_with(name)), "{} names {name}", page.display());
        }
    }
}
