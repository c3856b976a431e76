//! A scenario folder to edit, as `testgame new` writes it.

use std::{fs, path::Path};

use tempfile::TempDir;
use testgame::internal::{
    app::GAMES,
    data::files::BadInput,
    playback::{Scenario, Source},
};

pub(crate) struct Copy(TempDir);

impl Copy {
    pub(crate) fn of(built_in: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for inner in ["models", "lands", "sprites"] {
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

    pub(crate) fn load(&self) -> Result<Scenario, BadInput> {
        Source::open(GAMES, self.path())?.load(&[])
    }

    #[track_caller]
    pub(crate) fn scenario(&self) -> Scenario {
        self.load().unwrap_or_else(|error| panic!("{error}"))
    }
}
