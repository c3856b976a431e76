//! The shader, and the state of the GPU for each [`Layer`].
//!
//! A shadow is its mesh drawn again, flattened along the sun. Solid faces leave in the target's
//! alpha how far they may be darkened, and the first shadow on a pixel uses that up, so shadows that
//! overlap are no darker than one.

use bevy::{
    asset::load_internal_asset,
    prelude::*,
    render::{RenderApp, render_resource::*, renderer::RenderDevice},
};

use super::Layer;

const SHADER: Handle<Shader> = Handle::weak_from_u128(0x7e57_6a3e_f1a7_5bad_e400_0000_0000_0001);
pub(super) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

pub(super) struct FlatPipelinePlugin;

impl Plugin for FlatPipelinePlugin {
    fn build(&self, app: &mut App) {
        load_internal_asset!(app, SHADER, "../../../../assets/shaders/flat.wgsl", Shader::from_wgsl);
    }

    /// The render device does not exist until `finish`.
    fn finish(&self, app: &mut App) {
        if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
            renderer.init_resource::<FlatPipeline>().init_resource::<SpecializedRenderPipelines<FlatPipeline>>();
        }
    }
}

#[derive(Resource)]
pub(super) struct FlatPipeline {
    /// The layout of the shader's `Settings`.
    pub(super) layout: BindGroupLayout,
}

impl FromWorld for FlatPipeline {
    fn from_world(world: &mut World) -> Self {
        let entry =
            BindGroupLayoutEntries::single(ShaderStages::VERTEX, binding_types::uniform_buffer_sized(false, None));
        Self { layout: world.resource::<RenderDevice>().create_bind_group_layout("flat", &entry) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub(super) layer: Layer,
    /// The window's texture format.
    pub(super) format: TextureFormat,
    pub(super) samples: u32,
}

impl SpecializedRenderPipeline for FlatPipeline {
    type Key = Variant;

    fn specialize(&self, Variant { layer, format, samples }: Variant) -> RenderPipelineDescriptor {
        let darken = BlendState {
            color: BlendComponent {
                src_factor: BlendFactor::DstAlpha,
                dst_factor: BlendFactor::OneMinusDstAlpha,
                operation: BlendOperation::Add,
            },
            alpha: BlendComponent::REPLACE,
        };
        let (flags, blend): (&[&str], _) = match layer {
            Layer::Solid | Layer::Bodies | Layer::HiddenRim | Layer::HiddenCore => (&[], None),
            Layer::Scenery | Layer::Ground => (&["IN_PLACE"], None),
            Layer::Shadow => (&["SHADOW"], Some(darken)),
            Layer::SceneryShadow => (&["SHADOW", "IN_PLACE"], Some(darken)),
            Layer::Overlay => (&["OVERLAY", "IN_PLACE"], Some(BlendState::ALPHA_BLENDING)),
        };
        let shader_defs: Vec<_> = flags.iter().map(|&flag| ShaderDefVal::from(flag)).collect();
        let is_overlay = layer == Layer::Overlay;
        // Where two shadows overlap, the strict test spares about half of the second one's pixels.
        let depth_compare = match layer {
            Layer::Shadow | Layer::SceneryShadow => CompareFunction::Greater,
            Layer::HiddenRim | Layer::HiddenCore => CompareFunction::Less,
            _ => CompareFunction::GreaterEqual,
        };
        RenderPipelineDescriptor {
            label: Some("flat".into()),
            layout: vec![self.layout.clone()],
            push_constant_ranges: Vec::new(),
            vertex: VertexState {
                shader: SHADER,
                shader_defs: shader_defs.clone(),
                entry_point: "vertex".into(),
                buffers: buffer_layouts(),
            },
            fragment: Some(FragmentState {
                shader: SHADER,
                shader_defs,
                entry_point: "fragment".into(),
                targets: vec![Some(ColorTargetState { format, blend, write_mask: ColorWrites::ALL })],
            }),
            primitive: PrimitiveState { cull_mode: (!is_overlay).then_some(Face::Back), ..default() },
            depth_stencil: Some(DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: !is_overlay && depth_compare != CompareFunction::Less,
                depth_compare,
                stencil: default(),
                bias: default(),
            }),
            multisample: MultisampleState { count: samples, ..default() },
            zero_initialize_workgroup_memory: false,
        }
    }
}

/// The shader's `Vertex`, as `Polygons` makes it, and then its `Instance`.
fn buffer_layouts() -> Vec<VertexBufferLayout> {
    use VertexFormat::{Float32x3, Float32x4};

    let vertex = VertexBufferLayout::from_vertex_formats(VertexStepMode::Vertex, [Float32x3, Float32x3, Float32x4]);
    let mut instance = VertexBufferLayout::from_vertex_formats(VertexStepMode::Instance, [Float32x4; 4]);
    for attribute in &mut instance.attributes {
        attribute.shader_location += vertex.attributes.len() as u32;
    }
    vec![vertex, instance]
}
