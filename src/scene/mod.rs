//! The world as it is drawn. It reads the game and the recent journal, and never writes to either.
//!
//! The [`land`] is built once. Everything that moves is posed afresh each frame: solid things as
//! [`puppets`], and rings, lines and effects as one translucent [`sketch`].

mod cast;
mod effects;
mod land;
mod marks;
mod mesh;
mod noise;
mod props;
mod puppets;
mod render;
pub mod shapes;
mod sketch;
mod terrain;

use bevy::{prelude::*, render::renderer::RenderAdapterInfo};
pub use cast::{Manner, progress};
pub use effects::{CHEST, missile, shimmer, slash, smoke, sparks, spokes};
pub use land::{Land, Light};
pub use puppets::Pose;
pub use sketch::{Round, Sketch};
use wgpu_types::DeviceType;

use crate::{
    controls::{Aim, Aiming, FIELD_OF_VIEW, Pointer, Selection, Viewpoint},
    rules::{Rules, looks::Looks},
    sim::Game,
    window::{Frame, Front, Moment, Recent, Resets, Restart, Staging, front_of},
};

#[derive(Resource, Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Quality {
    /// No anti-aliasing, and sparser ground cover
    Low,
    /// Four-sample anti-aliasing, and all ground cover
    High,
}

pub fn plugin(quality: Option<Quality>) -> impl Fn(&mut App) + Send + Sync {
    move |app| {
        let choose_quality = move |adapter: Option<Res<RenderAdapterInfo>>, mut commands: Commands| {
            let is_software = adapter.is_none_or(|adapter| adapter.device_type == DeviceType::Cpu);
            commands.insert_resource(quality.unwrap_or(if is_software { Quality::Low } else { Quality::High }));
        };
        app.add_plugins((land::plugin, render::plugin, puppets::plugin, cast::plugin))
            .add_systems(PreStartup, choose_quality)
            .add_systems(Startup, (spawn_camera, sketch::spawn_canvas))
            .add_systems(Restart, (clear_stage, spawn_camera, sketch::spawn_canvas).chain().after(Resets))
            .add_systems(Update, (follow_viewpoint, draw.run_if(has_depth)).in_set(Frame::Scene));
    }
}

fn has_depth(rules: Res<Rules>) -> bool {
    !rules.is_flat()
}

fn clear_stage(shown: Query<Entity, (Or<(With<Mesh3d>, With<Camera>)>, Without<Parent>)>, mut commands: Commands) {
    shown.iter().for_each(|entity| commands.entity(entity).despawn_recursive());
}

fn spawn_camera(mut commands: Commands) {
    let projection = Projection::from(PerspectiveProjection { fov: FIELD_OF_VIEW, near: 2.0, ..default() });
    commands.spawn((render::camera(), projection));
}

fn follow_viewpoint(view: Res<Viewpoint>, mut camera: Single<&mut Transform, With<Camera>>) {
    **camera = view.transform();
}

/// All that one frame is drawn from.
#[derive(Clone, Copy)]
pub struct Stage<'w> {
    pub game: Game<'w>,
    pub looks: &'w Looks,
    pub moment: Moment,
    pub recent: &'w Recent,
    staging: Option<&'static dyn Staging>,
    selection: &'w Selection,
    pointer: &'w Pointer,
    aim: Option<Aim>,
}

fn draw(world: &mut World) {
    let (poses, sketch) = world.resource_scope(|world, mut gaits: Mut<cast::Gaits>| {
        let stage = Stage {
            game: Game::of(world),
            staging: front_of(world).and_then(Front::staging),
            looks: world.resource(),
            moment: Moment::of(world),
            recent: world.resource(),
            selection: world.resource(),
            pointer: world.resource(),
            aim: world.resource::<Aiming>().0,
        };
        let mut sketch = sketch::Sketch::seen_from(world.resource::<Viewpoint>().transform());
        let mut poses = cast::poses(stage, &mut gaits, world.resource::<Time<Real>>().delta_secs());
        match stage.staging {
            Some(staging) => poses.extend(staging.stage(stage, &mut sketch)),
            None => {
                marks::draw(stage, &mut sketch);
                effects::draw(stage, &mut sketch);
            }
        }
        effects::chimneys(stage, world.resource(), &mut sketch);
        (poses, sketch)
    });
    puppets::show(world, poses);
    sketch.show(world);
}

/// The point `height` metres above a place on the ground.
pub fn lift(at: Vec2, height: f32) -> Vec3 {
    Vec3::new(at.x, height, at.y)
}
