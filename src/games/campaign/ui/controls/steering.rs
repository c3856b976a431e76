//! Turns clicks, a held button and the walking keys into orders.

use bevy::prelude::*;

use super::{Pointed, UiState, give};
use crate::{
    games::campaign::sim::{Act, View},
    sim::{Intent, Order},
    ui::{
        camera::GameCamera,
        controls::{Action, Keyboard, PlayerRole, Pointer, Sheets},
    },
};

/// How often a held button or key repeats its order, in seconds.
const REPEAT: f32 = 0.15;
/// How far ahead a walking key sends the hero, in metres.
const AHEAD: f32 = 2.5;
/// The direction on screen of each [`Action::Walk`].
const WAYS: [Vec2; 4] = [Vec2::NEG_Y, Vec2::NEG_X, Vec2::Y, Vec2::X];

#[derive(Resource, Default)]
pub(super) struct Steering {
    /// When the held button last gave an order. `None` stops the repeats, as after a click on a site.
    clicked: Option<f32>,
    /// When the walking keys last gave an order, and in which direction.
    walked: Option<(f32, Vec2)>,
}

impl Steering {
    pub(super) fn let_go(&mut self) {
        self.clicked = None;
    }
}

fn real_time(world: &World) -> f32 {
    world.resource::<Time<Real>>().elapsed_secs()
}

/// The direction on the ground of the walking keys that are held.
pub(super) fn heading(world: &World) -> Option<Vec2> {
    let held = (0..).zip(WAYS).filter(|&(way, _)| world.resource::<Keyboard>().holds(Action::Walk(way)));
    world.resource::<GameCamera>().along_ground(held.map(|(_, way)| way).sum()).try_normalize()
}

/// With the walking keys held, a click has no moving to do.
fn attacks_in_place(world: &World) -> bool {
    world.resource::<Keyboard>().holds(Action::Add) || heading(world).is_some()
}

pub(super) fn click(world: &mut World) {
    let pointed = world.resource::<UiState>().pointed;
    let goes_on = attacks_in_place(world) || matches!(pointed, None | Some(Pointed::Enemy(_)));
    world.resource_mut::<Steering>().clicked = goes_on.then_some(real_time(world));
    order_at(world, pointed);
}

/// A key that is let go within one slow frame still takes a step.
pub(super) fn tap(world: &mut World, way: usize) {
    world.resource_mut::<UiState>().page = None;
    walk(world, heading(world).unwrap_or(world.resource::<GameCamera>().along_ground(WAYS[way])));
}

/// While the button is held the hero follows the pointer, but keeps attacking an enemy until it dies.
pub(super) fn go_on(world: &mut World) {
    if *world.resource::<PlayerRole>() != PlayerRole::Player || world.resource::<Sheets>().holds_time {
        return;
    }
    let now = real_time(world);
    let intent = View::in_world(world).me().intent;
    let &Steering { clicked, walked } = world.resource();
    match (heading(world), walked) {
        (Some(way), Some((last, was))) if way == was && now - last < REPEAT && intent != Intent::Idle => {}
        (Some(way), _) => walk(world, way),
        (None, Some((last, _))) if last < now => {
            world.resource_mut::<Steering>().walked = None;
            let me = View::in_world(world).me();
            if matches!(intent, Intent::Move { .. }) && me.is_alive() {
                give(world, Order::Stop(vec![me.id]));
            }
        }
        (None, _) => {}
    }
    let Some(last) = clicked.filter(|_| world.resource::<Pointer>().is_ordering()) else { return };
    if attacks_in_place(world) || (now - last >= REPEAT && intent.target().is_none()) {
        world.resource_mut::<Steering>().clicked = Some(now);
        order_at(world, world.resource::<UiState>().pointed.filter(|pointed| matches!(pointed, Pointed::Enemy(_))));
    }
}

/// Against a wall she slides along it, and never seeks a way round.
fn walk(world: &mut World, heading: Vec2) {
    let view = View::in_world(world);
    let me = view.me();
    let along_walls = if heading.x.abs() > heading.y.abs() {
        [heading.with_y(0.0), heading.with_x(0.0)]
    } else {
        [heading.with_x(0.0), heading.with_y(0.0)]
    };
    let ways = [heading].into_iter().chain(along_walls.into_iter().filter(|way| way.length() > 0.1));
    let mut places = ways.flat_map(|way| [1.0, 0.5, 0.2].map(|share| me.at + way * AHEAD * share));
    let to = places.find(|&to| me.is_alive() && view.game.is_walkable(to) && view.game.is_clear(me.at, to));
    world.resource_mut::<Steering>().walked = Some((real_time(world), heading));
    if let Some(to) = to {
        give(world, Act::Walk(to));
    }
}

fn order_at(world: &mut World, pointed: Option<Pointed>) {
    let view = View::in_world(world);
    let me = view.me();
    let Some(spot) = world.resource::<Pointer>().over.filter(|_| me.is_alive()) else { return };
    let order = match pointed {
        _ if attacks_in_place(world) => {
            let aim = if let Some(Pointed::Enemy(enemy)) = pointed { view.game.unit(enemy).at } else { spot.ground };
            // A refusal for each early click would bury the fight.
            if !view.allows(Act::Strike(aim)) {
                return;
            }
            Act::Strike(aim).into()
        }
        Some(Pointed::Enemy(target)) if me.intent.target() == Some(target) => return,
        Some(Pointed::Enemy(target)) => Order::Attack { units: vec![me.id], target },
        Some(Pointed::Site(site)) => Act::Use(site).into(),
        Some(Pointed::Gear(at)) => Act::Take(at).into(),
        None => Act::Walk(spot.ground).into(),
    };
    give(world, order);
}
