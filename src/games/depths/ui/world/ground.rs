//! Tiles, the stairs, the tutorial hints on the floor, and the names of the stations.

use bevy::math::{Vec2, Vec3};
use bevy_egui::egui::{Color32, vec2};

use super::Canvas;
use crate::{
    data::files::Name,
    games::depths::{
        rules::{Blocks, Cell, TutorialHint},
        sim::Seen,
        ui::hud::station_sign,
    },
    ui::{hud::LabelLayer, theme},
};

pub(super) fn shade(light: Vec3) -> Color32 {
    let [red, green, blue] = (light * 255.0).to_array().map(|part| part as u8);
    Color32::from_rgb(red, green, blue)
}

/// A hash of the cell that picks its sprite variant: stable, and with no visible pattern.
pub(super) fn variant(cell: Cell) -> usize {
    (xxhash_rust::xxh3::xxh3_64(&[cell.x as u8, cell.y as u8]) >> 48) as usize
}

impl<'a> Canvas<'a> {
    fn sprites_at(self, cell: Cell) -> &'a [Name] {
        let rules = self.view.rules;
        let ground = self.view.ground();
        let Some(tile) = ground.get(cell).map(|tile| &rules[tile]) else { return &[] };
        if !tile.face.is_empty() && rules.tiles.blocks(ground.get(cell + Cell::Y)) != Blocks::Sight {
            &tile.face
        } else if !tile.edge.is_empty() && ground.get(cell - Cell::Y) != ground.get(cell) {
            &tile.edge
        } else {
            &tile.sprites
        }
    }

    /// The mean light of the tiles that meet at a cell's upper left corner. Unexplored tiles count as black, and solid
    /// rock is left out.
    fn light_at_corner(self, cell: Cell) -> Color32 {
        let meeting = [Cell::ZERO, Cell::X, Cell::Y, Cell::ONE].map(|offset| cell - offset);
        let lit = meeting.into_iter().filter(|&cell| self.view.ground().get(cell).is_some());
        let (sum, count) =
            lit.fold((Vec3::ZERO, 0.0), |(sum, count), cell| (sum + self.glide.light(cell), count + 1.0));
        shade(sum / f32::max(count, 1.0))
    }

    fn lessons(self) -> impl Iterator<Item = (Cell, &'a TutorialHint)> {
        let openings = self
            .view
            .state
            .dive
            .iter()
            .filter_map(move |dive| Some((dive.floor.rooms[0].0, self.view.rules[dive.tier].opening.as_ref()?)));
        let lessons = openings
            .flat_map(|(corner, opening)| opening.lessons.iter().map(move |lesson| (corner + lesson.cell(), lesson)));
        lessons.filter(move |&(cell, _)| self.view.seen(cell) != Seen::Never)
    }
}

pub(super) fn paint(canvas: Canvas, board: &LabelLayer) {
    let Canvas { hud, view, camera, .. } = canvas;
    let mut sprite_batch = canvas.sprite_batch();
    let window = Vec2::from(<[f32; 2]>::from(hud.ctx.screen_rect().size() * hud.ctx.pixels_per_point()));
    let first = camera.cell_at(Vec2::ZERO);
    let last = camera.cell_at(window);
    let shown = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Cell::new(x, y)));
    for cell in shown.filter(|&cell| view.seen(cell) != Seen::Never) {
        let corners = [Cell::ZERO, Cell::X, Cell::Y, Cell::ONE].map(|offset| canvas.light_at_corner(cell + offset));
        let stairs = view.state.dive.as_ref().filter(|dive| dive.floor.stairs == cell);
        // A dungeon's prize replaces the stairs, and disappears once the Diver stands on it.
        let stairs = stairs.filter(|dive| view.state.at != cell || view.rules.ended_by(dive.tier).is_none());
        let stairs = stairs
            .map(|dive| view.rules.ended_by(dive.tier).map_or(&view.rules.tiles.marks.stairs, |it| &it.prize.sprite));
        let seal = view.rules.tiles.marks.seal.as_ref().filter(|_| stairs.is_some() && view.guardian().is_some());
        for name in canvas.sprites_at(cell).iter().chain(stairs).chain(seal) {
            let frame = canvas.sprite(name).frame_at(hud.moment.real, variant(cell));
            sprite_batch.lay_shaded(canvas.sprite_id(name), frame, canvas.area(cell.as_vec2()), corners);
        }
    }
    for (cell, lesson) in canvas.lessons() {
        let area = canvas.area(cell.as_vec2());
        let color = shade(canvas.glide.light(cell));
        // The hint is faint, so that it is not mistaken for an obstacle.
        canvas.add(&mut sprite_batch, &lesson.sprite, 0, area, color.gamma_multiply(0.45));
        if let Some(icon) = &lesson.icon {
            canvas.add(
                &mut sprite_batch,
                icon,
                0,
                hud.pixel_perfect_rect(area.center() - vec2(0.0, area.height() / 12.0), area.width() * 0.55),
                color,
            );
        }
    }
    sprite_batch.paint(&board.painter);
    // The hints' text is painted with the floor too, so that the Diver walks over it.
    for (cell, lesson) in canvas.lessons() {
        let area = canvas.area(cell.as_vec2());
        let light = canvas.glide.light(cell).x;
        if let Some(key) = lesson.key.as_ref().map(|usual| canvas.hud.bindings.in_place_of(usual)) {
            let key = hud.pixel_text(&key, area.width() * if key.chars().count() > 3 { 0.2 } else { 0.28 });
            board.painter.galley(area.center() - vec2(0.0, area.height() / 16.0) - key.size() / 2.0, key, theme::WELL);
        }
        for (line, text) in (0_u8..).zip(lesson.text.iter().flat_map(|text| text.lines())) {
            let at = area.center_bottom() + vec2(0.0, 13.0 + 23.0 * f32::from(line));
            board.outline(at, hud.pixel_text(text, 15.0), theme::TEXT.gamma_multiply((light * 1.6).min(1.0)));
        }
    }
}

pub(super) fn label(canvas: Canvas, board: &mut LabelLayer) {
    let view = canvas.view;
    for (cell, station) in view.ground().cells().filter_map(|cell| Some((cell, view.station_at(cell)?))) {
        let (text, needs_attention) = station_sign(view, station);
        let at = canvas.area(cell.as_vec2()).center_bottom() + vec2(0.0, 20.0);
        board.caption_of(
            at,
            canvas.hud.pixel_text(&text, 15.0),
            if needs_attention { theme::FOCUS } else { theme::TEXT },
            1.0,
        );
    }
}
