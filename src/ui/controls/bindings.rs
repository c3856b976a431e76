//! Maps keys and mouse buttons to actions, and names each key as it is on the player's keyboard.
//!
//! Panning, turning and control groups are bound by physical position, so they feel the same on every layout.
//! Other keys are bound by letter where possible, so the key marked Z casts the Skill marked Z.

use std::collections::HashMap;

use bevy::{input::keyboard::Key, prelude::*};
use leafwing_input_manager::{plugin::InputManagerSystem, prelude::*};

use crate::{
    data::Id,
    sim::{Rules, SkillId},
    ui::{GameUi, Replay, ResetOnRestart, game_ui_of},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(InputManagerPlugin::<Action>::default())
        .init_resource::<ActionState<Action>>()
        .init_resource::<Layout>()
        .init_resource::<InputMap<Action>>()
        .reset_on_restart::<AllBindings>()
        .add_systems(
            PreUpdate,
            poll_camera_keys.run_if(resource_changed::<AllBindings>).before(InputManagerSystem::Update),
        );
}

/// Every binding of the running game. Presses, held keys and the HUD's labels all follow a change to this map.
#[derive(Resource)]
struct AllBindings(InputMap<Action>);

/// Gives `leafwing` the camera's share of the bindings to poll. Not all of them, because it compares every pair of
/// actions for a clash in every frame.
fn poll_camera_keys(all: Res<AllBindings>, mut polled: ResMut<InputMap<Action>>) {
    *polled = all.0.clone();
    for (action, _) in all.0.iter_buttonlike().filter(|(action, _)| !action.moves_camera()) {
        polled.clear_action(action);
    }
}

impl FromWorld for AllBindings {
    fn from_world(world: &mut World) -> Self {
        Self(input_map(world.resource(), game_ui_of(world)))
    }
}

#[derive(Actionlike, Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Action {
    Select,
    Order,
    PanUp,
    PanLeft,
    PanDown,
    PanRight,
    TurnLeft,
    TurnRight,
    /// Held to add to a selection or take from it, and to queue an order.
    Add,
    /// Held to assign a group.
    Assign,
    /// A control group, counted from 0.
    Group(usize),
    Skill(usize),
    Stop,
    AttackMove,
    Hold,
    /// Aims a Flag, or whatever else can be planted.
    Flag,
    /// Toggles the log's sheet.
    Log,
    /// Selects the whole party.
    Army,
    /// Returns the camera to its home view of the yard.
    Yard,
    /// Toggles the production chains sheet.
    Chain,
    Close,
    Pause,
    Slower,
    Faster,
    Help,
    Note,
    Report,
    Questions,
    Restart,
    Rewind,
    Skip,
    FullScreen,
    /// A game-specific action, by that game's own index.
    Custom(usize),
}

impl Action {
    pub fn cast(skill: SkillId) -> Self {
        Self::Skill(skill.index())
    }

    pub(super) fn skill(index: usize) -> SkillId {
        Id::new(index)
    }

    fn moves_camera(self) -> bool {
        use Action::*;
        matches!(self, PanUp | PanLeft | PanDown | PanRight | TurnLeft | TurnRight)
    }

    fn is_bound_by_position(self) -> bool {
        self.moves_camera() || matches!(self, Self::Group(_))
    }
}

/// Keys by what they type on a US keyboard.
#[rustfmt::skip]
const CHARACTERS: [(char, KeyCode); 38] = {
    use KeyCode::*;
    [
        ('1', Digit1), ('2', Digit2), ('3', Digit3), ('4', Digit4), ('5', Digit5), ('6', Digit6), ('7', Digit7),
        ('8', Digit8), ('9', Digit9), ('-', Minus), ('+', Equal), ('=', Equal),
        ('A', KeyA), ('B', KeyB), ('C', KeyC), ('D', KeyD), ('E', KeyE), ('F', KeyF), ('G', KeyG), ('H', KeyH),
        ('I', KeyI), ('J', KeyJ), ('K', KeyK), ('L', KeyL), ('M', KeyM), ('N', KeyN), ('O', KeyO), ('P', KeyP),
        ('Q', KeyQ), ('R', KeyR), ('S', KeyS), ('T', KeyT), ('U', KeyU), ('V', KeyV), ('W', KeyW), ('X', KeyX),
        ('Y', KeyY), ('Z', KeyZ),
    ]
};

fn place_of(character: char) -> Option<KeyCode> {
    CHARACTERS.iter().find(|entry| entry.0 == character).map(|entry| entry.1)
}

fn character_at(place: KeyCode) -> Option<char> {
    CHARACTERS.iter().find(|entry| entry.1 == place).map(|entry| entry.0)
}

/// The keys of a game in which the player commands a party, under a free camera.
pub fn command_keys(rules: &Rules) -> Vec<(Action, KeyCode)> {
    use Action::*;
    use KeyCode as K;
    #[rustfmt::skip]
    let commanding = [
        (PanUp, K::KeyW), (PanLeft, K::KeyA), (PanDown, K::KeyS), (PanRight, K::KeyD),
        (TurnLeft, K::KeyQ), (TurnRight, K::KeyE),
        (Add, K::ShiftLeft), (Add, K::ShiftRight), (Assign, K::ControlLeft), (Assign, K::ControlRight),
        (Stop, K::KeyH), (Army, K::KeyF), (Yard, K::KeyB), (Chain, K::KeyG), (Pause, K::Space), (Report, K::F3),
        (Questions, K::F4),
    ];
    // Bare digits: with a Ctrl+1 chord, letting go of Ctrl first would fire a plain 1.
    let groups = ('1'..='9').filter_map(place_of).enumerate().map(|(index, key)| (Group(index), key));
    let skills = rules.skills.iter().filter_map(|(id, skill)| Some((Action::cast(id), place_of(skill.key)?)));
    commanding.into_iter().chain(groups).chain(skills).chain(keys_beside_skills(rules)).collect()
}

/// Keys that a scenario may have given to a Skill. The action then gets a letter that is free, if there is one.
fn keys_beside_skills(rules: &Rules) -> impl Iterator<Item = (Action, KeyCode)> {
    const USUAL: [(Action, char); 4] =
        [(Action::AttackMove, 'R'), (Action::Hold, 'T'), (Action::Flag, 'C'), (Action::Log, 'L')];
    let is_free = move |letter: &char| rules.skills.iter().all(|(_, skill)| skill.key != *letter);
    let mut spare = "VYUIOJKNMZX".chars().filter(is_free);
    USUAL.into_iter().filter_map(move |(action, usual)| {
        Some((action, place_of(Some(usual).filter(is_free).or_else(|| spare.next())?)?))
    })
}

/// An action's first key is the one that the HUD shows.
fn input_map(rules: &Rules, game_ui: &dyn GameUi) -> InputMap<Action> {
    use Action::*;
    use KeyCode as K;
    #[rustfmt::skip]
    let everywhere = [
        (Close, K::Escape), (Pause, K::KeyP), (Pause, K::Pause),
        (Slower, K::Minus), (Slower, K::NumpadSubtract), (Faster, K::Equal), (Faster, K::NumpadAdd),
        (Help, K::F1), (Note, K::F2), (Restart, K::F5), (FullScreen, K::F11),
        (Rewind, K::ArrowLeft), (Skip, K::ArrowRight),
    ];
    InputMap::new(everywhere.into_iter().chain(game_ui.keys(rules)))
        .with(Select, MouseButton::Left)
        .with(Order, MouseButton::Right)
}

/// The letter that each physical key has been seen to type. The OS reveals it only when the key is pressed.
#[derive(Resource, Default)]
pub(super) struct Layout(HashMap<KeyCode, char>);

impl Layout {
    pub(super) fn learn(&mut self, place: KeyCode, typed: &Key) {
        if let Some(letter) = character_of(typed).filter(char::is_ascii_alphabetic) {
            self.0.insert(place, letter);
        }
    }

    fn key_that_types(&self, letter: char) -> Option<KeyCode> {
        self.0.iter().find(|(_, typed)| **typed == letter).map(|(&place, _)| place)
    }

    /// Layouts mostly swap pairs of letters, so seeing one of a pair tells the other.
    fn letter_at(&self, place: KeyCode, usual: char) -> char {
        self.0.get(&place).copied().or_else(|| character_at(self.key_that_types(usual)?)).unwrap_or(usual)
    }
}

fn character_of(typed: &Key) -> Option<char> {
    let Key::Character(text) = typed else { return None };
    text.chars().next().map(|character| character.to_ascii_uppercase())
}

#[derive(Clone, Copy)]
pub struct Bindings<'w> {
    map: &'w InputMap<Action>,
    layout: &'w Layout,
    is_replay: bool,
}

impl<'w> Bindings<'w> {
    pub fn of(world: &'w World) -> Self {
        Self {
            map: &world.resource::<AllBindings>().0,
            layout: world.resource(),
            is_replay: world.contains_resource::<Replay>(),
        }
    }

    pub(super) fn bound_to<I: Reflect + PartialEq>(self, input: I) -> Option<Action> {
        let bindings = self.map.buttonlike_bindings();
        let bound = bindings.filter(|(_, bound)| bound.as_reflect().downcast_ref() == Some(&input));
        // A game may bind the seek keys to its own actions. Seeking wins only in a replay.
        bound
            .map(|(&action, _)| action)
            .max_by_key(|action| matches!(action, Action::Rewind | Action::Skip) == self.is_replay)
    }

    pub(super) fn for_key(self, place: KeyCode, typed: &Key) -> Option<Action> {
        let by_place = self.bound_to(place);
        let by_letter = character_of(typed).and_then(place_of).and_then(|key| self.bound_to(key));
        by_place
            .filter(|action| action.is_bound_by_position())
            .or(by_letter.filter(|action| !action.is_bound_by_position()))
            .or(by_place)
    }

    /// The label of the key that triggers `action` on the player's layout.
    pub fn label(self, action: Action) -> String {
        let first = self.map.get_buttonlike(&action).and_then(|inputs| inputs.first());
        let Some(&place) = first.and_then(|input| input.as_ref().as_reflect().downcast_ref::<KeyCode>()) else {
            return String::new();
        };
        let Some(usual) = character_at(place) else { return format!("{place:?}") };
        let typed = self.layout.letter_at(place, usual);
        // The key that types `usual`: as observed, or else assuming that `usual` and `typed` are swapped.
        let letters_place = self.layout.key_that_types(usual).or(place_of(typed));
        let letter_is_taken =
            letters_place.and_then(|key| self.bound_to(key)).is_some_and(Action::is_bound_by_position);
        if action.is_bound_by_position() || letter_is_taken { typed } else { usual }.to_string()
    }
}
