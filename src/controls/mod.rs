//! Mouse and keyboard: input in, [`Command`]s out. The HUD's buttons give the same commands.
//!
//! Input is read as one stream of events, in the order in which it happened. So a click inside one
//! slow frame still counts, and each order goes to the units that were selected at that instant.

mod aiming;
mod bindings;
mod camera;
mod command;
mod edge_pan;
mod keyboard;
mod pointer;
mod seat;
mod selection;

pub use aiming::{Aim, Aiming};
use bevy::{
    ecs::event::EventCursor,
    prelude::*,
    window::{WindowEvent, WindowFocused},
};
pub use bindings::{Action, Bindings};
pub use camera::{FIELD_OF_VIEW, Stance, Viewpoint};
pub use command::{Answer, Command, Confirmation, Sheet, Sheets, carry_out, perform};
pub use keyboard::Keyboard;
pub use pointer::{HudCover, Pointer};
pub use seat::Seat;
pub use selection::{Focus, Selection};

use self::edge_pan::EdgePan;
use crate::{
    rules::Rules,
    window::{Frame, ResetOnRestart},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((bindings::plugin, camera::plugin))
        .reset_on_restart::<Aiming>()
        .init_resource::<EdgePan>()
        .init_resource::<HudCover>()
        .init_resource::<Keyboard>()
        .reset_on_restart::<Pointer>()
        .init_resource::<Seat>()
        .reset_on_restart::<Selection>()
        .reset_on_restart::<Sheets>()
        .add_systems(
            Update,
            (
                camera::measure_window,
                read_input.run_if(not(resource_equals(Seat::Empty))),
                camera::follow_party.run_if(|rules: Res<Rules>| rules.extension.is_none()),
                camera::move_camera,
                pointer::hover,
                edge_pan::confine_pointer.run_if(not(resource_equals(Seat::Empty))),
            )
                .chain()
                .in_set(Frame::Controls),
        );
}

fn read_input(world: &mut World, mut cursor: Local<EventCursor<WindowEvent>>) {
    let events: Vec<_> = cursor.read(world.resource()).cloned().collect();
    let size = world.resource::<Viewpoint>().size();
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

/// Two clicks or taps this close together, in seconds, are a double one.
const DOUBLE_SECONDS: f32 = 0.4;

/// Notes that `what` happened now, and says whether it has just happened twice.
fn is_double<T: PartialEq>(last: &mut Option<(T, f32)>, what: T, now: f32) -> bool {
    let again = last.take().is_some_and(|(before, at)| before == what && now - at <= DOUBLE_SECONDS);
    *last = (!again).then_some((what, now));
    again
}

fn real_time(world: &World) -> f32 {
    world.resource::<Time<Real>>().elapsed_secs()
}
