//! Keeps a recording and a log of each game played. If they cannot be written, play goes on, and a failed
//! recording is reported to the player.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
};

use bevy::prelude::*;

use super::{
    Frame, Notices, Pace, Warning, controls,
    controls::{Command, PlayerRole, Sheet, Sheets},
    questionnaire,
    selection::{Aiming, Selection},
};
use crate::{
    platform::{crash::CrashFiles, terminal, user_data},
    playback::{BY_HAND, RecordWallClock, RecordedEvent, Recorder, Rulebook, Scenario, Session, narration::log_line},
    sim::{Entry, Fact},
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Opener(|path| open::that_detached(path)));
    app.add_systems(Update, write_log.run_if(resource_exists::<Archive>).in_set(Frame::ReadJournal));
    app.add_systems(Update, show_end.run_if(has_just_ended).after(Frame::Controls).before(Frame::ReadJournal));
    let is_written = |report: Option<Res<ReportInProgress>>| report.is_some_and(|report| report.0.is_finished());
    app.add_systems(Update, tell_of_report.run_if(is_written).before(Frame::Controls));
    let is_recording = resource_exists::<Recorder>;
    let is_played = resource_equals(PlayerRole::Player);
    app.add_systems(
        Last,
        (note_pace.run_if(is_played), end.run_if(on_event::<AppExit>), tell_failure).chain().run_if(is_recording),
    );
}

/// While this resource exists, every game played in the window is recorded.
#[derive(Resource)]
pub struct Archive {
    folder: Option<PathBuf>,
    log: Option<File>,
    /// The file that this game is recorded to.
    recording: Option<PathBuf>,
}

/// Writes the report of a recording, and returns the page's path. Reports are a layer above the window.
#[derive(Resource, Clone, Copy)]
pub struct ReportWriter(pub fn(&Path, StillPlaying) -> Result<PathBuf, String>);

/// Whether a recording lacks its end only because the game goes on.
pub struct StillPlaying(pub bool);

/// Shows a page or a folder in the system's program for it.
#[derive(Resource, Clone, Copy)]
pub struct Opener(pub fn(&Path) -> io::Result<()>);

impl Archive {
    /// Records to `folder`, or by default to the user's data folder.
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, log: None, recording: None }
    }

    /// The file that the running game is recorded to.
    pub fn recording(world: &World) -> Option<PathBuf> {
        world.get_resource::<Self>()?.recording.clone()
    }

    pub fn can_report(world: &World) -> bool {
        world.contains_resource::<ReportWriter>() && Self::recording(world).is_some()
    }

    /// Starts the recording of a fresh game.
    pub fn begin(world: &mut World, rulebook: &Rulebook) {
        let Some(mut archive) = world.get_resource_mut::<Self>() else { return };
        archive.log = None;
        archive.recording = None;
        CrashFiles { recording: None, log: None }.announce();
        let folder = archive.folder.clone().map_or_else(|| user_data::folder(user_data::RECORDINGS), Ok);
        match folder.and_then(|folder| user_data::create_in(&folder, user_data::RECORDING_EXTENSION)) {
            Ok((path, file)) => {
                let log = path.with_extension("log");
                archive.log = File::options().append(true).create(true).open(&log).ok();
                archive.recording = Some(path.clone());
                CrashFiles { recording: Some(path.clone()), log: Some(log) }.announce();
                terminal::in_background(move || _ = writeln!(terminal::stderr(), "Recording to {}", path.display()));
                let recorder = Recorder::new(file, rulebook, world.resource(), BY_HAND, RecordWallClock::Yes);
                world.insert_resource(recorder);
            }
            Err(error) => world.resource_mut::<Notices>().warn(format!("This game is not being recorded: {error}.")),
        }
    }
}

fn write_log(scenario: Res<Scenario>, mut entries: EventReader<Entry>, mut archive: ResMut<Archive>) {
    let lines: String = entries.read().filter_map(|entry| log_line(&scenario, entry)).map(|line| line + "\n").collect();
    // A log that fails is dropped silently: the recording is on the same disk, and reports its own failure.
    archive.log.take_if(|log| terminal::as_text(log).write_all(lines.as_bytes()).is_err());
}

fn note_pace(world: &mut World, mut noted: Local<Pace>) {
    let Pace { paused, speed } = *world.resource();
    let pace @ Pace { paused, .. } = Pace { paused: paused || world.resource::<Sheets>().pauses_game(), speed };
    if world.is_resource_added::<Recorder>() {
        *noted = Pace::default();
    }
    if std::mem::replace(&mut *noted, pace) != pace {
        Session::in_window(world).note(RecordedEvent::Pace { paused, speed });
    }
}

pub(super) fn end(world: &mut World) {
    controls::carry_out(world, Command::CloseNote);
    questionnaire::record(world);
    Session::in_window(world).end();
}

/// A report that is being written, which takes some seconds. It gives what to tell the player.
#[derive(Resource)]
struct ReportInProgress(JoinHandle<String>);

pub(super) fn open_report(world: &mut World, recording: PathBuf) {
    let Some(&ReportWriter(write)) = world.get_resource() else { return };
    let Opener(open) = *world.resource();
    let still_playing = StillPlaying(Archive::recording(world).as_ref() == Some(&recording));
    if world.contains_resource::<ReportInProgress>() {
        return;
    }
    world.insert_resource(ReportInProgress(thread::spawn(move || match write(&recording, still_playing) {
        Ok(page) if open(&page).is_ok() => format!("The report is in {}.", page.display()),
        Ok(page) => format!("No browser would open the report. It is in {}.", page.display()),
        Err(cause) => format!("The report could not be written: {cause}."),
    })));
    world.resource_mut::<Notices>().warning =
        Some(Warning { text: "The report is being written.".into(), offer: None });
}

fn tell_of_report(world: &mut World) {
    let text = world.remove_resource::<ReportInProgress>().and_then(|report| report.0.join().ok());
    world.resource_mut::<Notices>().warning = text.map(|text| Warning { text, offer: None });
}

/// Ends the recording of a game that has just been won or lost, and shows the result.
fn show_end(world: &mut World) {
    end(world);
    world.resource_mut::<Aiming>().0 = None;
    world.resource_mut::<Selection>().focus = None;
    *world.resource_mut::<Sheets>() = Sheets { open: Some(Sheet::End), ..default() };
}

fn has_just_ended(mut entries: EventReader<Entry>) -> bool {
    entries.read().any(|entry| matches!(entry.fact, Fact::Ended { .. }))
}

fn tell_failure(world: &mut World) {
    if let Some(error) = world.resource_mut::<Recorder>().take_failure() {
        world.remove_resource::<Recorder>();
        world.resource_mut::<Notices>().warn(format!("The recording has stopped, and play goes on: {error}."));
    }
}
