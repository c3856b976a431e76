//! Panning at the window's edges (GFR-009).
//!
//! A hand that flicks the mouse at an edge overshoots it, and the pointer is not seen outside the
//! window. So a pointer that leaves in mid-move goes on panning for a moment, while one that had come
//! to the edge first and is then taken away stops at once.

use bevy::{
    prelude::*,
    window::{CursorGrabMode, WindowMode},
};

/// Distance from the edge within which the pointer pans, in logical pixels. The HUD's panels begin beyond it.
const BAND: f32 = 6.0;
// In seconds.
const FLICK_PANS_FOR: f32 = 0.8;
/// A pointer that was in the band for this long before it left did not overshoot.
const DWELL: f32 = 0.15;
/// A move that was reported longer ago than this did not carry the pointer out.
const STALE: f32 = 0.3;
/// A flick must reach the edge within this many repeats of its last step. From farther in, the pointer has
/// only gone under another window.
const MAX_STEPS_TO_EDGE: f32 = 8.0;

#[derive(Resource, Default)]
pub enum EdgePan {
    #[default]
    Off,
    Inside {
        at: Vec2,
        step: Vec2,
        moved_at: f32,
        /// When the pointer entered the edge band, if it is in it.
        in_band_since: Option<f32>,
    },
    Overshot {
        direction: Vec2,
        until: f32,
    },
}

impl EdgePan {
    pub fn on_move(&mut self, to: Vec2, window: Vec2, now: f32) {
        let (from, since) = match *self {
            Self::Inside { at, in_band_since, .. } => (at, in_band_since),
            _ => (to, None),
        };
        let in_band_since = (edge_at(to, window) != Vec2::ZERO).then(|| since.unwrap_or(now));
        *self = Self::Inside { at: to, step: to - from, moved_at: now, in_band_since };
    }

    pub fn on_leave(&mut self, window: Vec2, now: f32) {
        let Self::Inside { at, step, moved_at, in_band_since } = std::mem::take(self) else { return };
        if now - moved_at > STALE || in_band_since.is_some_and(|since| now - since >= DWELL) {
            return;
        }
        let ahead = (0..=MAX_STEPS_TO_EDGE as u8).map(|steps| edge_at(at + step * f32::from(steps), window));
        if let Some(direction) = ahead.into_iter().find(|&edge| edge != Vec2::ZERO) {
            *self = Self::Overshot { direction, until: now + FLICK_PANS_FOR };
        }
    }

    /// The pan direction on screen, with each axis -1, 0 or 1.
    pub fn direction(&self, window: Vec2, now: f32) -> Vec2 {
        match *self {
            Self::Inside { at, .. } if Rect::from_corners(Vec2::ZERO, window).contains(at) => edge_at(at, window),
            Self::Overshot { direction, until } if now < until => direction,
            _ => Vec2::ZERO,
        }
    }
}

fn edge_at(point: Vec2, window: Vec2) -> Vec2 {
    Vec2::from(point.cmpge(window - BAND)) - Vec2::from(point.cmplt(Vec2::splat(BAND)))
}

/// On full screen the pointer would otherwise slip onto a second monitor instead of panning.
pub(super) fn confine_pointer(mut windows: Query<&mut Window>) {
    for mut window in &mut windows {
        let is_confined = window.focused && window.mode != WindowMode::Windowed;
        let grab_mode = if is_confined { CursorGrabMode::Confined } else { CursorGrabMode::None };
        if window.cursor_options.grab_mode != grab_mode {
            window.cursor_options.grab_mode = grab_mode;
        }
    }
}
