//! One cheap material for everything. `StandardMaterial` is some twenty times slower on a software
//! renderer, and flat shading needs none of it.
//!
//! A shadow is its mesh drawn again, flattened along the sun. Solid faces leave in the target's
//! alpha how far they may be darkened, and the first shadow on a pixel uses that up, so shadows that
//! overlap are no darker than one.

use bevy::{
    asset::load_internal_asset,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::{
        mesh::MeshVertexBufferLayoutRef,
        render_resource::{
            AsBindGroup, BlendComponent, BlendFactor, BlendOperation, BlendState, CompareFunction,
            RenderPipelineDescriptor, ShaderRef, SpecializedMeshPipelineError, TextureFormat,
        },
    },
};

use super::{Land, Light};
use crate::{
    hud::theme,
    window::{Frame, ResetOnRestart},
};

const SHADER: Handle<Shader> = Handle::weak_from_u128(0x7e57_6a3e_f1a7_5bad_e400_0000_0000_0001);
pub(super) const TO_SUN: Vec3 = Vec3::new(-0.62, 0.72, 0.31);

pub(super) fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "../../assets/shaders/flat.wgsl", Shader::from_wgsl);
    app.add_plugins(MaterialPlugin::<Flat> { prepass_enabled: false, shadows_enabled: false, ..default() })
        .reset_on_restart::<Materials>()
        .add_systems(
            Update,
            relight.in_set(Frame::Scene).run_if(resource_changed::<Land>.or(resource_changed::<Light>)),
        );
}

fn relight(land: Res<Land>, light: Res<Light>, mut materials: ResMut<Assets<Flat>>) {
    let Rect { min, max } = land.bounds;
    for (_, material) in materials.iter_mut() {
        (material.haze, material.map) = (land.scenery.haze.0.into(), Vec4::new(min.x, min.y, max.x, max.y));
        material.light = light.tint.with_alpha(light.gloom);
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Variant)]
pub(super) struct Flat {
    #[uniform(0)]
    tint: LinearRgba,
    #[uniform(0)]
    haze: LinearRgba,
    #[uniform(0)]
    map: Vec4,
    #[uniform(0)]
    to_sun: Vec4,
    #[uniform(0)]
    light: LinearRgba,
    layer: Layer,
    /// The format of the window, when the scene is drawn straight into it.
    pub(super) target: Option<TextureFormat>,
}

/// In the order in which they are drawn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Layer {
    Solid,
    /// The same for what never moves, whose meshes are made in place.
    Scenery,
    /// After all that stands on it, so that no pixel is painted only to be covered.
    Ground,
    Shadow,
    SceneryShadow,
    Overlay,
}

impl Layer {
    const ALL: [Self; 6] = [Self::Solid, Self::Scenery, Self::Ground, Self::Shadow, Self::SceneryShadow, Self::Overlay];
}

/// Each needs a pipeline of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Variant(Layer, Option<TextureFormat>);

impl From<&Flat> for Variant {
    fn from(material: &Flat) -> Self {
        Self(material.layer, material.target)
    }
}

impl Material for Flat {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        if matches!(self.layer, Layer::Solid | Layer::Scenery) { AlphaMode::Opaque } else { AlphaMode::Blend }
    }

    /// Translucent meshes are sorted by distance, which this outweighs.
    fn depth_bias(&self) -> f32 {
        match self.layer {
            Layer::Ground => -1e5,
            Layer::Overlay => 1e5,
            _ => 0.0,
        }
    }

    fn specialize(
        _: &MaterialPipeline<Self>,
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.vertex.buffers = vec![layout.0.get_layout(&[
            Mesh::ATTRIBUTE_POSITION.at_shader_location(0),
            Mesh::ATTRIBUTE_NORMAL.at_shader_location(1),
            Mesh::ATTRIBUTE_COLOR.at_shader_location(2),
        ])?];
        let Variant(layer, format) = key.bind_group_data;
        let Some(target) = descriptor.fragment.as_mut().and_then(|fragment| fragment.targets.first_mut()?.as_mut())
        else {
            return Ok(());
        };
        target.format = format.unwrap_or(target.format);
        match layer {
            Layer::Solid => {}
            Layer::Scenery => descriptor.vertex.shader_defs.push("IN_PLACE".into()),
            Layer::Ground => {
                descriptor.vertex.shader_defs.push("IN_PLACE".into());
                target.blend = None;
                descriptor.depth_stencil.iter_mut().for_each(|depth| depth.depth_write_enabled = true);
            }
            Layer::Shadow | Layer::SceneryShadow => {
                descriptor.vertex.shader_defs.extend((layer == Layer::SceneryShadow).then(|| "IN_PLACE".into()));
                descriptor.vertex.shader_defs.push("SHADOW".into());
                // Where two shadows overlap, this spares about half of the second one's pixels.
                descriptor.depth_stencil.iter_mut().for_each(|depth| {
                    (depth.depth_write_enabled, depth.depth_compare) = (true, CompareFunction::Greater);
                });
                let color = BlendComponent {
                    src_factor: BlendFactor::DstAlpha,
                    dst_factor: BlendFactor::OneMinusDstAlpha,
                    operation: BlendOperation::Add,
                };
                target.blend = Some(BlendState { color, alpha: BlendComponent::REPLACE });
            }
            Layer::Overlay => {
                descriptor.vertex.shader_defs.extend(["OVERLAY".into(), "IN_PLACE".into()]);
                descriptor.primitive.cull_mode = None;
            }
        }
        Ok(())
    }
}

/// How a solid thing is coloured.
#[derive(Clone, Copy, PartialEq, Default)]
pub(crate) enum Finish {
    #[default]
    Plain,
    Struck,
    Fallen,
    /// A preview of what may be put there.
    Allowed,
    Refused,
}

#[derive(Resource)]
pub(super) struct Materials {
    solid: [Handle<Flat>; 5],
    layers: [Handle<Flat>; Layer::ALL.len()],
}

impl Materials {
    pub(super) fn solid(&self, finish: Finish) -> MeshMaterial3d<Flat> {
        MeshMaterial3d(self.solid[finish as usize].clone())
    }

    pub(super) fn of(&self, layer: Layer) -> MeshMaterial3d<Flat> {
        MeshMaterial3d(self.layers[layer as usize].clone())
    }
}

impl FromWorld for Materials {
    fn from_world(world: &mut World) -> Self {
        let mut materials = world.resource_mut::<Assets<Flat>>();
        let mut add = |layer, tint| {
            materials.add(Flat {
                tint,
                haze: LinearRgba::NONE,
                map: Vec4::ZERO,
                light: LinearRgba::NONE,
                to_sun: TO_SUN.normalize().extend(0.0),
                layer,
                target: None,
            })
        };
        let tints = [
            LinearRgba::NONE,
            theme::linear(theme::TEXT, 0.25),
            theme::linear(theme::SEAM, 0.7),
            theme::linear(theme::POSITIVE, 0.35),
            theme::linear(theme::NEGATIVE, 0.75),
        ];
        Self {
            solid: tints.map(|tint| add(Layer::Solid, tint)),
            layers: Layer::ALL.map(|layer| add(layer, LinearRgba::NONE)),
        }
    }
}
