//! The hero walks after an enemy only when she was told to, and can attack without walking at all.

use bevy::{ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

use super::{
    Bolt, Event, View,
    hero_attacks::{HeroAttack, recover},
    hits::{HitKind, HitSpec},
    powers::cooling,
};
use crate::{
    data::within,
    games::campaign::rules::{Campaign, Form},
    sim::{
        AreaShape, Blocker, Intent, Order, SharedState, SimCommands, Stat, UnitId,
        mechanics::projectiles::{Goal, Projectile},
        nearest,
    },
};

/// How wide a swing in place is at least, in degrees, and a bolt or a lash, in metres.
const LEAST_ARC: u32 = 100;
const AIM_WIDTH: f32 = 1.6;

/// Whom the hero's last order lets her pursue.
#[derive(Resource, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Asked {
    #[default]
    Nobody,
    Only(UnitId),
    Anybody,
}

impl Asked {
    pub(super) fn by(order: &Order) -> Self {
        match *order {
            Order::Attack { target, .. } => Self::Only(target),
            Order::AttackMove { .. } | Order::Then(_) => Self::Anybody,
            _ => Self::Nobody,
        }
    }
}

/// An enemy that she has engaged by herself is let go as soon as she would have to follow it.
pub(super) fn stand_unless_asked(world: &World, mut commands: Commands) {
    let view = View::in_world(world);
    let me = view.me();
    let Some(target) = me.intent.target().filter(|_| view.rules.is_corrected) else { return };
    if [Asked::Anybody, Asked::Only(target)].contains(world.resource()) {
        return;
    }
    let there = view.game.unit(target).at;
    if !within(me.at, there, view.sheet().reach() + view.extra_radius(target)) || !view.is_in_sight(me.at, there) {
        commands.instruct(me.id, Intent::Idle);
    }
}

impl View<'_> {
    pub(super) fn check_strike(self) -> Option<Blocker> {
        let wait = self.game.attack_ready_in(self.me().id).max(self.timers().casting - self.now());
        self.blocker_if_stunned().or_else(|| cooling(&self.sheet().strike().name, wait))
    }
}

/// One basic attack from where she stands. It takes the nearest enemy in that direction, or else misses.
pub(super) fn strike(world: &mut World, rules: &Campaign, towards: Vec2) {
    let view = View::in_world(world);
    let me = view.me();
    let (hero, from, now) = (me.id, me.at, view.now());
    let sheet = view.sheet();
    let heading = (towards - from).normalize_or(me.facing);
    let range = sheet.reach();
    let area = match sheet.strike().form {
        Form::Swing { degrees } => {
            AreaShape::Cone { from, heading, radius: range, degrees: degrees.get().max(LEAST_ARC) as f32 }
        }
        Form::Bolt { .. } | Form::Lash => AreaShape::Line { from, heading, length: range, width: AIM_WIDTH },
    };
    let enemies = view.enemies().map(|(unit, _)| unit);
    let in_reach =
        enemies.filter(|unit| area.covers(unit.at, view.extra_radius(unit.id)) && view.is_in_sight(from, unit.at));
    let target = nearest(in_reach, from).map(|unit| unit.id);
    let damage = sheet.attack_damage();
    let end = view.as_far_as_seen(from + heading * range);
    let stray = match sheet.strike().form {
        Form::Bolt { speed, size } => {
            let hit = HitSpec::by_hero(rules, view.hero, HitKind::Attack, damage);
            let bolt = Bolt { size: sheet.raised_length(size, Stat::BoltSize), hit };
            Some((Projectile::new(hero, from, Goal::Point(end), speed.get()), bolt))
        }
        Form::Swing { .. } | Form::Lash => None,
    };
    let mut timers = view.timers().clone();
    recover(&mut timers, &sheet, now);
    let ready_at = now + sheet.attack_every();

    SharedState::of(world).delay_attack(hero, ready_at);
    let mut commands = world.commands();
    commands.insert_resource(timers);
    commands.instruct(hero, Intent::Idle);
    commands.face(hero, from + heading);
    if let Some(target) = target {
        commands.record(Event::Attacked { by: hero, target });
        return commands.trigger(HeroAttack { target, damage });
    }
    commands.record(Event::Missed { to: end });
    if let Some(bolt) = stray {
        commands.spawn(bolt);
    }
}
