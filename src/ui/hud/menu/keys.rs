//! The menu's page of keys: each control of the running game, with a button for each of its keys.

use bevy_egui::egui::{Id, Ui};
use egui_phosphor::fill as glyph;

use crate::ui::{
    Menu,
    controls::{Control, remapping::KeySlot},
    hud::{
        Hud, widgets,
        widgets::{Button, Look},
    },
    menu::Request,
    theme,
    theme::BODY,
};

const NAME_WIDTH: f32 = 190.0;
const KEY_WIDTH: f32 = 74.0;

pub(super) fn draw(hud: &Hud, ui: &mut Ui, menu: &Menu) {
    let controls = hud.bindings.controls();
    let (text, color) = match menu.awaits_key {
        Some(slot) => {
            (format!("Press a key for \"{}\". Esc leaves it as it is.", controls[slot.control].name), theme::FOCUS)
        }
        None => ("Click a key to change it. Each kind of game has keys of its own.".into(), theme::TEXT),
    };
    if menu.awaits_key.is_some() {
        // Or Space and Enter would also press the button that has the focus.
        ui.memory_mut(|memory| memory.surrender_focus(memory.focused().unwrap_or(Id::NULL)));
    }
    widgets::text(ui, text, BODY, color);
    ui.add_space(4.0);
    let per_column = controls.len().div_ceil(2);
    ui.columns(2, |columns| {
        for (index, control) in controls.iter().enumerate() {
            let ui = &mut columns[index / per_column];
            ui.spacing_mut().item_spacing = [3.0, 2.0].into();
            widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| row(hud, ui, menu, index, control));
        }
    });
}

fn row(hud: &Hud, ui: &mut Ui, menu: &Menu, index: usize, control: &Control) {
    let name = &control.name;
    widgets::cell(ui, NAME_WIDTH, name, BODY, if control.is_changed { theme::FOCUS } else { theme::TEXT });
    let labels = hud.bindings.labels(control.action).chain(control.keys.is_empty().then(|| "No key".into()));
    for (slot, label) in labels.enumerate() {
        let key = KeySlot { control: index, slot };
        let button = match menu.awaits_key == Some(key) {
            true => Button::new("…").look(Look::Primary),
            false => Button::new(label).look(if control.keys.is_empty() { Look::Danger } else { Look::Plain }),
        };
        button.named(format!("Key {} of {name}", slot + 1)).wide(KEY_WIDTH).sends(
            hud,
            ui,
            Request::AwaitKey(key).into(),
        );
    }
    if control.is_changed || control.keys.is_empty() {
        let reset = Button::new(glyph::ARROW_COUNTER_CLOCKWISE).named(format!("Reset {name}"));
        reset.wide(widgets::BUTTON_HEIGHT).sends(hud, ui, Request::ResetKey(index).into());
    }
}
