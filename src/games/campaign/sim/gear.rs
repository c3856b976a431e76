//! The hero's items: equipping, selling, stashing and socketing them.

use std::collections::BTreeMap;

use bevy::{app::App, ecs::prelude::*};
use serde::{Deserialize, Serialize};

use super::{Event, HeroState, ItemRoll, View, run, sheet, view::CampaignRules};
use crate::{
    data::Ticks,
    games::campaign::rules::{Campaign, SiteKind},
    sim::{
        Blocker, BuildingId, Clock, Dice, Game, GearSlotId, Inventory, ItemId, ItemInstance, Serial, SharedState,
        SimCommands, Slot, SlotId, Thing, UnitView,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(finish_job).add_observer(forget_discarded);
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub struct Belongings {
    /// Every item that the hero owns, in the Inventory or the stash.
    rolls: BTreeMap<Serial, ItemRoll>,
    stash: Vec<Serial>,
}

impl Belongings {
    pub fn stash(&self) -> impl ExactSizeIterator<Item = &ItemRoll> {
        self.stash.iter().map(|serial| &self.rolls[serial])
    }

    /// Records an item as owned, and returns it in the form that the Inventory holds.
    pub fn add(&mut self, rules: &Campaign, roll: ItemRoll, now: Ticks) -> ItemInstance {
        let serial = self.register(roll);
        self.piece(rules, serial, now)
    }

    pub fn add_to_stash(&mut self, roll: ItemRoll) {
        let serial = self.register(roll);
        self.stash.push(serial);
    }

    fn register(&mut self, roll: ItemRoll) -> Serial {
        let serial = Serial(self.rolls.last_key_value().map_or(0, |(last, _)| last.0 + 1));
        self.rolls.insert(serial, roll);
        serial
    }

    fn piece(&self, rules: &Campaign, serial: Serial, now: Ticks) -> ItemInstance {
        ItemInstance { item: *rules[self.rolls[&serial].gear].item, crafted_at: now, serial: Some(serial) }
    }
}

impl<'w> View<'w> {
    pub fn roll_in(self, slot: SlotId) -> Option<&'w ItemRoll> {
        self.belongings().rolls.get(&self.game.slot(slot).piece()?.serial?)
    }

    pub fn worn(self) -> impl Iterator<Item = (SlotId, &'w ItemRoll)> {
        let worn = self.game.slots().filter(|(_, slot)| slot.wearer().is_some());
        worn.filter_map(move |(slot, _)| Some((slot, self.roll_in(slot)?)))
    }

    pub fn slot_of(self, roll: &ItemRoll) -> GearSlotId {
        roll.gear_slot(self.game.rules, self.rules)
    }

    /// The equipped item that `roll` would replace.
    pub fn item_replaced_by(self, roll: &ItemRoll) -> Option<(SlotId, &'w ItemRoll)> {
        self.worn().find(|(_, worn)| self.slot_of(worn) == self.slot_of(roll))
    }

    pub(super) fn check_wear(self, slot: SlotId) -> Option<Blocker> {
        self.game.blocker_unless_spare(slot)
    }

    pub(super) fn check_stash(self, slot: SlotId) -> Option<Blocker> {
        let is_full = self.belongings().stash.len() >= self.rules.loot.stash_slots.get() as usize;
        self.game
            .blocker_unless_spare(slot)
            .or_else(|| is_full.then(|| Blocker::new("The stash is full.", "Take something out, and sell it.")))
    }

    pub(super) fn check_retrieve(self, place: usize) -> Option<Blocker> {
        if place >= self.belongings().stash.len() {
            return Some(Blocker::new(
                format!("Place {} of the stash is empty.", place + 1),
                "Choose one that holds something.",
            ));
        }
        self.blocker_if_bag_is_full()
    }

    /// How many more pieces the hero can carry.
    pub fn room_in_bag(self) -> usize {
        let count = |test: fn(Slot) -> bool| self.game.slots().filter(|&(_, slot)| test(slot)).count();
        let carried = count(|slot| slot != Slot::Empty && slot.wearer().is_none());
        let empty = count(|slot| slot == Slot::Empty);
        let shared = self.game.rules;
        let bag = shared.inventory_slots.saturating_sub(shared.gear_slots.len()).max(1);
        if self.rules.loot.worn_apart { empty.min(bag.saturating_sub(carried)) } else { empty }
    }

    pub(super) fn blocker_if_bag_is_full(self) -> Option<Blocker> {
        (self.room_in_bag() == 0).then(|| Blocker::new("The Inventory is full.", "Sell, stash or discard an item."))
    }

    /// For the shared orders that put a piece in the bag, and by themselves ask only for an empty slot.
    pub(super) fn blocker_if_own_bag_is_full(self) -> Option<Blocker> {
        self.blocker_if_bag_is_full().filter(|_| self.rules.loot.worn_apart)
    }

    pub(super) fn unless_at_works(self, building: BuildingId) -> Option<Blocker> {
        self.unless_at(|kind| matches!(kind, SiteKind::Works(own) if **own == building))
    }

    pub(super) fn check_socket(self, slot: SlotId) -> Option<Blocker> {
        let roll = self.roll_in(slot)?;
        let name = || roll.name(self.game.rules, self.rules);
        match (self.rules[roll.tier].socket, roll.seal) {
            (false, _) => {
                Some(Blocker::new(format!("The {} has no socket.", name()), "Choose a piece of a higher tier."))
            }
            (true, Some(_)) => {
                Some(Blocker::new(format!("The socket of the {} is filled.", name()), "Choose another piece."))
            }
            (true, None) => None,
        }
    }
}

/// A job has finished, and its output is in `slot`.
#[derive(Event)]
pub(super) struct Crafted {
    pub(super) item: ItemId,
    pub(super) slot: SlotId,
}

/// An item has been discarded from the Inventory.
#[derive(Event)]
pub(super) struct Discarded;

/// Rolls a newly crafted item, or sockets a seal into the item that the job improved.
fn finish_job(
    trigger: Trigger<Crafted>,
    rules: CampaignRules,
    clock: Res<Clock>,
    hero: Res<HeroState>,
    mut belongings: ResMut<Belongings>,
    mut inventory: ResMut<Inventory>,
    mut dice: ResMut<Dice>,
    mut commands: Commands,
) {
    let Crafted { item, slot } = *trigger;
    let seal = rules.loot.seals.ids_where(|seal| rules.shared[*seal.recipe].output == Thing::Item(item)).next();
    let serial = inventory[slot].piece().and_then(|piece| piece.serial);
    if let Some(seal) = seal
        && let Some(roll) = serial.and_then(|serial| belongings.rolls.get_mut(&serial))
    {
        roll.seal = Some(seal);
        commands.record(Event::Socketed { roll: roll.clone(), seal });
    } else if let Some(gear) = rules.loot.crafted_as(item) {
        let roll = ItemRoll::new(&rules.shared, &rules, &mut dice, gear, *rules.loot.crafted, hero.level);
        inventory.stow(slot, belongings.add(&rules, roll, clock.now()));
    }
}

fn forget_discarded(_: Trigger<Discarded>, inventory: Res<Inventory>, belongings: ResMut<Belongings>) {
    let held: Vec<_> = inventory.iter().filter_map(|(_, slot)| slot.piece()?.serial).collect();
    let Belongings { rolls, stash } = belongings.into_inner();
    rolls.retain(|serial, _| held.contains(serial) || stash.contains(serial));
}

/// Equips the item in `slot`, in place of any that is in the way.
pub(super) fn wear(world: &mut World, slot: SlotId) {
    let view = View::in_world(world);
    let UnitView { id: hero, health, .. } = view.me();
    let replaced = view.roll_in(slot).and_then(|roll| view.item_replaced_by(roll)).map(|(slot, _)| slot);
    let mut state = SharedState::of(world);
    if let Some(worn) = replaced {
        state.unequip(worn);
    }
    state.equip(slot, hero);
    state.set_wounds(hero, health.max() - health.current());
    keep_hp(world, health.current());
}

/// Changes the piece in `slot`, which may be worn.
pub(super) fn replace(world: &mut World, slot: SlotId, roll: ItemRoll) {
    let view = View::in_world(world);
    let hp = view.me().health.current();
    if let Some(serial) = view.game.slot(slot).piece().and_then(|piece| piece.serial) {
        world.resource_mut::<Belongings>().rolls.insert(serial, roll);
    }
    keep_hp(world, hp);
}

/// After a change of gear she has the `hp` that she had before it, as far as her new maximum allows.
pub(super) fn keep_hp(world: &mut World, hp: u32) {
    let view = View::in_world(world);
    if view.rules.is_corrected && view.me().is_alive() {
        run(world, sheet::update_base_hp);
        let UnitView { id: hero, health, .. } = View::in_world(world).me();
        SharedState::of(world).set_wounds(hero, health.max().saturating_sub(hp));
    }
}

pub(super) fn sell(world: &mut World, rules: &Campaign, slot: SlotId) {
    let serial = SharedState::of(world).take(slot).serial;
    if let Some(roll) = serial.and_then(|serial| world.resource_mut::<Belongings>().rolls.remove(&serial)) {
        let price = roll.price(rules);
        SharedState::of(world).change_stock(*rules.loot.coin, price.into(), "for a sale");
        world.commands().record(Event::Sold { roll, price });
    }
}

pub(super) fn stash(world: &mut World, slot: SlotId) {
    let serial = SharedState::of(world).take(slot).serial;
    world.resource_mut::<Belongings>().stash.extend(serial);
}

pub(super) fn retrieve(world: &mut World, rules: &Campaign, place: usize) {
    let now = Game::of(world).now();
    let slot = Game::of(world).empty_slot().expect("the order was checked");
    let mut belongings = world.resource_mut::<Belongings>();
    let serial = belongings.stash.remove(place);
    let piece = belongings.piece(rules, serial, now);
    world.resource_mut::<Inventory>().stow(slot, piece);
}
