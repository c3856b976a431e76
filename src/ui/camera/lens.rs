//! Conversion between the screen and the ground, for one position of the camera.

use bevy::prelude::*;

use super::FIELD_OF_VIEW;

/// Worked out once, since a frame projects every unit in view.
#[derive(Clone, Copy)]
pub struct Lens {
    eye: Transform,
    view_from_world: Mat3,
    /// The window, in logical pixels.
    size: Vec2,
    /// Pixels for one metre at a distance of one metre.
    focal_length: f32,
}

impl Lens {
    pub(super) fn new(eye: Transform, size: Vec2) -> Self {
        let focal_length = size.y / 2.0 / (FIELD_OF_VIEW / 2.0).tan();
        Self { eye, view_from_world: Mat3::from_quat(eye.rotation.inverse()), size, focal_length }
    }

    pub fn eye(&self) -> Vec3 {
        self.eye.translation
    }

    fn seen(&self, at: Vec2, height: f32) -> Vec3 {
        self.view_from_world * (Vec3::new(at.x, height, at.y) - self.eye.translation)
    }

    /// `None` while the window has no size.
    pub(in crate::ui) fn ray(&self, pixel: Vec2) -> Option<Ray3d> {
        let offset = (pixel - self.size / 2.0) / self.focal_length;
        Some(Ray3d::new(self.eye(), Dir3::new(self.eye.rotation * Vec3::new(offset.x, -offset.y, -1.0)).ok()?))
    }

    /// The logical pixel that shows a point `height` metres above the ground, if it is in front.
    pub fn project(&self, at: Vec2, height: f32) -> Option<Vec2> {
        let seen = self.seen(at, height);
        (seen.z < -1.0).then(|| self.size / 2.0 + Vec2::new(seen.x, -seen.y) * self.focal_length / -seen.z)
    }

    /// How many logical pixels a metre takes at a place on the ground.
    pub fn pixels_per_metre(&self, at: Vec2) -> f32 {
        self.focal_length / (-self.seen(at, 0.0).z).max(1.0)
    }

    /// Whether anything within `radius` metres of a place on the ground might be in view.
    pub fn may_show(&self, at: Vec2, radius: f32) -> bool {
        let seen = self.seen(at, 0.0);
        let half_view = self.size / 2.0 / self.focal_length * (radius - seen.z);
        (seen.xy().abs() - radius).cmplt(half_view).all()
    }
}
