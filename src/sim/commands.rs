//! How a system changes state that it does not own: it queues a command, and the owning mechanic carries it out.
//!
//! Commands run in order, and each one's consequences run before the next. So a chain of hits, knockbacks and dice
//! rolls unfolds exactly as if they were nested calls.

use bevy::{
    ecs::{prelude::*, world::Command},
    math::{Rect, Vec2},
};

use super::{
    Cause, Effect, Fact, Intent, QuestEvent, QuestId, UnitId, journal,
    mechanics::{
        effects::Apply,
        movement::{Maneuver, Motion, SetGround},
        quests::{Activate, CountOnce},
    },
    units::spawning::Despawn,
};

pub trait SimCommands {
    fn record(&mut self, fact: impl Into<Fact>);
    /// Applies an effect to a unit.
    fn apply(&mut self, effect: Effect, target: UnitId, cause: Cause);
    /// Applies effects that have no target, as a reward's. Those that act on a unit reach each of the player's.
    fn apply_all(&mut self, effects: &[Effect], cause: Cause);
    /// Replaces what a unit is doing, and forgets its route and its standing orders.
    fn instruct(&mut self, unit: UnitId, intent: Intent);
    fn face(&mut self, unit: UnitId, point: Vec2);
    /// Places a unit, alive and idle, on the free ground nearest to `at`.
    fn teleport(&mut self, unit: UnitId, at: Vec2, facing: Vec2);
    /// The opposite of spawning a [`NewUnit`](super::NewUnit).
    fn despawn_unit(&mut self, unit: UnitId);
    /// Confines all units to `bounds`, with `walls` as obstacles. `screens` stop sight and attacks. Snapshots do not
    /// store this.
    fn set_ground(&mut self, bounds: Rect, walls: Vec<Rect>, screens: Vec<Rect>);
    /// Accepts a Quest for the player, if it is still available.
    fn activate_quest(&mut self, quest: QuestId);
    /// Counts `event` for Quests, unless it has already happened.
    fn count_once(&mut self, event: QuestEvent);
}

impl SimCommands for Commands<'_, '_> {
    fn record(&mut self, fact: impl Into<Fact>) {
        self.queue(fact.into());
    }

    fn apply(&mut self, effect: Effect, target: UnitId, cause: Cause) {
        self.trigger(Apply { effect, target: Some(target), cause });
    }

    fn apply_all(&mut self, effects: &[Effect], cause: Cause) {
        for effect in effects {
            self.trigger(Apply { effect: effect.clone(), target: None, cause });
        }
    }

    fn instruct(&mut self, unit: UnitId, intent: Intent) {
        self.trigger(Maneuver(unit, Motion::Instruct(intent)));
    }

    fn face(&mut self, unit: UnitId, point: Vec2) {
        self.trigger(Maneuver(unit, Motion::Face(point)));
    }

    fn teleport(&mut self, unit: UnitId, at: Vec2, facing: Vec2) {
        self.trigger(Maneuver(unit, Motion::Teleport { at, facing }));
    }

    fn despawn_unit(&mut self, unit: UnitId) {
        self.trigger(Despawn(unit));
    }

    fn set_ground(&mut self, bounds: Rect, walls: Vec<Rect>, screens: Vec<Rect>) {
        self.trigger(SetGround { bounds, walls, screens });
    }

    fn activate_quest(&mut self, quest: QuestId) {
        self.trigger(Activate(quest));
    }

    fn count_once(&mut self, event: QuestEvent) {
        self.trigger(CountOnce(event));
    }
}

impl Command for Fact {
    fn apply(self, world: &mut World) {
        journal::record(world, self);
    }
}
