//! Closing the window. The game is saved first, and if that fails the player is asked whether to quit anyway.

use std::num::NonZeroU8;

use bevy::{prelude::*, window::WindowCloseRequested};

use super::{
    Frame,
    controls::{Answer, Confirmation, Sheets},
    saves,
};
use crate::platform::desktop;

/// The exit status when the app ends with unsaved progress.
pub const UNSAVED: AppExit = AppExit::Error(NonZeroU8::new(3).expect("3 is not zero"));

pub(super) fn plugin(app: &mut App) {
    let systems = (close.run_if(on_event::<WindowCloseRequested>), exit.run_if(desktop::must_end));
    app.add_systems(Update, systems.before(Frame::Controls));
    app.add_systems(Last, save_on_exit.run_if(on_event::<AppExit>));
}

fn close(world: &mut World) {
    let Err(cause) = saves::save_now(world) else {
        world.send_event(AppExit::Success);
        return;
    };
    for mut window in world.query::<&mut Window>().iter_mut(world) {
        window.set_minimized(false);
    }
    world.resource_mut::<Sheets>().question = Some(Confirmation {
        answer: Answer::Quit,
        question: "Quit without saving?".into(),
        loss: format!("{cause} All play since the last save would be lost. Close the window again to try once more."),
        yes: "Quit without saving",
    });
}

fn exit(mut exits: EventWriter<AppExit>) {
    exits.send(AppExit::Success);
}

fn save_on_exit(world: &mut World) {
    if saves::save_now(world).is_err() {
        world.send_event(UNSAVED);
    }
}
