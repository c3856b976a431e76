//! What units decide for themselves, before anyone moves. Every decision reads the same [`UnitFinder`], and changes
//! only the deciding unit's `Intent`, so the order of units does not matter.

mod commanded;
pub(in crate::sim) mod definitions;
mod finder;
mod flee;
mod guard;

use bevy::{app::App, ecs::prelude::*};

pub(in crate::sim) use self::commanded::AutoEngage;
use self::finder::UnitFinder;
use crate::sim::{
    Rules, Tick,
    schedule::Phase,
    units::{UNIT_HAS_COMPONENTS, Unit},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<finder::Positions>().add_observer(add_behaviour);
    let decide = (finder::update, commanded::decide, guard::decide, flee::decide);
    app.add_systems(Tick, decide.chain().in_set(Phase::Decisions));
}

fn add_behaviour(spawned: Trigger<OnAdd, Unit>, units: Query<&Unit>, rules: Res<Rules>, mut commands: Commands) {
    let kind = &rules[units.get(spawned.entity()).expect(UNIT_HAS_COMPONENTS).kind];
    let mut unit = commands.entity(spawned.entity());
    if let Some(guard) = kind.guard {
        unit.insert(guard);
    }
    if let Some(flee) = kind.flee {
        unit.insert(flee);
    }
}
