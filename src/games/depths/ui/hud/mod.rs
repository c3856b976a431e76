//! The HUD of Depths, built from the shared widgets.
//!
//! The Diver's stats are at the left, the goal and the log at the right, and the Potions at the bottom. Between them
//! lies the open station's screen, or the dive's result screen.

mod belt;
mod diver;
mod ending;
mod goal;
mod potions;
mod stations;

use bevy_egui::egui::{Align, Layout, Rect};

pub(super) use self::stations::sign as station_sign;
use crate::{
    games::depths::sim::View,
    ui::{
        hud,
        hud::{Hud, widgets, widgets::GUTTER},
        offers_pace, theme,
    },
};

pub(super) fn panels(hud: &Hud) -> Rect {
    let view = View::of(hud.game);
    let top = top_bar(hud, view).bottom() + GUTTER;
    let left = diver::draw(hud, view, top);
    let right = goal::draw(hud, view, top);
    let belt = belt::draw(hud, view);
    hud::log_panel(hud, "routine", right.bottom() + GUTTER, hud.ctx.screen_rect().bottom() - GUTTER);
    Rect::from_x_y_ranges(left.right() + GUTTER..=right.left() - GUTTER, top..=belt.top() - GUTTER)
}

pub(super) fn pages(hud: &Hud, room: Rect) -> f32 {
    let view = View::of(hud.game);
    let page = view.state.visiting.map(|station| stations::page(hud, view, room, station));
    page.or_else(|| ending::page(hud, view, room)).map_or(room.top(), |page| page.bottom() + GUTTER)
}

fn top_bar(hud: &Hud, view: View) -> Rect {
    let rules = view.rules;
    let shared = view.game.rules;
    hud::top_strip(hud, |ui| {
        let place =
            view.state.dive.as_ref().map(|dive| format!("Tier {} · {}", dive.tier.number(), rules[dive.tier].name));
        hud::top_title(ui, place.as_ref().unwrap_or(&rules.tiles.workstation.name), 236.0);
        widgets::text(ui, "Kept", theme::serif(17.0), theme::BRASS);
        ui.add_space(6.0);
        let is_potion = |good| rules.diver.potions.iter().any(|(_, potion)| *potion.good == good);
        for good in shared.goods.ids().filter(|&good| !is_potion(good)).take(6) {
            hud::stock(hud, ui, good);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if !offers_pace(hud.world) {
                hud::keys_button(hud, ui);
                widgets::text(ui, hud.game.now().clock(), theme::monospace(17.0), theme::TEXT);
            } else {
                hud::time_controls(hud, ui);
            }
            hud::saved_mark(hud, ui);
        });
    })
}
