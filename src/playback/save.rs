//! Saves: two lines of JSON, a header and a [`Saved`] game.
//!
//! A save is written beside its file and then moved over it, so a crash leaves the old one or the new
//! one and never half of either. The one that it replaces is kept as the previous copy.

use std::{
    fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::Scenario;
use crate::{
    data::{
        files,
        files::{BadInput, Fault},
    },
    sim,
    sim::{Game, Journal, Rules, Snapshot},
};

const FORMAT: &str = "testgame save";
const VERSION: u64 = 1;
const MAX_BYTES: u64 = 256 << 20;
/// Milliseconds between retries. A virus scanner or an indexer holds a new file for a moment, and
/// Windows then refuses to move it.
const RETRY_WAITS: [u64; 4] = [10, 40, 150, 400];
pub const EXTENSION: &str = "save";

/// A saved game, stored both as an exact snapshot and as progress by name. These field names are the save format.
#[derive(Clone, Serialize, Deserialize)]
pub struct Saved {
    pub seed: u64,
    /// A one-line description, by which the player recognises the save.
    pub summary: String,
    /// The simulation's revision and the rules' fingerprint. `moment` is restored only if both still match.
    pub revision: u32,
    pub rules: String,
    /// What the player has earned, by name, so that it outlasts edits, tunings and releases.
    pub progress: Value,
    /// The exact snapshot, as RON.
    pub moment: String,
    /// What only `moment` holds and the player would miss, such as a dive that is under way, as a sentence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_stake: Option<String>,
    /// The folder and file of another save that could not be resumed in full at launch. This game was played instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub instead_of: Option<String>,
}

/// What a game keeps in a save, beside the exact snapshot.
pub trait SaveFormat {
    /// One line about where a game stands.
    fn summary(&self, game: Game) -> String;
    /// The player's progress, stored by name so that it survives changes to the rules.
    fn progress(&self, game: Game) -> Value;
    fn check_progress(&self, rules: &Rules, progress: &Value) -> Result<(), String>;
    /// Applies checked progress to a fresh game.
    fn resume(&self, world: &mut World, progress: &Value);
    /// What would be lost if the game went on from its progress alone, as a sentence.
    fn at_stake(&self, game: Game) -> Option<String>;

    /// Whether nothing is left to play, so that a launch begins a new game instead.
    fn is_finished(&self, _progress: &Value) -> bool {
        false
    }
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
    /// The checksum of the file's second line.
    #[serde(default)]
    checksum: String,
}

fn checksum(body: &[u8]) -> String {
    format!("{:016x}", xxh3_64(body))
}

/// Builds a save of `game`. `None` in a scenario that keeps no saves.
pub fn capture(game: Game) -> Option<Saved> {
    let format = Scenario::of(game).game.save_format()?;
    Some(Saved {
        seed: game.rules.seed,
        summary: format.summary(game),
        revision: sim::revision(game.rules),
        rules: game.rules.fingerprint.clone(),
        progress: format.progress(game),
        moment: ron::to_string(&game.snapshot()).expect("a snapshot is plain data"),
        at_stake: format.at_stake(game),
        instead_of: None,
    })
}

/// Whether `saved` resumes at its exact tick under `rules`.
pub fn is_exact(saved: &Saved, rules: &Rules) -> bool {
    saved.revision == sim::revision(rules) && saved.rules == rules.fingerprint
}

/// Loads the scenario's save, if any, into a fresh game: the exact snapshot if the rules are unchanged,
/// and otherwise only the progress.
pub fn resume(world: &mut World) {
    let scenario = world.resource::<Scenario>().clone();
    let Some((saved, format)) = scenario.saved.as_deref().zip(scenario.game.save_format()) else { return };
    match ron::from_str::<Snapshot>(&saved.moment).ok().filter(|_| is_exact(saved, &scenario.rules)) {
        Some(moment) => moment.restore(world),
        None => format.resume(world, &saved.progress),
    }
    world.resource_mut::<Journal>().drain().for_each(drop);
}

pub fn previous_copy(path: &Path) -> PathBuf {
    path.with_added_extension("previous")
}

pub fn write(path: &Path, saved: &Saved) -> io::Result<()> {
    let body = serde_json::to_vec(saved)?;
    let header = serde_json::to_vec(&Header { format: FORMAT.into(), version: VERSION, checksum: checksum(&body) })?;
    let bytes = [&header[..], b"\n", &body, b"\n"].concat();
    if let Some(old) = fs::read(path).ok().filter(|old| *old != bytes) {
        // A failed backup must not stop the save itself.
        _ = replace(&previous_copy(path), &old);
    }
    replace(path, &bytes)
}

/// Writes `bytes` beside `path`, and then moves them over it.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    let mut unmoved = Some(file);
    with_retries(|| {
        let Some(Err(refusal)) = unmoved.take().map(|file| file.persist(path)) else { return Ok(()) };
        unmoved = Some(refusal.file);
        Err(refusal.error)
    })
}

pub fn with_retries(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for wait in RETRY_WAITS {
        if attempt().is_ok() {
            return Ok(());
        }
        thread::sleep(Duration::from_millis(wait));
    }
    attempt()
}

pub fn read(path: &Path) -> Result<Saved, BadInput> {
    let fault = |cause: String| BadInput::from(Fault::in_file(&path.display().to_string(), cause));
    let unread = |error: io::Error| fault(format!("cannot be read: {error}"));
    if path.metadata().map_err(unread)?.len() > MAX_BYTES {
        return Err(fault("is too large to be a save".into()));
    }
    let mut bytes = Vec::new();
    files::open_as_utf8(path).and_then(|mut file| file.read_to_end(&mut bytes)).map_err(unread)?;
    let (first, rest) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').unwrap_or(bytes.len()));
    let header = serde_json::from_slice::<Header>(first).ok().filter(|header| header.format == FORMAT);
    match header {
        None => Err(fault("is not a TestGame save, or is damaged in its first line".into())),
        Some(Header { version: VERSION, checksum: expected, .. }) if expected == checksum(rest.trim_ascii()) => {
            serde_json::from_slice(rest).map_err(|error| fault(format!("is damaged: {error}")))
        }
        Some(Header { version: VERSION, .. }) => Err(fault("is damaged: it does not match its checksum".into())),
        Some(Header { version, .. }) => Err(fault(format!(
            "save format version {version} is not one that this game reads; the newest that it knows is {VERSION}"
        ))),
    }
}
