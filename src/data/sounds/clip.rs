//! A WAV file that a scenario brings.

use std::{path::Path, sync::Arc};

use hound::{SampleFormat, WavReader};

use crate::data::Check;

const MAX_SECONDS: u32 = 60;
const RATES: std::ops::RangeInclusive<u32> = 4_000..=192_000;

/// The samples of a WAV file, mixed down to one channel, since the game places each sound itself.
#[derive(Clone)]
pub struct Clip {
    pub samples_per_second: u32,
    pub samples: Arc<[f32]>,
}

impl Check for Clip {}

impl Clip {
    pub(super) fn read(path: &Path) -> Result<Self, String> {
        let shown = path.display();
        let explain = |error| match error {
            hound::Error::IoError(error) if !path.is_file() => format!("{shown} cannot be read: {error}"),
            error => format!("{shown} is not a whole, uncompressed WAV file ({error})"),
        };
        let mut reader = WavReader::open(path).map_err(explain)?;
        let spec = reader.spec();
        if !RATES.contains(&spec.sample_rate) {
            let (least, most) = RATES.into_inner();
            return Err(format!("{shown} has {} samples a second, and needs from {least} to {most}", spec.sample_rate));
        }
        if reader.duration() > MAX_SECONDS * spec.sample_rate {
            return Err(format!("{shown} is longer than the limit of {MAX_SECONDS} seconds"));
        }
        // The scale does not matter, since a sound is brought to the `volume` of its peak.
        let samples: Result<Vec<f32>, _> = match spec.sample_format {
            SampleFormat::Float => reader.samples().collect(),
            SampleFormat::Int => reader.samples::<i32>().map(|sample| sample.map(|value| value as f32)).collect(),
        };
        let samples = samples.map_err(explain)?;
        let mix = |frame: &[f32]| Some(frame.iter().sum::<f32>()).filter(|sum| sum.is_finite()).unwrap_or(0.0);
        Ok(Self {
            samples_per_second: spec.sample_rate,
            samples: samples.chunks(spec.channels.into()).map(mix).collect(),
        })
    }
}
