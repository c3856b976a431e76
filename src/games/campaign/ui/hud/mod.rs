//! The campaign's HUD, built from the shared UI's widgets.
//!
//! Four panels always show: the hero, the goals, the action bar and the map. Only their buttons take clicks. Between
//! them lies one page at a time: one that the player has opened, or that of the site which she is visiting.

mod action_bar;
mod banners;
mod choices;
mod danger;
mod games;
mod goals;
mod hero;
mod inventory;
mod journal;
mod labels;
mod map;
mod services;
mod talk;
mod tooltip;

use bevy_egui::egui::{Align, Layout, Rect, Ui, vec2};

pub(super) use self::{games::difficulties, labels::labels, services::offers_service};
use super::controls::{Page, UiAction, UiState, key_of};
use crate::{
    games::campaign::sim::{Act, View},
    ui::{
        controls::Command,
        hud,
        hud::{
            Hud, widgets,
            widgets::{Button, GUTTER},
        },
        theme,
        theme::SMALL,
    },
};

/// Everything that one frame of the HUD is drawn from.
#[derive(Clone, Copy)]
struct Screen<'a> {
    hud: &'a Hud<'a>,
    view: View<'a>,
    ui_state: &'a UiState,
}

impl<'a> Screen<'a> {
    fn of(hud: &'a Hud<'a>) -> Self {
        Self { hud, view: View::of(hud.game), ui_state: hud.world.resource() }
    }

    fn key(self, ui_action: UiAction) -> String {
        key_of(self.hud.bindings, ui_action)
    }

    fn opener(self, ui: &mut Ui, button: Button, page: Page) {
        button.key(self.key(UiAction::TogglePage(page))).sends(self.hud, ui, UiAction::TogglePage(page).into());
    }

    fn page(self, room: Rect, title: &str, width: f32, content: impl FnOnce(&mut Ui)) -> Rect {
        let close =
            self.ui_state.page.map_or(Command::Give(Act::Leave.into()), |page| UiAction::TogglePage(page).into());
        let aside = |ui: &mut Ui| {
            if self.ui_state.page.is_some() {
                widgets::text(ui, "The game waits", SMALL, theme::DIM);
            }
        };
        hud::Page { title, width, close }.show(self.hud, room, aside, content)
    }
}

pub(super) fn panels(hud: &Hud) -> Rect {
    let screen = Screen::of(hud);
    danger::draw(screen);
    let top = top_bar(screen).bottom() + GUTTER;
    let left = hero::summary(screen, top);
    let right = goals::draw(screen, top);
    let bar = action_bar::draw(screen);
    let map = map::draw(screen);
    action_bar::materials(screen);
    hud::log_feed(hud, map.right_top() - vec2(0.0, GUTTER / 2.0));
    Rect::from_x_y_ranges(left.right() + GUTTER..=right.left() - GUTTER, top..=bar.top() - GUTTER)
}

pub(super) fn pages(hud: &Hud, room: Rect) -> f32 {
    let screen = Screen::of(hud);
    let page = match screen.ui_state.page {
        Some(Page::Hero) => Some(hero::page(screen, room)),
        Some(Page::Values) => Some(hero::values(screen, room)),
        Some(Page::Inventory) => {
            Some(screen.page(room, "Inventory", 860.0, |ui| inventory::draw(screen, ui, |_, _| {})))
        }
        Some(Page::Journal) => Some(journal::page(screen, room)),
        Some(Page::Map) => Some(map::page(screen, room)),
        Some(Page::Games) => Some(games::page(screen, room)),
        None if talk::draw(screen, room) => None,
        None => services::page(screen, room),
    };
    let below = page.unwrap_or_else(|| banners::draw(screen, room)).bottom();
    if page.is_none() {
        labels::marker(screen);
        tooltip::gear_on_ground(screen, room);
    }
    if below > room.top() { below + GUTTER } else { room.top() }
}

fn top_bar(Screen { hud, view, .. }: Screen) -> Rect {
    hud::top_strip(hud, |ui| {
        hud::top_title(ui, &view.rules[view.journey.area].name, 228.0);
        ui.spacing_mut().item_spacing.x = if ui.available_width() > 1200.0 { 12.0 } else { 0.0 };
        let is_shown = |&good: &_| good == *view.rules.loot.coin || view.game.stored(good) > 0;
        for good in view.game.rules.goods.ids().filter(is_shown).take(7) {
            hud::stock(hud, ui, good);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            hud::time_controls(hud, ui);
            hud::saved_mark(hud, ui);
        });
    })
}
