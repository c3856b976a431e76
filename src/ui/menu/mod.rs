//! The menu: all that would otherwise need a command line. `hud/menu/` draws it.
//!
//! Another game is other plugins, and an app cannot lose a plugin. So the menu switches by ending this program with a
//! [`Launch`], and the command line starts that.

mod catalogue;
mod gate;
mod leaving;
mod recordings;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use bevy::{input::keyboard::KeyboardInput, prelude::*};

pub use self::{
    catalogue::{Choice, ListedGame, ListedSave, Variant},
    gate::GateSummary,
    leaving::{Deed, Departure, Launch, carry_out},
    recordings::{KEPT_RECORDINGS, ListedRecording},
};
use super::{
    Notices, Opener, Saves, Settings, archive,
    controls::{
        Action, Command, Sheet, Sheets, perform as perform_command,
        remapping::{self, KeySlot},
    },
    saves,
    selection::Aiming,
    sound,
};
use crate::playback::Games;

/// Only a window that a person plays in, or watches a replay in, has this resource.
#[derive(Resource)]
pub struct Menu {
    games: Games,
    /// The user's data folder.
    data: PathBuf,
    /// What this window was started as.
    pub running: Launch,
    /// Shared, since the app is gone by the time that it is read.
    departure: Arc<Mutex<Option<Departure>>>,
    pub page: Page,
    /// The key that the next press replaces.
    pub awaits_key: Option<KeySlot>,
    /// What came of the last thing that was done here.
    pub outcome: Option<String>,
    // Each list is read from the disk as its page opens.
    pub catalogue: Vec<ListedGame>,
    pub saves: Vec<ListedSave>,
    pub recordings: Vec<ListedRecording>,
    pub gate_runs: Vec<(PathBuf, GateSummary)>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Page {
    Games,
    Saves,
    Recordings,
    Gate,
    Settings,
    Keys,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Request {
    Open,
    Close,
    Show(Page),
    /// Does it, after a question if anything would be lost.
    Do(Deed),
    Report(PathBuf),
    /// Makes an editable copy of this scenario, and opens its folder.
    Copy(PathBuf),
    /// Shows a page or a folder in the system's program for it.
    Reveal(PathBuf),
    Change(Settings),
    /// Plays a sound, to judge the volume by.
    TrySound,
    AwaitKey(KeySlot),
    ResetKey(usize),
    ResetKeys,
}

impl From<Request> for Command {
    fn from(request: Request) -> Self {
        Self::Menu(request)
    }
}

impl From<Launch> for Command {
    fn from(launch: Launch) -> Self {
        Request::Do(Deed::Launch(launch)).into()
    }
}

impl Menu {
    pub fn new(games: Games, data: PathBuf, running: Launch) -> Self {
        Self {
            games,
            data,
            running,
            departure: default(),
            page: Page::Games,
            awaits_key: None,
            outcome: None,
            catalogue: Vec::new(),
            saves: Vec::new(),
            recordings: Vec::new(),
            gate_runs: Vec::new(),
        }
    }

    /// Returns a function that says, once the app has ended, what the player left it for.
    pub fn departure(&self) -> impl Fn() -> Option<Departure> + use<> {
        let departure = self.departure.clone();
        move || departure.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    pub fn data(&self) -> &Path {
        &self.data
    }

    /// The scenario and tuning that are being played. `None` in a replay.
    pub fn playing(&self) -> Option<&Choice> {
        if let Launch::Play { choice, .. } = &self.running { Some(choice) } else { None }
    }
}

pub fn perform(world: &mut World, request: Request) {
    let Some(mut menu) = world.get_resource_mut::<Menu>() else { return };
    menu.awaits_key = None;
    let page = menu.page;
    match request {
        Request::Open => show(world, page),
        Request::Close => world.resource_mut::<Sheets>().open = None,
        Request::Show(page) => show(world, page),
        Request::Do(deed) => leaving::ask_or_carry_out(world, deed),
        Request::Report(recording) => {
            menu.outcome = None;
            archive::open_report(world, recording);
        }
        Request::Copy(scenario) => match catalogue::copy(&menu, &scenario) {
            Ok(folder) => {
                show(world, Page::Games);
                let is_open = world.resource::<Opener>().0(&folder).is_ok();
                let opened = if is_open { ", which is now open" } else { "" };
                tell(
                    world,
                    format!("Your copy is in {}{opened}. Play it, and edit its files as it runs.", folder.display()),
                );
            }
            Err(error) => tell(world, format!("No copy was made: {error}.")),
        },
        Request::Reveal(path) => match world.resource::<Opener>().0(&path) {
            Ok(()) => tell(world, format!("Opened {}.", path.display())),
            Err(_) => tell(world, format!("No program would open {}.", path.display())),
        },
        Request::Change(settings) => *world.resource_mut() = settings,
        Request::TrySound => sound::play(world, "learn"),
        Request::AwaitKey(slot) => menu.awaits_key = Some(slot),
        Request::ResetKey(control) => {
            let outcome = remapping::reset(world, control);
            tell(world, outcome);
        }
        Request::ResetKeys => {
            let outcome = remapping::reset_all(world);
            tell(world, outcome);
        }
    }
}

fn tell(world: &mut World, outcome: String) {
    world.resource_mut::<Menu>().outcome = Some(outcome);
}

fn show(world: &mut World, page: Page) {
    world.resource_mut::<Aiming>().0 = None;
    let mut sheets = world.resource_mut::<Sheets>();
    sheets.open = Some(Sheet::Menu);
    sheets.question = None;
    if page == Page::Saves {
        // The list then has this game as it stands. A failure has already been shown to the player.
        _ = saves::save_now(world);
    }
    let own_save = world.get_resource::<Saves>().and_then(Saves::path);
    let menu = world.resource_mut::<Menu>().into_inner();
    menu.page = page;
    menu.outcome = None;
    match page {
        Page::Games => menu.catalogue = catalogue::games(menu),
        Page::Saves => menu.saves = catalogue::saves(menu, own_save.as_deref()),
        Page::Recordings => menu.recordings = recordings::newest(&menu.data),
        Page::Gate => menu.gate_runs = gate::runs(&menu.data),
        Page::Settings | Page::Keys => {}
    }
}

/// Takes each key that goes down while the menu is open. `action` is what it is bound to.
pub(super) fn on_key(world: &mut World, key: &KeyboardInput, action: Option<Action>) {
    let is_escape = key.key_code == KeyCode::Escape;
    if key.repeat {
        return;
    }
    if let Some(slot) = world.resource_mut::<Menu>().awaits_key.take() {
        let outcome = if is_escape { "The key is as it was.".into() } else { remapping::assign(world, slot, key) };
        return tell(world, outcome);
    }
    // Esc works here whatever it is bound to, so that there is always a way out.
    if is_escape || matches!(action, Some(Action::Close | Action::Menu)) {
        let mut sheets = world.resource_mut::<Sheets>();
        if sheets.question.take().is_none() {
            sheets.open = None;
        }
    } else if action == Some(Action::FullScreen) {
        perform_command(world, Command::ToggleFullScreen);
    }
}

/// The line at the foot of the menu: what came of the last request, or else the window's warning.
pub fn status(world: &World) -> Option<&str> {
    let warning = || world.resource::<Notices>().warning.as_ref().map(|warning| &*warning.text);
    world.resource::<Menu>().outcome.as_deref().or_else(warning)
}
