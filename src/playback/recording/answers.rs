//! The designer's answers to a scenario's questions. They are entries of the recording, which may follow its end.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use serde::{Deserialize, Serialize};

use super::{
    RecordedEvent, Recording,
    format::{Content, Line},
};
use crate::{data::files, playback::save};

/// Whether the designer goes on with the game.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    Continue,
    Stop,
}

impl Decision {
    pub fn word(self) -> &'static str {
        match self {
            Self::Continue => "Continue",
            Self::Stop => "Stop",
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Answers {
    /// By the number of the question, which counts from 1.
    pub texts: BTreeMap<usize, String>,
    pub decision: Option<Decision>,
}

impl Answers {
    pub fn text(&self, question: usize) -> &str {
        self.texts.get(&question).map_or("", |text| text.trim())
    }

    /// The entries that turn `earlier` into these answers.
    pub fn since(&self, earlier: &Self) -> Vec<RecordedEvent> {
        let changed = self.texts.keys().filter(|&&question| self.text(question) != earlier.text(question));
        let texts = changed.map(|&question| RecordedEvent::Answered { question, text: self.text(question).into() });
        texts.chain(self.decision.filter(|_| self.decision != earlier.decision).map(RecordedEvent::Decided)).collect()
    }
}

impl Recording {
    /// The latest answer to each question.
    pub fn answers(&self) -> Answers {
        let mut answers = Answers::default();
        for event in &self.events {
            match event.event {
                RecordedEvent::Answered { question, ref text } => _ = answers.texts.insert(question, text.clone()),
                RecordedEvent::Decided(decision) => answers.decision = Some(decision),
                _ => {}
            }
        }
        answers
    }

    /// Adds `answers` to the file that this whole recording was read from. The file keeps its time, by which `latest`
    /// is chosen.
    pub fn add_answers(&self, path: &Path, answers: &Answers) -> io::Result<()> {
        let modified = path.metadata()?.modified()?;
        let mut text = Vec::new();
        files::open_as_utf8(path)?.read_to_end(&mut text)?;
        if !text.ends_with(b"\n") {
            text.push(b'\n');
        }
        // A file that is as the game wrote it is only added to, since the game may still have it open.
        if fs::read(path)? != text {
            save::replace(path, &text)?;
        }
        let mut lines = Vec::new();
        for event in answers.since(&self.answers()) {
            serde_json::to_writer(&mut lines, &Line { tick: self.length, real: None, content: Content::Event(event) })?;
            lines.push(b'\n');
        }
        File::options().append(true).open(path)?.write_all(&lines)?;
        File::options().write(true).open(path)?.set_modified(modified)
    }
}
