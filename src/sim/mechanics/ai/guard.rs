//! Guards attack what comes near, and walk home when the target is dead or beyond the leash (GFR-046).

use bevy::ecs::prelude::*;

use super::UnitFinder;
use crate::{
    data::within,
    sim::{Guard, Home, Intent, Rules, units::Unit},
};

pub(super) fn decide(rules: Res<Rules>, finder: UnitFinder, mut guards: Query<(&Unit, &Guard, &Home, &mut Intent)>) {
    for (unit, guard, &Home { at: home, .. }, mut intent) in &mut guards {
        let Some(at) = finder.place_of(unit.id) else { continue };
        let attack_nearest = || finder.enemy_for(unit.kind, at, guard.aggro).map(Intent::attack);
        let target_at = intent.target().and_then(|target| finder.aim_at(target, at));
        *intent = match (*intent, target_at) {
            (Intent::Idle, _) => attack_nearest().unwrap_or(Intent::Idle),
            (Intent::Attack { .. }, None) => attack_nearest().unwrap_or(Intent::Return { to: home }),
            (attack @ Intent::Attack { .. }, Some(target_at)) => {
                // The guard turns back before the step that would cross the leash.
                let kind = &rules[unit.kind];
                let step = if within(at, target_at, kind.reach()) { 0.0 } else { kind.step() };
                let stays_on_leash = within(home, at.move_towards(target_at, step), guard.leash);
                if stays_on_leash { attack } else { Intent::Return { to: home } }
            }
            (unchanged, _) => unchanged,
        };
    }
}
