//! Definitions in the order of their file, and the typed ids that point at them.

use std::{
    cmp::Ordering,
    fmt,
    hash::{Hash, Hasher},
    marker::PhantomData,
    ops::Index,
};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::files::{Name, unknown};

/// The index of a `T` in its table. It is the same in every run of the same rules.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Id<T> {
    index: u32,
    #[serde(skip)]
    of: PhantomData<fn() -> T>,
}

impl<T> Id<T> {
    pub const fn new(index: usize) -> Self {
        Self { index: index as u32, of: PhantomData }
    }

    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The index counted from 1, as the player sees pads and slots.
    pub fn number(self) -> usize {
        self.index() + 1
    }
}

// Implemented by hand, since derives would require the same traits of `T`.
impl<T> Copy for Id<T> {}
impl<T> Eq for Id<T> {}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.index.cmp(&other.index)
    }
}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.index.hash(state);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{}", self.index)
    }
}

pub struct Table<T> {
    /// What one entry is called in a message.
    noun: &'static str,
    entries: IndexMap<Name, T>,
}

/// What one `Self` is called in a message.
pub trait Noun: 'static {
    const NOUN: &'static str;
}

impl<T: Noun> Default for Table<T> {
    fn default() -> Self {
        Self::new(T::NOUN, IndexMap::new())
    }
}

impl<'de, T: Noun + Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::new(T::NOUN, IndexMap::deserialize(deserializer)?))
    }
}

impl<T: Serialize> Serialize for Table<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.entries.serialize(serializer)
    }
}

impl<T> Table<T> {
    pub fn new(noun: &'static str, entries: IndexMap<Name, T>) -> Self {
        Self { noun, entries }
    }

    /// Adds an entry that is generated at load. Returns false if the key is taken.
    pub fn add(&mut self, key: Name, entry: T) -> bool {
        !self.entries.contains_key(&key) && self.entries.insert(key, entry).is_none()
    }

    /// What one entry is called in a message.
    pub fn noun(&self) -> &'static str {
        self.noun
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn ids(&self) -> impl Iterator<Item = Id<T>> + Clone + use<T> {
        (0..self.len()).map(Id::new)
    }

    pub fn ids_where(&self, test: impl Fn(&T) -> bool) -> impl Iterator<Item = Id<T>> {
        self.ids().filter(move |&id| test(&self[id]))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, &T)> {
        self.ids().zip(self.entries.values())
    }

    pub fn get_mut(&mut self, id: Id<T>) -> &mut T {
        &mut self.entries[id.index()]
    }

    pub fn keys(&self) -> impl Iterator<Item = &Name> {
        self.entries.keys()
    }

    /// The id as files spell it.
    pub fn key(&self, id: Id<T>) -> &Name {
        self.entries.get_index(id.index()).expect("ids come from their table").0
    }

    pub fn id_of(&self, key: &str) -> Option<Id<T>> {
        self.entries.get_index_of(key).map(Id::new)
    }

    /// Fails with a message that offers the nearest valid name.
    pub fn find(&self, key: &str) -> Result<Id<T>, String> {
        find_in(&self.entries, self.noun, key)
    }
}

impl<T> Index<Id<T>> for Table<T> {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        &self.entries[id.index()]
    }
}

/// The id that `key` has, or will have, in a table made of `entries`.
pub(super) fn find_in<T, V>(entries: &IndexMap<Name, V>, noun: &str, key: &str) -> Result<Id<T>, String> {
    entries.get_index_of(key).map(Id::new).ok_or_else(|| unknown(noun, key, entries.keys().map(|key| &**key)))
}
