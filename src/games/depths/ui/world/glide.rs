//! Where each actor is drawn, and how bright each tile is. Both follow the game a little behind, and
//! hurry when it gets ahead, so the game never waits for them.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::{
    data::Id,
    games::depths::{
        rules::{Cell, Grid},
        sim::{Enemy, Seen, View},
        ui::walking::STEP_SECONDS,
    },
    sim::Game,
    ui::Settings,
};

/// The minimum glide speed, in tiles per step. Just under 1, so that the Diver never stops between two steps.
const LEAST_PACE: f32 = 0.9;
/// An actor that is more than this many tiles behind snaps into place, as after a teleport.
const LEAP: f32 = 4.5;
/// The radius of a glowing tile's light, in tiles.
const GLOW: f32 = 3.5;
/// This many tiles north and south of the camera's middle are clear of the top bar and the belt.
const CLEAR_TILES: i32 = 5;
const NEAR_LIGHT: Vec3 = Vec3::new(0.92, 0.9, 0.88);
const FAR_LIGHT: Vec3 = Vec3::new(0.6, 0.62, 0.72);
/// The light on explored tiles that are out of sight.
const MEMORY: Vec3 = Vec3::new(0.33, 0.35, 0.45);
const FIRELIGHT: Vec3 = Vec3::new(0.42, 0.3, 0.1);

#[derive(Resource, Default)]
pub(in crate::games::depths::ui) struct Glide {
    /// The number of the dive being shown: `Some(None)` in the Workstation, and `None` before the first frame.
    place: Option<Option<u32>>,
    diver: Vec2,
    /// How many tiles south of the Diver the camera looks.
    lean: f32,
    enemies: BTreeMap<Id<Enemy>, Vec2>,
    light: Grid<Vec3>,
}

impl Glide {
    pub(super) fn diver(&self) -> Vec2 {
        self.diver
    }

    pub(super) fn middle(&self) -> Vec2 {
        self.diver + Vec2::Y * self.lean
    }

    pub(super) fn enemy(&self, enemy: &Enemy) -> Vec2 {
        self.enemies.get(&enemy.id).copied().unwrap_or(enemy.at.as_vec2())
    }

    pub(super) fn light(&self, cell: Cell) -> Vec3 {
        self.light.get(cell)
    }
}

fn follow(shown: Vec2, cell: Cell, seconds: f32) -> Vec2 {
    let goal = cell.as_vec2();
    let behind = shown.distance(cell.as_vec2());
    if behind > LEAP { goal } else { shown.move_towards(goal, behind.max(LEAST_PACE) * seconds / STEP_SECONDS) }
}

/// How far the camera must lean for no enemy that is after her to be under a panel, as far as leaning can do that.
fn lean_needed(view: View) -> f32 {
    let pursuers = view.enemies_in_sight().filter(|enemy| enemy.is_alert);
    let rows = pursuers.flat_map(|enemy| enemy.body(view.rules)).map(|cell| cell.y - view.state.at.y);
    let (north, south) = rows.fold((-CLEAR_TILES, CLEAR_TILES), |(north, south), row| (row.min(north), row.max(south)));
    (north + south).clamp(1 - CLEAR_TILES, CLEAR_TILES - 1) as f32
}

pub(in crate::games::depths::ui) fn glide(world: &mut World) {
    world.resource_scope(|world, mut glide: Mut<Glide>| {
        let view = View::of(Game::of(world));
        let clock = world.resource::<Time<Real>>();
        let state = view.state;
        let ground = view.ground();
        // With reduced motion, each frame is as if there had been time for everything to arrive.
        let is_calm = world.resource::<Settings>().reduced_motion;
        let seconds = if is_calm { 1.0 } else { clock.delta_secs() };
        let place = Some(state.dive.as_ref().map(|_| state.dives()));
        if glide.place != place {
            *glide = Glide { place, diver: state.at.as_vec2(), light: Grid::new(ground.size()), ..default() };
        }
        glide.diver = follow(glide.diver, state.at, seconds);
        glide.lean = glide.lean.lerp(lean_needed(view), 1.0 - (-8.0 * seconds).exp());
        let enemies = state.dive.iter().flat_map(|dive| &dive.floor.enemies);
        glide.enemies = enemies.map(|enemy| (enemy.id, follow(glide.enemy(enemy), enemy.at, seconds))).collect();

        let glows = |&cell: &Cell| {
            view.seen(cell) != Seen::Never && ground.get(cell).is_some_and(|tile| view.rules[tile].glows)
        };
        let fires: Vec<_> = ground.cells().filter(glows).map(|cell| cell.as_vec2()).collect();
        let sight = view.rules.diver.sight.get() as f32;
        let ease = 1.0 - (-12.0 * seconds).exp();
        for cell in ground.cells() {
            let wanted = match view.seen(cell) {
                Seen::Never => continue,
                Seen::Before => MEMORY,
                Seen::Now => {
                    let far = if state.dive.is_some() {
                        (cell.as_vec2().distance(glide.diver) / sight).min(1.0)
                    } else {
                        0.5
                    };
                    let warmth = fires.iter().map(|&fire| {
                        let flicker =
                            if is_calm { 0.9 } else { 0.9 + 0.1 * (9.0 * clock.elapsed_secs() + 7.0 * fire.x).sin() };
                        (1.0 - fire.distance(cell.as_vec2()) / GLOW).max(0.0) * flicker
                    });
                    (NEAR_LIGHT.lerp(FAR_LIGHT, far * far) + FIRELIGHT * warmth.sum::<f32>().min(1.0)).min(Vec3::ONE)
                }
            };
            let light = glide.light.get(cell).lerp(wanted, ease);
            glide.light.set(cell, light);
        }
    });
}
