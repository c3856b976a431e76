//! Reading the RON files that people edit, and saying exactly what is wrong with them.
//!
//! Every scenario, tuning and script file passes through [`Document`], so each of them accepts the
//! same encodings and reports mistakes in the same way.

mod fault;
mod name;
mod outline;
mod owners;
mod syntax;
mod whole;

use std::{
    collections::HashMap,
    fs::{DirEntry, File},
    io::{self, Read},
    path::Path,
    sync::OnceLock,
};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

pub use self::{
    fault::{BadInput, Fault, keep_or_report},
    name::{Name, unknown},
    owners::Owners,
    whole::Whole,
};

const MAX_FILE_BYTES: u64 = 32 << 20;

/// The newest version of the scenario, tuning and script formats.
const FORMAT_VERSION: u32 = 1;

/// Opens a file that the game wrote, which an editor may since have saved with a BOM or as UTF-16.
pub fn open_as_utf8(path: &Path) -> io::Result<impl Read + use<>> {
    Ok(DecodeReaderBytesBuilder::new().strip_bom(true).build(File::open(path)?))
}

/// Whether a folder's entry has that `extension`, and is not one of the hidden files that editors and
/// other systems leave beside the real ones.
pub fn is_listed(entry: &DirEntry, extension: &str) -> bool {
    let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
    !is_hidden && entry.path().extension().is_some_and(|ending| ending.eq_ignore_ascii_case(extension))
}

/// The text of one file, and the name to show in its error messages.
pub struct Document {
    name: String,
    text: String,
    /// The line of each dotted key. Built lazily, so only a faulty file pays for it.
    lines: OnceLock<HashMap<String, usize>>,
}

impl Document {
    pub fn read(path: &Path) -> Result<Self, BadInput> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| Fault::in_file(&name, format!("cannot be read: {error}")))?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            let cause = format!("is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
            return Err(Fault::in_file(&name, cause).into());
        }
        Self::decode(name, &bytes)
    }

    /// Accepts what Notepad and PowerShell write: UTF-8 or UTF-16, with or without a BOM.
    pub fn decode(name: impl Into<String>, bytes: &[u8]) -> Result<Self, BadInput> {
        let name = name.into();
        let (encoding, bom) = Encoding::for_bom(bytes).unwrap_or(match bytes {
            [1..=255, 0, ..] => (UTF_16LE, 0),
            [0, 1..=255, ..] => (UTF_16BE, 0),
            _ => (UTF_8, 0),
        });
        let (text, damaged) = encoding.decode_without_bom_handling(&bytes[bom..]);
        if damaged {
            let sound = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            let cause = format!("this is not {} text; save the file as UTF-8", encoding.name());
            return Err(Fault::in_file(&name, cause).at(sound.matches('\n').count() + 1).into());
        }
        // With bare carriage returns, the first comment would swallow the whole file.
        let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
        // RON does not let a file end inside a line comment.
        if !text.ends_with('\n') {
            text.push('\n');
        }
        Ok(Self { name, text, lines: OnceLock::new() })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether there is nothing here but spaces and comments.
    pub fn is_blank(&self) -> bool {
        outline::is_blank(&self.text)
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, BadInput> {
        if self.is_blank() {
            return Err(Fault::in_file(&self.name, "is empty, or holds only comments").into());
        }
        // Check the version first, or a newer file would be blamed for its unknown fields.
        if let Some(version) = outline::version(&self.text).filter(|&v| v != f64::from(FORMAT_VERSION)) {
            let cause = format!(
                "format version {version} is not one that this game reads; the newest that it knows is {FORMAT_VERSION}"
            );
            return Err(self.fault("version", cause).into());
        }
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        options.from_str(&self.text).map_err(|error| {
            let (line, cause) = syntax::explain(&self.text, &error);
            Fault::in_file(&self.name, cause).at(line).into()
        })
    }

    /// RON lets a repeated map key overwrite the first, which would lose an entry in silence.
    pub fn repeated_keys(&self) -> Vec<Fault> {
        outline::repeated_keys(&self.text)
            .into_iter()
            .map(|(key, first, again)| {
                let cause = format!("\"{key}\" is repeated; it first stands on line {first}");
                Fault::in_file(&self.name, cause).at(again)
            })
            .collect()
    }

    /// A fault on the line of the dotted `key`. A part of the key that has no line, such as the name of a variant or of
    /// a field that the file leaves out, is skipped.
    pub fn fault(&self, key: &str, cause: impl Into<String>) -> Fault {
        let lines = self.lines.get_or_init(|| outline::lines(&self.text));
        let mut found = Vec::new();
        for part in key.split('.') {
            found.push(part);
            if !lines.contains_key(&found.join(".")) {
                found.pop();
            }
        }
        let line = lines.get(key).or(lines.get(&found.join(".")));
        Fault::in_file(&self.name, cause).at(line.copied().unwrap_or(1))
    }
}
