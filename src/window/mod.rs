//! The game in a window: the simulation, with controls, a scene and a HUD around it.

mod pace;
mod recent;
mod startup;

use bevy::prelude::*;

pub(crate) use pace::{Moment, Pace, Piloted, SPEEDS};
pub(crate) use recent::Recent;
pub(crate) use startup::{Graphics, SIZE, open};

use crate::{controls, hud, rules::Scenario, sim};

/// The steps of each frame, after its ticks have run.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Frame {
    /// Input becomes orders.
    Controls,
    /// The journal becomes events.
    Relay,
    /// The log and other histories take them in.
    Remember,
    Scene,
    Hud,
}

/// All of the game that needs no display. Tests drive this with the real input events.
pub(crate) fn playable(scenario: Scenario) -> impl Fn(&mut App) + Send + Sync {
    move |app| {
        app.insert_resource(scenario.looks.clone())
            .configure_sets(Update, (Frame::Controls, Frame::Relay, Frame::Remember, Frame::Scene, Frame::Hud).chain())
            .add_plugins((
                sim::plugin(scenario.rules.clone()),
                pace::plugin,
                recent::plugin,
                controls::plugin,
                hud::plugin,
            ));
    }
}
