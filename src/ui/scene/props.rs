//! Decoration: fences, camps, forest and flowers, merged into a few meshes that never move.

use std::{collections::HashMap, f32::consts::TAU};

use bevy::prelude::*;

use super::{
    Quality,
    land::{Land, Landscape},
    lift,
    mesh::Chunks,
    noise::{Noise, cells},
    render::{Layer, TO_SUN},
    shapes,
    shapes::Face,
    terrain::{SURROUNDS, curve},
};
use crate::{
    data::looks::{Looks, ModelId, Over, Prop, Scatter, WALL_MODEL},
    sim::Rules,
};

/// Props lower than this, in metres, cast no shadow, which halves the cost of the many grass tufts.
const SHADOW_FROM_HEIGHT: f32 = 0.5;
/// On a huge map a scatter thins out rather than exceed this.
const MAX_PER_SCATTER: f32 = 12_000.0;
/// Beyond this many faces of decoration, the rest is left out.
const MAX_FACES: usize = 1_500_000;
/// The open ground between the map's edge and the forest, in metres.
const TREE_LINE: f32 = 1.5;
/// The side of the model that walls are built of, in metres.
const WALL_BLOCK: f32 = 2.0;

pub(super) fn placement(prop: &Prop) -> Transform {
    standing(prop.at, prop.turn.to_radians(), prop.scale)
}

fn standing(at: Vec2, turn: f32, scale: f32) -> Transform {
    Transform { translation: lift(at, 0.0), rotation: Quat::from_rotation_y(turn), scale: Vec3::splat(scale) }
}

pub(super) fn spawn_props(
    rules: Res<Rules>,
    looks: Res<Looks>,
    land: Res<Land>,
    quality: Res<Quality>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    let mut props = Props {
        looks: &looks,
        faces: HashMap::new(),
        solid: Chunks::default(),
        shadows: Chunks::default(),
        room: MAX_FACES,
    };
    for prop in &land.scenery.props {
        props.put(looks.model(&prop.model), placement(prop));
    }
    for wall in rules.walls.areas() {
        let blocks = (wall.size() / WALL_BLOCK).round().max(Vec2::ONE);
        let size = wall.size() / blocks;
        for (x, z) in (0..blocks.x as u16).flat_map(|x| (0..blocks.y as u16).map(move |z| (x, z))) {
            let at = wall.min + size * (Vec2::new(x.into(), z.into()) + 0.5);
            props.put(
                looks.model(WALL_MODEL),
                Transform::from_translation(lift(at, 0.0)).with_scale(lift(size / WALL_BLOCK, 1.0)),
            );
        }
    }
    for row in &land.scenery.rows {
        for (from, to) in row.through.iter().zip(&row.through[1..]) {
            let count = (from.distance(*to) / row.step).round().max(1.0);
            for index in 0..(count as usize).min(props.room) {
                let at = from.lerp(*to, (index as f32 + 0.5) / count);
                props.put(looks.model(&row.model), standing(at, -(*to - *from).to_angle(), 1.0));
            }
        }
    }
    let bare = bare_ground(&land);
    for (index, scatter) in land.scenery.scatters.iter().enumerate() {
        let thinning =
            if *quality == Quality::Low && matches!(scatter.over, Over::Field | Over::Area { .. }) { 0.6 } else { 1.0 };
        props.strew(scatter, thinning, &land, &bare, Noise(rules.seed).fork(100 + index));
    }

    for (chunks, layer) in [(props.solid, Layer::Scenery), (props.shadows, Layer::SceneryShadow)] {
        for mesh in chunks.into_meshes() {
            commands.spawn((Landscape, Mesh3d(meshes.add(mesh)), layer));
        }
    }
}

/// Circles in which nothing grows.
fn bare_ground(land: &Land) -> Vec<(Vec2, f32)> {
    let scenery = &land.scenery;
    let roads =
        scenery.roads.iter().flat_map(|road| curve(&road.through).into_iter().map(|at| (at, road.width / 2.0 + 0.7)));
    let patches = scenery.patches.iter().filter(|patch| !patch.tint).map(|patch| (patch.at, patch.radius * 1.1));
    let pads = land.pads.iter().map(|pad| (pad.center(), pad.half_size().length()));
    roads.chain(patches).chain(pads).chain(scenery.props.iter().map(|prop| (prop.at, 1.5))).collect()
}

struct Props<'a> {
    looks: &'a Looks,
    /// The faces of each model that can be seen from above, and its height.
    faces: HashMap<ModelId, (Vec<Face>, f32)>,
    solid: Chunks,
    /// The shadow casters: only the faces that the sun shines on.
    shadows: Chunks,
    /// How many more faces may be added.
    room: usize,
}

impl Props<'_> {
    fn put(&mut self, model: ModelId, placed: Transform) {
        let (faces, height) = self.faces.entry(model).or_insert_with(|| {
            let parts = self.looks.models[model].limbs.iter().flat_map(|limb| &limb.parts);
            let faces: Vec<_> =
                parts.flat_map(|part| shapes::faces(part, 0.0)).filter(|face| face.normal.y > -0.85).collect();
            let height = faces.iter().flat_map(|face| &face.corners).map(|corner| corner.y).fold(0.0, f32::max);
            (faces, height)
        });
        self.room = self.room.saturating_sub(faces.len());
        if self.room == 0 {
            return;
        }
        let solid = self.solid.at(placed.translation.xz());
        let shadows = self.shadows.at(placed.translation.xz());
        for face in faces.iter() {
            solid.add_face(face, placed);
            if *height >= SHADOW_FROM_HEIGHT && (placed.rotation * face.normal).dot(TO_SUN) > 0.0 {
                shadows.add_face(face, placed);
            }
        }
    }

    /// Scatters models on a jittered grid, at most one to a cell, so that none stands inside another.
    fn strew(&mut self, scatter: &Scatter, thinning: f32, land: &Land, bare: &[(Vec2, f32)], noise: Noise) {
        let map = land.bounds;
        let area = match scatter.over {
            Over::Field => map,
            Over::Area { min, max } => Rect::from_corners(min, max),
            Over::Verge { to, .. } => map.inflate(to.clamp(0.0, SURROUNDS)),
            Over::Beyond => map.inflate(SURROUNDS - 6.0),
            Over::Circle { at, radius } => Rect::from_center_half_size(at, Vec2::splat(radius)),
        };
        let per_square_metre =
            (scatter.per_hectare * thinning / 10_000.0).min(MAX_PER_SCATTER / area.size().element_product());
        if per_square_metre <= 0.0 {
            return;
        }
        // Clumping leaves about half of the cells empty, so there are more of them.
        let pitch = (per_square_metre * (1.0 + scatter.clumping)).sqrt().recip();
        for cell in cells(area, pitch) {
            let at = (cell.as_vec2() + 0.1 + 0.8 * noise.offset(cell)) * pitch;
            let belongs = match scatter.over {
                Over::Field | Over::Area { .. } => area.contains(at) && land.beyond(at) == 0.0,
                Over::Verge { from, to } => (from..to).contains(&land.beyond(at)),
                Over::Beyond => land.beyond(at) > TREE_LINE + 4.0 * noise.fork(8).smooth(at, 11.0),
                Over::Circle { at: centre, radius } => at.distance(centre) < radius,
            };
            let grove = (noise.smooth(at, 9.0) * 4.0 - 1.5).clamp(0.0, 1.0);
            let roll = |purpose| noise.fork(purpose).at(cell);
            let hides = scatter.setback > 0.0
                && [0.5, 1.0].iter().any(|share| land.beyond(at - Vec2::Y * scatter.setback * share) == 0.0);
            let is_in_range = scatter.west_of.is_none_or(|x| at.x < x) && scatter.east_of.is_none_or(|x| at.x > x);
            if belongs
                && is_in_range
                && !hides
                && !land.bare.iter().any(|bare| bare.contains(at))
                && roll(3) < 1.0.lerp(grove, scatter.clumping)
                && bare.iter().all(|&(centre, radius)| at.distance(centre) > radius)
            {
                let model = self.looks.model(&scatter.models[(roll(4) * scatter.models.len() as f32) as usize]);
                self.put(model, standing(at, roll(5) * TAU, scatter.scale.0.lerp(scatter.scale.1, roll(6))));
            }
        }
    }
}
