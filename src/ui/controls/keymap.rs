//! The controls of a game and their keys: the usual ones, and over those the player's own.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{Action, layout::place_of};
use crate::sim::Rules;

/// Something that the player does by a key.
#[derive(Clone)]
pub struct Control {
    pub action: Action,
    /// What the settings file calls it. Released ids never change.
    pub id: String,
    pub name: String,
    /// The first is the one that the HUD shows.
    pub keys: Vec<KeyCode>,
    /// The player has changed its keys.
    pub is_changed: bool,
}

impl Control {
    pub fn new(action: Action, id: &str, name: &str, keys: &[KeyCode]) -> Self {
        Self { action, id: id.into(), name: name.into(), keys: keys.into(), is_changed: false }
    }

    /// The keys 1 to 9. Each is named by `noun` and its number.
    pub fn numbers(noun: &str) -> impl Iterator<Item = Self> {
        // Bare digits: with a Ctrl+1 chord, letting go of Ctrl first would fire a plain 1.
        ('1'..='9').filter_map(place_of).zip(1..).map(move |(key, number)| {
            Self::new(Action::Group(number - 1), &format!("number_{number}"), &format!("{noun} {number}"), &[key])
        })
    }
}

/// The controls that every game has.
fn shared() -> Vec<Control> {
    use Action::*;
    use KeyCode as K;
    vec![
        Control::new(Close, "close", "Cancel, or close", &[K::Escape]),
        Control::new(Pause, "pause", "Pause", &[K::KeyP, K::Pause]),
        Control::new(Slower, "slower", "Slower", &[K::Minus, K::NumpadSubtract]),
        Control::new(Faster, "faster", "Faster", &[K::Equal, K::NumpadAdd]),
        Control::new(Help, "help", "List the controls", &[K::F1]),
        Control::new(Note, "note", "Make a note", &[K::F2]),
        Control::new(Restart, "restart", "Restart with edits", &[K::F5]),
        Control::new(Menu, "menu", "Menu", &[K::F10]),
        Control::new(FullScreen, "full_screen", "Full screen", &[K::F11]),
        Control::new(Rewind, "rewind", "Replay: back 10 s", &[K::ArrowLeft]),
        Control::new(Skip, "skip", "Replay: on 10 s", &[K::ArrowRight]),
    ]
}

/// The controls of a game in which the player commands a party, under a free camera.
pub fn command_keys(rules: &Rules) -> Vec<Control> {
    use Action::*;
    use KeyCode as K;
    // A scenario may have given these letters to a Skill. The control then gets one that is free, if there is any.
    let is_free = |letter: &char| rules.skills.iter().all(|(_, skill)| skill.key != *letter);
    let mut spare = "VYUIOJKNMZX".chars().filter(is_free);
    let mut letter = |usual| Vec::from_iter(Some(usual).filter(is_free).or_else(|| spare.next()).and_then(place_of));
    let fixed = [
        Control::new(AttackMove, "attack_move", "Attack-move", &letter('R')),
        Control::new(Hold, "hold", "Hold", &letter('T')),
        Control::new(Stop, "stop", "Stop", &[K::KeyH]),
        Control::new(Flag, "flag", "Aim a Flag", &letter('C')),
        Control::new(Army, "army", "Select all", &[K::KeyF]),
        Control::new(Add, "add", "Add, or queue", &[K::ShiftLeft, K::ShiftRight]),
        Control::new(Assign, "assign", "Assign a group", &[K::ControlLeft, K::ControlRight]),
        Control::new(PanUp, "pan_up", "Pan up", &[K::KeyW]),
        Control::new(PanLeft, "pan_left", "Pan left", &[K::KeyA]),
        Control::new(PanDown, "pan_down", "Pan down", &[K::KeyS]),
        Control::new(PanRight, "pan_right", "Pan right", &[K::KeyD]),
        Control::new(TurnLeft, "turn_left", "Turn left", &[K::KeyQ]),
        Control::new(TurnRight, "turn_right", "Turn right", &[K::KeyE]),
        Control::new(Yard, "yard", "Back to the Buildings", &[K::KeyB]),
        Control::new(Chain, "chains", "Production chains", &[K::KeyG]),
        Control::new(Log, "log", "The log", &letter('L')),
        Control::new(Report, "fight_report", "The last fight", &[K::F3]),
        Control::new(Questions, "questions", "Your verdict", &[K::F4]),
        Control::new(Pause, "pause", "Pause", &[K::Space]),
    ];
    let skills = rules.skills.iter().map(|(id, skill)| {
        let keys = Vec::from_iter(place_of(skill.key));
        Control::new(Action::cast(id), &format!("skill_{}", rules.skills.key(id)), &skill.name, &keys)
    });
    skills.chain(fixed).chain(Control::numbers("Group")).collect()
}

/// The player's keys for one game, by the id of their control.
pub(super) type Chosen = BTreeMap<String, Vec<KeyCode>>;

/// All the controls of a game, its own first.
#[derive(Clone)]
pub(super) struct Keymap {
    pub(super) controls: Vec<Control>,
    /// How many of `controls` are the game's own.
    own: usize,
}

impl Keymap {
    /// A game may add keys to a control that every game has.
    pub(super) fn usual(own: Vec<Control>) -> Self {
        let mut shared = shared();
        let mut controls = Vec::new();
        for control in own {
            match shared.iter_mut().find(|it| it.action == control.action) {
                Some(same) => same.keys.extend(control.keys),
                None => controls.push(control),
            }
        }
        let own = controls.len();
        controls.extend(shared);
        Self { controls, own }
    }

    /// With the player's keys. A file or an edited scenario can give two controls one key: the player's choice then
    /// keeps it, or else the first control, and the other goes without.
    pub(super) fn with(&self, chosen: Option<&Chosen>) -> Self {
        let mut map = self.clone();
        for control in &mut map.controls {
            if let Some(keys) = chosen.and_then(|chosen| chosen.get(&control.id)) {
                control.is_changed = *keys != control.keys;
                control.keys.clone_from(keys);
            }
        }
        for index in 0..map.controls.len() {
            let keys = if map.controls[index].is_changed { map.controls[index].keys.clone() } else { Vec::new() };
            for key in keys {
                while let Some(rival) = map.rival_for(index, key) {
                    map.controls[rival].keys.retain(|&its| its != key);
                }
            }
        }
        map
    }

    /// Another control that has `key`, and could be meant at the same moment as the one at `index`.
    fn rival_for(&self, index: usize, key: KeyCode) -> Option<usize> {
        let seeks = |index: usize| self.controls[index].action.seeks();
        let are_apart = |a: usize, b: usize| seeks(a) && b < self.own;
        (0..self.controls.len()).find(|&other| {
            other != index
                && self.controls[other].keys.contains(&key)
                && !are_apart(index, other)
                && !are_apart(other, index)
        })
    }

    /// Gives the control at `index` the `key`, in place of the one in `slot`. A control that had it gets the other in
    /// exchange, so that none is left without; that control's index is returned.
    pub(super) fn assign(&mut self, index: usize, slot: usize, key: KeyCode) -> Option<usize> {
        let rival = self.rival_for(index, key);
        let keys = &mut self.controls[index].keys;
        let old = keys.get(slot).copied();
        match (keys.iter().position(|&its| its == key), old) {
            (Some(other_slot), Some(_)) => keys.swap(slot, other_slot),
            (Some(_), None) => {}
            (None, Some(_)) => keys[slot] = key,
            (None, None) => keys.push(key),
        }
        let rival = rival?;
        let in_exchange = old.filter(|&old| self.rival_for(rival, old).is_none());
        let keys = &mut self.controls[rival].keys;
        *keys = keys.iter().filter_map(|&its| if its == key { in_exchange } else { Some(its) }).collect();
        Some(rival)
    }

    /// Writes into `chosen` how these keys differ from the `usual` ones. The choices for other scenarios' Skills stay.
    pub(super) fn store(&self, usual: &Self, chosen: &mut Chosen) {
        for (control, usual) in self.controls.iter().zip(&usual.controls) {
            if control.keys == usual.keys {
                chosen.remove(&control.id);
            } else {
                chosen.insert(control.id.clone(), control.keys.clone());
            }
        }
    }
}
