//! Status effects on any unit: burning, chilled, rooted and the like.

use serde::{Deserialize, Serialize};

use super::{Event, HitTag, Play, View};
use crate::{
    data::{TICKS_PER_SECOND, Ticks},
    games::campaign::rules::{Effect, Element, StatusId, share},
    sim::UnitId,
};

/// However strong a status is, it slows or weakens by no more than this many percent.
const MOST_HINDRANCE: u32 = 80;

/// A unit has each status once at most; a new one replaces the old.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ActiveStatus {
    pub unit: UnitId,
    pub status: StatusId,
    pub until: Ticks,
    by: UnitId,
    /// The damage of the hit that applied the status. Damage over time is a share of this.
    damage: u32,
    strength_percent: u32,
}

/// The combined effect of one unit's statuses. The numbers are percentages.
#[derive(Default)]
pub(super) struct StatusTotals {
    pub(super) is_stunned: bool,
    pub(super) is_rooted: bool,
    slow: u32,
    pub(super) brittle: u32,
    pub(super) weakness: u32,
}

impl StatusTotals {
    /// The percentage of its normal speed that the unit keeps.
    pub(super) fn pace(&self) -> u32 {
        if self.is_stunned || self.is_rooted { 0 } else { 100 - self.slow }
    }
}

impl View<'_> {
    pub(super) fn status_totals(self, unit: UnitId) -> StatusTotals {
        let mut status_totals = StatusTotals::default();
        for affliction in self.state.afflictions.iter().filter(|affliction| affliction.unit == unit) {
            let status = &self.rules[affliction.status];
            let scaled = |percent| share(percent, affliction.strength_percent);
            status_totals.brittle += scaled(status.brittle_percent.get());
            status_totals.weakness =
                status_totals.weakness.max(scaled(status.weaken_percent.get()).min(MOST_HINDRANCE));
            if self.state.foes.get(&unit).is_none_or(|foe| !self.rules[foe.spec.foe].great) {
                status_totals.is_stunned |= status.stuns;
                status_totals.is_rooted |= status.roots;
                status_totals.slow = status_totals.slow.max(scaled(status.slow_percent.get()).min(MOST_HINDRANCE));
            }
        }
        status_totals
    }
}

impl Play<'_> {
    /// Applies the hero's status to `target` and, by chance, to a neighbour. Gives the hero any healing or shield.
    pub(super) fn leave_status(&mut self, target: UnitId, id: StatusId, damage: u32) {
        let view = self.view();
        let status = &self.rules[id];
        let combat = &self.rules.hero.combat;
        let sheet = view.sheet();
        let strength = 100 + sheet[Effect::Intensity];
        let lasts = sheet.longer(status.seconds, Effect::Duration);
        let shield = share(damage, sheet.more(share(status.shield_percent.get(), strength), Effect::Shield));
        let neighbour = view.foes_near(self.at(target), combat.leap.get(), target).first().copied();
        let chance = sheet[Effect::Spread];
        for unit in [target].into_iter().chain(neighbour.filter(|_| self.state.dice.chance(chance))) {
            self.afflict(self.unit, unit, id, damage, strength, lasts);
        }
        self.core.heal(self.unit, share(damage, share(status.heal_percent.get(), strength)));
        if shield > 0 {
            self.raise_shield(shield);
            self.cleanse(self.unit);
        }
    }

    pub(super) fn afflict(
        &mut self,
        by: UnitId,
        unit: UnitId,
        status: StatusId,
        damage: u32,
        strength_percent: u32,
        lasts: Ticks,
    ) {
        let had = self.state.afflictions.extract_if(.., |old| (old.unit, old.status) == (unit, status)).count() > 0;
        self.state.afflictions.push(ActiveStatus {
            unit,
            status,
            until: self.now + lasts,
            by,
            damage,
            strength_percent,
        });
        if !had {
            self.tell(Event::Afflicted { unit, status });
        }
    }

    pub(super) fn cleanse(&mut self, unit: UnitId) {
        self.state.afflictions.retain(|affliction| affliction.unit != unit);
    }

    /// Shields do not stack; the hero keeps the larger one.
    pub(super) fn raise_shield(&mut self, amount: u32) {
        let lasts = self.view().sheet().longer(self.rules.hero.combat.shield, Effect::Duration);
        let shield = &mut self.state.hero.shield;
        if shield.is_none_or(|(old, _)| old <= amount) {
            *shield = Some((amount, self.now + lasts));
        }
    }

    /// Deals damage over time, and removes expired statuses. The damage lands on each whole second of the game clock,
    /// so reapplying a status never delays it.
    pub(super) fn run_statuses(&mut self) {
        if self.now.0.is_multiple_of(TICKS_PER_SECOND) {
            for ActiveStatus { unit, status, by, damage, strength_percent, .. } in self.state.afflictions.clone() {
                let damage = share(damage, share(self.rules[status].damage_percent.get(), strength_percent));
                if damage > 0 {
                    self.wound(by, unit, damage, Element::Physical, HitTag::Lingering(status));
                }
            }
        }
        let now = self.now;
        self.state.afflictions.retain(|affliction| now < affliction.until);
    }

    pub(super) fn regenerate(&mut self) {
        if self.now.0.is_multiple_of(TICKS_PER_SECOND) {
            let view = self.view();
            let mending = if view.is_in_fight() {
                0
            } else {
                share(view.me().health.max(), self.rules.hero.combat.mending_percent.get())
            };
            self.core.heal(self.unit, view.sheet()[Effect::Regeneration] + mending);
        }
    }
}
