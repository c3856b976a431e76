//! What the HUD says of the program, rather than of the game.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::platform::terminal;

#[derive(Resource, Default)]
pub struct Notices {
    /// About whatever plays in the player's place.
    pub banner: Option<String>,
    /// It stays until it is closed.
    pub warning: Option<Warning>,
}

pub struct Warning {
    pub text: String,
    /// A save that a button beside the text resumes.
    pub offer: Option<PathBuf>,
}

impl Notices {
    /// Tells the terminal too.
    pub fn warn(&mut self, text: String) {
        self.warning = Some(Warning { text: text.clone(), offer: None });
        terminal::in_background(|| terminal::warn(text));
    }
}
