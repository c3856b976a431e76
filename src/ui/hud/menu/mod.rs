//! The menu: a column of pages at the left, and one of them beside it.

mod games;
mod keys;
mod lists;
mod settings;

use bevy_egui::egui::{Align, Align2, Color32, Id, LayerId, Layout, Order, ScrollArea, Ui, vec2};

use super::{
    Hud, alerts, widgets,
    widgets::{Button, Panel},
};
use crate::ui::{
    Menu,
    controls::{Action, Sheets},
    menu,
    menu::{Deed, Page, Request},
    theme,
    theme::BODY,
};

const SIZE: [f32; 2] = [1180.0, 790.0];
const COLUMN_WIDTH: f32 = 190.0;
const STATUS_HEIGHT: f32 = 40.0;

const PAGES: [(Page, &str); 6] = [
    (Page::Games, "Games"),
    (Page::Saves, "Saves"),
    (Page::Recordings, "Recordings"),
    (Page::Gate, "FPS gate"),
    (Page::Settings, "Settings"),
    (Page::Keys, "Keys"),
];

pub(super) fn draw(hud: &Hud, sheets: &Sheets) {
    let veil = hud.ctx.layer_painter(LayerId::new(Order::Middle, Id::new("veil")));
    widgets::pixel_rect(&veil, hud.screen, Color32::from_black_alpha(150));
    hud.covered.borrow_mut().push(hud.screen);
    if sheets.question.is_some() {
        alerts::draw_exit_confirmation(hud, hud.screen.with_min_y(hud.screen.center().y - 80.0), sheets);
        return;
    }

    let menu = hud.world.resource::<Menu>();
    let size = (hud.screen.size() - vec2(24.0, 24.0)).min(SIZE.into());
    let panel = Panel::new("menu", Align2::LEFT_TOP, hud.screen.center() - size / 2.0, size.x).on_top();
    panel.framed(|frame| frame.inner_margin(14)).show(hud, |ui| {
        let height = size.y - 30.0;
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(vec2(COLUMN_WIDTH, height), Layout::top_down(Align::Min), |ui| {
                ui.set_min_size(vec2(COLUMN_WIDTH, height));
                column(hud, ui, menu);
            });
            ui.add_space(12.0);
            ui.vertical(|ui| page(hud, ui, menu, height));
        });
    });
}

fn column(hud: &Hud, ui: &mut Ui, menu: &Menu) {
    let button = |label| Button::new(label).large().wide(COLUMN_WIDTH);
    widgets::text(ui, "TestGame", theme::serif(34.0), theme::FOCUS);
    ui.add_space(6.0);
    button("Back").key(hud.bindings.label(Action::Menu)).sends(hud, ui, Request::Close.into());
    button("Restart").sends(hud, ui, Request::Do(Deed::Restart).into());
    ui.add_space(16.0);
    for (page, name) in PAGES {
        button(name).lit(page == menu.page).sends(hud, ui, Request::Show(page).into());
    }
    ui.add_space(16.0);
    button("Quit").sends(hud, ui, Request::Do(Deed::Quit).into());
}

fn page(hud: &Hud, ui: &mut Ui, menu: &Menu, height: f32) {
    let title = PAGES.iter().find(|(page, _)| *page == menu.page).map_or("", |(_, name)| name);
    let top = ui.cursor().top();
    widgets::row(ui, 38.0, |ui| {
        widgets::text(ui, title, theme::serif(26.0), theme::TEXT);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| match menu.page {
            Page::Recordings => {
                Button::new("Clear old recordings").sends(hud, ui, Request::Do(Deed::ClearRecordings).into());
                lists::folder_button(hud, ui, menu);
            }
            Page::Settings => settings::reset_button(hud, ui),
            Page::Keys => Button::new("Reset all keys").sends(hud, ui, Request::ResetKeys.into()),
            Page::Games | Page::Saves | Page::Gate => {}
        });
    });
    ui.separator();
    let room = height - (ui.cursor().top() - top) - STATUS_HEIGHT - 14.0;
    let area = ScrollArea::vertical().id_salt(title).drag_to_scroll(false).auto_shrink(false);
    area.max_height(room).min_scrolled_height(room).show(ui, |ui| match menu.page {
        Page::Games => games::draw(hud, ui, menu),
        Page::Saves => lists::saves(hud, ui, menu),
        Page::Recordings => lists::recordings(hud, ui, menu),
        Page::Gate => lists::gate(hud, ui, menu),
        Page::Settings => settings::draw(hud, ui, menu),
        Page::Keys => keys::draw(hud, ui, menu),
    });
    ui.separator();
    // A long list of faults scrolls, so that it cannot push the menu off the screen.
    let status = ScrollArea::vertical().id_salt("status").auto_shrink(false).min_scrolled_height(STATUS_HEIGHT);
    status.max_height(STATUS_HEIGHT).show(ui, |ui| match menu::status(hud.world) {
        Some(status) => widgets::text(ui, status, BODY, theme::FOCUS),
        None => widgets::text(ui, "The game waits.", BODY, theme::DIM),
    });
}
