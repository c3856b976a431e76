//! The hero's dodge, class powers, healing flask and regeneration.

use bevy::{app::App, ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

use super::{
    AreaAttack, Event, HeroState, HitTag, PowerSlot, Source, Tally, View,
    enemies::Enemies,
    hits::{HitKind, HitSpec, heal, wound},
    strain,
    twists::Used,
    view::CampaignRules,
    visits::EndVisit,
};
use crate::{
    data::{TICKS_PER_SECOND, Ticks, percent_of},
    games::campaign::rules::{Ability, Campaign, Element, PowerShape},
    sim::{
        AreaShape, Blocker, Cause, Clock, Effect, Intent, SimCommands, Stat, UnitView, Units,
        mechanics::hazards::Timing,
    },
};

/// How long after a dodge its afterimage lands.
const AFTERIMAGE_DELAY: Ticks = Ticks(9);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(announce);
}

/// The powers that the player has been told of.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(super) struct Announced(Vec<PowerSlot>);

#[derive(Event)]
struct Announce(PowerSlot);

/// The tick at which each of the hero's cooldowns and timed states ends.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub struct Timers {
    /// The cooldowns of the power and the ultimate.
    pub powers: [Ticks; 2],
    #[serde(skip)]
    pub skill: Ticks,
    pub dodge: Ticks,
    pub evading: Ticks,
    pub counter: Ticks,
    pub casting: Ticks,
    pub recovery: Ticks,
    pub stride: Ticks,
}

impl Timers {
    pub fn ready_at(&self, ability: Ability) -> Ticks {
        *self.clone().cooldown_mut(ability)
    }

    pub(super) fn set(&mut self, ability: Ability, ready_at: Ticks) {
        *self.cooldown_mut(ability) = ready_at;
    }

    fn cooldown_mut(&mut self, ability: Ability) -> &mut Ticks {
        match ability {
            Ability::Dodge => &mut self.dodge,
            Ability::Power => &mut self.powers[0],
            Ability::Skill => &mut self.skill,
            Ability::Ultimate => &mut self.powers[1],
        }
    }
}

pub(super) fn cooling(name: &str, left: Ticks) -> Option<Blocker> {
    (left > Ticks::ZERO).then(|| Blocker::new(format!("{name} is on cooldown."), format!("Wait {}.", left.countdown())))
}

impl View<'_> {
    /// A dodge breaks roots, so a stun is the only status that blocks it.
    pub(super) fn check_dodge(self) -> Option<Blocker> {
        self.blocker_if_stunned().or_else(|| cooling("Dodge", self.timers().dodge - self.now()))
    }

    pub(super) fn blocker_if_stunned(self) -> Option<Blocker> {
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
        let hero = &self.rules.hero;
        let class = &self.rules[class];
        let not_yet = |name: &str, hint: String| Some(Blocker::new(format!("{name} is not hers yet."), hint));
        match (which, &class.skill) {
            (PowerSlot::Ultimate, _) if !self.holds(&hero.ultimate_when) => {
                not_yet(&class.ultimate.name, hero.ultimate_hint.clone())
            }
            (PowerSlot::Skill, None) => {
                Some(Blocker::new(format!("A {} has no second skill.", class.name), "Use her class power."))
            }
            (PowerSlot::Skill, Some(skill)) if self.hero.level < hero.skill_level.get() => {
                not_yet(&skill.name, format!("Reach level {}.", hero.skill_level.get()))
            }
            _ => None,
        }
    }

    pub(super) fn check_cast(self, which: PowerSlot) -> Option<Blocker> {
        let left = self.timers().ready_at(which.ability()) - self.now();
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

    /// The area that a power would hit if aimed `at` that point, with the aim brought in to its range and to any wall.
    pub fn reach_of(self, which: PowerSlot, at: Vec2) -> Option<AreaShape> {
        let sheet = self.sheet();
        let power = sheet.power(which)?;
        let UnitView { at: from, facing, .. } = self.me();
        let heading = (at - from).normalize_or(facing);
        let radius = sheet.raised_length(power.radius, Stat::Area);
        Some(match power.shape {
            PowerShape::Circle => {
                AreaShape::circle(self.as_far_as_seen(from.move_towards(at, power.range.get())), radius)
            }
            PowerShape::Line => {
                let length = from.distance(self.as_far_as_seen(from + heading * power.range.get()));
                AreaShape::Line { from, heading, length, width: 2.0 * radius }
            }
            PowerShape::Cone { degrees } => AreaShape::Cone { from, heading, radius, degrees: degrees.get() as f32 },
        })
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
        dodge: now + sheet.cooldown_of(Ability::Dodge),
        counter: now + rules.hero.combat.counter.ticks(),
        casting: now,
        recovery: now,
        ..*view.timers()
    };
    let used = Used {
        ability: Ability::Dodge,
        from,
        heading,
        length: dodge.metres.get(),
        moves_her: true,
        area,
        hit: HitSpec { damage: hit.damage.max(sheet.damage(100)), ..hit },
        delay: AFTERIMAGE_DELAY,
        repeats: Default::default(),
        shield: 0,
    };

    let mut commands = world.commands();
    commands.insert_resource(timers);
    commands.trigger(used);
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
    let UnitView { id: unit, at: from, facing, health, .. } = view.me();
    let now = view.now();
    let sheet = view.sheet();
    let power = view.hero.class.and_then(|class| which.of_class(&rules[class]));
    let (Some(power), Some(area)) = (power, view.reach_of(which, at)) else { return };
    let source = Source::HeroPower(which);
    let hit = HitSpec {
        knockback: sheet.raised_length(power.knockback, Stat::Knockback),
        drain_percent: power.drain_percent.get(),
        ..HitSpec::by_hero(rules, view.hero, HitKind::Power, sheet.power_damage(power))
    };
    let cast = sheet.shortened_time(power.cast, Stat::CastSpeed);
    let repeats = (power.pulse.ticks(), sheet.raised_time(power.lasts, Stat::Duration));
    let timing = Timing::once(now, cast).repeating(repeats.0, repeats.1);
    let heading = (at - from).normalize_or(facing);
    let used = Used {
        ability: which.ability(),
        from,
        heading,
        length: from.distance(area.origin()) + area.reach(),
        moves_her: power.dashes,
        area,
        hit,
        delay: cast,
        repeats,
        shield: sheet.power_shield(power),
    };
    // The HP cost always leaves the hero at least 1 HP.
    let cost = health.current() - percent_of(health.current(), 100 - power.cost_percent.get()).max(1);
    let mut timers =
        Timers { casting: now + cast, stride: now + cast + rules.hero.combat.stride.ticks(), ..*view.timers() };
    timers.set(which.ability(), now + sheet.cooldown_of(which.ability()));

    world.resource_mut::<Tally>().ultimates += u32::from(which == PowerSlot::Ultimate);
    let mut commands = world.commands();
    commands.insert_resource(timers);
    commands.trigger(used);
    commands.spawn(AreaAttack { source, hit, summons: None }.with_hazard(unit, area, timing));
    if cost > 0 {
        wound(&mut commands, unit, unit, cost, Element::Umbral, HitTag::None);
    }
    commands.face(unit, at);
    if power.dashes {
        commands.apply(Effect::Shove(heading * power.range.get()), unit, Cause::Unit(unit));
        commands.instruct(unit, Intent::Idle);
        commands.record(Event::Dashed { from });
    }
    commands.record(Event::Cast { by: unit, source });
    strain::bear(world, rules, power, health.current() - cost);
}

pub(super) fn announce_new(world: &World, mut commands: Commands) {
    let view = View::in_world(world);
    let is_new = |which: &PowerSlot| !world.resource::<Announced>().0.contains(which);
    if view.hero.class.is_some() {
        for which in [PowerSlot::Skill, PowerSlot::Ultimate].into_iter().filter(is_new) {
            if view.unless_known(which).is_none() {
                commands.trigger(Announce(which));
            }
        }
    }
}

fn announce(trigger: Trigger<Announce>, mut announced: ResMut<Announced>, mut commands: Commands) {
    announced.0.push(trigger.0);
    commands.record(Event::Learned(trigger.0));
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
