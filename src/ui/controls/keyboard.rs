//! What each key does when it goes down.

use std::collections::HashMap;

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};

use super::{
    Action, Bindings, Command, HudCover, Sheet, Sheets, is_double, layout::Layout, perform, pointer, real_time,
};
use crate::{
    data::{TICKS_PER_SECOND, Ticks},
    sim::{Game, Order},
    ui::{
        Pace, SPEEDS, game_ui_of, menu, offers_pace,
        selection::{Aim, Selection},
    },
};

const SEEK_STEP: Ticks = Ticks(10 * TICKS_PER_SECOND);

#[derive(Resource, Default)]
pub struct Keyboard {
    /// The keys held as of the event being read, which may not be the frame's last.
    held: HashMap<KeyCode, Action>,
    /// Actions pressed in this frame, even if released again before its end.
    pub(in crate::ui) tapped: Vec<Action>,
    last_tap: Option<(Action, f32)>,
}

impl Keyboard {
    pub fn holds(&self, action: Action) -> bool {
        self.held.values().any(|&held| held == action)
    }
}

pub(super) fn on_key(world: &mut World, key: &KeyboardInput) {
    if !key.state.is_pressed() {
        world.resource_mut::<Keyboard>().held.remove(&key.key_code);
        return;
    }
    world.resource_mut::<Layout>().learn(key.key_code, &key.logical_key);
    // Space and Enter belong to the HUD while one of its controls has focus.
    let is_huds = matches!(key.key_code, KeyCode::Space | KeyCode::Enter) && world.resource::<HudCover>().has_keyboard;
    let action = Bindings::of(world).for_key(key.key_code, &key.logical_key);
    let sheets = world.resource::<Sheets>();
    if sheets.open == Some(Sheet::Menu) {
        return menu::on_key(world, key, action);
    }
    let is_text = matches!(key.logical_key, Key::Character(_) | Key::Space);
    let is_typed = match action {
        Some(Action::Close) => is_text && sheets.takes_text(),
        Some(Action::Questions) => sheets.note.is_some() || (is_text && sheets.takes_text()),
        _ => sheets.takes_text(),
    };
    let Some(action) = action.filter(|_| !key.repeat && !is_huds && !is_typed) else { return };

    let now = real_time(world);
    let mut keyboard = world.resource_mut::<Keyboard>();
    keyboard.held.insert(key.key_code, action);
    keyboard.tapped.push(action);
    let assigning = keyboard.holds(Action::Assign);
    let twice = !assigning && is_double(&mut keyboard.last_tap, action, now);
    pointer::hover(world);
    if game_ui_of(world).press(world, action) {
        return;
    }
    for command in commands_for(world, action, assigning, twice) {
        perform(world, command);
    }
}

fn commands_for(world: &World, action: Action, assigning: bool, twice: bool) -> Vec<Command> {
    let game = Game::of(world);
    let selection = world.resource::<Selection>();
    let pace = world.resource::<Pace>();
    let select = |units: Vec<_>| {
        let look = twice.then(|| Command::LookAtUnits(units.clone()));
        // An empty group leaves the selection alone.
        (!units.is_empty()).then_some(Command::Select(units)).into_iter().chain(look).collect()
    };
    let speed = |next: Option<f32>| Command::Speed(next.unwrap_or(pace.speed));
    vec![match action {
        Action::Group(group) if assigning => Command::AssignGroup(group),
        Action::Group(group) => return select(selection.group(group).to_vec()),
        Action::Army => return select(game.army().collect()),
        Action::Skill(index) => Command::ReadySkill(Action::skill(index)),
        Action::Stop => Command::Give(Order::Stop(selection.units().to_vec())),
        Action::AttackMove => Command::Aim(Aim::AttackMove),
        Action::Hold => Command::Give(Order::Hold(selection.units().to_vec())),
        Action::Flag => Command::ReadyFlag,
        Action::Log => Command::Toggle(Sheet::Log),
        Action::Yard => Command::LookAtYard,
        Action::Chain => Command::Toggle(Sheet::Chain),
        Action::Help => Command::Toggle(Sheet::Controls),
        Action::Menu => menu::Request::Open.into(),
        Action::Note => Command::WriteNote(String::new()),
        Action::Report => Command::Toggle(Sheet::Fight),
        Action::Questions => Command::Toggle(Sheet::Questions),
        Action::Restart => Command::Restart,
        Action::Rewind => Command::Seek(game.now() - SEEK_STEP),
        Action::Skip => Command::Seek(game.now() + SEEK_STEP),
        Action::Close => Command::Close,
        Action::Pause | Action::Slower | Action::Faster if !offers_pace(world) => return Vec::new(),
        Action::Pause => Command::TogglePause,
        Action::Slower => speed(SPEEDS.into_iter().rfind(|&speed| speed < pace.speed)),
        Action::Faster => speed(SPEEDS.into_iter().find(|&speed| speed > pace.speed)),
        Action::FullScreen => Command::ToggleFullScreen,
        _ => return Vec::new(),
    }]
}
