//! The states at a script's snapshots, which wait on disk until they are printed. A short script can
//! ask for more of them than memory holds.

use std::{
    cell::RefCell,
    io::{self, BufRead, BufReader, Seek, Write},
};

use serde::{
    Serialize, Serializer,
    ser::{Error, SerializeMap},
};
use serde_json::value::RawValue;
use tempfile::SpooledTempFile;

use super::State;

/// The states stay in memory until they pass this size.
const IN_MEMORY_BYTES: usize = 16 << 20;
/// Ends each state. JSON has no such byte.
const SEPARATOR: u8 = 0;

/// Serializes as a JSON object of states by label.
pub struct StateFile {
    labels: Vec<String>,
    file: RefCell<SpooledTempFile>,
    failure: Option<io::Error>,
}

impl Default for StateFile {
    fn default() -> Self {
        Self { labels: Vec::new(), file: SpooledTempFile::new(IN_MEMORY_BYTES).into(), failure: None }
    }
}

impl StateFile {
    pub(super) fn add(&mut self, label: &str, state: &State) {
        // Indented for the depth at which it is printed.
        let text = serde_json::to_string_pretty(state).expect("a state is plain data").replace('\n', "\n    ");
        self.labels.push(label.into());
        if self.failure.is_none() {
            self.failure = self.file.get_mut().write_all(&[text.as_bytes(), &[SEPARATOR]].concat()).err();
        }
    }

    /// Why some states could not be kept.
    pub fn failure(&self) -> Option<&io::Error> {
        self.failure.as_ref()
    }
}

impl Serialize for StateFile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut file = self.file.borrow_mut();
        file.rewind().map_err(Error::custom)?;
        let mut map = serializer.serialize_map(Some(self.labels.len()))?;
        for (label, text) in self.labels.iter().zip(BufReader::new(&mut *file).split(SEPARATOR)) {
            let text = text.map_err(Error::custom)?;
            let state: &RawValue = serde_json::from_slice(&text).map_err(Error::custom)?;
            map.serialize_entry(label, state)?;
        }
        map.end()
    }
}
