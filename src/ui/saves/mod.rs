//! The player's saves: written at each checkpoint, on a timer and on exit.
//!
//! Each game has a file of its own, so starting anew replaces nothing. Only a window that has
//! [`Saves`] ever writes one, and only plain play is given that. A game that the player has not touched
//! is never written, so it cannot take the place of the real one.

mod file;
mod folders;
mod opening;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    thread::{self, JoinHandle},
    time::Duration,
};

use bevy::{prelude::*, time::common_conditions::on_real_timer};

use self::file::SaveFile;
pub use self::{folders::saves_of, opening::LoadRequest};
use super::{Edits, Frame, Notices};
use crate::{
    playback::{Played, Saved, save},
    sim::{Entry, Fact, Game},
};

/// With the time that writing takes, a crash loses less than half a minute.
const AUTOSAVE_EVERY: Duration = Duration::from_secs(25);

pub(super) fn plugin(app: &mut App) {
    let systems = (
        note_progress,
        save_at_checkpoint.run_if(is_at_checkpoint),
        begin_write.run_if(on_real_timer(AUTOSAVE_EVERY)),
        collect_finished_write,
    );
    app.init_resource::<Played>()
        .add_systems(Update, systems.chain().in_set(Frame::ReadJournal).run_if(resource_exists::<Saves>));
}

#[derive(Resource)]
pub struct Saves {
    folder: PathBuf,
    file: Arc<Mutex<SaveFile>>,
    /// The thread that is writing the file. On failure it returns the message for the player.
    writer: Option<JoinHandle<Result<(), String>>>,
    /// This game was resumed from its own file.
    is_resumed: bool,
    /// The player picked this game from the saves, so the next launch must resume it too.
    is_chosen: bool,
    /// See [`Saved::instead_of`].
    instead_of: Option<String>,
    /// The other saves and a summary of each, newest first.
    pub others: Vec<(PathBuf, String)>,
    /// The real time at which the save was last written.
    pub written_at: Option<f32>,
    /// What the player was told when the last write failed.
    failure: Option<String>,
}

impl Saves {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self {
            file: Arc::new(Mutex::new(SaveFile::new_in(&folder))),
            folder,
            writer: None,
            is_resumed: false,
            is_chosen: false,
            instead_of: None,
            others: Vec::new(),
            written_at: None,
            failure: None,
        }
    }

    /// The file of the running game, once it has one.
    pub fn path(&self) -> Option<PathBuf> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner).path().map(Path::to_owned)
    }

    pub fn wait_for_writer(&self) {
        while self.writer.as_ref().is_some_and(|writer| !writer.is_finished()) {
            thread::yield_now();
        }
    }
}

/// A resumed game can earn something with no order given, as when a job ends.
fn note_progress(saves: Res<Saves>, mut entries: EventReader<Entry>, mut played: ResMut<Played>) {
    let has_news = entries.read().filter(|entry| !matches!(entry.fact, Fact::Refused(_))).count() > 0;
    played.0 |= saves.is_chosen || (has_news && saves.is_resumed);
}

fn is_at_checkpoint(mut entries: EventReader<Entry>) -> bool {
    entries.read().filter(|entry| entry.fact == Fact::Checkpoint).count() > 0
}

fn save_at_checkpoint(world: &mut World) {
    // A failure has already been shown to the player.
    _ = save_now(world);
}

/// Saves, and waits for the write to end. Fails, with the cause, if there is a game to save and it could not be.
pub(super) fn save_now(world: &mut World) -> Result<(), String> {
    _ = finish_write(world);
    begin_write(world);
    finish_write(world)
}

/// Starts a save on another thread, so that an autosave causes no hitch.
fn begin_write(world: &mut World) {
    let is_due = world.resource::<Played>().0 && world.get_resource::<Saves>().is_some_and(|it| it.writer.is_none());
    let Some(saved) = is_due.then(|| save::capture(Game::of(world))).flatten() else { return };
    let mut saves = world.resource_mut::<Saves>();
    let saved = Saved { instead_of: saves.instead_of.clone(), ..saved };
    let file = saves.file.clone();
    saves.writer = Some(thread::spawn(move || file.lock().unwrap_or_else(PoisonError::into_inner).write(&saved)));
}

fn collect_finished_write(world: &mut World) {
    if world.resource::<Saves>().writer.as_ref().is_some_and(JoinHandle::is_finished) {
        _ = finish_write(world);
    }
}

fn finish_write(world: &mut World) -> Result<(), String> {
    let Some(writer) = world.get_resource_mut::<Saves>().and_then(|mut saves| saves.writer.take()) else {
        return Ok(());
    };
    let result = writer.join().unwrap_or_else(|_| Err("The game could not be saved.".into()));
    let now = world.resource::<Time<Real>>().elapsed_secs();
    let mut saves = world.resource_mut::<Saves>();
    let earlier_failure = std::mem::replace(&mut saves.failure, result.clone().err());
    if result.is_ok() {
        saves.written_at = Some(now);
    }
    let mut notices = world.resource_mut::<Notices>();
    match &result {
        Ok(()) => _ = notices.warning.take_if(|warning| Some(&warning.text) == earlier_failure.as_ref()),
        Err(cause) => notices.warn(cause.clone()),
    }
    result
}

/// Saves this game for the last time in its file, which then keeps what a restart under other rules loses.
pub(super) fn leave_file(world: &mut World) {
    // A failure has already been shown to the player.
    _ = save_now(world);
    let Some(mut saves) = world.get_resource_mut::<Saves>() else { return };
    let left = saves.path().and_then(|path| Some((path.clone(), save::read(&path).ok()?.summary)));
    let others = left.into_iter().chain(std::mem::take(&mut saves.others)).collect();
    *saves = Saves { others, ..Saves::in_folder(saves.folder.clone()) };
    world.insert_resource(Played(false));
}

/// Closes the warning. If that offered another game, it is not offered again.
pub fn dismiss_warning(world: &mut World) {
    let was_offer = world.resource_mut::<Notices>().warning.take().is_some_and(|warning| warning.offer.is_some());
    if let Some(mut saves) = world.get_resource_mut::<Saves>().filter(|_| was_offer) {
        saves.instead_of = None;
    }
}

/// Saves this game, and asks for another in its place.
pub fn switch(world: &mut World, request: LoadRequest) {
    if world.contains_resource::<Saves>() && save_now(world).is_ok() {
        world.resource_mut::<Edits>().request = Some(request);
    }
}
