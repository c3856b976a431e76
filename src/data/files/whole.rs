//! Whole numbers as people type them.

use serde::{Deserialize, Serialize};

/// A count, written as `100` or as `100.0`. A value that is too large saturates at `u64::MAX`, so that the later range
/// check can name the real limit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "u64")]
pub struct Whole(pub u64);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if number >= 0.0 && number.fract() == 0.0 {
            Ok(Self(number as u64))
        } else {
            Err(format!("{number:?} must be a whole number, and not negative"))
        }
    }
}

impl From<Whole> for u64 {
    fn from(whole: Whole) -> Self {
        whole.0
    }
}
