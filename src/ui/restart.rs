//! Starts another game in the same window: under edited rules, or from another save.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

use super::{Archive, Notices, archive};
use crate::{
    playback::{Recorder, Rulebook, Scenario},
    sim::{Entry, Rules},
};

/// Runs when the new rules and looks are in place. Whatever holds an id, or was built from the old
/// ones, is made again here.
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
pub struct Restart;

pub trait ResetOnRestart {
    /// Adds a resource, which each restart makes anew.
    fn reset_on_restart<R: Resource + FromWorld>(&mut self) -> &mut Self;
}

impl ResetOnRestart for App {
    fn reset_on_restart<R: Resource + FromWorld>(&mut self) -> &mut Self {
        let reset = |world: &mut World| {
            let fresh = R::from_world(world);
            world.insert_resource(fresh);
        };
        self.init_resource::<R>().add_systems(Restart, reset.in_set(Resets))
    }
}

#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub struct Resets;

pub(super) fn restart(world: &mut World, rulebook: &Rulebook, scenario: Scenario) {
    archive::end(world);
    world.remove_resource::<Recorder>();
    world.resource_mut::<Events<Entry>>().clear();
    for mut window in world.query::<&mut Window>().iter_mut(world) {
        window.title = title_of(&scenario.rules);
    }
    world.insert_resource(scenario.looks.clone());
    scenario.restart(world);
    world.resource_mut::<Notices>().warning = None;
    world.run_schedule(Restart);
    Archive::begin(world, rulebook);
}

/// The window's title. Control characters are replaced, because `winit` panics on a NUL.
pub fn title_of(rules: &Rules) -> String {
    format!("TestGame: {}", rules.name.replace(char::is_control, " "))
}
