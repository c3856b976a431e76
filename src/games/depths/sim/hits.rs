//! Damage, which is rolled the same way for both sides, and the XP and loot from a kill.

use std::ops::RangeInclusive;

use super::{Ending, Enemy, Event, GameMut, Who, floor};
use crate::{
    data::percent_of,
    games::depths::rules::{Cell, Damage, PotionEffect, PotionId},
    sim::{Change, Dice},
};

impl Damage {
    /// The range of a damage roll, before critical hits and defence. The roll is uniform.
    pub fn spread_of(&self, attack: u32) -> RangeInclusive<u32> {
        let spread = percent_of(attack, self.spread_percent.get());
        attack - spread..=attack + spread
    }

    fn dealt(&self, force: u32, defence: u32) -> u32 {
        force.saturating_sub(defence).max(self.least.get())
    }

    /// The minimum and maximum damage of a non-critical hit.
    pub fn usual(&self, attack: u32, defence: u32) -> [u32; 2] {
        <[_; 2]>::from(self.spread_of(attack).into_inner()).map(|force| self.dealt(force, defence))
    }

    /// The damage, and whether it is critical.
    fn roll(&self, dice: &mut Dice, attack: u32, defence: u32) -> (u32, bool) {
        let (least, most) = self.spread_of(attack).into_inner();
        let force = least + dice.below(most - least + 1);
        let is_critical = dice.chance(self.critical_chance.get());
        (
            self.dealt(if is_critical { percent_of(force, self.critical_percent.get()) } else { force }, defence),
            is_critical,
        )
    }
}

fn wound(health: &mut u32, damage: u32) -> Change<u32> {
    let before = *health;
    *health = before.saturating_sub(damage);
    Change { before, after: *health }
}

impl GameMut<'_> {
    pub(super) fn strike_enemy(&mut self, at: Cell, attack: u32, with: Option<PotionId>) {
        let rules = self.rules;
        let dive = self.dive_mut();
        let Some(index) = dive.floor.enemies.iter().position(|enemy| enemy.at == at) else { return };
        let enemy = &mut dive.floor.enemies[index];
        let (damage, is_critical) = rules.diver.damage.roll(&mut dive.dice, attack, enemy.profile(rules).stats.defence);
        let health = wound(&mut enemy.health, damage);
        let target = enemy.who();
        enemy.is_alert = true;
        let is_veil =
            |&potion: &PotionId, _: &mut u32| matches!(rules[potion].effect, PotionEffect::Invisibility { .. });
        let invisibility_effects: Vec<_> = dive.effects.extract_if(.., is_veil).collect();
        self.tell(Event::Struck { by: Who::Diver, target, at, with, damage, is_critical, health });
        for (potion, _) in invisibility_effects {
            self.tell(Event::WoreOff(potion));
        }
        if health.after == 0 {
            self.slay(index);
        }
    }

    fn slay(&mut self, index: usize) {
        let rules = self.rules;
        let dive = self.dive_mut();
        let enemy = dive.floor.enemies.remove(index);
        let profile = enemy.profile(rules);
        dive.xp = dive.xp.saturating_add(profile.xp);
        let drops = dive.dice.chance(profile.loot_chance);
        let loot = drops.then(|| floor::crystal(rules, dive.tier, &mut dive.dice, profile.loot_draws));
        dive.floor.crystals.extend(loot.map(|good| (enemy.at, good)));
        self.tell(Event::Killed { enemy: enemy.who(), at: enemy.at, xp: profile.xp, loot });
    }

    pub(super) fn strike_diver(&mut self, enemy: Enemy) {
        let rules = self.rules;
        let at = self.state.at;
        let defence = self.view().stats().defence;
        let dive = self.dive_mut();
        let (damage, is_critical) = rules.diver.damage.roll(&mut dive.dice, enemy.profile(rules).stats.attack, defence);
        let health = wound(&mut dive.health, damage);
        self.tell(Event::Struck { by: enemy.who(), target: Who::Diver, at, with: None, damage, is_critical, health });
        if health.after == 0 {
            self.end_dive(Ending::Fell(enemy.kind, enemy.level));
        }
    }
}
