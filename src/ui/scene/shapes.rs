//! The faces of a model's parts. The world's meshes and the HUD's icons are both made of these.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::data::looks::{Part, Shape};

/// A flat convex polygon, anticlockwise from outside.
#[derive(Clone)]
pub struct Face {
    pub corners: Vec<Vec3>,
    pub normal: Vec3,
    pub color: LinearRgba,
    pub glow: bool,
}

/// The faces of `part`, made larger all round by `swell` metres.
pub fn faces(part: &Part, swell: f32) -> Vec<Face> {
    solids(part, swell).concat()
}

/// Drops each face that lies wholly inside another of the convex `solids`.
pub(super) fn outer_faces(solids: &[Vec<Face>]) -> Vec<Face> {
    /// The search is quadratic, so a model of more solids keeps all of its faces.
    const MAX_SOLIDS: usize = 300;
    /// A face is kept if it stands out of a solid by more than this, in metres, or is flush with its surface.
    const FLUSH: f32 = 0.001;

    let covers = |solid: &[Face], face: &Face| {
        solid.iter().all(|side| {
            let limit = if side.normal.dot(face.normal) < -0.99 { FLUSH } else { -FLUSH };
            face.corners.iter().all(|&corner| (corner - side.corners[0]).dot(side.normal) < limit)
        })
    };
    let is_outer =
        |face: &&Face| solids.len() > MAX_SOLIDS || !solids.iter().any(|solid| solid.len() > 3 && covers(solid, face));
    solids.iter().flatten().filter(is_outer).cloned().collect()
}

/// Like [`faces`], with each repeated or mirrored copy by itself.
pub(super) fn solids(part: &Part, swell: f32) -> Vec<Vec<Face>> {
    solids_shaped(part, part.shape, swell)
}

/// Like [`solids`], as if the part had another `shape`.
pub(super) fn solids_shaped(part: &Part, shape: Shape, swell: f32) -> Vec<Vec<Face>> {
    let rotation = rotation(part.turn);
    let (count, step) = part.repeat.map_or((1, Vec3::ZERO), |repeat| (repeat.count, repeat.step));
    let sides: &[f32] = if part.mirror { &[1.0, -1.0] } else { &[1.0] };
    let polygons = polygons(shape, part.taper);

    let mut solids = Vec::new();
    for (copy, &side) in (0..count).flat_map(|copy| sides.iter().map(move |side| (copy, side))) {
        let place = |point: Vec3| {
            (part.at + step * f32::from(copy) + rotation * (point * (part.size + 2.0 * swell)))
                * Vec3::new(side, 1.0, 1.0)
        };
        // Every shape is convex, and this point is inside each of them.
        let inside = place(Vec3::NEG_Y * 0.25);
        let mut faces = Vec::new();
        for polygon in &polygons {
            let mut corners: Vec<_> = polygon.iter().copied().map(place).collect();
            corners.dedup();
            let [a, b, c, ..] = corners[..] else { continue };
            let Some(mut normal) = (b - a).cross(c - a).try_normalize() else { continue };
            if normal.dot(a - inside) < 0.0 {
                corners.reverse();
                normal = -normal;
            }
            faces.push(Face { corners, normal, color: part.color.into(), glow: part.glow });
        }
        solids.push(faces);
    }
    solids
}

pub(super) fn rotation(degrees: Vec3) -> Quat {
    let turn = degrees.map(f32::to_radians);
    Quat::from_euler(EulerRot::YXZ, turn.y, turn.x, turn.z)
}

/// A shape in the unit cube, with its faces wound either way.
fn polygons(shape: Shape, taper: f32) -> Vec<Vec<Vec3>> {
    const SQUARE: [Vec2; 4] = [Vec2::new(-0.5, -0.5), Vec2::new(0.5, -0.5), Vec2::new(0.5, 0.5), Vec2::new(-0.5, 0.5)];
    match shape {
        Shape::Box => extrude(&SQUARE, Vec2::splat(taper)),
        Shape::Wedge => extrude(&SQUARE, Vec2::X),
        Shape::Prism(sides) => {
            let corner = |index| Vec2::from_angle(TAU * (f32::from(index) + 0.5) / f32::from(sides)).yx() / 2.0;
            extrude(&(0..sides).map(corner).collect::<Vec<_>>(), Vec2::splat(taper))
        }
        Shape::Ball => icosahedron(),
    }
}

fn extrude(outline: &[Vec2], top_scale: Vec2) -> Vec<Vec<Vec3>> {
    let bottom: Vec<_> = outline.iter().map(|&at| super::lift(at, -0.5)).collect();
    let top: Vec<_> = outline.iter().map(|&at| super::lift(at * top_scale, 0.5)).collect();
    let walls = (0..outline.len()).map(|this| (this, (this + 1) % outline.len()));
    let mut polygons: Vec<_> =
        walls.map(|(this, next)| vec![bottom[this], bottom[next], top[next], top[this]]).collect();
    polygons.push(bottom);
    if top_scale.min_element() > 0.0 {
        polygons.push(top);
    }
    polygons
}

/// The faces of an icosahedron: the triples of corners that are all an edge apart.
fn icosahedron() -> Vec<Vec<Vec3>> {
    let golden = (1.0 + 5.0_f32.sqrt()) / 2.0;
    let pairs = [(1.0, golden), (1.0, -golden), (-1.0, golden), (-1.0, -golden)];
    let corners: Vec<_> = pairs
        .into_iter()
        .flat_map(|(a, b)| [Vec3::new(0.0, a, b), Vec3::new(a, b, 0.0), Vec3::new(b, 0.0, a)])
        .collect();
    let joined = |a: usize, b: usize| corners[a].distance(corners[b]) < 2.1;
    let triples = (0..12).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| [a, b, c])));
    let faces = triples.filter(|&[a, b, c]| joined(a, b) && joined(b, c) && joined(a, c));
    faces.map(|face| face.map(|corner| corners[corner].normalize() / 2.0).to_vec()).collect()
}
