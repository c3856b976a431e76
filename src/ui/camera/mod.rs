//! The camera: pan, turn and bounded zoom (GFR-009).

mod edge_pan;
mod lens;

use std::ops::RangeInclusive;

use bevy::prelude::*;
use leafwing_input_manager::prelude::ActionState;

pub(super) use self::edge_pan::EdgePan;
pub use self::lens::Lens;
use super::{
    Frame, ResetOnRestart, Settings,
    controls::{Action, HudCover, Keyboard, PlayerRole, Pointer, ReadInput, Sheet, Sheets},
};
use crate::sim::{Game, Rules};

/// Vertical field of view, in radians. It is narrow, to keep far things nearly as large as near ones.
pub const FIELD_OF_VIEW: f32 = 0.6;
const PITCH: f32 = 0.82;
/// The zoom range, in metres from the focus. At the far end the whole yard and its surroundings fit, and at
/// the near end one camp does (GNFR-009).
const DISTANCES: RangeInclusive<f32> = 26.0..=72.0;
const HOME_DISTANCE: f32 = 49.0;
/// The widest yard that fits at that distance, in metres.
const HOME_WIDTH: f32 = 35.0;
/// The default view is turned a little, so that Buildings show two walls.
const HOME_YAW: f32 = -0.2;
/// The HUD covers more of the bottom than the top, so the focus sits above the middle of the screen by this
/// fraction of the camera's distance.
const LIFT: f32 = 0.04;
/// The width between the side panels that `DISTANCES` is tuned for, in window heights.
const CLEAR_WIDTH: f32 = 1.16;
const MAX_SETBACK: f32 = 1.6;
const ZOOM_PER_NOTCH: f32 = 0.9;
/// Camera distances a second, so that panning looks the same at every zoom.
const PAN_SPEED: f32 = 0.75;
/// Radians a second.
const TURN_SPEED: f32 = 1.8;
/// Smoothing rate: after one second, `exp(-EASE)` of the distance to the camera's goal is left.
const EASE: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    let confine = edge_pan::confine_pointer.run_if(not(resource_equals(PlayerRole::InputIgnored)));
    let systems = (measure_window.before(ReadInput), (move_camera.in_set(MoveCamera), confine).after(ReadInput));
    app.reset_on_restart::<GameCamera>()
        .init_resource::<EdgePan>()
        .add_systems(Update, systems.in_set(Frame::Controls));
}

/// A camera that the player pans and turns. Without this plugin the game must steer it.
pub fn free_plugin(app: &mut App) {
    let follow = follow_party.after(ReadInput).before(MoveCamera).in_set(Frame::Controls);
    app.insert_resource(FreeCamera).add_systems(Update, follow);
}

#[derive(Resource)]
pub(super) struct FreeCamera;

#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct MoveCamera;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CameraPose {
    pub focus: Vec2,
    pub yaw: f32,
    pub distance: f32,
}

#[derive(Resource)]
pub struct GameCamera {
    /// Eases towards `wanted`.
    shown: CameraPose,
    wanted: CameraPose,
    home: CameraPose,
    map: Rect,
    /// The window, in logical pixels.
    size: Vec2,
    /// Physical pixels per logical pixel.
    density: f32,
    /// Multiplies the camera's distance in a window that is narrow, or crowded by the HUD.
    setback: f32,
    /// Whether a spectator's camera follows the party. Moving the camera by hand turns this off.
    pub(super) follows: bool,
    /// How far a blow has shaken the view from its focus, in metres. It is not eased.
    pub jolt: Vec2,
}

/// Frames the party and the pads, apart from those of outposts in other zones.
impl FromWorld for GameCamera {
    fn from_world(world: &mut World) -> Self {
        let rules = world.resource::<Rules>();
        let party = rules.spawns.iter().filter(|&(id, _)| rules.is_players(id.into()));
        let party = party.map(|(_, spawn)| Rect::from_center_size(spawn.at, Vec2::ZERO));
        let zone_of = |area: Rect| (!rules.zones.is_empty()).then(|| rules.zone_at(area.center()));
        let yard_zone = rules.pads.first().and_then(|pad| zone_of(pad.area));
        let yard = rules
            .pads
            .iter()
            .map(|pad| pad.area)
            .filter(|&area| zone_of(area) == yard_zone)
            .chain(party)
            .reduce(|all, next| all.union(next))
            .unwrap_or(rules.bounds);
        let distance = HOME_DISTANCE * (yard.width() / HOME_WIDTH).clamp(1.0, 1.2);
        let home = CameraPose { focus: yard.center(), yaw: HOME_YAW, distance };
        Self {
            shown: home,
            wanted: home,
            home,
            map: rules.bounds,
            size: Vec2::ZERO,
            density: 1.0,
            setback: 1.0,
            follows: true,
            jolt: Vec2::ZERO,
        }
    }
}

impl GameCamera {
    pub fn size(&self) -> Vec2 {
        self.size
    }

    pub fn density(&self) -> f32 {
        self.density
    }

    pub fn home(&self) -> CameraPose {
        self.home
    }

    pub fn head_for(&mut self, pose: CameraPose) {
        self.wanted = pose;
    }

    /// The pose that the camera is easing towards.
    pub fn goal(&self) -> CameraPose {
        self.wanted
    }

    /// Jumps to `pose` without easing, as on entering another area.
    pub fn cut_to(&mut self, pose: CameraPose) {
        self.shown = pose;
        self.wanted = pose;
    }

    pub fn pose(&self) -> CameraPose {
        self.shown
    }

    pub fn transform(&self) -> Transform {
        let CameraPose { focus, yaw, distance } =
            CameraPose { distance: self.shown.distance * self.setback, ..self.shown };
        let rotation = Quat::from_euler(EulerRot::YXZ, yaw, -PITCH, 0.0);
        let centre = focus + self.jolt + self.along_ground(Vec2::Y) * LIFT * distance;
        Transform::from_translation(Vec3::new(centre.x, 0.0, centre.y) + rotation * Vec3::Z * distance)
            .with_rotation(rotation)
    }

    /// The direction on the ground that looks like `on_screen`.
    pub fn along_ground(&self, on_screen: Vec2) -> Vec2 {
        Vec2::from_angle(-self.shown.yaw).rotate(on_screen)
    }

    /// The direction on screen from the middle of the view to `point`, however far away that is.
    pub fn bearing_of(&self, point: Vec2) -> Vec2 {
        (Vec2::from_angle(self.shown.yaw).rotate(point - self.shown.focus) * Vec2::new(1.0, PITCH.sin()))
            .normalize_or(Vec2::X)
    }

    pub fn lens(&self) -> Lens {
        Lens::new(self.transform(), self.size)
    }

    pub(super) fn look_at(&mut self, point: Vec2) {
        self.wanted.focus = point.clamp(self.map.min, self.map.max);
        self.follows = false;
    }

    pub(super) fn go_home(&mut self) {
        self.wanted = CameraPose { yaw: self.wanted.yaw, ..self.home };
        self.follows = false;
    }

    pub(super) fn go_home_if_away(&mut self) {
        if self.wanted.focus.distance(self.home.focus) > self.wanted.distance / 4.0 {
            self.go_home();
        }
    }

    pub(super) fn turn(&mut self, radians: f32) {
        self.wanted.yaw += radians;
    }

    pub(super) fn zoom(&mut self, notches: f32) {
        self.wanted.distance =
            (self.wanted.distance * ZOOM_PER_NOTCH.powf(notches)).clamp(*DISTANCES.start(), *DISTANCES.end());
    }
}

fn measure_window(windows: Query<&Window>, hud: Res<HudCover>, mut view: ResMut<GameCamera>) {
    view.size = windows.get_single().map_or(Vec2::ZERO, Window::size);
    view.density = windows.get_single().map_or(1.0, Window::scale_factor);
    view.setback =
        hud.clear_width.map_or(1.0, |width| (CLEAR_WIDTH * view.size.y / width.max(1.0)).clamp(1.0, MAX_SETBACK));
}

/// A spectator's camera follows the party, and stays on the yard while the party is there.
fn follow_party(world: &mut World) {
    const AT_HOME: f32 = 12.0;

    let game = Game::of(world);
    let view = world.resource::<GameCamera>();
    if *world.resource::<PlayerRole>() == PlayerRole::Spectator
        && view.follows
        && let Some(party) = game.middle_of(game.party())
    {
        let focus = if party.distance(view.home.focus) < AT_HOME { view.home.focus } else { party };
        world.resource_mut::<GameCamera>().wanted.focus = focus;
    }
}

fn move_camera(
    time: Res<Time<Real>>,
    free: Option<Res<FreeCamera>>,
    actions: Res<ActionState<Action>>,
    pointer: Res<Pointer>,
    edge_pan: Res<EdgePan>,
    sheets: Res<Sheets>,
    settings: Res<Settings>,
    windows: Query<&Window>,
    mut keyboard: ResMut<Keyboard>,
    mut view: ResMut<GameCamera>,
) {
    let tapped = std::mem::take(&mut keyboard.tapped);
    let push = |action| f32::from(!sheets.takes_keys() && (actions.pressed(&action) || tapped.contains(&action)));
    let keys = Vec2::new(push(Action::PanRight) - push(Action::PanLeft), push(Action::PanDown) - push(Action::PanUp));

    let may_pan = settings.edge_panning
        && sheets.open != Some(Sheet::Menu)
        && !pointer.is_pressed()
        && windows.iter().all(|window| window.focused);
    let edge = if may_pan { edge_pan.direction(view.size, time.elapsed_secs()) } else { Vec2::ZERO };

    // A stalled frame must not fling the view.
    let seconds = time.delta_secs().min(0.2);
    let pan = view.along_ground((keys + edge).normalize_or_zero()) * PAN_SPEED * view.wanted.distance * seconds;
    if pan != Vec2::ZERO && free.is_some() {
        let focus = view.wanted.focus + pan;
        view.look_at(focus);
    }
    view.turn((push(Action::TurnRight) - push(Action::TurnLeft)) * TURN_SPEED * seconds);

    let GameCamera { shown, wanted, .. } = &mut *view;
    if settings.reduced_motion {
        *shown = *wanted;
        return;
    }
    shown.focus.smooth_nudge(&wanted.focus, EASE, seconds);
    shown.yaw.smooth_nudge(&wanted.yaw, EASE, seconds);
    shown.distance.smooth_nudge(&wanted.distance, EASE, seconds);
}
