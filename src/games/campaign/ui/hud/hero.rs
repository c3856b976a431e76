//! The hero's panel, which always shows, and the pages for stat points and exact values.

use bevy_egui::egui::{Align, Align2, Layout, Rect, Ui, pos2, vec2};
use egui_phosphor::fill as glyph;

use super::{Screen, choices};
use crate::{
    games::campaign::{
        rules::{PassiveId, SiteKind},
        ui::{color32, controls::Page},
    },
    ui::{
        hud::{
            widgets,
            widgets::{Button, GUTTER, Look, Panel},
        },
        theme,
        theme::{BODY, SMALL},
    },
};

const WIDTH: f32 = 232.0;

pub(super) fn summary(screen: Screen, top: f32) -> Rect {
    let Screen { hud, view, .. } = screen;
    let rules = view.rules;
    let hero = view.hero;
    Panel::new("hero", Align2::LEFT_TOP, pos2(GUTTER, top), WIDTH).show_over_ground(hud, |ui| {
        widgets::row(ui, 52.0, |ui| {
            hud.icon(ui, hud.portrait(view.me().id), 52.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                widgets::text(ui, view.game.rules.unit_name(view.me().id), theme::serif(20.0), theme::FOCUS);
                widgets::text(ui, view.title(), theme::bold(13.0), theme::TEXT);
                let class = if hero.class.is_none() { "No class yet · " } else { "" };
                widgets::text(ui, format!("{class}Score {}", hero.score), SMALL, theme::DIM);
            });
        });
        ui.spacing_mut().item_spacing.y = 2.0;
        for (id, attribute) in rules.hero.attributes.iter() {
            line(
                ui,
                |ui| hud.icon(ui, hud.icon_named(&attribute.model), 20.0),
                &attribute.name,
                hero.points[id.index()].to_string(),
            );
        }
        let material = &rules[hero.material];
        widgets::row(ui, 20.0, |ui| {
            hud.icon(ui, hud.icon_named(&material.model), 20.0);
            widgets::text(ui, &material.name, theme::bold(13.0), color32(material.color));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                widgets::text(ui, format!("{:?}", material.element), SMALL, theme::DIM)
            });
        });
        let ranks: Vec<_> = view.passive_ranks().collect();
        if !ranks.is_empty() {
            ui.separator();
        }
        for (id, rank) in ranks {
            let mark = |ui: &mut Ui| widgets::text(ui, glyph::DIAMOND, SMALL, color32(rules[*rules[id].primary].color));
            line(ui, mark, &rules[id].name, format!("{rank}/{}", rules[id].levels.to.get()));
        }
        if let Some((shrine, until)) = hero.blessing {
            widgets::text(
                ui,
                format!("{} {}, {}", glyph::SPARKLE, rules[shrine].name, (until - view.now()).countdown()),
                SMALL,
                theme::POSITIVE,
            );
        }
        ui.add_space(3.0);
        let button = match view.unspent() {
            0 => Button::new("No points to spend"),
            1 => Button::new(format!("{} 1 point to spend", glyph::ARROW_FAT_UP)).look(Look::Primary),
            points => Button::new(format!("{} {points} points to spend", glyph::ARROW_FAT_UP)).look(Look::Primary),
        };
        screen.opener(ui, button.named("Hero").wide(ui.available_width()), Page::Hero);
        if view.is_ready_for_class() {
            let shrine = rules.zones.sites.iter().find(|(_, site)| matches!(site.kind, SiteKind::Classes));
            let place =
                shrine.map_or(String::new(), |(_, site)| format!(" at the {} ({})", site.name, rules[*site.area].name));
            widgets::text(ui, format!("{} A class awaits{place}.", glyph::WARNING_CIRCLE), SMALL, theme::WARNING);
        }
    })
}

fn line(ui: &mut Ui, icon: impl FnOnce(&mut Ui), name: &str, value: String) {
    widgets::row(ui, 18.0, |ui| {
        icon(ui);
        widgets::text(ui, name, BODY, theme::TEXT);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            widgets::text(ui, value, theme::monospace(13.5), theme::TEXT)
        });
    });
}

pub(super) fn page(screen: Screen, room: Rect) -> Rect {
    let view = screen.view;
    let title = match view.unspent() {
        0 => view.title(),
        1 => format!("{}: 1 point to spend", view.title()),
        points => format!("{}: {points} points to spend", view.title()),
    };
    screen.page(room, &title, 940.0, |ui| {
        choices::attributes(screen, ui);
        screen.opener(ui, Button::new("Passives and exact values").named("Values"), Page::Values);
    })
}

pub(super) fn values(screen: Screen, room: Rect) -> Rect {
    let view = screen.view;
    screen.page(room, "Passives and exact values", 940.0, |ui| {
        for (passive, rank) in view.passive_ranks() {
            track(screen, ui, passive, rank);
        }
        ui.separator();
        let stat_lines = view.sheet().stat_lines();
        ui.columns(3, |columns| {
            for (ui, stat_lines) in columns.iter_mut().zip(stat_lines.chunks(stat_lines.len().div_ceil(3))) {
                ui.spacing_mut().item_spacing.y = 0.0;
                for reading in stat_lines {
                    widgets::row(ui, 16.0, |ui| {
                        widgets::cell(ui, ui.available_width() - 80.0, &reading.name, SMALL, theme::DIM);
                        widgets::text(ui, &reading.text, theme::monospace(12.5), theme::TEXT);
                    });
                }
            }
        });
    })
}

/// Draws a passive's row: its rank, and what it gives.
fn track(Screen { view, .. }: Screen, ui: &mut Ui, id: PassiveId, rank: u32) {
    let rules = view.rules;
    let passive = &view.rules[id];
    let effects: Vec<_> = passive.formula.iter().map(|(stat, amount)| stat.describe(amount.get() * rank)).collect();
    let secondary = passive
        .secondary
        .as_ref()
        .map_or(String::new(), |attribute| format!(", and half of {}", rules[**attribute].name));
    widgets::row(ui, 34.0, |ui| {
        widgets::cell(ui, 122.0, &passive.name, theme::bold(13.5), theme::FOCUS);
        let bar = ui.allocate_space(vec2(56.0, 9.0)).1;
        widgets::bar(
            ui.painter(),
            bar,
            rank as f32 / passive.levels.to.get() as f32,
            color32(rules[*passive.primary].color),
        );
        widgets::cell(ui, 44.0, format!("{rank}/{}", passive.levels.to.get()), theme::monospace(12.5), theme::TEXT);
        let grows = format!("\n{} Grows with {}{secondary}.", passive.note, rules[*passive.primary].name);
        ui.vertical(|ui| ui.label(widgets::runs(&SMALL, &[(&effects.join(", "), theme::TEXT), (&grows, theme::DIM)])));
    });
}
