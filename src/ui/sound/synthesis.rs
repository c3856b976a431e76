//! Makes a sound's samples from its layers.

use std::f32::consts::FRAC_PI_2;

use fundsp::prelude32::{
    AudioUnit, bandpass_q, db_amp, lowpole_hz, mul, noise, pass, sine, soft_saw, square, triangle,
};

use crate::{
    data::sounds::{Clip, Layer, Sound, Wave},
    sim::Dice,
};

pub(super) const SAMPLES_PER_SECOND: u32 = 44_100;
/// The shortest swell, in seconds. A note that began at once would click.
const MIN_ATTACK: f32 = 0.002;

/// The sound's samples, with their peak at its volume.
pub(super) fn render(sound: &Sound) -> Clip {
    let (mut samples, samples_per_second) = match &sound.clip {
        Some(clip) => (clip.samples.to_vec(), clip.samples_per_second),
        None => (mix_layers(sound), SAMPLES_PER_SECOND),
    };
    normalise(&mut samples, sound.volume.get());
    Clip { samples_per_second, samples: samples.into() }
}

fn count_of(seconds: f32) -> usize {
    (seconds * SAMPLES_PER_SECOND as f32) as usize
}

fn mix_layers(sound: &Sound) -> Vec<f32> {
    let length = count_of(sound.length()) + 1;
    let mut samples = vec![0.0; length];
    let mut dice = Dice::new(0, "notes");
    for layer in &sound.layers {
        // One source for the whole row, so that no two bursts of noise are alike.
        let mut source = source_of(layer);
        source.set_sample_rate(SAMPLES_PER_SECOND.into());
        let uneven = layer.uneven.get() as f32 / 100.0;
        for index in 0..layer.times.get() {
            let start = count_of(layer.after.get() + layer.every.get() * (index as f32 + dice.between(0.0, uneven)));
            let mut note = note(layer, &mut *source, 1.0 + 0.25 * dice.between(-uneven, uneven));
            normalise(&mut note, layer.level.get() - 8.0 * dice.between(0.0, uneven));
            for (at, sample) in (start..).zip(note) {
                samples[at % length] += sample;
            }
        }
    }
    samples
}

/// A source whose one input is its pitch.
fn source_of(layer: &Layer) -> Box<dyn AudioUnit> {
    match layer.wave {
        Wave::Sine => Box::new(sine()),
        Wave::Triangle => Box::new(triangle()),
        Wave::Saw => Box::new(soft_saw()),
        Wave::Square => Box::new(square() >> lowpole_hz(2500.0)),
        Wave::Bell => Box::new(sine() & ((mul(2.76) >> sine()) * 0.45) & ((mul(5.4) >> sine()) * 0.15)),
        Wave::Noise => {
            Box::new((noise() | pass()) >> bandpass_q(layer.focus.get()) >> lowpole_hz(3.0 * layer.hz.get()))
        }
    }
}

fn note(layer: &Layer, source: &mut dyn AudioUnit, detune: f32) -> Vec<f32> {
    let count = count_of(layer.seconds.get());
    let attack = count_of(layer.attack.get().max(MIN_ATTACK)).min(count * 9 / 10).max(1);
    let from = layer.hz.get();
    let step = (layer.to.unwrap_or(layer.hz).get() / from).powf(1.0 / count as f32);
    let mut hz = f64::from(from * detune);
    let sample = |index: usize| {
        let level = match index.checked_sub(attack) {
            None => (FRAC_PI_2 * index as f32 / attack as f32).sin().powi(2),
            Some(since) => (1.0 - since as f32 / (count - attack) as f32).powi(2),
        };
        hz *= f64::from(step);
        level * source.filter_mono(hz as f32)
    };
    (0..count).map(sample).collect()
}

fn normalise(samples: &mut [f32], decibels: f32) {
    let peak = samples.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
    if peak.is_normal() {
        let gain = db_amp(decibels);
        for sample in samples {
            *sample = *sample / peak * gain;
        }
    }
}
