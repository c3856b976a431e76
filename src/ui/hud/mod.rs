//! The HUD. Each frame it is drawn from the game's state, and its buttons give the same
//! [`Command`]s as the keys. It asks the simulation for blockers, so no rule is written twice.

mod alerts;
mod atlas;
pub mod buildings;
mod chain;
pub mod coming;
mod end;
mod fight;
mod help;
mod icons;
pub mod inventory;
mod log;
mod menu;
mod news;
mod notices;
mod pages;
pub mod party;
mod pixel_text;
mod questions;
pub mod quests;
mod seek_bar;
pub mod selected;
mod skills;
mod sprites;
mod status;
pub mod top_bar;
pub mod widgets;
pub mod world;

use std::cell::{Cell, RefCell};

use bevy::{math::Rect, prelude::*};
use bevy_egui::{EguiContext, EguiContextSettings, EguiPlugin, EguiPreUpdateSet, egui};

pub use self::{
    alerts::Alerts,
    help::Help,
    icons::Icon,
    log::{draw as log_panel, draw_feed as log_feed},
    pages::{Page, cards, saved_games},
    quests::WIDTH as SIDE_WIDTH,
    selected::building::{input as recipe_input, recipe_cards},
    sprites::SpriteBatch,
    top_bar::{controls as time_controls, keys_button, saved_mark, stock, strip as top_strip, title as top_title},
    world::{LabelLayer, markers::marker},
};
use super::{
    Edits, FightReports, Frame, Moment, Notices, Pace, Recent, Replay, ResetOnRestart, Settings,
    camera::{GameCamera, Lens},
    controls,
    controls::{Bindings, Command, HudCover, HudTarget, Pointer, Sheet, Sheets},
    game_ui_of,
    selection::{Aim, Aiming, Selection},
    theme,
};
use crate::{data::looks::Looks, sim::Game};

/// The layout is made for this many points, and scaled up to fill a larger window.
const REFERENCE: Vec2 = Vec2::new(1600.0, 900.0);
/// The layout can be squeezed to this many points before it has to be scaled down.
const TIGHTEST: Vec2 = Vec2::new(1280.0, 720.0);

/// Adds the state that the HUD keeps between frames.
pub fn plugin(app: &mut App) {
    app.add_plugins(log::plugin).reset_on_restart::<Installed>();
}

/// Whether egui has been set up for this game: the theme installed, and any earlier game's icons cleared.
#[derive(Resource, Default)]
struct Installed(bool);

/// Draws the HUD in the window.
pub fn on_screen(app: &mut App) {
    app.add_plugins((EguiPlugin, atlas::plugin))
        .add_systems(PreUpdate, fit_window.before(EguiPreUpdateSet::InitContexts))
        .add_systems(Update, draw_in_window.in_set(Frame::Hud));
}

/// Logical pixels per layout point. The player's scale gives way where the layout would not fit.
pub fn scale_for(window: &Window, settings: &Settings) -> f32 {
    let size = window.size();
    let largest = (size / TIGHTEST).min_element();
    let usual = (size / REFERENCE).min_element().max(largest.min(1.0));
    (usual * (settings.interface_scale.get() as f32 / 100.0)).min(largest).max(0.25)
}

fn fit_window(settings: Res<Settings>, mut windows: Query<(&Window, &mut EguiContextSettings)>) {
    for (window, mut context) in &mut windows {
        context.scale_factor = scale_for(window, &settings);
    }
}

fn draw_in_window(world: &mut World) {
    // The window is gone in the last frame.
    if let Some(ctx) =
        world.query::<&mut EguiContext>().iter_mut(world).next().map(|mut context| context.get_mut().clone())
    {
        draw(world, &ctx);
    }
}

pub fn draw(world: &mut World, ctx: &egui::Context) {
    if !std::mem::replace(&mut world.resource_mut::<Installed>().0, true) {
        ctx.data_mut(|data| data.clear());
        return theme::install(ctx);
    }
    let view = world.resource::<GameCamera>();
    let scale = view.size().x / ctx.screen_rect().width();
    if view.size().min_element() < 1.0 || !scale.is_finite() {
        return;
    }
    let hud = Hud {
        world,
        ctx,
        scale,
        view,
        lens: view.lens(),
        screen: ctx.screen_rect(),
        targets: RefCell::default(),
        game: Game::of(world),
        looks: world.resource(),
        bindings: Bindings::of(world),
        selection: world.resource(),
        pointer: world.resource(),
        aim: world.resource::<Aiming>().0,
        pace: *world.resource(),
        moment: Moment::of(world),
        recent: world.resource(),
        messages: world.resource(),
        fight_reports: world.resource(),
        edits: world.resource(),
        replay: world.get_resource(),
        clear_width: Cell::default(),
        commands: RefCell::default(),
        covered: RefCell::default(),
        notices: RefCell::default(),
    };
    hud.draw(world.resource());
    let clear_width = hud.clear_width.get();

    let commands = hud.commands.take();
    let in_pixels =
        |area: egui::Rect| Rect::new(scale * area.min.x, scale * area.min.y, scale * area.max.x, scale * area.max.y);
    let areas = hud.covered.take().into_iter().map(in_pixels).collect();
    let targets = hud.targets.take().into_iter().map(|(area, target)| (in_pixels(area), target)).collect();
    world.insert_resource(HudCover {
        areas,
        targets,
        clear_width,
        has_keyboard: ctx.memory(|memory| memory.focused().is_some()),
    });
    for command in commands {
        controls::perform(world, command);
    }
}

/// The state that one frame of the HUD is drawn from, and the commands that it sends.
pub struct Hud<'w> {
    pub world: &'w World,
    pub ctx: &'w egui::Context,
    /// Logical pixels per point.
    scale: f32,
    pub view: &'w GameCamera,
    lens: Lens,
    screen: egui::Rect,
    pub game: Game<'w>,
    pub looks: &'w Looks,
    pub bindings: Bindings<'w>,
    selection: &'w Selection,
    pointer: &'w Pointer,
    aim: Option<Aim>,
    pace: Pace,
    pub moment: Moment,
    pub recent: &'w Recent,
    messages: &'w Notices,
    fight_reports: &'w FightReports,
    edits: &'w Edits,
    replay: Option<&'w Replay>,
    clear_width: Cell<Option<f32>>,
    commands: RefCell<Vec<Command>>,
    /// The areas drawn so far that block clicks from reaching the world.
    covered: RefCell<Vec<egui::Rect>>,
    targets: RefCell<Vec<(egui::Rect, HudTarget)>>,
    /// The areas of alerts and markers, which world labels avoid.
    notices: RefCell<Vec<egui::Rect>>,
}

impl Hud<'_> {
    fn draw(&self, sheets: &Sheets) {
        let game_ui = game_ui_of(self.world);
        if sheets.open == Some(Sheet::Menu) {
            // The camera stays where the panels had put it.
            self.clear_width.set(self.world.resource::<HudCover>().clear_width);
            return menu::draw(self, sheets);
        }
        let middle = game_ui.panels(self);
        let top =
            self.replay.map_or(middle.top(), |replay| seek_bar::draw(self, replay, middle).bottom() + widgets::GUTTER);
        let top = alerts::draw_exit_confirmation(self, middle.with_min_y(top), sheets);
        let top = game_ui.sheets(self, middle.with_min_y(top));
        let middle = middle.with_min_y(top);
        let sheet = sheets.open.and_then(|sheet| match sheet {
            Sheet::Chain => Some(chain::draw(self, middle)),
            Sheet::Controls => Some(help::draw(self, middle)),
            Sheet::Fight => Some(fight::draw(self, middle)),
            Sheet::Log => Some(log::draw_sheet(self, middle)),
            Sheet::Questions => Some(questions::draw(self, middle)),
            Sheet::End => Some(end::draw(self, middle)),
            Sheet::Menu => None,
        });
        alerts::draw(self, middle.with_min_y(sheet.map_or(top, |sheet| sheet.bottom() + widgets::GUTTER)), sheets);
        game_ui.labels(self);
    }

    /// Pulls the camera back until the yard fits between panels that are `width` apart.
    pub fn fit_world_within(&self, width: f32) {
        self.clear_width.set(Some(width * self.scale));
    }

    /// Keeps world labels out of `area`.
    pub fn keep_clear(&self, area: egui::Rect) {
        self.notices.borrow_mut().push(area);
    }

    /// Makes `area` stand for `target` in drags and orders.
    fn stands_for(&self, area: egui::Rect, target: HudTarget) {
        self.targets.borrow_mut().push((area, target));
    }

    pub fn send(&self, command: Command) {
        self.commands.borrow_mut().push(command);
    }
}
