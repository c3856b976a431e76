//! Auto-walk: while a key is held, to a clicked tile, or to whatever is unexplored. It stops for anything that deserves a
//! decision, so a held key never attacks, never takes the stairs, and never steps into harm.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::controls::{action_of, give};
use crate::{
    data::Id,
    games::depths::{
        rules::{Cell, Direction, Station},
        sim::{Act, Dive, Enemy, Seen, View},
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
    /// The nearest Crystal, or else the nearest unexplored tile.
    Unexplored,
    /// The tile before the stairs, once nothing is left to explore.
    Stairs,
}

const EXPLORING: [Aim; 2] = [Aim::Unexplored, Aim::Stairs];

/// What a click or the explore key asks for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum WalkOrder {
    To(Cell),
    Explore,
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

pub(super) fn obey(world: &mut World, order: WalkOrder) {
    let view = View::of(Game::of(world));
    let aims = match order {
        WalkOrder::To(cell) if cell == view.state.at && view.allows(Act::Wait) => return give(world, Act::Wait),
        WalkOrder::To(cell) => vec![Aim::Tile(cell)],
        WalkOrder::Explore => EXPLORING.into(),
    };
    if let Some((aim, way)) = aims.into_iter().find_map(|aim| Some((aim, way_of(view, aim)?))) {
        begin(world, aim, STEP_SECONDS, way);
    }
}

fn enemy_tiles(view: View) -> Vec<Cell> {
    view.enemies_in_sight().flat_map(|enemy| enemy.body(view.rules)).collect()
}

/// What the explore key would do now, for its button.
pub(super) fn explore_label(view: View, dive: &Dive) -> String {
    match EXPLORING.into_iter().find(|&aim| way_of(view, aim).is_some()) {
        Some(Aim::Stairs) => format!("Go to {}", view.rules.goal_of(dive.tier)),
        Some(_) => "Explore".into(),
        None if view.enemies_in_sight().next().is_some() => "An enemy is in the way".into(),
        None => "All is explored".into(),
    }
}

fn way_of(view: View, aim: Aim) -> Option<Direction> {
    let marks = view.under_way().into_iter().flat_map(|dive| dive.tactics.telegraphs.values());
    let mut avoided = enemy_tiles(view);
    avoided.extend(marks.flat_map(|telegraph| &telegraph.tiles));
    let way = match aim {
        Aim::Held(way) => return Some(way),
        Aim::Tile(cell) => return way_to(view, cell),
        Aim::Unexplored => {
            let has_crystal = |cell| view.under_way().is_some_and(|dive| dive.crystal_at(cell).is_some());
            let to =
                |goal: &dyn Fn(Cell) -> bool| view.way_round(&avoided, |cell| goal(cell) && !avoided.contains(&cell));
            to(&|cell| has_crystal(cell) && !view.is_stairs(cell)).or_else(|| to(&|cell| view.is_worth_exploring(cell)))
        }
        Aim::Stairs => view.way_round(&avoided, |cell| view.is_stairs(cell)),
    };
    way.filter(|way| view.under_way().is_some() && !view.is_stairs(view.state.at + way.step()))
}

/// The first step towards `goal`. The path avoids visible enemies, so only a click on an enemy attacks it.
pub(super) fn way_to(view: View, goal: Cell) -> Option<Direction> {
    let way = view.can_step_into(goal).then(|| view.way_round(&enemy_tiles(view), |cell| cell == goal)).flatten();
    way.filter(|&way| view.allows(Act::Step(way)))
}

/// What she would want to stop for, if there were more of it after a step than before.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Sight {
    Pursuer(Id<Enemy>),
    Telegraph(Id<Enemy>),
    Enemy(Id<Enemy>),
    /// A breakable, or the stairs.
    Thing([i32; 2]),
}

fn sights(view: View, is_exploring: bool) -> BTreeSet<Sight> {
    let Some(dive) = view.under_way() else { return BTreeSet::new() };
    let pursuers = view.enemies_in_sight().filter(|enemy| enemy.is_alert).map(|enemy| Sight::Pursuer(enemy.id));
    let mut sights: BTreeSet<_> =
        pursuers.chain(dive.tactics.telegraphs.keys().map(|&id| Sight::Telegraph(id))).collect();
    if is_exploring {
        let things = dive.floor.breakables.iter().map(|breakable| breakable.at).chain([dive.floor.stairs]);
        sights.extend(things.filter(|&cell| view.seen(cell) != Seen::Never).map(|cell| Sight::Thing(cell.to_array())));
        sights.extend(view.enemies_in_sight().map(|enemy| Sight::Enemy(enemy.id)));
    }
    sights
}

/// Takes one step, and ends the walk on arrival or at a new sight. A step into a wall is dropped without a message.
fn step(world: &mut World, way: Direction) {
    let is_exploring = matches!(world.resource::<Walk>().aim, Some(Aim::Unexplored | Aim::Stairs));
    let view = View::of(Game::of(world));
    let to = view.state.at + way.step();
    if !view.allows(Act::Step(way)) && !view.is_stairs(to) {
        return;
    }
    let health = |view: View| view.under_way().map(|dive| dive.health);
    let health_before = health(view);
    let sights_before = sights(view, is_exploring);
    let has_crystal = view.under_way().is_some_and(|dive| dive.crystal_at(to).is_some());
    let works = view.enemy_at(to).is_none() && (has_crystal || view.breakable_at(to).is_some());
    give(world, Act::Step(way));
    let view = View::of(Game::of(world));
    let situation = Situation::of(view);
    let sights = sights(view, is_exploring);
    // While an enemy is after her, the explore key takes one step at a time.
    let is_pursued = is_exploring && sights.iter().any(|sight| matches!(sight, Sight::Pursuer(_)));
    let is_alarmed = is_pursued || health(view) != health_before || !sights.is_subset(&sights_before);
    let is_unbroken = view.breakable_at(to).is_some();
    let mut walk = world.resource_mut::<Walk>();
    walk.situation = situation;
    if is_alarmed || walk.destination() == Some(to) && !is_unbroken || situation.at != to && !works {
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
        _ => way_of(view, aim),
    };
    let needs_a_press = |way: &Direction| {
        let to = view.state.at + way.step();
        let is_chosen = matches!(aim, Aim::Tile(goal) if goal == to);
        let is_weighty = view.is_stairs(to) || view.burns(to) || view.breakable_at(to).is_some();
        view.under_way()
            .is_some_and(|dive| view.enemy_at(to).is_some() || dive.is_marked(to) || is_weighty && !is_chosen)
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
