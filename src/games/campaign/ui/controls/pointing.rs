//! What the pointer is on.

use bevy::prelude::*;

use super::UiState;
use crate::{
    data::within,
    games::campaign::{
        rules::{SiteId, SiteKind},
        sim::View,
    },
    sim::{Game, UnitId},
    ui::{camera::GameCamera, controls::Pointer},
};

/// The radius within which the pointer picks a target, in metres at the target's scale on screen.
const PICK_RADIUS: f32 = 1.15;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::games::campaign::ui) enum Pointed {
    Enemy(UnitId),
    Site(SiteId),
    /// The piece that lies here.
    Gear(Vec2),
}

/// Picks what the pointer is on, by screen distance. Enemies win over gear and sites, since a fight leaves no time to aim.
pub(super) fn point(world: &mut World) {
    let view = View::of(Game::of(world));
    let camera = world.resource::<GameCamera>();
    let pointer = world.resource::<Pointer>();
    let miss = |at: Vec2, height: f32, radius: f32| {
        let foot = camera.lens().project(at, 0.0)?;
        let head = camera.lens().project(at, height)?;
        let pixel = pointer.over.and(pointer.at())?;
        let metre = foot.distance(camera.lens().project(at + Vec2::X, 0.0)?);
        let along = ((pixel - foot).dot(head - foot) / foot.distance_squared(head).max(1.0)).clamp(0.0, 1.0);
        Some(pixel.distance(foot.lerp(head, along)) / metre / radius).filter(|&miss| miss < 1.0)
    };
    let nearest =
        |things: Vec<(f32, Pointed)>| things.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, thing)| thing);
    let enemies = view.enemies().filter_map(|(unit, _)| {
        let extra_radius = view.extra_radius(unit.id);
        Some((miss(unit.at, 1.8 + 2.5 * extra_radius, PICK_RADIUS + extra_radius)?, Pointed::Enemy(unit.id)))
    });
    let sites = view
        .sites()
        .filter(|&site| view.is_usable(site) && within(view.rules[site].spot, view.me().at, 50.0))
        .filter_map(|site| {
            let radius = if matches!(view.rules[site].kind, SiteKind::Exit { .. }) { 2.2 } else { 1.1 * PICK_RADIUS };
            Some((miss(view.rules[site].spot, 1.8, radius)?, Pointed::Site(site)))
        });
    // A piece's name hangs below it, and counts as part of it.
    let below = camera.along_ground(Vec2::Y);
    let gear = view.gear_lying().filter_map(|drop| {
        let on_name = (-2..=2_i8).map(|step| drop.at + 1.6 * below + below.perp() * f32::from(step));
        let misses = [miss(drop.at, 0.8, 0.9)].into_iter().chain(on_name.map(|at| miss(at, 0.0, 0.6)));
        Some((misses.flatten().reduce(f32::min)?, Pointed::Gear(drop.at)))
    });
    let pointed = nearest(enemies.collect()).or_else(|| nearest(gear.chain(sites).collect()));
    world.resource_mut::<UiState>().pointed = pointed;
}
