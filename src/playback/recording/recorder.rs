//! Writes a recording. Nothing is held back in a buffer, so a crash or a kill loses no whole line.

use std::{
    io::{self, Write},
    time::Instant,
};

use bevy::ecs::prelude::*;
use serde::Serialize;

use super::{
    format,
    format::{Content, FORMAT, Header, Line, RecordedEvent, Signature, VERSION},
};
use crate::{
    data::{TICKS_PER_SECOND, Ticks},
    playback::{Rulebook, Scenario, steps::Step},
    sim::{Entry, Game, Order, revision},
};

/// What a recording calls its player, when that is a person.
pub const BY_HAND: &str = "the player";

const HASH_EVERY: Ticks = Ticks(TICKS_PER_SECOND);

/// Whether to record wall-clock times, which mean something only in a game played in real time.
#[derive(Clone, Copy, PartialEq)]
pub enum RecordWallClock {
    Yes,
    No,
}

/// A [`Session`](crate::playback::Session) writes to this resource if its world has one.
#[derive(Resource)]
pub struct Recorder {
    /// `None` after a failure, since a line after a broken one could not be read.
    out: Option<Box<dyn Write + Send + Sync>>,
    failure: Option<io::Error>,
    start: Option<Instant>,
    has_ended: bool,
}

impl Recorder {
    pub fn new(
        out: impl Write + Send + Sync + 'static,
        rulebook: &Rulebook,
        scenario: &Scenario,
        player: &str,
        clocked: RecordWallClock,
    ) -> Self {
        let start = (clocked == RecordWallClock::Yes).then(Instant::now);
        let mut recorder = Self { out: Some(Box::new(out)), failure: None, start, has_ended: false };
        recorder.write(&Header {
            signature: Signature { format: FORMAT.into(), version: VERSION },
            revision: revision(&scenario.rules),
            corrections: scenario.rules.corrections,
            game: env!("CARGO_PKG_VERSION").into(),
            started: jiff::Zoned::now().strftime("%Y-%m-%d %H:%M").to_string(),
            player: player.into(),
            seed: scenario.rules.seed,
            scenario: Some(scenario.rules.name.clone()),
        });
        let wav_folder = rulebook.source.sounds_folder.as_ref().filter(|_| scenario.wav_files().next().is_some());
        recorder.write(&format::Rules {
            files: rulebook.source.files().map(|(path, text)| (path.into(), text.into())).collect(),
            tuning: rulebook.tuning.as_ref().map(|tuning| tuning.text().into()),
            saved: scenario.saved.as_deref().cloned(),
            wav_folder: wav_folder.map(|folder| folder.display().to_string()),
        });
        recorder
    }

    /// The error that stopped the recording. It is returned only once.
    pub fn take_failure(&mut self) -> Option<io::Error> {
        self.failure.take()
    }

    /// Call this before carrying the order out, so that an order that crashes the game is in the recording.
    pub(in crate::playback) fn order(&mut self, game: Game, order: &Order) {
        self.line(game.now(), Content::Order(Step::of(Scenario::of(game), order)));
    }

    pub(in crate::playback) fn facts(&mut self, game: Game, entries: &[Entry]) {
        for event in entries.iter().flat_map(|entry| RecordedEvent::of(game.rules, &entry.fact)) {
            self.note(game.now(), event);
        }
    }

    pub(in crate::playback) fn ticked(&mut self, game: Game) {
        if game.now().0.is_multiple_of(HASH_EVERY.0) && self.out.is_some() && !self.has_ended {
            self.line(game.now(), Content::Hash(game.snapshot().hash()));
        }
    }

    pub fn note(&mut self, now: Ticks, event: RecordedEvent) {
        self.line(now, Content::Event(event));
    }

    pub(in crate::playback) fn end(&mut self, game: Game) {
        let figures = Scenario::of(game).game.figures(game);
        if !figures.is_empty() {
            self.note(game.now(), RecordedEvent::Figures(figures));
        }
        self.line(game.now(), Content::End(game.snapshot().hash()));
        self.has_ended = true;
    }

    fn line(&mut self, tick: Ticks, content: Content) {
        if self.has_ended && !content.is_an_answer() {
            return;
        }
        let real = self.start.map(|start| (start.elapsed().as_secs_f64() * 100.0).round() / 100.0);
        self.write(&Line { tick, real, content });
    }

    fn write(&mut self, line: &impl Serialize) {
        let Some(out) = &mut self.out else { return };
        let mut bytes = serde_json::to_vec(line).expect("a line is plain data");
        bytes.push(b'\n');
        if let Err(error) = out.write_all(&bytes).and_then(|()| out.flush()) {
            self.out = None;
            self.failure = Some(error);
        }
    }
}
