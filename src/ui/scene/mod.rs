//! The world as it is drawn. It reads the game and the recent journal, and never writes to either.
//!
//! The [`land`] is built once. Everything that moves is posed afresh each frame: solid models by the
//! [`model_pool`], and rings, lines and effects as one translucent [`sketch`].

pub mod effects;
mod figures;
mod land;
pub mod marks;
mod mesh;
mod model_meshes;
mod model_pool;
mod noise;
mod pose;
mod poses;
mod props;
mod render;
pub mod shapes;
mod sketch;
mod terrain;

use bevy::{prelude::*, render::renderer::RenderAdapterInfo};
use wgpu_types::DeviceType;

use self::model_pool::Throng;
pub use self::{
    effects::{CHEST, missile, shimmer, slash, smoke, sparks, spokes},
    figures::{UnitLook, head_height, usual_look},
    land::{Land, Light},
    pose::Pose,
    poses::progress,
    sketch::{Round, Sketch},
};
use super::{
    Frame, GameScene, Moment, Recent, Resets, Restart, Settings,
    camera::{FIELD_OF_VIEW, GameCamera, Lens},
    controls::Pointer,
    game_ui_of,
    selection::{Aim, Aiming, Selection},
};
use crate::{
    data::looks::Looks,
    playback::Scenario,
    sim::{Game, UnitView},
};

/// The culling radius of a unit with its shadow, in body radii. It allows for a game that draws some units larger.
const UNIT_REACH: f32 = 14.0;

#[derive(Resource, Debug, Clone, Copy, PartialEq, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
pub enum Quality {
    /// No anti-aliasing, and sparser ground cover
    Low,
    /// Four-sample anti-aliasing, and all ground cover
    High,
}

/// `quality` is that of the command line. It holds until the player chooses another in the settings.
pub fn plugin(quality: Option<Quality>) -> impl Fn(&mut App) + Send + Sync {
    move |app| {
        let choose_quality =
            move |adapter: Option<Res<RenderAdapterInfo>>, settings: Res<Settings>, mut commands: Commands| {
                commands.insert_resource(quality.or(settings.quality).unwrap_or(Quality::usual(adapter.as_deref())));
            };
        app.add_plugins((land::plugin, render::plugin, model_pool::plugin, figures::plugin))
            .add_systems(PreStartup, choose_quality)
            .add_systems(Update, follow_quality.run_if(resource_changed::<Settings>).before(Frame::Scene))
            .add_systems(Startup, (spawn_camera, sketch::spawn_canvas))
            .add_systems(Restart, (clear_stage, spawn_camera, sketch::spawn_canvas).chain().after(Resets))
            .add_systems(Update, (follow_viewpoint, draw).in_set(Frame::Scene));
    }
}

impl Quality {
    fn usual(adapter: Option<&RenderAdapterInfo>) -> Self {
        if adapter.is_none_or(|adapter| adapter.device_type == DeviceType::Cpu) { Self::Low } else { Self::High }
    }
}

fn follow_quality(
    adapter: Option<Res<RenderAdapterInfo>>,
    settings: Res<Settings>,
    mut quality: ResMut<Quality>,
    mut last: Local<Option<Option<Quality>>>,
) {
    if last.replace(settings.quality).is_some_and(|last| last != settings.quality) {
        quality.set_if_neq(settings.quality.unwrap_or(Quality::usual(adapter.as_deref())));
    }
}

fn is_3d(scenario: Res<Scenario>) -> bool {
    !scenario.game_type.is_flat
}

fn clear_stage(shown: Query<Entity, (Or<(With<Mesh3d>, With<Camera>)>, Without<Parent>)>, mut commands: Commands) {
    for entity in shown.iter() {
        commands.entity(entity).despawn_recursive();
    }
}

fn spawn_camera(mut commands: Commands) {
    let projection = Projection::from(PerspectiveProjection { fov: FIELD_OF_VIEW, near: 2.0, ..default() });
    commands.spawn((render::camera(), projection));
}

fn follow_viewpoint(view: Res<GameCamera>, mut camera: Single<&mut Transform, With<Camera>>) {
    **camera = view.transform();
}

/// The state that one frame of the scene is drawn from.
#[derive(Clone, Copy)]
pub struct SceneContext<'w> {
    pub game: Game<'w>,
    pub looks: &'w Looks,
    pub moment: Moment,
    pub recent: &'w Recent,
    /// The units that may be in view, including defeated ones.
    units: &'w [UnitView<'w>],
    throng: Throng,
    lens: Lens,
    game_scene: &'static dyn GameScene,
    selection: &'w Selection,
    pointer: &'w Pointer,
    aim: Option<Aim>,
}

fn draw(world: &mut World) {
    let Some(game_scene) = game_ui_of(world).game_scene() else { return };
    let (poses, sketch, throng) = world.resource_scope(|world, mut gaits: Mut<figures::Gaits>| {
        let lens = world.resource::<GameCamera>().lens();
        let game = Game::of(world);
        let reach = |unit: &UnitView| {
            game.rules
                .kind_of(unit.id)
                .structure
                .map_or(UNIT_REACH * game.rules.combat.body_radius, |structure| 3.0 * structure.size)
        };
        let units: Vec<_> = game.units().filter(|unit| lens.may_show(unit.at, reach(unit))).collect();
        let throng = Throng(units.iter().filter(|unit| unit.is_alive()).count());
        let context = SceneContext {
            game,
            units: &units,
            throng,
            lens,
            game_scene,
            looks: world.resource(),
            moment: Moment::of(world),
            recent: world.resource(),
            selection: world.resource(),
            pointer: world.resource(),
            aim: world.resource::<Aiming>().0,
        };
        let mut sketch = sketch::Sketch::seen_from(
            world.resource::<GameCamera>().transform(),
            world.resource::<Settings>().reduced_motion,
        );
        let mut poses = figures::poses(context, &mut gaits, world.resource::<Time<Real>>().delta_secs());
        poses.extend(poses::poses(context));
        poses.extend(game_scene.draw(context, &mut sketch));
        effects::chimneys(context, world.resource(), &mut sketch);
        (poses, sketch, throng)
    });
    model_pool::show(world, poses, throng);
    sketch.show(world);
}

/// The point `height` metres above a place on the ground.
pub fn lift(at: Vec2, height: f32) -> Vec3 {
    Vec3::new(at.x, height, at.y)
}
