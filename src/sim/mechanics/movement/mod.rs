//! Walking. Units move one at a time, in id order, and only ever onto free ground, so no two
//! overlap and none enters a Building (GFR-042).
//!
//! A [`Route`] leads around Buildings, and [`steering`] around other units, unless there are so many that they make a
//! [`dense_crowd`]. There is no collision push; an idle unit steps aside when it blocks an ally, and [`jams`] has the
//! last resorts.

mod bodies;
mod crowd;
mod dense_crowd;
mod formation;
mod grid;
mod jams;
mod march;
pub(in crate::sim) mod navigation;
pub(in crate::sim) mod orders;
mod route;
mod steering;
mod walker;

use std::collections::BTreeMap;

use bevy::{app::App, ecs::prelude::*, math::Vec2};

pub(in crate::sim) use self::{
    bodies::{Bodies, Evict, Maneuver, Motion, SetGround},
    route::Route,
};
use self::{
    crowd::{Crowd, Member, MemberId, member_of},
    march::Marcher,
    navigation::Ground,
    walker::Walker,
};
use crate::sim::{
    Home, Intent, Life, Rules, StandingOrders, Stats, Tick, Unit,
    schedule::{Clock, Phase},
    units::{Body, Roster, UNIT_HAS_COMPONENTS},
};

/// The most navigation mesh queries in one tick, so that an order to a large army causes no frame hitch.
const PATH_QUERIES: usize = 20;

pub fn plugin(app: &mut App) {
    app.add_observer(bodies::maneuver).add_observer(bodies::evict).add_observer(bodies::set_ground);
    app.add_systems(Tick, (trade_end_points, walk).chain().in_set(Phase::Movement));
}

fn trade_end_points(
    rules: Res<Rules>,
    clock: Res<Clock>,
    roster: Res<Roster>,
    mut units: Query<(&Body, &mut Intent, &mut Route)>,
) {
    if units.iter().all(|(.., route)| route.march().is_none()) {
        return;
    }
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (unit, entity) in roster.iter() {
        let (body, intent, route) = units.get(entity).expect(UNIT_HAS_COMPONENTS);
        if let (Some(march), &Intent::Move { to }) = (route.march(), intent) {
            groups.entry(march.to_array().map(f32::to_bits)).or_default().push(Marcher { unit, at: body.at, end: to });
        }
    }
    for mut group in groups.into_values() {
        march::trade_ends(&rules, &mut group, clock.0.0);
        for Marcher { unit, end, .. } in group {
            let Some(entity) = roster.entity(unit) else { continue };
            let (_, mut intent, mut route) = units.get_mut(entity).expect(UNIT_HAS_COMPONENTS);
            if intent.set_if_neq(Intent::Move { to: end }) {
                route.redirect(end);
            }
        }
    }
}

fn walk(
    rules: Res<Rules>,
    ground: Res<Ground>,
    roster: Res<Roster>,
    mut units: Query<(&mut Body, &Life, &mut Intent, &mut Route, &Unit, &Stats, &Home, &StandingOrders)>,
) {
    if units
        .iter()
        .all(|(body, _, intent, route, ..)| *intent == Intent::Idle && body.stride == Vec2::ZERO && route.is_unused())
    {
        return;
    }
    let unused = Route::default();
    // Most units are at rest or defeated, and cost nothing further unless another moves them.
    let mut is_at_rest = Vec::with_capacity(roster.iter().len());
    let members = roster.iter().map(|(_, entity)| {
        let (body, life, intent, route, unit, stats, _, orders) = units.get(entity).expect(UNIT_HAS_COMPONENTS);
        is_at_rest.push(*intent == Intent::Idle && body.stride == Vec2::ZERO && route.is_unused() && *route == unused);
        let member = Member::new(rules[unit.kind].side, body, *life, *intent, route, stats.step);
        if orders.is_holding() { member.holding() } else { member }
    });
    let mut crowd = Crowd::new(&rules, members.collect());
    let neighbours = &mut Vec::new();
    let queries = &mut { PATH_QUERIES };

    let members = || roster.iter().enumerate().map(|(position, (_, entity))| (MemberId::new(position), entity));
    for (unit, entity) in members().filter(|(unit, _)| !is_at_rest[unit.index()]) {
        let (_, _, mut intent, mut route, &Unit { kind, .. }, stats, home, orders) =
            units.get_mut(entity).expect(UNIT_HAS_COMPONENTS);
        if rules[kind].structure.is_some() || orders.is_holding() {
            continue;
        }
        *intent = Walker {
            range: stats.attack.map_or(0.0, |attack| attack.range),
            rules: &rules,
            roster: &roster,
            zone: &rules[home.zone],
            ground: &ground,
            crowd: &mut crowd,
            unit,
            route: &mut route,
            neighbours,
            queries,
        }
        .follow(*intent);
    }
    for (unit, entity) in members().filter(|&(unit, _)| !is_at_rest[unit.index()] || crowd[unit].stride != Vec2::ZERO) {
        let (mut body, _, intent, route, ..) = units.get_mut(entity).expect(UNIT_HAS_COMPONENTS);
        let at = crowd[unit].at;
        body.stride = at - body.at;
        body.at = at;
        let looks_at =
            intent.target().and_then(|target| member_of(&roster, target)).map_or(at, |target| crowd[target].at);
        // In a dense crowd a unit's steps jitter, so it faces the way that it wants to go.
        let forwards = if route.is_in_dense_crowd() { route.heading } else { body.stride };
        body.facing = forwards.try_normalize().unwrap_or_else(|| body.facing_towards(looks_at));
    }
}
