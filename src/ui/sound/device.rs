//! The mixer's own thread. No frame waits for synthesis or for a device, and a device may come and go.

use std::{
    mem::discriminant,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use kira::backend::{Backend, DefaultBackend};

use super::{Message, mixer::Mixer};

/// Whether this build can play. On Linux that needs ALSA's headers, and so the feature `sound`.
pub const HAS_DEVICE: bool = cfg!(any(windows, feature = "sound"));

/// How often the device is looked for, or checked on.
const CHECK_EVERY: Duration = Duration::from_secs(2);

pub(super) fn start() -> Sender<Message> {
    let (sender, messages) = mpsc::channel();
    thread::spawn(move || keep_playing::<DefaultBackend>(&messages, CHECK_EVERY, Default::default));
    sender
}

/// Plays `messages` until their sender is gone. `kira` gives up for good on a device that is unplugged with no other to
/// turn to, so one that has stopped taking samples is opened anew.
pub fn keep_playing<B: Backend>(
    messages: &Receiver<Message>,
    check_every: Duration,
    settings: impl Fn() -> B::Settings,
) {
    let mut mixer = Mixer::<B>::open(settings());
    let mut pulse = None;
    let mut checked_at = Instant::now();
    // The last of each kind of message that a new mixer must be told again, in their order.
    let mut standing: Vec<Message> = Vec::new();
    loop {
        match messages.recv_timeout(check_every) {
            Ok(message) => {
                match message {
                    Message::Play(_) | Message::Hush => {}
                    // An ambience is an id among the sounds that are being replaced.
                    Message::Load(_) => {
                        standing.retain(|old| matches!(old, Message::Volumes(_)));
                        standing.push(message.clone());
                    }
                    Message::Volumes(_) | Message::Ambience(_) => {
                        standing.retain(|old| discriminant(old) != discriminant(&message));
                        standing.push(message.clone());
                    }
                }
                if let Some(mixer) = &mut mixer {
                    mixer.obey(message);
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if checked_at.elapsed() < check_every {
            continue;
        }
        let before = std::mem::replace(&mut pulse, mixer.as_ref().map(Mixer::pulse));
        if pulse.is_none() || pulse == before {
            drop(mixer.take());
            pulse = None;
            mixer = Mixer::open(settings());
            if let Some(mixer) = &mut mixer {
                for message in &standing {
                    mixer.obey(message.clone());
                }
            }
        }
        checked_at = Instant::now();
    }
}
