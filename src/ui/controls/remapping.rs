//! Changing the keys of the running game. Each change returns a sentence for the player, which names any clash.

use bevy::{input::keyboard::KeyboardInput, prelude::*};

use super::{
    Bindings,
    bindings::{AllBindings, follow_settings},
    keymap::Keymap,
    layout::{Layout, character_at, character_of},
};
use crate::{playback::Scenario, ui::Settings};

/// One of a control's keys: the control's index in [`Bindings::controls`], and the key's among its keys.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct KeySlot {
    pub control: usize,
    pub slot: usize,
}

pub fn assign(world: &mut World, KeySlot { control, slot }: KeySlot, key: &KeyboardInput) -> String {
    let place = key.key_code;
    match place {
        KeyCode::Tab => return "Tab steps through the buttons, so it cannot be chosen.".into(),
        KeyCode::Unidentified(_) | KeyCode::SuperLeft | KeyCode::SuperRight => {
            return "That key belongs to the system, so it cannot be chosen.".into();
        }
        _ => {}
    }
    let letter = character_of(&key.logical_key).filter(char::is_ascii_alphabetic);
    if let Some(letter) = letter.filter(|&letter| Some(letter) != character_at(place)) {
        world.resource_mut::<Settings>().keys.letters.insert(place, letter);
    }
    change(world, control, &[(slot, place)])
}

/// Gives one control its usual keys again.
pub fn reset(world: &mut World, control: usize) -> String {
    let usual = &world.resource::<AllBindings>().usual.controls[control].keys;
    let usual: Vec<_> = usual.iter().copied().enumerate().collect();
    change(world, control, &usual)
}

pub fn reset_all(world: &mut World) -> String {
    let game = world.resource::<Scenario>().game_type.name;
    world.resource_mut::<Settings>().keys.games.remove(game);
    follow_settings(world);
    "This game has its usual keys again.".into()
}

fn change(world: &mut World, control: usize, keys: &[(usize, KeyCode)]) -> String {
    let mut keymap = world.resource::<AllBindings>().in_force.clone();
    let clashes: Vec<_> =
        keys.iter().filter_map(|&(slot, key)| Some((key, keymap.assign(control, slot, key)?))).collect();
    store(world, &keymap);

    let bindings = Bindings::of(world);
    let keys_of = |index: usize| {
        let labels: Vec<_> = bindings.labels(keymap.controls[index].action).collect();
        if labels.is_empty() { "no key".into() } else { labels.join(" or ") }
    };
    let clashes = clashes.into_iter().map(|(key, rival)| {
        let key = world.resource::<Layout>().name_of(key);
        format!(" {key} was the key of \"{}\", which now has {}.", keymap.controls[rival].name, keys_of(rival))
    });
    format!("\"{}\" now has {}.{}", keymap.controls[control].name, keys_of(control), String::from_iter(clashes))
}

fn store(world: &mut World, keymap: &Keymap) {
    let game = world.resource::<Scenario>().game_type.name;
    world.resource_scope(|world, mut settings: Mut<Settings>| {
        let games = &mut settings.keys.games;
        keymap.store(&world.resource::<AllBindings>().usual, games.entry(game.into()).or_default());
        games.retain(|_, chosen| !chosen.is_empty());
    });
    follow_settings(world);
}
