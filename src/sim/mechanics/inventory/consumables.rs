//! Items that a unit uses up for their effects.

use bevy::ecs::prelude::*;

use super::{Inventory, spare_item};
use crate::sim::{
    Blocker, Cause, Fact, Game, Purpose, SimCommands, SlotId, UnitId, journal, remedies, units::rules_of,
};

pub(in crate::sim) fn check_use(game: Game, slot: SlotId, unit: UnitId) -> Vec<Blocker> {
    let rules = game.rules;
    let item = match spare_item(game, slot) {
        Ok(item) => item,
        Err(blocker) => return vec![blocker],
    };
    let name = &rules[item].name;
    let Purpose::Consume { by, .. } = &rules[item].purpose else {
        return Blocker::alone(format!("{name} cannot be consumed."), game.use_of(item));
    };
    if !rules.is_commanded(unit) || !by.contains(&rules.kind_id(unit)) {
        return Blocker::alone(format!("{} cannot use {name}.", rules.unit_name(unit)), game.use_of(item));
    }
    remedies::blocker_unless_alive(game, unit).into_iter().collect()
}

pub(in crate::sim) fn use_item(world: &mut World, slot: SlotId, by: UnitId) {
    let rules = rules_of(world);
    let item = world.resource_mut::<Inventory>().take(slot).item;
    let Purpose::Consume { effects, .. } = &rules[item].purpose else { unreachable!("the order was checked") };
    journal::record(world, Fact::Used { item, by, slot });
    for effect in effects {
        world.commands().apply(effect.clone(), by, Cause::Item { item, by });
    }
}
