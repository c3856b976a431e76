//! The game in a window: the simulation, with controls, a scene and a HUD around it.

mod archive;
mod background;
mod closing;
mod debrief;
mod edits;
mod emblem;
mod front;
mod notices;
mod pace;
pub mod placement;
mod recent;
mod replay;
mod restart;
pub mod saves;
mod startup;

pub use archive::Archive;
pub use background::{FullSpeed, Minimised};
use bevy::prelude::*;
pub use closing::UNSAVED;
pub use debrief::{Debrief, FightReport};
pub use edits::{Edit, EditWatch, Edits};
pub use front::{Front, Staging, front_of, offers_pace};
pub use notices::{Notices, Warning};
pub use pace::{Moment, Pace, Piloted, SPEEDS};
pub use recent::{Aged, Recent};
pub use replay::{Jumped, Replay};
pub use restart::{ResetOnRestart, Resets, Restart};
pub use saves::{Saves, Wish};
pub use startup::{Graphics, SIZE, open};

use crate::{controls, hud, playback::save, rules::Scenario, sim};

/// The steps of each frame, after its ticks have run.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub enum Frame {
    /// Input becomes orders.
    Controls,
    /// The log and other histories take in the journal's entries.
    Remember,
    Scene,
    Hud,
}

/// All of the game that needs no display. Tests drive this with the real input events.
pub fn playable(scenario: Scenario) -> impl Fn(&mut App) + Send + Sync {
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
                closing::plugin,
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
