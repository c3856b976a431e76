//! The party's portraits, the auto-engage switch, and the Skills.

use bevy_egui::egui::{Align2, Color32, FontId, Rect, Response, ScrollArea, Stroke, StrokeKind, Ui, pos2, vec2};
use egui_phosphor::fill as glyph;

use super::{
    Hud, skills, widgets,
    widgets::{Button, GUTTER, PADDING, Panel},
};
use crate::{
    sim::{Game, Health, Order, Rules, UnitId},
    ui::{
        controls::{Action, Command, HudTarget, Keyboard},
        theme,
        theme::SMALL,
    },
};

const CARD_WIDTH: f32 = 76.0;
const CARD_HEIGHT: f32 = 108.0;
const GAP: f32 = 3.0;
/// A larger party has one card for each kind of unit.
const ACROSS: usize = 5;

pub fn draw(hud: &Hud) -> Rect {
    let game = hud.game;
    let party: Vec<_> = game.army().collect();
    let width = ACROSS as f32 * (CARD_WIDTH + GAP) - GAP + 2.0 * PADDING;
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
                    Command::Select(party.clone()),
                );
            });
            ui.spacing_mut().item_spacing = vec2(GAP, GAP);
            ScrollArea::horizontal().drag_to_scroll(false).show(ui, |ui| {
                let cards = if party.len() > ACROSS {
                    by_kind(game.rules, &party)
                } else {
                    party.iter().map(|&unit| vec![unit]).collect()
                };
                ui.horizontal(|ui| {
                    for units in cards {
                        match units[..] {
                            [unit] => portrait(hud, ui, unit),
                            _ => group_portrait(hud, ui, units),
                        }
                    }
                });
            });
            skills::draw(hud, ui);
        },
    )
}

/// `units` in one list for each kind, in the order of the kinds.
pub(super) fn by_kind(rules: &Rules, units: &[UnitId]) -> Vec<Vec<UnitId>> {
    let mut groups = vec![Vec::new(); rules.kinds.len()];
    for &unit in units {
        groups[rules.kind_id(unit).index()].push(unit);
    }
    groups.retain(|group| !group.is_empty());
    groups
}

/// How many of `units` are alive, and the share of their HP that those have.
pub(super) fn strength(game: Game, units: &[UnitId]) -> (usize, f32) {
    let living = units.iter().filter_map(|&unit| game.component::<Health>(unit)).filter(|health| health.current() > 0);
    let (count, current, max) = living.fold((0, 0.0, 0.0), |(count, current, max), health| {
        (count + 1, current + health.current() as f32, max + health.max() as f32)
    });
    (count, current / f32::max(max, 1.0))
}

/// One line of a card's text, `down` points from its top.
fn card_line(ui: &Ui, card: Rect, down: f32, text: &str, font: FontId, color: Color32) {
    widgets::fitted(
        ui.painter(),
        card.center_top() + vec2(0.0, down),
        Align2::CENTER_CENTER,
        text,
        font,
        color,
        CARD_WIDTH - 5.0,
    );
}

/// A click selects a card's units, and a double click goes to them.
fn select_on_click(hud: &Hud, tile: &Response, units: Vec<UnitId>) {
    if tile.clicked() {
        let is_adding = hud.world.resource::<Keyboard>().holds(Action::Add);
        hud.send(if is_adding { Command::ToggleUnits(units.clone()) } else { Command::Select(units.clone()) });
    }
    if widgets::double_clicked(tile) {
        hud.send(Command::LookAtUnits(units));
    }
}

fn group_portrait(hud: &Hud, ui: &mut Ui, units: Vec<UnitId>) {
    let kind = hud.game.rules.kind_id(units[0]);
    let name = &hud.game.rules[kind].plural;
    let tile =
        widgets::tile(ui, vec2(CARD_WIDTH, CARD_HEIGHT), name, units.iter().all(|&unit| hud.selection.has(unit)));
    let at = |down: f32| tile.rect.center_top() + vec2(0.0, down);
    let (alive, health) = strength(hud.game, &units);
    let status = hud.group_status(&units);
    hud.stands_for(tile.rect.intersect(ui.clip_rect()), HudTarget::Kind(kind));

    for offset in [vec2(-17.0, -3.0), vec2(17.0, -3.0), vec2(0.0, 2.0)] {
        hud.paint_icon(ui.painter(), hud.portrait(units[0]), at(26.0) + offset, 38.0, alive > 0);
    }
    widgets::bar(ui.painter(), Rect::from_center_size(at(53.0), vec2(CARD_WIDTH - 8.0, 8.0)), health, theme::POSITIVE);
    let count = if alive == units.len() { format!("×{alive}") } else { format!("{alive} of {}", units.len()) };
    card_line(ui, tile.rect, 66.0, &count, theme::monospace(12.5), theme::TEXT);
    card_line(ui, tile.rect, 82.0, name, SMALL, theme::TEXT);
    card_line(ui, tile.rect, 97.0, &status.text, SMALL, status.color);
    select_on_click(hud, &tile, units);
}

fn portrait(hud: &Hud, ui: &mut Ui, id: UnitId) {
    let rules = hud.game.rules;
    let unit = hud.game.unit(id);
    let tile = widgets::tile(ui, vec2(CARD_WIDTH, CARD_HEIGHT), &rules.unit_name(id), hud.selection.has(id));
    let area = tile.rect;
    let painter = ui.painter();
    let at = |down: f32| area.center_top() + vec2(0.0, down);
    let line = |down, text: &str, font, color| card_line(ui, area, down, text, font, color);
    hud.stands_for(area.intersect(ui.clip_rect()), HudTarget::Portrait(id));
    if hud.is_defenceless(id) {
        painter.rect_stroke(area, widgets::CORNER, Stroke::new(2.0, theme::ALARM), StrokeKind::Inside);
    }

    hud.paint_icon(painter, hud.portrait(id), at(26.0), 46.0, unit.is_alive());
    for (index, bonus) in unit.bonuses().take(3).enumerate() {
        let model = hud.icon_of(&rules.items, bonus.source.item());
        hud.paint_icon(painter, model, area.right_top() + vec2(-11.0, 11.0 + 15.0 * index as f32), 17.0, true);
    }
    for (index, group) in hud.selection.groups_of(id).take(3).enumerate() {
        widgets::keycap(
            painter,
            area.left_top() + vec2(11.0, 11.0 + 15.0 * index as f32),
            &hud.bindings.label(Action::Group(group - 1)),
        );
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
    select_on_click(hud, &tile, vec![id]);
}
