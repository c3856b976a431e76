//! Keys by their place on the keyboard, and by what they are marked with.

use std::collections::{BTreeMap, HashMap};

use bevy::{input::keyboard::Key, prelude::*};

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

pub(super) fn place_of(character: char) -> Option<KeyCode> {
    CHARACTERS.iter().find(|entry| entry.0 == character).map(|entry| entry.1)
}

pub(super) fn character_at(place: KeyCode) -> Option<char> {
    CHARACTERS.iter().find(|entry| entry.1 == place).map(|entry| entry.0)
}

/// What the key at `place` is marked with on a US keyboard.
pub(super) fn usual_name(place: KeyCode) -> String {
    use KeyCode::*;
    let name = match place {
        _ if let Some(character) = character_at(place) => return character.into(),
        Escape => "Esc",
        ShiftLeft => "Shift",
        ShiftRight => "R Shift",
        ControlLeft => "Ctrl",
        ControlRight => "R Ctrl",
        AltLeft => "Alt",
        AltRight => "R Alt",
        ArrowUp => "↑",
        ArrowLeft => "←",
        ArrowDown => "↓",
        ArrowRight => "→",
        NumpadAdd => "Num +",
        NumpadSubtract => "Num -",
        NumpadMultiply => "Num *",
        NumpadDivide => "Num /",
        Digit0 => "0",
        Comma => ",",
        Period => ".",
        Slash => "/",
        Backslash => "\\",
        Semicolon => ";",
        Quote => "'",
        Backquote => "`",
        BracketLeft => "[",
        BracketRight => "]",
        _ => return format!("{place:?}").replace("Numpad", "Num "),
    };
    name.into()
}

/// The letter that each physical key has been seen to type. The OS reveals it only when the key is pressed.
#[derive(Resource, Default)]
pub(super) struct Layout(HashMap<KeyCode, char>);

impl Layout {
    pub(super) fn recall(&mut self, letters: &BTreeMap<KeyCode, char>) {
        for (&place, &letter) in letters {
            self.0.entry(place).or_insert(letter);
        }
    }

    /// What the key at `place` is marked with.
    pub(super) fn name_of(&self, place: KeyCode) -> String {
        let letter = character_at(place).map(|usual| self.letter_at(place, usual)).or(self.0.get(&place).copied());
        letter.map_or_else(|| usual_name(place), String::from)
    }

    pub(super) fn learn(&mut self, place: KeyCode, typed: &Key) {
        if let Some(letter) = character_of(typed).filter(char::is_ascii_alphabetic) {
            self.0.insert(place, letter);
        }
    }

    pub(super) fn key_that_types(&self, letter: char) -> Option<KeyCode> {
        self.0.iter().find(|(_, typed)| **typed == letter).map(|(&place, _)| place)
    }

    /// Layouts mostly swap pairs of letters, so seeing one of a pair tells the other.
    pub(super) fn letter_at(&self, place: KeyCode, usual: char) -> char {
        self.0.get(&place).copied().or_else(|| character_at(self.key_that_types(usual)?)).unwrap_or(usual)
    }
}

pub(super) fn character_of(typed: &Key) -> Option<char> {
    let Key::Character(text) = typed else { return None };
    text.chars().next().map(|character| character.to_ascii_uppercase())
}
