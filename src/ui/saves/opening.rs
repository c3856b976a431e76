//! Which save a launch resumes, and what the player is told about saves that it skips.

use std::{
    path::{Path, PathBuf},
    sync::PoisonError,
};

use super::{Saves, folders::saves_of_other_folders};
use crate::{
    data::files::BadInput,
    platform::user_data,
    playback::{Rulebook, Saved, Scenario, StartState, save},
    ui::Warning,
};

/// How many earlier games the HUD offers, and a launch tries.
const MAX_LISTED: usize = 50;
/// How many saves of other scenario folders a launch tries.
const MAX_ORPHANS: usize = 8;

/// Which game to open.
#[derive(Debug, Clone, PartialEq)]
pub enum LoadRequest {
    /// The latest save that fits the scenario, and has this seed if one is given.
    Latest(Option<u64>),
    New(u64),
    File(PathBuf),
}

/// A game that is ready to play.
struct Opened {
    scenario: Scenario,
    /// The save to go on writing.
    file: Option<PathBuf>,
    /// See [`Saved::instead_of`].
    instead_of: Option<String>,
    /// Sentences for the player.
    notes: Vec<String>,
    /// A save that the player may have meant instead.
    offer: Option<PathBuf>,
}

impl Saves {
    /// Loads `rulebook` with the requested game. Also returns any warning for the player.
    pub fn open(
        &mut self,
        rulebook: &mut Rulebook,
        request: &LoadRequest,
    ) -> Result<(Scenario, Option<Warning>), BadInput> {
        let own = saves_in(&self.folder);
        let Opened { scenario, file, instead_of, notes, offer } = match request {
            LoadRequest::New(seed) => Opened::new(rulebook, *seed, None)?,
            // A file from another folder is only read; the game is then saved to a new file.
            LoadRequest::File(path) => Opened::resume(rulebook, path, own.contains(path))?,
            LoadRequest::Latest(seed) => self.latest(rulebook, &own, *seed)?,
        };
        let others = own.into_iter().filter(|path| Some(path) != file.as_ref());
        let others = offer.iter().filter(|path| !path.starts_with(&self.folder)).cloned().chain(others);
        let others = others.filter_map(|path| Some((path.clone(), save::read(&path).ok()?.summary)));
        *self = Self {
            others: others.take(MAX_LISTED).collect(),
            is_resumed: file.is_some(),
            is_chosen: matches!(request, LoadRequest::File(_)),
            instead_of,
            ..Self::in_folder(self.folder.clone())
        };
        if let Some(path) = file {
            self.file.lock().unwrap_or_else(PoisonError::into_inner).adopt(path);
        }
        Ok((scenario, (!notes.is_empty()).then(|| Warning { text: notes.join(" "), offer })))
    }

    fn latest(&self, rulebook: &mut Rulebook, own: &[PathBuf], seed: Option<u64>) -> Result<Opened, BadInput> {
        let has_seed = |path: &&PathBuf| {
            let saved = || save::read(path).or_else(|_| save::read(&save::previous_copy(path)));
            seed.is_none_or(|seed| saved().is_ok_and(|saved| saved.seed == seed))
        };
        let mut passed_over = None;
        let mut found = None;
        for path in own.iter().filter(has_seed).take(MAX_LISTED) {
            found = match Opened::resume(rulebook, path, true) {
                Ok(opened) => Some((opened, "an earlier game")),
                Err(fault) => {
                    passed_over.get_or_insert((path, fault));
                    let previous = Opened::resume(rulebook, &save::previous_copy(path), false);
                    previous.ok().map(|opened| (opened, "its previous copy"))
                }
            };
            if found.is_some() {
                break;
            }
        }
        let (mut opened, what_it_is) = match found.filter(|(opened, _)| !opened.is_finished()) {
            Some(found) => found,
            None => (Opened::new(rulebook, seed.unwrap_or(StartState::default().seed), None)?, "a new game"),
        };
        if let Some((path, fault)) = passed_over {
            opened.notes.insert(0, format!("{fault}. The file is left as it is, and this is {what_it_is}."));
            opened.instead_of = Some(short_name(path));
        } else if own.is_empty() && seed.is_none() {
            opened.offer_orphaned_save(&self.folder);
        } else {
            opened.offer_passed_over(&self.folder);
        }
        Ok(opened)
    }
}

impl Opened {
    fn new(rulebook: &mut Rulebook, seed: u64, saved: Option<Saved>) -> Result<Self, BadInput> {
        let instead_of = saved.as_ref().and_then(|saved| saved.instead_of.clone());
        let before = std::mem::replace(&mut rulebook.source.start, StartState { seed, saved });
        let scenario = rulebook.load().inspect_err(|_| rulebook.source.start = before)?;
        Ok(Self { scenario, file: None, instead_of, notes: Vec::new(), offer: None })
    }

    /// Resumes the save at `path`. If it `is_own`, later saves overwrite it, unless that would lose progress
    /// that only it holds.
    fn resume(rulebook: &mut Rulebook, path: &Path, is_own: bool) -> Result<Self, BadInput> {
        let saved = save::read(path)?;
        let opened = Self::new(rulebook, saved.seed, Some(saved.clone()));
        let mut opened = opened.map_err(|fault| fault.about(&path.display().to_string()))?;
        match saved.at_stake.as_ref().filter(|_| !save::is_exact(&saved, &opened.scenario.rules)) {
            Some(loss) => {
                opened.notes.push(format!(
                    "The rules have changed since this game was saved. {loss} Its save is left as it is, and resumes \
                     whole under the earlier rules."
                ));
                opened.instead_of = opened.instead_of.or(is_own.then(|| short_name(path)));
            }
            None => opened.file = is_own.then(|| path.into()),
        }
        Ok(opened)
    }

    fn is_finished(&self) -> bool {
        let Scenario { game, saved, .. } = &self.scenario;
        game.save_format().zip(saved.as_ref()).is_some_and(|(format, saved)| format.is_finished(&saved.progress))
    }

    /// The save at `path`, if it could be resumed under these rules.
    fn fitting(&self, path: &Path) -> Option<Saved> {
        let saved = save::read(path).ok()?;
        self.scenario.game.save_format()?.check_progress(&self.scenario.rules, &saved.progress).ok().map(|()| saved)
    }

    /// Offers the save that was skipped in favour of this game, whenever it fits the rules, until the player answers.
    fn offer_passed_over(&mut self, folder: &Path) {
        let Some(path) = self.instead_of.as_ref().map(|name| folder.with_file_name(name)) else { return };
        let Some(saved) = self.fitting(&path) else { return };
        let is_this_games_past = saved.at_stake.is_some() && path.starts_with(folder);
        if !is_this_games_past || save::is_exact(&saved, &self.scenario.rules) {
            self.notes.push(format!("This game stood in for another, which can be resumed: {}.", saved.summary));
            self.offer = Some(path);
        }
    }

    /// Saves are keyed by scenario path, so a renamed or moved folder leaves its saves behind. Offers the
    /// latest that fits.
    fn offer_orphaned_save(&mut self, folder: &Path) {
        let others = saves_of_other_folders(folder);
        let latest = user_data::newest_first(others.iter().filter_map(|other| saves_in(other).into_iter().next()));
        let stray = latest.into_iter().take(MAX_ORPHANS).find_map(|path| Some((self.fitting(&path)?.summary, path)));
        if let Some((summary, path)) = stray {
            self.notes.push(format!(
                "This folder has no save, so this is a new game. If it was renamed or moved, your game is {}: {summary}.",
                path.display()
            ));
            self.instead_of = Some(short_name(&path));
            self.offer = Some(path);
        }
    }
}

/// A save's folder and file, which stay the same when all of the user's data is moved.
fn short_name(path: &Path) -> String {
    let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
    format!("{}/{}", folder.display(), path.file_name().unwrap_or_default().display())
}

fn saves_in(folder: &Path) -> Vec<PathBuf> {
    user_data::files_in(folder, save::EXTENSION)
}
