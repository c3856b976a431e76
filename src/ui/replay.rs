//! Plays a recording in the window. Seeking restores an earlier keyframe, and simulates forward from there.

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
/// The time that a long seek may take of each frame, so that the window stays responsive.
const SEEK_SLICE: Duration = Duration::from_millis(40);

/// Sent when a seek moves game time, so that effects and alerts from before it are dropped.
#[derive(Event)]
pub struct Jumped {
    /// A keyframe was restored, so earlier journal entries belong to another stretch of the game.
    pub is_restored: bool,
}

#[derive(Resource)]
pub struct Replay {
    pub recording: Arc<Recording>,
    replayer: Arc<Mutex<Replayer>>,
    keyframes: Vec<Keyframe>,
    /// The target of the seek in progress.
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
    /// Sets up `app` to play `recording`. It must hold a fresh game under the recording's rules.
    pub fn show(app: &mut App, recording: Recording) {
        let notices = recording.notices();
        let recording = Arc::new(recording);
        let replayer = Arc::new(Mutex::new(Replayer::new(recording.clone())));
        if !notices.is_empty() {
            app.world_mut().resource_mut::<Notices>().warning = Some(Warning { text: notices.join(" "), offer: None });
        }
        app.insert_resource(Piloted(replayer.clone()))
            .insert_resource(PlayerRole::Spectator)
            .insert_resource(Self { recording, replayer, keyframes: Vec::new(), goal: None, is_goal_new: false })
            .add_systems(FixedPostUpdate, keep_keyframe)
            .add_systems(Update, (seek, tell_divergence).after(Frame::Controls).before(Frame::ReadJournal));
        keep_keyframe(app.world_mut());
    }

    pub fn seek(&mut self, to: Ticks) {
        self.goal = Some(to.clamp(self.recording.start, self.recording.length));
        self.is_goal_new = true;
    }

    pub fn goal(&self) -> Option<Ticks> {
        self.goal
    }

    fn replayer(&self) -> MutexGuard<'_, Replayer> {
        self.replayer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn keep_keyframe(world: &mut World) {
    let game = Game::of(world);
    let replay = world.resource::<Replay>();
    let spacing = Ticks(MIN_SPACING.max(replay.recording.length.0 / MAX_KEYFRAMES));
    if replay.keyframes.last().is_none_or(|last| game.now() >= last.at + spacing) {
        let replayer = replay.replayer().clone();
        let encounters = world.resource::<Encounters>().clone();
        let keyframe = Keyframe { at: game.now(), snapshot: game.snapshot(), replayer, encounters };
        world.resource_mut::<Replay>().keyframes.push(keyframe);
    }
}

fn seek(world: &mut World) {
    let now = Game::of(world).now();
    let start = Instant::now();
    let mut replay = world.resource_mut::<Replay>();
    let Some(goal) = replay.goal else { return };
    let is_goal_new = std::mem::take(&mut replay.is_goal_new);
    // Start a little before the goal, so that the log shows what led up to it.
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
    let has_arrived = |world: &World| Game::of(world).now() >= goal || Game::of(world).over().is_some();
    while !has_arrived(world) && start.elapsed() < SEEK_SLICE {
        pace::advance(world);
        keep_keyframe(world);
    }
    if has_arrived(world) {
        world.resource_mut::<Replay>().goal = None;
    }
}

fn tell_divergence(replay: Res<Replay>, mut notices: ResMut<Notices>, mut is_told: Local<bool>) {
    if let Some(divergence) = replay.replayer().divergence.filter(|_| !*is_told) {
        notices.warn(format!("This replay {divergence}. From there on it is not the game that was played."));
        *is_told = true;
    }
}
