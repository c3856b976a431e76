//! One turn of an enemy: it notices or loses the Diver, and then follows its behaviour.

use std::collections::BTreeMap;

use super::{Enemy, Event, GameMut, Means, View, moving::Steps};
use crate::{
    data::{Id, percent_of},
    games::depths::rules::{Cell, Does, When, tiles_between},
};

/// Takes one off the enemy's count, if it has one. Returns whether it had.
fn count_down(counts: &mut BTreeMap<Id<Enemy>, u32>, id: Id<Enemy>) -> bool {
    let left = counts.remove(&id).unwrap_or(0);
    counts.extend((left > 1).then(|| (id, left - 1)));
    left > 0
}

impl View<'_> {
    /// The steps from the Diver to the tiles about her, and to the enemy if it can notice her or keep track of her.
    fn scent(self, enemy: &Enemy, is_alert: bool) -> (Steps, Option<u32>) {
        let rules = self.rules;
        let at = self.state.at;
        let senses = rules[enemy.kind].senses;
        let patience = if is_alert { rules.enemies.patience.get() } else { 0 };
        let range = enemy.profile(rules).range;
        let range = self.hides_beyond(at).filter(|_| !senses).map_or(range, |steps| steps.min(range));
        let reach = range + patience;
        let is_invisible = !senses && self.under_way().is_some_and(|dive| dive.is_invisible(rules));
        if is_invisible || enemy.gap_to(rules, at) > reach.max(1) {
            return Default::default();
        }
        // One step further, so that there is somewhere to flee to.
        let steps = self.ground().steps_from([at], reach + 1, |cell| self.is_walkable(cell));
        let distance = steps.to_body(&rules[enemy.kind], enemy.at).filter(|&distance| distance <= reach.max(1));
        (steps, distance)
    }
}

impl GameMut<'_> {
    fn set_alert(&mut self, id: Id<Enemy>, is_alert: bool) {
        let enemy = self.enemy_mut(id);
        if std::mem::replace(&mut enemy.is_alert, is_alert) != is_alert {
            let enemy = enemy.who();
            self.tell(Event::AlertChanged { enemy, is_alert });
        }
    }

    /// Alerts each enemy that is near enough to keep track of the Diver.
    pub(super) fn make_noise(&mut self) {
        let hears = |enemy: &&Enemy| self.view().scent(enemy, true).1.is_some();
        for id in self.dive().floor.enemies.iter().filter(hears).map(|enemy| enemy.id).collect::<Vec<_>>() {
            self.set_alert(id, true);
        }
    }

    pub(super) fn act_as_enemy(&mut self, id: Id<Enemy>) {
        let from = self.enemy_mut(id).at;
        if !count_down(&mut self.dive_mut().tactics.stunned, id) && !self.go_on_with_special(id) {
            self.behave(id);
        }
        if self.dive().floor.enemies.iter().any(|enemy| enemy.id == id && enemy.at == from) {
            self.terrain_acts_on_enemy(id, false);
        }
    }

    fn behave(&mut self, id: Id<Enemy>) {
        let rules = self.rules;
        let enemy = *self.enemy_mut(id);
        let (steps, distance) = self.view().scent(&enemy, enemy.is_alert);
        self.set_alert(id, distance.is_some());

        let is_resting = count_down(&mut self.dive_mut().tactics.resting, id);
        let holds = |when: &When| match *when {
            When::Alert => distance.is_some(),
            When::Within(most) => distance.is_some_and(|distance| distance <= most.get()),
            When::Hurt(percent) => {
                u64::from(enemy.health) * 100 <= u64::from(enemy.profile(rules).stats.health) * u64::from(percent.get())
            }
        };
        let behaviour = rules[*rules[enemy.kind].behaviour].0.iter();
        for rule in behaviour.filter(|rule| rule.when.iter().all(holds) && !(is_resting && rule.rest.is_some())) {
            if rule.chance.is_none_or(|chance| self.dive_mut().dice.chance(chance.get()))
                && self.follow(enemy, &rule.does, &steps)
            {
                return self.dive_mut().tactics.resting.extend(rule.rest.map(|turns| (id, turns.get())));
            }
        }
    }

    /// Makes the enemy carry out `does`. Returns false if it cannot.
    fn follow(&mut self, enemy: Enemy, does: &Does, steps: &Steps) -> bool {
        let kind = &self.rules[enemy.kind];
        let her = self.state.at;
        let from = enemy.nearest_tile(self.rules, her);
        let distance = steps.to_body(kind, enemy.at);
        match *does {
            Does::Rest => true,
            Does::Roam => self.roam(enemy),
            Does::Block => self.block(enemy),
            Does::Flee => self.step_to_any(enemy, |at| distance.is_some() && steps.to_body(kind, at) > distance),
            _ if distance.is_none() => false,
            Does::Attack => distance == Some(1) && self.attack(enemy, Means::Blow),
            // A chaser that is stuck in a queue waits there, rather than wander off.
            Does::Chase => {
                self.chase(enemy.id, steps, 1);
                true
            }
            Does::Sprint(tiles) => {
                let has_run = distance > Some(2) && self.chase(enemy.id, steps, tiles.get());
                if has_run {
                    self.tell(Event::Sprinted { enemy: enemy.who(), from: enemy.at });
                }
                has_run
            }
            Does::Shoot(range) if tiles_between(from, her) <= range.get() && self.view().has_shot(from, her) => {
                self.tell(Event::Shot { kind: enemy.kind, from, to: her });
                self.attack(enemy, Means::Shot)
            }
            Does::Shoot(_) => false,
            Does::Special(ref special) => self.begin_special(enemy, **special),
        }
    }

    /// Always true, for [`Self::follow`].
    fn attack(&mut self, enemy: Enemy, with: Means) -> bool {
        let stats = enemy.profile(self.rules).stats;
        self.turn_enemy(enemy.id, self.state.at);
        let damage = self.strike_diver(enemy, stats.attack, with);
        let amount = percent_of(damage, self.rules[enemy.kind].drain_percent.get())
            .min(stats.health.saturating_sub(enemy.health));
        if amount > 0 {
            self.enemy_mut(enemy.id).health += amount;
            self.tell(Event::Drained { enemy: enemy.who(), at: enemy.at, amount });
        }
        true
    }

    pub(super) fn turn_enemy(&mut self, id: Id<Enemy>, towards: Cell) {
        let enemy = self.enemy_mut(id);
        if towards.x != enemy.at.x {
            enemy.faces_left = towards.x < enemy.at.x;
        }
    }
}
