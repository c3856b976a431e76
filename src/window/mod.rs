//! The game in a window: the simulation, with controls, a scene and a HUD around it.

mod archive;
mod debrief;
mod edits;
mod emblem;
mod front;
mod pace;
mod recent;
mod replay;
mod restart;
pub(crate) mod saves;
mod startup;

pub(crate) use archive::Archive;
use bevy::prelude::*;
pub(crate) use debrief::{Debrief, FightReport};
pub(crate) use edits::{Edit, EditWatch, Edits};
pub(crate) use front::{Front, Staging, front_of, offers_pace};
pub(crate) use pace::{Moment, Pace, Piloted, SPEEDS};
pub(crate) use recent::{Aged, Recent};
pub(crate) use replay::{Jumped, Replay};
pub(crate) use restart::{ResetOnRestart, Resets, Restart};
pub(crate) use saves::{Saves, Wish};
pub(crate) use startup::{Graphics, SIZE, open};

use crate::{controls, hud, playback::save, rules::Scenario, sim};

/// The steps of each frame, after its ticks have run.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Frame {
    /// Input becomes orders.
    Controls,
    /// The log and other histories take in the journal's entries.
    Remember,
    Scene,
    Hud,
}

/// What the HUD says of the program, rather than of the game.
#[derive(Resource, Default)]
pub(crate) struct Notices {
    /// About whatever plays in the player's place.
    pub(crate) banner: Option<String>,
    /// It stays until it is closed.
    pub(crate) warning: Option<String>,
}

/// All of the game that needs no display. Tests drive this with the real input events.
pub(crate) fn playable(scenario: Scenario) -> impl Fn(&mut App) + Send + Sync {
    move |app| {
        app.insert_resource(scenario.looks.clone())
            .init_resource::<Notices>()
            .add_event::<Jumped>()
            .configure_sets(Update, (Frame::Controls, Frame::Remember, Frame::Scene, Frame::Hud).chain())
            .add_plugins((
                sim::plugin(scenario.rules.clone()),
                |app: &mut App| save::resume(app.world_mut()),
                pace::plugin,
                saves::plugin,
                recent::plugin,
                archive::plugin,
                debrief::plugin,
                edits::plugin,
                controls::plugin,
                hud::plugin,
            ));
        front_of(app.world()).into_iter().for_each(|front| front.install(app));
    }
}
