//! What each Potion does. A Potion that would have no effect is refused, so a misclick does not waste it.

use super::{Dive, Event, GameMut, Means, View};
use crate::{
    data::percent_of,
    games::depths::rules::{Cell, PotionEffect, PotionId, Stat, tiles_between},
    sim::{Blocker, Change},
};

impl View<'_> {
    pub(super) fn check_drink(self, dive: &Dive, potion: PotionId) -> Result<(), Blocker> {
        let (cause, remedy) = match self.rules[potion].effect {
            _ if dive.belt[potion.index()] == 0 => {
                (format!("She has no {} with her.", self.potion_name(potion)), "Pack one before the next dive.")
            }
            PotionEffect::Heal { .. } if dive.health >= self.stats().health => {
                ("She is unhurt.".into(), "Keep it for later.")
            }
            PotionEffect::Thunderbolt { radius, .. } if self.enemies_around(self.state.at, radius.get()).is_empty() => {
                (format!("No enemy is within {} tiles.", radius.get()), "Let them come closer.")
            }
            PotionEffect::Recharge if dive.tactics.recharging.is_empty() => {
                ("Every ability is ready.".into(), "Keep it for later.")
            }
            PotionEffect::Stun { .. } if self.enemies_in_sight().next().is_none() => {
                ("No enemy is in sight.".into(), "Keep it for later.")
            }
            _ => return Ok(()),
        };
        Err(Blocker::new(cause, remedy))
    }

    /// The nearest tile of each visible enemy in a square around `centre`.
    pub fn enemies_around(self, centre: Cell, radius: u32) -> Vec<Cell> {
        let places = self.enemies_in_sight().map(|enemy| enemy.nearest_tile(self.rules, centre));
        places.filter(|&at| tiles_between(at, centre) <= radius).collect()
    }

    /// The Potion's tooltip, with exact values for the Diver's current stats.
    pub fn describe(self, potion: PotionId) -> String {
        let stats = self.stats();
        let diver = &self.rules.diver;
        match self.rules[potion].effect {
            PotionEffect::Heal { percent } => {
                format!("Heals {}: {}% of her health.", percent_of(stats.health, percent.get()), percent.get())
            }
            PotionEffect::Raise { stat, by, turns } => {
                format!("+{} {} for {} turns.", by.get(), diver.stats[stat].name, turns.get())
            }
            PotionEffect::Invisibility { turns } => format!("Unseen for {} turns, or until she attacks.", turns.get()),
            PotionEffect::Thunderbolt { radius, attack_percent } => {
                let [least, most] = diver.damage.usual(percent_of(stats.attack, attack_percent.get()), 0);
                format!("{least}–{most} damage to each enemy within {} tiles.", radius.get())
            }
            PotionEffect::Teleport { .. } => "Takes her to a place far from every enemy.".into(),
            PotionEffect::Recharge => "Makes every ability ready at once.".into(),
            PotionEffect::Stun { turns } => format!("Each enemy in sight loses {} of its turns.", turns.get()),
        }
    }
}

impl GameMut<'_> {
    pub(super) fn drink(&mut self, potion: PotionId) {
        let stats = self.view().stats();
        let at = self.state.at;
        self.dive_mut().belt[potion.index()] -= 1;
        self.tell(Event::Drank { potion, at });
        match self.rules[potion].effect {
            PotionEffect::Heal { percent } => self.heal(percent_of(stats.health, percent.get())),
            PotionEffect::Raise { stat, by, turns } => {
                if self.prolong(potion, turns.get()) && stat == Stat::Health {
                    self.heal(by.get());
                }
            }
            PotionEffect::Invisibility { turns } => _ = self.prolong(potion, turns.get()),
            PotionEffect::Thunderbolt { radius, attack_percent } => {
                for target in self.view().enemies_around(at, radius.get()) {
                    self.strike_enemy(target, percent_of(stats.attack, attack_percent.get()), Means::Potion(potion));
                }
            }
            PotionEffect::Teleport { clearance } => self.teleport(clearance.get()),
            PotionEffect::Recharge => self.dive_mut().tactics.recharging.clear(),
            PotionEffect::Stun { turns } => {
                for id in self.view().enemies_in_sight().map(|enemy| enemy.id).collect::<Vec<_>>() {
                    self.stun(id, turns.get());
                }
            }
        }
    }

    pub(super) fn heal(&mut self, amount: u32) {
        let before = self.dive().health;
        let after = (before + amount).min(self.view().stats().health);
        self.dive_mut().health = after;
        self.tell(Event::Healed(Change { before, after }));
    }

    /// Adds `turns` to the Potion's effect: a second dose stacks duration, not strength. Returns true if the effect was
    /// not already active.
    fn prolong(&mut self, potion: PotionId, turns: u32) -> bool {
        let effects = &mut self.dive_mut().effects;
        effects.insert(potion, turns + effects.get(&potion).unwrap_or(&0)).is_none()
    }

    fn teleport(&mut self, clearance: u32) {
        let view = self.view();
        let dive = self.dive();
        let actors = dive.floor.enemies.iter().flat_map(|enemy| enemy.body(self.rules)).chain([self.state.at]);
        let steps = view.ground().steps_from(actors, u32::MAX, |cell| view.is_walkable(cell));
        let bare = || steps.cells().filter(|&cell| cell != dive.floor.stairs && dive.crystal_at(cell).is_none());
        let enough = bare().filter_map(|cell| steps.get(cell)).max().unwrap_or(0).min(clearance).max(1);
        let choices: Vec<_> = bare().filter(|&cell| steps.get(cell) >= Some(enough)).collect();
        self.state.at = self.dive_mut().dice.one_of(choices).unwrap_or(self.state.at);
    }
}
