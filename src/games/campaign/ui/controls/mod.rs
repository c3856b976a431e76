//! The mouse and keys of the campaign, and what the player has open.

mod camera;
mod pointing;
mod reading;
mod steering;

use bevy::prelude::*;

use self::steering::Steering;
pub(super) use self::{pointing::Pointed, reading::Reading};
use crate::{
    games::campaign::{
        rules::Ability,
        sim::{Act, PowerSlot, View},
    },
    sim::{Custom, Game, Order, SlotId},
    ui::{
        Frame, ResetOnRestart, controls,
        controls::{Action, Answer, Bindings, Command, Confirmation, Control, PlayerRole, Pointer, Sheets},
        hud::Help,
    },
};

pub(super) fn plugin(app: &mut App) {
    let systems = (pointing::point, steering::go_on, reading::follow_visit, sync_ui_state, camera::follow);
    app.reset_on_restart::<UiState>()
        .reset_on_restart::<Steering>()
        .reset_on_restart::<camera::ShownZone>()
        .add_systems(Update, systems.chain().in_set(Frame::ReadJournal));
}

/// What the player has open, and is pointing at. None of it is gameplay state.
#[derive(Resource, Default)]
pub(super) struct UiState {
    pub(super) page: Option<Page>,
    pub(super) slot: Option<SlotId>,
    pub(super) reading: Reading,
    pub(super) pointed: Option<Pointed>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Page {
    Hero,
    Values,
    Inventory,
    Journal,
    Map,
    Games,
}

/// What a key or a button of the HUD asks for, other than an order.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum UiAction {
    /// Opens or closes a page.
    TogglePage(Page),
    Pick(SlotId),
    NextLine,
    Dodge,
    Cast(PowerSlot),
    Drink,
    Portal,
}

impl From<UiAction> for Command {
    fn from(ui_action: UiAction) -> Self {
        Self::Custom(Custom::new(ui_action))
    }
}

/// Each with its id in the settings, its name, and its usual key.
const KEYS: [(UiAction, &str, &str, KeyCode); 13] = [
    (UiAction::Dodge, "dodge", "Dodge", KeyCode::Space),
    (UiAction::Cast(PowerSlot::Power), "power", "Class power, at the pointer", KeyCode::KeyZ),
    (UiAction::Cast(PowerSlot::Skill), "skill", "Second skill", KeyCode::KeyQ),
    (UiAction::Cast(PowerSlot::Ultimate), "ultimate", "Ultimate", KeyCode::KeyX),
    (UiAction::Drink, "drink", "Drink from the flask", KeyCode::KeyC),
    (UiAction::Portal, "portal", "Town portal", KeyCode::KeyT),
    (UiAction::TogglePage(Page::Hero), "hero", "Hero and points", KeyCode::KeyH),
    (UiAction::TogglePage(Page::Values), "values", "Her passives and exact values", KeyCode::KeyV),
    (UiAction::TogglePage(Page::Inventory), "inventory", "Inventory", KeyCode::KeyI),
    (UiAction::TogglePage(Page::Journal), "journal", "Journal", KeyCode::KeyJ),
    (UiAction::TogglePage(Page::Map), "map", "Map", KeyCode::KeyM),
    (UiAction::TogglePage(Page::Games), "games", "Games and difficulty", KeyCode::KeyG),
    (UiAction::NextLine, "next_line", "Next line of a talk", KeyCode::KeyE),
];

pub(super) fn keys() -> Vec<Control> {
    let own = (0..).zip(KEYS).map(|(index, (_, id, name, key))| Control::new(Action::Custom(index), id, name, &[key]));
    let shared = [
        Control::new(Action::Walk(0), "walk_up", "Walk up", &[KeyCode::KeyW]),
        Control::new(Action::Walk(1), "walk_left", "Walk left", &[KeyCode::KeyA]),
        Control::new(Action::Walk(2), "walk_down", "Walk down", &[KeyCode::KeyS]),
        Control::new(Action::Walk(3), "walk_right", "Walk right", &[KeyCode::KeyD]),
        Control::new(Action::Add, "in_place", "Attack in place", &[KeyCode::ShiftLeft, KeyCode::ShiftRight]),
        Control::new(Action::Log, "log", "The log", &[KeyCode::KeyL]),
    ];
    own.chain(shared).chain(Control::numbers("Attune to material")).collect()
}

pub(super) fn key_of(bindings: Bindings, ui_action: UiAction) -> String {
    KEYS.iter()
        .position(|&(own, ..)| own == ui_action)
        .map_or(String::new(), |index| bindings.label(Action::Custom(index)))
}

pub(super) fn help(bindings: Bindings, view: View) -> Vec<(String, String)> {
    let own = KEYS.iter().map(|&(ui_action, _, name, _)| {
        let does =
            if ui_action == UiAction::Drink { format!("Drink {}", view.rules.hero.flask.name) } else { name.into() };
        (key_of(bindings, ui_action), does)
    });
    let first = [
        Help::line("Click", "Move, attack, take or use; hold to go on"),
        Help::line(&[0, 1, 2, 3].map(|way| bindings.label(Action::Walk(way))).join(" "), "Walk"),
        Help::line(&format!("{}+click", bindings.label(Action::Add)), "Attack in place"),
        Help::line(&bindings.numbers(), "Attune to a material"),
    ];
    first.into_iter().chain(own).chain([Help::line(&bindings.label(Action::Log), "The log")]).collect()
}

fn give(world: &mut World, order: impl Into<Order>) {
    controls::perform(world, Command::Give(order.into()));
}

pub(super) fn press(world: &mut World, action: Action) -> bool {
    let view = View::of(Game::of(world));
    match action {
        Action::Custom(index) => perform(world, KEYS[index].0),
        Action::Group(index) => {
            if let Some(material) = view.rules.materials.materials.ids().nth(index) {
                give(world, Act::Attune(material));
            }
        }
        Action::Order => {
            pointing::point(world);
            world.resource_mut::<UiState>().page = None;
            steering::click(world);
        }
        Action::Walk(way) => steering::tap(world, way),
        Action::Close => {
            let sheets = world.resource::<Sheets>();
            let is_visiting = view.visit().site.is_some();
            if sheets.note.is_some() || sheets.question.is_some() || sheets.open.is_some() {
                return false;
            }
            let mut ui_state = world.resource_mut::<UiState>();
            if ui_state.page.take().is_none() {
                ui_state.reading.put_aside();
                if is_visiting {
                    give(world, Act::Leave);
                }
            }
        }
        _ => return false,
    }
    true
}

/// Asks before she leaves those whom she is escorting.
pub(super) fn question(world: &World, act: Act) -> Option<Confirmation> {
    let view = View::in_world(world);
    let escorted = view.escort_site().filter(|_| matches!(act, Act::Portal | Act::Travel(_)))?;
    Some(Confirmation {
        answer: Answer::Give(act.into()),
        question: format!("Leave {}?", view.rules[escorted].name),
        loss: "They go back to where they waited, and the way must be walked again.".into(),
        yes: "Leave them",
    })
}

pub(super) fn perform(world: &mut World, ui_action: UiAction) {
    let view = View::of(Game::of(world));
    let me = view.me();
    let timers = view.timers();
    let now = view.now();
    // A HUD button has no ground under the pointer, so it aims at the hero's target, or straight ahead.
    let ahead = me.intent.target().map_or(me.at + me.facing * 4.0, |target| view.game.unit(target).at);
    let ground = world.resource::<Pointer>().over.map_or(ahead, |spot| spot.ground);
    let aim = if let Some(Pointed::Enemy(enemy)) = world.resource::<UiState>().pointed {
        view.game.unit(enemy).at
    } else {
        ground
    };
    match ui_action {
        // The action bar shows the cooldown, and a refusal for each early press would bury the fight.
        UiAction::Dodge if now < timers.ready_at(Ability::Dodge) => {}
        UiAction::Cast(which) if now < timers.ready_at(which.ability()) => {}
        UiAction::Dodge => {
            let towards = steering::heading(world).map_or(ground, |heading| me.at + heading);
            give(world, Act::Dodge(towards));
        }
        UiAction::Cast(which) => give(world, Act::Cast(which, aim)),
        UiAction::Drink => give(world, Act::Drink),
        UiAction::Portal => give(world, Act::Portal),
        UiAction::Pick(slot) => world.resource_mut::<UiState>().slot = Some(slot),
        UiAction::TogglePage(page) => {
            world.resource_mut::<Sheets>().open = None;
            let open = &mut world.resource_mut::<UiState>().into_inner().page;
            *open = (*open != Some(page)).then_some(page);
        }
        UiAction::NextLine => reading::next_line(world),
    }
}

/// Keeps `UiState` in step with the game, and pauses the game while the player reads a page or a sheet.
fn sync_ui_state(world: &mut World) {
    let is_playing = *world.resource::<PlayerRole>() == PlayerRole::Player;
    let has_sheet = world.resource::<Sheets>().open.is_some();
    let is_visiting = View::of(Game::of(world)).visit().site.is_some();
    let mut ui_state = world.resource_mut::<UiState>();
    ui_state.page.take_if(|_| has_sheet);
    if ui_state.page.is_none() && !is_visiting {
        ui_state.slot = None;
    }
    let is_reading = ui_state.page.is_some() || has_sheet;
    world.resource_mut::<Sheets>().holds_time = is_playing && is_reading;
}
