//! Tuning files: changes to a scenario's numbers, each with its reason (GFR-074).

use std::{cmp::Reverse, collections::HashSet};

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{
    Complaint,
    files::{BadInput, Document, Fault, Name, Whole, unknown},
};

/// As a part of a key, this stands for every id or number in that place.
const EVERY_ID: &str = "*";

pub struct Tuning {
    document: Document,
    changes: Vec<Change>,
}

#[derive(Deserialize)]
#[serde(rename = "Tuning", deny_unknown_fields)]
struct Written {
    #[serde(default, rename = "version")]
    _version: Whole,
    #[serde(default)]
    changes: Vec<Change>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Change {
    pub key: Name,
    /// NaN and the infinities arrive as null.
    pub value: Value,
    #[serde(default)]
    pub why: String,
}

impl Tuning {
    pub fn parse(document: Document) -> Result<Self, BadInput> {
        let Written { changes, .. } = document.parse()?;
        Ok(Self { document, changes })
    }

    /// A tuning of these changes, whose text opens with `comment`. Faults in it are reported under `name`.
    pub fn of(name: &str, comment: &str, changes: &[Change]) -> Result<Self, BadInput> {
        let quoted = |text: &str| ron::to_string(text).expect("text is plain data");
        let comment: String = comment.lines().map(|line| format!("// {line}\n")).collect();
        let entries = changes.iter().map(|Change { key, value, why }| {
            format!("    (key: {}, value: {value}, why: {}),\n", quoted(key), quoted(why))
        });
        let text = format!("{comment}Tuning(version: 1, changes: [\n{}])\n", entries.collect::<String>());
        Self::parse(Document::decode(name, text.as_bytes())?)
    }

    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    pub fn text(&self) -> &str {
        self.document.text()
    }

    /// Each key that the tuning changes, and its reason.
    pub fn reasons(&self) -> impl Iterator<Item = (&str, &str)> {
        self.changes.iter().map(|change| (&*change.key, &*change.why))
    }

    /// Applies the valid changes, and reports the others.
    pub fn apply<F: Serialize + DeserializeOwned>(&self, files: F) -> (F, Vec<Fault>) {
        let mut tree = tree_of(&files);
        let mut values = tunables(&mut tree);

        // The broadest keys go first, so that a key with one id overrides a key with `*`.
        let mut changes: Vec<_> = self.changes.iter().enumerate().collect();
        changes.sort_by_key(|(_, change)| Reverse(change.key.matches(EVERY_ID).count()));
        let mut keys_seen = HashSet::new();
        let mut faults = Vec::new();
        for (index, change) in changes {
            let key = &change.key;
            let mut complain = |field, cause| faults.push(self.fault(index, field, cause));
            if change.why.trim().is_empty() {
                complain("why", format!("the change to {key} has no reason; say in `why` what led to it"));
            }
            if let Err(cause) = check_key(key, values.iter().map(|tunable| &*tunable.key)) {
                complain("key", cause);
            } else if !keys_seen.insert(key) {
                complain("key", format!("{key} is changed twice; keep one entry"));
            } else {
                for tunable in values.iter_mut().filter(|tunable| key_matches(key, &tunable.key)) {
                    match convert(&change.value, tunable.value) {
                        Ok(value) => *tunable.value = value,
                        Err(expected) => {
                            complain("value", format!("{} must be {expected}", tunable.key));
                            break;
                        }
                    }
                }
            }
        }
        (serde_json::from_value(tree).expect("each value kept its type"), faults)
    }

    /// Attributes a complaint about the tuned rules to the change that most likely caused it.
    pub fn blame(&self, Complaint { key, cause }: Complaint) -> Fault {
        let shared = |change: &Change| {
            change.key.split('.').zip(key.split('.')).take_while(|&(a, b)| a == b || a == EVERY_ID).count()
        };
        let nearest = self.changes.iter().enumerate().max_by_key(|(_, change)| shared(change));
        self.fault(nearest.map_or(0, |(index, _)| index), "value", format!("{key}: {cause}"))
    }

    fn fault(&self, index: usize, field: &str, cause: String) -> Fault {
        self.document.fault(&format!("changes.{}.{field}", index + 1), cause)
    }
}

/// Whether `pattern`, a key as a tuning writes it, stands for `key`.
pub fn key_matches(pattern: &str, key: &str) -> bool {
    let mut parts = key.split('.');
    pattern.split('.').all(|wanted| parts.next().is_some_and(|part| wanted == EVERY_ID || wanted == part))
        && parts.next().is_none()
}

/// Fails, and offers the nearest, unless `pattern` stands for one of `keys`.
pub fn check_key<'a>(pattern: &str, mut keys: impl Iterator<Item = &'a str> + Clone) -> Result<(), String> {
    let all = keys.clone();
    if keys.any(|key| key_matches(pattern, key)) {
        return Ok(());
    }
    let offered: IndexSet<_> = all.map(|key| with_stars_of(pattern, key)).collect();
    let cause = unknown("key", pattern, offered.iter().map(String::as_str));
    Err(format!("{cause} (A field that the scenario leaves out must be written into its file first.)"))
}

/// `key` with a `*` wherever `pattern` has one, to suggest in place of a mistyped pattern.
fn with_stars_of(pattern: &str, key: &str) -> String {
    let mut wanted = pattern.split('.');
    let parts = key.split('.').map(|part| if wanted.next() == Some(EVERY_ID) { EVERY_ID } else { part });
    parts.collect::<Vec<_>>().join(".")
}

/// Every number and switch of `files`, by its key. A number that must be whole is a JSON integer, and one that the
/// files leave out is null.
pub fn tunable_values(files: &impl Serialize) -> IndexMap<String, Value> {
    tunables(&mut tree_of(files)).into_iter().map(|Tunable { key, value }| (key, value.clone())).collect()
}

fn tunables(tree: &mut Value) -> Vec<Tunable<'_>> {
    let mut values = Vec::new();
    for file in tree.as_object_mut().into_iter().flat_map(|files| files.values_mut()) {
        collect_values(file, "", &mut values);
    }
    values
}

/// One number or switch of the scenario.
struct Tunable<'a> {
    key: String,
    value: &'a mut Value,
}

fn collect_values<'a>(value: &'a mut Value, key: &str, found: &mut Vec<Tunable<'a>>) {
    let below = |part: &str| if key.is_empty() { part.to_owned() } else { format!("{key}.{part}") };
    match value {
        Value::Object(fields) => {
            fields.iter_mut().for_each(|(name, field)| collect_values(field, &below(&name.to_lowercase()), found))
        }
        Value::Array(entries) => {
            let is_point = matches!(entries.as_slice(), [Value::Number(_), Value::Number(_)]);
            for (index, entry) in entries.iter_mut().enumerate() {
                let part = if is_point { ["x", "z"][index].to_owned() } else { (index + 1).to_string() };
                collect_values(entry, &below(&part), found);
            }
        }
        Value::Number(_) | Value::Bool(_) => found.push(Tunable { key: key.into(), value }),
        // A unit kind that never respawns can be tuned to respawn.
        Value::Null if key.ends_with(".respawn_seconds") => found.push(Tunable { key: key.into(), value }),
        Value::Null | Value::String(_) => {}
    }
}

/// Converts `new` to the type of `old`, so that `30` and `30.0` are interchangeable.
fn convert(new: &Value, old: &Value) -> Result<Value, &'static str> {
    if old.is_boolean() {
        return new.as_bool().map(Value::from).ok_or("true or false");
    }
    let number = new.as_f64().ok_or("a finite number, without quotes")?;
    if old.is_f64() || old.is_null() {
        Ok(number.into())
    } else {
        Whole::try_from(number).map(|whole| whole.0.into()).map_err(|_| "a whole number, and not negative")
    }
}

fn tree_of(files: &impl Serialize) -> Value {
    serde_json::to_value(files).expect("checked files are plain data")
}
