//! Where an extension meets the window: its controls, what it adds to the scene, and its HUD.

use bevy::prelude::*;
use bevy_egui::egui;

use crate::{
    controls::{Action, Confirmation, Seat},
    extensions,
    hud::{Board, Hud},
    rules::Rules,
    scene::{Manner, Pose, Sketch, Stage},
    sim::{Game, Own, UnitView},
};

/// It stands in for the Baseline's selection, camera keys, marks and panels. Pause and speed, notes,
/// replays, alerts and edits stay the core's.
pub trait Front: Sync {
    fn install(&self, app: &mut App);
    fn keys(&self) -> Vec<(Action, KeyCode)>;
    /// A key, or a button over the world, has gone down. True if that is dealt with.
    fn press(&self, world: &mut World, action: Action) -> bool;
    /// One of its own [`Command`](crate::controls::Command)s.
    fn perform(&self, _: &mut World, _: &Own) {}
    /// Each key or gesture, and what it does.
    fn help(&self, hud: &Hud) -> Vec<(String, String)>;

    /// It waits for its player, who so has no use for pause and speed.
    fn has_turns(&self) -> bool {
        false
    }

    /// What to ask before one of its orders is given.
    fn question(&self, _: Game, _: &Own) -> Option<Confirmation> {
        None
    }

    /// A flat extension has none.
    fn staging(&self) -> Option<&dyn Staging> {
        None
    }

    /// Draws its panels, and gives the room that is left for sheets and alerts.
    fn panels(&self, hud: &Hud) -> egui::Rect;
    /// Draws its own sheets from the top of that room, and gives where they end.
    fn sheets(&self, hud: &Hud, room: egui::Rect) -> f32;
    /// Draws what lies on the world.
    fn labels(&self, board: &mut Board);
}

/// What an extension adds to the scene.
pub trait Staging {
    fn manner(&self, stage: Stage, unit: &UnitView) -> Manner;
    /// Draws its marks and effects, and gives what stands in the world beside units and Buildings.
    fn stage(&self, stage: Stage, sketch: &mut Sketch) -> Vec<Pose>;
}

pub fn front_of(world: &World) -> Option<&'static dyn Front> {
    extensions::front_for(world.resource::<Rules>())
}

pub fn offers_pace(world: &World) -> bool {
    *world.resource::<Seat>() != Seat::Player || !front_of(world).is_some_and(Front::has_turns)
}
