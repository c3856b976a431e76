//! Depths in a window: its controls, the world in sprites, and its HUD.

mod controls;
mod hud;
mod walking;
mod world;

use bevy::prelude::*;
use bevy_egui::egui;

use super::sim::{Act, Event, View, depths_of};
use crate::{
    sim::{Custom, Game, Rules},
    ui,
    ui::{
        Frame, GameUi, ResetOnRestart,
        controls::{Action, Answer, Bindings, Confirmation, Control},
        hud::{Help, Hud, LabelLayer},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(ui::plugin(&DepthsUi));
    app.reset_on_restart::<walking::Walk>().reset_on_restart::<world::Glide>().add_systems(
        Update,
        (walking::go_on.after(Frame::Controls).before(Frame::ReadJournal), world::glide.in_set(Frame::Scene)),
    );
}

struct DepthsUi;

impl GameUi for DepthsUi {
    fn keys(&self, rules: &Rules) -> Vec<Control> {
        controls::keys(depths_of(rules))
    }

    fn press(&self, world: &mut World, action: Action) -> bool {
        controls::press(world, action)
    }

    fn perform(&self, world: &mut World, command: &Custom) {
        if let Some(&order) = command.get() {
            walking::obey(world, order);
        }
    }

    fn help(&self, hud: &Hud) -> Help {
        Help { title: "Play", play: controls::help(hud.bindings, depths_of(hud.game.rules)), view: Vec::new() }
    }

    fn has_turns(&self) -> bool {
        true
    }

    fn question(&self, world: &World, order: &Custom) -> Option<Confirmation> {
        let [yes, no] = [controls::PROCEED, Action::Close].map(|action| Bindings::of(world).label(action));
        let view = View::of(Game::of(world));
        let dive = view.under_way().filter(|_| order.get() == Some(&Act::Leave))?;
        Some(Confirmation {
            answer: Answer::Give(Act::Leave.into()),
            question: format!("Leave Tier {}?", dive.tier.number()),
            loss: format!(
                "The {} of this dive will be lost. {} {yes} leaves, and {no} stays.",
                dive.carried(),
                hud::potions_on_leaving(view)
            ),
            yes: "Leave the Tier",
        })
    }

    fn panels(&self, hud: &Hud) -> egui::Rect {
        hud::panels(hud)
    }

    fn sheets(&self, hud: &Hud, room: egui::Rect) -> f32 {
        hud::pages(hud, room)
    }

    fn labels(&self, hud: &Hud) {
        world::paint(&mut LabelLayer::of(hud));
    }
}

/// The recent events of the current dive, newest first, each with its age in real seconds.
fn events<'a>(hud: &'a Hud) -> impl Iterator<Item = (Event, f32)> + 'a {
    let events = hud.recent.facts(hud.moment).rev().filter_map(|aged| Some((*Event::of(aged.fact)?, aged.real_age)));
    let is_below = View::of(hud.game).state.dive.is_some();
    events.take_while(move |(event, _)| is_below && !matches!(event, Event::Dived(_)))
}
