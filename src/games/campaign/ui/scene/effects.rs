//! Swings, bolts, bursts and the visual effects of the hero's passives. Each is a function of the state or of a fact's
//! age, so it pauses with the game.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{enemy_color, hero_color, marks, tint};
use crate::{
    data::TICKS_PER_SECOND,
    games::campaign::{
        rules::{Cue, Form},
        sim::{Event, HitTag, Source, View},
        ui::events,
    },
    sim::{AreaShape, Stat},
    ui::{
        scene,
        scene::{CHEST, Round, SceneContext, Sketch, lift, progress, spokes},
        theme,
        theme::linear,
    },
};

pub(super) fn draw(context: SceneContext, view: View, sketch: &mut Sketch) {
    let me = view.me().id;
    let here = context.place_of(view.me().id);
    let sheet = view.sheet();
    let chest = |unit| lift(context.place_of(unit), CHEST + view.extra_radius(unit));
    let swing = |sketch: &mut Sketch, towards: Vec2, age: f32| {
        if let Form::Swing { degrees } = sheet.strike().form {
            let heading = (towards - here).normalize_or(Vec2::X);
            let sweep = (degrees.get() as f32).max(70.0).to_radians();
            let radius = sheet.raised_length(sheet.reach(), Stat::Area);
            scene::slash(sketch, here, heading, radius, sweep, hero_color(view), 1.6 * age);
        }
    };
    for (event, aged) in events(context.recent, context.moment).filter(|(_, aged)| aged.age.min(aged.real_age) < 1.5) {
        match *event {
            Event::Attacked { by, target } if by == me => swing(sketch, context.place_of(target), aged.age),
            Event::Missed { to } if matches!(sheet.strike().form, Form::Lash) => {
                arc(sketch, chest(me), lift(to, CHEST), hero_color(view), aged.age)
            }
            Event::Missed { to } => swing(sketch, to, aged.age),
            Event::Arced { from, to } => arc(sketch, chest(from), chest(to), hero_color(view), aged.age),
            Event::Wounded { tag: HitTag::Evaded | HitTag::Lingering(_), .. } => {}
            Event::Wounded { target, element, .. } => {
                scene::sparks(
                    sketch,
                    chest(target),
                    if target == me { enemy_color(element) } else { hero_color(view) },
                    aged.age,
                );
            }
            Event::Landed { area, source: Source::Special(_), element } => {
                burst(sketch, area, enemy_color(element), aged.age)
            }
            Event::Landed { area, .. } => burst(sketch, area, hero_color(view), aged.age),
            Event::Backlash { .. } => burst(sketch, AreaShape::circle(here, 2.5), linear(theme::ALARM, 1.0), aged.age),
            Event::Dodged { from } | Event::Dashed { from } => {
                if let Some(done) = progress(Some(aged.age), 0.4) {
                    for height in [0.5, 1.1, 1.7] {
                        sketch.streak(
                            lift(here, height),
                            lift(from, height),
                            0.16,
                            hero_color(view).with_alpha(0.8 * (1.0 - done)),
                        );
                    }
                }
            }
            Event::Levelled(_) | Event::Chose(_) | Event::FoundMaterial(_) | Event::Learned(_) => {
                if let Some(done) = progress(Some(aged.real_age), 1.4) {
                    sketch.streak(lift(here, 0.0), lift(here, 9.0), 1.6, linear(theme::FOCUS, 0.5 * (1.0 - done)));
                    sketch.ring(Round::at(here), 0.6 + 4.0 * done.sqrt(), 0.2, linear(theme::FOCUS, 1.0 - done));
                }
            }
            Event::Drank => scene::shimmer(sketch, here, linear(theme::POSITIVE, 1.0), aged.real_age),
            Event::Attuned(_) | Event::Entered(_) => scene::shimmer(sketch, here, hero_color(view), aged.real_age),
            Event::Used(site) => {
                scene::shimmer(sketch, view.rules[site].spot, linear(theme::FOCUS, 1.0), aged.real_age)
            }
            _ => {}
        }
    }
    for (projectile, bolt) in view.bolts() {
        let color = if projectile.by == me { hero_color(view) } else { enemy_color(bolt.hit.element) };
        let head =
            projectile.at - projectile.stride * (1.0 - context.moment.since(view.now()) * TICKS_PER_SECOND as f32);
        let tail = head - projectile.stride.normalize_or_zero() * 2.2;
        scene::missile(sketch, lift(tail, CHEST + 0.2), lift(head, CHEST + 0.2), 1.0, 0.35 + 0.3 * bolt.size, color);
    }
    statuses(context, view, sketch);
    if view.me().is_alive() {
        cues(context, view, sketch);
    }
}

fn arc(sketch: &mut Sketch, from: Vec3, to: Vec3, color: LinearRgba, age: f32) {
    const KINKS: u8 = 5;
    let Some(done) = progress(Some(age), 0.3) else { return };
    let point = |step: u8| {
        let jolt = if step == 0 || step == KINKS {
            0.0
        } else {
            0.4 * (f32::from(step) * 2.4 + from.x + (age * 20.0).floor()).sin()
        };
        from.lerp(to, f32::from(step) / f32::from(KINKS)) + Vec3::new(0.0, jolt, jolt)
    };
    for step in 0..KINKS {
        for (head, tail) in [(step, step + 1), (step + 1, step)] {
            sketch.streak(point(head), point(tail), 0.16, color.with_alpha(1.0 - done * done));
        }
    }
    sketch.glow(to, 0.8, color.with_alpha(1.0 - done));
}

fn burst(sketch: &mut Sketch, area: AreaShape, color: LinearRgba, age: f32) {
    let Some(done) = progress(Some(age), 0.45) else { return };
    let fade = color.with_alpha(1.0 - done);
    marks::fill(sketch, area, 1.0, color.mix(&LinearRgba::WHITE, 0.25).with_alpha(0.5 * (1.0 - done).powi(2)));
    let places: Vec<_> = match area {
        AreaShape::Ring { at, inner, outer } => {
            let radius = inner.lerp(outer, 1.0 - (1.0 - done).powi(3));
            sketch.ring(Round::at(at), radius, 0.25, fade);
            spokes((3.0 * outer + 3.0) as u8).map(|spoke| at + spoke * radius * 0.9).collect()
        }
        AreaShape::Line { from, heading, length, .. } => {
            (1..=length as u8).map(|metre| from + heading * f32::from(metre)).collect()
        }
        AreaShape::Cone { from, radius, .. } => spokes(24)
            .map(|spoke| from + spoke * radius * (0.3 + 0.6 * done))
            .filter(|&at| area.covers(at, 0.0))
            .collect(),
    };
    for at in places {
        sketch.streak(lift(at, 0.0), lift(at, 1.0 + 2.2 * done), 0.22, fade);
    }
}

/// Draws motes that rise from each unit with a status, and a shell for the hero's shield.
fn statuses(context: SceneContext, view: View, sketch: &mut Sketch) {
    let seconds = context.moment.seconds();
    for active in view.game.statuses() {
        let at = context.place_of(active.unit);
        let color = tint(view.game.rules[active.status].color);
        for (index, spoke) in (0_u8..).zip(spokes(4)) {
            let risen = (seconds * 1.2 + f32::from(index) * 0.37).fract();
            sketch.puff(lift(at + spoke * 0.55, 0.3 + 2.0 * risen), 0.2 * (1.0 - risen) + 0.04, color, color);
        }
    }
    if view.shield().is_some() {
        let color = hero_color(view);
        sketch.puff(lift(context.place_of(view.me().id), 1.1), 1.35, color.with_alpha(0.0), color.with_alpha(0.5));
    }
}

fn cues(context: SceneContext, view: View, sketch: &mut Sketch) {
    let me = view.me();
    let here = context.place_of(view.me().id);
    let seconds = context.moment.seconds();
    for (passive, rank) in view.passive_ranks() {
        let passive = &view.rules[passive];
        let color = tint(view.rules[*passive.primary].color);
        let growth = rank as f32 / passive.levels.to.get() as f32;
        match passive.cue {
            Cue::Shock => {
                let attacked = events(context.recent, context.moment)
                    .rfind(|(event, _)| matches!(**event, Event::Attacked { by, .. } if by == me.id));
                if let Some(done) = progress(attacked.map(|(_, aged)| aged.age), 0.35) {
                    sketch.ring(
                        Round::at(here),
                        0.7 + (0.7 + 1.5 * growth) * done,
                        0.08,
                        color.with_alpha(0.8 * (1.0 - done)),
                    );
                }
            }
            Cue::Trail => {
                let back = -me.stride.normalize_or_zero();
                for side in [-0.25, 0.25].into_iter().filter(|_| back != Vec2::ZERO) {
                    let heel = here + back.perp() * side;
                    sketch.streak(
                        lift(heel, 0.2),
                        lift(heel + back * (1.0 + 2.5 * growth), 0.2),
                        0.1,
                        color.with_alpha(0.8),
                    );
                }
            }
            Cue::Orbit => {
                let count = 1 + (4.0 * growth) as u8;
                for index in 0..count {
                    let way = Vec2::from_angle(2.0 * seconds + TAU * f32::from(index) / f32::from(count));
                    sketch.puff(lift(here + way * 0.85, 2.0), 0.11, LinearRgba::WHITE, color);
                }
            }
        }
    }
}
