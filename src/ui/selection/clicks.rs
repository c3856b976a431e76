//! What the mouse means where units are commanded: clicks and boxes select, and a right-click orders.

use bevy::prelude::*;

use super::{Aiming, Focus, Selection, drop_of_carried};
use crate::{
    sim::{Game, Order, Subject, UnitId},
    ui::{
        camera::GameCamera,
        controls::{
            Action, Command, HudTarget, Keyboard, Pointer, Press, Spot, is_double, perform, real_time, spot_to_order,
            spot_to_select,
        },
    },
};

/// A drag box up to this size, in logical pixels, that holds no unit counts as a click.
const HASTY_CLICK: f32 = 24.0;

pub fn on_button(world: &mut World, action: Action, is_down: bool) {
    let command = match (action, is_down) {
        (Action::Select, true) => match (world.resource::<Aiming>().0, spot_to_select(world)) {
            (Some(aim), Some(spot)) => {
                let order = aim.order_at(Game::of(world), world.resource(), spot);
                Some(Command::ConfirmAim(order.map(|order| queued_if_asked(world, order))))
            }
            (_, None) if let Some(HudTarget::Slot(slot)) = HudTarget::under_pointer(world) => {
                let mut pointer = world.resource_mut::<Pointer>();
                pointer.grabbed = pointer.at().map(|at| (slot, at));
                None
            }
            (_, spot) => {
                world.resource_mut::<Pointer>().select = Press::at_pointer(world, spot);
                None
            }
        },
        (Action::Order, true) => {
            world.resource_mut::<Pointer>().order = Press::at_pointer(world, spot_to_order(world));
            None
        }
        (Action::Select, false) => {
            let dropped = drop_of_carried(world).map(|(_, order)| Command::Give(order));
            if dropped.is_some() {
                world.resource_mut::<Aiming>().0 = None;
            }
            let mut pointer = world.resource_mut::<Pointer>();
            pointer.grabbed = None;
            pointer.select.take().and_then(|press| finish_select(world, press)).or(dropped)
        }
        (Action::Order, false) => world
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
        let area = Rect::from_corners(press.from, world.resource::<Pointer>().at()?);
        let boxed = units_in(world, area);
        if !boxed.is_empty() || area.size().max_element() > HASTY_CLICK {
            return Some(select(boxed));
        }
    }
    Some(match press.spot.subject {
        None => select(Vec::new()),
        Some(Subject::Building(building)) => Command::Inspect(Focus::Building(building)),
        Some(Subject::Scroll(skill)) => Command::Inspect(Focus::Skill(skill)),
        Some(Subject::Unit(unit)) if !Game::of(world).rules.is_commanded(unit) => Command::Inspect(Focus::Unit(unit)),
        Some(Subject::Unit(unit)) => {
            let now = real_time(world);
            let twice = is_double(&mut world.resource_mut::<Pointer>().last_click, unit, now) && !adding;
            let game = Game::of(world);
            let rules = game.rules;
            select(
                game.party()
                    .filter(|&other| other == unit || (twice && rules.kind_id(other) == rules.kind_id(unit)))
                    .collect(),
            )
        }
    })
}

/// The player's living units that have their feet, chest or head in `area`.
fn units_in(world: &World, area: Rect) -> Vec<UnitId> {
    let game = Game::of(world);
    let lens = world.resource::<GameCamera>().lens();
    let is_inside = |at| {
        [0.0, 0.9, 1.8].into_iter().filter_map(|height| lens.project(at, height)).any(|point| area.contains(point))
    };
    game.party()
        .map(|unit| game.unit(unit))
        .filter(|unit| unit.is_alive() && is_inside(unit.at))
        .map(|unit| unit.id)
        .collect()
}

fn finish_order(world: &World, spot: Spot) -> Command {
    let units = world.resource::<Selection>().units().to_vec();
    match spot.subject {
        _ if world.resource::<Aiming>().0.is_some() => Command::Close,
        Some(Subject::Unit(target)) => Command::Give(queued_if_asked(world, Order::Attack { units, target })),
        _ => Command::Give(queued_if_asked(world, Order::Move { units, to: spot.ground })),
    }
}

/// With Shift held, an order to a group goes behind its others.
fn queued_if_asked(world: &World, order: Order) -> Order {
    let is_asked = world.resource::<Keyboard>().holds(Action::Add) && order.units().is_some();
    if is_asked { Order::Then(Box::new(order)) } else { order }
}
