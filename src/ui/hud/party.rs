//! The party's portraits, the auto-engage switch, and the Skills.

use bevy_egui::egui::{Align2, Rect, ScrollArea, Stroke, StrokeKind, Ui, pos2, vec2};
use egui_phosphor::fill as glyph;

use super::{
    Hud, skills, widgets,
    widgets::{Button, GUTTER, PADDING, Panel},
};
use crate::{
    sim::{Order, UnitId},
    ui::{
        controls::{Action, Command},
        theme,
        theme::SMALL,
    },
};

const CARD_WIDTH: f32 = 76.0;
const CARD_HEIGHT: f32 = 108.0;
const GAP: f32 = 3.0;
const ACROSS: f32 = 5.0;
/// A larger army is commanded in the world, not by portrait.
const MAX_CARDS: usize = 50;

pub fn draw(hud: &Hud) -> Rect {
    let game = hud.game;
    let width = ACROSS * (CARD_WIDTH + GAP) - GAP + 2.0 * PADDING;
    Panel::new("party", Align2::LEFT_BOTTOM, pos2(GUTTER, hud.ctx.screen_rect().bottom() - GUTTER), width).show(
        hud,
        |ui| {
            widgets::heading(ui, "Party", |ui| {
                let on = game.auto_engage();
                let (icon, word) = if on { (glyph::TOGGLE_RIGHT, "on") } else { (glyph::TOGGLE_LEFT, "off") };
                Button::new(format!("{icon} Auto-engage {word}")).named("Auto-engage").wide(142.0).lit(on).gives(
                    hud,
                    ui,
                    Order::AutoEngage(!on),
                );
                Button::new("Select all").key(hud.bindings.label(Action::Army)).sends(
                    hud,
                    ui,
                    Command::Select(game.party().collect()),
                );
            });
            ui.spacing_mut().item_spacing = vec2(GAP, GAP);
            ScrollArea::horizontal().drag_to_scroll(false).show(ui, |ui| {
                ui.horizontal(|ui| game.party().take(MAX_CARDS).for_each(|unit| portrait(hud, ui, unit)));
            });
            skills::draw(hud, ui);
        },
    )
}

fn portrait(hud: &Hud, ui: &mut Ui, id: UnitId) {
    let rules = hud.game.rules;
    let unit = hud.game.unit(id);
    let tile = widgets::tile(ui, vec2(CARD_WIDTH, CARD_HEIGHT), &rules.unit_name(id), hud.selection.has(id));
    let area = tile.rect;
    let painter = ui.painter();
    let at = |down: f32| area.center_top() + vec2(0.0, down);
    let line = |down, text: &str, font, color| {
        widgets::fitted(painter, at(down), Align2::CENTER_CENTER, text, font, color, CARD_WIDTH - 5.0)
    };
    if hud.is_defenceless(id) {
        painter.rect_stroke(area, widgets::CORNER, Stroke::new(2.0, theme::ALARM), StrokeKind::Inside);
    }

    hud.paint_icon(painter, hud.portrait(id), at(26.0), 46.0, unit.is_alive());
    for (index, bonus) in unit.bonuses().take(3).enumerate() {
        let model = hud.icon_of(&rules.items, bonus.source.item());
        hud.paint_icon(painter, model, area.right_top() + vec2(-11.0, 11.0 + 15.0 * index as f32), 17.0, true);
    }
    for (index, group) in hud.selection.groups_of(id).take(3).enumerate() {
        widgets::keycap(painter, area.left_top() + vec2(11.0, 11.0 + 15.0 * index as f32), &group.to_string());
    }
    widgets::health_bar(
        painter,
        Rect::from_center_size(at(53.0), vec2(CARD_WIDTH - 8.0, 8.0)),
        unit.health,
        theme::POSITIVE,
    );
    line(66.0, &format!("{}/{}", unit.health.current(), unit.health.max()), theme::monospace(12.5), theme::TEXT);
    // "Spellcasting Hero" does not fit, and its first word is enough beside its portrait.
    let name = &rules.unit_name(id);
    line(
        82.0,
        if name.chars().count() > 12 { name.split(' ').next().unwrap_or(name) } else { name },
        SMALL,
        theme::TEXT,
    );
    let status = hud.unit_status(&unit, false);
    line(97.0, &status.text, SMALL, status.color);

    if tile.clicked() {
        hud.send(if ui.input(|input| input.modifiers.shift) {
            Command::ToggleUnits(vec![id])
        } else {
            Command::Select(vec![id])
        });
    }
    if widgets::double_clicked(&tile) {
        hud.send(Command::LookAtUnits(vec![id]));
    }
}
