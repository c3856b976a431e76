//! Prey runs from the nearest threat, as far as its zone allows (GFR-047).

use bevy::{ecs::prelude::*, math::Vec2};

use super::UnitFinder;
use crate::sim::{Flee, Home, Intent, Rules, Zone, units::Unit};

/// A shorter run than this, in metres, is not worth starting.
const MIN_RUN: f32 = 0.001;

pub(super) fn decide(rules: Res<Rules>, finder: UnitFinder, mut prey: Query<(&Unit, &Flee, &Home, &mut Intent)>) {
    for (unit, flee, home, mut intent) in &mut prey {
        let Some(at) = finder.place_of(unit.id) else { continue };
        let alarm_range = if matches!(*intent, Intent::Flee { .. }) { flee.until } else { flee.within };
        let is_threat = |other| rules.kind_may_attack(other, unit.kind);
        let Some((threat, threat_at)) = finder.nearest(at, alarm_range, None, is_threat) else {
            *intent = Intent::Idle;
            continue;
        };
        let away = (at - threat_at).normalize_or(Vec2::X);
        let distance = at.distance(threat_at);
        let run = room_in(&rules[home.zone], at, away).min(flee.until - distance);
        // Between two threats the unit would only run to and fro.
        let next = at + away * run.min(rules[unit.kind].step());
        let is_cornered = finder.nearest(next, distance, Some(threat), is_threat).is_some();
        *intent = if run > MIN_RUN && !is_cornered { Intent::Flee { to: at + away * run } } else { Intent::Idle };
    }
}

/// How far it is from `at` along `direction` to the edge of `zone`.
fn room_in(zone: &Zone, at: Vec2, direction: Vec2) -> f32 {
    let offset = at - zone.at;
    let along = offset.dot(direction);
    let spare = along * along + zone.radius * zone.radius - offset.length_squared();
    if spare < 0.0 { 0.0 } else { spare.sqrt() - along }
}
