//! Runs the simulation's ticks on real time, with pause and speed, and relays its journal.

use bevy::prelude::*;

use super::Frame;
use crate::{
    rules::{TICKS_PER_SECOND, Ticks},
    sim::{Entry, Game, Journal, Tick, UnitView},
};

pub(crate) const SPEEDS: [f32; 4] = [0.5, 1.0, 2.0, 4.0];

/// Bevy counts a stalled frame as a quarter of a second at most, so there is no burst to catch up.
pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND as f64))
        .insert_resource(Pace { paused: false, speed: 1.0 })
        .add_event::<Entry>()
        .add_systems(FixedUpdate, |world: &mut World| world.run_schedule(Tick))
        .add_systems(Update, relay_journal.in_set(Frame::Relay))
        .add_systems(PostUpdate, apply_pace);
}

#[derive(Resource, Clone, Copy)]
pub(crate) struct Pace {
    pub(crate) paused: bool,
    /// One of [`SPEEDS`].
    pub(crate) speed: f32,
}

fn apply_pace(pace: Res<Pace>, mut time: ResMut<Time<Virtual>>) {
    time.set_relative_speed(if pace.paused { 0.0 } else { pace.speed });
}

fn relay_journal(mut journal: ResMut<Journal>, mut entries: EventWriter<Entry>) {
    entries.send_batch(journal.drain());
}

/// The instant that a frame shows, which lies between two ticks.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    now: Ticks,
    /// How far the next tick has come, from 0 to 1.
    between: f32,
    /// Seconds since launch on the wall clock, which goes on during a pause.
    pub(crate) real: f32,
}

impl Moment {
    pub(crate) fn of(world: &World) -> Self {
        Self {
            now: Game::of(world).now(),
            between: world.resource::<Time<Fixed>>().overstep_fraction(),
            real: world.resource::<Time<Real>>().elapsed_secs(),
        }
    }

    /// Seconds of game time since `then`.
    pub(crate) fn since(self, then: Ticks) -> f32 {
        ((self.now - then).0 as f32 + self.between) / TICKS_PER_SECOND as f32
    }

    pub(crate) fn seconds(self) -> f32 {
        self.since(Ticks::ZERO)
    }

    /// Where a unit is drawn: partway along its last stride.
    pub(crate) fn place_of(self, unit: &UnitView) -> Vec2 {
        unit.at - unit.stride * (1.0 - self.between)
    }
}
