//! The controls sheet. Its keys come from the bindings, so it cannot go out of date.

use bevy_egui::egui::{Align2, Rect};

use super::{Hud, widgets, widgets::Panel};
use crate::ui::{
    Menu,
    controls::{Action, Command, Sheet},
    game_ui_of, offers_pace, theme,
    theme::BODY,
};

/// A game's part of the sheet. Each line is a key or a gesture, and what it does.
pub struct Help {
    pub title: &'static str,
    pub play: Vec<(String, String)>,
    /// The game's lines for the "View and time" column, shown above those that every game has.
    pub view: Vec<(String, String)>,
}

impl Help {
    pub fn line(keys: &str, does: &str) -> (String, String) {
        (keys.into(), does.into())
    }

    pub fn keys(hud: &Hud, actions: &[Action]) -> String {
        actions.iter().map(|&action| hud.bindings.label(action)).collect::<Vec<_>>().join(" ")
    }
}

pub(super) fn draw(hud: &Hud, room: Rect) -> Rect {
    let keys = |actions: &[Action]| Help::keys(hud, actions);
    let Help { title, play, mut view } = game_ui_of(hud.world).help(hud);
    if offers_pace(hud.world) {
        // Few keyboards still have the key that is marked Pause.
        let pause: Vec<_> = hud.bindings.labels(Action::Pause).filter(|label| label != "Pause").collect();
        view.push(Help::line(&pause.join(", "), "Pause"));
        view.push(Help::line(&keys(&[Action::Slower, Action::Faster]), "Slower, faster"));
    }
    view.extend([
        Help::line(&keys(&[Action::Close]), "Cancel, or close a panel"),
        Help::line("Tab, Enter", "Step through buttons, press one"),
        Help::line(&keys(&[Action::Note]), "Make a note, for the report"),
        Help::line(&keys(&[Action::Help]), "This sheet"),
        Help::line(&keys(&[Action::FullScreen]), "Full screen"),
    ]);
    if hud.world.contains_resource::<Menu>() {
        view.push(Help::line(&keys(&[Action::Menu]), "Menu: games, settings and keys"));
    }
    let sections = [(title, play), ("View and time", view)];

    Panel::new("controls", Align2::CENTER_TOP, room.center_top(), room.width().min(720.0)).on_top().show(hud, |ui| {
        widgets::heading(ui, "Controls", |ui| {
            widgets::close_button(hud, ui, "Close sheet", Command::Toggle(Sheet::Controls))
        });
        ui.separator();
        ui.columns(2, |columns| {
            for (ui, (title, lines)) in columns.iter_mut().zip::<[(_, Vec<_>); 2]>(sections) {
                widgets::text(ui, title, theme::serif(17.0), theme::BRASS);
                for (keys, does) in lines {
                    widgets::row(ui, 19.0, |ui| {
                        widgets::cell(ui, 96.0, keys, theme::bold(13.5), theme::FOCUS);
                        widgets::cell(ui, ui.available_width(), does, BODY, theme::TEXT);
                    });
                }
            }
        });
    })
}
