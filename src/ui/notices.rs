//! HUD messages about the program, rather than the game.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::platform::terminal;

#[derive(Resource, Default)]
pub struct Notices {
    /// A line about the bot, script or benchmark that is playing in the player's place.
    pub banner: Option<String>,
    /// A warning, which stays until it is closed.
    pub warning: Option<Warning>,
}

pub struct Warning {
    pub text: String,
    /// A save that a button beside the text resumes.
    pub offer: Option<PathBuf>,
}

impl Notices {
    /// Shows a warning in the HUD, and prints it to the terminal.
    pub fn warn(&mut self, text: String) {
        self.warning = Some(Warning { text: text.clone(), offer: None });
        terminal::in_background(|| terminal::warn(text));
    }
}
