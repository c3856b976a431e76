//! Carries out the twists of an ability. Each is an effect on the hero at once, or a hazard that lands with the ability.

use bevy::{app::App, ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

use super::{
    AreaAttack, Event, PowerSlot, Source, View,
    enemies::Alert,
    hero_attacks::HitEnemy,
    hits::{HitKind, HitSpec, heal},
    powers::Timers,
    shield::RaiseShield,
};
use crate::{
    data::{Seconds, Ticks, percent_of, within},
    games::campaign::rules::{Ability, Twist},
    sim::{
        AreaShape, Cause, Effect, SimCommands, Stat, StatusId, UnitView,
        mechanics::{
            hazards::{Hazard, Landed, Timing},
            statuses::Dose,
        },
        nearest,
    },
};

/// How often a patch of ground gives its status again.
const GROUND_PULSE: Ticks = Ticks(15);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(twist).add_observer(land);
}

/// What the hazard of a twist does to the enemies in its area.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Landing {
    Burst {
        radius: f32,
        needs: Option<StatusId>,
    },
    Chain(u32),
    Pull(f32),
    Afflict(StatusId),
    /// As `Afflict`, but it lies on the ground for a while.
    Ground(StatusId),
}

/// The hero has used an ability. This comes before the ability's own hazard, so that twists land first.
#[derive(Event, Clone, Copy)]
pub(super) struct Used {
    pub(super) ability: Ability,
    pub(super) from: Vec2,
    pub(super) heading: Vec2,
    /// How far along `heading` the ability reaches, in metres.
    pub(super) length: f32,
    pub(super) moves_her: bool,
    pub(super) area: AreaShape,
    pub(super) hit: HitSpec,
    pub(super) delay: Ticks,
    /// How often the ability lands again, and for how long.
    pub(super) repeats: (Ticks, Ticks),
    pub(super) shield: u32,
}

impl<'w> View<'w> {
    /// The twists of an ability, each with the name of what gives it: its own, her material's, and her named gear's.
    pub fn twists_of(self, ability: Ability) -> impl Iterator<Item = (&'w str, &'w Twist)> {
        let power = PowerSlot::of(ability).and_then(|which| self.sheet().power(which));
        let material = &self.rules[self.hero.material];
        let of_power =
            power.into_iter().flat_map(move |power| [(&power.name, &power.twists), (&material.name, &material.twists)]);
        let named = self.worn().filter_map(move |(_, roll)| self.rules[roll.gear].named.as_ref());
        let of_gear = named.filter(move |named| named.changes == ability).map(|named| (&named.name, &named.twists));
        of_power.chain(of_gear).flat_map(|(giver, twists)| twists.iter().map(move |twist| (giver.as_str(), twist)))
    }
}

fn twist(trigger: Trigger<Used>, world: &World, mut commands: Commands) {
    let Used { ability, from, heading, length, moves_her, area, hit, delay, repeats, mut shield } = *trigger;
    let view = View::in_world(world);
    let UnitView { id: hero, health, .. } = view.me();
    let now = view.now();
    let sheet = view.sheet();
    let once = Timing::once(now, delay);
    let lingering = |seconds: Seconds| once.repeating(GROUND_PULSE, sheet.raised_time(seconds, Stat::Duration));
    let attack = |source, hit, area, timing| AreaAttack { source, hit, summons: None }.with_hazard(hero, area, timing);
    let again = |hit, area, after| {
        attack(Source::Echo, hit, area, Timing::once(now, delay + after).repeating(repeats.0, repeats.1))
    };
    let landing = |landing, damage, area, timing| {
        attack(Source::Twist(landing), HitSpec { damage, kind: HitKind::Chained, ..hit }, area, timing)
    };
    // A status from a twist must not replace a stronger one from the ability itself.
    let potency = hit.damage.max(sheet.damage(100));

    for (_, twist) in view.twists_of(ability) {
        let hazard = match *twist {
            Twist::Explode { radius, damage_percent } | Twist::Shatter { radius, damage_percent, .. } => {
                let needs = if let Twist::Shatter { status, .. } = twist { Some(**status) } else { None };
                let burst = Landing::Burst { radius: sheet.raised_length(radius, Stat::Area), needs };
                landing(burst, sheet.damage(damage_percent.get()), area, once)
            }
            Twist::Chain { count, damage_percent } => {
                landing(Landing::Chain(count.get()), sheet.damage(damage_percent.get()), area, once)
            }
            Twist::Afflict(ref status) => landing(Landing::Afflict(**status), potency, area, once),
            // It reaches past the ability's edge, and so gathers enemies into it.
            Twist::Pull(metres) => {
                landing(Landing::Pull(metres.get()), 0, area.scaled(1.0 + metres.get() / area.reach().max(1.0)), once)
            }
            Twist::Ground { ref status, seconds } => {
                landing(Landing::Ground(**status), potency, area, lingering(seconds))
            }
            Twist::Trail { ref status, seconds, width } => {
                let strip = AreaShape::Line { from, heading, length, width: width.get() };
                landing(Landing::Ground(**status), potency, strip, lingering(seconds))
            }
            Twist::Echo { after, damage_percent } => {
                again(HitSpec { damage: percent_of(hit.damage, damage_percent.get()), ..hit }, area, after.ticks())
            }
            Twist::Fan(degrees) => {
                let (sin, cos) = libm::sincosf((degrees.get() as f32).to_radians());
                let turned = |turn: Vec2| area.placed(from + turn.rotate(area.origin() - from), turn.rotate(heading));
                commands.spawn(again(hit, turned(Vec2::new(cos, sin)), Ticks::ZERO));
                again(hit, turned(Vec2::new(cos, -sin)), Ticks::ZERO)
            }
            Twist::Blink(metres) => {
                if !moves_her {
                    commands.apply(Effect::Shove(-heading * metres.get()), hero, Cause::Unit(hero));
                    commands.record(Event::Dashed { from });
                }
                continue;
            }
            Twist::Ward(percent) => {
                shield += percent_of(health.max(), sheet.raised(percent.get(), Stat::Shield));
                continue;
            }
            Twist::Mend(percent) => {
                heal(&mut commands, hero, percent_of(health.max(), percent.get()));
                continue;
            }
            Twist::Evade(seconds) => {
                change_timers(&mut commands, move |timers| timers.evading = timers.evading.max(now + seconds.ticks()));
                continue;
            }
            Twist::Recharge(other, seconds) => {
                change_timers(&mut commands, move |timers| timers.set(other, timers.ready_at(other) - seconds.ticks()));
                continue;
            }
        };
        commands.spawn(hazard);
    }
    if shield > 0 {
        commands.trigger(RaiseShield { amount: shield, lasts: sheet.shield_lasts() });
    }
}

fn change_timers(commands: &mut Commands, change: impl FnOnce(&mut Timers) + Send + 'static) {
    commands.queue(|world: &mut World| change(&mut world.resource_mut::<Timers>()));
}

fn land(trigger: Trigger<Landed>, world: &World, mut commands: Commands) {
    let Some((&Hazard { by, area, .. }, &AreaAttack { source: Source::Twist(landing), hit, .. })) =
        world.get::<Hazard>(trigger.entity()).zip(world.get::<AreaAttack>(trigger.entity()))
    else {
        return;
    };
    let view = View::in_world(world);
    let origin = area.origin();
    let caught = |area: AreaShape| {
        view.enemies().filter(move |(unit, _)| {
            area.covers(unit.at, view.extra_radius(unit.id)) && view.is_in_sight(area.origin(), unit.at)
        })
    };
    match landing {
        Landing::Burst { radius, needs } => {
            let has = |unit, status| view.game.statuses().any(|active| (active.unit, active.status) == (unit, status));
            let mut hurt = Vec::new();
            for (unit, _) in caught(area).filter(|(unit, _)| needs.is_none_or(|status| has(unit.id, status))) {
                let burst = AreaShape::circle(unit.at, radius);
                commands.record(Event::Landed { area: burst, source: Source::Twist(landing), element: hit.element });
                hurt.extend(caught(burst).map(|(other, _)| other.id));
            }
            // Each is hurt once, or the damage would grow with the square of a pack's size.
            hurt.sort();
            hurt.dedup();
            hurt.into_iter().for_each(|target| commands.trigger(HitEnemy { target, hit, from: origin }));
        }
        Landing::Chain(count) => {
            let Some(mut last) = nearest(caught(area).map(|(unit, _)| unit), origin) else { return };
            let range = view.rules.hero.combat.chain_range.get();
            let mut struck = vec![last.id];
            commands.record(Event::Arced { from: by, to: last.id });
            commands.trigger(HitEnemy { target: last.id, hit, from: origin });
            for _ in 0..count {
                let others = view.enemies().map(|(unit, _)| unit).filter(|unit| {
                    !struck.contains(&unit.id) && within(unit.at, last.at, range) && view.is_in_sight(last.at, unit.at)
                });
                let Some(next) = nearest(others, last.at) else { break };
                commands.record(Event::Arced { from: last.id, to: next.id });
                commands.trigger(HitEnemy { target: next.id, hit, from: last.at });
                struck.push(next.id);
                last = next;
            }
        }
        Landing::Pull(metres) => {
            for (unit, _) in caught(area).filter(|(_, enemy)| !view.rules[enemy.spec.kind].is_boss) {
                commands.apply(Effect::Shove(unit.at.move_towards(origin, metres) - unit.at), unit.id, Cause::Unit(by));
            }
        }
        Landing::Afflict(status) | Landing::Ground(status) => {
            let sheet = view.sheet();
            let lasts = sheet.raised_time(view.game.rules[status].seconds, Stat::Duration);
            let dose =
                Dose { status, lasts, hit_damage: hit.damage, strength_percent: 100 + sheet.total(Stat::Intensity) };
            for (unit, enemy) in caught(area) {
                commands.apply(Effect::Status(dose), unit.id, Cause::Unit(by));
                commands.trigger(Alert(enemy.pack));
            }
        }
    }
}
