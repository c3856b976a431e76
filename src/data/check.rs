//! The one way in which data is validated: a field's type says which values it allows, and [`Check`] visits every
//! field.
//!
//! Loading has two passes. The first is this walk, which checks each value by itself and links each name to its id. The
//! second is written by hand, for rules that involve several values, and runs only if the first found no fault.

use indexmap::IndexMap;
use serde::Serialize;

use super::{
    Checker, MAX_DEFINITIONS, Table,
    files::{Name, Whole},
    looks::Hex,
};

/// Implemented by [`written!`](super::written) for the structs and enums that files are read into.
pub trait Check {
    fn check(&self, _: &mut Checker) {}
}

// Any value of these types is valid.
impl Check for bool {}
impl Check for char {}
impl Check for f64 {}
impl Check for String {}
impl Check for Name {}
impl Check for Whole {}
impl Check for Hex {}
impl Check for bevy::math::Vec2 {}
impl Check for bevy::math::Rect {}

impl<T: Check> Check for Option<T> {
    fn check(&self, check: &mut Checker) {
        if let Some(value) = self {
            value.check(check);
        }
    }
}

impl<T: Check> Check for Box<T> {
    fn check(&self, check: &mut Checker) {
        T::check(self, check);
    }
}

impl<A: Check, B: Check> Check for (A, B) {
    fn check(&self, check: &mut Checker) {
        self.0.check(check);
        self.1.check(check);
    }
}

impl<T: Check> Check for Vec<T> {
    fn check(&self, check: &mut Checker) {
        for (number, entry) in (1..).zip(self) {
            check.field(number, entry);
        }
    }
}

impl<K: Check + Serialize, V: Check> Check for IndexMap<K, V> {
    fn check(&self, check: &mut Checker) {
        for (key, value) in self {
            let text = serde_json::to_value(key).expect("a key is a name");
            let field = text.as_str().unwrap_or_default().to_lowercase();
            check.field(&field, key);
            check.field(&field, value);
        }
    }
}

impl<T: Check> Check for Table<T> {
    fn check(&self, check: &mut Checker) {
        check.at_most("", self.len(), MAX_DEFINITIONS);
        for (id, entry) in self.iter() {
            check.field(self.key(id), entry);
        }
    }
}
