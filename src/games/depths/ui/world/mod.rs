//! The world in sprites, painted under the HUD at an integer pixel scale.

mod actors;
mod effects;
mod glide;
mod ground;
mod threats;
mod tooltip;

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32};

pub(super) use self::glide::{Glide, glide};
use super::{walking, walking::Walk};
use crate::{
    data::looks::{SPRITE_SIDE, Sprite, SpriteId},
    games::depths::{
        rules::Cell,
        sim::{Enemy, View},
    },
    sim::Game,
    ui::{
        camera::GameCamera,
        controls::{PlayerRole, Pointer},
        hud::{Hud, LabelLayer, SpriteBatch},
        theme,
    },
};

/// Roughly this many tiles fit in the window's height.
const TILES_HIGH: f32 = 14.0;

/// The 2D camera: where tiles are in the window, in physical pixels. A tile's position is its upper left corner.
#[derive(Clone, Copy)]
struct TileCamera {
    origin: Vec2,
    tile: f32,
}

impl TileCamera {
    /// The camera follows the Diver in a dive, and is fixed in the Workstation.
    fn of(world: &World) -> Self {
        let view = View::of(Game::of(world));
        let camera = world.resource::<GameCamera>();
        let size = camera.size() * camera.density();
        let high = size.y.min(size.x * 9.0 / 16.0);
        let tile = (high / TILES_HIGH / SPRITE_SIDE as f32).round().max(1.0) * SPRITE_SIDE as f32;
        let middle = match view.state.dive {
            Some(_) => world.resource::<Glide>().middle() + 0.5,
            None => view.ground().size().as_vec2() / 2.0,
        };
        Self { origin: (size / 2.0 - middle * tile).round(), tile }
    }

    fn cell_at(self, pixel: Vec2) -> Cell {
        ((pixel - self.origin) / self.tile).floor().as_ivec2()
    }
}

/// The tile under the pointer, unless the pointer is over a panel.
pub(super) fn pointed_at(world: &World) -> Option<Cell> {
    let pointer = world.resource::<Pointer>();
    Some(TileCamera::of(world).cell_at(pointer.over.and(pointer.at())? * world.resource::<GameCamera>().density()))
}

/// Everything needed to paint one frame of the world.
#[derive(Clone, Copy)]
struct Canvas<'a> {
    hud: &'a Hud<'a>,
    view: View<'a>,
    glide: &'a Glide,
    camera: TileCamera,
}

impl<'a> Canvas<'a> {
    /// The screen rectangle of the tile at `at`, in egui points, snapped to whole pixels.
    fn area(self, at: Vec2) -> egui::Rect {
        let corner = (self.camera.origin + at * self.camera.tile).round();
        egui::Rect::from_min_size(corner.to_array().into(), egui::Vec2::splat(self.camera.tile))
            / self.hud.ctx.pixels_per_point()
    }

    /// The screen rectangle of an enemy's whole body, with its upper left tile `at`.
    fn body_area(self, enemy: &Enemy, at: Vec2) -> egui::Rect {
        let tile = self.area(at);
        egui::Rect::from_min_size(tile.min, tile.size() * self.view.rules[enemy.kind].size.get() as f32)
    }

    /// The sprite of that name, or the one that the Tier's tileset has in its place.
    fn sprite_id(self, name: &str) -> SpriteId {
        let own = self.view.state.dive.as_ref().and_then(|dive| self.view.rules[dive.tier].own_sprite(name));
        own.and_then(|own| self.hud.looks.sprites.id_of(&own)).unwrap_or_else(|| self.hud.looks.sprite(name))
    }

    fn sprite_batch(self) -> SpriteBatch<'a> {
        let rules = self.view.rules;
        self.hud.sprite_batch(
            self.view.state.dive.as_ref().map_or(rules.tiles.workstation.tint, |dive| rules[dive.tier].tint),
        )
    }

    fn sprite(self, name: &str) -> &'a Sprite {
        &self.hud.looks.sprites[self.sprite_id(name)]
    }

    /// Adds a looping animated sprite to `sprite_batch`.
    fn add(self, sprite_batch: &mut SpriteBatch, name: &str, variant: usize, area: egui::Rect, color: Color32) {
        let frame = self.sprite(name).frame_at(self.hud.moment.real, variant);
        sprite_batch.add(self.sprite_id(name), frame, area, color);
    }
}

pub(super) fn paint(board: &mut LabelLayer) {
    let hud = board.hud;
    let canvas =
        Canvas { hud, view: View::of(hud.game), glide: hud.world.resource(), camera: TileCamera::of(hud.world) };
    ground::paint(canvas, board);
    ground::label(canvas, board);
    threats::paint_marks(canvas, board);
    frame_destination(canvas, board);
    actors::paint(canvas, board);
    actors::label(canvas, board);
    threats::label(canvas, board);
    effects::paint(canvas, board);
    tooltip::draw(canvas, board);
}

/// Outlines the tile that the Diver is walking to, or that a click would walk to.
fn frame_destination(canvas: Canvas, board: &LabelLayer) {
    let world = canvas.hud.world;
    let view = canvas.view;
    let can_walk = *world.resource::<PlayerRole>() == PlayerRole::Player
        && (view.state.dive.is_none() || view.under_way().is_some());
    let pointed = || pointed_at(world).filter(|&cell| can_walk && walking::way_to(view, cell).is_some());
    if let Some(cell) = world.resource::<Walk>().destination().or_else(pointed) {
        let edge = egui::Stroke::new(2.0, theme::FOCUS.gamma_multiply(0.55));
        board.painter.rect_stroke(canvas.area(cell.as_vec2()), 0.0, edge, egui::StrokeKind::Inside);
    }
}
