//! What is drawn on the ground to explain the game: selection, orders, ranges, auras and aiming.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;

use super::{
    SceneContext,
    poses::progress,
    sketch::{Round, Sketch},
};
use crate::{
    sim::{
        AreaShape, BuildingId, Fact, Guard, Order, SkillId, SkillState, SlotId, StandingOrders, UnitId, UnitView,
        Waypoint,
    },
    ui::{
        selection::{Aim, Focus},
        theme,
        theme::linear,
    },
};

/// Seconds for which the mark of an order stays.
const ORDER_MARK: f32 = 0.7;
/// The radius of a unit's selection ring, in body radii.
const RING: f32 = 1.2;
/// Of a larger selection, only so many units have their orders drawn.
const MAX_ROUTES: usize = 12;
/// The most status spots that are drawn.
const MAX_STATUSES: usize = 64;

pub fn draw(context: SceneContext, sketch: &mut Sketch) {
    auras(context, sketch);
    coming_raids(context, sketch);
    statuses(context, sketch);
    if !context.throng.is_crowd() {
        for unit in context
            .units
            .iter()
            .filter(|unit| unit.is_alive() && context.game.rules.kind_of(unit.id).structure.is_none())
        {
            underfoot(context, sketch, unit);
        }
    }
    scroll_carriers(context, sketch);
    let selected = context.selection.units();
    for &unit in selected.iter().step_by(selected.len().div_ceil(MAX_ROUTES).max(1)) {
        route(context, sketch, unit);
    }
    focus(context, sketch);
    orders(context, sketch);
    match context.aim {
        Some(Aim::Place(building)) => placing(context, sketch, building),
        Some(Aim::Deploy { slot, by }) => deploying(context, sketch, slot, by),
        Some(Aim::Cast(skill)) => casting(context, sketch, skill),
        Some(Aim::AttackMove) => {
            if let Some((Order::AttackMove { to, .. }, _)) = context.aimed() {
                sketch.dashed_ring(to, 1.2, linear(theme::ALARM, 1.0));
            }
        }
        None => {}
    }
}

impl SceneContext<'_> {
    pub fn place_of(self, unit: UnitId) -> Vec2 {
        self.recent.place_of(self.moment, &self.game.unit(unit))
    }

    fn ring(self, sketch: &mut Sketch, unit: UnitId, scale: f32, color: LinearRgba) {
        let at = self.place_of(unit);
        match self.game.rules.kind_of(unit).structure {
            Some(structure) => sketch.frame(structure.area(at).inflate(0.35 * scale), 0.12, color),
            None => sketch.ring(Round::at(at), self.game.rules.combat.body_radius * RING * scale, 0.05, color),
        }
    }

    /// The order that a click would give now, and the colour that says whether it would be obeyed.
    fn aimed(self) -> Option<(Order, LinearRgba)> {
        let order = self.aim?.order_at(self.game, self.selection, self.pointer.over?).ok()?;
        let color = if self.game.allows(&order) { theme::FOCUS } else { theme::ALARM };
        Some((order, linear(color, 1.0)))
    }
}

/// Draws each Flag's aura: a rim at its exact radius, and an arc inside that shrinks with the time left.
fn auras(context: SceneContext, sketch: &mut Sketch) {
    for flag in context.game.flags() {
        let aura = flag.aura(context.game.rules);
        let left = (flag.expires - context.game.now()).share_of(aura.lasts);
        sketch.area(Round::at(flag.at), aura.radius, linear(theme::FOCUS, 0.9));
        sketch.ring(
            Round::at(flag.at).slice(-FRAC_PI_2, TAU * left),
            aura.radius - 0.35,
            0.12,
            linear(theme::TEXT, 0.85),
        );
    }
}

/// Marks where each announced wave will appear.
fn coming_raids(context: SceneContext, sketch: &mut Sketch) {
    let rules = context.game.rules;
    for wave in context.game.announced().into_iter().flat_map(|(_, trigger)| context.game.next_waves(trigger)) {
        let color = linear(if rules[rules[wave.kind].side].player { theme::PROGRESS } else { theme::ALARM }, 0.8);
        let zone = &rules[wave.zone];
        sketch.dashed_ring(zone.at, zone.radius, color);
        // Chevrons point from the edge of the zone towards the raid's goal.
        let Some(way) = wave.attack.and_then(|goal| (rules[goal].at - zone.at).try_normalize()) else { continue };
        for tip in [1.5, 3.0, 4.5].map(|metres| zone.at + way * (zone.radius + metres)) {
            for side in [way.perp(), -way.perp()] {
                sketch.line(tip, tip - way + side, 0.2, color);
            }
        }
    }
}

/// A spot under each unit in the colour of its status.
fn statuses(context: SceneContext, sketch: &mut Sketch) {
    for active in context
        .game
        .statuses()
        .filter(|active| context.lens.may_show(context.place_of(active.unit), 2.0))
        .take(MAX_STATUSES)
    {
        let color = LinearRgba::from(context.game.rules[active.status].color.0);
        sketch.soft_spot(context.place_of(active.unit), 1.3, color);
        context.ring(sketch, active.unit, 1.15, color);
    }
}

/// The range of a Building's attack, if it stood `at` that point.
fn tower_range(context: SceneContext, sketch: &mut Sketch, building: BuildingId, at: Vec2) {
    let rules = context.game.rules;
    if let Some(attack) = rules.unit_of(building).and_then(|unit| rules.kind_of(unit).attack) {
        sketch.area(Round::at(at), attack.range, linear(theme::FOCUS, 0.7));
    }
}

fn underfoot(context: SceneContext, sketch: &mut Sketch, unit: &UnitView) {
    let at = context.moment.place_of(unit);
    sketch.soft_spot(at, 0.8, LinearRgba::new(0.0, 0.01, 0.03, 0.5));
    if unit.modifiers.auras().next().is_some() || unit.modifiers.boosts().next().is_some() {
        sketch.soft_spot(at, 1.2, linear(theme::FOCUS, 0.8));
    }
    if context.recent.is_defenceless(context.game, context.moment, unit.id) && context.game.rules.is_players(unit.id) {
        context.ring(sketch, unit.id, 1.3, linear(theme::ALARM, 0.9));
    }
    if context.selection.has(unit.id) {
        context.ring(sketch, unit.id, 1.0, linear(theme::TEXT, 1.0));
    }
    if context.game.component(unit.id).is_some_and(StandingOrders::is_holding) {
        let side = 2.0 * RING * context.game.rules.combat.body_radius;
        sketch.frame(Rect::from_center_size(at, Vec2::splat(side)), 0.05, linear(theme::PROGRESS, 1.0));
    }
}

/// A gold ring under each unit that will drop a Scroll.
fn scroll_carriers(context: SceneContext, sketch: &mut Sketch) {
    let game = context.game;
    for (id, skill) in game.rules.skills.iter() {
        if game.skill(id) == SkillState::Unknown && game.life(skill.carrier).is_alive() {
            sketch.soft_spot(context.place_of(skill.carrier), 1.1, linear(theme::FOCUS, 0.7));
            context.ring(sketch, skill.carrier, 1.25, linear(theme::FOCUS, 1.0));
        }
    }
}

/// A line through a unit's waypoints: pale where it will walk, and red where it will fight.
fn route(context: SceneContext, sketch: &mut Sketch, unit: UnitId) {
    let mut from = context.place_of(unit);
    for waypoint in context.game.waypoints(unit) {
        let (to, color) = match waypoint {
            Waypoint::Move(to) => (to.at, linear(theme::TEXT, 0.9)),
            Waypoint::AttackMove(to) => (to.at, linear(theme::ALARM, 1.0)),
            Waypoint::Attack(target) if !context.game.life(target).is_alive() => continue,
            Waypoint::Attack(target) => (context.place_of(target), linear(theme::ALARM, 1.0)),
        };
        sketch.line(from, to, 0.03, color.with_alpha(0.55 * color.alpha));
        match waypoint {
            Waypoint::Attack(target) => context.ring(sketch, target, 1.0, color),
            _ => sketch.ring(Round::at(to), 0.22, 0.07, color),
        }
        from = to;
    }
}

fn focus(context: SceneContext, sketch: &mut Sketch) {
    let game = context.game;
    let color = linear(theme::FOCUS, 1.0);
    let Some(focus) = context.selection.focus() else { return };
    if let Focus::Unit(unit) = focus
        && game.unit(unit).is_alive()
    {
        context.ring(sketch, unit, 1.0, color);
        reach_of(context, sketch, unit);
    }
    if let Some(placed) = focus.building(game.rules).and_then(|building| game.building(building)) {
        sketch.frame(placed.area.inflate(0.35), 0.12, color);
        tower_range(context, sketch, placed.id, placed.area.center());
    }
}

/// Draws a unit's aggro or flee radius, and the limit of its leash or zone.
fn reach_of(context: SceneContext, sketch: &mut Sketch, unit: UnitId) {
    let rules = context.game.rules;
    let home = context.game.home(unit);
    let kind = rules.kind_of(unit);
    if let (Some(_), Some(attack)) = (kind.structure, kind.attack) {
        sketch.area(Round::at(home.at), attack.range, linear(theme::ALARM, 0.8));
    }
    let (notices, anchor, limit) = match (context.game.component::<Guard>(unit), kind.flee) {
        (Some(guard), _) => (guard.aggro, home.at, guard.leash),
        (_, Some(flee)) => (flee.within, rules[home.zone].at, rules[home.zone].radius),
        (None, None) => return,
    };
    sketch.area(Round::at(context.place_of(unit)), notices, linear(theme::ALARM, 0.8));
    sketch.dashed_ring(anchor, limit, linear(theme::TEXT, 0.9));
}

fn orders(context: SceneContext, sketch: &mut Sketch) {
    for aged in context.recent.facts(context.moment) {
        let Some(done) = progress(Some(aged.real_age), ORDER_MARK) else { continue };
        let (at, color) = match *aged.fact {
            Fact::SentTo(point) => (point, theme::TEXT),
            Fact::SentAgainst(target) => (context.place_of(target), theme::ALARM),
            _ => continue,
        };
        for quarter in 0..4_u8 {
            let corner = Round::at(at).slice(FRAC_PI_2 * f32::from(quarter) + done, 1.0);
            sketch.ring(corner, 1.5 - 0.9 * done.sqrt(), 0.14, linear(color, 1.0 - done * done));
        }
    }
}

fn placing(context: SceneContext, sketch: &mut Sketch, building: BuildingId) {
    if let Some((Order::Place { pad, .. }, _)) = context.aimed() {
        tower_range(context, sketch, building, context.game.rules.pads[pad.index()].area.center());
    }
    for pad in context.game.free_pads() {
        sketch.frame(context.game.rules.pads[pad.index()].area.inflate(0.25), 0.16, linear(theme::FOCUS, 0.95));
    }
}

fn deploying(context: SceneContext, sketch: &mut Sketch, slot: SlotId, by: UnitId) {
    let Some(aura) = context.game.slot(slot).item().and_then(|item| context.game.rules[item].aura()) else { return };
    sketch.dashed_ring(context.place_of(by), aura.range, linear(theme::TEXT, 0.9));
    if let Some((Order::Deploy { at, .. }, color)) = context.aimed() {
        sketch.area(Round::at(at), aura.radius, color.with_alpha(0.6));
    }
}

fn casting(context: SceneContext, sketch: &mut Sketch, skill: SkillId) {
    let hero = context.place_of(context.game.rules[skill].hero);
    let area = context.game.skill_area(skill);
    let range = context.game.rules[skill].range;
    sketch.dashed_ring(hero, range.unwrap_or(area.reach()), linear(theme::TEXT, 0.9));
    let Some((Order::Cast { at, .. }, color)) = context.aimed() else { return };
    match area {
        AreaShape::Ring { .. } | AreaShape::Line { .. } => sketch.area(Round::at(at), area.reach(), color),
        AreaShape::Cone { radius, degrees, .. } => {
            let sweep = degrees.to_radians();
            let from = (at - hero).to_angle() - sweep / 2.0;
            sketch.area(Round::at(hero).slice(from, sweep), radius, color);
            for edge in [from, from + sweep] {
                sketch.line(hero, hero + Vec2::from_angle(edge) * radius, 0.06, color);
            }
        }
    }
    for unit in context.game.struck_by(skill, at) {
        context.ring(sketch, unit, 1.0, color);
    }
}
