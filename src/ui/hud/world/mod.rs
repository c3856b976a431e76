//! The part of the HUD that overlays the world: labels, health bars, floating numbers and edge markers.

mod bars;
mod cursor;
mod labels;
pub(super) mod markers;
mod numbers;

use std::sync::Arc;

use bevy::math::Vec2;
use bevy_egui::egui::{
    self, Align2, Color32, FontId, Galley, LayerId, Painter, Pos2, Rect, Stroke, StrokeKind, pos2, vec2,
};

use super::{Hud, widgets};
use crate::ui::{controls::Sheets, theme};

pub fn draw(hud: &Hud) {
    if hud.world.resource::<Sheets>().open.is_none() {
        markers::draw(hud);
    }
    cursor::draw(hud);
    let mut board = LabelLayer::of(hud);
    let heads = bars::Heads::of(hud);
    let units = bars::draw(&mut board, &heads);
    labels::draw(&mut board, &units);
    numbers::draw(&mut board, &heads);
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
        self.lens.project(at, height).map(|pixel| self.point(pixel)).filter(|&point| self.screen.contains(point))
    }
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
        self.caption_of(at, self.painter.layout_no_wrap(text, font, Color32::PLACEHOLDER), color, opacity);
    }

    /// A [`Self::caption`] that is already laid out.
    pub fn caption_of(&mut self, at: Pos2, galley: Arc<Galley>, color: Color32, opacity: f32) {
        let Some(area) = self.claim(Align2::CENTER_BOTTOM.anchor_size(at, galley.size())) else { return };
        self.edged(area.min, galley, color.gamma_multiply(opacity), opacity.powi(4));
    }

    /// Text with a dark outline, centred on `at` even if it overlaps other labels.
    pub fn outlined(&self, at: Pos2, text: &str, font: FontId, color: Color32) {
        self.outline(at, self.painter.layout_no_wrap(text.into(), font, Color32::PLACEHOLDER), color);
    }

    /// [`Self::outlined`] text that is already laid out.
    pub fn outline(&self, at: Pos2, galley: Arc<Galley>, color: Color32) {
        self.edged(at - galley.size() / 2.0, galley, color, 1.0);
    }

    fn edged(&self, corner: Pos2, galley: Arc<Galley>, color: Color32, edge_opacity: f32) {
        // The pixel font's strokes are thicker, and its galleys have no glyphs of egui's.
        let width = if galley.rows.iter().all(|row| row.glyphs.is_empty()) { 2.0 } else { 1.0 };
        for (x, y) in [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0), (1.0, 1.0), (-1.0, 1.0), (0.0, 2.0)] {
            self.painter.galley(corner + vec2(x, y) * width, galley.clone(), theme::WELL.gamma_multiply(edge_opacity));
        }
        self.painter.galley(corner, galley, color);
    }
}
