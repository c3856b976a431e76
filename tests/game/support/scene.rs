//! A scenario with a scene set: by a tuning, by edits to its files, and by the progress of a save.

use std::{collections::BTreeMap, path::Path, sync::Mutex};

use serde_json::Value;
use testgame::internal::{
    app::GAMES,
    data::{
        Tuning,
        files::{BadInput, Document},
    },
    playback::{Recording, Rulebook, Saved, Scenario, Source, StartState, headless, save},
};

use super::{Sandbox, Screen};

#[derive(Clone)]
pub(crate) struct Scene {
    name: &'static str,
    files: BTreeMap<String, String>,
    changes: BTreeMap<String, f64>,
    progress: serde_json::Map<String, Value>,
    seed: u64,
}

impl Scene {
    pub(crate) fn of(name: &'static str) -> Self {
        let source = Source::open(GAMES, Path::new(name)).unwrap();
        let files = source.files().map(|(path, text)| (path.into(), text.into())).collect();
        Self { name, files, changes: BTreeMap::new(), progress: Default::default(), seed: 1 }
    }

    /// The scenario with the files that a sample recording holds, and with today's corrections to the rules.
    pub(crate) fn recorded(name: &'static str, sample: &str) -> Self {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(sample);
        let source = Recording::read(GAMES, &path).unwrap().rulebook.source;
        Self { files: source.files().map(|(path, text)| (path.into(), text.into())).collect(), ..Self::of(name) }
    }

    /// Of the built-in scenario, before anything is done.
    fn first_save(&self) -> Saved {
        static SAVES: Mutex<BTreeMap<&str, Saved>> = Mutex::new(BTreeMap::new());
        let capture = || save::capture(Self::of(self.name).open().game()).unwrap();
        SAVES.lock().unwrap().entry(self.name).or_insert_with(capture).clone()
    }

    /// With no progress.
    pub(crate) fn fresh(&self) -> Self {
        Self { progress: Default::default(), ..self.clone() }
    }

    pub(crate) fn set(mut self, key: &str, value: impl Into<f64>) -> Self {
        self.changes.insert(key.into(), value.into());
        self
    }

    pub(crate) fn unset(mut self, key: &str) -> Self {
        self.changes.remove(key);
        self
    }

    pub(crate) fn changes(&self) -> usize {
        self.changes.len()
    }

    /// Single quotes stand for double ones.
    #[track_caller]
    pub(crate) fn edit(mut self, file: &str, old: &str, new: &str) -> Self {
        let text = self.files.get_mut(file).unwrap();
        let old = old.replace('\'', "\"");
        assert!(text.contains(&old), "{file} has no {old:?}");
        *text = text.replacen(&old, &new.replace('\'', "\""), 1);
        self
    }

    /// In every file. Single quotes stand for double ones.
    pub(crate) fn rename(mut self, old: &str, new: &str) -> Self {
        for text in self.files.values_mut() {
            *text = text.replace(&old.replace('\'', "\""), &new.replace('\'', "\""));
        }
        self
    }

    pub(crate) fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Fields of a save's progress.
    pub(crate) fn with(mut self, progress: Value) -> Self {
        self.progress.extend(progress.as_object().unwrap().clone());
        self
    }

    pub(crate) fn rulebook(&self) -> Result<Rulebook, BadInput> {
        let changes: String = self
            .changes
            .iter()
            .map(|(key, value)| format!("(key: {key:?}, value: {value:?}, why: \"Sets the scene.\"),\n"))
            .collect();
        let tuning =
            Tuning::parse(Document::decode("tuning.ron", format!("Tuning(changes: [\n{changes}])").as_bytes())?)?;
        let saved = (!self.progress.is_empty()).then(|| {
            let mut saved = Saved { rules: String::new(), seed: self.seed, ..self.first_save() };
            saved.progress.as_object_mut().unwrap().extend(self.progress.clone());
            saved
        });
        let mut source = Source::of_texts(GAMES, self.name, self.files.clone())?;
        source.start = StartState { seed: self.seed, saved };
        Ok(Rulebook { source, tuning: (!self.changes.is_empty()).then_some(tuning) })
    }

    #[track_caller]
    pub(crate) fn scenario(&self) -> Scenario {
        self.rulebook().and_then(|rulebook| rulebook.load()).unwrap_or_else(|error| panic!("{error}"))
    }

    #[track_caller]
    pub(crate) fn fault(&self) -> String {
        self.rulebook().and_then(|rulebook| rulebook.load()).err().expect("it loaded").to_string()
    }

    #[track_caller]
    pub(crate) fn open(&self) -> Sandbox {
        Sandbox::around(headless(&self.scenario()))
    }

    pub(crate) fn screen(&self) -> Screen {
        Screen::of(self.scenario())
    }
}
