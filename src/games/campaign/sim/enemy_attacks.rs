//! The enemies' basic attacks, and what each of their hits does to the hero or an escorted NPC.

use bevy::{app::App, ecs::prelude::*};

use super::{
    Bolt, Enemy, HitTag,
    enemies::Enemies,
    hits::{HitKind, HitSpec, heal, wound},
    powers::Timers,
    sheet::HeroSheet,
    shield::Shield,
    view::CampaignRules,
};
use crate::{
    data::percent_of,
    games::campaign::rules::Habit,
    sim::{
        Cause, Clock, Dice, Effect, SimCommands, UnitId, Units,
        mechanics::{
            projectiles::{Goal, Projectile},
            statuses::{Dose, Statuses},
        },
    },
};

/// The hit radius of an enemy's bolt, in metres.
const BOLT_SIZE: f32 = 0.7;
/// An enemy's bolt flies this many metres past the point that it was aimed at.
const OVERSHOOT: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(attack).add_observer(hit_friend);
}

#[derive(Event)]
pub(super) struct EnemyAttack {
    pub(super) attacker: UnitId,
    pub(super) target: UnitId,
    pub(super) damage: u32,
}

#[derive(Event)]
pub(super) struct HitFriend {
    pub(super) attacker: UnitId,
    pub(super) target: UnitId,
    pub(super) hit: HitSpec,
}

fn attack(
    trigger: Trigger<EnemyAttack>,
    rules: CampaignRules,
    clock: Res<Clock>,
    units: Units,
    mut enemies: Query<&mut Enemy>,
    mut commands: Commands,
) {
    let EnemyAttack { attacker, target, damage } = *trigger;
    let Some(mut enemy) = units.roster().entity(attacker).and_then(|entity| enemies.get_mut(entity).ok()) else {
        return;
    };
    let kind = &rules[enemy.spec.kind];
    if let Habit::HitAndRun { seconds, .. } = kind.habit {
        enemy.habit_until = clock.now() + seconds.ticks();
    }
    let status = enemy.spec.modifiers(&rules).find_map(|modifier| modifier.status.as_deref().copied());
    let hit = HitSpec::new(HitKind::Attack, damage, kind.element, status);
    let Some(speed) = kind.bolt_speed else {
        return commands.trigger(HitFriend { attacker, target, hit });
    };
    // The bolt flies straight, so it can be sidestepped.
    let from = units.at(attacker);
    let aim = units.at(target);
    let goal = Goal::Point(aim + (aim - from).normalize_or_zero() * OVERSHOOT);
    commands.spawn((Projectile::new(attacker, from, goal, speed.get()), Bolt { size: BOLT_SIZE, hit }));
}

fn hit_friend(
    trigger: Trigger<HitFriend>,
    rules: CampaignRules,
    clock: Res<Clock>,
    timers: Res<Timers>,
    sheet: HeroSheet,
    units: Units,
    enemies: Enemies,
    statuses: Statuses,
    mut shield: ResMut<Shield>,
    mut dice: ResMut<Dice>,
    mut commands: Commands,
) {
    let HitFriend { attacker, target, hit } = *trigger;
    if !units.get(target).is_alive() {
        return;
    }
    let dealt = percent_of(hit.damage, 100 - statuses.totals(attacker).less_damage_dealt);
    let mut damage = percent_of(dealt, 100 + statuses.totals(target).extra_damage_taken);
    let mut tag = HitTag::None;
    if target == rules.hero_unit() {
        let evasion = if hit.kind == HitKind::Attack { sheet.get().evasion() } else { 0 };
        if clock.now() < timers.evading || (evasion > 0 && dice.chance(evasion)) {
            return wound(&mut commands, attacker, target, 0, hit.element, HitTag::Evaded);
        }
        damage = percent_of(damage, 100 - sheet.get().resistance(hit.element));
        if let Some(absorbed) = shield.absorb(damage) {
            damage -= absorbed;
            tag = HitTag::Shielded;
        }
    }
    wound(&mut commands, attacker, target, damage, hit.element, tag);
    if let Some(status) = hit.status {
        let dose =
            Dose { status, lasts: rules.shared[status].seconds.ticks(), hit_damage: damage, strength_percent: 100 };
        commands.apply(Effect::Status(dose), target, Cause::Unit(attacker));
    }
    if let Some(enemy) = enemies.get(attacker) {
        let percent = enemy.spec.modifiers(&rules).map(|modifier| modifier.heal_percent.get()).sum();
        heal(&mut commands, attacker, percent_of(units.get(attacker).health.max(), percent));
    }
}
