//! The mouse and keys of the campaign, and the camera that follows the hero.

use bevy::prelude::*;

use crate::{
    data::within,
    games::campaign::{
        rules::{SiteId, SiteKind, TalkId, ZoneId},
        sim::{Act, PowerSlot, View},
    },
    sim::{Custom, Game, Order, SlotId, UnitId},
    ui::{
        Frame, Moment, Recent, ResetOnRestart,
        camera::{CameraPose, GameCamera},
        controls,
        controls::{Action, Bindings, Command, Control, PlayerRole, Pointer, Sheets},
        hud::Help,
    },
};

const YAW: f32 = -0.16;
/// The camera's starting distance, in metres.
const DISTANCE: f32 = 40.0;
const FARTHEST: f32 = 48.0;
/// When the hero is more than this many metres from the camera's focus, the camera cuts rather than pans.
const CUT: f32 = 14.0;
/// How often a held button repeats its order, in seconds.
const REPEAT: f32 = 0.15;
/// The radius within which the pointer picks a target, in metres at the target's scale on screen.
const PICK_RADIUS: f32 = 1.15;

pub(super) fn plugin(app: &mut App) {
    app.reset_on_restart::<UiState>()
        .add_systems(Update, (point, repeat_order, sync_ui_state, follow).chain().in_set(Frame::ReadJournal));
}

/// What the player has open, and is pointing at. None of it is gameplay state.
#[derive(Resource, Default)]
pub(super) struct UiState {
    pub(super) page: Option<Page>,
    pub(super) slot: Option<SlotId>,
    /// The open dialogue, and which of its lines is shown.
    pub(super) line: Option<(TalkId, usize)>,
    pub(super) pointed: Option<Pointed>,
    /// When the held button last gave an order. `None` stops the repeats, as after a click on a site.
    repeated: Option<f32>,
    zone: Option<ZoneId>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Page {
    Hero,
    Values,
    Inventory,
    Journal,
    Games,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Pointed {
    Enemy(UnitId),
    Site(SiteId),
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
const KEYS: [(UiAction, &str, &str, KeyCode); 11] = [
    (UiAction::Dodge, "dodge", "Dodge towards the pointer", KeyCode::Space),
    (UiAction::Cast(PowerSlot::Power), "power", "Class power, at the pointer", KeyCode::KeyZ),
    (UiAction::Cast(PowerSlot::Ultimate), "ultimate", "Ultimate", KeyCode::KeyX),
    (UiAction::Drink, "drink", "Drink from the flask", KeyCode::KeyC),
    (UiAction::Portal, "portal", "Town portal", KeyCode::KeyT),
    (UiAction::TogglePage(Page::Hero), "hero", "Hero and points", KeyCode::KeyH),
    (UiAction::TogglePage(Page::Values), "values", "Her passives and exact values", KeyCode::KeyV),
    (UiAction::TogglePage(Page::Inventory), "inventory", "Inventory", KeyCode::KeyI),
    (UiAction::TogglePage(Page::Journal), "journal", "Journal", KeyCode::KeyJ),
    (UiAction::TogglePage(Page::Games), "games", "Games and difficulty", KeyCode::KeyG),
    (UiAction::NextLine, "next_line", "Next line of a talk", KeyCode::KeyE),
];

pub(super) fn keys() -> Vec<Control> {
    let own = (0..).zip(KEYS).map(|(index, (_, id, name, key))| Control::new(Action::Custom(index), id, name, &[key]));
    own.chain(Control::numbers("Attune to material")).collect()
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
        Help::line("Right-click", "Move, attack or use; hold to go on"),
        Help::line(&bindings.numbers(), "Attune to a material"),
    ];
    first.into_iter().chain(own).collect()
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
        Action::Select | Action::Order => {
            point(world);
            let now = world.resource::<Time<Real>>().elapsed_secs();
            let mut ui_state = world.resource_mut::<UiState>();
            let pointed = ui_state.pointed;
            ui_state.page = None;
            ui_state.repeated = (!matches!(pointed, Some(Pointed::Site(_)))).then_some(now);
            if action == Action::Order || pointed.is_some() {
                order_at(world, pointed);
            }
        }
        Action::Close => {
            let sheets = world.resource::<Sheets>();
            let is_visiting = view.visit().site.is_some();
            if sheets.note.is_some() || sheets.question.is_some() || sheets.open.is_some() {
                return false;
            }
            if world.resource_mut::<UiState>().page.take().is_none() && is_visiting {
                give(world, Act::Leave);
            }
        }
        _ => return false,
    }
    true
}

fn order_at(world: &mut World, pointed: Option<Pointed>) {
    let view = View::of(Game::of(world));
    let me = view.me();
    let units = vec![view.me().id];
    let order = match (pointed, world.resource::<Pointer>().over) {
        _ if !me.is_alive() => return,
        (Some(Pointed::Enemy(target)), _) if me.intent.target() == Some(target) => return,
        (Some(Pointed::Enemy(target)), _) => Order::Attack { units, target },
        (Some(Pointed::Site(site)), _) => Act::Use(site).into(),
        (None, Some(spot)) => Order::Move { units, to: view.rules.layout(view.zone()).nearest_open(spot.ground) },
        (None, None) => return,
    };
    give(world, order);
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
        UiAction::Dodge if now < timers.dodge => {}
        UiAction::Cast(which) if now < timers.powers[which as usize] => {}
        UiAction::Dodge => give(world, Act::Dodge(ground)),
        UiAction::Cast(which) => give(world, Act::Cast(which, aim)),
        UiAction::Drink => give(world, Act::Drink),
        UiAction::Portal => give(world, Act::Portal),
        UiAction::Pick(slot) => world.resource_mut::<UiState>().slot = Some(slot),
        UiAction::TogglePage(page) => {
            world.resource_mut::<Sheets>().open = None;
            let open = &mut world.resource_mut::<UiState>().into_inner().page;
            *open = (*open != Some(page)).then_some(page);
        }
        UiAction::NextLine => {
            let line = world.resource::<UiState>().line;
            let is_service = view.visit().site.is_some_and(|site| super::hud::offers_service(&view.rules[site].kind));
            match line.map(|(talk, line)| (talk, line + 1, &view.rules[talk])) {
                Some((id, next, talk)) if next < talk.lines.len() || (is_service && talk.answers.is_empty()) => {
                    world.resource_mut::<UiState>().line = Some((id, next.min(talk.lines.len())));
                }
                Some((.., talk)) if !talk.answers.is_empty() => {}
                _ if view.visit().site.is_some() => give(world, Act::Leave),
                _ => {}
            }
        }
    }
}

/// Picks what the pointer is on, by screen distance. Enemies win over sites, since a fight leaves no time to aim.
fn point(world: &mut World) {
    let view = View::of(Game::of(world));
    let camera = world.resource::<GameCamera>();
    let pointer = world.resource::<Pointer>();
    let miss = |at: Vec2, height: f32, radius: f32| {
        let foot = camera.lens().project(at, 0.0)?;
        let head = camera.lens().project(at, height)?;
        let pixel = pointer.over.and(pointer.at())?;
        let metre = foot.distance(camera.lens().project(at + Vec2::X, 0.0)?);
        let along = ((pixel - foot).dot(head - foot) / foot.distance_squared(head).max(1.0)).clamp(0.0, 1.0);
        Some(pixel.distance(foot.lerp(head, along)) / metre / radius).filter(|&miss| miss < 1.0)
    };
    let nearest =
        |things: Vec<(f32, Pointed)>| things.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, thing)| thing);
    let enemies = view.enemies().filter_map(|(unit, _)| {
        let extra_radius = view.extra_radius(unit.id);
        Some((miss(unit.at, 1.8 + 2.5 * extra_radius, PICK_RADIUS + extra_radius)?, Pointed::Enemy(unit.id)))
    });
    let sites = view
        .sites()
        .filter(|&site| view.is_usable(site) && within(view.rules[site].spot, view.me().at, 50.0))
        .filter_map(|site| {
            let radius = if matches!(view.rules[site].kind, SiteKind::Exit { .. }) { 2.2 } else { 1.1 * PICK_RADIUS };
            Some((miss(view.rules[site].spot, 1.8, radius)?, Pointed::Site(site)))
        });
    world.resource_mut::<UiState>().pointed = nearest(enemies.collect()).or_else(|| nearest(sites.collect()));
}

/// While the button is held the hero follows the pointer, but keeps attacking an enemy until it dies.
fn repeat_order(world: &mut World) {
    let now = world.resource::<Time<Real>>().elapsed_secs();
    let ui_state = world.resource::<UiState>();
    let me = View::of(Game::of(world)).me();
    let is_due =
        ui_state.repeated.is_some_and(|last| now - last >= REPEAT) && world.resource::<Pointer>().is_ordering();
    if is_due && me.intent.target().is_none() && *world.resource::<PlayerRole>() == PlayerRole::Player {
        let pointed = ui_state.pointed.filter(|pointed| matches!(pointed, Pointed::Enemy(_)));
        world.resource_mut::<UiState>().repeated = Some(now);
        order_at(world, pointed);
    }
}

/// Keeps `UiState` in step with the game, and pauses the game while the player reads a page or a sheet.
fn sync_ui_state(world: &mut World) {
    let talk = View::of(Game::of(world)).visit().talk;
    let is_playing = *world.resource::<PlayerRole>() == PlayerRole::Player;
    let has_sheet = world.resource::<Sheets>().open.is_some();
    let is_visiting = View::of(Game::of(world)).visit().site.is_some();
    let mut ui_state = world.resource_mut::<UiState>();
    ui_state.line = talk.map(|talk| ui_state.line.filter(|&(shown, _)| shown == talk).unwrap_or((talk, 0)));
    ui_state.page.take_if(|_| has_sheet);
    if ui_state.page.is_none() && !is_visiting {
        ui_state.slot = None;
    }
    let is_reading = ui_state.page.is_some() || has_sheet;
    world.resource_mut::<Sheets>().holds_time = is_playing && is_reading;
}

fn follow(world: &mut World) {
    let view = View::of(Game::of(world));
    let focus = world.resource::<Recent>().place_of(Moment::of(world), &view.me());
    let zone = view.zone();
    let was_in = world.resource_mut::<UiState>().zone.replace(zone);
    let mut camera = world.resource_mut::<GameCamera>();
    let goal = camera.goal();
    let pose =
        CameraPose { focus, yaw: YAW, distance: if was_in.is_some() { goal.distance.min(FARTHEST) } else { DISTANCE } };
    if was_in == Some(zone) && within(goal.focus, focus, CUT) {
        return camera.head_for(pose);
    }
    camera.cut_to(pose);
    // A held button would walk the hero straight back out of the exit.
    world.resource_mut::<UiState>().repeated = None;
}
