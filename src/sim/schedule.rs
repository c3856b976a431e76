//! The simulation's two schedules, and the order of things within them.

use bevy::{
    app::App,
    ecs::{
        prelude::*,
        schedule::{ExecutorKind, LogLevel, ScheduleBuildSettings, ScheduleLabel},
    },
};

use super::Journal;
use crate::data::Ticks;

pub(super) fn plugin(app: &mut App) {
    app.add_schedule(strict(Tick)).add_schedule(strict(Settle));
    app.add_systems(Tick, advance_clock.before(Phase::Decisions));
}

/// Advances the game by one thirtieth of a second.
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
pub struct Tick;

/// Draws the consequences of an order, in no game time: a Skill's kill counts even while paused.
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
pub struct Settle;

#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub enum Phase {
    Decisions,
    /// For an extension to decide too, and to set stats.
    Tactics,
    Movement,
    /// Brings the colliders to where the bodies now are.
    Colliders,
    Auras,
    Swings,
    /// For an extension to change the hits before they land, and to add its own.
    Blows,
    Attacks,
    Defeats,
    Wipe,
    Respawns,
    Production,
    Quests,
    /// For an extension to answer what has happened.
    Aftermath,
    /// The same again, for what has fallen, dropped or returned since.
    LateColliders,
}

/// Game time since launch.
#[derive(Resource)]
pub(super) struct Clock(pub(super) Ticks);

fn advance_clock(mut clock: ResMut<Clock>, mut journal: ResMut<Journal>) {
    clock.0 = clock.0 + Ticks(1);
    journal.set_time(clock.0);
}

/// One thread, and a panic at start-up if two systems could run in either order.
fn strict(label: impl ScheduleLabel) -> Schedule {
    use Phase::*;
    let mut schedule = Schedule::new(label);
    schedule
        .set_executor_kind(ExecutorKind::SingleThreaded)
        .set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() })
        .configure_sets(
            (
                Decisions,
                Tactics,
                Movement,
                Colliders,
                Auras,
                Swings,
                Blows,
                Attacks,
                Defeats,
                Wipe,
                Respawns,
                Production,
                Quests,
                Aftermath,
                LateColliders,
            )
                .chain(),
        );
    schedule
}
