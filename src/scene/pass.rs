//! Draws the scene straight into the window, in one pass.
//!
//! Bevy draws into a texture of its own and then copies that, for the sake of effects that this game
//! does not have. On a software renderer the copy alone costs a fifth of the frame. Anti-aliasing
//! needs such a texture, so only low quality comes this way.

use bevy::{
    core_pipeline::core_3d::{Opaque3d, Transparent3d},
    ecs::query::QueryItem,
    prelude::*,
    render::{
        MainWorld, RenderApp,
        camera::{CameraRenderGraph, ExtractedCamera},
        render_graph::{
            NodeRunError, RenderGraphApp, RenderGraphContext, RenderLabel, RenderSubGraph, ViewNode, ViewNodeRunner,
        },
        render_phase::{ViewBinnedRenderPhases, ViewSortedRenderPhases},
        render_resource::{RenderPassDescriptor, StoreOp, TextureFormat},
        renderer::RenderContext,
        view::{ExtractedWindows, ViewDepthTexture, ViewTarget},
    },
};

use super::{Quality, material::Flat};
use crate::window::Frame;

pub(super) fn plugin(app: &mut App) {
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_render_sub_graph(Direct).add_render_graph_node::<ViewNodeRunner<Direct>>(Direct, Direct);
        renderer.add_systems(ExtractSchedule, learn_format);
    }
    let applies = resource_exists::<WindowFormat>.and(resource_equals(Quality::Low));
    app.add_systems(Update, go_direct.after(Frame::Scene).run_if(applies));
}

/// Only the renderer knows it, from the first frame on.
#[derive(Resource)]
struct WindowFormat(TextureFormat);

fn learn_format(windows: Res<ExtractedWindows>, mut main_world: ResMut<MainWorld>) {
    if let Some(format) = windows.values().find_map(|window| window.swap_chain_texture_format) {
        main_world.insert_resource(WindowFormat(format.add_srgb_suffix()));
    }
}

fn go_direct(
    format: Res<WindowFormat>,
    mut materials: ResMut<Assets<Flat>>,
    mut graph: Single<&mut CameraRenderGraph>,
) {
    if materials.iter().any(|(_, material)| material.target != Some(format.0)) {
        materials.iter_mut().for_each(|(_, material)| material.target = Some(format.0));
        graph.set(Direct);
    }
}

/// The graph, and its only node.
#[derive(RenderSubGraph, RenderLabel, Debug, Clone, Default, PartialEq, Eq, Hash)]
struct Direct;

impl ViewNode for Direct {
    type ViewQuery = (&'static ExtractedCamera, &'static ViewTarget, &'static ViewDepthTexture);

    fn run<'w>(
        &self,
        graph: &mut RenderGraphContext,
        context: &mut RenderContext<'w>,
        (camera, target, depth): QueryItem<'w, Self::ViewQuery>,
        world: &'w World,
    ) -> Result<(), NodeRunError> {
        let view = graph.view_entity();
        let background = if let ClearColorConfig::Custom(color) = camera.clear_color { color } else { Color::BLACK };
        let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
            label: Some("scene"),
            color_attachments: &[Some(target.out_texture_color_attachment(Some(background.into())))],
            depth_stencil_attachment: Some(depth.get_attachment(StoreOp::Discard)),
            ..default()
        });
        if let Some(solid) = world.resource::<ViewBinnedRenderPhases<Opaque3d>>().get(&view) {
            solid.render(&mut pass, world, view)?;
        }
        if let Some(translucent) = world.resource::<ViewSortedRenderPhases<Transparent3d>>().get(&view) {
            translucent.render(&mut pass, world, view)?;
        }
        Ok(())
    }
}
