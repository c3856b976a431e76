//! The player's saves: which one a launch resumes, and writing it at each checkpoint and on exit.
//!
//! Each game has a file of its own, so starting anew replaces nothing. Only a window that has
//! [`Saves`] ever writes one, and only plain play is given that.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use super::{Edits, Frame, Notices};
use crate::{
    files::BadInput,
    playback::save,
    rules::{Outset, Rulebook, Saved, Scenario},
    sim::{Entry, Fact, Game},
    user_data,
};

/// How many earlier games the HUD offers.
const LISTED: usize = 50;

pub(super) fn plugin(app: &mut App) {
    let is_checkpoint =
        |mut entries: EventReader<Entry>| entries.read().filter(|it| it.fact == Fact::Checkpoint).count() > 0;
    app.add_systems(Update, write.run_if(is_checkpoint).in_set(Frame::Remember));
    app.add_systems(Last, write.run_if(on_event::<AppExit>));
}

#[derive(Resource)]
pub(crate) struct Saves {
    folder: PathBuf,
    /// This game's, once it has one.
    file: Option<PathBuf>,
    /// What that held when this game last read or wrote it.
    known: Option<Vec<u8>>,
    /// Other games and a line about each, newest first.
    pub(crate) others: Vec<(PathBuf, String)>,
    /// When it was last written, on the wall clock.
    pub(crate) written_at: Option<f32>,
}

/// Which game to open.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Wish {
    /// The one that was saved last, of those with this seed if one is given.
    Latest(Option<u64>),
    New(u64),
    File(PathBuf),
}

impl Saves {
    pub(crate) fn in_folder(folder: PathBuf) -> Self {
        Self { folder, file: None, known: None, others: Vec::new(), written_at: None }
    }

    /// Loads `rulebook` at the outset that is wished for. Also gives what the player must be told.
    pub(crate) fn open(
        &mut self,
        rulebook: &mut Rulebook,
        wish: &Wish,
    ) -> Result<(Scenario, Option<String>), BadInput> {
        let (scenario, file, warning) = match wish {
            Wish::New(seed) => (load(rulebook, *seed, None)?, None, None),
            // A file from elsewhere is only read; the game goes on in one of its own.
            Wish::File(path) => {
                (resume(rulebook, path)?, self.newest_first().into_iter().find(|own| own == path), None)
            }
            Wish::Latest(seed) => self.latest(rulebook, *seed)?,
        };
        (self.known, self.file) = (file.as_ref().and_then(|path| fs::read(path).ok()), file);
        let others = self.newest_first().into_iter().filter(|path| Some(path) != self.file.as_ref());
        self.others =
            others.filter_map(|path| Some((path.clone(), save::read(&path).ok()?.summary))).take(LISTED).collect();
        Ok((scenario, warning))
    }

    fn latest(
        &self,
        rulebook: &mut Rulebook,
        seed: Option<u64>,
    ) -> Result<(Scenario, Option<PathBuf>, Option<String>), BadInput> {
        let is_wanted = |path: &PathBuf| {
            let saved = || save::read(path).or_else(|_| save::read(&save::previous_copy(path)));
            seed.is_none_or(|seed| saved().is_ok_and(|saved| saved.seed == seed))
        };
        let fresh = |rulebook: &mut Rulebook| load(rulebook, seed.unwrap_or(Outset::default().seed), None);
        let Some(path) = self.newest_first().into_iter().find(is_wanted) else {
            return Ok((fresh(rulebook)?, None, None));
        };
        let fault = match resume(rulebook, &path) {
            Ok(scenario) => return Ok((scenario, Some(path), None)),
            Err(fault) => fault,
        };
        let (scenario, instead) = match resume(rulebook, &save::previous_copy(&path)) {
            Ok(scenario) => (scenario, "its previous copy"),
            Err(_) => (fresh(rulebook)?, "a new game"),
        };
        Ok((scenario, None, Some(format!("{fault}. The file is left as it is, and this is {instead}."))))
    }

    fn newest_first(&self) -> Vec<PathBuf> {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut saves: Vec<_> = files.filter(|path| path.extension().is_some_and(|it| it == save::EXTENSION)).collect();
        saves.sort_by_cached_key(|path| (path.metadata().and_then(|file| file.modified()).ok(), path.clone()));
        saves.reverse();
        saves
    }
}

fn load(rulebook: &mut Rulebook, seed: u64, saved: Option<Saved>) -> Result<Scenario, BadInput> {
    rulebook.source.outset = Outset { seed, saved };
    rulebook.load()
}

fn resume(rulebook: &mut Rulebook, path: &Path) -> Result<Scenario, BadInput> {
    let saved = save::read(path)?;
    load(rulebook, saved.seed, Some(saved)).map_err(|fault| fault.about(&path.display().to_string()))
}

fn write(world: &mut World) {
    _ = keep(world);
}

/// False if there is a game to save and it could not be.
pub(super) fn keep(world: &mut World) -> bool {
    let Some(saved) = world.contains_resource::<Saves>().then(|| save::capture(Game::of(world))).flatten() else {
        return true;
    };
    let now = world.resource::<Time<Real>>().elapsed_secs();
    let Saves { folder, file, known, written_at, .. } = &mut *world.resource_mut::<Saves>();
    // Another window has written it since, so this game goes on in a file of its own.
    file.take_if(|path| fs::read(path).is_ok_and(|held| Some(held) != *known));
    let path = file.get_or_insert_with(|| user_data::unused_name(folder, save::EXTENSION));
    let Err(error) = save::write(path, &saved) else {
        (*written_at, *known) = (Some(now), fs::read(path).ok());
        return true;
    };
    let text = format!("The game could not be saved to {}: {error}. It will try again.", path.display());
    _ = writeln!(io::stderr(), "warning: {text}");
    world.resource_mut::<Notices>().warning = Some(text);
    false
}

/// Saves this game, and asks for another in its place.
pub(crate) fn switch(world: &mut World, wish: Wish) {
    if world.contains_resource::<Saves>() && keep(world) {
        world.resource_mut::<Edits>().wish = Some(wish);
    }
}
