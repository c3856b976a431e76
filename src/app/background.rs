//! Lowers the frame rate while the window is unfocused or minimised. Game time goes on.

use std::{thread, time::Duration};

use bevy::{
    prelude::*,
    window::RawHandleWrapper,
    winit::{UpdateMode, WinitSettings, WinitWindows},
};

/// Sleeps per frame. Both are well under the quarter of a second after which Bevy drops game time.
const UNFOCUSED_REST: Duration = Duration::from_millis(33);
const MINIMISED_REST: Duration = Duration::from_millis(100);

pub(super) fn plugin(app: &mut App) {
    // On Windows Bevy 0.15 asks for the next frame at once in any mode, so `rest` does the waiting.
    app.insert_resource(WinitSettings { focused_mode: UpdateMode::Continuous, unfocused_mode: UpdateMode::Continuous })
        .add_systems(Last, (detach_when_minimised, rest).chain());
}

/// Keeps a visible window at full speed, even when it is unfocused.
#[derive(Resource)]
pub struct FullSpeed;

/// Marks a minimised window, and holds the handle that the renderer would draw to.
#[derive(Component)]
pub struct Minimised(RawHandleWrapper);

/// Without the handle the renderer drops its surface and draws nothing. With it, Bevy would draw to a
/// surface of one pixel, and panic when the driver took that away.
fn detach_when_minimised(
    natives: NonSend<WinitWindows>,
    windows: Query<(Entity, &Window, Option<&RawHandleWrapper>, Option<&Minimised>)>,
    mut commands: Commands,
) {
    for (entity, window, handle, minimised) in &windows {
        // Windows gives a minimised window no size. X11 must be asked, which takes a round trip.
        let is_iconic = || natives.get_window(entity).and_then(|native| native.is_minimized()) == Some(true);
        let is_minimised = window.physical_size().min_element() == 0 || (!window.focused && is_iconic());
        let mut window = commands.entity(entity);
        match (handle, minimised) {
            (Some(handle), _) if is_minimised => {
                window.remove::<RawHandleWrapper>().insert(Minimised(handle.clone()));
            }
            (_, Some(Minimised(handle))) if !is_minimised => {
                window.remove::<Minimised>().insert(handle.clone());
            }
            _ => {}
        }
    }
}

fn rest(window: Single<(&Window, Has<Minimised>)>, full_speed: Option<Res<FullSpeed>>) {
    let (window, is_minimised) = *window;
    if is_minimised {
        thread::sleep(MINIMISED_REST);
    } else if !window.focused && full_speed.is_none() {
        thread::sleep(UNFOCUSED_REST);
    }
}
