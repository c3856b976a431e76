//! A scenario folder to edit, as `testgame new` writes it.

use std::{fs, path::Path};

use tempfile::TempDir;
use testgame::internal::{
    app::GAMES,
    data::files::BadInput,
    playback::{Scenario, Source, headless},
};

use super::Sandbox;

pub(crate) struct Copy(TempDir);

impl Copy {
    pub(crate) fn of(built_in: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for inner in ["models", "lands", "sprites", "sounds"] {
            fs::create_dir(folder.path().join(inner)).unwrap();
        }
        for (path, text) in Source::open(GAMES, Path::new(built_in)).unwrap().editable_files() {
            fs::write(folder.path().join(path), text).unwrap();
        }
        Self(folder)
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    /// Replaces the first `old` in a file.
    #[track_caller]
    pub(crate) fn edit(&self, file: &str, old: &str, new: &str) -> &Self {
        let path = self.path().join(file);
        let text = fs::read_to_string(&path).unwrap();
        assert!(text.contains(old), "{file} has no {old:?}");
        fs::write(path, text.replacen(old, new, 1)).unwrap();
        self
    }

    /// Adds lines where comments such as `// economy.ron, in items` say, as the manual's examples have them. A comment
    /// with no field stands for the top level of the file, or for `map`.
    #[track_caller]
    pub(crate) fn add(&self, snippets: &str) -> &Self {
        for snippet in snippets.split("// ").skip(1) {
            let (place, lines) = snippet.split_once('\n').unwrap();
            let (file, field) = place.split_once(", in ").unwrap_or((place, ""));
            let path = self.path().join(file);
            let mut text = fs::read_to_string(&path).unwrap();
            let top = if file == "map.ron" { "map: (" } else { "version: 1," };
            let top = text.find(top).unwrap() + top.len();
            let (at, lines) = match text.find(&format!("  {field}: ")) {
                _ if field.is_empty() => (top, format!("\n{lines}")),
                Some(start) => {
                    let end = start + closing_bracket(&text[start..]);
                    let comma = if text[..end].trim_end().ends_with([',', '{', '[']) { "" } else { "," };
                    (end, format!("{comma}\n{lines}"))
                }
                None if field == "walls" => (top, format!("\n  {field}: [\n{lines}],")),
                None => (top, format!("\n  {field}: {{\n{lines}}},")),
            };
            text.insert_str(at, &lines);
            fs::write(path, text).unwrap();
        }
        self
    }

    #[track_caller]
    pub(crate) fn open(&self) -> Sandbox {
        Sandbox::around(headless(&self.scenario()))
    }

    pub(crate) fn load(&self) -> Result<Scenario, BadInput> {
        Source::open(GAMES, self.path())?.load(&[])
    }

    #[track_caller]
    pub(crate) fn scenario(&self) -> Scenario {
        self.load().unwrap_or_else(|error| panic!("{error}"))
    }
}

/// The index of the bracket that closes the first one in `text`.
fn closing_bracket(text: &str) -> usize {
    let mut depth = 0;
    let closes_all = |character: char| {
        let closes = "]})".contains(character);
        depth += i32::from("[{(".contains(character)) - i32::from(closes);
        closes && depth == 0
    };
    text.find(closes_all).unwrap()
}
