//! Turns attacks into damage: the hero's hits on enemies, and enemies' hits on the hero or an escorted NPC.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::{AreaShape, Event, HitTag, Play, Sheet, View, hazards::Bolt};
use crate::{
    data::{TICKS_PER_SECOND, Ticks, within},
    games::campaign::rules::{Effect, Element, Form, Habit, StatusId, share},
    sim::{Attack, Hit, Intent, Stats, UnitId},
};

/// A hit is frontal if the cosine of its angle from the enemy's facing is above this.
const FRONT: f32 = 0.3;
/// An enemy cannot block for this long after its special attack lands.
const OPENING: Ticks = Ticks(TICKS_PER_SECOND);

/// One hit, before the target's defences are applied.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct HitSpec {
    pub damage: u32,
    pub element: Element,
    pub status: Option<StatusId>,
    /// In metres.
    pub knockback: f32,
    pub drain_percent: u32,
    pub weight: HitKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum HitKind {
    /// An ordinary hit, which an enemy's shield can block.
    Attack,
    /// A power or a special attack: cannot be blocked, and always applies its status.
    Power,
    /// A hit chained from another enemy: cannot be blocked, and causes no knockback, status or further chain.
    Echo,
}

impl View<'_> {
    /// A hit by the hero, with the element and status of the attuned material.
    pub(super) fn blow(self, damage: u32, knockback: f32, weight: HitKind) -> HitSpec {
        let material = &self.rules[self.state.hero.material];
        HitSpec {
            damage,
            element: material.element,
            status: material.status.as_deref().copied(),
            knockback,
            drain_percent: 0,
            weight,
        }
    }

    /// The living enemies within `radius` of `at`, nearest first, leaving out `except`.
    pub(super) fn foes_near(self, at: Vec2, radius: f32, except: UnitId) -> Vec<UnitId> {
        let near = self.foes().filter(|(unit, _)| unit.id != except && within(unit.at, at, radius));
        let mut near: Vec<_> = near.map(|(unit, _)| (unit.at.distance_squared(at), unit.id)).collect();
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        near.into_iter().map(|(_, unit)| unit).collect()
    }

    pub fn girth(self, unit: UnitId) -> f32 {
        self.state.foes.get(&unit).map_or(0.0, |foe| self.rules[foe.spec.foe].girth.get())
    }

    /// The percentage of a hit's damage that an enemy takes, and whether it blocked the hit, which came from `from`.
    fn exposure(self, target: UnitId, blow: HitSpec, from: Vec2, sheet: &Sheet) -> (u32, bool) {
        let foe = &self.state.foes[&target];
        let body = self.game.unit(target);
        let kind = &self.rules[foe.spec.foe];
        let taken = kind.takes.get(&blow.element).map_or(100, |percent| percent.get());
        let taken =
            foe.spec.wrongs.iter().fold(taken, |taken, &wrong| share(taken, self.rules[wrong].takes_percent.get()));
        let taken = share(taken, 100 + self.status_totals(target).brittle);
        let is_guarding = foe.striking + OPENING <= self.now() && !self.status_totals(target).is_stunned;
        let is_faced = body.facing.dot((from - body.at).normalize_or_zero()) > FRONT;
        let blocked = share(kind.block_percent.get(), 100 - sheet[Effect::Break].min(100));
        let is_blocked = blow.weight == HitKind::Attack && blocked > 0 && is_guarding && is_faced;
        (if is_blocked { share(taken, 100 - blocked) } else { taken }, is_blocked)
    }
}

impl Play<'_> {
    pub(super) fn turn_attacks_into_blows(&mut self) {
        for Hit { attacker, target, damage, .. } in self.core.intercept() {
            if self.state.foes.get(&attacker).is_some_and(|foe| self.rules[foe.spec.foe].only_specials) {
                continue;
            }
            self.tell(Event::Attacked { by: attacker, target });
            if attacker == self.unit { self.attack(target, damage) } else { self.foe_attacks(attacker, target, damage) }
        }
    }

    fn attack(&mut self, target: UnitId, damage: u32) {
        let view = self.view();
        let here = self.here();
        let combat = &self.rules.hero.combat;
        let sheet = view.sheet();
        let strike = sheet.strike();
        let form = strike.form;
        let range = strike.range.get() + view.girth(target);
        let blow = view.blow(damage, sheet.farther(strike.knockback, Effect::Knockback), HitKind::Attack);
        let mut targets = vec![target];
        if let Form::Swing { degrees } = form {
            let heading = (self.at(target) - here).normalize_or(Vec2::X);
            let arc = AreaShape::Cone {
                from: here,
                heading,
                radius: sheet.farther(strike.range, Effect::Area),
                degrees: degrees.get() as f32,
            };
            targets.extend(
                view.foes().filter(|(unit, _)| unit.id != target && arc.covers(unit.at, 0.0)).map(|(unit, _)| unit.id),
            );
        }
        let second = view.foes_near(here, range + 1.0, target).into_iter().find(|unit| !targets.contains(unit));
        let size = if let Form::Bolt { size, .. } = form { sheet.farther(size, Effect::BoltSize) } else { 0.0 };
        let chance = sheet[Effect::Targeting];
        let recovery = sheet.sooner(combat.recovery, Effect::Recovery);
        targets.extend(second.filter(|_| self.state.dice.chance(chance)));
        let timers = &mut self.state.hero.timers;
        timers.recovery = self.now + recovery;
        timers.stride = self.now + combat.stride.ticks();
        for target in targets {
            if let Form::Bolt { speed, .. } = form {
                self.state.bolts.push(Bolt::homing(self.unit, here, target, speed, size, blow));
                continue;
            }
            if let Form::Lash = form {
                self.tell(Event::Arced { from: self.unit, to: target });
            }
            self.hit_enemy(target, blow, here);
        }
    }

    /// Applies the hero's hit to an enemy: damage, life drain, knockback, status and chaining.
    pub(super) fn hit_enemy(&mut self, target: UnitId, blow: HitSpec, from: Vec2) {
        let view = self.view();
        let Some(foe) = view.state.foes.get(&target).filter(|_| view.game.life(target).is_alive()) else { return };
        let sheet = view.sheet();
        let combat = &self.rules.hero.combat;
        let pack = foe.pack;
        let is_great = self.rules[foe.spec.foe].great;
        let (mut percent, is_blocked) = view.exposure(target, blow, from, &sheet);
        let mut remark = if is_blocked { HitTag::Blocked } else { HitTag::None };
        if self.now < view.state.hero.timers.counter && sheet[Effect::Counter] > 0 {
            percent = sheet.more(percent, Effect::Counter);
            remark = HitTag::Counter;
        }
        percent = share(percent, 100 - view.status_totals(self.unit).weakness);
        let [weak_point, status_chance, chain, drain] =
            [Effect::WeakPoint, Effect::StatusChance, Effect::Chain, Effect::Drain].map(|effect| sheet[effect]);
        if self.state.dice.chance(weak_point) {
            percent = share(percent, combat.weak_point_percent.get());
            remark = HitTag::WeakPoint;
        }
        let damage = share(blow.damage, percent).max(1);
        self.wound(self.unit, target, damage, blow.element, remark);
        let drain = drain + blow.drain_percent;
        self.core.heal(self.unit, share(damage, drain).max(drain.min(1)));
        self.alert_pack(pack);
        if blow.weight == HitKind::Echo {
            return;
        }
        if !is_great && !is_blocked && blow.knockback > 0.0 {
            self.core.shove(target, (self.at(target) - from).normalize_or_zero() * blow.knockback);
        }
        let status = blow.status.filter(|_| blow.weight == HitKind::Power || self.state.dice.chance(status_chance));
        if let Some(status) = status {
            self.leave_status(target, status, damage);
        }
        let leaps =
            u32::from(self.state.dice.chance(chain)) + status.map_or(0, |status| self.rules[status].leaps.get());
        let echo = HitSpec { damage: share(blow.damage, combat.leap_percent.get()), weight: HitKind::Echo, ..blow };
        for next in self.view().foes_near(self.at(target), combat.leap.get(), target).into_iter().take(leaps as usize) {
            self.tell(Event::Arced { from: target, to: next });
            self.hit_enemy(next, echo, from);
        }
    }

    pub(super) fn wound(&mut self, by: UnitId, target: UnitId, damage: u32, element: Element, remark: HitTag) {
        if damage > 0 {
            self.core.hit(by, target, damage);
        }
        self.tell(Event::Wounded { target, damage, element, remark });
    }

    fn foe_attacks(&mut self, attacker: UnitId, target: UnitId, damage: u32) {
        let Some(foe) = self.state.foes.get_mut(&attacker) else { return };
        let kind = &self.rules[foe.spec.foe];
        if let Habit::HitAndRun { seconds, .. } = kind.habit {
            foe.habit = self.now + seconds.ticks();
        }
        let status = foe.spec.wrongs.iter().find_map(|&wrong| self.rules[wrong].status.as_deref().copied());
        let blow = HitSpec {
            damage,
            element: kind.element,
            status,
            knockback: 0.0,
            drain_percent: 0,
            weight: HitKind::Attack,
        };
        match kind.bolt_speed {
            Some(speed) => {
                self.state.bolts.push(Bolt::straight(attacker, self.at(attacker), self.at(target), speed, blow))
            }
            None => self.hit_friendly(attacker, target, blow),
        }
    }

    /// Applies an enemy's hit to the hero or the escorted NPC.
    pub(super) fn hit_friendly(&mut self, attacker: UnitId, target: UnitId, blow: HitSpec) {
        let view = self.view();
        if !view.game.life(target).is_alive() {
            return;
        }
        let mut damage = share(
            share(blow.damage, 100 - view.status_totals(attacker).weakness),
            100 + view.status_totals(target).brittle,
        );
        let mut remark = HitTag::None;
        if target == self.unit {
            if self.now < view.state.hero.timers.evading {
                return self.wound(attacker, target, 0, blow.element, HitTag::Evaded);
            }
            damage = share(damage, 100 - view.sheet().resistance(blow.element));
            if let Some((shield, _)) = &mut self.state.hero.shield {
                let absorbed = damage.min(*shield);
                *shield -= absorbed;
                damage -= absorbed;
                remark = HitTag::Shielded;
            }
            self.state.hero.shield.take_if(|(left, _)| *left == 0);
        }
        self.wound(attacker, target, damage, blow.element, remark);
        if let Some(status) = blow.status {
            self.afflict(attacker, target, status, damage, 100, self.rules[status].seconds.ticks());
        }
        let wrongs = self.state.foes.get(&attacker).into_iter().flat_map(|foe| &foe.spec.wrongs);
        let healing = wrongs.map(|&wrong| self.rules[wrong].heal_percent.get()).sum();
        self.core.heal(attacker, share(self.core.game().unit(attacker).health.max(), healing));
    }

    /// Gives the core the hero's movement speed and basic attack for this tick.
    pub(super) fn pace_hero(&mut self) {
        let view = self.view();
        let sheet = view.sheet();
        let status_totals = view.status_totals(self.unit);
        let timers = &view.state.hero.timers;
        let intent = view.me().intent;
        let is_held = status_totals.is_stunned || self.now < timers.casting;
        let mut pace = if self.now < timers.stride { 100 + sheet[Effect::Stride] } else { 100 };
        if self.now < timers.recovery {
            pace /= 2;
        }
        let speed = if is_held { 0.0 } else { sheet.speed() * share(pace, status_totals.pace()) as f32 / 100.0 };
        let girth = if let Intent::Attack { target, .. } = intent { view.girth(target) } else { 0.0 };
        let attack = Attack {
            damage: sheet.attack_damage(),
            every: sheet.attack_every(),
            range: sheet.strike().range.get() + girth,
        };
        let stats = Stats { step: speed / TICKS_PER_SECOND as f32, attack: (!is_held).then_some(attack) };
        self.core.set_stats(self.unit, stats);
    }
}
