//! Mythical Storage, the clock and the game's speed.

use bevy_egui::egui::{Align, Align2, Layout, Margin, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};
use egui_phosphor::fill as glyph;

use super::{
    Hud, widgets,
    widgets::{Button, Panel},
};
use crate::{
    playback::Scenario,
    sim::{GoodId, Thing},
    ui::{
        Menu, SPEEDS, Saves,
        controls::{Action, Command, Sheet},
        menu::Request,
        theme,
        theme::SMALL,
    },
};

const HEIGHT: f32 = 34.0;
const CONTROLS_WIDTH: f32 = 350.0;
const MENU_WIDTH: f32 = 28.0;
/// In a narrower window than this, in points, the menu's button is only an icon.
const ROOM_FOR_MENU: f32 = 1530.0;
/// What the title and each good take where there is room to spare.
const TITLE_WIDTH: f32 = 180.0;
const GOOD_WIDTH: f32 = 102.0;
/// How long the "Saved" mark is shown, in real seconds.
const SAVED_SECONDS: f32 = 3.0;

/// The bar itself, across the top of the window.
pub fn strip(hud: &Hud, content: impl FnOnce(&mut Ui)) -> Rect {
    // The bar's left, right and top borders lie just off the screen.
    let panel = Panel::new("top bar", Align2::LEFT_TOP, pos2(-1.0, -1.0), hud.ctx.screen_rect().width() + 2.0);
    panel.framed(|frame| frame.corner_radius(0).inner_margin(Margin::symmetric(12, 3))).show(hud, |ui| {
        widgets::row(ui, HEIGHT, content);
    })
}

pub fn draw(hud: &Hud) -> Rect {
    strip(hud, |ui| {
        let controls_width = CONTROLS_WIDTH + menu_button(hud).map_or(0.0, |(_, width)| width + 6.0);
        let roomy =
            ui.available_width() > TITLE_WIDTH + GOOD_WIDTH * hud.game.rules.goods.len() as f32 + controls_width;
        let (title, size) = if roomy { ("Mythical Storage", 19.0) } else { ("Mythical\nStorage", 14.5) };
        widgets::text(ui, title, theme::serif(size), theme::FOCUS);
        ui.add_space(if roomy { 14.0 } else { 0.0 });
        let goods = Layout::left_to_right(Align::Center).with_main_wrap(true);
        ui.allocate_ui_with_layout(vec2((ui.available_width() - controls_width).max(1.0), HEIGHT), goods, |ui| {
            ui.spacing_mut().item_spacing.x = if roomy { 14.0 } else { 2.0 };
            for good in hud.game.rules.goods.ids() {
                stock(hud, ui, good);
            }
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            controls(hud, ui);
            if has_just_saved(hud) {
                widgets::text(ui, glyph::FLOPPY_DISK, SMALL, theme::POSITIVE);
            }
        });
    })
}

/// A good's icon and amount, and when its next one comes.
pub fn stock(hud: &Hud, ui: &mut Ui, good: GoodId) {
    let game = hud.game;
    let rules = hud.game.rules;
    let amount = game.stored(good);
    let outputs = game
        .buildings()
        .filter_map(|at| Some((at.remaining, game.next_output(at.id).filter(|&(output, _)| output == good)?.1)));
    let jobs = game.buildings().filter(|at| at.job.is_some_and(|job| rules[job].output == Thing::Good(good)));
    let next = outputs.chain(jobs.map(|at| (at.remaining, 1))).min();

    let color = if amount > 0 { theme::TEXT } else { theme::DIM };
    let figure = ui.painter().layout_no_wrap(amount.to_string(), theme::monospace(15.0), color);
    let name = ui.painter().layout_no_wrap(rules[good].short.clone(), SMALL, theme::DIM);
    // Room for two digits and for the countdown, so that the bar does not shift as they change.
    let width = (figure.size().x.max(18.0) + 4.0 + name.size().x).max(55.0);
    let (area, response) = ui.allocate_exact_size(vec2(31.0 + width, HEIGHT), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, format!("{}: {amount}", rules[good].name)));

    let painter = ui.painter();
    hud.paint_icon(
        painter,
        hud.icon_of(&rules.goods, good),
        area.left_center() + vec2(if Scenario::of(hud.game).game_type.is_flat { 11.0 } else { 14.0 }, 0.0),
        28.0,
        true,
    );
    let line = area.left_center() + vec2(31.0, if next.is_some() { -7.5 } else { 0.0 });
    painter.galley(line + vec2(figure.size().x + 4.0, 1.0 - name.size().y / 2.0), name, color);
    painter.galley(line - vec2(0.0, figure.size().y / 2.0), figure, color);
    if let Some((wait, count)) = next {
        widgets::fitted(
            painter,
            line + vec2(0.0, 16.0),
            Align2::LEFT_CENTER,
            &format!("+{count} in {}", wait.countdown()),
            SMALL,
            theme::PROGRESS,
            width + 4.0,
        );
    }
}

/// The Keys button, speed buttons, pause button and clock, laid out from the right.
pub fn controls(hud: &Hud, ui: &mut Ui) {
    keys_button(hud, ui);
    ui.spacing_mut().item_spacing.x = 2.0;
    for speed in SPEEDS.into_iter().rev() {
        let width = if speed < 1.0 { 42.0 } else { 32.0 };
        Button::new(format!("{speed}×")).wide(width).lit(!hud.pace.paused && hud.pace.speed == speed).sends(
            hud,
            ui,
            Command::Speed(speed),
        );
    }
    Button::new(glyph::PAUSE).named("Pause").wide(32.0).lit(hud.pace.paused).sends(hud, ui, Command::TogglePause);
    ui.add_space(8.0);
    widgets::text(ui, hud.game.now().clock(), theme::monospace(17.0), theme::TEXT);
}

/// The menu's button and its width, in a window that has a menu.
fn menu_button(hud: &Hud) -> Option<(Button, f32)> {
    let key = hud.bindings.label(Action::Menu);
    let wide = 52.0 + widgets::keycap_width(&key);
    let is_roomy = hud.screen.width() > ROOM_FOR_MENU;
    let button = if is_roomy { (Button::new("Menu").key(key), wide) } else { (Button::new(glyph::LIST), MENU_WIDTH) };
    hud.world.contains_resource::<Menu>().then_some(button)
}

/// The buttons of the menu and of the controls sheet.
pub fn keys_button(hud: &Hud, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 4.0;
    if let Some((button, width)) = menu_button(hud) {
        button.named("Menu").wide(width).sends(hud, ui, Request::Open.into());
    }
    Button::new("Keys").key(hud.bindings.label(Action::Help)).sends(hud, ui, Command::Toggle(Sheet::Controls));
    ui.add_space(4.0);
}

/// Draws a title that takes exactly `width`, shrinking a long name to fit.
pub fn title(ui: &mut Ui, name: &str, width: f32) {
    let at = ui.allocate_space(vec2(width, 30.0)).1.left_center();
    widgets::fitted(ui.painter(), at, Align2::LEFT_CENTER, name, theme::serif(21.0), theme::FOCUS, width);
}

fn has_just_saved(hud: &Hud) -> bool {
    let written = hud.world.get_resource::<Saves>().and_then(|saves| saves.written_at);
    written.is_some_and(|at| hud.moment.real - at < SAVED_SECONDS)
}

pub fn saved_mark(hud: &Hud, ui: &mut Ui) {
    if has_just_saved(hud) {
        ui.add_space(12.0);
        widgets::text(ui, format!("{} Saved", glyph::FLOPPY_DISK), SMALL, theme::POSITIVE);
    }
}
