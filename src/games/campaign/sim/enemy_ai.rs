//! Enemy AI: aggro by pack, movement in a fight (a [`Habit`]), and special attacks.

use bevy::{ecs::prelude::*, math::Vec2};

use super::{
    AreaAttack, Enemy, Event, Journey, Source,
    escort::Friends,
    hits::{HitKind, HitSpec, heal_fully},
    view::CampaignRules,
    wandering,
};
use crate::{
    data::{Ticks, percent_of, within},
    games::campaign::rules::{Campaign, Habit, Shape, Special, ZoneLayout},
    sim::{
        AreaShape, Attack, Cause, Clock, Dice, Effect, Ground, Intent, SimCommands, Stats, Unit, UnitView, Units,
        mechanics::{
            hazards::Timing,
            statuses::{StatusTotals, Statuses},
        },
        nearest,
    },
};

/// A special attack's extra circles land about this many radii from its first.
const SCATTER: f32 = 2.6;
/// How far a frightened enemy runs at a time, in metres.
const FLIGHT: f32 = 4.0;

pub(super) fn decide(
    rules: CampaignRules,
    clock: Res<Clock>,
    journey: Res<Journey>,
    ground: Res<Ground>,
    units: Units,
    friends: Friends,
    statuses: Statuses,
    mut enemies: Query<&mut Enemy>,
    mut dice: ResMut<Dice>,
    mut commands: Commands,
) {
    let rules = &*rules;
    let now = clock.now();
    for (unit, entity) in units.roster().iter() {
        let Ok(mut enemy) = enemies.get_mut(entity) else { continue };
        let body = units.get(unit);
        if !body.is_alive() {
            continue;
        }
        let kind = &rules[enemy.spec.kind];
        let leash = kind.leash.unwrap_or(rules.enemies.leash).get();
        let is_game = |target: &UnitView| {
            let is_near_home = !rules.is_corrected || within(rules[enemy.pack].spot, target.at, leash);
            let is_noticed = || within(body.at, target.at, kind.aggro.get()) && ground.is_in_sight(body.at, target.at);
            is_near_home && if enemy.is_alert { within(body.at, target.at, leash) } else { is_noticed() }
        };
        let Some(target) = nearest(friends.living().filter(is_game), body.at) else {
            if enemy.is_alert {
                give_up(rules, body, &mut enemy, &mut commands);
            }
            continue;
        };
        // The pack is alerted at once, and not by an event, since the rest of it decides later in this loop.
        let pack = enemy.pack;
        for mut member in enemies.iter_mut().filter(|member| member.pack == pack) {
            member.alert(now);
        }
        let enemy = enemies.get_mut(entity).expect("it was found above").into_inner();
        let mut fighter = Fighter { rules, now, body, enemy, target, totals: statuses.totals(unit) };
        fighter.change_phase(&mut commands);
        if ground.is_in_sight(body.at, target.at) {
            fighter.begin_special(&mut dice, &mut commands);
        }
        fighter.follow_habit(rules.layout(journey.zone), &mut dice, &mut commands);
    }
}

fn give_up(rules: &Campaign, body: UnitView, enemy: &mut Enemy, commands: &mut Commands) {
    let unit = body.id;
    enemy.report_recovery(rules, body, commands);
    enemy.is_alert = false;
    enemy.phase = 0;
    heal_fully(commands, unit);
    commands.instruct(unit, Intent::Return { to: enemy.home });
}

/// Gives the shared mechanics each enemy's speed and basic attack for this tick.
pub(super) fn set_stats(
    rules: CampaignRules,
    clock: Res<Clock>,
    statuses: Statuses,
    mut enemies: Query<(&Unit, &Enemy, &Intent, &mut Stats)>,
) {
    for (unit, enemy, intent, mut stats) in &mut enemies {
        let kind = &rules.shared[unit.kind];
        let totals = statuses.totals(unit.id);
        if totals.is_stunned || clock.now() < enemy.special_lands {
            *stats = Stats { step: 0.0, attack: None };
            continue;
        }
        let modifiers = enemy.spec.modifiers(&rules);
        let percent = modifiers
            .fold(totals.speed_percent(), |percent, modifier| percent_of(percent, modifier.speed_percent.get()));
        let strolls = !enemy.is_alert && matches!(intent, Intent::Move { .. });
        let percent = if strolls { percent_of(percent, wandering::PACE_PERCENT) } else { percent };
        let attack = kind.attack.map(|attack| Attack { damage: enemy.damage, ..attack });
        *stats = Stats { step: kind.step() * percent as f32 / 100.0, attack };
    }
}

/// One enemy that has a target in this tick.
struct Fighter<'a> {
    rules: &'a Campaign,
    now: Ticks,
    body: UnitView<'a>,
    enemy: &'a mut Enemy,
    target: UnitView<'a>,
    totals: StatusTotals,
}

impl<'a> Fighter<'a> {
    fn change_phase(&mut self, commands: &mut Commands) {
        let health = self.body.health;
        let kind = self.enemy.spec.kind;
        let next = self.rules[kind].phases.get(self.enemy.phase);
        if next.is_some_and(|next| health.current() < percent_of(health.max(), next.below_percent.get())) {
            commands.record(Event::Phase { kind, phase: self.enemy.phase });
            self.enemy.phase += 1;
        }
    }

    /// Of the special attacks that are usable in this phase and in range, the one that has been ready longest.
    fn choose_special(&self) -> Option<(usize, &'a Special)> {
        let Enemy { spec, phase, specials_ready, special_lands, .. } = &*self.enemy;
        if self.now < *special_lands + self.rules.enemies.special_gap.ticks()
            || self.totals.is_stunned
            || self.totals.is_frightened
        {
            return None;
        }
        let is_usable = |&(index, special): &(usize, &Special)| {
            let is_in_phase =
                special.phases.is_empty() || special.phases.iter().any(|own| own.get() as usize == phase + 1);
            specials_ready[index] <= self.now
                && is_in_phase
                && within(self.body.at, self.target.at, special.range.get())
        };
        spec.specials(self.rules).enumerate().filter(is_usable).min_by_key(|&(index, _)| specials_ready[index])
    }

    fn begin_special(&mut self, dice: &mut Dice, commands: &mut Commands) {
        let Some((index, special)) = self.choose_special() else { return };
        let unit = self.body.id;
        let source = Source::Special(index);
        let damage = percent_of(self.enemy.damage, special.damage_percent.get());
        let hit = HitSpec::new(HitKind::Power, damage, special.element, special.status.as_deref().copied());
        let timing = Timing::once(self.now, special.warning.ticks());
        for copy in 0..special.count.get() {
            let summons = special.summons.as_ref().filter(|_| copy == 0).map(|(kind, count)| (**kind, count.get()));
            commands.spawn(AreaAttack { source, hit, summons }.with_hazard(
                unit,
                self.area_of(special, copy, dice),
                timing,
            ));
        }
        self.enemy.special_lands = self.now + special.warning.ticks();
        self.enemy.specials_ready[index] = self.now + special.every.ticks();
        commands.face(unit, self.target.at);
        commands.record(Event::Cast { by: unit, source });
    }

    /// Where one copy of a special attack's shape lands. The first is aimed at the target.
    fn area_of(&self, special: &Special, copy: u32, dice: &mut Dice) -> AreaShape {
        let from = self.body.at;
        let (sin, cos) = libm::sincosf(std::f32::consts::TAU * copy as f32 / special.count.get() as f32);
        let heading = Vec2::new(cos, sin).rotate((self.target.at - from).normalize_or(Vec2::Y));
        match special.shape {
            Shape::Circle { radius } => {
                let mut scatter = || heading * radius.get() * dice.between(SCATTER - 0.8, SCATTER + 0.8);
                let offset = if copy == 0 { Vec2::ZERO } else { scatter() };
                AreaShape::circle(self.target.at + offset, radius.get())
            }
            Shape::Ring { inner, outer } => AreaShape::Ring { at: from, inner: inner.get(), outer: outer.get() },
            Shape::Line { length, width } => {
                AreaShape::Line { from, heading, length: length.get(), width: width.get() }
            }
            Shape::Cone { radius, degrees } => {
                AreaShape::Cone { from, heading, radius: radius.get(), degrees: degrees.get() as f32 }
            }
        }
    }

    fn follow_habit(&mut self, layout: &ZoneLayout, dice: &mut Dice, commands: &mut Commands) {
        let UnitView { id: unit, at, intent, .. } = self.body;
        let away = (at - self.target.at).normalize_or(Vec2::X);
        let is_in_habit = self.now < self.enemy.habit_until;
        let is_pursuing = intent.target() == Some(self.target.id);
        let pursue = if is_pursuing { intent } else { Intent::Attack { target: self.target.id, reached: false } };
        let wanted = match self.rules[self.enemy.spec.kind].habit {
            // During a wind-up the enemy stands still, so it keeps facing where its attack will land.
            _ if self.now < self.enemy.special_lands => Intent::Idle,
            _ if self.totals.is_frightened && intent.destination().is_some() => intent,
            _ if self.totals.is_frightened => Intent::Move { to: layout.nearest_open(at + away * FLIGHT) },
            Habit::HitAndRun { .. } | Habit::Skitter { .. } if is_in_habit && intent.target().is_none() => intent,
            Habit::HitAndRun { metres, .. } | Habit::Skitter { metres, .. } if is_in_habit => {
                let to = at + (away + away.perp() * dice.between(-1.0, 1.0)).normalize() * metres.get();
                Intent::Move { to: layout.nearest_open(to) }
            }
            Habit::KeepAway { within: near, metres, every }
                if !is_in_habit && self.totals.speed_percent() > 0 && within(at, self.target.at, near.get()) =>
            {
                self.enemy.habit_until = self.now + every.ticks();
                commands.apply(Effect::Shove(away * metres.get()), unit, Cause::Unit(unit));
                pursue
            }
            _ => pursue,
        };
        if wanted != intent {
            commands.instruct(unit, wanted);
        }
    }
}
