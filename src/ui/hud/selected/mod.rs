//! The contextual panel: whatever is selected, with all that can be done with it.

pub(super) mod building;
mod item;
mod quest;
mod skill;
mod units;

use bevy_egui::egui::{Align, Align2, Layout, Rect, Ui, pos2, vec2};
use egui_phosphor::fill as glyph;

use super::{
    Hud, Icon,
    status::Status,
    widgets,
    widgets::{GUTTER, Panel},
};
use crate::ui::{
    controls::{Action, Command},
    selection::Focus,
    theme,
    theme::BODY,
};

const MAX_WIDTH: f32 = 840.0;

/// Draws the panel between `left` and `right`. It grows upwards from the bottom of the screen.
pub fn draw(hud: &Hud, left: f32, right: f32) -> Rect {
    let at = pos2((left + right) / 2.0, hud.ctx.screen_rect().bottom() - GUTTER);
    Panel::new("selected", Align2::CENTER_BOTTOM, at, (right - left - 2.0 * GUTTER).min(MAX_WIDTH)).show(hud, |ui| {
        match (hud.selection.focus(), hud.selection.units()) {
            (Some(Focus::Building(id)), _) => building::draw(hud, ui, id),
            (Some(Focus::Recipe(recipe)), _) => building::draw(hud, ui, hud.game.rules[recipe].building),
            (Some(Focus::Slot(slot)), _) => item::draw(hud, ui, slot),
            (Some(Focus::Skill(id)), _) => skill::draw(hud, ui, id),
            (Some(Focus::Quest(id)), _) => quest::draw(hud, ui, id),
            (Some(Focus::Unit(unit)), _) | (None, &[unit]) => units::draw_one(hud, ui, unit),
            (None, []) => first_steps(hud, ui),
            (None, group) => units::draw_group(hud, ui, group),
        }
    })
}

/// The subject's icon, name and state, with its `actions` and the close control at the right.
fn header(hud: &Hud, ui: &mut Ui, icon: Option<Icon>, title: &str, status: &Status, actions: impl FnOnce(&mut Ui)) {
    widgets::row(ui, 32.0, |ui| {
        if let Some(icon) = icon {
            hud.icon(ui, icon, 32.0);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            widgets::close_button(hud, ui, "Close panel", Command::ClosePanel);
            actions(ui);
            let wrapping = Layout::left_to_right(Align::Center).with_main_wrap(true);
            ui.allocate_ui_with_layout(vec2(ui.available_width(), 24.0), wrapping, |ui| {
                ui.set_min_width(ui.available_width());
                widgets::text(ui, title, theme::serif(21.0), theme::FOCUS);
                ui.add_space(6.0);
                widgets::text(ui, &status.text, BODY, status.color);
            });
        });
    });
}

fn prose(ui: &mut Ui, text: impl Into<String>) {
    widgets::text(ui, text, BODY, theme::TEXT);
}

/// With nothing selected: hints on how to begin, by building or by fighting (GNFR-014).
fn first_steps(hud: &Hud, ui: &mut Ui) {
    let game = hud.game;
    let key = |action| hud.bindings.label(action);
    let build = if game.buildings().count() < game.rules.buildings.len() {
        format!("Press Place beside a Building, then click a pad. {} shows what makes what.", key(Action::Chain))
    } else {
        format!(
            "Click a Building to start a Recipe, or an item to use it. {} shows the next steps.",
            key(Action::Chain)
        )
    };
    let fight = format!("Drag a box round your units, or press {}. Right-click to move or attack.", key(Action::Army));
    let has_begun = game.buildings().count() > 0 || game.party().any(|unit| game.unit(unit).at != game.home(unit).at);
    widgets::text(
        ui,
        if has_begun { "Nothing selected" } else { "Prepare first, or fight at once" },
        theme::serif(19.0),
        theme::FOCUS,
    );
    for (icon, verb, how) in [(glyph::HAMMER, "Build", build), (glyph::SWORD, "Fight", fight)] {
        ui.label(widgets::runs(&BODY, &[(&format!("{icon} {verb}.  "), theme::BRASS), (&how, theme::TEXT)]));
    }
}
