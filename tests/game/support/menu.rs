//! A window as a person's own start opens it: with a data folder, a recording, settings and the menu.

use std::{
    fs,
    path::{Path, PathBuf},
};

use testgame::internal::{
    app::GAMES,
    playback::Rulebook,
    ui::{
        Archive, Edits, LoadRequest, Menu, Notices, Opener, Saves,
        menu::{Choice, Launch},
        saves::saves_of,
        settings::SettingsFile,
    },
};

use super::Screen;

impl Screen {
    pub(crate) fn attended(scenario: &str, data: &Path) -> Self {
        let scenario = Path::new(scenario);
        let mut rulebook = Rulebook::open(GAMES, scenario, None).unwrap();
        let mut saves = Saves::in_folder(saves_of(data, GAMES, scenario, None).unwrap());
        let (loaded, _) = saves.open(&mut rulebook, &LoadRequest::Latest(None)).unwrap();
        let keeps_saves = loaded.game.save_format().is_some();
        let mut screen = Self::of(loaded);
        let (file, settings, warning) = SettingsFile::open(data);
        let world = screen.app.world_mut();
        if keeps_saves {
            world.insert_resource(saves);
        }
        world.insert_resource(file);
        world.insert_resource(settings);
        world.insert_resource(Archive::new(Some(data.join("recordings"))));
        Archive::begin(world, &rulebook);
        world.insert_resource(Edits::since(rulebook));
        if let Some(warning) = warning {
            world.resource_mut::<Notices>().warn(warning);
        }
        screen.with_menu(scenario, data).frames(3);
        screen
    }

    /// Whatever the menu opens gets a file beside it, named after it with `.opened`.
    pub(crate) fn with_menu(&mut self, scenario: impl AsRef<Path>, data: &Path) -> &mut Self {
        let running = Launch::Play { choice: Choice::new(GAMES, scenario.as_ref(), None), save: None };
        self.app
            .insert_resource(Menu::new(GAMES, PathBuf::from(data), running))
            .insert_resource(Opener(|path| fs::write(path.with_added_extension("opened"), "")));
        self
    }

    /// What the player has left the window for, if anything.
    pub(crate) fn departure(&self) -> Option<Launch> {
        self.app.world().resource::<Menu>().departure()().map(|departure| departure.launch)
    }
}
