//! Checks the values of a file, and collects every fault with the key of its value.

use std::ops::RangeInclusive;

use indexmap::IndexMap;

use super::{
    Id, Percent, Table, Ticks,
    files::{Document, Fault, Name, Whole},
    table::find_in,
};

/// A table as its file holds it, before its entries are checked.
pub type Named<T> = IndexMap<Name, T>;

pub const MAX_DEFINITIONS: usize = 256;
const MAX_NAME_CHARS: usize = 40;
const MAX_TIMER_SECONDS: f64 = 1_000_000.0;
pub const MAX_AMOUNT: u64 = 1_000_000_000;
const MAX_PERCENT: u64 = 10_000;
const MAX_DISTANCE: f64 = 1000.0;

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
}

impl Checker {
    pub fn finish(&mut self) -> Result<(), Vec<Complaint>> {
        if self.complaints.is_empty() { Ok(()) } else { Err(std::mem::take(&mut self.complaints)) }
    }

    /// Whether there are no complaints so far.
    pub fn has_no_errors(&self) -> bool {
        self.complaints.is_empty()
    }

    /// Fails with the first complaint's cause alone, for a value that comes from no scenario file.
    pub fn verdict(self) -> Result<(), String> {
        self.complaints.into_iter().next().map_or(Ok(()), |complaint| Err(complaint.cause))
    }

    /// Reads `tree` as a `T`, which checks its own values.
    pub fn read<T: serde::de::DeserializeOwned>(&mut self, tree: serde_json::Value) -> Option<T> {
        let read = serde_path_to_error::deserialize(tree);
        read.map_err(|error| {
            use serde_path_to_error::Segment;
            let parts = error.path().iter().map(|part| match part {
                Segment::Seq { index } => (index + 1).to_string(),
                named => named.to_string().to_lowercase(),
            });
            self.complain(&parts.collect::<Vec<_>>().join("."), error.inner().to_string());
        })
        .ok()
    }

    /// Checks each entry of a table that was deserialized directly.
    pub fn each<T>(&mut self, field: &str, table: &Table<T>, mut read: impl FnMut(&mut Self, &T)) {
        self.at_most(field, table.len(), MAX_DEFINITIONS);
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

    pub fn table<R, T>(
        &mut self,
        field: &str,
        noun: &'static str,
        raw: &Named<R>,
        read: impl FnMut(&mut Self, &R) -> T,
    ) -> Table<T> {
        self.long_table(field, noun, raw, MAX_DEFINITIONS, read)
    }

    pub fn long_table<R, T>(
        &mut self,
        field: &str,
        noun: &'static str,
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
        Table::new(noun, entries.collect())
    }

    pub fn id<T, R>(&mut self, field: &str, noun: &str, among: &Named<R>, name: &Name) -> Id<T> {
        self.found(field, find_in(among, noun, name))
    }

    /// Unwraps an id lookup. A failed one becomes a complaint and a placeholder id, so that checking can go on.
    pub fn found<T>(&mut self, field: &str, id: Result<Id<T>, String>) -> Id<T> {
        id.unwrap_or_else(|cause| {
            self.complain(field, cause);
            Id::new(0)
        })
    }

    pub fn ids<T, R>(&mut self, field: &str, noun: &str, among: &Named<R>, names: &[Name]) -> Vec<Id<T>> {
        self.list(field, names, |check, name| check.id("", noun, among, name))
    }

    pub fn name(&mut self, field: &str, name: &str) -> String {
        if name.trim().is_empty() || name.chars().count() > MAX_NAME_CHARS {
            self.complain(field, format!("must have from 1 to {MAX_NAME_CHARS} characters"));
        }
        name.trim().into()
    }

    /// Checks a full name and a short name. The short name defaults to the full one.
    pub fn names(&mut self, name: &str, short: Option<&str>) -> (String, String) {
        let name = self.name("name", name);
        let short = short.map_or_else(|| name.clone(), |short| self.name("short", short));
        (name, short)
    }

    pub fn whole(&mut self, field: &str, value: impl Into<u64>, allowed: RangeInclusive<u64>) -> u64 {
        let value = value.into();
        if !allowed.contains(&value) {
            let shown = if value == u64::MAX { "too large".into() } else { value.to_string() };
            self.complain(field, format!("is {shown}, and must be from {} to {}", allowed.start(), allowed.end()));
        }
        value.clamp(*allowed.start(), *allowed.end())
    }

    /// Checks that `value` is in the range. NaN and the infinities never are.
    pub fn number(&mut self, field: &str, value: f64, allowed: RangeInclusive<f64>) -> f32 {
        if allowed.contains(&value) {
            return value as f32;
        }
        self.complain(field, format!("is {value:?}, and must be from {} to {}", allowed.start(), allowed.end()));
        *allowed.start() as f32
    }

    pub fn distance(&mut self, field: &str, metres: f64) -> f32 {
        self.number(field, metres, 0.0..=MAX_DISTANCE)
    }

    pub fn percent(&mut self, field: &str, value: Whole) -> Percent {
        Percent(self.whole(field, value, 0..=MAX_PERCENT) as u32)
    }

    pub fn timer(&mut self, field: &str, seconds: f64) -> Ticks {
        let ticks = Ticks::from_seconds(seconds);
        if ticks == Ticks::ZERO || seconds > MAX_TIMER_SECONDS {
            self.complain(
                field,
                format!("is {seconds:?}, and must be from one tick (0.033) to {MAX_TIMER_SECONDS} seconds"),
            );
            return Ticks(1);
        }
        ticks
    }
}
