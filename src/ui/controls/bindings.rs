//! Maps keys and mouse buttons to actions, and names each key as it is on the player's keyboard.
//!
//! Panning, turning, control groups and the keys that the player chose are bound by physical position, so they feel
//! the same on every layout. Other keys are bound by letter where possible, so the key marked Z casts the Skill marked Z.

use bevy::{input::keyboard::Key, prelude::*};
use leafwing_input_manager::{plugin::InputManagerSystem, prelude::*};

use super::{
    Action, Control,
    keymap::Keymap,
    layout::{Layout, character_at, character_of, place_of, usual_name},
};
use crate::{
    playback::Scenario,
    ui::{Replay, ResetOnRestart, Settings, game_ui_of},
};

pub(super) fn plugin(app: &mut App) {
    let systems = (
        follow_settings.run_if(resource_changed::<Settings>),
        poll_camera_keys.run_if(resource_changed::<AllBindings>),
    );
    app.add_plugins(InputManagerPlugin::<Action>::default())
        .init_resource::<ActionState<Action>>()
        .init_resource::<Layout>()
        .init_resource::<InputMap<Action>>()
        .reset_on_restart::<AllBindings>()
        .add_systems(PreUpdate, systems.chain().before(InputManagerSystem::Update));
}

/// Every binding of the running game. Presses, held keys and the HUD's labels all follow a change to it.
#[derive(Resource)]
pub(super) struct AllBindings {
    pub(super) usual: Keymap,
    pub(super) in_force: Keymap,
}

impl FromWorld for AllBindings {
    fn from_world(world: &mut World) -> Self {
        let usual = Keymap::usual(game_ui_of(world).keys(world.resource()));
        let chosen = world.resource::<Settings>().keys.games.get(world.resource::<Scenario>().game_type.name);
        Self { in_force: usual.with(chosen), usual }
    }
}

pub(super) fn follow_settings(world: &mut World) {
    let bindings = AllBindings::from_world(world);
    world.insert_resource(bindings);
    world.resource_scope(|world, mut layout: Mut<Layout>| layout.recall(&world.resource::<Settings>().keys.letters));
}

/// Gives `leafwing` the camera's share of the bindings to poll. Not all of them, because it compares every pair of
/// actions for a clash in every frame.
fn poll_camera_keys(all: Res<AllBindings>, mut polled: ResMut<InputMap<Action>>) {
    let camera = all.in_force.controls.iter().filter(|control| control.action.moves_camera());
    *polled = InputMap::new(camera.flat_map(|control| control.keys.iter().map(|&key| (control.action, key))));
}

#[derive(Clone, Copy)]
pub struct Bindings<'w> {
    all: &'w AllBindings,
    layout: &'w Layout,
    is_replay: bool,
}

impl<'w> Bindings<'w> {
    pub fn of(world: &'w World) -> Self {
        Self { all: world.resource(), layout: world.resource(), is_replay: world.contains_resource::<Replay>() }
    }

    pub fn controls(self) -> &'w [Control] {
        &self.all.in_force.controls
    }

    pub(super) fn for_button(button: MouseButton) -> Option<Action> {
        match button {
            MouseButton::Left => Some(Action::Select),
            MouseButton::Right => Some(Action::Order),
            _ => None,
        }
    }

    fn bound_to(self, key: KeyCode) -> Option<&'w Control> {
        let bound = self.controls().iter().filter(|control| control.keys.contains(&key));
        // A game may bind the seek keys to its own actions. Seeking wins only in a replay.
        bound.max_by_key(|control| control.action.seeks() == self.is_replay)
    }

    pub(super) fn for_key(self, place: KeyCode, typed: &Key) -> Option<Action> {
        let by_place = self.bound_to(place);
        let by_letter = character_of(typed).and_then(place_of).and_then(|key| self.bound_to(key));
        let control = by_place
            .filter(|control| is_bound_by_position(control))
            .or(by_letter.filter(|control| !is_bound_by_position(control)))
            .or(by_place);
        control.map(|control| control.action)
    }

    /// The label of the key that triggers `action` on the player's layout. Empty if it has none.
    pub fn label(self, action: Action) -> String {
        self.labels(action).next().unwrap_or_default()
    }

    /// The labels of all the keys of `action`.
    pub fn labels(self, action: Action) -> impl Iterator<Item = String> {
        let control = self.controls().iter().find(|control| control.action == action);
        control.into_iter().flat_map(move |control| control.keys.iter().map(move |&key| self.label_of(control, key)))
    }

    fn label_of(self, control: &Control, place: KeyCode) -> String {
        let Some(usual) = character_at(place) else { return self.layout.name_of(place) };
        let typed = self.layout.letter_at(place, usual);
        // The key that types `usual`: as observed, or else assuming that `usual` and `typed` are swapped.
        let letters_place = self.layout.key_that_types(usual).or(place_of(typed));
        let letter_is_taken = letters_place.and_then(|key| self.bound_to(key)).is_some_and(is_bound_by_position);
        if is_bound_by_position(control) || letter_is_taken { typed } else { usual }.to_string()
    }

    /// The nine number keys, as "1–9" unless the player has changed any.
    pub fn numbers(self) -> String {
        let labels: String = (0..9).map(|index| self.label(Action::Group(index))).collect();
        if labels == "123456789" { "1–9".into() } else { labels }
    }

    /// A file's name for a usual key, such as "Space" or "1–7", as the key that has taken its place.
    pub fn in_place_of(self, usual: &str) -> String {
        let one = |name: &str| {
            let has_it = |control: &&Control| control.keys.first().is_some_and(|&key| usual_name(key) == name);
            self.all.usual.controls.iter().find(has_it).map_or(name.into(), |control| self.label(control.action))
        };
        usual.split('–').map(one).collect::<Vec<_>>().join("–")
    }
}

fn is_bound_by_position(control: &Control) -> bool {
    control.is_changed || control.action.is_bound_by_position()
}
