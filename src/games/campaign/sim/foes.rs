//! Enemy AI: aggro by pack, movement in a fight (`Habit`), and special attacks.

use bevy::math::Vec2;

use super::{
    ActiveEnemy, AreaShape, EnemySpec, Event, Hazard, Play, Source,
    strike::{HitKind, HitSpec},
};
use crate::{
    data::{Ticks, within},
    games::campaign::rules::{Campaign, Habit, PackId, Shape, Special, share},
    sim::{Attack, Intent, Rules, Stats, UnitId},
};

/// How long a newly alerted enemy waits before using a special attack.
const WAKING: Ticks = Ticks(30);
/// A special attack's extra circles land about this many radii from its first.
const SCATTER: f32 = 2.6;

impl EnemySpec {
    /// A boss can have elite modifiers too, but does not count as an elite: its stats get no elite scaling.
    pub fn is_elite(&self, rules: &Campaign) -> bool {
        !self.wrongs.is_empty() && !rules[self.foe].great
    }

    pub fn specials<'r>(&self, rules: &'r Campaign) -> impl Iterator<Item = &'r Special> {
        rules[self.foe].specials.iter().chain(self.wrongs.iter().filter_map(|&wrong| rules[wrong].special.as_ref()))
    }

    /// The enemy's name, then the names of its elite modifiers: "Ker, that the wells failed".
    pub fn name(&self, core: &Rules, rules: &Campaign) -> String {
        let wrongs: Vec<_> = self.wrongs.iter().map(|&wrong| &*rules[wrong].name).collect();
        let name = &core[*rules[self.foe].unit].name;
        if wrongs.is_empty() { name.clone() } else { format!("{name}, {}", wrongs.join(" and ")) }
    }
}

impl Play<'_> {
    pub(super) fn alert_pack(&mut self, pack: PackId) {
        for foe in self.state.foes.values_mut().filter(|foe| foe.pack == pack && !foe.is_alert) {
            foe.is_alert = true;
            foe.ready.fill(self.now + WAKING);
        }
    }

    pub(super) fn scatter(&mut self, pack: PackId) {
        for foe in self.state.foes.values_mut().filter(|foe| foe.pack == pack) {
            if let Habit::Skitter { seconds, .. } = self.rules[foe.spec.foe].habit {
                foe.habit = self.now + seconds.ticks();
            }
        }
    }

    pub(super) fn decide_for_enemies(&mut self) {
        let friends = self.friends();
        for unit in self.view().foes().map(|(unit, _)| unit.id).collect::<Vec<_>>() {
            let at = self.at(unit);
            let nearest = friends
                .iter()
                .map(|&friend| (friend, self.at(friend)))
                .min_by(|a, b| a.1.distance_squared(at).total_cmp(&b.1.distance_squared(at)));
            let ActiveEnemy { pack, is_alert, home, ref spec, .. } = self.state.foes[&unit];
            let kind = &self.rules[spec.foe];
            let reach = if is_alert { kind.leash.unwrap_or(self.rules.foes.leash) } else { kind.aggro };
            match nearest.filter(|&(_, there)| within(at, there, reach.get())) {
                Some((quarry, there)) => {
                    self.alert_pack(pack);
                    self.change_phase(unit);
                    self.begin_special(unit, there);
                    self.follow_habit(unit, quarry);
                }
                None if is_alert => self.give_up(unit, home),
                None => {}
            }
            self.pace_foe(unit);
        }
    }

    fn foe_mut(&mut self, unit: UnitId) -> &mut ActiveEnemy {
        self.state.foes.get_mut(&unit).expect("it is on the map")
    }

    fn give_up(&mut self, unit: UnitId, home: Vec2) {
        let foe = self.foe_mut(unit);
        foe.is_alert = false;
        foe.phase = 0;
        self.core.heal(unit, u32::MAX);
        self.core.instruct(unit, Intent::Return { to: home });
    }

    fn change_phase(&mut self, unit: UnitId) {
        let foe = &self.state.foes[&unit];
        let health = self.core.game().unit(unit).health;
        let kind = foe.spec.foe;
        let phase = foe.phase;
        if self.rules[kind]
            .phases
            .get(phase)
            .is_some_and(|next| health.current() < share(health.max(), next.below_percent.get()))
        {
            self.foe_mut(unit).phase += 1;
            self.tell(Event::Phase { foe: kind, phase });
        }
    }

    /// Starts a special attack: of those usable in this phase and in range, the one that has been ready longest.
    fn begin_special(&mut self, unit: UnitId, quarry: Vec2) {
        let rules = self.rules;
        let now = self.now;
        let at = self.at(unit);
        let foe = &self.state.foes[&unit];
        if now < foe.striking + rules.foes.breather.ticks() || self.view().status_totals(unit).is_stunned {
            return;
        }
        let is_usable = |&(index, special): &(usize, &Special)| {
            let is_in_phase =
                special.phases.is_empty() || special.phases.iter().any(|phase| phase.get() as usize == foe.phase + 1);
            foe.ready[index] <= now && is_in_phase && within(at, quarry, special.range.get())
        };
        let Some((index, special)) =
            foe.spec.specials(rules).enumerate().filter(is_usable).min_by_key(|&(index, _)| foe.ready[index])
        else {
            return;
        };
        let damage = share(foe.damage, special.damage_percent.get());
        let status = special.status.as_deref().copied();
        let blow = HitSpec {
            damage,
            element: special.element,
            status,
            knockback: 0.0,
            drain_percent: 0,
            weight: HitKind::Power,
        };
        let source = Source::Special(index);
        let count = special.count.get();
        for copy in 0..count {
            let (sin, cos) = libm::sincosf(std::f32::consts::TAU * copy as f32 / count as f32);
            let heading = Vec2::new(cos, sin).rotate((quarry - at).normalize_or(Vec2::Y));
            let spread = match special.shape {
                Shape::Circle { radius } => {
                    let dice = &mut self.state.dice;
                    let offset = if copy == 0 {
                        Vec2::ZERO
                    } else {
                        heading * radius.get() * dice.between(SCATTER - 0.8, SCATTER + 0.8)
                    };
                    AreaShape::Ring { at: quarry + offset, inner: 0.0, outer: radius.get() }
                }
                Shape::Ring { inner, outer } => AreaShape::Ring { at, inner: inner.get(), outer: outer.get() },
                Shape::Line { length, width } => {
                    AreaShape::Line { from: at, heading, length: length.get(), width: width.get() }
                }
                Shape::Cone { radius, degrees } => {
                    AreaShape::Cone { from: at, heading, radius: radius.get(), degrees: degrees.get() as f32 }
                }
            };
            let mut hazard = Hazard::once(unit, source, spread, blow, now, special.warning.ticks());
            hazard.summons = special.summons.as_ref().filter(|_| copy == 0).map(|(foe, count)| (**foe, count.get()));
            self.state.hazards.push(hazard);
        }
        let foe = self.foe_mut(unit);
        (foe.striking, foe.ready[index]) = (now + special.warning.ticks(), now + special.every.ticks());
        self.core.face(unit, quarry);
        self.tell(Event::Cast { by: unit, source });
    }

    fn follow_habit(&mut self, unit: UnitId, quarry: UnitId) {
        let view = self.view();
        let foe = &self.state.foes[&unit];
        let now = self.now;
        let body = view.game.unit(unit);
        let there = self.at(quarry);
        let can_move = view.status_totals(unit).pace() > 0;
        let away = (body.at - there).normalize_or(Vec2::X);
        let pursue = if body.intent.target() == Some(quarry) {
            body.intent
        } else {
            Intent::Attack { target: quarry, reached: false }
        };
        let intent = body.intent;
        let was = body.at;
        let wanted = match self.rules[foe.spec.foe].habit {
            // During a wind-up the enemy stands still, so it keeps facing where its attack will land.
            _ if now < foe.striking => Intent::Idle,
            Habit::HitAndRun { .. } | Habit::Skitter { .. } if now < foe.habit && intent.target().is_none() => intent,
            Habit::HitAndRun { metres, .. } | Habit::Skitter { metres, .. } if now < foe.habit => {
                let to = was + (away + away.perp() * self.state.dice.between(-1.0, 1.0)).normalize() * metres.get();
                Intent::Move { to: self.rules.lay(self.state.journey.zone).nearest_open(to) }
            }
            Habit::KeepAway { within: near, metres, every }
                if foe.habit <= now && can_move && within(was, there, near.get()) =>
            {
                self.foe_mut(unit).habit = now + every.ticks();
                self.core.shove(unit, away * metres.get());
                pursue
            }
            _ => pursue,
        };
        if wanted != intent {
            self.core.instruct(unit, wanted);
        }
    }

    fn pace_foe(&mut self, unit: UnitId) {
        let view = self.view();
        let foe = &self.state.foes[&unit];
        let kind = view.game.rules.kind_of(unit);
        let status_totals = view.status_totals(unit);
        let is_held = status_totals.is_stunned || self.now < foe.striking;
        let pace = foe
            .spec
            .wrongs
            .iter()
            .fold(status_totals.pace(), |pace, &wrong| share(pace, self.rules[wrong].speed_percent.get()));
        let attack = kind.attack.filter(|_| !is_held).map(|attack| Attack { damage: foe.damage, ..attack });
        let stats = Stats { step: if is_held { 0.0 } else { kind.step() * pace as f32 / 100.0 }, attack };
        self.core.set_stats(unit, stats);
    }
}
