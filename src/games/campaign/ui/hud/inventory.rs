//! The Inventory, with each piece beside the one that it would replace.

use bevy_egui::egui::{Align2, Color32, Response, Stroke, StrokeKind, Ui, vec2};
use egui_phosphor::fill as glyph;

use super::{Screen, choices};
use crate::{
    games::campaign::{
        sim::{Act, ItemRoll, changes},
        ui::{color32, controls::UiAction},
    },
    sim::{Order, Slot, SlotId},
    ui::{
        controls::Command,
        hud::{
            widgets,
            widgets::{Button, Look},
        },
        theme,
        theme::{BODY, SMALL},
    },
};

const TILE: f32 = 56.0;
const GAP: f32 = 3.0;

/// `more` adds a service's buttons for the chosen slot.
pub(super) fn draw(screen: Screen, ui: &mut Ui, more: impl FnOnce(&mut Ui, SlotId)) {
    let Screen { hud, view, .. } = screen;
    let chosen = slots(screen, ui);
    let Some((slot, roll)) = chosen.and_then(|slot| Some((slot, view.roll_in(slot)?))) else {
        return widgets::text(
            ui,
            "Click a piece to compare it. Enemies and chests leave gear; click it to pick it up.",
            BODY,
            theme::DIM,
        );
    };
    let is_worn = view.game.slot(slot).wearer().is_some();
    widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| {
        if is_worn {
            Button::new("Take off").gives(hud, ui, Order::Unequip(slot));
        } else {
            Button::new("Equip").look(Look::Primary).wide(110.0).gives(hud, ui, Act::Wear(slot).into());
            Button::new("Discard").gives(hud, ui, Order::Discard(slot));
        }
        more(ui, slot);
        widgets::text(ui, "A click compares, and a double click equips.", SMALL, theme::DIM);
    });
    if is_worn {
        return describe(screen, ui, roll, "Equipped");
    }
    compare(screen, ui, roll, "Chosen");
}

/// A piece that she does not wear, beside the one that it would replace and what that would change.
pub(super) fn compare(screen: Screen, ui: &mut Ui, roll: &ItemRoll, role: &str) {
    let view = screen.view;
    ui.columns(3, |columns| {
        describe(screen, &mut columns[0], roll, role);
        match view.item_replaced_by(roll) {
            Some((_, worn)) => describe(screen, &mut columns[1], worn, "Equipped now"),
            None => {
                let place = &view.game.rules[view.slot_of(roll)].name;
                widgets::text(&mut columns[1], format!("Her {place} slot is empty."), BODY, theme::DIM);
            }
        }
        choices::if_worn(&mut columns[2], &changes(&view.sheet(), &view.sheet_wearing(roll)));
    });
}

/// Draws what she wears and her bag, and returns the chosen slot.
/// The default is the newest item, with unequipped items first.
pub(super) fn slots(screen: Screen, ui: &mut Ui) -> Option<SlotId> {
    let Screen { hud, view, ui_state } = screen;
    let newest =
        view.game.slots().filter_map(|(id, slot)| Some((slot.wearer().is_none(), slot.piece()?.crafted_at, id))).max();
    // Store the default choice, so that after a sale a second click does not sell something else.
    let chosen = ui_state.slot.or(newest.map(|(.., slot)| slot));
    if let (None, Some(slot)) = (ui_state.slot, chosen) {
        hud.send(UiAction::Pick(slot).into());
    }
    widgets::row(ui, TILE, |ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        widgets::cell(ui, 52.0, "Worn", theme::serif(17.0), theme::FOCUS);
        for (place, about) in view.game.rules.gear_slots.iter() {
            match view.game.worn(view.me().id, place) {
                Some((slot, _)) => slot_tile(screen, ui, slot, chosen),
                None => {
                    let empty = tile(screen, ui, &format!("No {}", about.name), None, false);
                    caption(ui, &empty, &about.name, theme::DIM);
                }
            }
        }
        widgets::text(ui, format!("  Her bag, below, has room for {} more.", view.room_in_bag()), SMALL, theme::DIM);
    });
    let mut room = 0..view.room_in_bag();
    let in_bag = view
        .game
        .slots()
        .filter(|&(_, slot)| slot.wearer().is_none() && (slot != Slot::Empty || room.next().is_some()));
    grid(ui, in_bag.collect(), |ui, (id, _)| slot_tile(screen, ui, id, chosen));
    chosen
}

fn slot_tile(screen: Screen, ui: &mut Ui, id: SlotId, chosen: Option<SlotId>) {
    let Screen { hud, view, .. } = screen;
    let rules = view.game.rules;
    let slot = view.game.slot(id);
    let tile = tile(screen, ui, &format!("Slot {}", id.number()), view.roll_in(id), chosen == Some(id));
    let (word, color) = match (slot, view.roll_in(id)) {
        (Slot::Reserved { recipe, item, .. }, _) => {
            hud.paint_icon(
                ui.painter(),
                hud.icon_of(&rules.items, item),
                tile.rect.center() - vec2(0.0, 8.0),
                34.0,
                false,
            );
            let left = view.game.busy_for(rules[recipe].building).countdown();
            (format!("{} {left}", glyph::HOURGLASS_MEDIUM), theme::PROGRESS)
        }
        (Slot::Equipped(..), Some(roll)) => (rules[view.slot_of(roll)].name.clone(), tier_of(screen, roll).1),
        (_, Some(roll)) => tier_of(screen, roll),
        (_, None) => (String::new(), theme::DIM),
    };
    caption(ui, &tile, &word, color);
    if tile.clicked() {
        hud.send(UiAction::Pick(id).into());
    }
    if widgets::double_clicked(&tile) && slot.spare().is_some() {
        hud.send(Command::Give(Act::Wear(id).into()));
    }
}

pub(super) fn tier_of(Screen { view, .. }: Screen, roll: &ItemRoll) -> (String, Color32) {
    (view.rules[roll.tier].name.clone(), color32(view.rules[roll.tier].color))
}

pub(super) fn caption(ui: &Ui, tile: &Response, word: &str, color: Color32) {
    widgets::fitted(
        ui.painter(),
        tile.rect.center_bottom() - vec2(0.0, 11.0),
        Align2::CENTER_CENTER,
        word,
        SMALL,
        color,
        tile.rect.width() - 5.0,
    );
}

pub(super) fn grid<T>(ui: &mut Ui, things: Vec<T>, mut each: impl FnMut(&mut Ui, T)) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        for thing in things {
            each(ui, thing);
        }
    });
}

pub(super) fn tile(
    Screen { hud, view, .. }: Screen,
    ui: &mut Ui,
    name: &str,
    roll: Option<&ItemRoll>,
    chosen: bool,
) -> Response {
    // Ten tiles fill a row.
    let width = ((ui.max_rect().width() + GAP) / 10.0 - GAP - 0.1).max(TILE);
    let tile = widgets::tile(ui, vec2(width, TILE), name, chosen);
    match roll {
        None => _ = ui.painter().rect_filled(tile.rect.shrink(2.0), widgets::CORNER, theme::WELL),
        Some(roll) => {
            let color = color32(view.rules[roll.tier].color).gamma_multiply(0.7);
            ui.painter().rect_stroke(
                tile.rect.shrink(2.0),
                widgets::CORNER,
                Stroke::new(1.0, color),
                StrokeKind::Inside,
            );
            let model = hud.icon_of(&view.game.rules.items, *view.rules[roll.gear].item);
            hud.paint_icon(ui.painter(), model, tile.rect.center() - vec2(0.0, 8.0), 34.0, true);
            if view.rules[roll.gear].named.is_some() {
                ui.painter().text(
                    tile.rect.left_top() + vec2(5.0, 4.0),
                    Align2::LEFT_TOP,
                    glyph::STAR_FOUR,
                    SMALL,
                    theme::FOCUS,
                );
            }
        }
    }
    tile
}

pub(super) fn describe(Screen { view, .. }: Screen, ui: &mut Ui, roll: &ItemRoll, role: &str) {
    let shared = view.game.rules;
    let rules = view.rules;
    let item = &shared[*rules[roll.gear].item];
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        widgets::text(
            ui,
            format!("{role} · {}, level {}", shared[view.slot_of(roll)].name, roll.level),
            SMALL,
            theme::DIM,
        );
        widgets::text(ui, roll.name(shared, rules), theme::serif(18.0), color32(rules[roll.tier].color));
        if let Some(named) = &rules[roll.gear].named {
            widgets::text(ui, &named.note, SMALL, theme::DIM);
            widgets::text(ui, view.named_in_words(named), BODY, theme::FOCUS);
        }
        let hp = (item.hp_percent.0 > 0).then(|| format!("+{} of base HP", item.hp_percent));
        for line in hp.into_iter().chain(roll.bonuses(rules).map(|(stat, amount)| stat.describe(amount))) {
            widgets::text(ui, line, BODY, theme::TEXT);
        }
        match roll.seal {
            Some(seal) => widgets::text(
                ui,
                format!("{} {}", glyph::DIAMOND, shared.name_of(shared[*rules[seal].recipe].output)),
                SMALL,
                theme::PROGRESS,
            ),
            None if rules[roll.tier].socket => {
                widgets::text(ui, format!("{} An empty socket", theme::NOTHING), SMALL, theme::DIM)
            }
            None => {}
        }
    });
}
