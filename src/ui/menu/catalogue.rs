//! The games that can be played: the built-in ones, and the user's copies. Each has its tunings and its saves.

use std::{
    fs,
    path::{Path, PathBuf},
};

use include_dir::{Dir, include_dir};
use indexmap::IndexMap;
use serde::Deserialize;

use super::{Launch, Menu};
use crate::{
    data::{Name, capitalised, files::Document},
    platform::user_data,
    playback::{CopyError, Games, NamedTuning, Source, save, write_copy},
    ui::saves::saves_of,
};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/menu");

/// The folder, among the user's data, of the copies that the menu makes.
const COPIES: &str = "scenarios";
/// How many saves are listed of each game and tuning.
const MAX_SAVES: usize = 20;

/// What `--scenario` and `--tuning` would say.
#[derive(Debug, Clone, PartialEq)]
pub struct Choice {
    pub scenario: PathBuf,
    pub tuning: Option<PathBuf>,
}

pub struct ListedGame {
    pub scenario: PathBuf,
    pub title: String,
    pub line: String,
    /// A PNG file.
    pub picture: Option<&'static [u8]>,
    /// It is a folder that the user may edit.
    pub is_editable: bool,
    /// With no tuning, and then with each of its own.
    pub variants: Vec<Variant>,
}

pub struct Variant {
    pub choice: Choice,
    pub name: String,
    pub line: String,
}

pub struct ListedSave {
    pub launch: Launch,
    /// Its game, and its tuning if it has one.
    pub title: String,
    pub summary: String,
    /// When it was last written.
    pub time: String,
    pub is_running: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Presentation {
    title: String,
    line: String,
    usual: String,
    usual_line: String,
}

impl Choice {
    /// Spells a built-in scenario as its name and a folder as its whole path, so that two ways to name one are equal.
    pub fn new(games: Games, scenario: &Path, tuning: Option<&Path>) -> Self {
        let named = tuning.and_then(|tuning| NamedTuning::meant_by(games, scenario, tuning));
        let scenario = match Source::is_built_in(games, scenario) {
            true => Name::from(&scenario.to_string_lossy()).to_string().into(),
            false => std::path::absolute(scenario).unwrap_or(scenario.into()),
        };
        Self { scenario, tuning: named.map(|named| named.name.to_string().into()).or(tuning.map(Path::to_owned)) }
    }
}

pub(super) fn games(menu: &Menu) -> Vec<ListedGame> {
    let file = ASSETS.get_file("games.ron").expect("the file is built in");
    let document = Document::decode("games.ron", file.contents());
    let built_in: IndexMap<String, Presentation> =
        document.and_then(|it| it.parse()).expect("the built-in file is valid");
    let built_in = built_in.into_iter().map(|(name, presentation)| {
        let picture = ASSETS.get_file(format!("{name}.png")).map(|file| file.contents());
        ListedGame { picture, ..listed(menu, name.into(), presentation) }
    });

    let copies = fs::read_dir(menu.data.join(COPIES)).into_iter().flatten().flatten();
    let copies = copies.filter_map(|entry| std::path::absolute(entry.path()).ok());
    let mut folders = user_data::newest_first(copies.filter(|folder| folder.join("scenario.ron").is_file()));
    let playing = menu.playing().map(|choice| &choice.scenario);
    if let Some(folder) = playing.filter(|&it| !Source::is_built_in(menu.games, it) && !folders.contains(it)) {
        folders.insert(0, folder.clone());
    }
    let own = folders.into_iter().map(|folder| {
        let presentation = Presentation {
            title: folder.file_name().unwrap_or_default().display().to_string(),
            line: folder.display().to_string(),
            usual: "As edited".into(),
            usual_line: "Edit its files while it runs, and it offers to restart with them.".into(),
        };
        ListedGame { is_editable: true, ..listed(menu, folder, presentation) }
    });
    own.chain(built_in).collect()
}

fn listed(menu: &Menu, scenario: PathBuf, presentation: Presentation) -> ListedGame {
    let Presentation { title, line, usual, usual_line } = presentation;
    let variant = |tuning, name, line| Variant { choice: Choice { scenario: scenario.clone(), tuning }, name, line };
    let tuned = NamedTuning::all_of(menu.games, &scenario).into_iter().map(|tuning| {
        let comment = |document: Document| Some(document.text().lines().next()?.strip_prefix("//")?.trim().to_owned());
        let line = tuning.read().ok().and_then(comment).unwrap_or_default();
        variant(Some(tuning.name.to_string().into()), capitalised(&tuning.name), line)
    });
    let mut variants: Vec<_> = [variant(None, usual, usual_line)].into_iter().chain(tuned).collect();
    let playing = menu.playing().filter(|choice| choice.scenario == scenario);
    if let Some(Choice { tuning: Some(file), .. }) = playing.filter(|&it| variants.iter().all(|own| own.choice != *it))
    {
        variants.push(variant(Some(file.clone()), "Your tuning".into(), file.display().to_string()));
    }
    ListedGame { scenario, title, line, picture: None, is_editable: false, variants }
}

/// The saves of every listed game, newest first. `own` is that of the running one.
pub(super) fn saves(menu: &Menu, own: Option<&Path>) -> Vec<ListedSave> {
    let mut all = IndexMap::new();
    for game in games(menu) {
        for Variant { choice, name, .. } in game.variants {
            let title = choice.tuning.as_ref().map_or(game.title.clone(), |_| format!("{}, {name}", game.title));
            let folder = saves_of(&menu.data, menu.games, &choice.scenario, choice.tuning.as_deref());
            let paths = folder.map(|folder| user_data::files_in(&folder, save::EXTENSION)).unwrap_or_default();
            all.extend(paths.into_iter().take(MAX_SAVES).map(|path| (path, (choice.clone(), title.clone()))));
        }
    }
    let listed = user_data::newest_first(all.keys().cloned()).into_iter().map(|path| {
        let (choice, title) = all[&path].clone();
        ListedSave {
            title,
            summary: save::read(&path).map_or("This save cannot be read.".into(), |saved| saved.summary),
            time: user_data::time_written(&path),
            is_running: own == Some(&path),
            launch: Launch::Play { choice, save: Some(path) },
        }
    });
    listed.collect()
}

/// Copies a scenario into a new folder among the user's data, and returns that.
pub(super) fn copy(menu: &Menu, scenario: &Path) -> Result<PathBuf, CopyError> {
    let name = scenario.file_name().unwrap_or_default().display();
    let mut folders = (1_u64..).map(|number| menu.data.join(COPIES).join(format!("{name}-copy-{number}")));
    let folder = folders.find(|folder| !folder.exists()).expect("some name is free");
    write_copy(menu.games, scenario, None, &folder).map(|()| folder)
}
