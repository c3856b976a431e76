//! Clicks, drags and the wheel. Whether a press is the HUD's or the world's is settled when the
//! button goes down.

use bevy::{
    input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
    prelude::*,
};

use super::{
    Action, Aiming, Bindings, Command, Focus, Selection, Viewpoint, is_double, keyboard::Keyboard, perform, real_time,
};
use crate::{
    rules::UnitId,
    sim::{Game, Order, Subject},
    window::front_of,
};

/// A press that travels farther than this, in logical pixels, is a drag.
const CLICK_TRAVEL: f32 = 8.0;
/// A box up to this size that holds no unit was a hasty click.
const HASTY_CLICK: f32 = 24.0;
const TURN_PER_PIXEL: f32 = 0.006;
const PIXELS_PER_NOTCH: f32 = 60.0;

/// What the HUD drew last, in logical pixels.
#[derive(Resource, Default)]
pub struct HudCover {
    pub areas: Vec<Rect>,
    /// What is left between its side panels.
    pub clear_width: Option<f32>,
    /// One of its controls has the keyboard's focus.
    pub has_keyboard: bool,
}

#[derive(Resource, Default)]
pub struct Pointer {
    /// In logical pixels. It is kept during a drag that leaves the window.
    at: Option<Vec2>,
    /// What it points at, unless it is over the HUD.
    pub over: Option<Spot>,
    select: Option<Press>,
    order: Option<Press>,
    last_click: Option<(UnitId, f32)>,
}

/// A place in the world as it is seen on screen.
#[derive(Clone, Copy)]
pub struct Spot {
    pub ground: Vec2,
    pub subject: Option<Subject>,
}

#[derive(Clone, Copy)]
struct Press {
    from: Vec2,
    spot: Spot,
    is_drag: bool,
}

impl Pointer {
    pub fn at(&self) -> Option<Vec2> {
        self.at
    }

    pub fn hovered(&self) -> Option<Subject> {
        self.over?.subject
    }

    /// The selection box that is being drawn.
    pub fn drag_box(&self) -> Option<Rect> {
        Some(Rect::from_corners(self.select.filter(|press| press.is_drag)?.from, self.at?))
    }

    /// Whether the right button went down over the world, and is down still.
    pub fn is_ordering(&self) -> bool {
        self.order.is_some()
    }

    pub(super) fn is_pressed(&self) -> bool {
        self.select.is_some() || self.order.is_some()
    }

    pub(super) fn leave(&mut self) {
        if !self.is_pressed() {
            self.at = None;
        }
    }
}

fn spot_under_pointer(world: &World, wanted: impl Fn(Subject) -> bool) -> Option<Spot> {
    let at = world.resource::<Pointer>().at?;
    if world.resource::<HudCover>().areas.iter().any(|area| area.contains(at)) {
        return None;
    }
    let ray = world.resource::<Viewpoint>().ray(at)?;
    let reach = ray.intersect_plane(Vec3::ZERO, InfinitePlane3d::new(Vec3::Y))?;
    // Small things first, so that a Scroll underfoot or a unit behind a roof can be clicked.
    let tiers: [fn(Subject) -> bool; 3] = [
        |it| matches!(it, Subject::Scroll(_)),
        |it| matches!(it, Subject::Unit(_)),
        |it| matches!(it, Subject::Building(_)),
    ];
    let subject = tiers.into_iter().find_map(|tier| Game::of(world).pick(ray, reach, |it| tier(it) && wanted(it)));
    Some(Spot { ground: ray.get_point(reach).xz(), subject })
}

/// What a left click would mean. While aiming, only targets matter.
fn spot_to_select(world: &World) -> Option<Spot> {
    if world.resource::<Aiming>().0.is_some() { spot_to_order(world) } else { spot_under_pointer(world, |_| true) }
}

/// Friends and Scrolls never get in the way of an attack.
fn spot_to_order(world: &World) -> Option<Spot> {
    spot_under_pointer(world, |it| matches!(it, Subject::Unit(unit) if !Game::of(world).rules.is_players(unit)))
}

pub(super) fn hover(world: &mut World) {
    world.resource_mut::<Pointer>().over = spot_to_select(world);
}

pub(super) fn on_move(world: &mut World, to: Vec2) {
    let pointer = world.resource_mut::<Pointer>().into_inner();
    let from = pointer.at.replace(to).unwrap_or(to);
    for press in [&mut pointer.select, &mut pointer.order].into_iter().flatten() {
        press.is_drag |= press.from.distance(to) > CLICK_TRAVEL;
    }
    if pointer.order.is_some_and(|press| press.is_drag) && front_of(world).is_none() {
        world.resource_mut::<Viewpoint>().turn((from.x - to.x) * TURN_PER_PIXEL);
    }
}

pub(super) fn on_wheel(world: &mut World, wheel: MouseWheel) {
    if spot_to_select(world).is_some() {
        let notches = if wheel.unit == MouseScrollUnit::Line { wheel.y } else { wheel.y / PIXELS_PER_NOTCH };
        world.resource_mut::<Viewpoint>().zoom(notches);
    }
}

pub(super) fn on_button(world: &mut World, button: MouseButtonInput) {
    let press = |world: &World, spot: Option<Spot>| {
        Some(Press { from: world.resource::<Pointer>().at?, spot: spot?, is_drag: false })
    };
    let (action, is_down) = (Bindings::of(world).bound_to(button.button), button.state.is_pressed());
    if let (Some(front), Some(action)) = (front_of(world), action) {
        hover(world);
        let held = press(world, world.resource::<Pointer>().over).filter(|_| is_down);
        if action == Action::Order {
            world.resource_mut::<Pointer>().order = held;
        }
        _ = held.is_some() && front.press(world, action);
        return;
    }
    let command = match (action, is_down) {
        (Some(Action::Select), true) => match (world.resource::<Aiming>().0, spot_to_select(world)) {
            (Some(aim), Some(spot)) => Some(Command::Strike(aim.order_at(Game::of(world), spot))),
            (_, spot) => {
                world.resource_mut::<Pointer>().select = press(world, spot);
                None
            }
        },
        (Some(Action::Order), true) => {
            world.resource_mut::<Pointer>().order = press(world, spot_to_order(world));
            None
        }
        (Some(Action::Select), false) => {
            world.resource_mut::<Pointer>().select.take().and_then(|press| finish_select(world, press))
        }
        (Some(Action::Order), false) => world
            .resource_mut::<Pointer>()
            .order
            .take()
            .filter(|press| !press.is_drag)
            .map(|press| finish_order(world, press.spot)),
        _ => None,
    };
    if let Some(command) = command {
        perform(world, command);
    }
}

fn finish_select(world: &mut World, press: Press) -> Option<Command> {
    let adding = world.resource::<Keyboard>().holds(Action::Add);
    let select = |units| if adding { Command::ToggleUnits(units) } else { Command::Select(units) };
    if press.is_drag {
        let area = Rect::from_corners(press.from, world.resource::<Pointer>().at?);
        let boxed = units_in(world, area);
        if !boxed.is_empty() || area.size().max_element() > HASTY_CLICK {
            return Some(select(boxed));
        }
    }
    Some(match press.spot.subject {
        None => select(Vec::new()),
        Some(Subject::Building(building)) => Command::Inspect(Focus::Building(building)),
        Some(Subject::Scroll(skill)) => Command::Inspect(Focus::Skill(skill)),
        Some(Subject::Unit(unit)) if !Game::of(world).rules.is_players(unit) => Command::Inspect(Focus::Unit(unit)),
        Some(Subject::Unit(unit)) => {
            let now = real_time(world);
            let twice = is_double(&mut world.resource_mut::<Pointer>().last_click, unit, now) && !adding;
            let rules = Game::of(world).rules;
            select(
                rules
                    .party()
                    .filter(|&other| other == unit || (twice && rules[other].kind == rules[unit].kind))
                    .collect(),
            )
        }
    })
}

/// The player's living units that have their feet, chest or head in `area`.
fn units_in(world: &World, area: Rect) -> Vec<UnitId> {
    let (game, view) = (Game::of(world), world.resource::<Viewpoint>());
    let is_inside = |at| {
        [0.0, 0.9, 1.8].into_iter().filter_map(|height| view.project(at, height)).any(|point| area.contains(point))
    };
    game.rules
        .party()
        .map(|unit| game.unit(unit))
        .filter(|unit| unit.is_alive() && is_inside(unit.at))
        .map(|unit| unit.id)
        .collect()
}

fn finish_order(world: &World, spot: Spot) -> Command {
    let units = world.resource::<Selection>().units().to_vec();
    match spot.subject {
        _ if world.resource::<Aiming>().0.is_some() => Command::Close,
        Some(Subject::Unit(target)) => Command::Give(Order::Attack { units, target }),
        _ => Command::Give(Order::Move { units, to: spot.ground }),
    }
}
