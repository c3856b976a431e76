//! Swaps the party's gear, for what-if runs that measure the difference that gear made. A unit keeps the damage that it
//! had taken, and a living unit keeps at least 1 HP.

use bevy::ecs::prelude::*;

use super::{Inventory, equipment::vitals_mut};
use crate::sim::{
    BonusSource, Cause, Game, ItemId, ModifierSource, Modifiers, Rules, SkillState, Slot, Stat, Stats, UnitKind,
    mechanics::{auras::Flags, skills::Skills},
    units::rules_of,
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Outfit {
    /// No worn gear, Flags or consumables.
    NoGear,
    NoSkills,
    /// Neither gear nor Skills.
    Bare,
    Without(ItemId),
    /// In each gear slot, the item that makes the unit [strongest](fighting_worth).
    Full,
}

impl Outfit {
    /// Whether the player's own `item` is taken away.
    pub fn lacks(self, rules: &Rules, item: ItemId) -> bool {
        match self {
            Self::NoGear | Self::Bare => true,
            Self::NoSkills => false,
            Self::Without(lacking) => item == lacking,
            Self::Full => rules[item].gear_slot().is_some(),
        }
    }

    pub fn lacks_skills(self) -> bool {
        matches!(self, Self::NoSkills | Self::Bare)
    }

    fn lacks_source(self, rules: &Rules, source: ModifierSource) -> bool {
        match source {
            ModifierSource::Item(bonus) => self.lacks(rules, bonus.item()),
            ModifierSource::Boost(Cause::Item { item, .. }) => self.lacks(rules, item),
            ModifierSource::Boost(Cause::Skill(_)) => self.lacks_skills(),
            _ => false,
        }
    }
}

/// Gives the party the bonuses of `outfit`. With full gear every Inventory item ends up unequipped, because that gear
/// may never have been crafted.
pub fn dress(world: &mut World, outfit: Outfit) {
    let rules = rules_of(world);
    for (id, slot) in Game::of(world).slots().collect::<Vec<_>>() {
        if let Slot::Equipped(piece, _) = slot
            && outfit.lacks(&rules, piece.item)
        {
            world.resource_mut::<Inventory>()[id] = Slot::Occupied(piece);
        }
    }
    for unit in Game::of(world).party().collect::<Vec<_>>() {
        let (mut health, mut modifiers) = vitals_mut(world, unit);
        modifiers.remove_where(|source| outfit.lacks_source(&rules, source));
        if outfit == Outfit::Full {
            let kind = rules.kind_of(unit);
            let worth =
                |item| fighting_worth(kind, &Modifiers::of_kind(kind).with_item(&rules, BonusSource::Gear(item)));
            let best_for =
                |slot| rules.gear_for(rules.kind_id(unit), slot).max_by(|&a, &b| worth(a).total_cmp(&worth(b)));
            for item in rules.gear_slots.ids().filter_map(best_for) {
                modifiers.add_item(&rules, BonusSource::Gear(item));
            }
        }
        let base = health.base();
        health.rebase(base, &modifiers);
    }
    world.resource_mut::<Flags>().0.retain(|flag| !outfit.lacks(&rules, flag.item));
    let mut skills = world.resource_mut::<Skills>();
    for skill in rules.skills.ids().filter(|_| outfit.lacks_skills()) {
        if skills[skill].state == SkillState::Equipped {
            skills[skill].state = SkillState::Learned;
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
