//! What the menu does that could lose something, and the question that comes first.

use std::{
    path::{Path, PathBuf},
    sync::PoisonError,
};

use bevy::prelude::*;

use super::{Choice, KEPT_RECORDINGS, Menu, Page, recordings, show, tell};
use crate::{
    data::{TICKS_PER_SECOND, Ticks, files::BadInput},
    playback::{Games, Played, Recording, Rulebook, StartState, save},
    sim::Game,
    ui::{
        Archive, LoadRequest, Replay, Saves, Settings,
        controls::{self, Answer, Command, Confirmation, Sheets},
        saves,
    },
};

/// A game with no order that is shorter than this was only passed through, on the way to another.
const GLANCE: Ticks = Ticks(60 * TICKS_PER_SECOND);

/// A way to start the program.
#[derive(Debug, Clone, PartialEq)]
pub enum Launch {
    /// With no `save`, a game that keeps saves resumes its latest.
    Play {
        choice: Choice,
        save: Option<PathBuf>,
    },
    Watch(PathBuf),
    Gate {
        seconds: Option<u64>,
    },
}

/// What the player left a window for, and their settings as they left it.
pub struct Departure {
    pub launch: Launch,
    pub settings: Settings,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Deed {
    Restart,
    Launch(Launch),
    Quit,
    ClearRecordings,
}

impl Launch {
    /// Finds out now whether it would start, while there is still a window to say so in.
    fn check(&self, games: Games) -> Result<(), BadInput> {
        match self {
            Self::Play { choice, save } => {
                let mut rulebook = Rulebook::open(games, &choice.scenario, choice.tuning.as_deref())?;
                if let Some(saved) = save.as_deref().map(save::read).transpose()? {
                    rulebook.source.start = StartState { seed: saved.seed, saved: Some(saved) };
                }
                rulebook.load().map(drop)
            }
            Self::Watch(recording) => Recording::read(games, recording).map(drop),
            Self::Gate { .. } => Ok(()),
        }
    }
}

pub(super) fn ask_or_carry_out(world: &mut World, deed: Deed) {
    if let Deed::Launch(launch) = &deed
        && let Err(fault) = launch.check(world.resource::<Menu>().games)
    {
        return tell(world, format!("That cannot start. {fault}"));
    }
    let (question, yes) = match deed {
        Deed::Restart => ("Start again?", "Start again"),
        Deed::Launch(_) => ("Leave this game?", "Leave it"),
        Deed::Quit => ("Quit?", "Quit anyway"),
        Deed::ClearRecordings => ("Clear old recordings?", "Delete them"),
    };
    match loss(world, &deed) {
        Some(loss) => {
            let question = Confirmation { answer: Answer::Menu(deed), question: question.into(), loss, yes };
            world.resource_mut::<Sheets>().question = Some(question);
        }
        None => carry_out(world, deed),
    }
}

/// What `deed` would lose, if anything. A game that keeps saves is saved first.
fn loss(world: &mut World, deed: &Deed) -> Option<String> {
    if *deed == Deed::ClearRecordings {
        let count = old_recordings(world).len();
        return (count > 0).then(|| {
            format!(
                "{} would be deleted for good. The newest {KEPT_RECORDINGS} stay, and so do all that hold your notes or answers.",
                recordings_in_words(count)
            )
        });
    }
    if let Err(cause) = saves::save_now(world) {
        return Some(format!("{cause} All play since the last save would be lost."));
    }
    let is_played = world.resource::<Played>().0 && !world.contains_resource::<Replay>();
    let is_under_way = Game::of(world).over().is_none();
    match world.get_resource::<Saves>() {
        None if is_played && is_under_way => {
            let recording = Archive::recording(world).map_or("", |_| " Its recording stays.");
            Some(format!("This scenario keeps no saves, so the game cannot be taken up again.{recording}"))
        }
        Some(saves) if *deed == Deed::Restart && is_under_way && saves.path().is_some() => {
            Some("A new game begins. This one is saved, and stays under Saves.".into())
        }
        _ => None,
    }
}

fn recordings_in_words(count: usize) -> String {
    format!("{count} recording{}", if count == 1 { "" } else { "s" })
}

fn old_recordings(world: &World) -> Vec<PathBuf> {
    let menu = world.resource::<Menu>();
    let watched = if let Launch::Watch(path) = &menu.running { Some(path.clone()) } else { None };
    recordings::old(&menu.data, watched.or_else(|| Archive::recording(world)).as_deref())
}

pub fn carry_out(world: &mut World, deed: Deed) {
    match deed {
        Deed::Restart => {
            world.resource_mut::<Sheets>().open = None;
            let command =
                if world.contains_resource::<Replay>() { Command::Seek(Ticks::ZERO) } else { Command::PlayAgain };
            controls::carry_out(world, command);
        }
        Deed::Launch(Launch::Play { choice, save: Some(save) })
            if world.resource::<Menu>().playing() == Some(&choice) && is_other_save(world, &save) =>
        {
            saves::switch(world, LoadRequest::File(save));
        }
        Deed::Launch(launch) => {
            let departure = Departure { launch, settings: world.resource::<Settings>().clone() };
            forget_glance(world, &departure.launch);
            *world.resource::<Menu>().departure.lock().unwrap_or_else(PoisonError::into_inner) = Some(departure);
            world.send_event(AppExit::Success);
        }
        Deed::Quit => _ = world.send_event(AppExit::Success),
        Deed::ClearRecordings => {
            let old = old_recordings(world);
            let failures: Vec<_> = old.iter().filter_map(|path| recordings::delete(path).err()).collect();
            let deleted = format!("Deleted {}.", recordings_in_words(old.len() - failures.len()));
            show(world, Page::Recordings);
            let outcome = match failures.first() {
                Some(error) => format!("{deleted} {} could not be: {error}.", failures.len()),
                None if old.is_empty() => "No recording is old enough to clear.".into(),
                None => deleted,
            };
            tell(world, outcome);
        }
    }
}

/// Whether this window can take up `save` itself.
fn is_other_save(world: &World, save: &Path) -> bool {
    world.get_resource::<Saves>().is_some_and(|saves| saves.path().as_deref() != Some(save))
}

/// Every start opens a game, and records it. Those that were only a way to the menu would bury the real ones.
fn forget_glance(world: &World, launch: &Launch) {
    let Some(recording) = Archive::recording(world) else { return };
    let is_glance = !world.resource::<Played>().0 && Game::of(world).now() < GLANCE;
    if is_glance && *launch != Launch::Watch(recording.clone()) && recordings::has_no_writing(&recording) {
        // One that stays does no harm.
        _ = recordings::delete(&recording);
    }
}
