//! A pixel font, written as rows of characters. The glyphs of a group stand side by side.

use std::collections::HashMap;

use bevy::math::UVec2;

use crate::data::Checker;

/// The largest width and height of a glyph, in pixels.
const MAX_SIDE: usize = 32;

/// Some characters, and the rows that draw them.
pub(super) type Group = (String, Vec<String>);

#[derive(Default)]
pub struct PixelFont {
    /// The number of rows in every glyph. It is 0 if the scenario has no font.
    pub height: u32,
    glyphs: HashMap<char, Glyph>,
}

pub struct Glyph {
    pub width: u32,
    /// Each inked pixel, counted from the upper left.
    pub ink: Vec<UVec2>,
}

impl PixelFont {
    pub fn glyph(&self, character: char) -> Option<&Glyph> {
        self.glyphs.get(&character)
    }

    pub(super) fn add(&mut self, groups: &[Group], check: &mut Checker) {
        for (characters, rows) in groups {
            if let Err(cause) = self.add_group(characters, rows) {
                check.complain("font", format!("the group \"{characters}\" {cause}"));
            }
        }
    }

    fn add_group(&mut self, characters: &str, rows: &[String]) -> Result<(), String> {
        if self.glyphs.is_empty() {
            self.height = rows.len().clamp(1, MAX_SIDE) as u32;
        }
        if rows.len() != self.height as usize {
            return Err(format!("has {} rows, and needs {}", rows.len(), self.height));
        }
        let rows: Vec<Vec<_>> = rows.iter().map(|row| row.split(' ').collect()).collect();
        let count = characters.chars().count();
        if let Some(row) = rows.iter().position(|row| row.len() != count) {
            return Err(format!("needs {count} glyphs in row {}, with one space between", row + 1));
        }
        for (index, character) in characters.chars().enumerate() {
            let width = rows[0][index].len();
            let is_sound = |row: &str| row.len() == width && row.bytes().all(|sign| matches!(sign, b'#' | b'.'));
            if width > MAX_SIDE || !rows.iter().all(|row| is_sound(row[index])) {
                return Err(format!(
                    "must draw '{character}' with # and . alone, in rows of one width up to {MAX_SIDE}"
                ));
            }
            let ink = (0..)
                .zip(&rows)
                .flat_map(|(y, row)| row[index].match_indices('#').map(move |(x, _)| UVec2::new(x as u32, y)));
            if self.glyphs.insert(character, Glyph { width: width as u32, ink: ink.collect() }).is_some() {
                return Err(format!("draws '{character}', which already has a glyph"));
            }
        }
        Ok(())
    }
}
