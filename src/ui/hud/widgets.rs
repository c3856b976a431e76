//! The parts that every panel is made of.

use bevy_egui::egui::{
    Align, Align2, Area, Color32, CursorIcon, FontId, Frame, Id, LayerId, Layout, Margin, Mesh, Order, Painter, Pos2,
    Rect, Response, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType,
    emath::GuiRounding,
    text::{LayoutJob, TextFormat},
    vec2,
};
use egui_phosphor::fill as glyph;

use super::Hud;
use crate::{
    sim,
    sim::{Blocker, Health},
    ui::{
        controls::Command,
        theme,
        theme::{BODY, SMALL},
    },
};

/// The gap between panels, and between a panel and the window's edge.
pub const GUTTER: f32 = 8.0;
/// The padding inside a panel's edge.
pub const PADDING: f32 = 9.0;
pub const CORNER: f32 = 3.0;
pub const BUTTON_HEIGHT: f32 = 24.0;

/// Where a panel goes, and how it looks.
pub struct Panel {
    id: Id,
    pivot: Align2,
    at: Pos2,
    width: f32,
    frame: Frame,
    order: Order,
}

impl Panel {
    /// A panel whose `pivot` corner or side is placed `at` that point. Its height follows its content.
    pub fn new(name: impl std::hash::Hash, pivot: Align2, at: Pos2, width: f32) -> Self {
        // No drop shadow: egui fills one under the whole panel, which a software renderer pays for.
        let frame = Frame::new()
            .fill(theme::PANEL)
            .stroke(Stroke::new(1.0, theme::BRASS.lerp_to_gamma(theme::PANEL, 0.25)))
            .corner_radius(CORNER + 1.0)
            .inner_margin(Margin::symmetric(PADDING as i8 - 1, 6));
        Self { id: Id::new(name), pivot, at, width, frame, order: Order::Middle }
    }

    pub fn framed(self, change: impl FnOnce(Frame) -> Frame) -> Self {
        Self { frame: change(self.frame), ..self }
    }

    pub fn on_top(self) -> Self {
        Self { order: Order::Foreground, ..self }
    }

    /// Draws the panel, and blocks clicks on it from reaching the world.
    pub fn show(self, hud: &Hud, content: impl FnOnce(&mut Ui)) -> Rect {
        let area = self.paint(hud, true, content);
        hud.covered.borrow_mut().push(area);
        area
    }

    /// Draws a panel that lies over the ground being played on. It can be seen through, and only its buttons take clicks.
    pub fn show_over_ground(self, hud: &Hud, content: impl FnOnce(&mut Ui)) -> Rect {
        let layer = LayerId::new(self.order, self.id);
        let area = self.framed(|frame| frame.fill(theme::PANEL.gamma_multiply(0.96))).paint(hud, true, content);
        hud.ctx.viewport(|viewport| {
            let buttons = viewport.this_pass.widgets.get_layer(layer).filter(|widget| widget.sense.senses_click());
            hud.covered.borrow_mut().extend(buttons.map(|widget| widget.rect));
        });
        hud.keep_clear(area);
        area
    }

    /// Draws a read-only panel, which clicks pass through.
    pub fn show_passive(self, hud: &Hud, content: impl FnOnce(&mut Ui)) -> Rect {
        self.paint(hud, false, content)
    }

    fn paint(self, hud: &Hud, interactable: bool, content: impl FnOnce(&mut Ui)) -> Rect {
        let area = Area::new(self.id).pivot(self.pivot).fixed_pos(self.at).order(self.order).interactable(interactable);
        let shown = area.fade_in(false).constrain(false).sense(Sense::hover()).show(hud.ctx, |ui| {
            self.frame.show(ui, |ui| {
                ui.set_width((self.width - self.frame.total_margin().sum().x).max(1.0));
                // An area offers only the height that it had last, which would keep it from growing.
                ui.set_max_height(hud.ctx.screen_rect().height());
                content(ui);
            });
        });
        shown.response.rect
    }
}

/// A panel's title, with room for `controls` at its right.
pub fn heading(ui: &mut Ui, title: &str, controls: impl FnOnce(&mut Ui)) {
    row(ui, BUTTON_HEIGHT, |ui| {
        text(ui, title, theme::serif(19.0), theme::FOCUS);
        ui.with_layout(Layout::right_to_left(Align::Center), controls);
    });
}

/// Lays `content` out from the left, centred in a row that is at least `height` high.
pub fn row(ui: &mut Ui, height: f32, content: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), height), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_height(height);
        content(ui);
    });
}

/// Text that takes exactly `width` of a row, and wraps within it.
pub fn cell(ui: &mut Ui, width: f32, text: impl Into<String>, font: FontId, color: Color32) {
    let galley = ui.painter().layout(text.into(), font, color, width.max(1.0));
    let (area, response) = ui.allocate_exact_size(vec2(width.max(1.0), galley.size().y), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, galley.text()));
    ui.painter().galley(area.min, galley, color);
}

pub fn text(ui: &mut Ui, text: impl Into<String>, font: FontId, color: Color32) {
    ui.label(RichText::new(text).font(font).color(color));
}

/// One paragraph in several colours.
pub fn runs(font: &FontId, runs: &[(&str, Color32)]) -> LayoutJob {
    let mut job = LayoutJob::default();
    for &(text, color) in runs {
        job.append(text, 0.0, TextFormat::simple(font.clone(), color));
    }
    job
}

/// Paints one line, in smaller type if it would be wider than `room`.
pub fn fitted(
    painter: &Painter,
    at: Pos2,
    align: Align2,
    text: &str,
    mut font: FontId,
    color: Color32,
    room: f32,
) -> Rect {
    let width = painter.layout_no_wrap(text.into(), font.clone(), color).size().x;
    if width > room {
        font.size = ((font.size * room / width * 2.0).floor() / 2.0).max(6.0);
    }
    painter.text(at, align, text, font, color)
}

/// Makes `area` clickable under a `name` that tests and screen readers know it by.
pub fn clickable(ui: &mut Ui, area: Rect, name: &str) -> Response {
    let response = ui.interact(area, Id::new((ui.layer_id(), name)), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    if response.has_focus() {
        ui.painter().rect_stroke(area, CORNER, Stroke::new(2.0, theme::TEXT), StrokeKind::Outside);
    }
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// egui takes any two quick clicks for a double one, even on two different things.
pub fn double_clicked(response: &Response) -> bool {
    let is_again = |last: &mut Option<Id>| last.replace(response.id) == Some(response.id);
    let again = response.clicked()
        && response.ctx.data_mut(|data| is_again(data.get_temp_mut_or_default(Id::new("last clicked"))));
    again && response.double_clicked()
}

/// A clickable raised tile, whose content the caller paints.
pub fn tile(ui: &mut Ui, size: Vec2, name: &str, chosen: bool) -> Response {
    let area = ui.allocate_space(size).1;
    let response = clickable(ui, area, name);
    let edge = match (chosen, response.hovered()) {
        (true, _) => Stroke::new(2.0, theme::FOCUS),
        (false, true) => Stroke::new(1.0, theme::BRASS),
        (false, false) => Stroke::new(1.0, theme::SEAM),
    };
    let fill = theme::RAISED.lerp_to_gamma(theme::BRASS, if chosen || response.hovered() { 0.1 } else { 0.0 });
    ui.painter().rect(area, CORNER, fill, edge, StrokeKind::Inside);
    response
}

/// A parchment card. Its face is clickable under `name`, beneath any buttons on it.
pub fn card(ui: &mut Ui, name: &str, chosen: bool, content: impl FnOnce(&mut Ui)) -> Response {
    let id = Id::new((ui.layer_id(), name, "card"));
    let face = ui.data(|data| data.get_temp(id)).unwrap_or(Rect::ZERO);
    let response = clickable(ui, face, name);
    let area = parchment(ui, chosen, response.hovered(), content);
    ui.data_mut(|data| data.insert_temp(id, area));
    response
}

pub fn parchment(ui: &mut Ui, chosen: bool, hovered: bool, content: impl FnOnce(&mut Ui)) -> Rect {
    let edge = if chosen || hovered { theme::FOCUS } else { theme::PARCHMENT.lerp_to_gamma(theme::INK, 0.3) };
    let fill = theme::PARCHMENT.lerp_to_gamma(theme::TEXT, if chosen { 0.6 } else { 0.0 });
    let frame = Frame::new()
        .fill(fill)
        .stroke(Stroke::new(2.0, edge))
        .corner_radius(CORNER)
        .inner_margin(Margin::symmetric(6, 4));
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 2.0;
        content(ui);
    });
    shown.response.rect
}

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Primary,
    Plain,
    /// The action would be refused. The button can still be clicked, and the refusal says why.
    Blocked,
    Danger,
}

pub struct Button {
    label: String,
    name: String,
    look: Look,
    width: Option<f32>,
    key: Option<String>,
    is_large: bool,
}

impl Button {
    pub fn new(label: impl Into<String>) -> Self {
        let label = label.into();
        Self { name: label.clone(), label, look: Look::Plain, width: None, key: None, is_large: false }
    }

    /// A primary button that shows only `verb`. Tests and screen readers know it as "verb object".
    pub fn verb(verb: &str, object: &str) -> Self {
        Self::new(verb).named(format!("{verb} {object}")).look(Look::Primary)
    }

    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    pub fn look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    pub fn lit(self, lit: bool) -> Self {
        self.look(if lit { Look::Primary } else { Look::Plain })
    }

    /// Enlarges the button, for an important choice.
    pub fn large(self) -> Self {
        Self { is_large: true, ..self }
    }

    pub fn wide(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    pub fn key(self, key: String) -> Self {
        Self { key: Some(key).filter(|key| !key.is_empty()), ..self }
    }

    /// Draws the button, and returns whether it was clicked.
    pub fn show(self, ui: &mut Ui) -> bool {
        let (fill, edge, ink) = match self.look {
            Look::Primary => (theme::BRASS, theme::FOCUS, theme::WELL),
            Look::Plain => (theme::RAISED, theme::BRASS.lerp_to_gamma(theme::PANEL, 0.45), theme::TEXT),
            Look::Blocked => (theme::SEAM, theme::SEAM, theme::DIM),
            Look::Danger => (theme::INK_NEGATIVE, theme::NEGATIVE, theme::TEXT),
        };
        let label =
            if self.look == Look::Blocked { format!("{} {}", glyph::LOCK_SIMPLE, self.label) } else { self.label };
        let (size, height) = if self.is_large { (17.0, 1.6 * BUTTON_HEIGHT) } else { (13.0, BUTTON_HEIGHT) };
        let galley = ui.painter().layout_no_wrap(label, theme::bold(size), ink);
        let key_room = self.key.as_ref().map_or(0.0, |key| keycap_width(key) + 4.0);
        let area = ui.allocate_space(vec2(self.width.unwrap_or(galley.size().x + 16.0 + key_room), height)).1;
        let response = clickable(ui, area, &self.name);
        let fill = fill.lerp_to_gamma(theme::TEXT, if response.hovered() { 0.18 } else { 0.0 });
        ui.painter().rect(area, CORNER, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
        ui.painter().galley(area.center() - galley.size() / 2.0 - vec2(key_room / 2.0, 0.0), galley, ink);
        if let Some(key) = &self.key {
            keycap(ui.painter(), area.right_center() - vec2(2.0 + key_room / 2.0, 0.0), key);
        }
        response.clicked()
    }

    pub fn sends(self, hud: &Hud, ui: &mut Ui, command: Command) {
        if self.show(ui) {
            hud.send(command);
        }
    }

    /// Gives `order`, and looks blocked while that would be refused.
    pub fn gives(self, hud: &Hud, ui: &mut Ui, order: sim::Order) {
        let button = if hud.game.allows(&order) { self } else { self.look(Look::Blocked) };
        button.sends(hud, ui, Command::Give(order));
    }
}

pub fn close_button(hud: &Hud, ui: &mut Ui, name: &str, command: Command) {
    Button::new("✕").named(name).wide(BUTTON_HEIGHT).sends(hud, ui, command);
}

pub fn keycap_width(key: &str) -> f32 {
    9.0 + 7.5 * key.chars().count() as f32
}

pub fn keycap(painter: &Painter, centre: Pos2, key: &str) {
    let cap = Rect::from_center_size(centre, vec2(keycap_width(key), 16.0));
    painter.rect(cap, CORNER, theme::WELL, Stroke::new(1.0, theme::SEAM), StrokeKind::Inside);
    painter.text(centre, Align2::CENTER_CENTER, key, theme::monospace(12.0), theme::FOCUS);
}

pub fn bar(painter: &Painter, area: Rect, share: f32, color: Color32) {
    // A translucent track is dark enough on a panel, and not a black stripe on parchment.
    painter.rect_filled(area, 2.0, theme::WELL.gamma_multiply(0.55));
    let inside = area.shrink(1.0);
    if share > 0.0 {
        painter.rect_filled(inside.with_max_x(inside.left() + inside.width() * share.min(1.0)), 1.0, color);
    }
}

/// A rectangle on whole pixels, with no soft edge.
pub fn pixel_rect(painter: &Painter, area: Rect, color: Color32) {
    let mut mesh = Mesh::default();
    mesh.add_colored_rect(area.round_to_pixels(painter.pixels_per_point()), color);
    painter.add(mesh);
}

/// A health bar with a notch for every 10 HP, and bonus HP in gold.
pub fn health_bar(painter: &Painter, area: Rect, health: Health, color: Color32) {
    const NOTCH_HP: u32 = 10;
    const MIN_NOTCH_POINTS: f32 = 2.0;

    pixel_rect(painter, area, theme::WELL);
    let inside = area.round_to_pixels(painter.pixels_per_point()).shrink(1.0);
    let x = |hp: u32| inside.left() + inside.width() * hp as f32 / health.max() as f32;
    // One mesh on whole pixels: as shapes with soft edges, the notches alone cost a thousand triangles.
    let mut mesh = Mesh::default();
    let mut fill = |left: f32, right: f32, color| {
        let part = Rect::from_x_y_ranges(left..=right, inside.y_range());
        if left < right {
            mesh.add_colored_rect(part.round_to_pixels(painter.pixels_per_point()), color);
        }
    };
    fill(x(health.base()), x(health.max()), theme::FOCUS.lerp_to_gamma(theme::WELL, 0.6));
    fill(x(0), x(health.current().min(health.base())), color);
    fill(x(health.base()), x(health.current()), theme::FOCUS);
    if x(NOTCH_HP) - x(0) >= MIN_NOTCH_POINTS {
        for hp in (NOTCH_HP..health.max()).step_by(NOTCH_HP as usize) {
            let left = x(hp).round_to_pixels(painter.pixels_per_point());
            // In a short bar, notches of full strength would outweigh the colour between them.
            let strength = if x(NOTCH_HP) - x(0) < 2.0 * MIN_NOTCH_POINTS { 60 } else { 150 };
            fill(left, left + 1.0, Color32::from_black_alpha(strength));
        }
    }
    painter.add(mesh);
}

/// Lists each blocker with its remedy, coloured for a dark panel or for parchment.
pub fn blockers(ui: &mut Ui, blockers: &[Blocker], on_parchment: bool) {
    let (font, cause, remedy) =
        if on_parchment { (SMALL, theme::INK_NEGATIVE, theme::INK) } else { (BODY, theme::ALARM, theme::TEXT) };
    for blocker in blockers {
        ui.label(runs(&font, &[(&format!("{} {} ", glyph::WARNING, blocker.cause), cause), (&blocker.remedy, remedy)]));
    }
}
