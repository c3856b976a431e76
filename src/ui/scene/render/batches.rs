//! Gathers the meshes in view, so that all copies of one are a single draw call.

use std::ops::Range;

use bevy::{
    prelude::*,
    render::{
        Extract, Render, RenderApp, RenderSet,
        render_resource::{BufferUsages, RawBufferVec},
        renderer::{RenderDevice, RenderQueue},
    },
};

use super::{Layer, Tint};

pub(super) fn plugin(app: &mut App) {
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer
            .insert_resource(Batches { batches: Vec::new(), instances: RawBufferVec::new(BufferUsages::VERTEX) })
            .add_systems(ExtractSchedule, gather)
            .add_systems(Render, upload.in_set(RenderSet::PrepareResources));
    }
}

/// The shader's `Instance`: the three rows of a transform, and a tint.
type Instance = [[f32; 4]; 4];

#[derive(Resource)]
pub(super) struct Batches {
    /// Sorted by layer.
    pub(super) batches: Vec<Batch>,
    pub(super) instances: RawBufferVec<Instance>,
}

pub(super) struct Batch {
    pub(super) layer: Layer,
    pub(super) mesh: AssetId<Mesh>,
    pub(super) instances: Range<u32>,
}

fn gather(
    meshes: Extract<Query<(&ViewVisibility, &Layer, &Mesh3d, &GlobalTransform, &Tint)>>,
    batches: ResMut<Batches>,
) {
    let mut shown: Vec<_> = meshes
        .iter()
        .filter(|(visibility, ..)| visibility.get())
        .map(|(_, &layer, mesh, transform, tint)| ((layer, mesh.id()), transform, tint))
        .collect();
    shown.sort_by_key(|&(key, ..)| key);

    let Batches { batches, instances } = batches.into_inner();
    batches.clear();
    instances.clear();
    for copies in shown.chunk_by(|a, b| a.0 == b.0) {
        let first = instances.len() as u32;
        for (_, transform, tint) in copies {
            let [x, y, z, _] = transform.compute_matrix().transpose().to_cols_array_2d();
            instances.push([x, y, z, tint.tint().to_f32_array()]);
        }
        let (layer, mesh) = copies[0].0;
        batches.push(Batch { layer, mesh, instances: first..instances.len() as u32 });
    }
}

fn upload(mut batches: ResMut<Batches>, device: Res<RenderDevice>, queue: Res<RenderQueue>) {
    batches.instances.write_buffer(&device, &queue);
}
