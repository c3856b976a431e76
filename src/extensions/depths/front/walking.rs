//! Walking on by itself: while a key is held, or to a tile that was clicked. It stops for anything that
//! deserves a decision, so a held key never fights, and never takes the stairs.

use bevy::prelude::*;

use super::controls::{action_of, give};
use crate::{
    controls::{Keyboard, Seat, Sheets},
    extensions::depths::{
        rules::{Cell, Way},
        sim::{Act, View},
    },
    sim::Game,
};

/// Seconds for a step, on the wall clock.
pub(super) const STEP_SECONDS: f32 = 0.16;
/// A little longer before the first repeat, so that an unhurried tap is one step.
const FIRST_SECONDS: f32 = 0.2;

/// None of this is gameplay state.
#[derive(Resource, Default)]
pub(super) struct Walk {
    aim: Option<Aim>,
    due: f32,
}

#[derive(Clone, Copy)]
enum Aim {
    Held(Way),
    Tile(Cell),
}

impl Walk {
    pub(super) fn destination(&self) -> Option<Cell> {
        if let Some(Aim::Tile(cell)) = self.aim { Some(cell) } else { None }
    }
}

fn now(world: &World) -> f32 {
    world.resource::<Time<Real>>().elapsed_secs()
}

pub(super) fn halt(world: &mut World) {
    world.resource_mut::<Walk>().aim = None;
}

pub(super) fn set_off(world: &mut World, way: Way) {
    world.insert_resource(Walk { aim: Some(Aim::Held(way)), due: now(world) + FIRST_SECONDS });
    step(world, way);
}

pub(super) fn head_for(world: &mut World, cell: Cell) {
    let view = View::of(Game::of(world));
    if cell == view.state.at && view.allows(Act::Wait) {
        give(world, Act::Wait);
    } else if let Some(way) = way_to(view, cell) {
        world.insert_resource(Walk { aim: Some(Aim::Tile(cell)), due: now(world) + STEP_SECONDS });
        step(world, way);
    }
}

pub(super) fn way_to(view: View, goal: Cell) -> Option<Way> {
    let can_go = view.is_walkable(goal) || view.station_at(goal).is_some();
    can_go.then(|| view.way_to(|cell| cell == goal)).flatten()
}

/// A wall is not worth a refusal.
fn step(world: &mut World, way: Way) {
    let watch = |view: View| {
        let pursuers = view.enemies_in_sight().filter(|enemy| enemy.is_alert).count();
        (view.state.at, view.under_way().map(|dive| dive.health), pursuers)
    };
    let view = View::of(Game::of(world));
    if !view.allows(Act::Step(way)) {
        return;
    }
    let ((from, health, pursuers), to) = (watch(view), view.state.at + way.step());
    let collects = view.under_way().is_some_and(|dive| dive.enemy_at(to).is_none() && dive.crystal_at(to).is_some());
    give(world, Act::Step(way));
    let (at, health_after, pursuers_after) = watch(View::of(Game::of(world)));
    let has_arrived = world.resource::<Walk>().destination() == Some(to);
    if (at == from && !collects) || has_arrived || health_after != health || pursuers_after > pursuers {
        halt(world);
    }
}

pub(super) fn go_on(world: &mut World) {
    let (&Walk { aim: Some(aim), due }, now) = (world.resource(), now(world)) else { return };
    let (view, sheets) = (View::of(Game::of(world)), world.resource::<Sheets>());
    let is_held = |way: &Way| world.resource::<Keyboard>().holds(action_of(*way));
    if now < due {
        return;
    }
    let way = match aim {
        // When the later of two keys is let go, the earlier one takes over.
        Aim::Held(way) => [way].into_iter().chain(Way::ALL).find(is_held),
        Aim::Tile(cell) => way_to(view, cell),
    };
    let needs_a_press = |way: &Way| {
        let to = view.state.at + way.step();
        let is_stairs = |stairs| stairs == to && matches!(aim, Aim::Held(_));
        view.under_way().is_some_and(|dive| dive.enemy_at(to).is_some() || is_stairs(dive.floor.stairs))
    };
    let is_free = *world.resource::<Seat>() == Seat::Player && sheets.question.is_none() && sheets.note.is_none();
    match way.filter(|way| is_free && !needs_a_press(way)) {
        Some(way) => {
            // From when it was due, so that the pace does not depend on the frames. A stall is not made up for.
            world.resource_mut::<Walk>().due = (due + STEP_SECONDS).max(now + STEP_SECONDS / 4.0);
            step(world, way);
        }
        None => halt(world),
    }
}
