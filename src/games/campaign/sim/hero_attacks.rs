//! The hero's attacks, and what each of her hits does to an enemy.

use bevy::{app::App, ecs::prelude::*, math::Vec2};

use super::{
    Bolt, Enemy, Event, HeroState, HitTag,
    enemies::{Alert, Enemies},
    hits::{HitKind, HitSpec, heal, wound},
    powers::Timers,
    sheet::{HeroSheet, Sheet},
    shield::RaiseShield,
    view::CampaignRules,
};
use crate::{
    data::{TICKS_PER_SECOND, Ticks, percent_of},
    games::campaign::rules::{Campaign, Element, Form},
    sim::{
        AreaShape, Attack, Cause, Clock, Dice, Effect, Intent, SimCommands, Stat, Stats, StatusId, UnitId, Units,
        mechanics::{
            projectiles::{Goal, Projectile},
            statuses::{Dose, StatusDamage, Statuses},
        },
    },
};

/// A hit is frontal if the cosine of its angle from the enemy's facing is above this.
const FRONT: f32 = 0.3;
/// An enemy cannot block for this long after its special attack lands.
const OPENING: Ticks = Ticks(TICKS_PER_SECOND);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(attack).add_observer(hit_enemy).add_observer(leave_status).add_observer(chain);
    app.add_observer(report_status_damage);
}

#[derive(Event)]
pub(super) struct HeroAttack {
    pub(super) target: UnitId,
    pub(super) damage: u32,
}

#[derive(Event, Clone, Copy)]
pub(super) struct HitEnemy {
    pub(super) target: UnitId,
    pub(super) hit: HitSpec,
    /// Where the hit comes from, which decides a block and the direction of the knockback.
    pub(super) from: Vec2,
}

#[derive(Event)]
struct LeaveStatus {
    target: UnitId,
    status: StatusId,
    hit_damage: u32,
}

/// A hit has landed, and may now chain to the enemies near its target.
#[derive(Event)]
struct Chain {
    landed: HitEnemy,
    /// The chains that the hit's status adds.
    extra: u32,
}

/// Gives the shared mechanics the hero's speed and basic attack for this tick.
pub(super) fn set_stats(
    rules: CampaignRules,
    clock: Res<Clock>,
    timers: Res<Timers>,
    sheet: HeroSheet,
    units: Units,
    enemies: Enemies,
    statuses: Statuses,
    mut stats: Query<&mut Stats>,
) {
    let now = clock.now();
    let sheet = sheet.get();
    let hero = units.get(rules.hero_unit());
    let totals = statuses.totals(hero.id);
    let is_held = totals.is_stunned || now < timers.casting;
    let mut percent = if now < timers.stride { 100 + sheet.total(Stat::Stride) } else { 100 };
    if now < timers.recovery {
        percent /= 2;
    }
    let speed = if is_held { 0.0 } else { sheet.speed() * percent_of(percent, totals.speed_percent()) as f32 / 100.0 };
    let attack = Attack {
        damage: sheet.attack_damage(),
        every: sheet.attack_every(),
        range: sheet.reach() + hero.intent.target().map_or(0.0, |target| enemies.extra_radius(target)),
    };
    if let Some(mut stats) = units.roster().entity(hero.id).and_then(|entity| stats.get_mut(entity).ok()) {
        *stats = Stats { step: speed / TICKS_PER_SECOND as f32, attack: (!is_held).then_some(attack) };
    }
}

fn attack(
    trigger: Trigger<HeroAttack>,
    rules: CampaignRules,
    clock: Res<Clock>,
    hero: Res<HeroState>,
    sheet: HeroSheet,
    units: Units,
    enemies: Enemies,
    mut dice: ResMut<Dice>,
    mut timers: ResMut<Timers>,
    mut commands: Commands,
) {
    let HeroAttack { target, damage } = *trigger;
    let unit = rules.hero_unit();
    let from = units.at(unit);
    let sheet = sheet.get();
    let strike = sheet.strike();

    let mut targets = vec![target];
    if let Form::Swing { degrees } = strike.form {
        let heading = (units.at(target) - from).normalize_or(Vec2::X);
        let radius = sheet.raised_length(sheet.reach(), Stat::Area);
        let arc = AreaShape::Cone { from, heading, radius, degrees: degrees.get() as f32 };
        let caught = enemies.living().filter(|(other, _)| {
            other.id != target && arc.covers(other.at, 0.0) && enemies.is_in_sight(from, other.at)
        });
        targets.extend(caught.map(|(other, _)| other.id));
    }
    let range = sheet.reach() + enemies.extra_radius(target);
    let second = enemies.near(from, range + 1.0, target).into_iter().find(|other| !targets.contains(other));
    targets.extend(second.filter(|_| dice.chance(sheet.total(Stat::Targeting))));

    recover(&mut timers, &sheet, clock.now());

    let knockback = sheet.raised_length(strike.knockback, Stat::Knockback);
    let hit = HitSpec { knockback, ..HitSpec::by_hero(&rules, &hero, HitKind::Attack, damage) };
    for target in targets {
        match strike.form {
            Form::Bolt { speed, size } => {
                let bolt = Bolt { size: sheet.raised_length(size, Stat::BoltSize), hit };
                commands.spawn((Projectile::new(unit, from, Goal::Unit(target), speed.get()), bolt));
            }
            Form::Lash => {
                commands.record(Event::Arced { from: unit, to: target });
                commands.trigger(HitEnemy { target, hit, from });
            }
            Form::Swing { .. } => commands.trigger(HitEnemy { target, hit, from }),
        }
    }
}

/// Starts what follows any basic attack: the slow steps of recovery, and the quick ones of `Stride`.
pub(super) fn recover(timers: &mut Timers, sheet: &Sheet, now: Ticks) {
    let combat = &sheet.rules.hero.combat;
    timers.recovery = now + sheet.shortened_time(combat.recovery, Stat::Recovery);
    timers.stride = now + combat.stride.ticks();
}

/// Works out the damage, and then the life drain, knockback, status and chain.
fn hit_enemy(
    trigger: Trigger<HitEnemy>,
    rules: CampaignRules,
    clock: Res<Clock>,
    timers: Res<Timers>,
    sheet: HeroSheet,
    units: Units,
    enemies: Enemies,
    statuses: Statuses,
    mut dice: ResMut<Dice>,
    mut commands: Commands,
) {
    let HitEnemy { target, hit, from } = *trigger;
    let body = units.get(target);
    let Some(enemy) = enemies.get(target).filter(|_| body.is_alive()) else { return };
    let hero = rules.hero_unit();
    let kind = &rules[enemy.spec.kind];
    let sheet = sheet.get();
    let totals = statuses.totals(target);

    let mut percent = percent_of(percent_taken(&rules, enemy, hit.element), 100 + totals.extra_damage_taken);
    let mut tag = HitTag::None;
    let blocked = percent_of(kind.block_percent.get(), 100 - sheet.total(Stat::Break).min(100));
    let is_guarding = enemy.special_lands + OPENING <= clock.now() && !totals.is_stunned;
    let is_frontal = body.facing.dot((from - body.at).normalize_or_zero()) > FRONT;
    let is_blocked = hit.kind == HitKind::Attack && blocked > 0 && is_guarding && is_frontal;
    if is_blocked {
        percent = percent_of(percent, 100 - blocked);
        tag = HitTag::Blocked;
    }
    if clock.now() < timers.counter && sheet.total(Stat::Counter) > 0 {
        percent = sheet.raised(percent, Stat::Counter);
        tag = HitTag::Counter;
    }
    percent = percent_of(percent, 100 - statuses.totals(hero).less_damage_dealt);
    if dice.chance(sheet.total(Stat::WeakPoint)) {
        percent = percent_of(percent, rules.hero.combat.weak_point_percent.get());
        tag = HitTag::WeakPoint;
    }
    let damage = percent_of(hit.damage, percent).max(1);
    wound(&mut commands, hero, target, damage, hit.element, tag);

    let drain = sheet.total(Stat::Drain) + hit.drain_percent;
    heal(&mut commands, hero, percent_of(damage, drain).max(drain.min(1)));
    commands.trigger(Alert(enemy.pack));
    if hit.kind == HitKind::Chained {
        return;
    }
    // An enemy on its way home would otherwise be driven ever farther from it, and be whole again after each hit.
    let is_going_home = rules.is_corrected && matches!(body.intent, Intent::Return { .. });
    if !kind.is_boss && !is_blocked && !is_going_home && hit.knockback > 0.0 {
        commands.apply(Effect::Shove((body.at - from).normalize_or_zero() * hit.knockback), target, Cause::Unit(hero));
    }
    let status = hit.status.filter(|_| hit.kind == HitKind::Power || dice.chance(sheet.total(Stat::StatusChance)));
    if let Some(status) = status {
        commands.trigger(LeaveStatus { target, status, hit_damage: damage });
    }
    commands.trigger(Chain { landed: *trigger, extra: status.map_or(0, |status| rules.shared[status].leaps.get()) });
}

/// The percentage of an element's damage that an enemy takes, by its kind and its elite modifiers.
fn percent_taken(rules: &Campaign, enemy: &Enemy, element: Element) -> u32 {
    let by_kind = rules[enemy.spec.kind].takes.get(&element).map_or(100, |percent| percent.get());
    enemy.spec.modifiers(rules).fold(by_kind, |taken, modifier| percent_of(taken, modifier.takes_percent.get()))
}

/// Applies the status to the target and, by chance, to a neighbour. Gives the hero any healing or shield from it.
fn leave_status(
    trigger: Trigger<LeaveStatus>,
    rules: CampaignRules,
    sheet: HeroSheet,
    units: Units,
    enemies: Enemies,
    mut dice: ResMut<Dice>,
    mut commands: Commands,
) {
    let LeaveStatus { target, status: id, hit_damage } = *trigger;
    let hero = rules.hero_unit();
    let status = &rules.shared[id];
    let sheet = sheet.get();
    let strength_percent = 100 + sheet.total(Stat::Intensity);
    let dose =
        Dose { status: id, lasts: sheet.raised_time(status.seconds, Stat::Duration), hit_damage, strength_percent };

    let neighbour = enemies.near(units.at(target), rules.hero.combat.chain_range.get(), target).first().copied();
    for unit in [target].into_iter().chain(neighbour.filter(|_| dice.chance(sheet.total(Stat::Spread)))) {
        commands.apply(Effect::Status(dose), unit, Cause::Unit(hero));
    }
    heal(&mut commands, hero, percent_of(hit_damage, percent_of(status.heal_percent.get(), strength_percent)));
    let amount =
        percent_of(hit_damage, sheet.raised(percent_of(status.shield_percent.get(), strength_percent), Stat::Shield));
    if amount > 0 {
        commands.trigger(RaiseShield { amount, lasts: sheet.shield_lasts() });
        commands.apply(Effect::Cleanse, hero, Cause::Unit(hero));
    }
}

fn chain(
    trigger: Trigger<Chain>,
    rules: CampaignRules,
    sheet: HeroSheet,
    units: Units,
    enemies: Enemies,
    mut dice: ResMut<Dice>,
    mut commands: Commands,
) {
    let Chain { landed: HitEnemy { target, hit, from }, extra } = *trigger;
    let combat = &rules.hero.combat;
    let count = u32::from(dice.chance(sheet.get().total(Stat::Chain))) + extra;
    let hit = HitSpec { damage: percent_of(hit.damage, combat.chain_percent.get()), kind: HitKind::Chained, ..hit };
    for next in enemies.near(units.at(target), combat.chain_range.get(), target).into_iter().take(count as usize) {
        commands.record(Event::Arced { from: target, to: next });
        commands.trigger(HitEnemy { target: next, hit, from });
    }
}

fn report_status_damage(trigger: Trigger<StatusDamage>, mut commands: Commands) {
    let StatusDamage { unit, status, damage } = *trigger;
    commands.record(Event::Wounded {
        target: unit,
        damage,
        element: Element::Physical,
        tag: HitTag::Lingering(status),
    });
}
