//! Smoke, bolts, sparks and bursts. Each is a function of a fact's age, so it pauses with the game.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    Land, SceneContext, lift,
    poses::{on_pad, progress},
    props,
    sketch::{Round, Sketch},
};
use crate::{
    data::looks::{ModelId, Shot},
    sim::{AreaShape, Cause, Effect, Fact, Purpose, SkillState, UnitFilter, UnitId},
    ui::{theme, theme::linear},
};

const SMOKE: LinearRgba = LinearRgba::rgb(0.72, 0.72, 0.74);
const FLAME: LinearRgba = LinearRgba::rgb(1.0, 0.24, 0.02);
const EMBER: LinearRgba = LinearRgba::rgb(1.0, 0.8, 0.25);
const BOLT: LinearRgba = LinearRgba::rgb(0.35, 0.85, 1.0);

/// The height at which hits land, in metres.
pub const CHEST: f32 = 1.15;
/// The height from which a structure shoots, in metres.
const BATTLEMENTS: f32 = 4.5;

/// Seconds for which a blow and a shimmer are drawn.
const BLOW: f32 = 0.3;
const SHIMMER: f32 = 0.9;
/// More blows than this at once would only hide a battle.
const MAX_OF_A_KIND: usize = 32;

pub(super) fn chimneys(context: SceneContext, land: &Land, sketch: &mut Sketch) {
    let game = context.game;
    let looks = context.looks;
    for prop in &land.scenery.props {
        smoke(context, sketch, looks.model(&prop.model), props::placement(prop));
    }
    for building in game.buildings().filter(|building| building.is_working()) {
        smoke(context, sketch, looks.model_of(&game.rules.buildings, building.id), on_pad(building.area));
    }
}

pub fn draw(context: SceneContext, sketch: &mut Sketch) {
    let game = context.game;
    for skill in game.rules.skills.ids() {
        if let SkillState::Dropped { at } = game.skill(skill) {
            sketch.soft_spot(at, 1.7, linear(theme::FOCUS, 0.95));
            sketch.streak(lift(at, 0.0), lift(at, 4.5), 0.7, linear(theme::FOCUS, 0.35));
        }
    }
    let is_seen = |unit| context.lens.may_show(game.unit(unit).at, 2.0);
    let newest = || context.recent.facts(context.moment).rev();
    let blows = newest().take_while(|aged| aged.age < BLOW).filter_map(|aged| match *aged.fact {
        Fact::Hit { attacker, target, cause: Cause::Unit(_), .. } if is_seen(target) => {
            Some((attacker, target, aged.age))
        }
        _ => None,
    });
    for (attacker, target, age) in blows.take(MAX_OF_A_KIND) {
        basic_attack(context, sketch, attacker, target, age);
    }
    let shimmers = newest().take_while(|aged| aged.real_age < SHIMMER).filter_map(|aged| match *aged.fact {
        Fact::Respawned { unit, .. } | Fact::Recruited { unit, .. } => Some((unit, theme::PROGRESS, aged.real_age)),
        Fact::Bonus { unit, gained: true, .. } | Fact::Boosted { unit, lasts: Some(_), .. } => {
            Some((unit, theme::FOCUS, aged.real_age))
        }
        _ => None,
    });
    for (unit, color, age) in shimmers.filter(|&(unit, ..)| is_seen(unit)).take(MAX_OF_A_KIND / 2) {
        shimmer(sketch, context.place_of(unit), linear(color, 1.0), age);
    }
    for aged in context.recent.facts(context.moment) {
        match *aged.fact {
            Fact::Cast { skill, from, at, .. } if game.rules[skill].is_harmless() => {
                let centre = if game.rules[skill].range.is_some() { at } else { from };
                ripple(sketch, centre, game.skill_area(skill).reach(), aged.age)
            }
            Fact::Used { by, item, .. } => {
                let Purpose::Consume { effects, .. } = &game.rules[item].purpose else { continue };
                for effect in effects {
                    if let Effect::On(UnitFilter { within: Some(radius), .. }, _) = *effect {
                        ripple(sketch, context.place_of(by), radius, aged.age);
                    }
                }
                shimmer(sketch, context.place_of(by), linear(theme::POSITIVE, 1.0), aged.real_age)
            }
            Fact::Destroyed { pad, .. } => dust(sketch, game.rules.pads[pad.index()].area, aged.real_age),
            Fact::Defeated { unit, .. } if let Some(structure) = game.rules.kind_of(unit).structure => {
                dust(sketch, structure.area(game.unit(unit).at), aged.real_age)
            }
            Fact::Cast { skill, from, facing, at, .. } => match game.skill_area(skill) {
                AreaShape::Cone { radius, degrees, .. } => {
                    slash(sketch, from, facing, radius, degrees.to_radians(), linear(theme::FOCUS, 1.0), aged.age)
                }
                area => fireball(sketch, from, at, area.reach(), aged.age),
            },
            Fact::Placed { pad, .. } => dust(sketch, game.rules.pads[pad.index()].area, aged.real_age),
            _ => {}
        }
    }
}

/// `count` directions, evenly spread.
pub fn spokes(count: u8) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |index| Vec2::from_angle(0.4 + TAU * f32::from(index) / f32::from(count)))
}

pub fn smoke(context: SceneContext, sketch: &mut Sketch, model: ModelId, placed: Transform) {
    const PUFFS: u8 = 6;
    if sketch.is_calm {
        return;
    }
    for &source in &context.looks.models[model].smoke {
        for puff in 0..PUFFS {
            let age = (context.moment.seconds() * 0.25 + f32::from(puff) / f32::from(PUFFS)).fract();
            let drift = Vec3::new(1.3 * age * age + 0.15 * (7.0 * age + f32::from(puff)).sin(), 3.0 * age, -0.4 * age);
            let color = SMOKE.with_alpha(0.45 * (1.0 - age) * (8.0 * age).min(1.0));
            sketch.puff(placed * source + drift, 0.22 + 0.6 * age, color, color.with_alpha(0.6 * color.alpha));
        }
    }
}

fn basic_attack(context: SceneContext, sketch: &mut Sketch, attacker: UnitId, target: UnitId, age: f32) {
    let rules = context.game.rules;
    let from = lift(
        context.place_of(attacker),
        if rules.kind_of(attacker).structure.is_some() { BATTLEMENTS } else { CHEST + 0.6 },
    );
    let to = lift(rules.kind_of(target).nearest_point(context.place_of(target), from.xz()), CHEST);
    let is_bolt = context.game.rules.kind_of(attacker).attack.is_some_and(|attack| attack.range > Shot::FROM_RANGE);
    if is_bolt && let Some(done) = progress(Some(age), 0.22) {
        let head = from.lerp(to, 0.3 + 0.7 * done);
        match context.looks.models[context.looks.model_of(&rules.kinds, rules.kind_id(attacker))].shot {
            Shot::Bolt => missile(sketch, from, to, done, 0.5, BOLT),
            Shot::Arrow => sketch.streak(head, head.move_towards(from, 1.6), 0.07, linear(theme::TEXT, 1.0)),
            Shot::Stone => {
                sketch.streak(head, head.move_towards(from, 1.6), 0.06, linear(theme::ALARM, 0.7));
                sketch.puff(head, 0.18, SMOKE.with_alpha(1.0), LinearRgba::BLACK);
            }
        }
    }
    if !is_bolt {
        // A stroke from the attacker to its target, in the colour of its side.
        let color =
            linear(if rules.is_players(attacker) { theme::TEXT } else { theme::ALARM }, 1.0 - (age / BLOW).powi(2));
        sketch.streak(to.move_towards(from, 0.3), from, 0.1, color);
    }
    sparks(sketch, to.move_towards(from, 0.55), EMBER, age);
}

pub fn sparks(sketch: &mut Sketch, centre: Vec3, color: LinearRgba, age: f32) {
    let Some(done) = progress(Some(age), 0.3).filter(|_| !sketch.is_calm) else { return };
    for spoke in spokes(6) {
        let out = lift(spoke, 0.5 * spoke.x + 0.3);
        sketch.streak(
            centre + out * (0.25 + 0.7 * done),
            centre + out * 0.6 * done,
            0.05,
            color.with_alpha(1.0 - done),
        );
    }
}

pub fn missile(sketch: &mut Sketch, from: Vec3, to: Vec3, done: f32, size: f32, color: LinearRgba) {
    let head = from.lerp(to, 0.3 + 0.7 * done);
    sketch.streak(head, from.lerp(to, (done - 0.3).max(0.0)), 0.35 * size, color);
    sketch.glow(head, size * 1.3, color);
    sketch.puff(head, size * 0.45, LinearRgba::WHITE, color);
}

pub fn slash(sketch: &mut Sketch, from: Vec2, facing: Vec2, radius: f32, sweep: f32, color: LinearRgba, age: f32) {
    let Some(done) = progress(Some(age), 0.5) else { return };
    let arc =
        Round::at(from).slice(facing.to_angle() - sweep / 2.0, sweep * (0.3 + 3.0 * done).min(1.0)).raised(CHEST + 0.6);
    let clear = color.with_alpha(0.0);
    let fade = 1.0 - done * done;
    let stops = [
        (0.35, clear),
        (0.85, clear.with_alpha(0.8 * fade)),
        (0.97, LinearRgba::WHITE.with_alpha(fade)),
        (1.03, clear),
    ];
    sketch.bands(arc, &stops.map(|(share, color)| (share * radius, color)));
}

fn fireball(sketch: &mut Sketch, from: Vec2, at: Vec2, radius: f32, age: f32) {
    const FLIGHT: f32 = 0.12;
    if let Some(done) = progress(Some(age), FLIGHT) {
        return missile(sketch, lift(from, 2.0), lift(at, 0.6), done, 0.9, FLAME);
    }
    if let Some(done) = progress(Some(age), 3.0) {
        sketch.soft_spot(at, radius * 1.2, LinearRgba::new(0.02, 0.01, 0.0, 0.8 * (1.0 - done)));
    }
    let Some(done) = progress(Some(age - FLIGHT), 0.75) else { return };
    let spread = 1.0 - (1.0 - done).powi(4);
    let fade = 1.0 - done * done;
    sketch.area(Round::at(at), radius * spread, FLAME.with_alpha(fade));
    for spoke in spokes(8) {
        let centre = lift(at + spoke * radius * 0.62 * spread, 0.5 + 1.3 * done);
        sketch.puff(centre, radius * (0.36 - 0.16 * done), EMBER.with_alpha(fade), FLAME.with_alpha(0.8 * fade));
    }
    sketch.glow(lift(at, 1.2 + done), radius * 0.9, EMBER.with_alpha(fade));
}

pub fn shimmer(sketch: &mut Sketch, at: Vec2, color: LinearRgba, age: f32) {
    let Some(done) = progress(Some(age), SHIMMER) else { return };
    let color = color.with_alpha(1.0 - done);
    sketch.ring(Round::at(at), 0.6 + 0.8 * done, 0.1, color);
    for spoke in spokes(if sketch.is_calm { 0 } else { 7 }) {
        let foot = lift(at + spoke * 0.75, 1.8 * done);
        sketch.streak(foot + Vec3::Y * 1.1, foot, 0.06, color);
    }
}

/// A ring that spreads to the edge of an area.
fn ripple(sketch: &mut Sketch, centre: Vec2, radius: f32, age: f32) {
    let Some(done) = progress(Some(age), 0.6) else { return };
    sketch.area(Round::at(centre), radius * (1.0 - (1.0 - done).powi(3)), linear(theme::FOCUS, 1.0 - done * done));
}

fn dust(sketch: &mut Sketch, pad: Rect, age: f32) {
    let Some(done) = progress(Some(age), 0.7) else { return };
    let color = linear(theme::PARCHMENT, 0.8 * (1.0 - done));
    for spoke in spokes(14) {
        sketch.puff(
            lift(pad.center() + spoke * pad.width() * (0.6 + 0.2 * done.sqrt()), 0.5),
            0.5 + 0.4 * done,
            color,
            color,
        );
    }
}
