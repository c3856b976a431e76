//! Plays sounds through `kira`, with a limit on how many at once and on how loud.

use std::{collections::HashMap, time::Duration};

use kira::{
    AudioManager, AudioManagerSettings, Capacities, Decibels, Frame, Tween,
    backend::Backend,
    clock::{ClockHandle, ClockSpeed},
    effect::compressor::CompressorBuilder,
    sound::{
        PlaybackState,
        static_sound::{StaticSoundData, StaticSoundHandle, StaticSoundSettings},
    },
    track::{MainTrackBuilder, TrackBuilder, TrackHandle},
};

use super::{Voice, synthesis};
use crate::{
    data::sounds::{SoundId, Sounds},
    ui::settings::Volumes,
};

/// When a sound would pass this many, the oldest fades out.
const MAX_VOICES: usize = 16;
/// The limiter holds the mix under this level, in decibels below full scale.
const CEILING: f64 = -3.0;
const CROSSFADE: Duration = Duration::from_millis(1500);

#[derive(Clone)]
pub enum Message {
    /// The sounds that the ids in later messages are of.
    Load(Sounds),
    Volumes(Volumes),
    Ambience(Option<SoundId>),
    Play(Voice),
    /// Ends all but the ambience.
    Hush,
}

pub(super) struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    effects: TrackHandle,
    ambience: TrackHandle,
    clock: ClockHandle,
    sounds: Option<Sounds>,
    /// Each sound is synthesised when it is first heard.
    rendered: HashMap<SoundId, StaticSoundData>,
    /// Oldest first.
    voices: Vec<StaticSoundHandle>,
    looping: Option<StaticSoundHandle>,
}

impl<B: Backend> Mixer<B> {
    /// `None` if the backend has no device.
    pub(super) fn open(backend_settings: B::Settings) -> Option<Self> {
        let limiter = CompressorBuilder::new().threshold(CEILING).ratio(1000.0).attack_duration(Duration::ZERO);
        let settings = AudioManagerSettings {
            capacities: Capacities::default(),
            main_track_builder: MainTrackBuilder::new().with_effect(limiter),
            internal_buffer_size: 128,
            backend_settings,
        };
        let mut manager = AudioManager::<B>::new(settings).ok()?;
        let effects = manager.add_sub_track(TrackBuilder::new()).ok()?;
        let ambience = manager.add_sub_track(TrackBuilder::new()).ok()?;
        let mut clock = manager.add_clock(ClockSpeed::TicksPerSecond(100.0)).ok()?;
        clock.start();
        let rendered = HashMap::new();
        Some(Self { manager, effects, ambience, clock, sounds: None, rendered, voices: Vec::new(), looping: None })
    }

    pub(super) fn backend(&mut self) -> &mut B {
        self.manager.backend_mut()
    }

    /// A count that grows for as long as the device takes samples.
    pub(super) fn pulse(&self) -> u64 {
        self.clock.time().ticks
    }

    pub(super) fn obey(&mut self, message: Message) {
        match message {
            Message::Load(sounds) => {
                self.obey(Message::Hush);
                self.obey(Message::Ambience(None));
                self.rendered.clear();
                self.sounds = Some(sounds);
            }
            Message::Volumes(Volumes { master, effects, ambience }) => {
                self.effects.set_volume(decibels([master.get(), effects.get()]), Tween::default());
                self.ambience.set_volume(decibels([master.get(), ambience.get()]), Tween::default());
            }
            Message::Ambience(sound) => self.change_ambience(sound),
            Message::Play(voice) => self.play(voice),
            Message::Hush => {
                for mut voice in self.voices.drain(..) {
                    voice.stop(Tween::default());
                }
            }
        }
    }

    fn change_ambience(&mut self, sound: Option<SoundId>) {
        let fade = Tween { duration: CROSSFADE, ..Tween::default() };
        if let Some(mut old) = self.looping.take() {
            old.stop(fade);
        }
        let data = sound.and_then(|sound| self.data_of(sound));
        self.looping = data.and_then(|data| self.ambience.play(data.loop_region(..).fade_in_tween(fade)).ok());
    }

    fn play(&mut self, Voice { sound, decibels, pan, rate }: Voice) {
        let Some(data) = self.data_of(sound) else { return };
        self.voices.retain(|voice| voice.state() != PlaybackState::Stopped);
        if self.voices.len() >= MAX_VOICES {
            self.voices.remove(0).stop(Tween::default());
        }
        self.voices.extend(self.effects.play(data.volume(decibels).panning(pan).playback_rate(f64::from(rate))));
    }

    /// `None` for a sound with no samples.
    fn data_of(&mut self, id: SoundId) -> Option<StaticSoundData> {
        let sound = &self.sounds.as_ref()?.table()[id];
        let data = self.rendered.entry(id).or_insert_with(|| {
            let clip = synthesis::render(sound);
            StaticSoundData {
                sample_rate: clip.samples_per_second,
                frames: clip.samples.iter().copied().map(Frame::from_mono).collect(),
                settings: StaticSoundSettings::default(),
                slice: None,
            }
        });
        (data.num_frames() > 1).then(|| data.clone())
    }
}

/// The level of two volume controls in a row, each in percent. Their square follows the ear better than they do.
fn decibels(percents: [u32; 2]) -> Decibels {
    let share: f32 = percents.map(|percent| percent as f32 / 100.0).iter().product();
    Decibels((40.0 * share.log10()).max(Decibels::SILENCE.0))
}
