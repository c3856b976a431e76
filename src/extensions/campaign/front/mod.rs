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
    controls::Action,
    hud::{Board, Hud, theme::color32},
    scene::{Manner, Pose, Sketch, Stage},
    sim::{Own, UnitView},
    window::{Aged, Front, Moment, Recent, Staging},
};

pub struct CampaignFront;

impl Front for CampaignFront {
    fn install(&self, app: &mut App) {
        app.add_plugins((controls::plugin, scene::plugin));
    }

    fn keys(&self) -> Vec<(Action, KeyCode)> {
        controls::keys()
    }

    fn press(&self, world: &mut World, action: Action) -> bool {
        controls::press(world, action)
    }

    fn perform(&self, world: &mut World, command: &Own) {
        command.get().into_iter().for_each(|&gesture| controls::perform(world, gesture));
    }

    fn help(&self, hud: &Hud) -> Vec<(String, String)> {
        controls::help(hud.bindings, View::of(hud.game))
    }

    fn staging(&self) -> Option<&dyn Staging> {
        Some(self)
    }

    fn panels(&self, hud: &Hud) -> egui::Rect {
        hud::panels(hud)
    }

    fn sheets(&self, hud: &Hud, room: egui::Rect) -> f32 {
        hud::pages(hud, room)
    }

    fn labels(&self, board: &mut Board) {
        hud::labels(board);
    }
}

impl Staging for CampaignFront {
    fn manner(&self, stage: Stage, unit: &UnitView) -> Manner {
        scene::manner(stage, unit)
    }

    fn stage(&self, stage: Stage, sketch: &mut Sketch) -> Vec<Pose> {
        scene::draw(stage, sketch)
    }
}

/// Of what foes do. Hers is in the colour of her material.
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
