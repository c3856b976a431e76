//! Auto-walk: while a key is held, or to a clicked tile. It stops for anything that deserves a decision, so a held key
//! never attacks, and never takes the stairs.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::controls::{action_of, give};
use crate::{
    games::depths::{
        rules::{Cell, Direction, Station},
        sim::{Act, View},
    },
    sim::Game,
    ui::controls::{Keyboard, PlayerRole, Sheets},
};

/// Real seconds per step.
pub(super) const STEP_SECONDS: f32 = 0.16;
/// The delay before the first repeat is a little longer, so that an unhurried tap is one step.
const FIRST_SECONDS: f32 = 0.2;

/// The auto-walk in progress. This is UI state, not gameplay state.
#[derive(Resource, Default)]
pub(super) struct Walk {
    aim: Option<Aim>,
    due: f32,
    /// The game as the walk's last step left it. If another order has changed that since, the walk ends.
    situation: Situation,
}

#[derive(Clone, Copy)]
enum Aim {
    Held(Direction),
    Tile(Cell),
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Situation {
    at: Cell,
    dives: u32,
    turns: Option<u32>,
    visiting: Option<Station>,
}

impl Situation {
    fn of(view: View) -> Self {
        let state = view.state;
        let turns = view.under_way().map(|dive| dive.turns);
        Self { at: state.at, dives: state.dives(), turns, visiting: state.visiting }
    }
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

fn begin(world: &mut World, aim: Aim, first_seconds: f32, way: Direction) {
    let situation = Situation::of(View::of(Game::of(world)));
    world.insert_resource(Walk { aim: Some(aim), due: now(world) + first_seconds, situation });
    step(world, way);
}

pub(super) fn set_off(world: &mut World, way: Direction) {
    begin(world, Aim::Held(way), FIRST_SECONDS, way);
}

pub(super) fn head_for(world: &mut World, cell: Cell) {
    let view = View::of(Game::of(world));
    if cell == view.state.at && view.allows(Act::Wait) {
        give(world, Act::Wait);
    } else if let Some(way) = way_to(view, cell) {
        begin(world, Aim::Tile(cell), STEP_SECONDS, way);
    }
}

/// The first step towards `goal`. The path avoids visible enemies, so only a click on an enemy attacks it.
pub(super) fn way_to(view: View, goal: Cell) -> Option<Direction> {
    let can_go = view.is_walkable(goal) || view.station_at(goal).is_some();
    let enemies: Vec<_> = view.enemies_in_sight().map(|enemy| enemy.at).collect();
    let way = can_go.then(|| view.way_round(&enemies, |cell| cell == goal)).flatten();
    way.filter(|&way| view.allows(Act::Step(way)))
}

/// Takes one step, and ends the walk on arrival or at new danger. A step into a wall is dropped without a message.
fn step(world: &mut World, way: Direction) {
    let dangers = |view: View| {
        let pursuers = view.enemies_in_sight().filter(|enemy| enemy.is_alert).map(|enemy| enemy.id);
        (view.under_way().map(|dive| dive.health), pursuers.collect::<BTreeSet<_>>())
    };
    let view = View::of(Game::of(world));
    if !view.allows(Act::Step(way)) {
        return;
    }
    let (health, pursuers) = dangers(view);
    let to = view.state.at + way.step();
    let collects = view.under_way().is_some_and(|dive| dive.enemy_at(to).is_none() && dive.crystal_at(to).is_some());
    give(world, Act::Step(way));
    let view = View::of(Game::of(world));
    let (health_after, pursuers_after) = dangers(view);
    let situation = Situation::of(view);
    let mut walk = world.resource_mut::<Walk>();
    walk.situation = situation;
    let is_over = walk.destination() == Some(to) || (situation.at != to && !collects);
    if is_over || health_after != health || !pursuers_after.is_subset(&pursuers) {
        halt(world);
    }
}

pub(super) fn go_on(world: &mut World) {
    let (&Walk { aim: Some(aim), due, situation }, now) = (world.resource(), now(world)) else { return };
    let view = View::of(Game::of(world));
    let sheets = world.resource::<Sheets>();
    let is_held = |way: &Direction| world.resource::<Keyboard>().holds(action_of(*way));
    if now < due {
        return;
    }
    let way = match aim {
        // When the later of two keys is let go, the earlier one takes over.
        Aim::Held(way) => [way].into_iter().chain(Direction::ALL).find(is_held),
        Aim::Tile(cell) => way_to(view, cell),
    };
    let needs_a_press = |way: &Direction| {
        let to = view.state.at + way.step();
        let is_stairs = |stairs| stairs == to && matches!(aim, Aim::Held(_));
        view.under_way().is_some_and(|dive| dive.enemy_at(to).is_some() || is_stairs(dive.floor.stairs))
    };
    let is_free =
        *world.resource::<PlayerRole>() == PlayerRole::Player && sheets.question.is_none() && !sheets.pauses_game();
    match way.filter(|way| is_free && situation == Situation::of(view) && !needs_a_press(way)) {
        Some(way) => {
            // Timed from when the step was due, so that the pace does not depend on the frame rate. Steps missed in a
            // stall are not caught up.
            world.resource_mut::<Walk>().due = (due + STEP_SECONDS).max(now + STEP_SECONDS / 4.0);
            step(world, way);
        }
        None => halt(world),
    }
}
