//! Clicks, drags and the wheel. Whether a press goes to the HUD or to the world is decided when the button goes down.

use bevy::{
    input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
    prelude::*,
};

use super::{Action, Bindings};
use crate::{
    sim::{Game, SlotId, Subject, UnitId, UnitKindId},
    ui::{
        camera::{FreeCamera, GameCamera},
        game_ui_of,
        selection::{Aim, Aiming},
    },
};

/// A press that travels farther than this, in logical pixels, is a drag.
const CLICK_TRAVEL: f32 = 8.0;
const TURN_PER_PIXEL: f32 = 0.006;
const PIXELS_PER_NOTCH: f32 = 60.0;

/// The screen areas that the HUD covered when it was last drawn, in logical pixels.
#[derive(Resource, Default)]
pub struct HudCover {
    pub areas: Vec<Rect>,
    /// The width left between the HUD's side panels.
    pub clear_width: Option<f32>,
    /// A HUD control has keyboard focus.
    pub has_keyboard: bool,
    pub targets: Vec<(Rect, HudTarget)>,
}

/// A part of the HUD that stands for something in the game, and so takes part in drags and orders.
#[derive(Clone, Copy)]
pub enum HudTarget {
    Slot(SlotId),
    Portrait(UnitId),
    /// The portrait of all the player's units of a kind.
    Kind(UnitKindId),
    /// The marker of a place that is out of view.
    Marker(Vec2),
}

#[derive(Resource, Default)]
pub struct Pointer {
    /// The pointer's position in logical pixels. It is kept during a drag that leaves the window.
    at: Option<Vec2>,
    /// What the pointer is on in the world. `None` over the HUD.
    pub over: Option<Spot>,
    pub(in crate::ui) select: Option<Press>,
    pub(in crate::ui) order: Option<Press>,
    /// The Inventory slot that the button went down on, and where.
    pub(in crate::ui) grabbed: Option<(SlotId, Vec2)>,
    pub(in crate::ui) last_click: Option<(UnitId, f32)>,
}

/// The result of picking: a point on the ground, and the unit, Building or Scroll in front of it.
#[derive(Clone, Copy)]
pub struct Spot {
    pub ground: Vec2,
    pub subject: Option<Subject>,
}

#[derive(Clone, Copy)]
pub struct Press {
    pub from: Vec2,
    pub spot: Spot,
    pub is_drag: bool,
}

impl Press {
    pub fn at_pointer(world: &World, spot: Option<Spot>) -> Option<Self> {
        Some(Self { from: world.resource::<Pointer>().at?, spot: spot?, is_drag: false })
    }
}

impl Pointer {
    pub fn at(&self) -> Option<Vec2> {
        self.at
    }

    pub fn hovered(&self) -> Option<Subject> {
        self.over?.subject
    }

    /// The slot whose item is being dragged.
    pub fn carried(&self) -> Option<SlotId> {
        self.grabbed
            .filter(|&(_, from)| self.at.is_some_and(|at| at.distance(from) > CLICK_TRAVEL))
            .map(|(slot, _)| slot)
    }

    /// The selection box that is being drawn.
    pub fn drag_box(&self) -> Option<Rect> {
        Some(Rect::from_corners(self.select.filter(|press| press.is_drag)?.from, self.at?))
    }

    /// Whether the right button went down over the world, and is down still.
    pub fn is_ordering(&self) -> bool {
        self.order.is_some()
    }

    pub fn is_pressed(&self) -> bool {
        self.select.is_some() || self.order.is_some() || self.grabbed.is_some()
    }

    pub(super) fn leave(&mut self) {
        if !self.is_pressed() {
            self.at = None;
        }
    }
}

impl HudTarget {
    pub fn under_pointer(world: &World) -> Option<Self> {
        let at = world.resource::<Pointer>().at?;
        world.resource::<HudCover>().targets.iter().find(|(area, _)| area.contains(at)).map(|&(_, target)| target)
    }
}

fn spot_under_pointer(world: &World, wanted: impl Fn(Subject) -> bool) -> Option<Spot> {
    let at = world.resource::<Pointer>().at?;
    if world.resource::<HudCover>().areas.iter().any(|area| area.contains(at)) {
        return None;
    }
    let ray = world.resource::<GameCamera>().lens().ray(at)?;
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
pub fn spot_to_select(world: &World) -> Option<Spot> {
    if world.resource::<Aiming>().0.is_some() { spot_to_order(world) } else { spot_under_pointer(world, |_| true) }
}

/// What a right click would mean. Friendly units and Scrolls are ignored, so they never block an attack.
pub fn spot_to_order(world: &World) -> Option<Spot> {
    if let (Some(HudTarget::Marker(ground)), None | Some(Aim::AttackMove)) =
        (HudTarget::under_pointer(world), world.resource::<Aiming>().0)
    {
        return Some(Spot { ground, subject: None });
    }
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
    if pointer.order.is_some_and(|press| press.is_drag) && world.contains_resource::<FreeCamera>() {
        world.resource_mut::<GameCamera>().turn((from.x - to.x) * TURN_PER_PIXEL);
    }
}

pub(super) fn on_wheel(world: &mut World, wheel: MouseWheel) {
    if spot_to_select(world).is_some() {
        let notches = if wheel.unit == MouseScrollUnit::Line { wheel.y } else { wheel.y / PIXELS_PER_NOTCH };
        world.resource_mut::<GameCamera>().zoom(notches);
    }
}

pub(super) fn on_button(world: &mut World, button: MouseButtonInput) {
    if let Some(action) = Bindings::for_button(button.button) {
        game_ui_of(world).on_button(world, action, button.state.is_pressed());
    }
}

/// Tells the game of a button that goes down over the world, and keeps track of a held right button.
pub fn press_on_world(world: &mut World, action: Action, is_down: bool) {
    hover(world);
    let held = Press::at_pointer(world, world.resource::<Pointer>().over).filter(|_| is_down);
    if action == Action::Order {
        world.resource_mut::<Pointer>().order = held;
    }
    if held.is_some() {
        game_ui_of(world).press(world, action);
    }
}
