//! Reads a recording whole, and checks it before anything is played.

use std::{
    io::{BufRead, BufReader, Read},
    path::Path,
};

use serde::de::DeserializeOwned;

use super::{
    format,
    format::{Content, FORMAT, Header, Line, RecordedEvent, Signature, VERSION},
};
use crate::{
    data::{
        TICKS_PER_SECOND, Ticks, Tuning, files,
        files::{BadInput, Document, Fault},
    },
    playback::{
        Games, Rulebook, Scenario, Source, StartState, headless,
        steps::{Action, Reader},
    },
    sim,
    sim::{Order, Rules},
};

/// Room for the files of the largest scenario, escaped.
const MAX_LINE_BYTES: u64 = 512 << 20;
/// Hashes are written far more often than this, so a longer gap between lines means a damaged file.
const MAX_GAP: Ticks = Ticks(3600 * TICKS_PER_SECOND);

pub struct Recording {
    pub header: Header,
    pub rulebook: Rulebook,
    pub scenario: Scenario,
    pub(super) cues: Vec<(Ticks, Cue)>,
    pub events: Vec<Event>,
    /// The first tick, which is above zero in a game that was resumed from a save.
    pub start: Ticks,
    /// The tick of the last complete entry.
    pub length: Ticks,
    pub real_length: Option<f64>,
    /// Whether the recording has its last hash.
    pub is_whole: bool,
}

/// What a replay acts on.
pub(super) enum Cue {
    Give(Order),
    Check(String),
}

pub struct Event {
    pub at: Ticks,
    pub real: Option<f64>,
    pub event: RecordedEvent,
}

impl Recording {
    pub fn read(games: Games, path: &Path) -> Result<Self, BadInput> {
        Self::parse(games, &path.display().to_string(), open(path)?)
    }

    /// Whether the file at `path` begins as a recording of any version does.
    pub fn is_file_at(path: &Path) -> bool {
        let start = format!(r#"{{"format":"{FORMAT}""#);
        let mut bytes = vec![0; start.len()];
        files::open_as_utf8(path)
            .and_then(|mut file| file.read_exact(&mut bytes))
            .is_ok_and(|()| bytes == start.as_bytes())
    }

    pub fn parse(games: Games, name: &str, input: impl BufRead) -> Result<Self, BadInput> {
        let mut lines = Lines { name, input, number: 0, text: Vec::new() };
        let header = lines.header()?;
        let Some(format::Rules { files, tuning, saved, wav_folder }) = lines.next()? else {
            return Err(lines.fault("was cut short before the game began, so there is nothing to play"));
        };
        let tuning = tuning.map(|text| Tuning::parse(Document::decode(format!("{name}/tuning"), text.as_bytes())?));
        let mut rulebook = Rulebook { source: Source::of_texts(games, name, files)?, tuning: tuning.transpose()? };
        rulebook.source.start = StartState { seed: header.seed, saved };
        rulebook.source.sounds_folder = wav_folder.map(Into::into);
        rulebook.source.corrections = header.corrections;
        let scenario = rulebook.load()?;
        let resumed = scenario.saved.as_ref().map(|_| headless(&scenario));
        let start = resumed.map_or(Ticks::ZERO, |app| sim::Game::of(app.world()).now());
        let (cues, events) = Default::default();
        let mut recording =
            Self { header, rulebook, scenario, cues, events, start, length: start, real_length: None, is_whole: false };
        while let Some(line) = lines.next()? {
            recording.add(line).map_err(|cause| lines.fault(&cause))?;
        }
        Ok(recording)
    }

    pub fn rules(&self) -> &Rules {
        &self.scenario.rules
    }

    fn add(&mut self, Line { tick, real, content }: Line) -> Result<(), String> {
        if self.is_whole {
            let is_an_answer = content.is_an_answer();
            let (Content::Event(event), true) = (content, is_an_answer) else {
                return Err("this comes after the end of the recording".into());
            };
            self.events.push(Event { at: self.length, real, event });
            return Ok(());
        }
        if tick < self.length || tick - self.length > MAX_GAP {
            return Err(format!("tick {} cannot follow tick {}", tick.0, self.length.0));
        }
        self.length = tick;
        self.real_length = real.or(self.real_length);
        self.is_whole = matches!(content, Content::End(_));
        match content {
            Content::Hash(hash) | Content::End(hash) => self.cues.push((tick, Cue::Check(hash))),
            Content::Event(event) => self.events.push(Event { at: tick, real, event }),
            Content::Order(step) => match Reader::read(&self.scenario, &step) {
                Ok(Action::Give(order)) => self.cues.push((tick, Cue::Give(order))),
                Ok(_) => return Err("this step is not an order".into()),
                Err(mut complaints) => return Err(complaints.swap_remove(0).cause),
            },
        }
        Ok(())
    }

    /// Warnings for whoever opens the recording: it was cut short, or is from another simulation revision.
    pub fn notices(&self) -> Vec<String> {
        let revision = self.header.revision;
        let current = sim::revision(self.rules());
        let cut = (!self.is_whole).then(|| {
            format!(
                "The recording was cut short, as by a crash. It goes up to its last whole entry, at {}.",
                self.length.clock()
            )
        });
        let revised = (revision != current).then(|| {
            let age = if revision < current { "an earlier" } else { "a later" };
            format!(
                "The recording is from {age} revision of the simulation ({revision}; this is {current}). Its report tells \
                 what happened then, but played again it may go differently."
            )
        });
        cut.into_iter().chain(revised).collect()
    }
}

/// What a list of recordings says of one. It is read without loading the scenario.
pub struct RecordingSummary {
    pub header: Header,
    /// The game time of its last entry.
    pub end: Ticks,
    /// How it ended, if it was won or lost.
    pub is_won: Option<bool>,
    /// It holds notes or answers that someone typed.
    pub has_writing: bool,
}

impl RecordingSummary {
    pub fn read(path: &Path) -> Result<Self, BadInput> {
        let name = &path.display().to_string();
        let mut lines = Lines { name, input: open(path)?, number: 0, text: Vec::new() };
        let mut summary = Self { header: lines.header()?, end: Ticks::ZERO, is_won: None, has_writing: false };
        lines.advance(MAX_LINE_BYTES)?;
        while let Some(Line { tick, content, .. }) = lines.next()? {
            summary.end = tick;
            summary.has_writing |= content.is_an_answer() || matches!(content, Content::Event(RecordedEvent::Note(_)));
            if let Content::Event(RecordedEvent::Ended { won, .. }) = content {
                summary.is_won = Some(won);
            }
        }
        Ok(summary)
    }
}

fn open(path: &Path) -> Result<impl BufRead + use<>, BadInput> {
    let fault = |error| Fault::in_file(&path.display().to_string(), format!("cannot be read: {error}")).into();
    files::open_as_utf8(path).map(BufReader::new).map_err(fault)
}

struct Lines<'a, R> {
    name: &'a str,
    input: R,
    /// The number of the line in `text`, counted from 1.
    number: usize,
    text: Vec<u8>,
}

impl<R: BufRead> Lines<'_, R> {
    fn header(&mut self) -> Result<Header, BadInput> {
        /// Keeps a large file of some other kind from being read to its end.
        const MAX_HEADER_BYTES: u64 = 1 << 16;

        self.advance(MAX_HEADER_BYTES)?;
        let signature =
            serde_json::from_slice::<Signature>(&self.text).ok().filter(|signature| signature.format == FORMAT);
        match signature.map(|signature| signature.version) {
            None => Err(Fault::in_file(self.name, "is not a TestGame recording, or was cut short in its first line").into()),
            Some(VERSION) => self.parse(),
            Some(version) => Err(self.fault(&format!(
                "recording format version {version} is not one that this game reads; the newest that it knows is {VERSION}"
            ))),
        }
    }

    /// Parses the next entry. `None` at the end of the file, which may be partway through a line.
    fn next<T: DeserializeOwned>(&mut self) -> Result<Option<T>, BadInput> {
        loop {
            self.advance(MAX_LINE_BYTES)?;
            match (self.text.ends_with(b"\n"), self.text.trim_ascii().is_empty()) {
                (true, true) => {}
                (true, false) => return self.parse().map(Some),
                (false, _) => return Ok(self.parse().ok()),
            }
        }
    }

    fn advance(&mut self, limit: u64) -> Result<(), BadInput> {
        self.text.clear();
        self.number += 1;
        let read = self.input.by_ref().take(limit).read_until(b'\n', &mut self.text);
        read.map(drop).map_err(|error| Fault::in_file(self.name, format!("cannot be read: {error}")).into())
    }

    fn parse<T: DeserializeOwned>(&self) -> Result<T, BadInput> {
        serde_json::from_slice(&self.text).map_err(|error| {
            let cause = error.to_string();
            // Drop serde's line number: it saw only this one line.
            self.fault(&format!("this entry is damaged: {}", cause.split(" at line ").next().unwrap_or(&cause)))
        })
    }

    fn fault(&self, cause: &str) -> BadInput {
        Fault::in_file(self.name, cause).at(self.number).into()
    }
}
