//! Mouse and keyboard: input in, [`Command`]s out. The HUD's buttons give the same commands.
//!
//! Input is read as one stream of events, in the order in which it happened. So a click inside one
//! slow frame still counts, and each order goes to the units that were selected at that instant.

mod action;
mod bindings;
mod command;
mod keyboard;
mod keymap;
mod layout;
mod player_role;
mod pointer;
mod refusal;
pub mod remapping;

use bevy::{
    ecs::event::EventCursor,
    prelude::*,
    window::{WindowEvent, WindowFocused},
};

pub use self::{
    action::Action,
    bindings::Bindings,
    command::{Answer, Command, Confirmation, Sheet, Sheets, carry_out, perform},
    keyboard::Keyboard,
    keymap::{Control, command_keys},
    player_role::PlayerRole,
    pointer::{HudCover, HudTarget, Pointer, Press, Spot, press_on_world, spot_to_order, spot_to_select},
    refusal::LastRefusal,
};
use super::{
    Frame, ResetOnRestart,
    camera::{EdgePan, GameCamera, MoveCamera},
};

pub(super) fn plugin(app: &mut App) {
    let read = read_input.run_if(not(resource_equals(PlayerRole::InputIgnored))).in_set(ReadInput);
    app.add_plugins(bindings::plugin)
        .init_resource::<HudCover>()
        .init_resource::<Keyboard>()
        .init_resource::<PlayerRole>()
        .reset_on_restart::<Pointer>()
        .reset_on_restart::<LastRefusal>()
        .reset_on_restart::<Sheets>()
        .add_systems(Update, (read, pointer::hover.after(MoveCamera)).in_set(Frame::Controls));
}

#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct ReadInput;

fn read_input(world: &mut World, mut cursor: Local<EventCursor<WindowEvent>>) {
    let events: Vec<_> = cursor.read(world.resource()).cloned().collect();
    let size = world.resource::<GameCamera>().size();
    let now = real_time(world);
    for event in events {
        match event {
            WindowEvent::KeyboardInput(key) => keyboard::on_key(world, &key),
            WindowEvent::MouseButtonInput(button) => pointer::on_button(world, button),
            WindowEvent::CursorMoved(moved) => {
                world.resource_mut::<EdgePan>().on_move(moved.position, size, now);
                pointer::on_move(world, moved.position);
            }
            WindowEvent::MouseWheel(wheel) => pointer::on_wheel(world, wheel),
            WindowEvent::CursorLeft(_) => {
                world.resource_mut::<EdgePan>().on_leave(size, now);
                world.resource_mut::<Pointer>().leave();
            }
            // Releases that happen elsewhere are never reported, so nothing may stay held.
            WindowEvent::WindowFocused(WindowFocused { focused: false, .. }) => {
                world.insert_resource(Pointer::default());
                world.insert_resource(Keyboard::default());
                world.insert_resource(EdgePan::Off);
            }
            _ => {}
        }
    }
}

/// The longest gap between the two presses of a double click or double tap, in seconds.
const DOUBLE_SECONDS: f32 = 0.4;

/// Records that `what` was pressed now, and returns whether that completes a double click or tap.
pub(super) fn is_double<T: PartialEq>(last: &mut Option<(T, f32)>, what: T, now: f32) -> bool {
    let again = last.take().is_some_and(|(before, at)| before == what && now - at <= DOUBLE_SECONDS);
    *last = (!again).then_some((what, now));
    again
}

pub(super) fn real_time(world: &World) -> f32 {
    world.resource::<Time<Real>>().elapsed_secs()
}
