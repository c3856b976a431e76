//! A model as it stands in one frame, and how that turns its limbs.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::render::Tint;
use crate::data::{
    files::Name,
    looks::{Axis, Limb, ModelId, Motion, Shown},
};

/// The progress of the attack animation at which the blow lands.
pub(super) const IMPACT: f32 = 0.4;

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
    /// `None` for all but units.
    pub figure: Option<Figure>,
}

/// What only a unit's pose has.
#[derive(Clone, Copy)]
pub struct Figure {
    /// The colour of the outline that shows the unit through whatever hides it. `None` for no outline.
    pub when_hidden: Option<Color32>,
    /// Whether it stands in a selection ring, in a crowd that is too large for finer marks.
    pub is_ringed: bool,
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
            figure: None,
        }
    }

    pub(super) fn shows(&self, limb: &Limb) -> bool {
        match &limb.shown {
            Shown::Always => true,
            Shown::Working => self.working.is_some(),
            Shown::With(item) => self.gear.contains(item),
            Shown::Without(item) => !self.gear.contains(item),
        }
    }

    /// Moves a limb from about its own pivot to its place on the model.
    pub(super) fn joint_of(&self, limb: &Limb) -> Transform {
        Transform::from_translation(limb.pivot).with_rotation(self.turn_of(limb))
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

/// The weapon arm's angle: up for the wind-up, down past its rest, and back.
fn chop(progress: f32) -> f32 {
    along([(0.0, 0.0), (0.28, -0.65 * PI), (IMPACT, 0.22 * PI), (1.0, 0.0)], progress)
}

/// The value at `progress` on the straight lines between `keys`.
pub(super) fn along(keys: [(f32, f32); 4], progress: f32) -> f32 {
    let [(start, from), (end, to)] =
        keys.windows(2).find(|pair| progress <= pair[1].0).map_or([keys[2], keys[3]], |pair| [pair[0], pair[1]]);
    from.lerp(to, (progress - start) / (end - start))
}
