//! Wearing items. An equipped item stays in its Inventory slot (GFR-027).

use bevy::ecs::prelude::*;

use super::Inventory;
use crate::sim::{
    Blocker, BonusSource, Game, GearSlotId, Health, ItemId, Modifiers, Purpose, Roster, Slot, SlotId, Thing, UnitId,
    journal, mechanics::inventory, remedies, units::rules_of,
};

impl Game<'_> {
    /// What `unit` wears in one of its gear slots, and where that is in the Inventory.
    pub fn worn(self, unit: UnitId, gear_slot: GearSlotId) -> Option<(SlotId, ItemId)> {
        let worn = self.slots().filter(|(_, slot)| slot.wearer() == Some(unit));
        worn.filter_map(|(id, slot)| Some((id, slot.item()?)))
            .find(|&(_, item)| self.rules[item].gear_slot() == Some(gear_slot))
    }

    /// What an item is for, as an instruction.
    pub fn use_of(self, id: ItemId) -> String {
        let rules = self.rules;
        let item = &self.rules[id];
        match &item.purpose {
            Purpose::Wear { by, .. } => format!("Equip it on {}.", rules.kinds_in_words(by)),
            Purpose::Deploy(aura) => format!("Deploy it with {}.", rules.kinds_in_words(&aura.by)),
            Purpose::Consume { by, .. } => format!("Have {} use it.", rules.kinds_in_words(by)),
            Purpose::Input => match rules.recipes.ids_where(|recipe| recipe.needs(Thing::Item(id))).next() {
                Some(recipe) => {
                    format!("Use it to craft {} at the {}.", rules[recipe].name, rules[rules[recipe].building].name)
                }
                None => "Keep it, or discard it.".into(),
            },
        }
    }
}

pub(in crate::sim) fn check_equip(game: Game, slot: SlotId, unit: UnitId) -> Vec<Blocker> {
    let rules = game.rules;
    let item = match inventory::spare_item(game, slot) {
        Ok(item) => item,
        Err(blocker) => return vec![blocker],
    };
    let item_name = &rules[item].name;
    let unit_name = &rules.unit_name(unit);
    let Some(gear_slot) = rules[item].gear_slot() else {
        return Blocker::alone(format!("{item_name} cannot be equipped."), game.use_of(item));
    };
    if !rules.is_commanded(unit) || !rules[item].users().contains(&rules.kind_id(unit)) {
        return Blocker::alone(format!("{unit_name} cannot equip {item_name}."), game.use_of(item));
    }
    let taken = game.worn(unit, gear_slot).map(|(slot, worn)| {
        Blocker::new(
            format!("{unit_name} already has {} in the {} slot.", rules[worn].name, rules[gear_slot].name),
            format!("Unequip Inventory slot {}, or choose another unit.", slot.number()),
        )
    });
    taken.into_iter().chain(remedies::blocker_unless_alive(game, unit)).collect()
}

pub(in crate::sim) fn equip(world: &mut World, slot: SlotId, unit: UnitId) {
    let rules = rules_of(world);
    let mut inventory = world.resource_mut::<Inventory>();
    let piece = inventory.take(slot);
    inventory[slot] = Slot::Equipped(piece, unit);
    let (mut health, mut modifiers) = vitals_mut(world, unit);
    let fact = health.grant(&mut modifiers, &rules, unit, BonusSource::Gear(piece.item));
    journal::record(world, fact);
}

pub(in crate::sim) fn check_unequip(game: Game, slot: SlotId) -> Vec<Blocker> {
    if game.slot(slot).wearer().is_some() {
        return Vec::new();
    }
    let any_worn = game.slots().any(|(_, slot)| slot.wearer().is_some());
    let remedy = if any_worn { "Choose a slot whose item is equipped." } else { "Equip an item first." };
    Blocker::alone(format!("Nothing in slot {} is equipped.", slot.number()), remedy)
}

pub(in crate::sim) fn unequip(world: &mut World, slot: SlotId) {
    let rules = rules_of(world);
    let mut inventory = world.resource_mut::<Inventory>();
    let Slot::Equipped(piece, unit) = inventory[slot] else { unreachable!("the order was checked") };
    inventory[slot] = Slot::Occupied(piece);
    let (mut health, mut modifiers) = vitals_mut(world, unit);
    let fact = health.revoke(&mut modifiers, &rules, unit, BonusSource::Gear(piece.item));
    journal::record(world, fact);
}

pub(in crate::sim) fn unequip_all(world: &mut World, unit: UnitId) {
    let worn = Game::of(world).slots().filter(|(_, slot)| slot.wearer() == Some(unit)).map(|(id, _)| id);
    for slot in worn.collect::<Vec<_>>() {
        unequip(world, slot);
    }
}

pub(super) fn vitals_mut(world: &mut World, unit: UnitId) -> (Mut<'_, Health>, Mut<'_, Modifiers>) {
    let entity = world.resource::<Roster>().entity(unit);
    let mut vitals = world.query::<(&mut Health, &mut Modifiers)>();
    entity.and_then(|entity| vitals.get_mut(world, entity).ok()).expect("a unit with gear is on the map")
}
