//! A sound as its file describes it: layers of tones and noise, or a WAV file.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Clip, Clips};
use crate::data::{Check, Checker, Count, Named, bounded, written};

const MAX_LAYERS: usize = 16;
/// In seconds, for a whole sound, and for all of its notes together. They bound the time and memory of synthesis.
const MAX_LENGTH: f32 = 30.0;
const MAX_NOTES_LENGTH: f32 = 240.0;

bounded! {
    Hertz: 20.0..=16_000.0, "Hz";
    Decibels: -60.0..=0.0, "dB";
    Time: 0.0..=f64::from(MAX_LENGTH), "seconds";
    Focus: 0.3..=60.0, "";
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Sounds {
    #[serde(default, rename = "version")]
    _version: Option<f64>,
    pub(super) sounds: Named<Sound>,
}

written! {
    struct Sound {
        #[serde(default)]
        layers: Vec<Layer>,
        /// A WAV file beside the sound's own file, which takes the place of layers.
        file: Option<String>,
        /// The level of its peak.
        #[serde(default = "usual_volume")]
        volume: Decibels,
        /// How far its pitch strays each time, in percent.
        #[serde(default = "usual_variation")]
        varies: Count<0, 50>,
        /// The least time before it sounds again.
        #[serde(default = "usual_gap")]
        gap: Time,
        /// It is heard however much else is sounding, as a warning must be.
        #[serde(default)]
        urgent: bool,
        /// The length of an ambience's loop. Notes that pass its end go on at its start.
        loops as "loop": Option<Time>,
        #[serde(skip)]
        clip: Option<Clip>,
    }

    /// One note, or a row of like ones.
    struct Layer {
        wave: Wave,
        hz: Hertz,
        /// The pitch that the note slides to.
        to: Option<Hertz>,
        seconds: Time,
        /// How long it takes to swell. It fades for the rest of its time.
        #[serde(default)]
        attack: Time,
        #[serde(default)]
        after: Time,
        /// The level of its peak, against the other layers.
        #[serde(default)]
        level: Decibels,
        /// How narrow a band of `Noise` is.
        #[serde(default = "usual_focus")]
        focus: Focus,
        #[serde(default)]
        times: Count<1, 100>,
        #[serde(default)]
        every: Time,
        /// How uneven the row is in time, pitch and level, in percent.
        #[serde(default)]
        uneven: Count<0, 100>,
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Wave {
    Sine,
    Triangle,
    Saw,
    Square,
    /// The clashing overtones of struck metal.
    Bell,
    Noise,
}

impl Check for Wave {}

fn usual_volume() -> Decibels {
    (-18.0).into()
}

fn usual_variation() -> Count<0, 50> {
    Count::clamped(4)
}

fn usual_gap() -> Time {
    0.1.into()
}

fn usual_focus() -> Focus {
    1.0.into()
}

impl Layer {
    /// When its last note has ended, at the latest.
    fn end(&self) -> f32 {
        let last_start = (self.times.get() - 1) as f32 + self.uneven.get() as f32 / 100.0;
        self.after.get() + self.every.get() * last_start + self.seconds.get()
    }
}

impl Sound {
    /// In seconds.
    pub fn length(&self) -> f32 {
        if let Some(clip) = &self.clip {
            return clip.samples.len() as f32 / clip.samples_per_second as f32;
        }
        self.loops.map_or_else(|| self.layers.iter().map(Layer::end).fold(0.0, f32::max), Time::get)
    }

    pub fn is_silent(&self) -> bool {
        self.layers.is_empty() && self.clip.is_none()
    }

    /// Checks the sound, and reads its WAV file. False if that is gone, and may be.
    pub(super) fn finish(&mut self, check: &mut Checker, clips: Clips) -> bool {
        self.check(check);
        if check.has_no_errors() {
            self.check_lengths(check);
        }
        let Some(file) = &self.file else { return true };
        if !self.layers.is_empty() {
            check.complain("file", "a sound has either a file or layers");
        }
        let file = Path::new(file.trim());
        if file.file_name() != Some(file.as_os_str()) {
            check.complain("file", "must be the name of a file in this folder, with no path");
            return true;
        }
        match clips {
            Clips::In(folder) => {
                self.clip = Clip::read(&folder.join(file)).map_err(|cause| check.complain("file", cause)).ok();
            }
            Clips::PerhapsIn(folder) => self.clip = folder.and_then(|folder| Clip::read(&folder.join(file)).ok()),
        }
        self.clip.is_some()
    }

    fn check_lengths(&self, check: &mut Checker) {
        check.at_most("layers", self.layers.len(), MAX_LAYERS);
        let notes: f32 = self.layers.iter().map(|layer| layer.seconds.get() * layer.times.get() as f32).sum();
        if self.length() > MAX_LENGTH {
            check.complain("layers", format!("last {} seconds, and the limit is {MAX_LENGTH}", self.length()));
        } else if notes > MAX_NOTES_LENGTH {
            check.complain("layers", format!("have {notes} seconds of notes, and the limit is {MAX_NOTES_LENGTH}"));
        }
        if self.loops.is_some_and(|length| length.get() < 1.0) {
            check.complain("loop", "must be at least 1 second");
        }
    }
}
