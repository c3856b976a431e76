//! Swaps the party's gear, for what-if runs that measure the difference that gear made. A unit keeps the damage that it
//! had taken, and a living unit keeps at least 1 HP.

use bevy::ecs::prelude::*;

use super::{Inventory, equipment::vitals_mut};
use crate::sim::{
    BonusSource, Game, Modifiers, SkillState, Slot,
    mechanics::{auras::Flags, skills::Skills},
    units::rules_of,
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Outfit {
    /// No gear, Flags or Skills.
    Bare,
    /// In each gear slot, the item with the most HP that the unit could wear.
    Full,
}

/// Gives the party the bonuses of `outfit`. Every Inventory item ends up unequipped, because the outfit's gear may
/// never have been crafted.
pub fn dress(world: &mut World, outfit: Outfit) {
    let rules = rules_of(world);
    for (id, slot) in Game::of(world).slots().collect::<Vec<_>>() {
        if let Slot::Equipped(piece, _) = slot {
            world.resource_mut::<Inventory>()[id] = Slot::Occupied(piece);
        }
    }
    for unit in Game::of(world).party().collect::<Vec<_>>() {
        let (mut health, mut modifiers) = vitals_mut(world, unit);
        let mut wanted = Modifiers::default();
        if outfit == Outfit::Full {
            let best_for = |slot| rules.gear_for(rules.kind_id(unit), slot).max_by_key(|&item| rules[item].hp);
            let gear = rules.gear_slots.ids().filter_map(best_for).map(BonusSource::Gear);
            for source in gear.chain(modifiers.auras().map(BonusSource::Aura)) {
                wanted.add_item(&rules, source);
            }
        }
        let base = health.base();
        health.rebase(base, &wanted);
        *modifiers = wanted;
    }
    if outfit == Outfit::Bare {
        world.insert_resource(Flags::default());
        let mut skills = world.resource_mut::<Skills>();
        for skill in rules.skills.ids() {
            if skills[skill].state == SkillState::Equipped {
                skills[skill].state = SkillState::Learned;
            }
        }
    }
}
