//! Shows [`Pose`]s as copies of shared meshes, which are made when first needed. The more units are in view, and the
//! farther away one is, the simpler its mesh.

use bevy::{math::Affine3A, prelude::*, utils::HashMap};

use super::{
    Pose, model_meshes,
    render::{Copies, CopySet, Layer, Tint},
};
use crate::{
    data::looks::{Limb, Looks, ModelId},
    ui::{
        ResetOnRestart,
        camera::{GameCamera, Lens},
        theme,
    },
};

// In metres.
const OUTLINE_WIDTH: f32 = 0.08;
/// The outline is set back from the camera, so that only the silhouette's rim shows, and not every part's.
const OUTLINE_SETBACK: f32 = 0.7;
/// What is less far in front of a unit, such as grass, does not count as hiding it.
const HIDING_DISTANCE: f32 = 1.3;
/// The culling radius of a model with its shadow, in metres at scale 1.
const REACH: f32 = 12.0;
/// The smallest part that each level of simplification keeps, in metres.
const LEVELS: [f32; 3] = [0.18, 0.33, 0.43];
/// Steps in the swing of a simplified unit's legs from the middle to either end, and in its attack.
const STRIDE_STEPS: f32 = 2.0;
const STRIKE_STEPS: f32 = 7.0;

pub(super) fn plugin(app: &mut App) {
    app.reset_on_restart::<ModelPool>();
}

#[derive(Resource, Default)]
struct ModelPool(HashMap<MeshKey, CopySet>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum MeshKey {
    /// A model's limb, as it is drawn in a layer.
    Limb(ModelId, usize, Layer),
    Outline(ModelId, usize),
    Simplified(Frame, usize),
    Silhouette(Frame, Layer),
    Blob,
    Ring,
}

/// A pose, rounded so that a whole army needs few meshes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Frame {
    model: ModelId,
    /// A bit for each limb that is shown.
    limbs: u64,
    stride: i8,
    strike: Option<u8>,
}

impl Frame {
    fn of(pose: &Pose, limbs: &[Limb]) -> Self {
        Self {
            model: pose.model,
            limbs: limbs.iter().fold(0, |bits: u64, limb| bits.rotate_left(1) ^ u64::from(pose.shows(limb))),
            stride: (pose.stride * STRIDE_STEPS).round() as i8,
            strike: pose.strike.map(|progress| (progress * STRIKE_STEPS).round() as u8),
        }
    }

    fn rounded(self, pose: &Pose) -> Pose {
        Pose {
            working: pose.working.map(|_| 0.0),
            stride: f32::from(self.stride) / STRIDE_STEPS,
            strike: self.strike.map(|step| f32::from(step) / STRIKE_STEPS),
            gear: pose.gear.clone(),
            ..Pose::still(self.model, Transform::IDENTITY)
        }
    }
}

/// How many units are in view, which decides how finely each is drawn.
#[derive(Clone, Copy)]
pub(super) struct Throng(pub(super) usize);

impl Throng {
    pub(super) fn is_crowd(self) -> bool {
        self.0 > 64
    }

    /// The index into [`LEVELS`] for a unit, or `None` to draw all of it.
    fn level(self, pixels_per_metre: f32) -> Option<usize> {
        let least_pixels = match self.0 {
            _ if !self.is_crowd() => return None,
            ..150 => 8.0,
            150.. => 16.0,
        };
        LEVELS.iter().rposition(|metres| metres * pixels_per_metre <= least_pixels)
    }
}

pub(super) fn show(world: &mut World, poses: Vec<Pose>, throng: Throng) {
    let looks = world.resource::<Looks>().clone();
    let lens = world.resource::<GameCamera>().lens();
    world.resource_scope(|world, pool: Mut<ModelPool>| {
        world.resource_scope(|world, mut copies: Mut<Copies>| {
            copies.clear();
            let mut stage = Stage { pool: pool.into_inner(), copies: &mut copies, meshes: world.resource_mut(), lens };
            for pose in poses {
                if lens.may_show(pose.transform.translation.xz(), REACH * pose.transform.scale.max_element()) {
                    stage.show(&pose, &looks.models[pose.model].limbs, throng);
                }
            }
        });
    });
}

struct Stage<'a> {
    pool: &'a mut ModelPool,
    copies: &'a mut Copies,
    meshes: Mut<'a, Assets<Mesh>>,
    lens: Lens,
}

impl Stage<'_> {
    fn show(&mut self, pose: &Pose, limbs: &[Limb], throng: Throng) {
        let Some(figure) = pose.figure else { return self.show_limbs(pose, limbs, Layer::Solid) };
        let Transform { translation, scale, .. } = pose.transform;
        let placed = pose.transform.compute_affine();
        let on_ground =
            Affine3A::from_scale_rotation_translation(Vec3::splat(scale.x), Quat::IDENTITY, translation.with_y(0.0));
        let frame = Frame::of(pose, limbs);
        match throng.level(self.lens.pixels_per_metre(translation.xz()) * scale.x).filter(|_| !pose.outlined) {
            None => self.show_limbs(pose, limbs, Layer::Bodies),
            Some(level) => {
                let mesh = || model_meshes::simplified(limbs, &frame.rounded(pose), LEVELS[level]);
                self.add(MeshKey::Simplified(frame, level), Layer::Bodies, mesh, placed, pose.tint);
                self.add(MeshKey::Blob, Layer::Shadow, model_meshes::blob, on_ground, Tint::Plain);
            }
        }
        if figure.is_ringed {
            self.add(MeshKey::Ring, Layer::Bodies, model_meshes::ring, on_ground, Tint::Flat(theme::TEXT));
        }
        if let Some(color) = figure.when_hidden {
            let nearer = self.towards_eye(pose, HIDING_DISTANCE) * placed;
            for (layer, swell, color) in
                [(Layer::HiddenRim, OUTLINE_WIDTH, color), (Layer::HiddenCore, 0.0, theme::WELL)]
            {
                let mesh = || model_meshes::silhouette(limbs, &frame.rounded(pose), swell);
                self.add(MeshKey::Silhouette(frame, layer), layer, mesh, nearer, Tint::Flat(color));
            }
        }
    }

    fn show_limbs(&mut self, pose: &Pose, limbs: &[Limb], layer: Layer) {
        let model = pose.transform.compute_affine();
        for (index, limb) in limbs.iter().enumerate().filter(|(_, limb)| pose.shows(limb)) {
            let placed = model * pose.joint_of(limb).compute_affine();
            let key = |layer| MeshKey::Limb(pose.model, index, layer);
            self.add(key(layer), layer, || model_meshes::solid(limb), placed, pose.tint);
            self.add(key(Layer::Shadow), Layer::Shadow, || model_meshes::shadow(limb), placed, Tint::Plain);
            if pose.outlined {
                let behind = self.towards_eye(pose, -OUTLINE_SETBACK) * placed;
                let mesh = || model_meshes::outline(limb, OUTLINE_WIDTH);
                self.add(MeshKey::Outline(pose.model, index), Layer::Bodies, mesh, behind, Tint::Flat(theme::FOCUS));
            }
        }
    }

    fn towards_eye(&self, pose: &Pose, metres: f32) -> Affine3A {
        Affine3A::from_translation((self.lens.eye() - pose.transform.translation).normalize_or_zero() * metres)
    }

    fn add(&mut self, key: MeshKey, layer: Layer, mesh: impl FnOnce() -> Mesh, placed: Affine3A, tint: Tint) {
        let set = *self.pool.0.entry(key).or_insert_with(|| self.copies.new_set(layer, self.meshes.add(mesh())));
        self.copies.add(set, placed, tint);
    }
}
