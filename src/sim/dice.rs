//! The simulation's random numbers: a seeded stream that is the same on every machine, and fits in a snapshot.

use bevy::{
    ecs::prelude::*,
    math::{Rect, Vec2},
};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Each roll is a hash of the roll counter. XXH3's output is fixed by its specification, whereas a random number
/// crate's may change with its version.
#[derive(Resource, Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Dice {
    seed: u64,
    rolls: u64,
}

impl Dice {
    /// Each `purpose` gets its own stream, so extra rolls for one purpose do not change the rolls of another.
    pub fn new(seed: u64, purpose: &str) -> Self {
        Self { seed: xxh3_64_with_seed(purpose.as_bytes(), seed), rolls: 0 }
    }

    /// A number in `0..count`, or 0 if `count` is 0.
    pub fn below(&mut self, count: u32) -> u32 {
        self.rolls += 1;
        (((xxh3_64_with_seed(&self.rolls.to_le_bytes(), self.seed) >> 32) * u64::from(count)) >> 32) as u32
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    pub fn between(&mut self, from: f32, to: f32) -> f32 {
        const STEPS: u32 = 1 << 16;
        from + (to - from) * self.below(STEPS) as f32 / STEPS as f32
    }

    pub fn point_in(&mut self, area: Rect) -> Vec2 {
        Vec2::new(self.between(area.min.x, area.max.x), self.between(area.min.y, area.max.y))
    }

    /// A random unit vector.
    pub fn direction(&mut self) -> Vec2 {
        libm::sincosf(self.between(0.0, std::f32::consts::TAU)).into()
    }

    /// One of `choices`, with probability proportional to its weight.
    pub fn weighted<T>(&mut self, choices: impl IntoIterator<Item = (T, u32)>) -> Option<T> {
        let choices: Vec<_> = choices.into_iter().collect();
        let mut left = self.below(choices.iter().fold(0, |sum, choice| choice.1.saturating_add(sum)));
        choices.into_iter().find_map(|(choice, weight)| match left.checked_sub(weight) {
            None => Some(choice),
            Some(rest) => {
                left = rest;
                None
            }
        })
    }

    pub fn one_of<T>(&mut self, choices: impl IntoIterator<Item = T>) -> Option<T> {
        self.weighted(choices.into_iter().map(|choice| (choice, 1)))
    }
}
