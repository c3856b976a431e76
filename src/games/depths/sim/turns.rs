//! Turn order. Actors act one at a time, each on the floor as the last one left it, so no two can step onto one tile.
//! Each action delays its actor's next by a full [`pause`], so none acts too often.

use super::{Event, GameMut};
use crate::games::depths::rules::Direction;

/// An actor with speed N acts N times in a round of this length. Every speed up to 22 divides it.
const ROUND: u64 = 232_792_560;

/// The time between an actor's turns. It is rounded up, so a speed that does not divide `ROUND` gains nothing.
fn turn_interval(speed: u32) -> u64 {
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
        act(self);
        self.look_around();
        self.dive_mut().ready_at += turn_interval(self.view().stats().speed);
        while let Some(index) = self.next_enemy() {
            let speed = self.dive().floor.enemies[index].profile(self.rules).stats.speed;
            self.dive_mut().floor.enemies[index].ready_at += turn_interval(speed);
            self.act_as_enemy(index);
        }
        let over: Vec<_> = self.dive_mut().effects.extract_if(.., |_, turns| *turns == 0).collect();
        for (potion, _) in over {
            self.tell(Event::WoreOff(potion));
        }
        let most = self.view().stats().health;
        self.dive_mut().health = self.dive().health.min(most);
    }

    fn next_enemy(&self) -> Option<usize> {
        let dive = self.view().under_way()?;
        let due = dive.floor.enemies.iter().enumerate().filter(|(_, enemy)| enemy.ready_at < dive.ready_at);
        due.min_by_key(|(_, enemy)| enemy.ready_at).map(|(index, _)| index)
    }

    pub(super) fn step(&mut self, way: Direction) {
        self.state.facing = way;
        let to = self.state.at + way.step();
        let attack = self.view().stats().attack;
        let dive = self.dive_mut();
        if dive.enemy_at(to).is_some() {
            self.strike_enemy(to, attack, None);
        } else if let Some(index) = dive.floor.crystals.iter().position(|&(at, _)| at == to) {
            let (at, good) = dive.floor.crystals.remove(index);
            *dive.haul.entry(good).or_default() += 1;
            self.tell(Event::Collected { good, at });
        } else {
            self.state.at = to;
            if to == self.dive().floor.stairs {
                self.reach_stairs();
            }
        }
    }
}
