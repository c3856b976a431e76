//! Runs the simulation's ticks on real time, with pause and speed.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::{prelude::*, time::TimeSystem};

use super::{ResetOnRestart, controls::Sheets};
use crate::{
    data::{TICKS_PER_SECOND, Ticks},
    playback::{Pilot, Session},
    sim::{Entry, Game, UnitView},
};

pub const SPEEDS: [f32; 4] = [0.5, 1.0, 2.0, 4.0];

/// Runs a tick in each fixed step. Bevy counts a stalled frame as a quarter of a second at most, so there is no burst
/// to catch up.
pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND as f64))
        .reset_on_restart::<Pace>()
        .add_event::<Entry>()
        .add_systems(FixedUpdate, advance)
        .add_systems(PostUpdate, apply_pace);
}

/// Pauses game time, without blocking the frame, while the navigation mesh is rebuilt around a new Building.
pub fn wait_for_navmesh(app: &mut App) {
    let hold = |world: &mut World| {
        if !Game::of(world).is_navmesh_ready() {
            world.resource_mut::<Time<Virtual>>().set_relative_speed(0.0);
        }
    };
    app.add_systems(First, hold.before(TimeSystem));
}

/// The pilot (bot, script or replay) that plays in the player's place. It is shared, so that its result can
/// be read afterwards.
#[derive(Resource, Clone)]
pub struct Piloted(pub Arc<Mutex<dyn Pilot + Send>>);

/// Runs one tick. When a pilot has finished, or the game is over, the game pauses instead.
pub(super) fn advance(world: &mut World) {
    let pilot = world.get_resource::<Piloted>().cloned();
    let mut session = Session::in_window(world);
    if pilot.is_none_or(|pilot| pilot.0.lock().unwrap_or_else(PoisonError::into_inner).act(&mut session))
        && session.game().over().is_none()
    {
        return session.tick();
    }
    drop(session);
    world.resource_mut::<Pace>().paused = true;
}

#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Pace {
    pub paused: bool,
    /// One of [`SPEEDS`].
    pub speed: f32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { paused: false, speed: 1.0 }
    }
}

fn apply_pace(pace: Res<Pace>, sheets: Res<Sheets>, mut time: ResMut<Time<Virtual>>) {
    time.set_relative_speed(if pace.paused || sheets.pauses_game() { 0.0 } else { pace.speed });
}

/// The instant that a frame shows, which lies between two ticks.
#[derive(Clone, Copy)]
pub struct Moment {
    now: Ticks,
    /// Progress towards the next tick, from 0 to 1.
    between: f32,
    /// Seconds since launch on the wall clock, which goes on during a pause.
    pub real: f32,
}

impl Moment {
    pub fn of(world: &World) -> Self {
        Self {
            now: Game::of(world).now(),
            between: world.resource::<Time<Fixed>>().overstep_fraction(),
            real: world.resource::<Time<Real>>().elapsed_secs(),
        }
    }

    /// Seconds of game time since `then`.
    pub fn since(self, then: Ticks) -> f32 {
        ((self.now - then).0 as f32 + self.between) / TICKS_PER_SECOND as f32
    }

    /// Seconds of game time until `then`, or zero if it has passed.
    pub fn until(self, then: Ticks) -> f32 {
        ((then - self.now).0 as f32 - self.between).max(0.0) / TICKS_PER_SECOND as f32
    }

    pub fn seconds(self) -> f32 {
        self.since(Ticks::ZERO)
    }

    /// Where a unit is drawn: partway along its last stride.
    pub fn place_of(self, unit: &UnitView) -> Vec2 {
        unit.at - unit.stride * (1.0 - self.between)
    }
}
