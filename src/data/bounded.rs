//! The types of the values in files. Each is read as written, and says through [`Check`] what is wrong with it.

use std::{
    hash::{Hash, Hasher},
    ops::Deref,
    sync::OnceLock,
};

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::{
    Check, Checker, Id, MAX_COORDINATE, Noun, TICKS_PER_SECOND, Table, Ticks,
    files::{Name, Whole},
};

/// Declares a type of number, the range that a file must keep it in, and its unit for the message.
macro_rules! bounded {
    ($($(#[$meta:meta])* $name:ident: $range:expr, $unit:literal;)*) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, serde::Deserialize)]
        #[serde(transparent)]
        pub struct $name(f64);

        impl $name {
            pub fn get(self) -> f32 {
                self.0 as f32
            }
        }

        impl From<f64> for $name {
            fn from(value: f64) -> Self {
                Self(value)
            }
        }

        impl From<$name> for f32 {
            fn from(value: $name) -> Self {
                value.get()
            }
        }

        impl $crate::data::Check for $name {
            fn check(&self, check: &mut $crate::data::Checker) {
                check.measure("", self.0, $range, $unit);
            }
        }

        /// JSON would turn NaN and the infinities into `null`, which reads back as no value at all.
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if !self.0.is_finite() {
                    $crate::data::Checker::default().verdict_on(self).map_err(serde::ser::Error::custom)?;
                }
                serializer.serialize_f64(self.0)
            }
        }
    )*};
}
pub(crate) use bounded;

bounded! {
    /// A length within one fight, or a speed in metres a second.
    Metres: 0.0..=200.0, "metres";
    /// A length in metres that may span the map.
    Distance: 0.0..=1000.0, "metres";
    /// A duration of up to a day.
    Seconds: 0.0..=86_400.0, "seconds";
    /// An aim point may lie outside the largest map.
    Coordinate: -2.0 * f64::from(MAX_COORDINATE)..=2.0 * f64::from(MAX_COORDINATE), "metres";
}

impl Seconds {
    pub fn ticks(self) -> Ticks {
        Ticks::from_seconds(self.0)
    }
}

impl From<Seconds> for Ticks {
    fn from(seconds: Seconds) -> Self {
        seconds.ticks()
    }
}

/// A duration in seconds that lasts at least one tick.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Timer(pub f64);

impl Timer {
    const MAX_SECONDS: f64 = 1_000_000.0;

    pub fn ticks(self) -> Ticks {
        Ticks::from_seconds(self.0)
    }
}

impl Check for Timer {
    fn check(&self, check: &mut Checker) {
        if self.ticks() == Ticks::ZERO || self.0 > Self::MAX_SECONDS {
            let tick = 1.0 / TICKS_PER_SECOND as f64;
            check.complain(
                "",
                format!("is {:?}, and must be from one tick ({tick:.3}) to {} seconds", self.0, Self::MAX_SECONDS),
            );
        }
    }
}

/// A place on the map, as (x, z).
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Place(Coordinate, Coordinate);

impl Place {
    pub fn get(self) -> Vec2 {
        Vec2::new(self.0.get(), self.1.get())
    }
}

/// Lossless, so a recorded order reads back exactly.
impl From<Vec2> for Place {
    fn from(at: Vec2) -> Self {
        Self(f64::from(at.x).into(), f64::from(at.y).into())
    }
}

impl Check for Place {
    fn check(&self, check: &mut Checker) {
        check.field("x", &self.0);
        check.field("z", &self.1);
    }
}

/// A whole number from `LEAST` to `MOST`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Count<const LEAST: u32, const MOST: u32>(Whole);

impl<const LEAST: u32, const MOST: u32> Count<LEAST, MOST> {
    /// For a default, or a definition that is generated at load.
    pub fn clamped(value: u32) -> Self {
        Self(Whole(value.clamp(LEAST, MOST).into()))
    }

    pub fn get(self) -> u32 {
        self.0.0 as u32
    }
}

impl<const LEAST: u32, const MOST: u32> Default for Count<LEAST, MOST> {
    fn default() -> Self {
        Self::clamped(LEAST)
    }
}

impl<const LEAST: u32, const MOST: u32> Check for Count<LEAST, MOST> {
    fn check(&self, check: &mut Checker) {
        check.whole("", self.0, LEAST.into()..=MOST.into());
    }
}

/// Text of at most `MOST` characters.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Text<const MOST: usize>(String);

/// A name that the HUD shows, and so must be short.
pub type Label = Text<40>;
/// A few sentences for the player.
pub type Message = Text<400>;

impl<const MOST: usize> Text<MOST> {
    pub fn get(&self) -> String {
        self.0.trim().into()
    }
}

impl<const MOST: usize> From<String> for Text<MOST> {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl<const MOST: usize> Check for Text<MOST> {
    fn check(&self, check: &mut Checker) {
        if self.0.trim().is_empty() || self.0.chars().count() > MOST {
            check.complain("", format!("must have from 1 to {MOST} characters"));
        }
    }
}

/// The name of a `T` in a file. Once checked, it dereferences to the id.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Ref<T> {
    name: Name,
    #[serde(skip)]
    id: OnceLock<Id<T>>,
}

impl<T> Ref<T> {
    /// An already linked reference, for definitions that are generated at load.
    pub fn to(table: &Table<T>, id: Id<T>) -> Self {
        Self { name: table.key(id).clone(), id: id.into() }
    }

    pub fn name(&self) -> &Name {
        &self.name
    }

    pub fn ids(names: &[Self]) -> Vec<Id<T>> {
        names.iter().map(|name| **name).collect()
    }
}

impl<T: Noun> Check for Ref<T> {
    fn check(&self, check: &mut Checker) {
        match check.find(&self.name) {
            Ok(id) => _ = self.id.set(id),
            Err(cause) => check.complain("", cause),
        }
    }
}

impl<T> Deref for Ref<T> {
    type Target = Id<T>;

    fn deref(&self) -> &Id<T> {
        self.id.get().expect("loading links every name")
    }
}

// A reference can be the key of a map.
impl<T> Eq for Ref<T> {}

impl<T> PartialEq for Ref<T> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl<T> Hash for Ref<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl<T> From<Name> for Ref<T> {
    fn from(name: Name) -> Self {
        Self { name, id: OnceLock::new() }
    }
}
