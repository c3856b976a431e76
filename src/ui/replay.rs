//! A recording in a window. Seeking goes back to a snapshot kept on the way, and plays on from there.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use bevy::prelude::*;

use super::{Frame, Notices, Piloted, Warning, controls::PlayerRole, pace};
use crate::{
    data::{TICKS_PER_SECOND, Ticks},
    playback::{Encounters, Recording, Replayer},
    sim::{Entry, Game, Snapshot},
};

/// Keyframes are this far apart, or farther if there would be too many.
const MIN_SPACING: u64 = 10 * TICKS_PER_SECOND;
const MAX_KEYFRAMES: u64 = 300;
/// A long seek takes this much of each frame, so that the window stays alive.
const SEEK_SLICE: Duration = Duration::from_millis(40);

/// Game time has just leapt, so what was shown of the moments before no longer holds.
#[derive(Event)]
pub struct Jumped {
    /// It went on from a keyframe, so the facts before are not this stretch of the game.
    pub is_restored: bool,
}

#[derive(Resource)]
pub struct Replay {
    pub recording: Arc<Recording>,
    replayer: Arc<Mutex<Replayer>>,
    keyframes: Vec<Keyframe>,
    /// Where it has been asked to go, and is not yet.
    goal: Option<Ticks>,
    is_goal_new: bool,
}

#[derive(Clone)]
struct Keyframe {
    at: Ticks,
    snapshot: Snapshot,
    replayer: Replayer,
    encounters: Encounters,
}

impl Replay {
    /// `app` is a fresh game under the recording's rules.
    pub fn show(app: &mut App, recording: Recording) {
        let (notices, recording) = (recording.notices(), Arc::new(recording));
        let replayer = Arc::new(Mutex::new(Replayer::new(recording.clone())));
        app.world_mut().resource_mut::<Notices>().warning =
            (!notices.is_empty()).then(|| Warning { text: notices.join(" "), offer: None });
        app.insert_resource(Piloted(replayer.clone()))
            .insert_resource(PlayerRole::Spectator)
            .insert_resource(Self { recording, replayer, keyframes: Vec::new(), goal: None, is_goal_new: false })
            .add_systems(FixedPostUpdate, keep_keyframe)
            .add_systems(Update, (seek, tell_divergence).after(Frame::Controls).before(Frame::Remember));
        keep_keyframe(app.world_mut());
    }

    pub fn seek(&mut self, to: Ticks) {
        (self.goal, self.is_goal_new) = (Some(to.clamp(self.recording.start, self.recording.length)), true);
    }

    pub fn goal(&self) -> Option<Ticks> {
        self.goal
    }

    fn replayer(&self) -> MutexGuard<'_, Replayer> {
        self.replayer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn keep_keyframe(world: &mut World) {
    let (game, replay) = (Game::of(world), world.resource::<Replay>());
    let spacing = Ticks(MIN_SPACING.max(replay.recording.length.0 / MAX_KEYFRAMES));
    if replay.keyframes.last().is_none_or(|last| game.now() >= last.at + spacing) {
        let (replayer, encounters) = (replay.replayer().clone(), world.resource::<Encounters>().clone());
        let keyframe = Keyframe { at: game.now(), snapshot: game.snapshot(), replayer, encounters };
        world.resource_mut::<Replay>().keyframes.push(keyframe);
    }
}

fn seek(world: &mut World) {
    let (now, start) = (Game::of(world).now(), Instant::now());
    let mut replay = world.resource_mut::<Replay>();
    let Some(goal) = replay.goal else { return };
    let is_goal_new = std::mem::take(&mut replay.is_goal_new);
    // From a little earlier, so that the log tells what led up to the goal.
    let nearest =
        replay.keyframes.iter().rfind(|keyframe| keyframe.at <= goal - Ticks(MIN_SPACING)).or(replay.keyframes.first());
    let keyframe = nearest.filter(|keyframe| is_goal_new && (goal < now || keyframe.at > now)).cloned();
    world.send_event(Jumped { is_restored: keyframe.is_some() });
    if let Some(Keyframe { snapshot, replayer, encounters, .. }) = keyframe {
        *world.resource::<Replay>().replayer() = replayer;
        world.insert_resource(encounters);
        world.resource_mut::<Events<Entry>>().clear();
        snapshot.restore(world);
    }
    while Game::of(world).now() < goal && start.elapsed() < SEEK_SLICE {
        pace::advance(world);
        keep_keyframe(world);
    }
    if Game::of(world).now() >= goal {
        world.resource_mut::<Replay>().goal = None;
    }
}

fn tell_divergence(replay: Res<Replay>, mut notices: ResMut<Notices>, mut is_told: Local<bool>) {
    if let Some(divergence) = replay.replayer().divergence.filter(|_| !*is_told) {
        notices.warn(format!("This replay {divergence}. From there on it is not the game that was played."));
        *is_told = true;
    }
}
