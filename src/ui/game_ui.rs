//! What a game puts in its window: its controls, what it adds to the scene, and its HUD.

use bevy::prelude::*;
use bevy_egui::egui;

use super::{
    controls,
    controls::{Action, Confirmation, PlayerRole},
    hud::{Alerts, Help, Hud},
    scene::{Pose, Sketch, Stage, UnitLook},
};
use crate::sim::{Custom, Game, Rules, UnitView};

/// Pause and speed, notes, replays, alerts and edits are the same in every game, and are no part of this.
pub trait GameUi: Sync {
    fn keys(&self, rules: &Rules) -> Vec<(Action, KeyCode)>;

    /// A key, or a button over the world, has gone down. True if that is dealt with.
    fn press(&self, _: &mut World, _: Action) -> bool {
        false
    }

    /// A mouse button has gone down or up. Unless the game has drags, going down is a press.
    fn on_button(&self, world: &mut World, action: Action, is_down: bool) {
        controls::press_on_world(world, action, is_down);
    }

    /// One of its own [`Command`](controls::Command)s.
    fn perform(&self, _: &mut World, _: &Custom) {}

    /// Its part of the controls sheet.
    fn help(&self, hud: &Hud) -> Help;

    /// It waits for its player, who so has no use for pause and speed.
    fn has_turns(&self) -> bool {
        false
    }

    /// What to ask before one of its orders is given.
    fn question(&self, _: Game, _: &Custom) -> Option<Confirmation> {
        None
    }

    /// A flat game has none.
    fn game_scene(&self) -> Option<&dyn GameScene> {
        None
    }

    /// Draws its panels, and gives the room that is left for sheets and alerts.
    fn panels(&self, hud: &Hud) -> egui::Rect;

    /// Draws its own sheets from the top of that room, and gives where they end.
    fn sheets(&self, _: &Hud, room: egui::Rect) -> f32 {
        room.top()
    }

    /// Adds its own alerts.
    fn alerts(&self, _: &mut Alerts) {}

    /// What the popup of a completed Quest adds.
    fn after_quest(&self) -> &str {
        ""
    }

    /// Draws what lies on the world.
    fn labels(&self, hud: &Hud);
}

/// What a game adds to the scene.
pub trait GameScene {
    fn unit_look(&self, stage: Stage, unit: &UnitView) -> UnitLook;
    /// Draws its marks and effects, and gives what stands in the world beside units and Buildings.
    fn draw(&self, stage: Stage, sketch: &mut Sketch) -> Vec<Pose>;
}

#[derive(Resource)]
pub(super) struct CurrentUi(pub(super) &'static dyn GameUi);

pub fn game_ui_of(world: &World) -> &'static dyn GameUi {
    world.resource::<CurrentUi>().0
}

pub fn offers_pace(world: &World) -> bool {
    *world.resource::<PlayerRole>() != PlayerRole::Player || !game_ui_of(world).has_turns()
}
