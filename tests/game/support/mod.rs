mod copy;
mod menu;
mod sandbox;
mod saving;
mod scene;
mod screen;
mod tape;

pub(super) use copy::Copy;
pub(super) use sandbox::{DEER, MONSTERS, PARTY, Sandbox, Setup};
pub(super) use saving::{quit, reloaded, through_a_file};
pub(super) use scene::Scene;
pub(super) use screen::{Screen, app_of};
pub(super) use tape::Tape;

/// Fails unless `text` holds each of `parts`.
#[track_caller]
pub(super) fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "expected {part:?} in:\n{text}");
    }
}

#[track_caller]
pub(super) fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}

/// Wraps the condition of a loop, so that a broken rule fails the test after `rounds` and does not hang it.
pub(super) fn for_at_most(rounds: u32) -> impl FnMut(bool) -> bool {
    let mut done = 0;
    move |goes_on| {
        done += 1;
        assert!(!goes_on || done <= rounds, "the loop has not ended after {rounds} rounds");
        goes_on
    }
}
