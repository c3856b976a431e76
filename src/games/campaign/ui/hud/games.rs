//! Difficulties, a new game, and the games that were saved before.

use bevy_egui::egui::{Id, Rect, Ui};

use super::Screen;
use crate::{
    games::campaign::{rules::DifficultyId, sim::Act},
    ui::{
        hud,
        hud::{
            Hud, widgets,
            widgets::{Button, Look},
        },
        theme,
        theme::SMALL,
    },
};

pub(super) fn page(screen: Screen, room: Rect) -> Rect {
    let hud = screen.hud;
    screen.page(room, "Games", 720.0, |ui| {
        widgets::text(ui, "Difficulty", theme::serif(17.0), theme::BRASS);
        difficulties(hud, ui);
        ui.separator();
        widgets::text(ui, "Saves", theme::serif(17.0), theme::BRASS);
        hud::saved_games(hud, ui);
    })
}

pub(in crate::games::campaign::ui) fn difficulties(hud: &Hud, ui: &mut Ui) {
    let screen = Screen::of(hud);
    for id in screen.view.rules.enemies.difficulties.ids() {
        difficulty(screen, ui, id);
    }
}

fn difficulty(Screen { hud, view, .. }: Screen, ui: &mut Ui, id: DifficultyId) {
    let difficulty = &view.rules[id];
    let order = Act::Begin(id).into();
    let is_present = view.journey.difficulty == id;
    let about = match view.game.blockers(&order).first() {
        Some(blocker) => format!("{} {}", blocker.cause, blocker.remedy),
        None => format!(
            "Enemies and loot are {} levels higher. The story begins again, and she keeps all that she has.",
            difficulty.levels.get()
        ),
    };
    widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| {
        widgets::cell(
            ui,
            70.0,
            &difficulty.name,
            theme::bold(13.5),
            if is_present { theme::FOCUS } else { theme::TEXT },
        );
        widgets::cell(ui, ui.available_width() - 176.0, about, SMALL, theme::DIM);
        if view.step().is_none() {
            return Button::verb("Begin", &difficulty.name).wide(170.0).gives(hud, ui, order);
        }
        // An unfinished story would be lost, so this takes a second click.
        let is_asked = ui.data(|data| data.get_temp(Id::new("abandon"))) == Some((id, view.now()));
        if is_asked {
            Button::new("Abandon this story").look(Look::Danger).wide(170.0).gives(hud, ui, order);
        } else if !is_present
            && view.game.allows(&order)
            && Button::verb("Begin", &difficulty.name).wide(170.0).show(ui)
        {
            ui.data_mut(|data| data.insert_temp(Id::new("abandon"), (id, view.now())));
        }
    });
}
