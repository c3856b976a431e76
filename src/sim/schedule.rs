//! The simulation's two schedules, and the order of the phases within them.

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
    app.add_systems(Tick, advance_clock.before(Phase::Stats));
}

/// Advances the game by one thirtieth of a second.
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
pub struct Tick;

/// Resolves the effects of an order without advancing time, so a Skill's kill counts even while paused.
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
pub struct Settle;

#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Modifiers expire, and each unit's `Stats` follow its modifiers.
    Stats,
    /// Units that act by themselves choose what to do.
    Decisions,
    /// For a game's own systems: AI decisions and stat changes, before any unit moves.
    Tactics,
    Movement,
    /// Moves the colliders to the units' new positions.
    Colliders,
    Auras,
    /// Units that have their target in range queue a hit.
    BasicAttacks,
    /// Systems change or add hits before they deal damage.
    ModifyHits,
    Projectiles,
    Hazards,
    Statuses,
    /// For a game's own systems: regeneration, which comes before this tick's damage.
    Healing,
    /// Armor and statuses change the hits that are about to land.
    Armor,
    /// All the hits of this tick deal their damage.
    Damage,
    Defeats,
    /// Camps recover if the whole party is down.
    Wipe,
    Respawns,
    Production,
    Quests,
    Triggers,
    /// Items that effects have given go into empty slots.
    Gifts,
    /// Jobs that repeat start again, with whatever this tick has brought.
    Repeats,
    /// For a game's own systems: reacting to what happened in this tick.
    Aftermath,
    /// Updates the colliders again, for the deaths, Scroll drops and respawns since `Colliders`.
    LateColliders,
}

/// Game time since launch.
#[derive(Resource)]
pub struct Clock(pub(super) Ticks);

impl Clock {
    pub fn now(&self) -> Ticks {
        self.0
    }
}

fn advance_clock(mut clock: ResMut<Clock>, mut journal: ResMut<Journal>) {
    clock.0 = clock.0 + Ticks(1);
    journal.set_time(clock.0);
}

/// A single-threaded schedule that panics at start-up if two conflicting systems could run in either order.
fn strict(label: impl ScheduleLabel) -> Schedule {
    use Phase::*;
    let before_damage = (
        Stats,
        Decisions,
        Tactics,
        Movement,
        Colliders,
        Auras,
        BasicAttacks,
        ModifyHits,
        Projectiles,
        Hazards,
        Statuses,
        Healing,
        Armor,
    )
        .chain();
    let from_damage_on =
        (Damage, Defeats, Wipe, Respawns, Production, Quests, Triggers, Gifts, Repeats, Aftermath, LateColliders)
            .chain();
    let mut schedule = Schedule::new(label);
    schedule
        .set_executor_kind(ExecutorKind::SingleThreaded)
        .set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() })
        .configure_sets((before_damage, from_damage_on).chain());
    schedule
}
