//! The controls sheet. Its keys come from the bindings, so it cannot go out of date.

use bevy_egui::egui::{Align2, Rect};

use super::{
    Hud,
    theme::{self, BODY},
    widgets::{self, Panel},
};
use crate::{
    controls::{Action, Command, Sheet},
    window::{front_of, offers_pace},
};

pub(super) fn draw(hud: &Hud, room: Rect) -> Rect {
    use Action::*;
    let keys =
        |actions: &[Action]| actions.iter().map(|&action| hud.bindings.label(action)).collect::<Vec<_>>().join(" ");
    let line = |keys: &str, does: &str| (keys.to_owned(), does.to_owned());
    let skills = hud
        .game
        .rules
        .skills
        .iter()
        .map(|(id, skill)| line(&keys(&[Action::cast(id)]), &format!("Aim {}; left-click casts", skill.name)));
    let command = [
        line("Left-click", "Select, or inspect"),
        line("Left-drag", "Select units in a box"),
        line("Shift", "Add to a selection, or remove"),
        line("Double-click", "Select all units of a kind"),
        line("Right-click", "Move, or attack"),
        line(&keys(&[Stop]), "Stop"),
        line(&keys(&[Army]), "Select all; twice to go there"),
        line("Ctrl + 1–9", "Assign a group"),
        line("1–9", "Recall it; twice to go there"),
    ];
    let is_baseline = front_of(hud.world).is_none();
    let only_there = |keys: &str, does| is_baseline.then(|| line(keys, does));
    let view = [
        only_there(&keys(&[PanUp, PanLeft, PanDown, PanRight]), "Pan, as the window's edge does"),
        only_there(&keys(&[TurnLeft, TurnRight]), "Turn, as right-drag does"),
        (!hud.game.rules.is_flat()).then(|| line("Wheel", "Zoom")),
        only_there(&keys(&[Yard]), "Back to the Buildings"),
        only_there(&keys(&[Chain]), "Production chains"),
        offers_pace(hud.world).then(|| line(&(keys(&[Pause]) + if is_baseline { " or Space" } else { "" }), "Pause")),
        offers_pace(hud.world).then(|| line(&keys(&[Slower, Faster]), "Slower, faster")),
        Some(line("Esc", if is_baseline { "Cancel aiming, or close a panel" } else { "Close a panel" })),
        Some(line("Tab, Enter", "Step through buttons, press one")),
        Some(line(&keys(&[Note]), "Make a note, for the report")),
        only_there(&keys(&[Report]), "The last fight, and its what-ifs"),
        Some(line(&keys(&[Help]), "This sheet")),
        Some(line(&keys(&[FullScreen]), "Full screen")),
    ];
    let sections = match front_of(hud.world) {
        None => [
            ("Command", command.into_iter().chain(skills).collect()),
            ("View and time", view.into_iter().flatten().collect()),
        ],
        Some(front) => [("Play", front.help(hud)), ("View and time", view.into_iter().flatten().collect())],
    };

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
