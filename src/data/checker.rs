//! Collects every fault of a file, each with the key of its value.

use std::{any::TypeId, collections::HashMap, fmt::Display, ops::RangeInclusive};

use indexmap::IndexMap;

use super::{
    Check, Id, Noun, Table,
    files::{Document, Fault, Name},
    table::find_in,
};

/// A table as its file holds it, before its entries are checked.
pub type Named<T> = IndexMap<Name, T>;

pub const MAX_DEFINITIONS: usize = 256;
/// Suggesting the nearest name is slow, so a huge file that is wrong throughout is not checked to its end.
const MAX_COMPLAINTS: usize = 200;

/// A validation error, with the dotted key of the bad value.
#[derive(Debug, PartialEq)]
pub struct Complaint {
    pub key: String,
    pub cause: String,
}

impl Complaint {
    pub fn in_document(&self, document: &Document) -> Fault {
        document.fault(&self.key, format!("{}: {}", self.key, self.cause))
    }
}

/// Checks values, each named by its field under the current path.
#[derive(Default)]
pub struct Checker {
    path: Vec<String>,
    complaints: Vec<Complaint>,
    /// The names that a [`Ref`](super::Ref) to each type of definition may have.
    names: HashMap<TypeId, Named<()>>,
}

impl Checker {
    pub fn finish(&mut self) -> Result<(), Vec<Complaint>> {
        if self.complaints.is_empty() { Ok(()) } else { Err(std::mem::take(&mut self.complaints)) }
    }

    /// Whether there are no complaints so far.
    pub fn has_no_errors(&self) -> bool {
        self.complaints.is_empty()
    }

    /// Checks a value that comes from no scenario file, and fails with its first complaint's cause.
    pub fn verdict_on(mut self, value: &impl Check) -> Result<(), String> {
        value.check(&mut self);
        self.complaints.into_iter().next().map_or(Ok(()), |complaint| Err(complaint.cause))
    }

    /// Makes `names` the ones that refer to a `T`, in the order of their ids.
    pub fn register<'n, T: Noun>(&mut self, names: impl IntoIterator<Item = &'n Name>) {
        self.names.insert(TypeId::of::<T>(), names.into_iter().map(|name| (name.clone(), ())).collect());
    }

    pub fn register_table<T: Noun>(&mut self, table: &Table<T>) {
        self.register::<T>(table.keys());
    }

    pub(super) fn find<T: Noun>(&self, name: &str) -> Result<Id<T>, String> {
        find_in(
            self.names.get(&TypeId::of::<T>()).expect("a table is registered before it is referred to"),
            T::NOUN,
            name,
        )
    }

    pub fn field<T: Check>(&mut self, field: impl Display, value: &T) {
        if self.complaints.len() < MAX_COMPLAINTS {
            self.under(field, |check| value.check(check));
        }
    }

    /// Runs `read` on each entry of a table, under the entry's key.
    pub fn each<T>(&mut self, field: &str, table: &Table<T>, mut read: impl FnMut(&mut Self, &T)) {
        for (id, entry) in table.iter() {
            self.under(format!("{field}.{}", table.key(id)), |check| read(check, entry));
        }
    }

    /// An empty `field` stands for the current path itself.
    pub fn complain(&mut self, field: &str, cause: impl Into<String>) {
        let parts: Vec<_> =
            self.path.iter().map(String::as_str).chain([field]).filter(|part| !part.is_empty()).collect();
        self.complaints.push(Complaint { key: parts.join("."), cause: cause.into() });
    }

    /// Runs `read` with `field` appended to the current path.
    pub fn under<T>(&mut self, field: impl ToString, read: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(field.to_string());
        let value = read(self);
        self.path.pop();
        value
    }

    pub fn needs_one(&mut self, field: &str, count: usize) {
        if count == 0 {
            self.complain(field, "needs at least one entry");
        }
    }

    pub fn at_most(&mut self, field: &str, count: usize, limit: usize) -> bool {
        if count > limit {
            self.complain(field, format!("has {count} entries, and the limit is {limit}"));
        }
        count <= limit
    }

    pub fn list<R, T>(&mut self, field: &str, raw: &[R], mut read: impl FnMut(&mut Self, &R) -> T) -> Vec<T> {
        self.under(field, |check| {
            (1..).zip(raw).map(|(number, raw)| check.under(number, |check| read(check, raw))).collect()
        })
    }

    /// Builds the definitions of a table whose entries have been checked.
    pub fn table<R, T: Noun>(&mut self, field: &str, raw: &Named<R>, read: impl FnMut(&mut Self, &R) -> T) -> Table<T> {
        self.long_table(field, raw, MAX_DEFINITIONS, read)
    }

    pub fn long_table<R, T: Noun>(
        &mut self,
        field: &str,
        raw: &Named<R>,
        limit: usize,
        mut read: impl FnMut(&mut Self, &R) -> T,
    ) -> Table<T> {
        self.at_most(field, raw.len(), limit);
        let entries = raw.iter().take(limit).map(|(key, raw)| {
            self.under(format!("{field}.{key}"), |check| {
                if key.is_empty() || !key.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-') {
                    check.complain("", "an id is made of letters, digits, \"_\" and \"-\"");
                }
                (key.clone(), read(check, raw))
            })
        });
        Table::new(T::NOUN, entries.collect())
    }

    pub fn whole(&mut self, field: &str, value: impl Into<u64>, allowed: RangeInclusive<u64>) {
        let value = value.into();
        if !allowed.contains(&value) {
            let shown = if value == u64::MAX { "too large".into() } else { value.to_string() };
            self.complain(field, format!("is {shown}, and must be from {} to {}", allowed.start(), allowed.end()));
        }
    }

    pub fn number(&mut self, field: &str, value: f64, allowed: RangeInclusive<f64>) {
        self.measure(field, value, allowed, "");
    }

    /// Checks that `value` is in the range. NaN and the infinities never are.
    pub fn measure(&mut self, field: &str, value: f64, allowed: RangeInclusive<f64>, unit: &str) {
        if !allowed.contains(&value) {
            let cause = format!("is {value:?}, and must be from {} to {} {unit}", allowed.start(), allowed.end());
            self.complain(field, cause.trim_end());
        }
    }
}
