//! Pixel art, written as rows of characters. The frames of an animation stand side by side.

use bevy::color::ColorToPacked;
use indexmap::IndexMap;
use serde::Deserialize;

use super::{
    Hex,
    font::{Group, PixelFont},
};
use crate::data::{
    Checker, Count,
    files::{Name, Whole, unknown},
};

/// The width and height of one tile of a sprite, in pixels.
pub const SPRITE_SIDE: usize = 16;
/// The most tiles along a side of one sprite.
const MAX_TILES: usize = 3;
/// The most frames in all sprites together, since they share one texture. Each tile of a large frame counts as one.
const MAX_FRAMES: usize = 4000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Sprites {
    #[serde(default, rename = "version")]
    _version: Whole,
    #[serde(default)]
    palette: IndexMap<char, Hex>,
    #[serde(default)]
    sprites: IndexMap<Name, Drawing>,
    /// Recoloured copies of this file's sprites.
    #[serde(default)]
    tinted: IndexMap<Name, Tinted>,
    #[serde(default)]
    font: Vec<Group>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Drawing {
    fps: Count<0, 60>,
    rows: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tinted {
    of: Name,
    tint: Hex,
}

#[derive(Clone, Copy)]
enum Pixel {
    Color([u8; 4]),
    /// The tint colour, at this many ninths of its brightness.
    Shade(u8),
}

const CLEAR: Pixel = Pixel::Color([0; 4]);

pub struct Sprite {
    /// Zero means that the frames are still variants, not an animation.
    fps: u32,
    /// How many tiles wide and high it is.
    pub tiles: usize,
    /// The tiles of each frame in reading order, for at least one frame. Pixels are stored row by row.
    pieces: Vec<[Pixel; SPRITE_SIDE * SPRITE_SIDE]>,
    /// Overrides the tint that the sprite would otherwise be drawn with.
    pub tint: Option<Hex>,
    /// The index of this sprite's first piece among those of all sprites.
    pub first_piece: usize,
}

impl Sprite {
    pub fn piece_count(&self) -> usize {
        self.pieces.len()
    }

    pub fn frame_count(&self) -> usize {
        self.pieces.len() / self.tiles.pow(2)
    }

    /// Which frame shows after `seconds`. `variant` picks among variants, and staggers an animation.
    pub fn frame_at(&self, seconds: f32, variant: usize) -> usize {
        ((seconds * self.fps as f32) as usize).wrapping_add(variant) % self.frame_count()
    }

    /// The length of one loop of the animation, in seconds.
    pub fn length(&self) -> f32 {
        self.frame_count() as f32 / self.fps.max(1) as f32
    }

    /// One piece as sRGB with alpha, row by row.
    pub fn pixels(&self, piece: usize, tint: Hex) -> impl Iterator<Item = [u8; 4]> {
        let [red, green, blue, _] = self.tint.unwrap_or(tint).0.to_u8_array();
        self.pieces[piece].iter().map(move |pixel| match *pixel {
            Pixel::Color(color) => color,
            Pixel::Shade(ninths) => {
                let [red, green, blue] = [red, green, blue].map(|part| (u16::from(part) * u16::from(ninths) / 9) as u8);
                [red, green, blue, u8::MAX]
            }
        })
    }
}

impl Sprites {
    /// The dotted key and the id of each sprite in this file, tinted copies included.
    pub(super) fn ids(&self) -> Vec<(String, Name)> {
        let drawn = self.sprites.keys().map(|id| (format!("sprites.{id}"), id.clone()));
        drawn.chain(self.tinted.keys().map(|id| (format!("tinted.{id}"), id.clone()))).collect()
    }

    pub(super) fn add_to(self, all: &mut IndexMap<Name, Sprite>, font: &mut PixelFont, check: &mut Checker) {
        font.add(&self.font, check);
        if let Some(sign) = self.palette.keys().find(|sign| matches!(sign, '.' | ' ' | '0'..='9')) {
            check.complain("palette", format!("'{sign}' has a meaning of its own; choose a letter"));
        }
        for (id, drawing) in &self.sprites {
            check.under(format!("sprites.{id}"), |check| {
                let sprite = self.read(drawing, check);
                add(all, check, id, sprite, None);
            });
        }
        for (id, Tinted { of, tint }) in &self.tinted {
            check.under(format!("tinted.{id}"), |check| match self.sprites.get(of) {
                // A throwaway checker, since the original sprite has already reported these faults.
                Some(drawing) => add(all, check, id, self.read(drawing, &mut Checker::default()), Some(*tint)),
                None => check.complain("of", unknown("sprite of this file", of, self.sprites.keys().map(|id| &**id))),
            });
        }
    }

    fn read(&self, Drawing { fps, rows }: &Drawing, check: &mut Checker) -> Sprite {
        check.field("fps", fps);
        let count = rows.first().map_or(1, |row| row.split(' ').count().min(MAX_FRAMES));
        let tiles = ((rows.len() + SPRITE_SIDE / 2) / SPRITE_SIDE).clamp(1, MAX_TILES);
        let side = tiles * SPRITE_SIDE;
        let mut pieces = vec![[CLEAR; SPRITE_SIDE * SPRITE_SIDE]; count * tiles * tiles];
        if rows.len() != side {
            check.complain("rows", format!("has {} rows, and needs {side}", rows.len()));
        }
        for (y, row) in rows.iter().take(side).enumerate() {
            let field = format!("rows.{}", y + 1);
            let parts = row.split(' ').collect::<Vec<_>>();
            if parts.len() != count || parts.iter().any(|part| part.chars().count() != side) {
                check.complain(
                    &field,
                    format!("needs {side} characters for each of {count} frames, with one space between"),
                );
            } else if let Some(sign) = parts.concat().chars().find(|&sign| self.pixel(sign).is_none()) {
                check.complain(&field, format!("'{sign}' is not in this file's palette"));
            } else {
                for (frame, part) in pieces.chunks_mut(tiles * tiles).zip(parts) {
                    for (x, pixel) in part.chars().filter_map(|sign| self.pixel(sign)).enumerate() {
                        let piece = &mut frame[y / SPRITE_SIDE * tiles + x / SPRITE_SIDE];
                        piece[y % SPRITE_SIDE * SPRITE_SIDE + x % SPRITE_SIDE] = pixel;
                    }
                }
            }
        }
        Sprite { fps: fps.get(), tiles, pieces, tint: None, first_piece: 0 }
    }

    fn pixel(&self, sign: char) -> Option<Pixel> {
        match sign {
            '.' => Some(CLEAR),
            '0'..='9' => Some(Pixel::Shade(sign as u8 - b'0')),
            _ => self.palette.get(&sign).map(|color| Pixel::Color(color.0.to_u8_array())),
        }
    }
}

fn add(all: &mut IndexMap<Name, Sprite>, check: &mut Checker, id: &Name, sprite: Sprite, tint: Option<Hex>) {
    let first_piece = all.last().map_or(0, |(_, last)| last.first_piece + last.pieces.len());
    if all.contains_key(id) {
        check.complain("", "another sprite already has this id");
    } else if first_piece + sprite.pieces.len() > MAX_FRAMES {
        check.complain("", format!("with it there are more frames than the limit of {MAX_FRAMES}"));
    } else {
        all.insert(id.clone(), Sprite { tint, first_piece, ..sprite });
    }
}
