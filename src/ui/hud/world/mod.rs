//! The part of the HUD that overlays the world: labels, health bars, floating numbers and edge markers.

mod labels;
pub(super) mod markers;
mod numbers;

use std::sync::Arc;

use bevy::math::Vec2;
use bevy_egui::egui::{
    self, Align2, Color32, CursorIcon, FontId, Galley, LayerId, Painter, Pos2, Rect, Stroke, StrokeKind, pos2, vec2,
};
use egui_phosphor::fill as glyph;

use super::{Hud, widgets, widgets::Panel};
use crate::{
    sim::Subject,
    ui::{controls::Sheets, theme, theme::SMALL},
};

pub fn draw(hud: &Hud) {
    if hud.world.resource::<Sheets>().open.is_none() {
        markers::draw(hud);
    }
    at_pointer(hud);
    let mut board = LabelLayer::of(hud);
    labels::draw(&mut board);
    numbers::draw(&mut board);
    if let Some(area) = hud.pointer.drag_box() {
        let area = Rect::from_min_max(hud.point(area.min), hud.point(area.max));
        board.painter.rect(
            area,
            0.0,
            theme::FOCUS.gamma_multiply(0.12),
            Stroke::new(1.5, theme::FOCUS),
            StrokeKind::Inside,
        );
    }
}

impl Hud<'_> {
    fn point(&self, logical_pixel: Vec2) -> Pos2 {
        pos2(logical_pixel.x, logical_pixel.y) / self.scale
    }

    /// Where a point `height` metres above the ground is on screen, if it is.
    pub fn on_screen(&self, at: Vec2, height: f32) -> Option<Pos2> {
        self.view
            .project(at, height)
            .map(|pixel| self.point(pixel))
            .filter(|&point| self.ctx.screen_rect().contains(point))
    }
}

/// Sets the cursor's shape, and shows a tooltip: the hovered unit, or whether an aimed click would be valid.
fn at_pointer(hud: &Hud) {
    let (Some(spot), Some(at)) = (hud.pointer.over, hud.pointer.at()) else { return };
    let is_target = matches!(spot.subject, Some(Subject::Unit(target)) if hud.selection.units().iter().any(|&unit| hud.game.rules.may_attack(unit, target)));
    if hud.aim.is_some() || is_target {
        hud.ctx.set_cursor_icon(CursorIcon::Crosshair);
    } else if spot.subject.is_some() {
        hud.ctx.set_cursor_icon(CursorIcon::PointingHand);
    }
    let (text, color) = match (hud.aim.map(|aim| aim.blockers_at(hud.game, spot)), spot.subject) {
        (Some(blockers), _) => match blockers.first() {
            None => (format!("{} Valid", glyph::CHECK_CIRCLE), theme::POSITIVE),
            Some(blocker) => (format!("{} {}", glyph::PROHIBIT, blocker.cause), theme::ALARM),
        },
        (None, Some(Subject::Unit(unit))) => {
            let name = &hud.game.rules.unit_name(unit);
            let health = hud.game.unit(unit).health;
            let hint = if is_target { "; right-click attacks" } else { "" };
            (format!("{name}, {}/{}{hint}", health.current(), health.max()), theme::TEXT)
        }
        _ => return,
    };
    let width = hud.ctx.fonts(|fonts| fonts.layout_no_wrap(text.clone(), SMALL, color).size().x) + 16.0;
    let left = (hud.point(at).x + 20.0).min(hud.ctx.screen_rect().right() - width);
    let panel = Panel::new("at pointer", Align2::LEFT_TOP, pos2(left, hud.point(at).y + 22.0), width).on_top();
    let panel = panel.framed(|frame| frame.inner_margin(egui::Margin::symmetric(6, 2)));
    let area = panel.show_passive(hud, |ui| widgets::text(ui, text, SMALL, color));
    hud.notices.borrow_mut().push(area);
}

/// Paints labels over the world, and keeps them from overlapping.
pub struct LabelLayer<'a> {
    pub hud: &'a Hud<'a>,
    pub painter: Painter,
    taken: Vec<Rect>,
}

impl<'a> LabelLayer<'a> {
    pub fn of(hud: &'a Hud<'a>) -> Self {
        Self { hud, painter: hud.ctx.layer_painter(LayerId::background()), taken: hud.notices.borrow().clone() }
    }
    /// Reserves the free place nearest to `wanted`, straight up or down. `None` if that is too far away for a
    /// label to be understood, or partly under a panel.
    pub fn claim(&mut self, wanted: Rect) -> Option<Rect> {
        const MAX_SHIFT: f32 = 80.0;
        const GAP: f32 = 1.5;

        let column: Vec<_> = self.taken.iter().filter(|other| other.x_range().intersects(wanted.x_range())).collect();
        let shifts =
            column.iter().flat_map(|other| [other.top() - GAP - wanted.bottom(), other.bottom() + GAP - wanted.top()]);
        let free = [0.0].into_iter().chain(shifts).filter(|&shift| {
            shift.abs() <= MAX_SHIFT && column.iter().all(|other| !other.intersects(wanted.translate(vec2(0.0, shift))))
        });
        // Upwards is better, as that uncovers what the label is about.
        let cost = |shift: &f32| if *shift > 0.0 { 3.0 * shift } else { -shift };
        let area = wanted.translate(vec2(0.0, free.min_by(|a, b| cost(a).total_cmp(&cost(b)))?));
        let is_hidden = !self.hud.ctx.screen_rect().contains_rect(area)
            || self.hud.covered.borrow().iter().any(|panel| panel.intersects(area));
        (!is_hidden).then(|| self.taken.push(area)).map(|()| area)
    }

    /// Lines of text, centred on a dark plate that hangs from `at`.
    pub fn plate(&mut self, at: Pos2, lines: Vec<egui::text::LayoutJob>) {
        let galleys: Vec<_> = lines.into_iter().map(|line| self.painter.layout_job(line)).collect();
        let size = galleys
            .iter()
            .fold(egui::Vec2::ZERO, |size, galley| vec2(size.x.max(galley.size().x), size.y + galley.size().y));
        let Some(area) = self.claim(Align2::CENTER_TOP.anchor_size(at, size + vec2(12.0, 5.0))) else { return };
        self.painter.rect_filled(area, widgets::CORNER, theme::PANEL);
        let mut top = area.top() + 2.5;
        for galley in galleys {
            let size = galley.size();
            self.painter.galley(pos2(area.center().x - size.x / 2.0, top), galley, theme::TEXT);
            top += size.y;
        }
    }

    /// Bare text with a dark edge, standing on `at`.
    pub fn caption(&mut self, at: Pos2, text: String, font: FontId, color: Color32, opacity: f32) {
        let galley = self.painter.layout_no_wrap(text, font, Color32::PLACEHOLDER);
        let Some(area) = self.claim(Align2::CENTER_BOTTOM.anchor_size(at, galley.size())) else { return };
        self.edged(area.min, galley, color.gamma_multiply(opacity), opacity.powi(4));
    }

    /// Text with a dark outline, centred on `at` even if it overlaps other labels.
    pub fn outlined(&self, at: Pos2, text: &str, font: FontId, color: Color32) {
        let galley = self.painter.layout_no_wrap(text.into(), font, Color32::PLACEHOLDER);
        self.edged(at - galley.size() / 2.0, galley, color, 1.0);
    }

    fn edged(&self, corner: Pos2, galley: Arc<Galley>, color: Color32, edge_opacity: f32) {
        for (x, y) in [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0), (1.0, 1.0), (-1.0, 1.0), (0.0, 2.0)] {
            self.painter.galley(corner + vec2(x, y), galley.clone(), theme::WELL.gamma_multiply(edge_opacity));
        }
        self.painter.galley(corner, galley, color);
    }
}
