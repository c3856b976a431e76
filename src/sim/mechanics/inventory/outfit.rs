//! Swaps the party's gear, for what-if runs that measure the difference that gear made. A unit keeps the damage that it
//! had taken, and a living unit keeps at least 1 HP.

use bevy::ecs::prelude::*;

use super::{Inventory, equipment::vitals_mut};
use crate::sim::{
    BonusSource, Game, Modifiers, SkillState, Slot, Stat, Stats, UnitKind,
    mechanics::{auras::Flags, skills::Skills},
    units::rules_of,
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Outfit {
    /// No gear, Flags, boosts or Skills.
    Bare,
    /// In each gear slot, the item that makes the unit [strongest](fighting_worth).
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
        let kind = rules.kind_of(unit);
        let innate = Modifiers::of_kind(kind);
        let mut wanted = innate.clone();
        if outfit == Outfit::Full {
            let worth = |item| fighting_worth(kind, &innate.with_item(&rules, BonusSource::Gear(item)));
            let best_for =
                |slot| rules.gear_for(rules.kind_id(unit), slot).max_by(|&a, &b| worth(a).total_cmp(&worth(b)));
            let gear = rules.gear_slots.ids().filter_map(best_for).map(BonusSource::Gear);
            for source in gear.chain(modifiers.auras().map(BonusSource::Aura)) {
                wanted.add_item(&rules, source);
            }
            for boost in modifiers.boosts() {
                wanted.add(boost);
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

/// A rough measure for comparing gear: the damage that a unit deals in a second, times the damage that kills it.
pub fn fighting_worth(kind: &UnitKind, modifiers: &Modifiers) -> f64 {
    /// Regeneration counts as this many seconds of it, about the length of a fight.
    const FIGHT_SECONDS: u32 = 10;

    let hp = f64::from(modifiers.max_hp(kind.hp)) + f64::from(modifiers.total(Stat::Regeneration) * FIGHT_SECONDS);
    let attack = Stats::of(kind, modifiers).attack;
    let damage = attack.map_or(0.0, |attack| f64::from(attack.damage) / attack.every.seconds());
    (1.0 + damage) * hp / f64::from(modifiers.damage_taken(100).max(1))
}
