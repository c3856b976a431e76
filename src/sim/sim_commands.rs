//! What an extension's rules may do to the core's state. Each lever keeps the core's promises: bodies
//! never overlap, and a change is in the journal.

use bevy::{
    ecs::prelude::*,
    math::{Rect, Vec2},
};

use super::{
    BuildingId, Deed, Fact, Game, GoodId, Health, Hit, Intent, Journal, Life, PadId, Piece, QuestId, QuestState,
    RecipeId, Slot, SlotId, Stats, StockCause, UnitId, journal,
    mechanics::{
        combat::{Hits, Swing},
        inventory::{Inventory, equipment},
        movement,
        movement::{Route, navigation::Ground},
        production,
        production::{buildings, storage::MythicalStorage},
        quests::{Deeds, Quests},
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

    /// The facts since this was last asked.
    pub fn news(&mut self) -> Vec<Fact> {
        self.0.resource_mut::<Journal>().news()
    }

    pub fn forget_news(&mut self) {
        self.0.resource_mut::<Journal>().drain().for_each(drop);
    }

    pub fn set_clock(&mut self, now: Ticks) {
        self.0.insert_resource(Clock(now));
        self.0.resource_mut::<Journal>().set_time(now);
    }

    /// Confines everyone to a part of the map. No snapshot holds this.
    pub fn set_ground(&mut self, bounds: Rect, walls: &[Rect]) {
        let game = self.game();
        let standing = game.buildings().map(|building| building.area).filter(|area| bounds.contains(area.center()));
        let ground = Ground::walled(bounds, walls.iter().copied().chain(standing), game.rules.combat.body_radius);
        self.0.insert_resource(ground);
    }

    /// Sets a unit down, alive and idle, on the free ground nearest to `at`.
    pub fn put(&mut self, unit: UnitId, at: Vec2, facing: Vec2) {
        let (_, at) = movement::put_down(self.game(), vec![(unit, at)])[0];
        *unit_mut(self.0, unit) = Body::standing(at, facing);
        *unit_mut(self.0, unit) = Life::Alive;
        self.instruct(unit, Intent::Idle);
    }

    /// The same for one of the reserve, who comes with full HP.
    pub fn muster(&mut self, unit: UnitId, at: Vec2, facing: Vec2, hp: u32) {
        *unit_mut(self.0, unit) = Health::full(hp.max(1));
        *unit_mut(self.0, unit) = Swing::default();
        self.put(unit, at, facing);
    }

    pub fn withdraw(&mut self, unit: UnitId) {
        *unit_mut(self.0, unit) = Life::Away;
        unit_mut::<Body>(self.0, unit).stride = Vec2::ZERO;
        self.instruct(unit, Intent::Idle);
    }

    /// Moves it at once, past bodies but not through walls, as far along `by` as there is room.
    pub fn shove(&mut self, unit: UnitId, by: Vec2) {
        let (from, to) = (self.game().unit(unit).at, movement::farthest_room(self.game(), unit, by));
        if from != to {
            let mut body = unit_mut::<Body>(self.0, unit);
            (body.at, body.stride) = (to, Vec2::ZERO);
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

    /// In place of those of its kind. No snapshot holds these.
    pub fn set_stats(&mut self, unit: UnitId, stats: Stats) {
        *unit_mut(self.0, unit) = stats;
    }

    /// Takes the basic attacks of this tick, before they land.
    pub fn intercept(&mut self) -> Vec<Hit> {
        std::mem::take(&mut self.0.resource_mut::<Hits>().0)
    }

    /// It lands with the others, in [`Phase::Attacks`](super::Phase::Attacks).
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

    /// Leaves a living unit so far under its maximum HP, but alive.
    pub fn set_wounds(&mut self, unit: UnitId, damage: u32) {
        let mut health = unit_mut::<Health>(self.0, unit);
        let damage = damage.min(health.restore().after - 1);
        health.hurt(damage);
    }

    pub fn set_base_hp(&mut self, unit: UnitId, base: u32) {
        let rules = rules_of(self.0);
        unit_mut::<Health>(self.0, unit).rebase(&rules, base.max(1));
    }

    /// The caller has made sure that there is enough to take.
    pub fn change_stock(&mut self, good: GoodId, by: i64, cause: &'static str) {
        let (mut storage, cause) = (self.0.resource_mut::<MythicalStorage>(), StockCause::Other(cause));
        let change = if by < 0 { MythicalStorage::take } else { MythicalStorage::add };
        let fact = change(&mut storage, good, by.unsigned_abs(), cause);
        self.record(fact);
    }

    /// `slot` is empty, or holds a spare item that this replaces.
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

    /// Takes up a job whose inputs were committed in an earlier game.
    pub fn resume_job(&mut self, recipe: RecipeId, slot: Option<SlotId>, remaining: Ticks) {
        production::set_to_work(self.0, recipe, slot, remaining.max(Ticks(1)));
    }

    pub fn count(&mut self, deed: Deed) {
        self.0.resource_mut::<Deeds>().count(deed);
    }

    pub fn set_quest(&mut self, quest: QuestId, state: QuestState) {
        self.0.resource_mut::<Quests>().0[quest.index()] = state;
    }

    /// Every Quest is on offer again, and nothing has been done.
    pub fn forget_quests(&mut self) {
        self.0.insert_resource(Deeds::default());
        self.0.resource_mut::<Quests>().0.fill(QuestState::Available);
    }
}
