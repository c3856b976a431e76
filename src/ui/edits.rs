//! Watches the designer's own files, and offers a restart when they have changed (GNFR-013).

use std::{
    path::{Path, PathBuf},
    sync::{
        Mutex, PoisonError,
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::Duration,
};

use bevy::prelude::*;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::{Frame, LoadRequest, Notices, Saves, restart::restart, saves};
use crate::{
    playback::{Games, Played, Rulebook, Scenario, Source, StartState, save},
    sim::Game,
};

/// An editor saves in several steps, so the files are read once they have been still for this long.
const SETTLE: Duration = Duration::from_millis(250);

pub(super) fn plugin(app: &mut App) {
    let systems =
        (receive.run_if(resource_exists::<EditWatch>), restart_if_accepted, play_again, load_requested_game).chain();
    app.init_resource::<Edits>().add_systems(Update, systems.before(Frame::Controls));
}

/// The result of reloading the edited files: a valid scenario, or its errors.
pub enum Edit {
    Valid(Box<(Rulebook, Scenario)>),
    Invalid(String),
}

impl Edit {
    pub fn read(games: Games, scenario: &Path, tuning: Option<&Path>) -> Self {
        let loaded = Rulebook::open(games, scenario, tuning).and_then(|rulebook| Ok((rulebook.load()?, rulebook)));
        match loaded {
            Ok((scenario, rulebook)) => Self::Valid(Box::new((rulebook, scenario))),
            Err(faults) => Self::Invalid(faults.to_string()),
        }
    }
}

#[derive(Resource, Default)]
pub struct Edits {
    /// The rulebook that the running game was started from.
    playing: Option<Rulebook>,
    /// The latest reload. `None` while the files match `playing`.
    latest: Option<Edit>,
    /// The player has dismissed the restart offer. The restart key still works.
    pub is_dismissed: bool,
    pub is_accepted: bool,
    pub(super) wants_fresh_game: bool,
    /// A pending request to load another game under the same rules.
    pub(super) request: Option<LoadRequest>,
}

impl Edits {
    pub fn since(playing: Rulebook) -> Self {
        Self { playing: Some(playing), ..default() }
    }

    /// Whether the game can be started again, which one that a bot or a replay plays cannot.
    pub fn can_play_again(&self) -> bool {
        self.playing.is_some()
    }

    pub fn latest(&self) -> Option<&Edit> {
        self.latest.as_ref()
    }

    /// What `game` would lose by a restart with the edited files. Nothing is lost if the rules are unchanged.
    pub fn loss(&self, game: Game) -> Option<String> {
        let Some(Edit::Valid(edit)) = &self.latest else { return None };
        let has_other_rules = edit.1.rules.fingerprint != game.rules.fingerprint;
        Scenario::of(game).game.save_format().filter(|_| has_other_rules)?.at_stake(game)
    }

    /// Stores a reload. It may match the last one, because unrelated files in the watched folders also trigger one.
    pub fn store_reload(&mut self, edit: Edit) {
        let is_known = match (&edit, &self.latest) {
            (Edit::Valid(new), Some(Edit::Valid(old))) => new.0.has_same_text(&old.0),
            (Edit::Invalid(new), Some(Edit::Invalid(old))) => new == old,
            _ => false,
        };
        let is_undone =
            matches!((&edit, &self.playing), (Edit::Valid(new), Some(playing)) if new.0.has_same_text(playing));
        self.is_dismissed &= is_known;
        self.latest = (!is_undone).then_some(edit);
    }
}

/// The file watcher. Dropping it ends the thread that reloads the files.
#[derive(Resource)]
pub struct EditWatch {
    _watcher: RecommendedWatcher,
    edits: Mutex<Receiver<Edit>>,
}

impl EditWatch {
    /// Starts watching. `None` if the scenario is built in and there is no tuning file.
    pub fn start(games: Games, scenario: PathBuf, tuning: Option<PathBuf>) -> notify::Result<Option<Self>> {
        // An editor replaces a file rather than write into it, so it is the folder that is watched.
        let tunings_folder = tuning
            .as_deref()
            .filter(|file| file.is_file())
            .and_then(|file| Some(std::path::absolute(file).ok()?.parent()?.to_owned()));
        let own_folder = (!Source::is_built_in(games, &scenario)).then(|| (scenario.clone(), RecursiveMode::Recursive));
        let folders: Vec<_> =
            tunings_folder.map(|folder| (folder, RecursiveMode::NonRecursive)).into_iter().chain(own_folder).collect();
        if folders.is_empty() {
            return Ok(None);
        }
        let (changed, changes) = mpsc::channel();
        let tuning_name = tuning.as_deref().and_then(Path::file_name).map(ToOwned::to_owned);
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let may_matter = |path: &PathBuf| {
                path.extension().is_none_or(|ending| ending.eq_ignore_ascii_case("ron"))
                    || path.file_name() == tuning_name.as_deref()
            };
            if event.map_or(true, |event| !event.kind.is_access() && event.paths.iter().any(may_matter)) {
                _ = changed.send(());
            }
        })?;
        folders.iter().try_for_each(|(folder, depth)| watcher.watch(folder, *depth))?;

        let (sender, edits) = mpsc::channel();
        thread::spawn(move || reload_on_change(&changes, &sender, || Edit::read(games, &scenario, tuning.as_deref())));
        Ok(Some(Self { _watcher: watcher, edits: Mutex::new(edits) }))
    }
}

fn reload_on_change(changes: &Receiver<()>, edits: &Sender<Edit>, read: impl Fn() -> Edit) {
    while changes.recv().is_ok() {
        thread::sleep(SETTLE);
        changes.try_iter().for_each(drop);
        _ = edits.send(read());
    }
}

fn receive(mut watch: ResMut<EditWatch>, mut edits: ResMut<Edits>) {
    for edit in watch.edits.get_mut().unwrap_or_else(PoisonError::into_inner).try_iter() {
        edits.store_reload(edit);
    }
}

/// Runs at the start of a frame, so that no system sees a mix of the old game and the new.
fn restart_if_accepted(world: &mut World) {
    if !std::mem::take(&mut world.resource_mut::<Edits>().is_accepted) {
        return;
    }
    let has_loss = world.resource::<Edits>().loss(Game::of(world)).is_some();
    let edit = world.resource_mut::<Edits>().latest.take_if(|edit| matches!(edit, Edit::Valid(_)));
    if let Some(Edit::Valid(edit)) = edit {
        match carry_over(world, *edit) {
            Ok((rulebook, scenario)) => {
                if has_loss {
                    saves::leave_file(world);
                }
                restart(world, &rulebook, scenario);
                world.insert_resource(Edits::since(rulebook));
            }
            Err(cause) => world.resource_mut::<Edits>().latest = Some(Edit::Invalid(cause)),
        }
    }
}

/// An edit keeps the seed, and in a game that has saves it keeps the progress too.
fn carry_over(world: &World, (mut rulebook, edited): (Rulebook, Scenario)) -> Result<(Rulebook, Scenario), String> {
    let game = Game::of(world);
    if Scenario::of(game).game_type.name != edited.game_type.name {
        return Err("The scenario is now of another game, so the game must be started again.".into());
    }
    if Scenario::of(game).game.save_format().is_some() != edited.game.save_format().is_some() {
        return Err("The scenario's `saves` has changed, so the game must be started again.".into());
    }
    rulebook.source.start = StartState { seed: game.rules.seed, saved: save::capture(game) };
    rulebook.load().map(|scenario| (rulebook, scenario)).map_err(|faults| faults.to_string())
}

fn play_again(world: &mut World) {
    let mut edits = world.resource_mut::<Edits>();
    let is_wanted = std::mem::take(&mut edits.wants_fresh_game);
    let Some(rulebook) = edits.playing.take_if(|_| is_wanted) else { return };
    restart(world, &rulebook, Scenario { saved: None, ..world.resource::<Scenario>().clone() });
    world.insert_resource(Played(false));
    world.resource_mut::<Edits>().playing = Some(rulebook);
}

fn load_requested_game(world: &mut World) {
    let mut edits = world.resource_mut::<Edits>();
    let Some((request, mut rulebook)) = edits.request.take().and_then(|request| Some((request, edits.playing.take()?)))
    else {
        return;
    };
    match world.resource_mut::<Saves>().open(&mut rulebook, &request) {
        Ok((scenario, warning)) => {
            restart(world, &rulebook, scenario);
            world.insert_resource(Played(false));
            world.resource_mut::<Notices>().warning = warning;
        }
        Err(fault) => world.resource_mut::<Notices>().warn(format!("{fault}. The file is left as it is.")),
    }
    world.resource_mut::<Edits>().playing = Some(rulebook);
}
