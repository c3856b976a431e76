//! Dialogue, a line at a time, just above the action bar.

use std::borrow::Cow;

use bevy_egui::egui::{Align, Align2, FontId, Layout, Rect};

use super::Screen;
use crate::{
    games::campaign::{sim::Act, ui::controls::UiAction},
    ui::{
        hud::{
            widgets,
            widgets::{Button, Look, Panel},
        },
        theme,
        theme::SMALL,
    },
};

const WIDTH: f32 = 720.0;
const PORTRAIT: f32 = 92.0;

/// Draws the current line of dialogue. Returns false if nobody is speaking.
pub(super) fn draw(screen: Screen, room: Rect) -> bool {
    let Screen { hud, view, ui_state } = screen;
    let Some((id, number)) = ui_state.reading.line() else {
        return false;
    };
    let talk = &view.rules[id];
    let Some((who, words)) = talk.lines.get(number) else { return false };
    let (name, portrait) = match who.as_ref().map(|site| &view.rules[**site]) {
        Some(site) => (Cow::from(&site.name), site.model.as_ref().map(|model| hud.icon_named(model))),
        None => (view.game.rules.unit_name(view.me().id), Some(hud.portrait(view.me().id))),
    };
    Panel::new("talk", Align2::CENTER_BOTTOM, room.center_bottom(), WIDTH.min(room.width())).on_top().show(hud, |ui| {
        ui.horizontal_top(|ui| {
            if let Some(model) = portrait {
                hud.icon(ui, model, PORTRAIT);
            }
            ui.vertical(|ui| {
                widgets::text(ui, name, theme::serif(20.0), theme::FOCUS);
                widgets::text(ui, words, FontId::proportional(17.0), theme::TEXT);
            });
        });
        let is_last = number + 1 == talk.lines.len();
        if is_last && !talk.answers.is_empty() && view.visit().talk == Some(id) {
            for (answer, (words, _)) in talk.answers.iter().enumerate() {
                Button::new(words).look(Look::Primary).wide(ui.available_width()).gives(
                    hud,
                    ui,
                    Act::Answer(answer).into(),
                );
            }
            return;
        }
        widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let next = Button::new(if is_last { "Done" } else { "Go on" })
                    .named("Next line")
                    .look(Look::Primary)
                    .wide(110.0);
                next.key(screen.key(UiAction::NextLine)).sends(hud, ui, UiAction::NextLine.into());
                widgets::text(ui, format!("{} of {}", number + 1, talk.lines.len()), SMALL, theme::DIM);
            });
        });
    });
    true
}
