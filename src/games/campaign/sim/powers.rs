//! The hero's dodge, class powers, healing flask and regeneration.

use bevy::{ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

use super::{
    AreaAttack, Event, HeroState, HitTag, PowerSlot, Source, View,
    enemies::Enemies,
    hits::{HitKind, HitSpec, heal, wound},
    shield::RaiseShield,
    view::CampaignRules,
    visits::EndVisit,
};
use crate::{
    data::{TICKS_PER_SECOND, Ticks, percent_of},
    games::campaign::rules::{Campaign, Element},
    sim::{AreaShape, Blocker, Cause, Clock, Effect, SimCommands, Stat, UnitView, Units, mechanics::hazards::Timing},
};

/// How long after a dodge its afterimage lands.
const AFTERIMAGE_DELAY: Ticks = Ticks(9);

/// The tick at which each of the hero's cooldowns and timed states ends.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub struct Timers {
    /// The cooldowns of the power and the ultimate.
    pub powers: [Ticks; 2],
    pub dodge: Ticks,
    pub evading: Ticks,
    pub counter: Ticks,
    pub casting: Ticks,
    pub recovery: Ticks,
    pub stride: Ticks,
}

fn cooling(name: &str, left: Ticks) -> Option<Blocker> {
    (left > Ticks::ZERO).then(|| Blocker::new(format!("{name} is on cooldown."), format!("Wait {}.", left.countdown())))
}

impl View<'_> {
    /// A dodge breaks roots, so a stun is the only status that blocks it.
    pub(super) fn check_dodge(self) -> Option<Blocker> {
        self.blocker_if_stunned().or_else(|| cooling("Dodge", self.timers().dodge - self.now()))
    }

    fn blocker_if_stunned(self) -> Option<Blocker> {
        self.game.status_totals(self.me().id).is_stunned.then(|| Blocker::new("She is stunned.", "Wait a moment."))
    }

    /// A blocker if the hero has not unlocked this power. Cooldowns and stuns are not checked.
    pub fn unless_known(self, which: PowerSlot) -> Option<Blocker> {
        let Some(class) = self.hero.class else {
            let needed = self.rules.hero.class_after_points.get();
            return Some(Blocker::new(
                "She has no class yet.",
                format!("Spend {needed} points, then choose one at a shrine."),
            ));
        };
        let is_locked = which == PowerSlot::Ultimate && !self.holds(&self.rules.hero.ultimate_when);
        is_locked.then(|| {
            Blocker::new(
                format!("{} is not hers yet.", self.rules[class].ultimate.name),
                &self.rules.hero.ultimate_hint,
            )
        })
    }

    pub(super) fn check_cast(self, which: PowerSlot) -> Option<Blocker> {
        let left = self.timers().powers[which as usize] - self.now();
        self.unless_known(which)
            .or_else(|| self.blocker_if_stunned())
            .or_else(|| cooling(&self.sheet().power(which)?.name, left))
    }

    pub(super) fn check_drink(self) -> Option<Blocker> {
        let name = &self.rules.hero.flask.name;
        let health = self.me().health;
        if self.hero.sips == 0 {
            return Some(Blocker::new(format!("The {name} is empty."), "Rest at a hearth to fill it."));
        }
        (health.current() == health.max())
            .then(|| Blocker::new("She is unhurt.", format!("Keep the {name} for later.")))
    }

    /// The area that a power would hit if aimed `at` that point, with the aim clamped to the power's range.
    pub fn reach_of(self, which: PowerSlot, at: Vec2) -> Option<AreaShape> {
        let sheet = self.sheet();
        let power = sheet.power(which)?;
        Some(AreaShape::circle(
            self.me().at.move_towards(at, power.range.get()),
            sheet.raised_length(power.radius, Stat::Area),
        ))
    }
}

pub(super) fn dodge(world: &mut World, rules: &Campaign, towards: Vec2) {
    let view = View::in_world(world);
    let UnitView { id: unit, at: from, facing, .. } = view.me();
    let now = view.now();
    let sheet = view.sheet();
    let dodge = &rules.hero.dodge;
    let heading = (towards - from).try_normalize().unwrap_or(facing);
    let hit = HitSpec::by_hero(rules, view.hero, HitKind::Attack, sheet.damage(sheet.total(Stat::Afterimage)));
    let area = AreaShape::circle(from, sheet.raised_length(rules.hero.combat.afterimage, Stat::Area));
    let timers = Timers {
        // `evading` is an exclusive end, so the extra tick makes a window of n ticks cover the next n.
        evading: now + sheet.raised_time(dodge.lasts, Stat::DodgeWindow) + Ticks(1),
        dodge: now + sheet.shortened_time(dodge.cooldown, Stat::Recovery),
        counter: now + rules.hero.combat.counter.ticks(),
        casting: now,
        recovery: now,
        ..*view.timers()
    };

    let mut commands = world.commands();
    commands.insert_resource(timers);
    commands.apply(Effect::Unroot, unit, Cause::Unit(unit));
    if hit.damage > 0 {
        let afterimage = AreaAttack { source: Source::Afterimage, hit, summons: None };
        commands.spawn(afterimage.with_hazard(unit, area, Timing::once(now, AFTERIMAGE_DELAY)));
    }
    commands.face(unit, from + heading);
    commands.apply(Effect::Shove(heading * dodge.metres.get()), unit, Cause::Unit(unit));
    commands.record(Event::Dodged { from });
    commands.trigger(EndVisit);
}

pub(super) fn cast(world: &mut World, rules: &Campaign, which: PowerSlot, at: Vec2) {
    let view = View::in_world(world);
    let UnitView { id: unit, health, .. } = view.me();
    let now = view.now();
    let sheet = view.sheet();
    let (Some(power), Some(area)) = (sheet.power(which), view.reach_of(which, at)) else { return };
    let source = Source::HeroPower(which);
    let hit = HitSpec {
        knockback: sheet.raised_length(power.knockback, Stat::Knockback),
        drain_percent: power.drain_percent.get(),
        ..HitSpec::by_hero(rules, view.hero, HitKind::Power, sheet.power_damage(power))
    };
    let cast = sheet.shortened_time(power.cast, Stat::CastSpeed);
    let timing = Timing::once(now, cast).repeating(power.pulse.ticks(), sheet.raised_time(power.lasts, Stat::Duration));
    let shield = RaiseShield { amount: sheet.power_shield(power), lasts: sheet.shield_lasts() };
    // The HP cost always leaves the hero at least 1 HP.
    let cost = health.current() - percent_of(health.current(), 100 - power.cost_percent.get()).max(1);
    let mut timers =
        Timers { casting: now + cast, stride: now + cast + rules.hero.combat.stride.ticks(), ..*view.timers() };
    timers.powers[which as usize] = now + sheet.shortened_time(power.cooldown, Stat::Cooldown);

    let mut commands = world.commands();
    commands.insert_resource(timers);
    commands.spawn(AreaAttack { source, hit, summons: None }.with_hazard(unit, area, timing));
    if shield.amount > 0 {
        commands.trigger(shield);
    }
    if cost > 0 {
        wound(&mut commands, unit, unit, cost, Element::Umbral, HitTag::None);
    }
    commands.face(unit, at);
    commands.record(Event::Cast { by: unit, source });
}

pub(super) fn drink(world: &mut World, rules: &Campaign) {
    let amount = percent_of(View::in_world(world).me().health.max(), rules.hero.flask.heal_percent.get());
    world.resource_mut::<HeroState>().sips -= 1;
    let mut commands = world.commands();
    heal(&mut commands, rules.hero_unit(), amount);
    commands.record(Event::Drank);
}

/// Heals the hero once a second: by her `Regeneration` always, and by more when no enemy is after her.
pub(super) fn regenerate(
    rules: CampaignRules,
    clock: Res<Clock>,
    units: Units,
    enemies: Enemies,
    mut commands: Commands,
) {
    if clock.now().0.is_multiple_of(TICKS_PER_SECOND) {
        let hero = units.get(rules.hero_unit());
        let percent = if enemies.any_is_alert() { 0 } else { rules.hero.combat.idle_heal_percent.get() };
        heal(&mut commands, hero.id, hero.modifiers.total(Stat::Regeneration) + percent_of(hero.health.max(), percent));
    }
}
