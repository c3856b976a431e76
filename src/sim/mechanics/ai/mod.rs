//! What units decide for themselves, before anyone moves. Every decision reads the same [`UnitFinder`], and changes
//! only the deciding unit, so the order of units does not matter.

mod blocked;
mod commanded;
pub(in crate::sim) mod definitions;
mod finder;
mod flee;
mod guard;
mod raid;
mod standing;
mod structure;

use bevy::{app::App, ecs::prelude::*};

pub(in crate::sim) use self::commanded::AutoEngage;
use self::finder::UnitFinder;
pub use self::{
    raid::Raid,
    standing::{Destination, Stance, StandingOrders, Waypoint},
};
use crate::sim::{
    Rules, Tick,
    schedule::Phase,
    units::{UNIT_HAS_COMPONENTS, Unit},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<finder::Positions>().add_observer(add_behaviour);
    let decide = (
        finder::update,
        standing::decide,
        commanded::decide,
        guard::decide,
        flee::decide,
        raid::decide,
        structure::decide,
        blocked::decide,
    );
    app.add_systems(Tick, decide.chain().in_set(Phase::Decisions));
}

fn add_behaviour(
    spawned: Trigger<OnAdd, Unit>,
    units: Query<(&Unit, Has<Raid>)>,
    rules: Res<Rules>,
    mut commands: Commands,
) {
    let (unit, is_raider) = units.get(spawned.entity()).expect(UNIT_HAS_COMPONENTS);
    if is_raider {
        return;
    }
    let kind = &rules[unit.kind];
    let mut unit = commands.entity(spawned.entity());
    if let Some(guard) = kind.guard {
        unit.insert(guard);
    }
    if kind.structure.is_some() {
        unit.insert(structure::Immobile);
    }
    if let Some(flee) = kind.flee {
        unit.insert(flee);
    }
}
