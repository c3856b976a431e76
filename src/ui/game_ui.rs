//! What a game puts in its window: its controls, what it adds to the scene, and its HUD.

use bevy::prelude::*;
use bevy_egui::egui;

use super::{
    controls,
    controls::{Action, Confirmation, Control, PlayerRole},
    hud::{Alerts, Help, Hud},
    scene::{Pose, SceneContext, Sketch, UnitLook},
};
use crate::sim::{Custom, Game, QuestId, Rules, UnitView};

/// A game's own UI. Pause and speed, notes, replays, alerts and edits are shared by every game, and are not part of it.
pub trait GameUi: Sync {
    /// The game's controls, with their usual keys.
    fn keys(&self, rules: &Rules) -> Vec<Control>;

    /// Called when a key is pressed, or a mouse button over the world. Returns true if the game handled it.
    fn press(&self, _: &mut World, _: Action) -> bool {
        false
    }

    /// Called when a mouse button goes down or up. By default, going down over the world calls `press`.
    fn on_button(&self, world: &mut World, action: Action, is_down: bool) {
        controls::press_on_world(world, action, is_down);
    }

    /// Carries out a game-specific [`Command`](controls::Command).
    fn perform(&self, _: &mut World, _: &Custom) {}

    /// The game's part of the controls sheet.
    fn help(&self, hud: &Hud) -> Help;

    /// Whether the game is turn-based. If so, the player gets no pause or speed controls.
    fn has_turns(&self) -> bool {
        false
    }

    /// The confirmation to ask for before a game-specific order is given, if any.
    fn question(&self, _: &World, _: &Custom) -> Option<Confirmation> {
        None
    }

    /// The game's additions to the 3D scene. `None` for a 2D game.
    fn game_scene(&self) -> Option<&dyn GameScene> {
        None
    }

    /// Draws the game's panels, and returns the area left for sheets and alerts.
    fn panels(&self, hud: &Hud) -> egui::Rect;

    /// Draws the game's own sheets from the top of `room`, and returns the y at which they end.
    fn sheets(&self, _: &Hud, room: egui::Rect) -> f32 {
        room.top()
    }

    /// Draws the game's own choices in the menu, under its name.
    fn menu_rows(&self, _: &Hud, _: &mut egui::Ui) {}

    /// Adds the game's own alerts.
    fn alerts(&self, _: &mut Alerts) {}

    /// Text appended to the popup of a completed Quest.
    fn after_quest(&self, _: Game, _: QuestId) -> String {
        String::new()
    }

    /// Draws the labels that overlay the world.
    fn labels(&self, hud: &Hud);
}

/// What a game adds to the scene.
pub trait GameScene {
    fn unit_look(&self, context: SceneContext, unit: &UnitView) -> UnitLook;
    /// Draws the game's marks and effects, and returns the models to show besides units and Buildings.
    fn draw(&self, context: SceneContext, sketch: &mut Sketch) -> Vec<Pose>;
}

#[derive(Resource)]
pub(super) struct CurrentUi(pub(super) &'static dyn GameUi);

pub fn game_ui_of(world: &World) -> &'static dyn GameUi {
    world.resource::<CurrentUi>().0
}

pub fn offers_pace(world: &World) -> bool {
    *world.resource::<PlayerRole>() != PlayerRole::Player || !game_ui_of(world).has_turns()
}
