//! Time, percentages and distances, as the rules count them.

use std::{
    fmt,
    ops::{Add, Sub},
};

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

pub const TICKS_PER_SECOND: u64 = 30;

/// The farthest that a map reaches from its origin, in metres. An `f32` is good to a tenth of a
/// millimetre there, which [`within`] allows for.
pub const MAX_COORDINATE: f32 = 1000.0;

/// A length of game time, or a moment counted from launch.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Ticks(pub u64);

impl Ticks {
    pub const ZERO: Self = Self(0);

    /// Rounds to the nearest tick.
    pub fn from_seconds(seconds: f64) -> Self {
        Self((seconds * TICKS_PER_SECOND as f64).round() as u64)
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / TICKS_PER_SECOND as f64
    }

    /// Formats as whole seconds, rounded up so that a countdown never shows 0 s while it still runs.
    pub fn countdown(self) -> String {
        format!("{} s", self.0.div_ceil(TICKS_PER_SECOND))
    }

    /// Formats as minutes and seconds: "02:14".
    pub fn clock(self) -> String {
        let seconds = self.0 / TICKS_PER_SECOND;
        format!("{:02}:{:02}", seconds / 60, seconds % 60)
    }

    /// Like [`Self::clock`], but rounded up as a countdown is.
    pub fn countdown_clock(self) -> String {
        Self(self.0.next_multiple_of(TICKS_PER_SECOND)).clock()
    }

    /// This duration as a fraction of `whole`.
    pub fn share_of(self, whole: Self) -> f32 {
        self.0 as f32 / whole.0.max(1) as f32
    }
}

impl fmt::Display for Ticks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} s", (self.seconds() * 100.0).round() / 100.0)
    }
}

impl Add for Ticks {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

/// Saturates at zero, so an expired timer has no time left.
impl Sub for Ticks {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Percent(pub u32);

impl Percent {
    /// This percentage of `base`, rounded half up (GFR-036).
    pub fn of(self, base: u32) -> u32 {
        ((u64::from(base) * u64::from(self.0) + 50) / 100) as u32
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}%", self.0)
    }
}

/// Whether two points are at most `limit` metres apart. Limits are inclusive, so rounding must not
/// turn away a point that is exactly on one.
pub fn within(a: Vec2, b: Vec2, limit: f32) -> bool {
    const ROUNDING: f32 = 0.0002;
    a.distance_squared(b) <= (limit + ROUNDING) * (limit + ROUNDING)
}

/// `percent` of `base`, rounded half up.
pub fn percent_of(base: u32, percent: u32) -> u32 {
    ((u64::from(base) * u64::from(percent) + 50) / 100).min(1_000_000_000) as u32
}
