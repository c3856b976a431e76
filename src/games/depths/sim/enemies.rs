//! One turn of an enemy: it notices or loses the Diver, and then follows its behaviour.

use super::{Enemy, Event, GameMut};
use crate::games::depths::rules::{Cell, Direction, Does, Grid, When};

/// How many extra steps an enemy will take to path around other enemies.
const DETOUR: u32 = 8;

type Steps = Grid<Option<u32>>;

impl GameMut<'_> {
    pub(super) fn act_as_enemy(&mut self, index: usize) {
        let rules = self.rules;
        let view = self.view();
        let enemy = self.dive().floor.enemies[index];
        let profile = enemy.profile(rules);
        let reach = profile.range + if enemy.is_alert { rules.enemies.patience.get() } else { 0 };
        let could_notice =
            !self.dive().is_invisible(rules) && (enemy.at - view.state.at).abs().element_sum() as u32 <= reach.max(1);
        // One step further, so that there is somewhere to flee to.
        let steps = match could_notice {
            true => view.ground().steps_from([view.state.at], reach + 1, |cell| view.is_walkable(cell)),
            false => Steps::default(),
        };
        let distance = steps.get(enemy.at).filter(|&distance| distance <= reach.max(1));
        if distance.is_some() != enemy.is_alert {
            self.dive_mut().floor.enemies[index].is_alert = distance.is_some();
            self.tell(Event::AlertChanged { enemy: enemy.who(), is_alert: distance.is_some() });
        }

        let holds = |when: &When| match *when {
            When::Alert => distance.is_some(),
            When::Within(most) => distance.is_some_and(|distance| distance <= most.get()),
            When::Hurt(percent) => {
                u64::from(enemy.health) * 100 <= u64::from(profile.stats.health) * u64::from(percent.get())
            }
        };
        for rule in rules[*rules[enemy.kind].behaviour].0.iter().filter(|rule| rule.when.iter().all(holds)) {
            if rule.chance.is_none_or(|chance| self.dive_mut().dice.chance(chance.get()))
                && self.follow(index, rule.does, &steps)
            {
                return;
            }
        }
    }

    /// Makes the enemy carry out `does`. Returns false if it cannot.
    fn follow(&mut self, index: usize, does: Does, steps: &Steps) -> bool {
        let enemy = self.dive().floor.enemies[index];
        let free = self.free_beside(enemy);
        let distance = steps.get(enemy.at);
        let choices: Vec<_> = match does {
            Does::Rest => return true,
            Does::Attack if distance == Some(1) => {
                self.turn_enemy(index, self.state.at);
                self.strike_diver(enemy);
                return true;
            }
            Does::Attack => return false,
            // A chaser that is stuck in a queue waits there, rather than wander off.
            Does::Chase if distance.is_some() => match self.steps_towards_diver(enemy, steps, &free) {
                closer if closer.is_empty() => return true,
                closer => closer,
            },
            Does::Chase => return false,
            Does::Flee => free.into_iter().filter(|&cell| distance.is_some() && steps.get(cell) > distance).collect(),
            // Roaming enemies do not enter the first room, so it stays a safe place to arrive in and retreat to.
            Does::Roam => {
                let floor = &self.dive().floor;
                let may_enter = |&cell: &Cell| !floor.is_in_first_room(cell) || floor.is_in_first_room(enemy.at);
                free.into_iter().filter(may_enter).collect()
            }
        };
        let Some(to) = self.dive_mut().dice.one_of(choices) else { return false };
        self.turn_enemy(index, to);
        self.dive_mut().floor.enemies[index].at = to;
        true
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.view().is_walkable(cell) && cell != self.state.at && self.dive().enemy_at(cell).is_none()
    }

    fn free_beside(&self, enemy: Enemy) -> Vec<Cell> {
        Direction::around(enemy.at).into_iter().filter(|&cell| self.is_free(cell)).collect()
    }

    /// The cells of `free` that begin a shortest path to the Diver: around other enemies if possible, and otherwise
    /// ignoring them.
    fn steps_towards_diver(&self, enemy: Enemy, steps: &Steps, free: &[Cell]) -> Vec<Cell> {
        let limit = steps.get(enemy.at).unwrap_or(0) + DETOUR;
        let around =
            self.view().ground().steps_from([self.state.at], limit, |cell| cell == enemy.at || self.is_free(cell));
        let steps = if around.get(enemy.at).is_some() { &around } else { steps };
        free.iter()
            .copied()
            .filter(|&cell| steps.get(cell).is_some() && steps.get(cell) < steps.get(enemy.at))
            .collect()
    }

    fn turn_enemy(&mut self, index: usize, towards: Cell) {
        let enemy = &mut self.dive_mut().floor.enemies[index];
        if towards.x != enemy.at.x {
            enemy.faces_left = towards.x < enemy.at.x;
        }
    }
}
