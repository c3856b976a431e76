//! The one list of games, and the assembly of a windowed app.

mod background;
mod emblem;
pub mod placement;
mod window;

use bevy::app::App;

pub use self::{
    background::{FullSpeed, Minimised},
    window::{Graphics, SIZE, open},
};
use crate::{
    games::{campaign, depths, strategy},
    playback::{GameType, Scenario},
};

pub static GAMES: &[GameType] = &[strategy::GAME, campaign::GAME, depths::GAME];

/// The parts of a game that need no display. Tests drive them with real input events.
pub fn playable(scenario: Scenario) -> impl Fn(&mut App) + Send + Sync {
    move |app| {
        app.add_plugins((scenario.plugin(), scenario.game_type.ui));
    }
}
