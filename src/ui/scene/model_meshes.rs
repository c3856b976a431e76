//! The meshes of a model: one for each limb, or for a unit in a crowd, one simpler mesh for each step of its animation.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{Pose, lift, mesh::Polygons, shapes, shapes::Face};
use crate::data::looks::{Limb, Shape};

/// Parts smaller than this, in metres, cast no shadow: it would be lost in their neighbours'.
const MIN_SHADOW_PART_SIZE: f32 = 0.33;
/// The most sides of a prism in a simplified mesh.
const FEW_SIDES: u8 = 5;
/// The camera looks down, so it never sees a face of a standing unit whose normal points farther down than this.
const UNDERSIDE: f32 = -0.7;

fn faces_of(limb: &Limb, least_size: f32, swell: f32) -> Vec<Face> {
    let parts = limb.parts.iter().filter(|part| part.size.max_element() >= least_size);
    shapes::outer_faces(&parts.flat_map(|part| shapes::solids(part, swell)).collect::<Vec<_>>())
}

fn mesh_of(faces: impl IntoIterator<Item = Face>, origin: Vec3) -> Mesh {
    let mut polygons = Polygons::default();
    for face in faces {
        polygons.add_face(&face, Transform::from_translation(-origin));
    }
    polygons.into_mesh()
}

pub(super) fn solid(limb: &Limb) -> Mesh {
    mesh_of(faces_of(limb, 0.0, 0.0), limb.pivot)
}

pub(super) fn shadow(limb: &Limb) -> Mesh {
    mesh_of(faces_of(limb, MIN_SHADOW_PART_SIZE, 0.0), limb.pivot)
}

/// Inside out, a copy that is `width` metres larger shows only as a rim.
pub(super) fn outline(limb: &Limb, width: f32) -> Mesh {
    let inside_out = |mut face: Face| {
        face.corners.reverse();
        Face { glow: true, ..face }
    };
    mesh_of(faces_of(limb, 0.0, width).into_iter().map(inside_out), limb.pivot)
}

/// All of a model in `pose` as one mesh, without the parts that are smaller than `least_size` metres.
pub(super) fn simplified(limbs: &[Limb], pose: &Pose, least_size: f32) -> Mesh {
    mesh_of(posed_faces(limbs, pose, least_size, 0.0), Vec3::ZERO)
}

/// The unlit shape of a model in `pose`, made larger all round by `swell` metres.
pub(super) fn silhouette(limbs: &[Limb], pose: &Pose, swell: f32) -> Mesh {
    let faces = posed_faces(limbs, pose, MIN_SHADOW_PART_SIZE, swell);
    mesh_of(faces.into_iter().map(|face| Face { glow: true, ..face }), Vec3::ZERO)
}

fn posed_faces(limbs: &[Limb], pose: &Pose, least_size: f32, swell: f32) -> Vec<Face> {
    let shown = || limbs.iter().filter(|limb| pose.shows(limb));
    // A model made only of small parts keeps its largest.
    let largest = shown().flat_map(|limb| &limb.parts).map(|part| part.size.max_element()).fold(0.0, f32::max);
    let least_size = least_size.min(largest / 2.0);
    let mut solids = Vec::new();
    for limb in shown() {
        let placed = pose.joint_of(limb) * Transform::from_translation(-limb.pivot);
        for part in limb.parts.iter().filter(|part| part.size.max_element() >= least_size) {
            let shape =
                if let Shape::Prism(sides) = part.shape { Shape::Prism(sides.min(FEW_SIDES)) } else { part.shape };
            solids.extend(shapes::solids_shaped(part, shape, swell).into_iter().map(|mut solid| {
                for face in &mut solid {
                    face.normal = placed.rotation * face.normal;
                    face.corners.iter_mut().for_each(|corner| *corner = placed * *corner);
                }
                solid
            }));
        }
    }
    let mut faces = shapes::outer_faces(&solids);
    faces.retain(|face| face.normal.y > UNDERSIDE);
    faces
}

/// What casts the shadow of every unit in a crowd: a disc at half its height, flattened onto the ground at its feet.
pub(super) fn blob() -> Mesh {
    let mut polygons = Polygons::default();
    polygons.add(Vec3::Y, (0..6).map(|corner| (lift(spoke(corner, 6) * 0.55, 0.35), LinearRgba::NONE)));
    polygons.into_mesh()
}

/// The selection ring of a unit in a crowd.
pub(super) fn ring() -> Mesh {
    const SIDES: u8 = 6;
    let mut polygons = Polygons::default();
    for side in 0..SIDES {
        let corners = [(side, 0.6), (side, 0.69), (side + 1, 0.69), (side + 1, 0.6)];
        polygons.add(
            Vec3::Y,
            corners.map(|(corner, radius)| (lift(spoke(corner, SIDES) * radius, 0.08), LinearRgba::NONE)),
        );
    }
    polygons.into_mesh()
}

/// The corners of a regular polygon, anticlockwise from above.
fn spoke(corner: u8, of: u8) -> Vec2 {
    Vec2::from_angle(-TAU * f32::from(corner) / f32::from(of))
}
