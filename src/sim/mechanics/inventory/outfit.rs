//! Swaps the party's gear, for what-if runs that measure the difference that gear made. A unit keeps the damage that it
//! had taken, and a living unit keeps at least 1 HP.

use bevy::ecs::prelude::*;

use super::Inventory;
use crate::sim::{
    BonusSource, Game, Health, SkillState, Slot,
    mechanics::{auras::Flags, skills::Skills},
    units::{rules_of, unit_mut},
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
    for unit in rules.party() {
        let kind = rules[unit].kind;
        let mut health = unit_mut::<Health>(world, unit);
        let wanted = match outfit {
            Outfit::Bare => Vec::new(),
            Outfit::Full => {
                let best = rules
                    .gear_slots
                    .ids()
                    .filter_map(|slot| rules.gear_for(kind, slot).max_by_key(|&item| rules[item].hp));
                best.map(BonusSource::Gear).chain(health.auras().map(BonusSource::Aura)).collect()
            }
        };
        health.swap_bonuses(&rules, &wanted);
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
