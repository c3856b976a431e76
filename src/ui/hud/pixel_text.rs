//! Text in the scenario's pixel font. It is laid out as a galley, so that it goes wherever other text does.

use std::sync::Arc;

use bevy_egui::egui::{
    Color32, Galley, Mesh, Pos2, Rect, Vec2,
    epaint::text::{Row, RowVisuals},
    pos2,
    text::LayoutJob,
    vec2,
};

use super::Hud;
use crate::ui::theme;

impl Hud<'_> {
    /// One line, about `size` points high, at a whole number of screen pixels to each of the font's. It takes the colour
    /// that it is painted with. If the font lacks one of its characters, the line is in the HUD's own font.
    pub fn pixel_text(&self, text: &str, size: f32) -> Arc<Galley> {
        let font = &self.looks.font;
        let glyphs: Option<Vec<_>> = text.chars().map(|character| font.glyph(character)).collect();
        let Some(glyphs) = glyphs.filter(|glyphs| !glyphs.is_empty()) else {
            return self.ctx.fonts(|fonts| fonts.layout_no_wrap(text.into(), theme::bold(size), Color32::PLACEHOLDER));
        };
        let pixels_per_point = self.ctx.pixels_per_point();
        // Rounded up more often than down, since the smallest scale is hard to read.
        let dot = (size * pixels_per_point / font.height as f32 + 0.75).floor().max(1.0) / pixels_per_point;
        let mut mesh = Mesh::default();
        let mut left = 0;
        for glyph in glyphs {
            for pixel in &glyph.ink {
                let corner = pos2((left + pixel.x) as f32, pixel.y as f32) * dot;
                mesh.add_colored_rect(Rect::from_min_size(corner, Vec2::splat(dot)), Color32::PLACEHOLDER);
            }
            left += glyph.width + 1;
        }
        let rect = Rect::from_min_size(Pos2::ZERO, vec2((left - 1) as f32, font.height as f32) * dot);
        let num_vertices = mesh.vertices.len();
        let num_indices = mesh.indices.len();
        let mesh_bounds = mesh.calc_bounds();
        let visuals = RowVisuals { mesh, mesh_bounds, glyph_index_start: 0, glyph_vertex_range: 0..num_vertices };
        Arc::new(Galley {
            job: Arc::new(LayoutJob::simple_singleline(
                text.into(),
                theme::bold(rect.height().ceil()),
                Color32::PLACEHOLDER,
            )),
            rows: vec![Row { section_index_at_start: 0, glyphs: Vec::new(), rect, visuals, ends_with_newline: false }],
            elided: false,
            rect,
            mesh_bounds,
            num_vertices,
            num_indices,
            pixels_per_point,
        })
    }
}
