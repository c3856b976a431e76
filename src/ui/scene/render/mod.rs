//! Draws every mesh with one cheap shader, in one pass, straight into the window.
//!
//! Flat shading needs none of Bevy's 3D pipeline. Its standard material is some twenty times slower on a
//! software renderer, the copy of its own texture to the window costs a fifth of a frame there, and its
//! two crates are an eighth of the build. Cameras, culling and mesh buffers are still Bevy's.

mod batches;
mod pass;
mod pipeline;

use bevy::{prelude::*, render::camera::CameraRenderGraph};
use bevy_egui::egui::Color32;

pub(super) use self::batches::{Copies, CopySet};
use crate::ui::theme;

pub(super) const TO_SUN: Vec3 = Vec3::new(-0.62, 0.72, 0.31);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((pipeline::FlatPipelinePlugin, batches::plugin, pass::plugin));
}

/// A camera that uses this renderer. The pass has its own anti-aliasing, set by the [`Quality`](super::Quality).
pub(super) fn camera() -> impl Bundle {
    (Camera::default(), CameraRenderGraph::new(pass::FlatPass), Msaa::Off)
}

/// How a mesh is drawn. Layers are drawn in this order.
#[derive(Component, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Layer {
    Solid,
    /// Solid geometry that never moves, whose meshes are built in world space.
    Scenery,
    /// A unit's outline and its dark core, where what has been drawn so far hides the unit.
    HiddenRim,
    HiddenCore,
    /// Units, which come after their outlines so that none shows one through itself.
    Bodies,
    /// The ground is drawn after all that stands on it, to avoid overdraw.
    Ground,
    Shadow,
    SceneryShadow,
    Overlay,
}

/// The tint of a solid model.
#[derive(Clone, Copy, PartialEq, Default)]
pub enum Tint {
    #[default]
    Plain,
    Struck,
    Fallen,
    /// A placement preview at a valid spot.
    Allowed,
    Refused,
    /// All of one colour.
    Flat(Color32),
}

impl Tint {
    /// The tint is mixed into the model's colour by its alpha.
    fn tint(self) -> LinearRgba {
        match self {
            Self::Plain => LinearRgba::NONE,
            Self::Struck => theme::linear(theme::TEXT, 0.18),
            Self::Flat(color) => theme::linear(color, 1.0),
            Self::Fallen => theme::linear(theme::SEAM, 0.7),
            Self::Allowed => theme::linear(theme::POSITIVE, 0.35),
            Self::Refused => theme::linear(theme::NEGATIVE, 0.75),
        }
    }
}
