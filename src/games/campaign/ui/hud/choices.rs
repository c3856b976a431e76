//! The two choices that shape the hero's build, as large cards: a point for a stat, and the class.

use bevy_egui::egui::{Align, Align2, FontId, Layout, Ui};

use super::Screen;
use crate::{
    data::Id,
    games::campaign::{
        rules::{AttributeId, ClassId},
        sim::{Act, Change, PowerSlot, View, changes},
    },
    ui::{
        hud::{cards, widgets, widgets::Button},
        theme,
        theme::{BODY, SMALL},
    },
};

/// Lists each changed value, before and after.
fn list_changes(ui: &mut Ui, changes: &[Change], size: f32) {
    for change in changes {
        widgets::row(ui, size + 2.0, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let (arrow, color) =
                    if change.is_gain { ("▲", theme::INK_POSITIVE) } else { ("▼", theme::INK_NEGATIVE) };
                // Only the new value shows its unit.
                let before = change.before.split(' ').next().unwrap_or_default();
                widgets::text(ui, format!("{before} → {} {arrow}", change.after), theme::bold(size), color);
                let room = ui.available_rect_before_wrap();
                let font = FontId::proportional(size);
                widgets::fitted(
                    ui.painter(),
                    room.left_center(),
                    Align2::LEFT_CENTER,
                    &change.name,
                    font,
                    theme::INK,
                    room.width(),
                );
            });
        });
    }
}

/// What wearing a piece would change.
pub(super) fn if_worn(ui: &mut Ui, changes: &[Change]) {
    widgets::parchment(ui, false, false, |ui| {
        let title = if changes.is_empty() { "No value would change" } else { "If she equips it" };
        widgets::text(ui, title, theme::serif(17.0), theme::INK);
        list_changes(ui, changes, 13.0);
    });
}

pub(super) fn attributes(Screen { hud, view, .. }: Screen, ui: &mut Ui) {
    let rules = view.rules;
    let sheet = view.sheet();
    let body = |ui: &mut Ui, id: AttributeId| {
        widgets::row(ui, 46.0, |ui| {
            hud.icon(ui, hud.icon_named(&rules[id].model), 44.0);
            widgets::text(
                ui,
                format!("{} {}", rules[id].name, view.hero.points[id.index()]),
                theme::serif(26.0),
                theme::INK,
            );
        });
        widgets::text(ui, &rules[id].note, BODY, theme::INK_DIM);
        list_changes(ui, &changes(&sheet, &view.sheet_after_spending(id)), 14.0);
    };
    let foot = |ui: &mut Ui, id: AttributeId| {
        Button::verb(&format!("+1 {}", rules[id].name), "")
            .named(format!("Raise {}", rules[id].name))
            .large()
            .wide(ui.available_width())
            .gives(hud, ui, Act::Spend(id).into());
    };
    cards(ui, "stats", 3, &rules.hero.attributes.ids().collect::<Vec<_>>(), body, foot);
}

pub(super) fn classes(Screen { hud, view, .. }: Screen, ui: &mut Ui) {
    let rules = view.rules;
    let body = |ui: &mut Ui, id: ClassId| {
        let class = &rules[id];
        let sheet = view.sheet_as(id);
        widgets::row(ui, 46.0, |ui| {
            hud.icon(ui, hud.icon_named(&class.power.model), 44.0);
            widgets::text(ui, &class.name, theme::serif(26.0), theme::INK);
        });
        widgets::text(ui, &class.note, BODY, theme::INK);
        let entry = |ui: &mut Ui, name: &str, text: &str| {
            ui.add_space(2.0);
            widgets::text(ui, name, theme::bold(13.0), theme::INK);
            widgets::text(ui, text, SMALL, theme::INK_DIM);
        };
        let damage = sheet.attack_damage();
        let every = sheet.attack_every();
        let range = class.attack.range.get();
        entry(
            ui,
            &format!("{} HP · {}", sheet.max_hp(), class.attack.name),
            &format!("{damage} damage every {every}, at {range} m."),
        );
        if let Some(power) = sheet.power(PowerSlot::Power) {
            entry(ui, &power.name, &power.note);
        }
        if let Some(skill) = &class.skill {
            entry(ui, &format!("{}, at level {}", skill.name, rules.hero.skill_level.get()), &skill.note);
        }
        let hero = &view.hero.with_class(id);
        for (passive, _) in (View { hero, ..view }).passive_ranks() {
            entry(ui, &rules[passive].name, &rules[passive].note);
        }
    };
    let foot = |ui: &mut Ui, id: ClassId| {
        Button::verb(&format!("Become a {}", rules[id].name), "")
            .named(format!("Choose {}", rules[id].name))
            .large()
            .wide(ui.available_width())
            .gives(hud, ui, Act::Choose(id).into());
    };
    let first = Act::Choose(Id::new(0)).into();
    match &view.game.blockers(&first)[..] {
        [] => widgets::text(ui, "The choice is for good. Her material stays as it is.", BODY, theme::TEXT),
        blockers => widgets::blockers(ui, blockers, false),
    }
    cards(ui, "classes", 3, &rules.hero.classes.ids().collect::<Vec<_>>(), body, foot);
}
