//! Turn order. Actors act one at a time, each on the floor as the last one left it, so no two can step onto one tile.
//! Each action delays its actor's next by a full [`turn_interval`], so none acts too often.

use super::{Enemy, Event, GameMut, Means};
use crate::{
    data::{Id, percent_of},
    games::depths::rules::{Cell, Direction, Recharge},
    sim::GoodId,
};

/// An actor with speed N acts N times in a round of this length. Every speed up to 22 divides it.
const ROUND: u64 = 232_792_560;

/// The time between an actor's turns. It is rounded up, so a speed that does not divide `ROUND` gains nothing.
pub(super) fn turn_interval(speed: u32) -> u64 {
    ROUND.div_ceil(speed.into())
}

impl GameMut<'_> {
    /// Runs the Diver's action, and then every enemy turn due before the Diver's next. The Diver wins ties.
    pub(super) fn take_turn(&mut self, act: impl FnOnce(&mut Self)) {
        let dive = self.dive_mut();
        dive.turns = dive.turns.saturating_add(1);
        for turns in dive.effects.values_mut() {
            *turns -= 1;
        }
        self.recharge(|recharge| matches!(recharge, Recharge::Turns(_)));
        self.dive_mut().tactics.dash = None;
        let from = self.state.at;
        act(self);
        self.terrain_acts_on_diver(self.state.at != from);
        self.look_around();
        self.dive_mut().ready_at += turn_interval(self.view().stats().speed);
        while let Some(id) = self.next_enemy() {
            self.delay_enemy(id, 1);
            self.act_as_enemy(id);
        }
        let over: Vec<_> = self.dive_mut().effects.extract_if(.., |_, turns| *turns == 0).collect();
        for (potion, _) in over {
            self.tell(Event::WoreOff(potion));
        }
        let most = self.view().stats().health;
        self.dive_mut().health = self.dive().health.min(most);
    }

    fn next_enemy(&self) -> Option<Id<Enemy>> {
        let dive = self.view().under_way()?;
        let due = dive.floor.enemies.iter().filter(|enemy| enemy.ready_at < dive.ready_at);
        due.min_by_key(|enemy| enemy.ready_at).map(|enemy| enemy.id)
    }

    pub(super) fn delay_enemy(&mut self, id: Id<Enemy>, turns: u32) {
        let rules = self.rules;
        let enemy = self.enemy_mut(id);
        enemy.ready_at += turn_interval(enemy.profile(rules).stats.speed) * u64::from(turns);
    }

    pub(super) fn step(&mut self, way: Direction) {
        self.state.facing = way;
        let to = self.state.at + way.step();
        let view = self.view();
        if view.enemy_at(to).is_some() {
            let attack = percent_of(view.stats().attack, 100 + view.dash_bonus_percent());
            self.take_turn(|play| play.strike_enemy(to, attack, Means::Blow));
        } else if view.breakable_at(to).is_some() {
            self.take_turn(|play| play.crack(to));
        } else if let Some(index) = self.dive().floor.crystals.iter().position(|&(at, _)| at == to) {
            self.take_turn(|play| {
                let (at, good) = play.dive_mut().floor.crystals.remove(index);
                play.collect(good, at);
            });
        } else if let Some((ability, steps)) = self.dive().tactics.dash {
            self.dive_mut().tactics.dash = (steps > 1).then_some((ability, steps - 1));
            self.walk_onto(to);
            self.look_around();
        } else {
            self.take_turn(|play| play.walk_onto(to));
        }
    }

    fn walk_onto(&mut self, cell: Cell) {
        self.state.at = cell;
        if cell == self.dive().floor.stairs {
            self.reach_stairs();
        }
    }

    pub(super) fn collect(&mut self, good: GoodId, at: Cell) {
        *self.dive_mut().haul.entry(good).or_default() += 1;
        self.tell(Event::Collected { good, at });
    }
}
