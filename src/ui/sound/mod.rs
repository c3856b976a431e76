//! Sound: a view of the journal, like the log. Nothing here changes the game.
//!
//! The game's [`Cues`](crate::playback::cues::Cues) turn facts into cues. The [`Director`] chooses which of them are
//! heard, and how, and the [`mixer`] plays them: on a [`device`], or into a [`wav`] file.

mod device;
mod director;
mod mixer;
mod synthesis;
pub mod wav;

use std::sync::mpsc::Sender;

use bevy::{ecs::event::EventCursor, prelude::*};

use self::director::{Director, Ears};
pub use self::{
    device::{HAS_DEVICE, keep_playing},
    director::Voice,
    mixer::Message,
};
use super::{
    Frame, Jumped, ResetOnRestart, Restart, Settings,
    camera::GameCamera,
    game_ui_of,
    selection::{Focus, Selection},
};
use crate::{
    data::Ticks,
    playback::{Scenario, cues::Cue},
    sim::{Entry, Game, UnitId},
};

pub(super) fn plugin(app: &mut App) {
    let systems = (
        load_sounds.run_if(resource_added::<Speaker>),
        set_volumes.run_if(resource_changed::<Settings>.or(resource_added::<Speaker>)),
        note_selection,
        listen,
    );
    let has_speaker = resource_exists::<Speaker>;
    app.reset_on_restart::<Hearing>()
        .add_systems(Restart, load_sounds.run_if(has_speaker))
        .add_systems(Update, systems.chain().in_set(Frame::ReadJournal).distributive_run_if(has_speaker));
}

/// Plays the window's sound on the default device, in a build that can.
pub fn on_device(app: &mut App) {
    if HAS_DEVICE {
        app.insert_resource(Speaker(device::start()));
    }
}

/// The way to a mixer. Without this resource a window is silent, and spends nothing on sound.
#[derive(Resource)]
pub struct Speaker(pub Sender<Message>);

impl Speaker {
    /// If the mixer has gone, the game goes on quietly.
    fn send(&self, message: Message) {
        _ = self.0.send(message);
    }
}

#[derive(Resource, Default)]
struct Hearing {
    director: Director,
    /// The game time of the last frame.
    heard_until: Ticks,
    /// Cues for what the player did in this frame, of which the journal knows nothing.
    asked: Vec<&'static str>,
}

/// Sounds a cue that answers the player, and is no fact of the game.
pub fn play(world: &mut World, cue: &'static str) {
    if world.contains_resource::<Speaker>() {
        world.resource_mut::<Hearing>().asked.push(cue);
    }
}

fn load_sounds(scenario: Res<Scenario>, speaker: Res<Speaker>) {
    speaker.send(Message::Load(scenario.sounds.clone()));
}

fn set_volumes(settings: Res<Settings>, speaker: Res<Speaker>) {
    speaker.send(Message::Volumes(settings.volumes));
}

fn note_selection(
    selection: Res<Selection>,
    mut hearing: ResMut<Hearing>,
    mut last: Local<(Vec<UnitId>, Option<Focus>)>,
) {
    if !selection.is_changed() {
        return;
    }
    let (units, focus) = std::mem::replace(&mut *last, (selection.units().into(), selection.focus()));
    // A unit that dies leaves the selection too, which is nothing that the player did.
    let has_new_unit = selection.units().iter().any(|unit| units.binary_search(unit).is_err());
    if has_new_unit || selection.focus().is_some_and(|new| Some(new) != focus) {
        hearing.asked.push("select");
    }
}

fn listen(world: &mut World, mut entries: Local<EventCursor<Entry>>, mut jumps: Local<EventCursor<Jumped>>) {
    world.resource_scope(|world, mut hearing: Mut<Hearing>| {
        let game = Game::of(world);
        let scenario = world.resource::<Scenario>();
        let speaker = world.resource::<Speaker>();
        let has_time_passed = std::mem::replace(&mut hearing.heard_until, game.now()) != game.now();
        let mut cues: Vec<_> = hearing.asked.drain(..).map(Cue::new).collect();
        if jumps.read(world.resource()).count() > 0 {
            entries.clear(world.resource());
            return speaker.send(Message::Hush);
        }
        for entry in entries.read(world.resource()) {
            scenario.game.cues_of(game, &entry.fact, &mut cues);
        }
        if has_time_passed {
            scenario.game.ongoing_cues(game, &mut cues);
        }
        let ears = match game_ui_of(world).game_scene() {
            Some(_) => Ears::at_camera(world.resource::<GameCamera>().pose()),
            None => Ears::at(scenario.game.listener(game).unwrap_or_default()),
        };
        let now = world.resource::<Time<Real>>().elapsed_secs_f64();
        hearing.director.direct(game, &cues, ears, now, |message| speaker.send(message));
    });
}
