//! Learning abilities at the Workstation, and using them below. As with Potions, a use that would do nothing is refused.

use super::{Dive, Enemy, Event, GameMut, Means, View};
use crate::{
    data::percent_of,
    games::depths::rules::{AbilityEffect, AbilityId, Cell, Direction, Recharge, tiles_between},
    sim::Blocker,
};

impl<'w> View<'w> {
    pub fn abilities_to_learn(self) -> usize {
        let earned = self.rules.diver.ability_levels.iter().filter(|level| level.get() <= self.state.level).count();
        let has_more = self.rules.diver.abilities.ids().any(|ability| self.is_next_in_tree(ability));
        if has_more { earned.saturating_sub(self.state.learned.len()) } else { 0 }
    }

    /// The upgrade of `ability` that she has chosen, if any.
    pub fn chosen_upgrade(self, ability: AbilityId) -> Option<AbilityId> {
        self.rules.diver.upgrades_of(ability).find(|upgrade| self.state.learned.contains(upgrade))
    }

    /// What `ability` has become by her upgrades, if she has learned it.
    pub fn in_use(self, ability: AbilityId) -> Option<AbilityId> {
        let first = Some(ability).filter(|ability| self.state.learned.contains(ability));
        std::iter::successors(first, |&ability| self.chosen_upgrade(ability)).last()
    }

    /// The ability in use in each branch that she has begun.
    pub fn abilities(self) -> impl Iterator<Item = AbilityId> + use<'w> {
        self.rules.diver.branches().filter_map(move |root| self.in_use(root))
    }

    /// Whether the tree leads to `ability` next, whatever her level.
    pub fn is_next_in_tree(self, ability: AbilityId) -> bool {
        let follows = |before| self.in_use(before) == Some(before);
        !self.state.learned.contains(&ability) && self.rules[ability].after.as_deref().copied().is_none_or(follows)
    }

    pub(super) fn check_learn(self, ability: AbilityId) -> Result<(), Blocker> {
        let name = |ability: AbilityId| &self.rules[ability].name;
        let before = self.rules[ability].after.as_deref().copied();
        let (cause, remedy) = if self.state.learned.contains(&ability) {
            (format!("She knows {} already.", name(ability)), "Choose another ability.".into())
        } else if let Some(rival) = before.and_then(|before| self.chosen_upgrade(before)) {
            (format!("She has chosen {} instead.", name(rival)), "Choose another ability.".into())
        } else if let Some(before) = before.filter(|before| !self.state.learned.contains(before)) {
            (format!("{} is an upgrade of {}.", name(ability), name(before)), "Learn that first.".into())
        } else if self.abilities_to_learn() == 0 {
            let remedy = self
                .next_ability_level()
                .map_or("No level gives another.".into(), |level| format!("Reach level {level}."));
            ("She can learn no more yet.".into(), remedy)
        } else {
            return Ok(());
        };
        Err(Blocker::new(cause, remedy))
    }

    pub fn next_ability_level(self) -> Option<u32> {
        self.rules.diver.ability_levels.iter().map(|level| level.get()).filter(|&level| level > self.state.level).min()
    }

    pub(super) fn check_use(self, dive: &Dive, ability: AbilityId, at: Option<Cell>) -> Result<(), Blocker> {
        let Some(ability) = self.in_use(ability) else {
            let cause = format!("She has not learned {}.", self.rules[ability].name);
            return Err(Blocker::new(cause, "Abilities are learned at the Workstation."));
        };
        let rule = &self.rules[ability];
        if let Some(&left) = dive.tactics.recharging.get(&ability) {
            return Err(Blocker::new(
                format!("{} is not ready.", rule.name),
                format!("It needs {} more.", rule.recharge.words(left)),
            ));
        }
        match rule.effect {
            AbilityEffect::Shoot { range, .. } if self.target_of(ability, at).is_none() => {
                let cause = format!(
                    "{} within {} tiles with a clear line.",
                    if at.is_some() { "That is no enemy" } else { "No enemy is" },
                    range.get()
                );
                Err(Blocker::new(cause, "Step closer, or out from behind cover."))
            }
            AbilityEffect::Mend { .. } if dive.health >= self.stats().health => {
                Err(Blocker::new("She is unhurt.", "Keep it for later."))
            }
            _ => Ok(()),
        }
    }

    /// Each enemy that a shot of `ability` can hit, with the tile of its body that is aimed at.
    pub fn targets_of(self, ability: AbilityId) -> impl Iterator<Item = (&'w Enemy, Cell)> + use<'w> {
        let from = self.state.at;
        let range = if let AbilityEffect::Shoot { range, .. } = self.rules[ability].effect { range.get() } else { 0 };
        self.enemies_in_sight().filter_map(move |enemy| {
            let open = enemy.body(self.rules).filter(|&to| tiles_between(from, to) <= range && self.has_shot(from, to));
            Some((enemy, open.min_by_key(|to| to.distance_squared(from))?))
        })
    }

    /// The target of a shot that is aimed `at` a tile, or else the nearest, and of those the weakest.
    pub fn target_of(self, ability: AbilityId, at: Option<Cell>) -> Option<(&'w Enemy, Cell)> {
        let meant = self.targets_of(ability).filter(|(enemy, _)| at.is_none_or(|at| enemy.covers(self.rules, at)));
        meant.min_by_key(|(enemy, to)| (to.distance_squared(self.state.at), enemy.health))
    }

    pub fn defence_against(self, enemy: &Enemy, with: Means) -> u32 {
        let is_ignored = matches!(with, Means::Ability(ability) if matches!(self.rules[ability].effect, AbilityEffect::Shoot { ignores_defence: true, .. }));
        if is_ignored { 0 } else { enemy.profile(self.rules).stats.defence }
    }

    /// What the dash under way adds to her next blow.
    pub fn dash_bonus_percent(self) -> u32 {
        match self.under_way().and_then(|dive| dive.tactics.dash).map(|(ability, _)| &self.rules[ability].effect) {
            Some(AbilityEffect::Dash { bonus_percent, .. }) => bonus_percent.get(),
            _ => 0,
        }
    }

    /// The ability's tooltip, with exact values for the Diver's current stats.
    pub fn describe_ability(self, ability: AbilityId) -> String {
        let rule = &self.rules[ability];
        let stats = self.stats();
        let said = |count: u32, text: String| if count > 0 { text } else { String::new() };
        let does = match rule.effect {
            AbilityEffect::Dash { steps, bonus_percent } => {
                let bonus =
                    said(bonus_percent.get(), format!(" The blow that ends it does +{}%.", bonus_percent.get()));
                format!("Her next {} steps take no time, over any terrain.{bonus}", steps.get())
            }
            AbilityEffect::Shoot { range, attack_percent, radius, stuns, pushes, ignores_defence, .. } => {
                let [least, most] = self.rules.diver.damage.usual(percent_of(stats.attack, attack_percent.get()), 0);
                let side = 2 * radius.get() + 1;
                [
                    format!("{least}–{most} damage from {} tiles", range.get()),
                    said(radius.get(), format!(", to {side}×{side} tiles")),
                    said(ignores_defence.into(), ", through defence".into()),
                    said(stuns.get(), format!(". Stuns for {} turns", stuns.get())),
                    said(pushes.get(), format!(". Throws back {} tiles", pushes.get())),
                    ".".into(),
                ]
                .concat()
            }
            AbilityEffect::Mend { percent } => {
                format!("Heals {}: {}% of her health.", percent_of(stats.health, percent.get()), percent.get())
            }
        };
        let is_dash = matches!(rule.effect, AbilityEffect::Dash { .. });
        let free = if rule.is_free && !is_dash { " Takes no turn." } else { "" };
        format!("{does}{free} Back in {}.", rule.recharge.words(rule.recharge.count()))
    }
}

impl GameMut<'_> {
    pub(super) fn learn(&mut self, ability: AbilityId) {
        self.state.learned.insert(ability);
        self.tell(Event::Learned(ability));
    }

    pub(super) fn use_ability(&mut self, ability: AbilityId, at: Option<Cell>) {
        let ability = self.view().in_use(ability).expect("the order was checked");
        if self.rules[ability].is_free {
            self.take_effect(ability, at);
        } else {
            self.take_turn(|play| play.take_effect(ability, at));
        }
    }

    fn take_effect(&mut self, ability: AbilityId, at: Option<Cell>) {
        let rule = &self.rules[ability];
        let stats = self.view().stats();
        let from = self.state.at;
        let to = self.view().target_of(ability, at).map_or(from, |(_, to)| to);
        self.tell(Event::Used { ability, from, to });
        match rule.effect {
            AbilityEffect::Dash { steps, .. } => self.dive_mut().tactics.dash = Some((ability, steps.get())),
            AbilityEffect::Mend { percent } => self.heal(percent_of(stats.health, percent.get())),
            AbilityEffect::Shoot { attack_percent, radius, stuns, pushes, .. } => {
                self.state.facing = Direction::along(to - from);
                let caught = self.view().enemies_around(to, radius.get());
                for &cell in &caught {
                    self.strike_enemy(cell, percent_of(stats.attack, attack_percent.get()), Means::Ability(ability));
                }
                let survivors: Vec<_> =
                    caught.into_iter().filter_map(|cell| Some((self.view().enemy_at(cell)?.id, cell))).collect();
                for (id, cell) in survivors {
                    if stuns.get() > 0 {
                        self.stun(id, stuns.get());
                    }
                    self.push_enemy(id, Direction::along(cell - from), pushes.get());
                }
            }
        }
        self.dive_mut().tactics.recharging.insert(ability, rule.recharge.count());
    }

    /// Brings each ability whose recharge is of this kind one nearer to ready.
    pub(super) fn recharge(&mut self, is_of_kind: impl Fn(Recharge) -> bool) {
        let rules = self.rules;
        self.dive_mut().tactics.recharging.retain(|&ability, left| {
            *left -= u32::from(is_of_kind(rules[ability].recharge));
            *left > 0
        });
    }
}
