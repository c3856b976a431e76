//! A game's sound as a WAV file, through the same director and mixer as a window's, with no device.

use std::{
    cell::RefCell,
    convert::Infallible,
    io::{Seek, Write},
};

use hound::{SampleFormat, WavSpec, WavWriter};
use kira::backend::{Backend, Renderer};

use super::{
    Message, Voice,
    director::{Director, Ears},
    mixer::Mixer,
    synthesis::SAMPLES_PER_SECOND,
};
use crate::{
    data::{TICKS_PER_SECOND, Ticks, sounds::SoundId},
    playback::{Pilot, Scenario, Session, headless},
    ui::settings::Volumes,
};

/// A WAV file holds 4 GiB at most.
pub const MAX_LENGTH: Ticks = Ticks(6 * 3600 * TICKS_PER_SECOND);
/// Time for the last sounds to ring out.
const TAIL: Ticks = Ticks(2 * TICKS_PER_SECOND);

const SPEC: WavSpec =
    WavSpec { channels: 2, sample_rate: SAMPLES_PER_SECOND, bits_per_sample: 16, sample_format: SampleFormat::Int };

/// What was written. The levels are in decibels below full scale.
pub struct Levels {
    pub seconds: f64,
    pub sounds: usize,
    pub peak: f64,
    /// The root mean square of the whole, and of its loudest second.
    pub mean: f64,
    pub loudest_second: f64,
}

/// Writes what is heard while `pilot` plays at normal speed, from where a spectator's camera would be.
pub fn write_game(scenario: &Scenario, pilot: &mut impl Pilot, out: impl Write + Seek) -> hound::Result<Levels> {
    let mut tape = Tape::new(scenario, out)?;
    let mut director = Director::default();
    let mut app = headless(scenario);
    let facts = RefCell::new(Vec::new());
    let mut session = Session::new(&mut app, |entry| facts.borrow_mut().push(entry.fact));
    let mut listener = Default::default();
    loop {
        let goes_on = pilot.act(&mut session) && session.game().over().is_none();
        let game = session.game();
        let mut cues = Vec::new();
        for fact in facts.take() {
            scenario.game.cues_of(game, &fact, &mut cues);
        }
        scenario.game.ongoing_cues(game, &mut cues);
        listener = scenario.game.listener(game).unwrap_or(listener);
        director.direct(game, &cues, Ears::at(listener), game.now().seconds(), |message| tape.obey(message));
        if !goes_on {
            tape.record(TAIL)?;
            return tape.finish();
        }
        tape.record(Ticks(1))?;
        session.tick();
    }
}

/// Writes these sounds one after another, and returns when each begins, in seconds.
pub fn write_each(scenario: &Scenario, sounds: &[SoundId], out: impl Write + Seek) -> hound::Result<Vec<f64>> {
    const PAUSE: f32 = 0.4;

    let mut tape = Tape::new(scenario, out)?;
    let mut starts = Vec::new();
    for &sound in sounds {
        starts.push(tape.seconds());
        tape.obey(Message::Play(Voice { sound, decibels: 0.0, pan: 0.0, rate: 1.0 }));
        tape.record(Ticks::from_seconds((scenario.sounds.table()[sound].length() + PAUSE).into()))?;
    }
    tape.finish().map(|_| starts)
}

/// A backend that mixes only when it is asked to.
struct OnDemand(Option<Renderer>);

impl Backend for OnDemand {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), SAMPLES_PER_SECOND))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

struct Tape<W: Write + Seek> {
    mixer: Mixer<OnDemand>,
    writer: WavWriter<W>,
    sounds: usize,
    peak: f32,
    /// The mean square of each tick's samples.
    powers: Vec<f64>,
}

impl<W: Write + Seek> Tape<W> {
    fn new(scenario: &Scenario, out: W) -> hound::Result<Self> {
        let mut mixer = Mixer::open(()).expect("this backend needs no device");
        mixer.obey(Message::Load(scenario.sounds.clone()));
        mixer.obey(Message::Volumes(Volumes::default()));
        Ok(Self { mixer, writer: WavWriter::new(out, SPEC)?, sounds: 0, peak: 0.0, powers: Vec::new() })
    }

    fn obey(&mut self, message: Message) {
        self.sounds += usize::from(matches!(message, Message::Play(_)));
        self.mixer.obey(message);
    }

    fn seconds(&self) -> f64 {
        Ticks(self.powers.len() as u64).seconds()
    }

    fn record(&mut self, length: Ticks) -> hound::Result<()> {
        let mut samples = [0.0; 2 * SAMPLES_PER_SECOND as usize / TICKS_PER_SECOND as usize];
        let renderer = self.mixer.backend().0.as_mut().expect("the mixer has started its backend");
        for _ in 0..length.0 {
            renderer.on_start_processing();
            renderer.process(&mut samples, SPEC.channels);
            let mut writer = self.writer.get_i16_writer(samples.len() as u32);
            for sample in samples {
                self.peak = self.peak.max(sample.abs());
                writer.write_sample((sample * f32::from(i16::MAX)).round() as i16);
            }
            writer.flush()?;
            self.powers
                .push(samples.iter().map(|&sample| f64::from(sample).powi(2)).sum::<f64>() / samples.len() as f64);
        }
        Ok(())
    }

    fn finish(self) -> hound::Result<Levels> {
        let level = |powers: &[f64]| 10.0 * (powers.iter().sum::<f64>() / powers.len() as f64).log10();
        let levels = Levels {
            seconds: self.seconds(),
            sounds: self.sounds,
            peak: 20.0 * f64::from(self.peak).log10(),
            mean: level(&self.powers),
            loudest_second: self.powers.windows(TICKS_PER_SECOND as usize).map(level).fold(f64::NEG_INFINITY, f64::max),
        };
        self.writer.finalize().map(|()| levels)
    }
}
