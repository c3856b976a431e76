//! Direct changes to the shared state, for a game that is carrying out one of its own orders or loading a save.
//! A system uses [`SimCommands`](super::SimCommands) instead.

use bevy::ecs::prelude::*;

use super::{
    BuildingId, Fact, Game, GoodId, Health, ItemInstance, Journal, PadId, QuestEvent, QuestId, QuestState, RecipeId,
    SlotId, StockCause, UnitId, journal,
    mechanics::{
        combat::AttackCooldown,
        inventory::{Inventory, equipment},
        production,
        production::{buildings, storage::MythicalStorage},
        quests::{QuestCounters, Quests},
    },
    schedule::Clock,
    units::unit_mut,
};
use crate::data::Ticks;

pub struct SharedState<'w>(&'w mut World);

impl<'w> SharedState<'w> {
    pub fn of(world: &'w mut World) -> Self {
        Self(world)
    }

    pub fn game(&self) -> Game<'_> {
        Game::of(self.0)
    }

    pub fn record(&mut self, fact: Fact) {
        journal::record(self.0, fact);
    }

    pub fn clear_journal(&mut self) {
        self.0.resource_mut::<Journal>().drain().for_each(drop);
    }

    pub fn set_clock(&mut self, now: Ticks) {
        self.0.insert_resource(Clock(now));
        self.0.resource_mut::<Journal>().set_time(now);
    }

    /// Sets a living unit's HP to `damage` below its maximum, but at least 1.
    pub fn set_wounds(&mut self, unit: UnitId, damage: u32) {
        let mut health = unit_mut::<Health>(self.0, unit);
        let damage = damage.min(health.restore().after - 1);
        health.hurt(damage);
    }

    /// Holds a unit's next basic attack back, after one that the game has made for it.
    pub fn delay_attack(&mut self, unit: UnitId, until: Ticks) {
        unit_mut::<AttackCooldown>(self.0, unit).ready_at = until;
    }

    /// Adds `by` to a good in Storage. If `by` is negative, the caller must have checked that there is enough.
    pub fn change_stock(&mut self, good: GoodId, by: i64, cause: &'static str) {
        let mut storage = self.0.resource_mut::<MythicalStorage>();
        let cause = StockCause::Other(cause);
        let change = if by < 0 { MythicalStorage::take } else { MythicalStorage::add };
        let fact = change(&mut storage, good, by.unsigned_abs(), cause);
        self.record(fact);
    }

    pub fn stow(&mut self, slot: SlotId, piece: ItemInstance) {
        self.0.resource_mut::<Inventory>().stow(slot, piece);
    }

    pub fn take(&mut self, slot: SlotId) -> ItemInstance {
        self.0.resource_mut::<Inventory>().take(slot)
    }

    pub fn equip(&mut self, slot: SlotId, unit: UnitId) {
        equipment::equip(self.0, slot, unit);
    }

    pub fn unequip(&mut self, slot: SlotId) {
        equipment::unequip(self.0, slot);
    }

    pub fn place(&mut self, building: BuildingId, pad: PadId) {
        buildings::put_on_pad(self.0, building, pad);
    }

    /// Starts a Recipe that makes a good. The caller must have checked that it can start.
    pub fn start_job(&mut self, recipe: RecipeId) {
        production::start(self.0, recipe, None);
    }

    /// Resumes a job whose inputs were already paid in an earlier session.
    pub fn resume_job(&mut self, recipe: RecipeId, slot: Option<SlotId>, remaining: Ticks) {
        production::set_to_work(self.0, recipe, slot, remaining.max(Ticks(1)));
    }

    pub fn count(&mut self, event: QuestEvent) {
        self.0.resource_mut::<QuestCounters>().count(event);
    }

    pub fn set_quest(&mut self, quest: QuestId, state: QuestState) {
        self.0.resource_mut::<Quests>().0[quest.index()] = state;
    }

    /// Makes every Quest available again, and clears the counters that Quests read.
    pub fn forget_quests(&mut self) {
        self.0.insert_resource(QuestCounters::default());
        self.0.resource_mut::<Quests>().0.fill(QuestState::Available);
    }
}
