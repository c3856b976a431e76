//! The commands through which a game's own rules change the shared state. They keep units from overlapping, and record
//! heals, shoves, gear and stock changes in the journal.

use bevy::{
    ecs::prelude::*,
    math::{Rect, Vec2},
};

use super::{
    BuildingId, Fact, Game, GoodId, Health, Hit, Intent, Journal, Life, PadId, Piece, QuestEvent, QuestId, QuestState,
    RecipeId, Slot, SlotId, Stats, StockCause, UnitId, journal,
    mechanics::{
        combat::{AttackCooldown, Hits},
        inventory::{Inventory, equipment},
        movement,
        movement::{Route, navigation::Ground},
        production,
        production::{buildings, storage::MythicalStorage},
        quests::{QuestCounters, Quests},
    },
    schedule::Clock,
    units::{Body, rules_of, unit_mut},
};
use crate::data::Ticks;

pub struct SimCommands<'w>(&'w mut World);

impl<'w> SimCommands<'w> {
    pub fn of(world: &'w mut World) -> Self {
        Self(world)
    }

    pub fn game(&self) -> Game<'_> {
        Game::of(self.0)
    }

    pub fn record(&mut self, fact: Fact) {
        journal::record(self.0, fact);
    }

    /// The facts recorded since the last call.
    pub fn unread_facts(&mut self) -> Vec<Fact> {
        self.0.resource_mut::<Journal>().unread_facts()
    }

    pub fn clear_journal(&mut self) {
        self.0.resource_mut::<Journal>().drain().for_each(drop);
    }

    pub fn set_clock(&mut self, now: Ticks) {
        self.0.insert_resource(Clock(now));
        self.0.resource_mut::<Journal>().set_time(now);
    }

    /// Confines all units to `bounds`, with `walls` as obstacles. Snapshots do not store this.
    pub fn set_ground(&mut self, bounds: Rect, walls: &[Rect]) {
        let game = self.game();
        let standing = game.buildings().map(|building| building.area).filter(|area| bounds.contains(area.center()));
        let ground = Ground::walled(bounds, walls.iter().copied().chain(standing), game.rules.combat.body_radius);
        self.0.insert_resource(ground);
    }

    /// Places a unit, alive and idle, on the free ground nearest to `at`.
    pub fn put(&mut self, unit: UnitId, at: Vec2, facing: Vec2) {
        let (_, at) = movement::put_down(self.game(), vec![(unit, at)])[0];
        *unit_mut(self.0, unit) = Body::standing(at, facing);
        *unit_mut(self.0, unit) = Life::Alive;
        self.instruct(unit, Intent::Idle);
    }

    /// Spawns a reserve unit as [`Self::put`] does, at full health with `hp` as its base HP.
    pub fn spawn_reserve(&mut self, unit: UnitId, at: Vec2, facing: Vec2, hp: u32) {
        *unit_mut(self.0, unit) = Health::full(hp.max(1));
        *unit_mut(self.0, unit) = AttackCooldown::default();
        self.put(unit, at, facing);
    }

    pub fn withdraw(&mut self, unit: UnitId) {
        *unit_mut(self.0, unit) = Life::Away;
        unit_mut::<Body>(self.0, unit).stride = Vec2::ZERO;
        self.instruct(unit, Intent::Idle);
    }

    /// Moves `unit` instantly, as far along `by` as there is room. It passes through units but not through walls.
    pub fn shove(&mut self, unit: UnitId, by: Vec2) {
        let from = self.game().unit(unit).at;
        let to = movement::farthest_room(self.game(), unit, by);
        if from != to {
            let mut body = unit_mut::<Body>(self.0, unit);
            body.at = to;
            body.stride = Vec2::ZERO;
            self.record(Fact::Shoved { unit, by: to - from });
        }
    }

    pub fn face(&mut self, unit: UnitId, point: Vec2) {
        let mut body = unit_mut::<Body>(self.0, unit);
        body.facing = body.facing_towards(point);
    }

    pub fn instruct(&mut self, unit: UnitId, intent: Intent) {
        *unit_mut(self.0, unit) = intent;
        *unit_mut(self.0, unit) = Route::default();
    }

    /// Overrides the stats that `unit` gets from its kind. Snapshots do not store the override.
    pub fn set_stats(&mut self, unit: UnitId, stats: Stats) {
        *unit_mut(self.0, unit) = stats;
    }

    /// Removes and returns this tick's queued hits, such as basic attacks, before they deal damage.
    pub fn intercept(&mut self) -> Vec<Hit> {
        std::mem::take(&mut self.0.resource_mut::<Hits>().0)
    }

    /// Queues a hit, which deals its damage with the others in [`Phase::Attacks`](super::Phase::Attacks).
    pub fn hit(&mut self, attacker: UnitId, target: UnitId, damage: u32) {
        self.0.resource_mut::<Hits>().0.push(Hit { attacker, target, skill: None, damage });
    }

    pub fn heal(&mut self, unit: UnitId, amount: u32) {
        if self.game().life(unit).is_alive() {
            let hp = unit_mut::<Health>(self.0, unit).heal(amount);
            if hp.before != hp.after {
                self.record(Fact::Healed { unit, hp });
            }
        }
    }

    /// Sets a living unit's HP to `damage` below its maximum, but at least 1.
    pub fn set_wounds(&mut self, unit: UnitId, damage: u32) {
        let mut health = unit_mut::<Health>(self.0, unit);
        let damage = damage.min(health.restore().after - 1);
        health.hurt(damage);
    }

    pub fn set_base_hp(&mut self, unit: UnitId, base: u32) {
        let rules = rules_of(self.0);
        unit_mut::<Health>(self.0, unit).rebase(&rules, base.max(1));
    }

    /// Adds `by` to a good in Storage. If `by` is negative, the caller must have checked that there is enough.
    pub fn change_stock(&mut self, good: GoodId, by: i64, cause: &'static str) {
        let mut storage = self.0.resource_mut::<MythicalStorage>();
        let cause = StockCause::Other(cause);
        let change = if by < 0 { MythicalStorage::take } else { MythicalStorage::add };
        let fact = change(&mut storage, good, by.unsigned_abs(), cause);
        self.record(fact);
    }

    /// Puts `piece` in `slot`, which must be empty or hold an unequipped item to overwrite.
    pub fn stow(&mut self, slot: SlotId, piece: Piece) {
        self.0.resource_mut::<Inventory>()[slot] = Slot::Occupied(piece);
    }

    pub fn take(&mut self, slot: SlotId) -> Piece {
        self.0.resource_mut::<Inventory>().take(slot)
    }

    pub fn equip(&mut self, slot: SlotId, unit: UnitId) {
        equipment::equip(self.0, slot, unit);
    }

    pub fn unequip(&mut self, slot: SlotId) {
        equipment::unequip(self.0, slot);
    }

    pub fn place(&mut self, building: BuildingId, pad: PadId) {
        buildings::raise(self.0, building, pad);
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
