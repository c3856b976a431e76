//! The single render pass, and the resources that it needs in each frame.

use bevy::{
    ecs::query::QueryItem,
    prelude::*,
    render::{
        Extract, Render, RenderApp, RenderSet,
        camera::ExtractedCamera,
        mesh::allocator::MeshAllocator,
        render_graph::{
            NodeRunError, RenderGraphApp, RenderGraphContext, RenderLabel, RenderSubGraph, ViewNode, ViewNodeRunner,
        },
        render_resource::*,
        renderer::{RenderContext, RenderDevice, RenderQueue},
        texture::TextureCache,
        view::{ExtractedView, ViewTarget},
    },
};

use super::{
    Layer, TO_SUN,
    batches::Batches,
    pipeline::{DEPTH_FORMAT, FlatPipeline, Variant},
};
use crate::ui::scene::{Land, Light, Quality};

pub(super) fn plugin(app: &mut App) {
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer
            .init_resource::<Ambience>()
            .add_systems(ExtractSchedule, extract_ambience)
            .add_systems(Render, prepare.in_set(RenderSet::PrepareResources))
            .add_render_sub_graph(FlatPass)
            .add_render_graph_node::<ViewNodeRunner<FlatPass>>(FlatPass, FlatPass);
    }
}

/// What the renderer needs to know of the land and the quality.
#[derive(Resource, Default)]
struct Ambience {
    haze: LinearRgba,
    map: Rect,
    light: LinearRgba,
    samples: u32,
}

fn extract_ambience(
    land: Extract<Res<Land>>,
    light: Extract<Res<Light>>,
    quality: Extract<Res<Quality>>,
    mut ambience: ResMut<Ambience>,
) {
    *ambience = Ambience {
        haze: land.scenery.haze.0.into(),
        map: land.bounds,
        light: light.tint.with_alpha(light.gloom),
        samples: if **quality == Quality::High { 4 } else { 1 },
    };
}

/// The shader's `Settings`: the four columns of `clip_from_world`, and then a vector for each other field.
type Settings = [Vec4; 9];

/// What one camera is drawn with in this frame.
#[derive(Component)]
pub(super) struct Prepared {
    settings: BindGroup,
    depth: TextureView,
    /// With anti-aliasing the scene is drawn here, and resolved into the window.
    multisampled: Option<TextureView>,
    pipelines: Vec<(Layer, CachedRenderPipelineId)>,
}

fn prepare(
    cameras: Query<(Entity, &ExtractedCamera, &ExtractedView, &ViewTarget)>,
    ambience: Res<Ambience>,
    batches: Res<Batches>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    pipeline: Res<FlatPipeline>,
    cache: Res<PipelineCache>,
    mut variants: ResMut<SpecializedRenderPipelines<FlatPipeline>>,
    mut textures: ResMut<TextureCache>,
    mut uniform: Local<UniformBuffer<Settings>>,
    mut commands: Commands,
) {
    let Ok((entity, camera, view, target)) = cameras.get_single() else { return };
    let Some(size) = camera.physical_target_size else { return };
    let Ambience { haze, map, light, samples } = *ambience;
    let format = target.out_texture_format();

    let clip_from_world = view.clip_from_view * view.world_from_view.compute_matrix().inverse();
    uniform.set([
        clip_from_world.x_axis,
        clip_from_world.y_axis,
        clip_from_world.z_axis,
        clip_from_world.w_axis,
        view.world_from_view.translation().extend(1.0),
        haze.to_vec4(),
        Vec4::new(map.min.x, map.min.y, map.max.x, map.max.y),
        TO_SUN.normalize().extend(0.0),
        light.to_vec4(),
    ]);
    uniform.write_buffer(&device, &queue);

    let mut attachment = |format| {
        let descriptor = TextureDescriptor {
            label: Some("flat"),
            size: Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: samples,
            dimension: TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        };
        textures.get(&device, descriptor).default_view
    };
    let layers = batches.batches.chunk_by(|a, b| a.layer == b.layer).map(|batches| batches[0].layer);
    commands.entity(entity).insert(Prepared {
        settings: device.create_bind_group("flat", &pipeline.layout, &BindGroupEntries::single(&*uniform)),
        depth: attachment(DEPTH_FORMAT),
        multisampled: (samples > 1).then(|| attachment(format)),
        pipelines: layers
            .map(|layer| (layer, variants.specialize(&cache, &pipeline, Variant { layer, format, samples })))
            .collect(),
    });
}

/// The camera's render graph, and its only node.
#[derive(RenderSubGraph, RenderLabel, Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct FlatPass;

impl ViewNode for FlatPass {
    type ViewQuery = (&'static ViewTarget, &'static Prepared);

    fn run<'w>(
        &self,
        _: &mut RenderGraphContext,
        context: &mut RenderContext<'w>,
        (target, prepared): QueryItem<'w, Self::ViewQuery>,
        world: &'w World,
    ) -> Result<(), NodeRunError> {
        let window = &**target.out_texture();
        let load = LoadOp::Clear(world.resource::<Ambience>().haze.into());
        let (view, resolve_target, store) = match &prepared.multisampled {
            Some(multisampled) => (&**multisampled, Some(window), StoreOp::Discard),
            None => (window, None, StoreOp::Store),
        };
        let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
            label: Some("scene"),
            color_attachments: &[Some(RenderPassColorAttachment {
                view,
                resolve_target,
                ops: Operations { load, store },
            })],
            depth_stencil_attachment: Some(RenderPassDepthStencilAttachment {
                view: &prepared.depth,
                // In Bevy's projection 0 is the farthest.
                depth_ops: Some(Operations { load: LoadOp::Clear(0.0), store: StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..default()
        });

        let Batches { batches, instances } = world.resource();
        let Some(instances) = instances.buffer() else { return Ok(()) };
        let meshes = world.resource::<MeshAllocator>();
        pass.set_bind_group(0, &prepared.settings, &[]);
        pass.set_vertex_buffer(1, instances.slice(..));
        for &(layer, pipeline) in &prepared.pipelines {
            // A pipeline takes some frames to compile.
            let Some(pipeline) = world.resource::<PipelineCache>().get_render_pipeline(pipeline) else { continue };
            pass.set_render_pipeline(pipeline);
            for batch in batches.iter().filter(|batch| batch.layer == layer) {
                let Some(vertices) = meshes.mesh_vertex_slice(&batch.mesh) else { continue };
                let Some(indices) = meshes.mesh_index_slice(&batch.mesh) else { continue };
                pass.set_vertex_buffer(0, vertices.buffer.slice(..));
                pass.set_index_buffer(indices.buffer.slice(..), 0, IndexFormat::Uint32);
                pass.draw_indexed(indices.range, vertices.range.start as i32, batch.instances.clone());
            }
        }
        Ok(())
    }
}
