//! The hotbar: the Potions that the Diver carries, or would take on the next dive.

use bevy_egui::egui::{Align2, Rect, Ui, Vec2, vec2};

use crate::{
    games::depths::{
        rules::{PotionId, Station},
        sim::{Act, View},
        ui::controls::WAIT,
    },
    ui::{
        controls::{Action, Command},
        hud,
        hud::{
            Hud, widgets,
            widgets::{Button, GUTTER, PADDING, Panel},
        },
        theme,
        theme::SMALL,
    },
};

const TILE: Vec2 = vec2(80.0, 56.0);
/// A slot that is narrower than this has no room for its Potion's name.
const NAMED_WIDTH: f32 = 76.0;
const GAP: f32 = 4.0;
const BUTTONS: f32 = 104.0;

pub(super) fn draw(hud: &Hud, view: View) -> Rect {
    let potions = super::known_potions(view);
    let counts = view.under_way().map_or_else(|| view.packed(), |dive| dive.belt.clone());
    let room = hud.ctx.screen_rect().width() - 2.0 * (hud::SIDE_WIDTH + 2.0 * GUTTER) - BUTTONS - 2.0 * PADDING;
    let size = vec2((room / potions.len() as f32 - GAP).floor().min(TILE.x), TILE.y);
    let width = potions.len() as f32 * (size.x + GAP) + BUTTONS + 2.0 * PADDING;
    let at = hud.ctx.screen_rect().center_bottom() - vec2(0.0, GUTTER);
    let mut pointed = None;
    let area = Panel::new("belt", Align2::CENTER_BOTTOM, at, width).show(hud, |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        ui.horizontal(|ui| {
            pointed = potions
                .iter()
                .copied()
                .filter(|&potion| tile(hud, ui, view, potion, counts[potion.index()], size))
                .last();
            ui.vertical(|ui| {
                ui.add_space(2.0);
                if view.under_way().is_some() {
                    Button::new("Wait").key(hud.bindings.label(WAIT)).wide(BUTTONS).gives(hud, ui, Act::Wait.into());
                    Button::new("Leave").key(hud.bindings.label(Action::Close)).wide(BUTTONS).gives(
                        hud,
                        ui,
                        Act::Leave.into(),
                    );
                } else {
                    let weight = format!("Weight {}/{}", view.weight_of(&counts), view.rules.diver.weight_limit.get());
                    widgets::text(ui, " Her loadout", theme::serif(17.0), theme::BRASS);
                    widgets::text(ui, format!(" {weight}"), theme::BODY, theme::TEXT);
                }
            });
        });
    });
    if let Some(potion) = pointed.filter(|_| view.under_way().is_some()) {
        let about = Panel::new("potion", Align2::CENTER_BOTTOM, area.center_top() - vec2(0.0, GAP), 360.0).on_top();
        hud.keep_clear(about.show_passive(hud, |ui| {
            widgets::text(
                ui,
                format!("{}. {}", view.potion_name(potion), view.describe(potion)),
                theme::BODY,
                theme::TEXT,
            )
        }));
    }
    area
}

/// Draws one Potion's slot. Returns whether it is hovered.
fn tile(hud: &Hud, ui: &mut Ui, view: View, potion: PotionId, count: u32, size: Vec2) -> bool {
    let shared = view.game.rules;
    let good = *view.rules[potion].good;
    let is_at_work = view.under_way().is_some_and(|dive| dive.effects.contains_key(&potion));
    let tile = widgets::tile(ui, size, &format!("Use {}", shared[good].name), is_at_work);
    let area = tile.rect;
    let painter = ui.painter();
    let color = if count > 0 { theme::TEXT } else { theme::DIM };
    hud.paint_icon(painter, hud.icon_of(&shared.goods, good), area.center_top() + vec2(0.0, 21.0), 32.0, count > 0);
    widgets::keycap(painter, area.left_top() + vec2(12.0, 12.0), &hud.bindings.label(Action::Group(potion.index())));
    if count > 0 {
        painter.text(
            area.right_top() + vec2(-4.0, 4.0),
            Align2::RIGHT_TOP,
            format!("×{count}"),
            theme::bold(14.0),
            theme::FOCUS,
        );
    }
    if size.x >= NAMED_WIDTH {
        widgets::fitted(
            painter,
            area.center_bottom() - vec2(0.0, 3.0),
            Align2::CENTER_BOTTOM,
            &shared[good].short,
            SMALL,
            color,
            size.x - 4.0,
        );
    }
    if tile.clicked() {
        let act = match view.state.visiting {
            _ if view.under_way().is_some() => Act::Drink(potion),
            Some(Station::Loadout) if count > 0 => Act::Unpack(potion),
            Some(Station::Loadout) => Act::Pack(potion),
            _ => Act::Visit(Station::Loadout),
        };
        hud.send(Command::Give(act.into()));
    }
    tile.hovered()
}
