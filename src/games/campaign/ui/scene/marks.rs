//! What is drawn on the ground: shadows and rings under units, the hero's destination, and attack telegraphs.

use bevy::prelude::*;

use super::{enemy_color, hero_color, tint};
use crate::{
    games::campaign::sim::{AreaAttack, Landing, Source, View},
    sim::{
        AreaShape, Status,
        mechanics::hazards::{Hazard, Timing},
    },
    ui::{
        scene::{Round, SceneContext, Sketch, lift},
        theme,
        theme::linear,
    },
};

pub(super) fn draw(context: SceneContext, view: View, sketch: &mut Sketch) {
    let me = view.me();
    let shade = LinearRgba::new(0.0, 0.01, 0.03, 0.5);
    for (unit, enemy) in view.enemies() {
        let at = context.place_of(unit.id);
        let extra_radius = view.extra_radius(unit.id);
        sketch.soft_spot(at, 0.95 + extra_radius, shade);
        if !enemy.spec.elite_modifiers.is_empty() {
            sketch.ring(Round::at(at), 1.0 + extra_radius, 0.1, linear(theme::FOCUS, 0.9));
        }
        if me.intent.target() == Some(unit.id) {
            sketch.ring(Round::at(at), 0.75 + extra_radius, 0.06, linear(theme::ALARM, 1.0));
        }
    }
    for active in view.game.statuses() {
        sketch.soft_spot(
            context.place_of(active.unit),
            1.4,
            tint(view.game.rules[active.status].color).with_alpha(0.75),
        );
    }
    // The enemies' marks go over her own, which must never hide one.
    let (hostile, own): (Vec<_>, Vec<_>) = view.area_attacks().partition(|(_, attack)| attack.is_hostile());
    for (hazard, attack) in own.into_iter().chain(hostile) {
        warn(context, view, sketch, hazard, attack);
    }
    if me.is_alive() {
        sketch.soft_spot(context.place_of(me.id), 0.95, shade);
        sketch.ring(Round::at(context.place_of(me.id)), 0.7, 0.07, hero_color(view));
    }
    if let Some(to) = me.intent.destination().filter(|_| view.visit().walking_to.is_none()) {
        sketch.ring(Round::at(to), 0.3, 0.06, linear(theme::TEXT, 0.8));
    }
}

/// Draws a telegraph. The outline is exact from the first moment, and the hit lands when the fill reaches it.
fn warn(context: SceneContext, view: View, sketch: &mut Sketch, hazard: &Hazard, attack: &AreaAttack) {
    let Timing { shown, lands, .. } = hazard.timing;
    let done = (context.moment.since(shown) / (lands - shown).seconds() as f32).min(1.0);
    match attack.source {
        Source::Twist(Landing::Ground(status)) => return patch(context, sketch, hazard.area, &view.game.rules[status]),
        Source::Twist(_) => return,
        _ => {}
    }
    if !attack.is_hostile() {
        return outline(sketch, hazard.area, hero_color(view).with_alpha(0.4));
    }
    // A summons does no harm, so it must not look as if it did.
    let color = if attack.hit.damage > 0 { enemy_color(attack.hit.element) } else { linear(theme::PROGRESS, 0.5) };
    fill(sketch, hazard.area, 1.0, color.with_alpha(0.2 * color.alpha));
    fill(sketch, hazard.area, done, color.with_alpha(0.35 * color.alpha));
    outline(sketch, hazard.area, color);
}

/// Ground that gives a status: tinted, with tongues that flicker if it burns, and otherwise stand like shards or vines.
fn patch(context: SceneContext, sketch: &mut Sketch, area: AreaShape, status: &Status) {
    /// The most tongues that are tried for, and the turn from one to the next in radians.
    const TONGUES: u8 = 160;
    const GOLDEN_ANGLE: f32 = 2.4;

    let color = tint(status.color);
    fill(sketch, area, 1.0, color.with_alpha(0.06));
    let flickers = status.damage_percent.get() > 0 && !status.roots;
    let spacing = (area.reach() / f32::from(TONGUES).sqrt()).max(0.8);
    for index in (0..TONGUES).map(f32::from) {
        let way = Vec2::from_angle(GOLDEN_ANGLE * index);
        let at = area.origin() + way * spacing * index.sqrt();
        if area.covers(at, -0.15) {
            let sway = (context.moment.seconds() * if flickers { 9.0 } else { 1.5 } + 1.7 * index).sin();
            let lean = if status.roots { way.perp() * 0.35 * sway } else { way * 0.15 };
            let height = if flickers { 0.8 + 0.35 * sway } else { 0.6 + 0.3 * way.x.abs() };
            sketch.streak(lift(at, 0.0), lift(at + lean, 1.3 * height), if flickers { 0.32 } else { 0.2 }, color);
        }
    }
}

fn sector(from: Vec2, heading: Vec2, degrees: f32) -> Round {
    Round::at(from).slice(heading.to_angle() - degrees.to_radians() / 2.0, degrees.to_radians())
}

/// Fills an attack's area from its source outwards, as far as `share` of its extent.
pub(super) fn fill(sketch: &mut Sketch, area: AreaShape, share: f32, color: LinearRgba) {
    match area {
        AreaShape::Ring { at, inner, outer } => {
            sketch.bands(Round::at(at), &[(inner, color), (inner.lerp(outer, share), color)])
        }
        AreaShape::Line { from, heading, length, width } => {
            sketch.line(from, from + heading * length * share, width, color)
        }
        AreaShape::Cone { from, heading, radius, degrees } => {
            sketch.bands(sector(from, heading, degrees), &[(0.0, color), (radius * share, color)])
        }
    }
}

fn outline(sketch: &mut Sketch, area: AreaShape, color: LinearRgba) {
    const WIDTH: f32 = 0.08;
    match area {
        AreaShape::Ring { at, inner, outer } => {
            for radius in [inner, outer].into_iter().filter(|&radius| radius > 0.0) {
                sketch.ring(Round::at(at), radius, WIDTH, color);
            }
        }
        AreaShape::Line { from, heading, length, width } => {
            let side = heading.perp() * width / 2.0;
            let to = from + heading * length;
            let corners = [from + side, to + side, to - side, from - side, from + side];
            for pair in corners.windows(2) {
                sketch.line(pair[0], pair[1], WIDTH, color);
            }
        }
        AreaShape::Cone { from, heading, radius, degrees } => {
            sketch.ring(sector(from, heading, degrees), radius, WIDTH, color);
            for side in [-0.5, 0.5] {
                sketch.line(
                    from,
                    from + Vec2::from_angle(side * degrees.to_radians()).rotate(heading) * radius,
                    WIDTH,
                    color,
                );
            }
        }
    }
}
