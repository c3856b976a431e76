//! Gathers the meshes in view, so that all copies of one are a single draw call.

use std::ops::Range;

use bevy::{
    math::Affine3A,
    prelude::*,
    render::{
        Extract, Render, RenderApp, RenderSet,
        render_resource::{BufferUsages, RawBufferVec},
        renderer::{RenderDevice, RenderQueue},
    },
};

use super::{Layer, Tint};
use crate::ui::ResetOnRestart;

pub(super) fn plugin(app: &mut App) {
    app.reset_on_restart::<Copies>();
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

/// The models of this frame: meshes, and where each copy of them stands. An army has far too many limbs to give each
/// an entity.
#[derive(Resource, Default)]
pub(in crate::ui::scene) struct Copies(Vec<(Layer, Handle<Mesh>, Vec<Instance>)>);

/// The copies of one mesh in one layer.
#[derive(Clone, Copy)]
pub(in crate::ui::scene) struct CopySet(usize);

impl Copies {
    pub(in crate::ui::scene) fn new_set(&mut self, layer: Layer, mesh: Handle<Mesh>) -> CopySet {
        self.0.push((layer, mesh, Vec::new()));
        CopySet(self.0.len() - 1)
    }

    pub(in crate::ui::scene) fn add(&mut self, set: CopySet, placed: Affine3A, tint: Tint) {
        self.0[set.0].2.push(instance(placed, tint));
    }

    pub(in crate::ui::scene) fn clear(&mut self) {
        for (.., copies) in &mut self.0 {
            copies.clear();
        }
    }
}

fn instance(placed: Affine3A, tint: Tint) -> Instance {
    let [x, y, z, _] = Mat4::from(placed).transpose().to_cols_array_2d();
    [x, y, z, tint.tint().to_f32_array()]
}

/// Meshes that are entities are built in world space, and culled by Bevy.
fn gather(
    meshes: Extract<Query<(&ViewVisibility, &Layer, &Mesh3d)>>,
    models: Extract<Res<Copies>>,
    batches: ResMut<Batches>,
) {
    let Batches { batches, instances } = batches.into_inner();
    batches.clear();
    instances.clear();
    instances.push(instance(Affine3A::IDENTITY, Tint::Plain));
    let in_view = meshes.iter().filter(|(visibility, ..)| visibility.get());
    batches.extend(in_view.map(|(_, &layer, mesh)| Batch { layer, mesh: mesh.id(), instances: 0..1 }));
    for (layer, mesh, copies) in models.0.iter().filter(|(.., copies)| !copies.is_empty()) {
        let first = instances.len() as u32;
        instances.extend(copies.iter().copied());
        batches.push(Batch { layer: *layer, mesh: mesh.id(), instances: first..instances.len() as u32 });
    }
    batches.sort_by_key(|batch| (batch.layer, batch.mesh));
}

fn upload(mut batches: ResMut<Batches>, device: Res<RenderDevice>, queue: Res<RenderQueue>) {
    batches.instances.write_buffer(&device, &queue);
}
