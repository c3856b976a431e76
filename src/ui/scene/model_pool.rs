//! Shows [`Pose`]s: it keeps the entities of each model in use, and moves their limbs.

use std::{
    collections::HashMap,
    convert::identity,
    f32::consts::{PI, TAU},
};

use bevy::{prelude::*, render::view::NoFrustumCulling};

use super::{
    mesh::Polygons,
    render::{Layer, Tint},
    shapes,
    shapes::Face,
};
use crate::{
    data::{
        files::Name,
        looks::{Axis, Limb, Looks, ModelId, Motion, Shown},
    },
    ui::{ResetOnRestart, camera::GameCamera, theme},
};

// In metres.
const OUTLINE_WIDTH: f32 = 0.08;
const OUTLINE_SETBACK: f32 = 0.7;
/// The culling radius of a model with its shadow, in metres at scale 1.
const REACH: f32 = 12.0;
/// Parts smaller than this, in metres, cast no shadow: it would be lost in their neighbours'.
const MIN_SHADOW_PART_SIZE: f32 = 0.33;

pub(super) fn plugin(app: &mut App) {
    app.reset_on_restart::<ModelPool>();
}

/// One model as it stands in this frame.
pub struct Pose {
    pub model: ModelId,
    pub transform: Transform,
    pub tint: Tint,
    pub outlined: bool,
    /// The clock of the model's working animation, in seconds. `None` while it is not working.
    pub working: Option<f32>,
    /// The swing of the legs, from -1 to 1.
    pub stride: f32,
    /// The progress of the attack animation, from 0 to 1.
    pub strike: Option<f32>,
    pub gear: Vec<Name>,
}

impl Pose {
    pub fn still(model: ModelId, transform: Transform) -> Self {
        Self {
            model,
            transform,
            tint: Tint::Plain,
            outlined: false,
            working: None,
            stride: 0.0,
            strike: None,
            gear: Vec::new(),
        }
    }

    fn shows(&self, limb: &Limb) -> bool {
        match &limb.shown {
            Shown::Always => true,
            Shown::Working => self.working.is_some(),
            Shown::With(item) => self.gear.contains(item),
            Shown::Without(item) => !self.gear.contains(item),
        }
    }

    fn turn_of(&self, limb: &Limb) -> Quat {
        let seconds = self.working.unwrap_or(0.0);
        let (axis, angle) = match limb.motion {
            Motion::Still => return Quat::IDENTITY,
            Motion::Spin { axis, per_second } => (axis, TAU * (seconds * per_second).fract()),
            Motion::Rock { axis, degrees, per_second } => {
                (axis, degrees.to_radians() * (TAU * seconds * per_second).sin())
            }
            Motion::Stride(degrees) => (Axis::X, degrees.to_radians() * self.stride),
            Motion::Strike => (Axis::X, self.strike.map_or(0.2 * self.stride, chop)),
        };
        Quat::from_axis_angle([Vec3::X, Vec3::Y, Vec3::Z][axis as usize], angle)
    }
}

/// The weapon arm's angle: up at once, down past its rest, and back.
fn chop(progress: f32) -> f32 {
    const KEYS: [(f32, f32); 4] = [(0.0, -0.4 * PI), (0.12, -0.6 * PI), (0.4, 0.22 * PI), (1.0, 0.0)];
    let [(start, from), (end, to)] =
        KEYS.windows(2).find(|pair| progress <= pair[1].0).map_or([KEYS[2], KEYS[3]], |pair| [pair[0], pair[1]]);
    from.lerp(to, (progress - start) / (end - start))
}

/// The copies of each model that have been needed so far. Any copy can take any pose.
#[derive(Resource, Default)]
struct ModelPool(HashMap<ModelId, ModelInstances>);

struct ModelInstances {
    /// Three meshes for each limb: solid, shadow and outline.
    meshes: Vec<[Handle<Mesh>; 3]>,
    /// Two entities for each limb of each copy: solid and outline.
    copies: Vec<Vec<[Entity; 2]>>,
    /// How many copies are in use in this frame.
    posed: usize,
}

pub(super) fn show(world: &mut World, mut poses: Vec<Pose>) {
    let looks = world.resource::<Looks>().clone();
    let view = world.resource::<GameCamera>();
    let eye = view.transform().translation;
    poses.retain(|pose| view.may_show(pose.transform.translation.xz(), REACH * pose.transform.scale.max_element()));
    world.resource_scope(|world, mut pool: Mut<ModelPool>| {
        for pose in poses {
            let limbs = &looks.models[pose.model].limbs;
            let instances =
                pool.0.entry(pose.model).or_insert_with(|| ModelInstances::new(limbs, &mut world.resource_mut()));
            for (limb, &[entity, outline]) in limbs.iter().zip(instances.next_copy(world)) {
                set_visible(world, entity, pose.shows(limb));
                set_visible(world, outline, pose.outlined);
                let placed = pose.transform * Transform::from_translation(limb.pivot).with_rotation(pose.turn_of(limb));
                if pose.outlined {
                    // The outline is set back from the camera, so only the silhouette's rim shows, and not
                    // every part's.
                    let behind = placed.rotation.inverse() * (pose.transform.translation - eye).normalize_or_zero();
                    world.entity_mut(outline).insert(Transform::from_translation(behind * OUTLINE_SETBACK));
                }
                let mut entity = world.entity_mut(entity);
                if let Some(mut transform) = entity.get_mut::<Transform>() {
                    transform.set_if_neq(placed);
                }
                if let Some(mut tint) = entity.get_mut::<Tint>() {
                    *tint = pose.tint;
                }
            }
        }
        for instances in pool.0.values_mut() {
            for &[entity, _] in instances.copies[std::mem::take(&mut instances.posed)..].iter().flatten() {
                set_visible(world, entity, false);
            }
        }
    });
}

fn set_visible(world: &mut World, entity: Entity, visible: bool) {
    if let Some(mut visibility) = world.get_mut::<Visibility>(entity) {
        visibility.set_if_neq(if visible { Visibility::Inherited } else { Visibility::Hidden });
    }
}

impl ModelInstances {
    fn new(limbs: &[Limb], meshes: &mut Assets<Mesh>) -> Self {
        let mut build = |limb: &Limb, least_size: f32, swell, finish: fn(Face) -> Face| {
            let mut polygons = Polygons::default();
            let parts = limb.parts.iter().filter(|part| part.size.max_element() >= least_size);
            for face in parts.flat_map(|part| shapes::faces(part, swell)) {
                polygons.add_face(&finish(face), Transform::from_translation(-limb.pivot));
            }
            meshes.add(polygons.into_mesh())
        };
        // Inside out, a slightly larger copy shows only as a rim.
        let rim = |mut face: Face| {
            face.corners.reverse();
            Face { color: theme::linear(theme::FOCUS, 1.0), glow: true, ..face }
        };
        let meshes = limbs.iter().map(|limb| {
            [
                build(limb, 0.0, 0.0, identity),
                build(limb, MIN_SHADOW_PART_SIZE, 0.0, identity),
                build(limb, 0.0, OUTLINE_WIDTH, rim),
            ]
        });
        Self { meshes: meshes.collect(), copies: Vec::new(), posed: 0 }
    }

    fn next_copy(&mut self, world: &mut World) -> &[[Entity; 2]] {
        if self.posed == self.copies.len() {
            let limbs = self.meshes.iter().map(|[solid, shade, outline]| {
                // Culling goes by the upright mesh, which can be out of view while its shadow is in.
                let shadow = world.spawn((Mesh3d(shade.clone()), Layer::Shadow, NoFrustumCulling)).id();
                let outline = world.spawn((Mesh3d(outline.clone()), Layer::Solid)).id();
                [world.spawn((Mesh3d(solid.clone()), Layer::Solid)).add_children(&[shadow, outline]).id(), outline]
            });
            self.copies.push(limbs.collect());
        }
        self.posed += 1;
        &self.copies[self.posed - 1]
    }
}
