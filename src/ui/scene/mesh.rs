//! Gathers coloured polygons into meshes.

use std::collections::BTreeMap;

use bevy::{
    prelude::*,
    render::{
        mesh::{Indices, PrimitiveTopology},
        render_asset::RenderAssetUsages,
    },
};

use super::shapes::Face;

#[derive(Default)]
pub(super) struct Polygons {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    colors: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

impl Polygons {
    /// A convex polygon with a colour at each corner.
    pub(super) fn add(&mut self, normal: Vec3, corners: impl IntoIterator<Item = (Vec3, LinearRgba)>) {
        let first = self.positions.len() as u32;
        for (position, color) in corners {
            self.positions.push(position);
            self.normals.push(normal);
            self.colors.push(color.to_f32_array());
        }
        self.indices.extend((first + 2..self.positions.len() as u32).flat_map(|last| [first, last - 1, last]));
    }

    pub(super) fn add_face(&mut self, face: &Face, placed: Transform) {
        let color = face.color.with_alpha(if face.glow { 0.0 } else { 1.0 });
        self.add(placed.rotation * face.normal, face.corners.iter().map(|&corner| (placed * corner, color)));
    }

    pub(super) fn into_mesh(mut self) -> Mesh {
        // The renderer cannot hold an empty mesh.
        if self.indices.is_empty() {
            self.add(Vec3::Y, [(Vec3::ZERO, LinearRgba::NONE); 3]);
        }
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colors)
            .with_inserted_indices(Indices::U32(self.indices))
    }
}

/// The land in square pieces, so that what is out of view costs nothing.
#[derive(Default)]
pub(super) struct Chunks(BTreeMap<[i32; 2], Polygons>);

impl Chunks {
    /// The side of a chunk, in metres.
    const SIDE: f32 = 12.0;

    pub(super) fn at(&mut self, place: Vec2) -> &mut Polygons {
        self.0.entry((place / Self::SIDE).floor().as_ivec2().to_array()).or_default()
    }

    pub(super) fn into_meshes(self) -> impl Iterator<Item = Mesh> {
        self.0.into_values().filter(|chunk| !chunk.indices.is_empty()).map(Polygons::into_mesh)
    }
}
