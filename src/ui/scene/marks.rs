//! What is drawn on the ground to explain the game: selection, orders, ranges, auras and aiming.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;

use super::{
    SceneContext,
    poses::progress,
    sketch::{Round, Sketch},
};
use crate::{
    sim::{Area, Fact, Order, SkillId, SlotId, UnitId, UnitView},
    ui::{
        selection::{Aim, Focus},
        theme,
        theme::linear,
    },
};

/// Seconds for which the mark of an order stays.
const ORDER_MARK: f32 = 0.7;
/// The radius of a unit's selection ring, in body radii.
const RING: f32 = 1.45;

pub fn draw(stage: SceneContext, sketch: &mut Sketch) {
    auras(stage, sketch);
    for unit in stage.game.units().filter(UnitView::is_alive) {
        underfoot(stage, sketch, &unit);
    }
    focus(stage, sketch);
    orders(stage, sketch);
    match stage.aim {
        Some(Aim::Place(_)) => free_pads(stage, sketch),
        Some(Aim::Deploy { slot, by }) => deploying(stage, sketch, slot, by),
        Some(Aim::Cast(skill)) => casting(stage, sketch, skill),
        None => {}
    }
}

impl SceneContext<'_> {
    pub fn place_of(self, unit: UnitId) -> Vec2 {
        self.recent.place_of(self.moment, &self.game.unit(unit))
    }

    fn ring(self, sketch: &mut Sketch, unit: UnitId, scale: f32, color: LinearRgba) {
        sketch.ring(Round::at(self.place_of(unit)), self.game.rules.combat.body_radius * RING * scale, 0.05, color);
    }

    /// The order that a click would give now, and the colour that says whether it would be obeyed.
    fn aimed(self) -> Option<(Order, LinearRgba)> {
        let order = self.aim?.order_at(self.game, self.pointer.over?).ok()?;
        let color = if self.game.allows(&order) { theme::FOCUS } else { theme::ALARM };
        Some((order, linear(color, 1.0)))
    }
}

/// Draws each Flag's aura: a rim at its exact radius, and an arc inside that shrinks with the time left.
fn auras(stage: SceneContext, sketch: &mut Sketch) {
    for flag in stage.game.flags() {
        let aura = flag.aura(stage.game.rules);
        let left = (flag.expires - stage.game.now()).share_of(aura.lasts);
        sketch.area(Round::at(flag.at), aura.radius, linear(theme::FOCUS, 0.9));
        sketch.ring(
            Round::at(flag.at).slice(-FRAC_PI_2, TAU * left),
            aura.radius - 0.35,
            0.12,
            linear(theme::TEXT, 0.85),
        );
    }
}

fn underfoot(stage: SceneContext, sketch: &mut Sketch, unit: &UnitView) {
    let at = stage.moment.place_of(unit);
    sketch.pool(at, 0.95, LinearRgba::new(0.0, 0.01, 0.03, 0.5));
    if unit.health.auras().next().is_some() {
        sketch.pool(at, 1.2, linear(theme::FOCUS, 0.8));
    }
    if stage.recent.is_defenceless(stage.game, stage.moment, unit.id) && stage.game.rules.is_players(unit.id) {
        stage.ring(sketch, unit.id, 1.3, linear(theme::ALARM, 0.9));
    }
    if !stage.selection.has(unit.id) {
        return;
    }
    stage.ring(sketch, unit.id, 1.0, linear(theme::TEXT, 1.0));
    if let Some(target) = unit.intent.target() {
        sketch.line(at, stage.place_of(target), 0.03, linear(theme::ALARM, 0.7));
        stage.ring(sketch, target, 1.0, linear(theme::ALARM, 1.0));
    } else if let Some(to) = unit.intent.destination() {
        sketch.line(at, to, 0.02, linear(theme::TEXT, 0.3));
        sketch.ring(Round::at(to), 0.2, 0.05, linear(theme::TEXT, 0.8));
    }
}

fn focus(stage: SceneContext, sketch: &mut Sketch) {
    let game = stage.game;
    let color = linear(theme::FOCUS, 1.0);
    let Some(focus) = stage.selection.focus() else { return };
    if let Focus::Unit(unit) = focus
        && game.unit(unit).is_alive()
    {
        stage.ring(sketch, unit, 1.0, color);
        reach_of(stage, sketch, unit);
    }
    if let Some(placed) = focus.building(game.rules).and_then(|building| game.building(building)) {
        sketch.frame(placed.area.inflate(0.35), 0.12, color);
    }
}

/// Draws a unit's aggro or flee radius, and the limit of its leash or zone.
fn reach_of(stage: SceneContext, sketch: &mut Sketch, unit: UnitId) {
    let rules = stage.game.rules;
    let spawn = &stage.game.rules[unit];
    let kind = &rules[spawn.kind];
    let (notices, anchor, limit) = match (kind.guard, kind.flee) {
        (Some(guard), _) => (guard.aggro, spawn.at, guard.leash),
        (_, Some(flee)) => (flee.within, rules[spawn.zone].at, rules[spawn.zone].radius),
        (None, None) => return,
    };
    sketch.area(Round::at(stage.place_of(unit)), notices, linear(theme::ALARM, 0.8));
    sketch.dashed_ring(anchor, limit, linear(theme::TEXT, 0.9));
}

fn orders(stage: SceneContext, sketch: &mut Sketch) {
    for aged in stage.recent.facts(stage.moment) {
        let Some(done) = progress(Some(aged.real_age), ORDER_MARK) else { continue };
        let (at, color) = match *aged.fact {
            Fact::SentTo(point) => (point, theme::TEXT),
            Fact::SentAgainst(target) => (stage.place_of(target), theme::ALARM),
            _ => continue,
        };
        for quarter in 0..4_u8 {
            let corner = Round::at(at).slice(FRAC_PI_2 * f32::from(quarter) + done, 1.0);
            sketch.ring(corner, 1.5 - 0.9 * done.sqrt(), 0.14, linear(color, 1.0 - done * done));
        }
    }
}

fn free_pads(stage: SceneContext, sketch: &mut Sketch) {
    for pad in stage.game.free_pads() {
        sketch.frame(stage.game.rules.pads[pad.index()].area.inflate(0.25), 0.16, linear(theme::FOCUS, 0.95));
    }
}

fn deploying(stage: SceneContext, sketch: &mut Sketch, slot: SlotId, by: UnitId) {
    let Some(aura) = stage.game.slot(slot).item().and_then(|item| stage.game.rules[item].aura()) else { return };
    sketch.dashed_ring(stage.place_of(by), aura.range, linear(theme::TEXT, 0.9));
    if let Some((Order::Deploy { at, .. }, color)) = stage.aimed() {
        sketch.area(Round::at(at), aura.radius, color.with_alpha(0.6));
    }
}

fn casting(stage: SceneContext, sketch: &mut Sketch, skill: SkillId) {
    let hero = stage.place_of(stage.game.rules[skill].hero);
    let area = stage.game.rules[skill].area;
    let (Area::Arc { radius: reach, .. } | Area::Blast { range: reach, .. }) = area;
    sketch.dashed_ring(hero, reach, linear(theme::TEXT, 0.9));
    let Some((Order::Cast { at, .. }, color)) = stage.aimed() else { return };
    match area {
        Area::Blast { radius, .. } => sketch.area(Round::at(at), radius, color),
        Area::Arc { radius, degrees } => {
            let sweep = degrees.to_radians();
            let from = (at - hero).to_angle() - sweep / 2.0;
            sketch.area(Round::at(hero).slice(from, sweep), radius, color);
            for edge in [from, from + sweep] {
                sketch.line(hero, hero + Vec2::from_angle(edge) * radius, 0.06, color);
            }
        }
    }
    for unit in stage.game.struck_by(skill, at) {
        stage.ring(sketch, unit, 1.0, color);
    }
}
