//! Putting a game of the campaign or Depths down, and taking it up again.

use std::path::Path;

use bevy::prelude::*;
use testgame::internal::{
    playback::{Saved, StartState, headless, save},
    ui::{Edits, LoadRequest, Notices, Saves},
};

use super::{Sandbox, Scene, Screen};

pub(crate) fn through_a_file(game: &Sandbox) -> Saved {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.save");
    save::write(&path, &save::capture(game.game()).unwrap()).unwrap();
    save::read(&path).unwrap()
}

pub(crate) fn reloaded(scene: &Scene, saved: Saved) -> Sandbox {
    let mut rulebook = scene.rulebook().unwrap();
    rulebook.source.start = StartState { seed: saved.seed, saved: Some(saved) };
    Sandbox::around(headless(&rulebook.load().unwrap_or_else(|error| panic!("{error}"))))
}

impl Scene {
    /// A window, as a launch opens it.
    pub(crate) fn launch(&self, folder: impl AsRef<Path>, request: LoadRequest) -> Screen {
        let mut saves = Saves::in_folder(folder.as_ref().into());
        let mut rulebook = self.rulebook().unwrap();
        let (scenario, warning) = saves.open(&mut rulebook, &request).unwrap();
        let mut screen = Screen::of(scenario);
        screen
            .app
            .insert_resource(saves)
            .insert_resource(Edits::since(rulebook))
            .world_mut()
            .resource_mut::<Notices>()
            .warning = warning;
        screen
    }
}

pub(crate) fn quit(mut screen: Screen) -> String {
    screen.app.world_mut().send_event(AppExit::Success);
    screen.frames(1).snapshot().hash()
}
