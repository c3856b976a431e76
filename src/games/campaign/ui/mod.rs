//! The campaign in a window: its controls, its part of the scene, and its HUD.

mod controls;
mod hud;
mod scene;

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32};

use super::{
    rules::Element,
    sim::{Event, View},
};
use crate::{
    sim::{Custom, Rules, UnitView},
    ui,
    ui::{
        Aged, GameScene, GameUi, Moment, Recent,
        controls::{Action, Confirmation, Control, press_on_world},
        hud::{Help, Hud, LabelLayer},
        scene::{Pose, SceneContext, Sketch, UnitLook},
        theme::color32,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(ui::plugin(&CampaignUi));
    app.add_plugins((controls::plugin, scene::plugin));
}

struct CampaignUi;

impl GameUi for CampaignUi {
    fn keys(&self, _: &Rules) -> Vec<Control> {
        controls::keys()
    }

    fn press(&self, world: &mut World, action: Action) -> bool {
        controls::press(world, action)
    }

    /// Both buttons do the same.
    fn on_button(&self, world: &mut World, _: Action, is_down: bool) {
        press_on_world(world, Action::Order, is_down);
    }

    fn question(&self, world: &World, order: &Custom) -> Option<Confirmation> {
        controls::question(world, *order.get()?)
    }

    fn perform(&self, world: &mut World, command: &Custom) {
        if let Some(&ui_action) = command.get() {
            controls::perform(world, ui_action);
        }
    }

    fn help(&self, hud: &Hud) -> Help {
        let play = controls::help(hud.bindings, View::of(hud.game));
        Help { title: "Play", play, view: vec![Help::line("Wheel", "Zoom")] }
    }

    fn game_scene(&self) -> Option<&dyn GameScene> {
        Some(self)
    }

    fn panels(&self, hud: &Hud) -> egui::Rect {
        hud::panels(hud)
    }

    fn sheets(&self, hud: &Hud, room: egui::Rect) -> f32 {
        hud::pages(hud, room)
    }

    fn menu_rows(&self, hud: &Hud, ui: &mut egui::Ui) {
        hud::difficulties(hud, ui);
    }

    fn labels(&self, hud: &Hud) {
        hud::labels(&mut LabelLayer::of(hud));
    }
}

impl GameScene for CampaignUi {
    fn unit_look(&self, context: SceneContext, unit: &UnitView) -> UnitLook {
        scene::unit_look(context, unit)
    }

    fn draw(&self, context: SceneContext, sketch: &mut Sketch) -> Vec<Pose> {
        scene::draw(context, sketch)
    }
}

/// The colour of an enemy's attack. The hero's attacks have the colour of the attuned material.
fn color_of(element: Element) -> Color32 {
    match element {
        Element::Physical => Color32::from_rgb(0xFF, 0x5A, 0x3C),
        Element::Divine => Color32::from_rgb(0xFF, 0xE9, 0xA0),
        Element::Umbral => Color32::from_rgb(0xC9, 0x6B, 0xFF),
    }
}

/// The campaign's own recent facts, oldest first.
fn events(recent: &Recent, moment: Moment) -> impl DoubleEndedIterator<Item = (&Event, Aged<'_>)> {
    recent.facts(moment).filter_map(|aged| Some((Event::of(aged.fact)?, aged)))
}
