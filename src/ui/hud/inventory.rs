//! The Inventory's slots, in all six of their states (GFR-027).

use bevy_egui::egui::{Align2, Rect, ScrollArea, Ui, WidgetInfo, WidgetType, vec2};
use egui_phosphor::fill as glyph;

use super::{
    Hud, widgets,
    widgets::{GUTTER, PADDING, Panel},
};
use crate::{
    sim::{Slot, SlotId},
    ui::{
        controls::{Command, HudTarget},
        selection::Focus,
        theme,
        theme::SMALL,
    },
};

const SLOT_WIDTH: f32 = 58.0;
const SLOT_HEIGHT: f32 = 56.0;
const GAP: f32 = 3.0;
const ACROSS: usize = 5;

pub fn draw(hud: &Hud) -> Rect {
    let slots: Vec<_> = hud.game.slots().collect();
    let rows: Vec<_> = slots.chunks(ACROSS).collect();
    let scroll_bar = if rows.len() > 2 { 9.0 } else { 0.0 };
    let width = ACROSS as f32 * (SLOT_WIDTH + GAP) - GAP + 2.0 * PADDING + scroll_bar;
    Panel::new("inventory", Align2::RIGHT_BOTTOM, hud.ctx.screen_rect().max - vec2(GUTTER, GUTTER), width).show(
        hud,
        |ui| {
            widgets::heading(ui, "Inventory", |ui| {
                match slots.iter().filter(|(_, slot)| *slot == Slot::Empty).count() {
                    0 if hud.game.items_owed() > 0 => {
                        let text = format!("{} Full; {} more waiting", glyph::GIFT, hud.game.items_owed());
                        widgets::text(ui, text, theme::bold(13.0), theme::WARNING)
                    }
                    0 => {
                        widgets::text(ui, format!("{} Full", glyph::WARNING_CIRCLE), theme::bold(13.0), theme::WARNING)
                    }
                    free => widgets::text(ui, format!("{free} of {} free", slots.len()), SMALL, theme::DIM),
                }
            });
            ui.spacing_mut().item_spacing = vec2(GAP, GAP);
            let area = ScrollArea::vertical().drag_to_scroll(false).max_height(2.0 * SLOT_HEIGHT + GAP + 1.0);
            area.show_rows(ui, SLOT_HEIGHT, rows.len(), |ui, shown| {
                for row in &rows[shown] {
                    ui.horizontal(|ui| row.iter().for_each(|&(id, slot)| slot_tile(hud, ui, id, slot)));
                }
            });
        },
    )
}

fn slot_tile(hud: &Hud, ui: &mut Ui, id: SlotId, slot: Slot) {
    let game = hud.game;
    let rules = hud.game.rules;
    let is_focused = hud.selection.focus() == Some(Focus::Slot(id));
    let tile = widgets::tile(ui, vec2(SLOT_WIDTH, SLOT_HEIGHT), &format!("Slot {}", id.number()), is_focused);
    let area = tile.rect;
    let painter = ui.painter();

    let (icon, word, color) = match slot {
        Slot::Empty => ("", "Empty", theme::DIM.lerp_to_gamma(theme::WELL, 0.25)),
        Slot::Reserved { .. } => (glyph::HOURGLASS_MEDIUM, "Reserved", theme::PROGRESS),
        Slot::Equipped(..) => ("", "Equipped", theme::FOCUS),
        Slot::Occupied(piece) => {
            let users = rules[piece.item].users();
            let selected = hud.selection.units();
            if users.is_empty() {
                (glyph::HAMMER, "Material", theme::TEXT)
            } else if selected.is_empty() || selected.iter().any(|&unit| users.contains(&rules.kind_id(unit))) {
                (glyph::CHECK_CIRCLE, "Ready", theme::POSITIVE)
            } else {
                (glyph::PROHIBIT, "Ineligible", theme::ALARM)
            }
        }
    };
    tile.widget_info(|| WidgetInfo {
        current_text_value: Some(word.into()),
        ..WidgetInfo::labeled(WidgetType::Button, true, format!("Slot {}", id.number()))
    });

    if matches!(slot, Slot::Occupied(_) | Slot::Equipped(..)) {
        hud.stands_for(area.intersect(ui.clip_rect()), HudTarget::Slot(id));
    }

    let centre = area.center_top() + vec2(0.0, 22.0);
    match slot.item() {
        None => _ = painter.rect_filled(area.shrink(2.0), widgets::CORNER, theme::WELL),
        Some(item) => hud.paint_icon(
            painter,
            hud.icon_of(&rules.items, item),
            centre,
            34.0,
            !matches!(slot, Slot::Reserved { .. }),
        ),
    }
    if let Slot::Reserved { recipe, .. } = slot {
        painter.text(
            centre + vec2(0.0, 4.0),
            Align2::CENTER_CENTER,
            game.busy_for(rules[recipe].building).countdown(),
            theme::bold(13.0),
            theme::TEXT,
        );
    }
    if let Some(wearer) = slot.wearer() {
        hud.paint_icon(painter, hud.portrait(wearer), area.right_top() + vec2(-12.0, 12.0), 20.0, true);
    }
    painter.text(
        area.left_top() + vec2(4.0, 3.0),
        Align2::LEFT_TOP,
        id.number(),
        theme::monospace(11.5),
        if is_focused { theme::FOCUS } else { theme::DIM },
    );
    painter.text(area.right_top() + vec2(-3.0, 3.0), Align2::RIGHT_TOP, icon, SMALL, color);
    widgets::fitted(
        painter,
        area.center_bottom() - vec2(0.0, 10.0),
        Align2::CENTER_CENTER,
        word,
        SMALL,
        color,
        SLOT_WIDTH - 5.0,
    );
    if tile.clicked() {
        hud.send(Command::Inspect(Focus::Slot(id)));
    }
}
