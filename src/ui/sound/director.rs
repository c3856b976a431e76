//! Chooses which cues are heard, how loud and from which side. It counts in real time, so a battle, or the game at
//! four times its speed, makes no more noise than a skirmish.

use bevy::math::Vec2;

use super::Message;
use crate::{
    data::sounds::SoundId,
    playback::{Scenario, cues::Cue},
    sim::{Dice, Game},
    ui::camera::CameraPose,
};

/// How many sounds that are not urgent may begin in a second, and at once after a lull.
const SOUNDS_PER_SECOND: f64 = 7.0;
const BURST: f64 = 4.0;
/// Within the first of these distances a sound is at its full level, and beyond the second it is not heard. Both are
/// in camera distances, so zooming out widens what is heard as it widens what is seen.
const NEAR: f32 = 0.25;
const FAR: f32 = 1.1;
const DECIBELS_AT_FAR: f32 = -24.0;
/// A sound at the edge of the view is still in both ears.
const WIDEST_PAN: f32 = 0.7;
/// How much softer a sound may be from one time to the next.
const DECIBELS_VARY: f32 = 2.0;
/// How much longer than its `gap` a sound may wait, as a share. It keeps Buildings from falling into step.
const GAP_VARIES: f32 = 0.3;

/// One playing of a sound.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Voice {
    pub sound: SoundId,
    /// Against the sound's own volume.
    pub decibels: f32,
    /// From -1 at the left to 1 at the right.
    pub pan: f32,
    /// Its speed, and so its pitch, as a factor.
    pub rate: f32,
}

/// Where the world is heard from.
#[derive(Clone, Copy)]
pub(super) struct Ears {
    at: Vec2,
    right: Vec2,
    distance: f32,
}

impl Ears {
    pub(super) fn at_camera(camera: CameraPose) -> Self {
        Self { at: camera.focus, right: Vec2::from_angle(-camera.yaw), distance: camera.distance }
    }

    /// As from a camera at its usual distance.
    pub(super) fn at(at: Vec2) -> Self {
        Self::at_camera(CameraPose { focus: at, yaw: 0.0, distance: 45.0 })
    }

    /// The level and the pan of a sound at `source`, if it is within hearing.
    fn hear(self, source: Vec2) -> Option<(f32, f32)> {
        let offset = (source - self.at) / self.distance;
        let faded = ((offset.length() - NEAR) / (FAR - NEAR)).max(0.0);
        (faded < 1.0).then(|| (faded * DECIBELS_AT_FAR, (1.5 * offset.dot(self.right)).clamp(-WIDEST_PAN, WIDEST_PAN)))
    }
}

pub(super) struct Director {
    /// When each sound may next begin, by its id.
    due: Vec<f64>,
    /// The time up to which the sounds so far have used their allowance.
    spent_until: f64,
    ambience: Option<SoundId>,
    /// Its own dice, so that sound never changes the game's.
    dice: Dice,
}

impl Default for Director {
    fn default() -> Self {
        Self { due: Vec::new(), spent_until: f64::MIN, ambience: None, dice: Dice::new(0, "sound") }
    }
}

impl Director {
    /// Sends the mixer what `cues` and the place call for. `now` is in real seconds.
    pub(super) fn direct(&mut self, game: Game, cues: &[Cue], ears: Ears, now: f64, mut send: impl FnMut(Message)) {
        let Scenario { sounds, game: definition, .. } = game.resource();
        let table = sounds.table();
        let place = definition.place(game, ears.at);
        let ambience = sounds.find("ambience", &place.iter().map(String::as_str).collect::<Vec<_>>());
        if std::mem::replace(&mut self.ambience, ambience) != ambience {
            send(Message::Ambience(ambience));
        }

        self.due.resize(table.len(), f64::MIN);
        let audible = cues.iter().filter_map(|cue| {
            let (decibels, pan) = cue.at.map_or(Some((0.0, 0.0)), |at| ears.hear(at))?;
            let sound = sounds.find(cue.name, &cue.subjects).filter(|&sound| !table[sound].is_silent())?;
            Some((Voice { sound, decibels, pan, rate: 1.0 }, cue.at.is_some()))
        });
        let mut audible: Vec<_> = audible.filter(|(voice, _)| self.due[voice.sound.index()] <= now).collect();
        let level = |voice: &Voice| table[voice.sound].volume.get() + voice.decibels;
        audible.sort_by(|(a, _), (b, _)| level(b).total_cmp(&level(a)));

        for (voice, is_placed) in audible {
            let sound = &table[voice.sound];
            let is_crowded_out = is_placed && !sound.urgent && self.spent_until > now;
            if is_crowded_out || self.due[voice.sound.index()] > now {
                continue;
            }
            let earliest = now - (BURST - 1.0) / SOUNDS_PER_SECOND;
            self.spent_until = (self.spent_until.max(earliest) + 1.0 / SOUNDS_PER_SECOND).min(now + 0.5);
            // A gap of nothing still leaves one of each sound in a frame.
            let gap = (sound.gap.get() * self.dice.between(1.0, 1.0 + GAP_VARIES)).max(0.001);
            self.due[voice.sound.index()] = now + f64::from(gap);
            let varies = sound.varies.get() as f32 / 100.0;
            let rate = self.dice.between(1.0 - varies, 1.0 + varies);
            let decibels = voice.decibels - self.dice.between(0.0, DECIBELS_VARY);
            send(Message::Play(Voice { rate, decibels, ..voice }));
        }
    }
}
