//! Gives a recording's orders again, and checks its hashes on the way.

use std::{fmt, sync::Arc};

use super::{Recording, reader::Cue};
use crate::{
    data::Ticks,
    playback::{Pilot, Session},
};

#[derive(Clone)]
pub struct Replayer {
    recording: Arc<Recording>,
    next: usize,
    /// How many hashes have agreed, and the tick of the last.
    pub agreed: (usize, Ticks),
    pub divergence: Option<Divergence>,
}

/// Where a replay desynced: between the last hash that agreed and the first that did not.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Divergence {
    pub after: Ticks,
    pub by: Ticks,
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { after, by } = self;
        write!(
            f,
            "first differs from the recording in ticks {} to {} ({} to {})",
            after.0,
            by.0,
            after.clock(),
            by.clock()
        )
    }
}

impl Replayer {
    pub fn new(recording: Arc<Recording>) -> Self {
        Self { recording, next: 0, agreed: (0, Ticks::ZERO), divergence: None }
    }
}

/// The replay goes on after a divergence, as far as the orders still apply.
impl Pilot for Replayer {
    fn act(&mut self, session: &mut Session) -> bool {
        let now = session.game().now();
        while let Some((_, cue)) = self.recording.cues.get(self.next).filter(|(at, _)| *at <= now) {
            self.next += 1;
            match cue {
                Cue::Give(order) => _ = session.give(order),
                Cue::Check(_) if self.divergence.is_some() => {}
                Cue::Check(hash) if *hash == session.snapshot().hash() => self.agreed = (self.agreed.0 + 1, now),
                Cue::Check(_) => self.divergence = Some(Divergence { after: self.agreed.1, by: now }),
            }
        }
        if session.game().over().is_some() && now < self.recording.length {
            self.divergence.get_or_insert(Divergence { after: self.agreed.1, by: now });
        }
        now < self.recording.length
    }
}
