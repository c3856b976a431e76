//! Icons and portraits, rendered from the models at the exact size at which they are shown. So they are sharp
//! at every scale, and a new good or unit needs no second piece of art. A 2D scenario has sprites instead.

use bevy::{prelude::*, tasks::AsyncComputeTaskPool};
use bevy_egui::egui::{self, Color32, ColorImage, Painter, TextureHandle, TextureOptions, Ui};

use super::Hud;
use crate::{
    data::{
        Id, Table, capitalised,
        looks::{Hex, Model, ModelId, Shown, SpriteId},
    },
    playback::Scenario,
    sim::{Thing, UnitId},
    ui::{
        scene::{shapes, shapes::Face},
        theme,
    },
};

/// Samples along each side of a pixel.
const SAMPLES: usize = 3;
const MAX_PIXELS: f32 = 256.0;
/// The direction to the light, which is at the viewer's upper left.
const TO_LIGHT: Vec3 = Vec3::new(-0.45, 0.62, 0.64);

#[derive(Clone, Copy)]
pub enum Icon {
    Model(ModelId),
    Sprite(SpriteId),
    /// The placeholder model, labelled with the first two letters of the id that it stands in for.
    Placeholder(ModelId, [char; 2]),
}

impl Hud<'_> {
    /// The icon of a model, or of a sprite whose `name` was validated on load.
    pub fn icon_named(&self, name: &str) -> Icon {
        match Scenario::of(self.game).game_type.is_flat {
            true => Icon::Sprite(self.looks.sprite(name)),
            false => match self.looks.model(name) {
                model if self.looks.is_placeholder(model) => {
                    let name = capitalised(name);
                    Icon::Placeholder(model, [0, 1].map(|index| name.chars().nth(index).unwrap_or(' ')))
                }
                model => Icon::Model(model),
            },
        }
    }

    pub fn icon_of<T>(&self, table: &Table<T>, id: Id<T>) -> Icon {
        self.icon_named(self.looks.model_name(table, id))
    }

    pub fn icon_of_thing(&self, thing: Thing) -> Icon {
        match thing {
            Thing::Good(good) => self.icon_of(&self.game.rules.goods, good),
            Thing::Unit(kind) => self.icon_of(&self.game.rules.kinds, kind),
            Thing::Item(item) => self.icon_of(&self.game.rules.items, item),
        }
    }

    pub fn portrait(&self, unit: UnitId) -> Icon {
        self.icon_of(&self.game.rules.kinds, self.game.rules.kind_id(unit))
    }

    /// Adds `icon` to `ui` as a square of `size` points.
    pub fn icon(&self, ui: &mut Ui, icon: Icon, size: f32) {
        let area = ui.allocate_space(egui::Vec2::splat(size)).1;
        self.paint_icon(ui.painter(), icon, area.center(), size, true);
    }

    /// Paints `icon`, faded unless it is `present`.
    pub fn paint_icon(&self, painter: &Painter, icon: Icon, centre: egui::Pos2, size: f32, present: bool) {
        let color = if present { Color32::WHITE } else { Color32::WHITE.gamma_multiply(0.4) };
        match icon {
            Icon::Model(model) => self.paint_model(painter, model, centre, size, color),
            Icon::Placeholder(model, letters) => {
                self.paint_model(painter, model, centre, size, color);
                let label = String::from_iter(letters);
                painter.text(
                    centre,
                    egui::Align2::CENTER_CENTER,
                    label,
                    theme::bold((0.42 * size).round()),
                    theme::WELL,
                );
            }
            Icon::Sprite(sprite) => {
                let mut sprite_batch = self.sprite_batch(Hex(Srgba::WHITE));
                let tiles = self.looks.sprites[sprite].tiles as f32;
                let first =
                    self.pixel_perfect_rect(centre - egui::Vec2::splat(size - size / tiles) / 2.0, size / tiles);
                sprite_batch.add(sprite, 0, egui::Rect::from_min_size(first.min, first.size() * tiles), color);
                sprite_batch.paint(painter);
            }
        }
    }

    fn paint_model(&self, painter: &Painter, model: ModelId, centre: egui::Pos2, size: f32, color: Color32) {
        let density = self.ctx.pixels_per_point();
        let pixels = (size * density).round().clamp(4.0, MAX_PIXELS);
        // One texture for each size in the layout, made again when the scale changes.
        let key = egui::Id::new(("icon", model, size.to_bits()));
        let cached = self.ctx.data(|data| data.get_temp::<(f32, TextureHandle)>(key)).filter(|icon| icon.0 == pixels);
        let (_, texture) = cached.unwrap_or_else(|| {
            // Rendered in the background: the icon is blank for a frame or two, but opening a panel causes no hitch.
            let texture =
                self.ctx.load_texture("icon", ColorImage::new([1, 1], Color32::TRANSPARENT), TextureOptions::LINEAR);
            let mut painted = texture.clone();
            let looks = self.looks.clone();
            let paint =
                async move { painted.set(render(&looks.models[model], pixels as usize), TextureOptions::LINEAR) };
            AsyncComputeTaskPool::get().spawn(paint).detach();
            self.ctx.data_mut(|data| data.insert_temp(key, (pixels, texture.clone())));
            (pixels, texture)
        });
        let corner = ((centre - egui::Vec2::splat(size / 2.0)) * density).round() / density;
        let area = egui::Rect::from_min_size(corner, egui::Vec2::splat((size * density).round() / density));
        let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
        painter.image(texture.id(), area, whole, color);
    }
}

fn render(model: &Model, pixels: usize) -> ColorImage {
    let icon = &model.icon;
    let to_view = Quat::from_euler(EulerRot::YXZ, icon.yaw.to_radians(), -icon.pitch.to_radians(), 0.0).inverse();
    let parts = || model.limbs.iter().filter(|limb| !matches!(limb.shown, Shown::With(_))).flat_map(|limb| &limb.parts);
    let faces: Vec<_> = parts().flat_map(|part| shapes::faces(part, 0.0)).collect();

    let (centre, span) = match (icon.focus, icon.span) {
        (Some(focus), Some(span)) => ((to_view * focus).xy(), span),
        _ => {
            let corners = faces.iter().flat_map(|face| &face.corners).map(|&corner| (to_view * corner).xy());
            let bounds = corners.fold(Rect::EMPTY, |bounds, corner| bounds.union_point(corner));
            // With a pixel to spare on each side, for the outline.
            (bounds.center(), bounds.size().max_element() * pixels as f32 / (pixels as f32 - 2.0))
        }
    };
    let mut canvas = Canvas::new(pixels * SAMPLES);
    let side = canvas.side as f32;
    for face in faces.iter().filter(|face| (to_view * face.normal).z > 0.0) {
        let place = |corner: Vec3| {
            let seen = to_view * corner;
            (((seen.xy() - centre) / span * Vec2::new(1.0, -1.0) + 0.5) * side).extend(seen.z)
        };
        for pair in face.corners[1..].windows(2) {
            canvas.fill([face.corners[0], pair[0], pair[1]].map(place), shade(face, to_view));
        }
    }
    canvas.into_image(pixels)
}

fn shade(face: &Face, to_view: Quat) -> LinearRgba {
    let light = if face.glow { 1.0 } else { 0.42 + 0.78 * (to_view * face.normal).dot(TO_LIGHT).max(0.0) };
    (face.color * light).with_alpha(1.0)
}

struct Canvas {
    side: usize,
    /// The nearest depth of each sample, and its colour.
    samples: Vec<Option<(f32, LinearRgba)>>,
}

impl Canvas {
    fn new(side: usize) -> Self {
        Self { side, samples: vec![None; side * side] }
    }

    fn fill(&mut self, [a, b, c]: [Vec3; 3], color: LinearRgba) {
        let area = |p: Vec2, q: Vec3, r: Vec3| (q.xy() - p).perp_dot(r.xy() - p);
        let whole = area(a.xy(), b, c);
        let limit = Vec2::splat(self.side as f32);
        let min = a.min(b).min(c).xy().max(Vec2::ZERO).as_uvec2();
        let max = a.max(b).max(c).xy().ceil().min(limit).as_uvec2();
        for at in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| UVec2::new(x, y))) {
            let point = at.as_vec2() + 0.5;
            let weights = Vec3::new(area(point, b, c), area(point, c, a), area(point, a, b)) / whole;
            let depth = weights.dot(Vec3::new(a.z, b.z, c.z));
            let sample = &mut self.samples[at.y as usize * self.side + at.x as usize];
            if weights.cmpge(Vec3::ZERO).all() && sample.is_none_or(|(nearest, _)| depth > nearest) {
                *sample = Some((depth, color));
            }
        }
    }

    /// A sample's colour. A thin dark outline is added, so that the icon reads on dark panels and on parchment.
    fn color_at(&self, at: IVec2) -> LinearRgba {
        let sample = |at: IVec2| {
            let inside = at.min_element() >= 0 && at.max_element() < self.side as i32;
            inside.then(|| self.samples[at.y as usize * self.side + at.x as usize]).flatten()
        };
        let is_rim = || {
            [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
                .iter()
                .any(|&step| sample(at + step * SAMPLES as i32).is_some())
        };
        sample(at).map_or_else(
            || if is_rim() { theme::linear(theme::WELL, 1.0) } else { LinearRgba::NONE },
            |(_, color)| color,
        )
    }

    fn into_image(self, pixels: usize) -> ColorImage {
        let grid =
            |side: usize| (0..side * side).map(move |index| IVec2::new((index % side) as i32, (index / side) as i32));
        let colors = grid(pixels).map(|pixel| {
            let sum = grid(SAMPLES).map(|step| self.color_at(pixel * SAMPLES as i32 + step).to_vec4()).sum::<Vec4>();
            let [red, green, blue, alpha] = (sum / (SAMPLES * SAMPLES) as f32).to_array();
            egui::Rgba::from_rgba_premultiplied(red, green, blue, alpha).into()
        });
        ColorImage { size: [pixels; 2], pixels: colors.collect() }
    }
}
