//! Areas that are marked on the ground, and land a while later. Each is an entity, whose other components say what it
//! does then.

use bevy::{app::App, ecs::prelude::*};
use serde::{Deserialize, Serialize};

use super::statuses::Statuses;
use crate::{
    data::Ticks,
    sim::{AreaShape, Clock, OldestFirst, Phase, Tick, UnitId, Units, oldest_first},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(oldest_first::track::<Hazard>).add_observer(advance);
    app.add_systems(Tick, advance_in_turn.in_set(Phase::Hazards));
}

#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub struct Hazard {
    pub by: UnitId,
    pub area: AreaShape,
    pub timing: Timing,
    /// Whether the hazard is cancelled if the unit that made it dies or is stunned.
    pub is_interruptible: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    pub shown: Ticks,
    /// When the hazard next lands.
    pub lands: Ticks,
    every: Ticks,
    /// The hazard lands no later than this.
    ends: Ticks,
}

impl Timing {
    pub fn once(now: Ticks, warning: Ticks) -> Self {
        let lands = now + warning.max(Ticks(1));
        Self { shown: now, lands, every: Ticks(1), ends: lands }
    }

    /// Lands again `every` so often, for as long as it `lasts`. Never, if `every` is zero.
    pub fn repeating(self, every: Ticks, lasts: Ticks) -> Self {
        if every == Ticks::ZERO { self } else { Self { every, ends: self.lands + lasts, ..self } }
    }
}

/// Triggered on a hazard each time that it lands.
#[derive(Event)]
pub struct Landed;

#[derive(Event)]
struct Advance;

/// Each hazard lands before the next is looked at, since its stun can cancel the next.
fn advance_in_turn(order: Res<OldestFirst<Hazard>>, mut commands: Commands) {
    for hazard in order.iter() {
        commands.trigger_targets(Advance, hazard);
    }
}

fn advance(
    trigger: Trigger<Advance>,
    clock: Res<Clock>,
    units: Units,
    statuses: Statuses,
    mut hazards: Query<&mut Hazard>,
    mut commands: Commands,
) {
    let entity = trigger.entity();
    let Ok(mut hazard) = hazards.get_mut(entity) else { return };
    if hazard.is_interruptible && (!units.get(hazard.by).is_alive() || statuses.totals(hazard.by).is_stunned) {
        return commands.entity(entity).despawn();
    }
    let timing = &mut hazard.timing;
    if timing.lands <= clock.now() {
        commands.trigger_targets(Landed, entity);
        timing.lands = timing.lands + timing.every;
        if timing.lands > timing.ends {
            commands.entity(entity).despawn();
        }
    }
}
