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
    let Some((slot, make)) = chosen.and_then(|slot| Some((slot, view.roll_in(slot)?))) else {
        return widgets::text(
            ui,
            "Click a piece to compare it. Enemies and chests leave gear; walk over it to pick it up.",
            BODY,
            theme::DIM,
        );
    };
    let is_worn = view.game.slot(slot).wearer().is_some();
    let rival = view.rival_of(make).filter(|&(worn, _)| worn != slot);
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
    ui.columns(3, |columns| {
        describe(screen, &mut columns[0], make, if is_worn { "Equipped" } else { "Chosen" });
        match rival {
            Some((_, worn)) => describe(screen, &mut columns[1], worn, "Equipped now"),
            None if is_worn => {}
            None => widgets::text(
                &mut columns[1],
                format!("Her {} slot is empty.", view.game.rules[view.slot_of(make)].name),
                BODY,
                theme::DIM,
            ),
        }
        if !is_worn {
            let changes = changes(&view.sheet(), &view.sheet_if(None, Some(make), None));
            widgets::parchment(&mut columns[2], false, false, |ui| {
                widgets::text(
                    ui,
                    if changes.is_empty() { "No value would change" } else { "If she equips it" },
                    theme::serif(17.0),
                    theme::INK,
                );
                choices::list_changes(ui, &changes, 13.0);
            });
        }
    });
}

/// Draws the slots and returns the chosen one. The default is the newest item, with unequipped items first.
pub(super) fn slots(screen: Screen, ui: &mut Ui) -> Option<SlotId> {
    let Screen { hud, view, ui_state } = screen;
    let newest =
        view.game.slots().filter_map(|(id, slot)| Some((slot.wearer().is_none(), slot.piece()?.crafted_at, id))).max();
    // Store the default choice, so that after a sale a second click does not sell something else.
    let chosen = ui_state.slot.or(newest.map(|(.., slot)| slot));
    if let (None, Some(slot)) = (ui_state.slot, chosen) {
        hud.send(UiAction::Pick(slot).into());
    }
    grid(ui, view.game.slots().collect(), |ui, (id, slot)| {
        let tile = tile(screen, ui, &format!("Slot {}", id.number()), view.roll_in(id), chosen == Some(id));
        let (word, color) = match slot {
            Slot::Equipped(..) => ("Equipped".into(), theme::FOCUS),
            Slot::Reserved { recipe, item, .. } => {
                hud.paint_icon(
                    ui.painter(),
                    hud.icon_of(&view.game.rules.items, item),
                    tile.rect.center() - vec2(0.0, 8.0),
                    34.0,
                    false,
                );
                (
                    format!(
                        "{} {}",
                        glyph::HOURGLASS_MEDIUM,
                        view.game.busy_for(view.game.rules[recipe].building).countdown()
                    ),
                    theme::PROGRESS,
                )
            }
            Slot::Occupied(_) | Slot::Empty => {
                view.roll_in(id).map_or((String::new(), theme::DIM), |make| tier_of(screen, make))
            }
        };
        caption(ui, &tile, &word, color);
        if tile.clicked() {
            hud.send(UiAction::Pick(id).into());
        }
        if widgets::double_clicked(&tile) && slot.spare().is_some() {
            hud.send(Command::Give(Act::Wear(id).into()));
        }
    });
    chosen
}

pub(super) fn tier_of(Screen { view, .. }: Screen, make: &ItemRoll) -> (String, Color32) {
    (view.rules[make.tier].name.clone(), color32(view.rules[make.tier].color))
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
    make: Option<&ItemRoll>,
    chosen: bool,
) -> Response {
    // Ten tiles fill a row.
    let width = ((ui.max_rect().width() + GAP) / 10.0 - GAP - 0.1).max(TILE);
    let tile = widgets::tile(ui, vec2(width, TILE), name, chosen);
    match make {
        None => _ = ui.painter().rect_filled(tile.rect.shrink(2.0), widgets::CORNER, theme::WELL),
        Some(make) => {
            let color = color32(view.rules[make.tier].color).gamma_multiply(0.7);
            ui.painter().rect_stroke(
                tile.rect.shrink(2.0),
                widgets::CORNER,
                Stroke::new(1.0, color),
                StrokeKind::Inside,
            );
            let model = hud.icon_of(&view.game.rules.items, *view.rules[make.gear].item);
            hud.paint_icon(ui.painter(), model, tile.rect.center() - vec2(0.0, 8.0), 34.0, true);
        }
    }
    tile
}

pub(super) fn describe(Screen { view, .. }: Screen, ui: &mut Ui, make: &ItemRoll, role: &str) {
    let core = view.game.rules;
    let rules = view.rules;
    let item = &core[*rules[make.gear].item];
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        widgets::text(
            ui,
            format!("{role} · {}, level {}", core[view.slot_of(make)].name, make.level),
            SMALL,
            theme::DIM,
        );
        widgets::text(ui, make.name(core, rules), theme::serif(18.0), color32(rules[make.tier].color));
        let hp = (item.hp.of(100) > 0).then(|| format!("+{} of base HP", item.hp));
        for line in hp.into_iter().chain(make.effects(rules).map(|(effect, amount)| effect.describe(amount))) {
            widgets::text(ui, line, BODY, theme::TEXT);
        }
        match make.seal {
            Some(seal) => widgets::text(
                ui,
                format!("{} {}", glyph::DIAMOND, core.name_of(core[*rules[seal].recipe].output)),
                SMALL,
                theme::PROGRESS,
            ),
            None if rules[make.tier].socket => {
                widgets::text(ui, format!("{} An empty socket", theme::NOTHING), SMALL, theme::DIM)
            }
            None => {}
        }
    });
}
