//! A game in a window: controls, a scene and a HUD around the simulation. All of it reads the game, and changes
//! it only by orders.

mod archive;
pub mod camera;
mod closing;
pub mod controls;
mod edits;
mod fight_reports;
mod game_ui;
pub mod hud;
pub mod menu;
mod notices;
mod pace;
mod questionnaire;
mod recent;
mod replay;
mod restart;
pub mod saves;
pub mod scene;
pub mod selection;
pub mod settings;
pub mod sound;
pub mod theme;

use bevy::prelude::*;

pub use self::{
    archive::{Archive, Opener, ReportWriter, StillPlaying},
    closing::UNSAVED,
    edits::{Edit, EditWatch, Edits},
    fight_reports::{FightReport, FightReports},
    game_ui::{GameScene, GameUi, game_ui_of, offers_pace},
    menu::Menu,
    notices::{Notices, Warning},
    pace::{Moment, Pace, Piloted, SPEEDS, wait_for_navmesh},
    questionnaire::Questionnaire,
    recent::{Aged, Recent},
    replay::{Jumped, Replay},
    restart::{ResetOnRestart, Resets, Restart, title_of},
    saves::{LoadRequest, Saves},
    settings::Settings,
};
use crate::playback::Scenario;

/// The steps of each frame, after its ticks have run.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub enum Frame {
    /// Input becomes orders.
    Controls,
    /// The log and other histories take in the journal's entries.
    ReadJournal,
    Scene,
    Hud,
}

/// The UI that every game shares, apart from the parts that need a display.
pub fn plugin(game_ui: &'static dyn GameUi) -> impl Fn(&mut App) + Send + Sync {
    move |app| {
        let looks = app.world().resource::<Scenario>().looks.clone();
        app.insert_resource(looks)
            .insert_resource(game_ui::CurrentUi(game_ui))
            .init_resource::<Notices>()
            .add_event::<Jumped>()
            .configure_sets(Update, (Frame::Controls, Frame::ReadJournal, Frame::Scene, Frame::Hud).chain())
            .add_plugins((
                settings::plugin,
                pace::plugin,
                saves::plugin,
                closing::plugin,
                recent::plugin,
                archive::plugin,
                fight_reports::plugin,
                questionnaire::plugin,
                edits::plugin,
                camera::plugin,
                selection::plugin,
                controls::plugin,
                hud::plugin,
                sound::plugin,
            ));
    }
}
