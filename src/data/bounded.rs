//! Values that check themselves as they are read, and names that become ids. With these, one struct
//! serves as both a file and its definition.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::{
    Checker, Id, Table, Ticks,
    files::{Name, Whole},
};

fn bound(value: f64, least: f64, most: f64, unit: &str) -> Result<f64, String> {
    if (least..=most).contains(&value) {
        Ok(value)
    } else {
        Err(format!("{value:?} must be from {least} to {most}{unit}"))
    }
}

/// A duration from zero to one day.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(f64);

impl TryFrom<f64> for Seconds {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        bound(value, 0.0, 86_400.0, " seconds").map(Self)
    }
}

impl Seconds {
    pub fn ticks(self) -> Ticks {
        Ticks::from_seconds(self.0)
    }
}

/// A distance in metres, or a speed in metres per second.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Metres(f64);

impl TryFrom<f64> for Metres {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        bound(value, 0.0, 200.0, " metres").map(Self)
    }
}

impl Metres {
    pub fn get(self) -> f32 {
        self.0 as f32
    }
}

/// A place on the map, as (x, z).
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "(f64, f64)")]
pub struct Place(f64, f64);

impl TryFrom<(f64, f64)> for Place {
    type Error = String;

    fn try_from((x, z): (f64, f64)) -> Result<Self, String> {
        // An aim point may lie outside the largest map.
        let limit = 2.0 * f64::from(super::MAX_COORDINATE);
        Ok(Self(bound(x, -limit, limit, " metres")?, bound(z, -limit, limit, " metres")?))
    }
}

/// Lossless, so a recorded order reads back exactly.
impl From<bevy::math::Vec2> for Place {
    fn from(at: bevy::math::Vec2) -> Self {
        Self(at.x.into(), at.y.into())
    }
}

impl Place {
    pub fn get(self) -> bevy::math::Vec2 {
        bevy::math::Vec2::new(self.0 as f32, self.1 as f32)
    }
}

/// A whole number from `LEAST` to `MOST`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Whole")]
pub struct Count<const LEAST: u32, const MOST: u32>(u32);

impl<const LEAST: u32, const MOST: u32> TryFrom<Whole> for Count<LEAST, MOST> {
    type Error = String;

    fn try_from(Whole(value): Whole) -> Result<Self, String> {
        let fitting = u32::try_from(value).ok().filter(|value| (LEAST..=MOST).contains(value));
        fitting.map(Self).ok_or_else(|| format!("{value} must be from {LEAST} to {MOST}"))
    }
}

impl<const LEAST: u32, const MOST: u32> Default for Count<LEAST, MOST> {
    fn default() -> Self {
        Self(LEAST)
    }
}

impl<const LEAST: u32, const MOST: u32> Count<LEAST, MOST> {
    pub fn get(self) -> u32 {
        self.0
    }
}

/// The name of a `T` in a file, and its id once [`Ref::link`] has found it.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Ref<T> {
    name: Name,
    #[serde(skip)]
    id: std::sync::OnceLock<Id<T>>,
}

impl<T> Ref<T> {
    /// An already linked reference, for definitions that are generated at load.
    pub fn to(table: &Table<T>, id: Id<T>) -> Self {
        Self { name: table.key(id).clone(), id: id.into() }
    }

    pub fn link(&self, check: &mut Checker, field: &str, table: &Table<T>) {
        _ = self.id.set(check.found(field, table.find(&self.name)));
    }
}

impl<T> Deref for Ref<T> {
    type Target = Id<T>;

    fn deref(&self) -> &Id<T> {
        self.id.get().expect("loading links every name")
    }
}
