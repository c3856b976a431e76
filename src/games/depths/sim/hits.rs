//! Damage, which is rolled the same way for both sides, and the XP and loot from a kill.

use std::ops::RangeInclusive;

use super::{Ending, Enemy, Event, GameMut, Means, Who, floor};
use crate::{
    data::{Id, percent_of},
    games::depths::rules::{Cell, Damage, PotionEffect, PotionId, Recharge},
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

pub(super) fn wound(health: &mut u32, damage: u32) -> Change<u32> {
    let before = *health;
    *health = before.saturating_sub(damage);
    Change { before, after: *health }
}

impl GameMut<'_> {
    /// The Diver's hit on the enemy that covers `at`, if there is one. It ends her invisibility.
    pub(super) fn strike_enemy(&mut self, at: Cell, attack: u32, with: Means) {
        let rules = self.rules;
        let Some(&Enemy { id, .. }) = self.view().enemy_at(at) else { return };
        self.enemy_mut(id).is_alert = true;
        self.hit_enemy(id, at, attack, Who::Diver, with);
        let is_veil =
            |&potion: &PotionId, _: &mut u32| matches!(rules[potion].effect, PotionEffect::Invisibility { .. });
        let invisibility_effects: Vec<_> = self.dive_mut().effects.extract_if(.., is_veil).collect();
        for (potion, _) in invisibility_effects {
            self.tell(Event::WoreOff(potion));
        }
        self.slay_if_dead(id);
    }

    pub(super) fn hit_enemy(&mut self, id: Id<Enemy>, at: Cell, attack: u32, by: Who, with: Means) {
        let rules = self.rules;
        let enemy = *self.enemy_mut(id);
        let defence = self.view().defence_against(&enemy, with);
        let (damage, is_critical) = rules.diver.damage.roll(&mut self.dive_mut().dice, attack, defence);
        let health = wound(&mut self.enemy_mut(id).health, damage);
        self.tell(Event::Struck { by, target: enemy.who(), at, with, damage, is_critical, health });
    }

    /// Whatever has killed the enemy, its XP and loot are the Diver's.
    pub(super) fn slay_if_dead(&mut self, id: Id<Enemy>) {
        let rules = self.rules;
        let dive = self.dive_mut();
        let Some(enemy) = dive.floor.enemies.extract_if(.., |enemy| enemy.id == id && enemy.health == 0).next() else {
            return;
        };
        dive.tactics.telegraphs.remove(&id);
        dive.tactics.stunned.remove(&id);
        dive.tactics.resting.remove(&id);
        let tier = dive.tier;
        let profile = enemy.profile(rules);
        let xp = if enemy.is_summoned() { 0 } else { profile.xp };
        dive.xp = dive.xp.saturating_add(xp);
        let chance = percent_of(profile.loot_chance, rules[tier].loot_percent.map_or(100, |share| share.get()));
        let drops = !enemy.is_summoned() && dive.dice.chance(chance);
        let loot = drops.then(|| floor::crystal(rules, tier, &mut dive.dice, profile.loot_draws));
        dive.floor.crystals.extend(loot.map(|good| (enemy.at, good)));
        self.recharge(|recharge| matches!(recharge, Recharge::Kills(_)) && !enemy.is_summoned());
        self.tell(Event::Killed { enemy: enemy.who(), at: enemy.at, xp, loot });
        if enemy.is_guardian() {
            self.tell(Event::Unsealed(tier));
        }
    }

    /// Returns the damage.
    pub(super) fn strike_diver(&mut self, enemy: Enemy, attack: u32, with: Means) -> u32 {
        let rules = self.rules;
        let at = self.state.at;
        let defence = self.view().stats().defence;
        let dive = self.dive_mut();
        let (damage, is_critical) = rules.diver.damage.roll(&mut dive.dice, attack, defence);
        let health = wound(&mut dive.health, damage);
        self.tell(Event::Struck { by: enemy.who(), target: Who::Diver, at, with, damage, is_critical, health });
        if health.after == 0 {
            self.end_dive(Ending::Fell(enemy.kind, enemy.level));
        }
        damage
    }

    /// Stuns add up. Each also breaks off the enemy's special attack.
    pub(super) fn stun(&mut self, id: Id<Enemy>, turns: u32) {
        let tactics = &mut self.dive_mut().tactics;
        tactics.telegraphs.remove(&id);
        *tactics.stunned.entry(id).or_default() += turns;
    }
}
