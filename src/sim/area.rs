//! A shape on the ground: what a Skill, a swing or a hazard covers.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use crate::data::within;

/// Each `heading` is a unit vector.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum AreaShape {
    Ring { at: Vec2, inner: f32, outer: f32 },
    Line { from: Vec2, heading: Vec2, length: f32, width: f32 },
    Cone { from: Vec2, heading: Vec2, radius: f32, degrees: f32 },
}

impl AreaShape {
    pub fn circle(at: Vec2, radius: f32) -> Self {
        Self::Ring { at, inner: 0.0, outer: radius }
    }

    /// The same shape, with its origin at `origin` and pointing along `heading`.
    pub fn placed(self, origin: Vec2, heading: Vec2) -> Self {
        match self {
            Self::Ring { inner, outer, .. } => Self::Ring { at: origin, inner, outer },
            Self::Line { length, width, .. } => Self::Line { from: origin, heading, length, width },
            Self::Cone { radius, degrees, .. } => Self::Cone { from: origin, heading, radius, degrees },
        }
    }

    /// The same shape, `factor` times as large about its origin.
    pub fn scaled(self, factor: f32) -> Self {
        match self {
            Self::Ring { at, inner, outer } => Self::Ring { at, inner: inner * factor, outer: outer * factor },
            Self::Line { from, heading, length, width } => {
                Self::Line { from, heading, length: length * factor, width: width * factor }
            }
            Self::Cone { from, heading, radius, degrees } => {
                Self::Cone { from, heading, radius: radius * factor, degrees }
            }
        }
    }

    /// How far the area extends from its origin.
    pub fn reach(self) -> f32 {
        match self {
            Self::Ring { outer: radius, .. } | Self::Cone { radius, .. } => radius,
            Self::Line { length, width, .. } => Vec2::new(length, width / 2.0).length(),
        }
    }

    /// Like [`Self::covers`] with no margin, but rounding never turns away a point that is exactly on the edge
    /// (GFR-050).
    pub fn includes(self, point: Vec2) -> bool {
        const ROUNDING: f32 = 0.0001;
        match self {
            Self::Ring { at, inner, outer } => within(point, at, outer) && at.distance(point) >= inner - ROUNDING,
            Self::Line { .. } => self.covers(point, ROUNDING),
            Self::Cone { from, heading, radius, degrees } => {
                let edge = libm::cosf(degrees.to_radians() / 2.0);
                within(point, from, radius) && (point - from).normalize_or(heading).dot(heading) >= edge - ROUNDING
            }
        }
    }

    /// Whether `point` is in the area, or within about `margin` metres of it.
    pub fn covers(self, point: Vec2, margin: f32) -> bool {
        match self {
            Self::Ring { at, inner, outer } => (inner - margin..=outer + margin).contains(&at.distance(point)),
            Self::Line { from, heading, length, width } => {
                let offset = point - from;
                (-margin..=length + margin).contains(&offset.dot(heading))
                    && offset.perp_dot(heading).abs() <= width / 2.0 + margin
            }
            Self::Cone { from, heading, radius, degrees } => {
                let offset = point - from + heading * margin * 1.5;
                within(from, point, radius + margin)
                    && offset.normalize_or(heading).dot(heading) >= libm::cosf(degrees.to_radians() / 2.0)
            }
        }
    }

    pub fn origin(self) -> Vec2 {
        let (Self::Ring { at: origin, .. } | Self::Line { from: origin, .. } | Self::Cone { from: origin, .. }) = self;
        origin
    }
}

/// Endless places for a group to stand, from `centre` outwards, as the seeds of a sunflower lie.
pub(super) fn spiral(centre: Vec2, body_radius: f32) -> impl Iterator<Item = Vec2> {
    /// The distance from the first place to the second, in body radii. All others are farther apart.
    const PITCH: f32 = 3.0;
    const GOLDEN_ANGLE: f32 = 2.399_963;

    (0_u32..).map(move |index| {
        let heading = Vec2::from(libm::sincosf(GOLDEN_ANGLE * index as f32));
        centre + heading * PITCH * body_radius * (index as f32).sqrt()
    })
}
