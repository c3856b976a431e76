//! Units that an effect spawns, and the limits on all new units.

use bevy::{ecs::prelude::*, math::Vec2};

use super::Cause;
use crate::sim::{
    Fact, Journal, Life, NewUnit, Raid, Roster, Rules, UnitId, UnitKindId, ZoneId,
    area::spiral,
    mechanics::triggers::{Firings, StopTrigger},
    units::UNIT_HAS_COMPONENTS,
};

/// The most units that may be alive at once, and that may appear in a whole game, beyond those of the map.
const MAX_LIVING: usize = 1000;
const MAX_EVER: usize = 10_000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Wave {
    pub kind: UnitKindId,
    pub count: u32,
    /// How many more units each later firing of its trigger spawns.
    pub grows: u32,
    pub zone: ZoneId,
    /// The zone that the units raid.
    pub attack: Option<ZoneId>,
}

impl Wave {
    /// The wave as it is after its trigger has fired that often.
    pub fn after(self, firings: u32) -> Self {
        Self { count: self.count + self.grows * firings, ..self }
    }
}

/// The limit that `count` more units would pass, if any, as "the limit of …". `lives` are those of the whole roster.
pub(in crate::sim) fn limit_passed(lives: impl Iterator<Item = (UnitId, Life)>, count: u32) -> Option<String> {
    let mut ever = count as usize;
    let mut living = count as usize;
    for (_, life) in lives.filter(|(unit, _)| unit.spawn().is_none()) {
        ever += 1;
        living += usize::from(life.is_alive());
    }
    if living > MAX_LIVING {
        Some(format!("the limit of {MAX_LIVING} new units alive at once"))
    } else {
        (ever > MAX_EVER).then(|| format!("the limit of {MAX_EVER} new units in one game"))
    }
}

#[derive(Event)]
pub(super) struct SpawnWave {
    pub(super) wave: Wave,
    pub(super) cause: Cause,
}

pub(super) fn spawn(
    trigger: Trigger<SpawnWave>,
    rules: Res<Rules>,
    roster: Res<Roster>,
    firings: Res<Firings>,
    lives: Query<&Life>,
    mut journal: ResMut<Journal>,
    mut commands: Commands,
) {
    let SpawnWave { wave, cause } = *trigger;
    // A trigger is counted as fired before its effects are applied.
    let wave = if let Cause::Trigger(id) = cause { wave.after(firings.count(id).saturating_sub(1)) } else { wave };
    let lives = roster.iter().map(|(unit, entity)| (unit, *lives.get(entity).expect(UNIT_HAS_COMPONENTS)));
    if let Some(limit) = limit_passed(lives, wave.count) {
        if let Cause::Trigger(id) = cause {
            commands.trigger(StopTrigger(id));
        }
        return journal.record(Fact::LimitMet { cause, limit });
    }
    journal.record(Fact::Spawned { wave, cause });
    let Wave { kind, zone, .. } = wave;
    let centre = rules[zone].at;
    let facing = wave.attack.and_then(|goal| (rules[goal].at - centre).try_normalize()).unwrap_or(Vec2::Y);
    for at in spiral(centre, rules.combat.body_radius).take(wave.count as usize) {
        let new = NewUnit { kind, id: None, zone, at, facing, base_hp: rules[kind].hp };
        match wave.attack {
            Some(goal) => commands.spawn((Raid(goal), new)),
            None => commands.spawn(new),
        };
    }
}
