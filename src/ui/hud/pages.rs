//! Building blocks for any game's pages.

use bevy_egui::egui::{Align2, Id, Rect, ScrollArea, Ui, vec2};

use super::{
    Hud, widgets,
    widgets::{Button, Panel},
};
use crate::ui::{
    LoadRequest, Saves,
    controls::Command,
    theme,
    theme::{BODY, SMALL},
};

/// A panel at the top of the area that it is given. It scrolls rather than outgrow that area.
pub struct Page<'a> {
    pub title: &'a str,
    pub width: f32,
    pub close: Command,
}

impl Page<'_> {
    /// Draws the page. `aside` adds controls to its heading, from the right.
    pub fn show(self, hud: &Hud, room: Rect, aside: impl FnOnce(&mut Ui), content: impl FnOnce(&mut Ui)) -> Rect {
        let width = self.width.min(room.width());
        let corner = room.center_top() - vec2(width / 2.0, 0.0);
        Panel::new(("page", self.title), Align2::LEFT_TOP, corner, width).on_top().show(hud, |ui| {
            widgets::heading(ui, self.title, |ui| {
                widgets::close_button(hud, ui, "Close page", self.close);
                aside(ui);
            });
            ScrollArea::vertical()
                .drag_to_scroll(false)
                .max_height((room.height() - 46.0).max(100.0))
                .show(ui, content);
        })
    }
}

/// Draws cards in rows of `across`. Each is padded to the tallest in its row, so that their buttons line up.
/// `body` draws the top of a card and `foot` its bottom.
pub fn cards<T: Copy>(
    ui: &mut Ui,
    name: &str,
    across: usize,
    things: &[T],
    body: impl Fn(&mut Ui, T),
    foot: impl Fn(&mut Ui, T),
) {
    for (line, things) in things.chunks(across).enumerate() {
        let key = Id::new((name, line));
        let height = ui.data(|data| data.get_temp(key)).unwrap_or(0.0);
        let mut highest = 0.0_f32;
        ui.columns(if line == 0 { things.len() } else { across }, |columns| {
            for (ui, &thing) in columns.iter_mut().zip(things) {
                ui.vertical(|ui| {
                    widgets::parchment(ui, false, false, |ui| {
                        let top = ui.cursor().top();
                        body(ui, thing);
                        let own = ui.cursor().top() - top;
                        highest = highest.max(own);
                        ui.add_space((height - own).max(0.0) + 3.0);
                        foot(ui, thing);
                    })
                });
            }
        });
        ui.data_mut(|data| data.insert_temp(key, highest));
    }
}

/// Draws the button that starts a new game, and the list of other saves.
pub fn saved_games(hud: &Hud, ui: &mut Ui) {
    let seed = hud.game.rules.seed;
    let Some(saves) = hud.world.get_resource::<Saves>() else {
        return widgets::text(ui, "This game is not saved.", BODY, theme::DIM);
    };
    widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| {
        let text =
            format!("This game (seed {seed}) is saved as you play. A new one has another seed, and replaces nothing.");
        widgets::cell(ui, ui.available_width() - 116.0, text, BODY, theme::TEXT);
        Button::new("Start anew").wide(110.0).sends(hud, ui, Command::Switch(LoadRequest::New(seed.wrapping_add(1))));
    });
    for (path, summary) in &saves.others {
        let name = path.file_stem().unwrap_or_default().display().to_string();
        widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| {
            widgets::cell(ui, ui.available_width() - 266.0, summary, BODY, theme::TEXT);
            widgets::cell(ui, 144.0, &name, SMALL, theme::DIM);
            Button::verb("Resume", &name).wide(110.0).sends(hud, ui, Command::Switch(LoadRequest::File(path.clone())));
        });
    }
}
