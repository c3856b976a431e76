//! Sprites on screen. All their frames share one texture for each tint, so a whole view is one mesh.

use bevy::color::ColorToPacked;
use bevy_egui::egui::{
    self, Color32, ColorImage, Mesh, Painter, Pos2, Rect, TextureHandle, TextureOptions, Vec2, epaint::Vertex, pos2,
    vec2,
};

use super::Hud;
use crate::data::looks::{Hex, Looks, SPRITE_SIDE, SpriteId};

/// Pieces in a row of the texture.
const ACROSS: usize = 32;

/// A sprite batch: sprites painted as one mesh, each over those added before it.
pub struct SpriteBatch<'a> {
    looks: &'a Looks,
    mesh: Mesh,
    /// The size of one piece, as a share of the texture's.
    piece_size: Vec2,
}

impl Hud<'_> {
    pub fn sprite_batch(&self, tint: Hex) -> SpriteBatch<'_> {
        let key = egui::Id::new(("sprites", tint.0.to_u8_array()));
        let texture = self.ctx.data(|data| data.get_temp::<TextureHandle>(key)).unwrap_or_else(|| {
            let texture = self.ctx.load_texture("sprites", sheet(self.looks, tint), TextureOptions::NEAREST);
            self.ctx.data_mut(|data| data.insert_temp(key, texture.clone()));
            texture
        });
        let piece_size = Vec2::splat(SPRITE_SIDE as f32) / texture.size_vec2();
        SpriteBatch { looks: self.looks, mesh: Mesh::with_texture(texture.id()), piece_size }
    }

    /// The square about `centre`, nearest to `size`, that scales a sprite by a whole number of screen pixels.
    pub fn pixel_perfect_rect(&self, centre: Pos2, size: f32) -> Rect {
        let density = self.ctx.pixels_per_point();
        let side = (size * density / SPRITE_SIDE as f32).round().max(1.0) * SPRITE_SIDE as f32;
        let corner = (centre.to_vec2() * density - Vec2::splat(side / 2.0)).round();
        Rect::from_min_size(corner.to_pos2(), Vec2::splat(side)) / density
    }
}

impl SpriteBatch<'_> {
    pub fn add(&mut self, sprite: SpriteId, frame: usize, area: Rect, color: Color32) {
        self.lay_shaded(sprite, frame, area, [color; 4]);
    }

    /// Adds a sprite with a colour for each corner, in reading order. An `area` that runs from right to left
    /// mirrors it.
    pub fn lay_shaded(&mut self, sprite: SpriteId, frame: usize, area: Rect, colors: [Color32; 4]) {
        let sprite = &self.looks.sprites[sprite];
        let tiles = sprite.tiles;
        let size = (area.max - area.min) / tiles as f32;
        for piece in 0..tiles * tiles {
            let corner = area.min + size * vec2((piece % tiles) as f32, (piece / tiles) as f32);
            self.lay_piece(
                sprite.first_piece + frame * tiles * tiles + piece,
                Rect::from_min_size(corner, size),
                colors,
            );
        }
    }

    fn lay_piece(&mut self, index: usize, area: Rect, colors: [Color32; 4]) {
        let place = pos2((index % ACROSS) as f32, (index / ACROSS) as f32);
        let first = self.mesh.vertices.len() as u32;
        for (corner, color) in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::splat(1.0)].into_iter().zip(colors) {
            let uv = ((place + corner).to_vec2() * self.piece_size).to_pos2();
            self.mesh.vertices.push(Vertex { pos: area.min + corner * (area.max - area.min), uv, color });
        }
        self.mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|offset| first + offset));
    }

    pub fn paint(self, painter: &Painter) {
        painter.add(self.mesh);
    }
}

fn sheet(looks: &Looks, tint: Hex) -> ColorImage {
    let pieces: usize = looks.sprites.iter().map(|(_, sprite)| sprite.piece_count()).sum();
    let size = [ACROSS, pieces.div_ceil(ACROSS).max(1)].map(|pieces| pieces * SPRITE_SIDE);
    let mut image = ColorImage::new(size, Color32::TRANSPARENT);
    for (_, sprite) in looks.sprites.iter() {
        for piece in 0..sprite.piece_count() {
            let index = sprite.first_piece + piece;
            let left = index % ACROSS * SPRITE_SIDE;
            let top = index / ACROSS * SPRITE_SIDE;
            for (pixel, [red, green, blue, alpha]) in sprite.pixels(piece, tint).enumerate() {
                image[(left + pixel % SPRITE_SIDE, top + pixel / SPRITE_SIDE)] =
                    Color32::from_rgba_unmultiplied(red, green, blue, alpha);
            }
        }
    }
    image
}
