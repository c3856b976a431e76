//! The player's settings. Every window has the defaults; only one that a person plays or watches a replay in is given
//! the [`SettingsFile`], so scripts, tests and the benchmark never depend on it.

mod file;

use std::collections::BTreeMap;

use bevy::{prelude::*, window::WindowMode};
use serde::{Deserialize, Serialize};

pub use self::file::SettingsFile;
use super::{Frame, scene::Quality};
use crate::data::{Check, Count, written};

pub(super) fn plugin(app: &mut App) {
    let is_edited = resource_changed::<Settings>.and(not(resource_added::<Settings>));
    app.init_resource::<Settings>()
        .add_systems(Update, set_window_mode.run_if(is_edited).after(Frame::Hud))
        .add_plugins(file::plugin);
}

pub type Volume = Count<0, 100>;
/// The size of the HUD, in percent of what the window's size gives.
pub type InterfaceScale = Count<70, 125>;

written! {
    /// These field names are the file's format.
    #[derive(Resource, Debug, Clone, PartialEq)]
    #[serde(default)]
    struct Settings {
        version: Count<1, 1>,
        volumes: Volumes,
        interface_scale: InterfaceScale,
        full_screen: bool,
        /// `None` is high on a GPU, and low on a software renderer.
        quality: Option<Quality>,
        /// `None` is the first that works.
        backend: Option<Backend>,
        edge_panning: bool,
        reduced_motion: bool,
        keys: ChosenKeys,
    }

    /// In percent.
    #[derive(Debug, Clone, Copy, PartialEq)]
    #[serde(default)]
    struct Volumes {
        master: Volume,
        effects: Volume,
        ambience: Volume,
    }
}

/// The keys that the player has changed. Each is known by its place on the keyboard.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ChosenKeys {
    /// By the game's name, and then by the control's id.
    pub games: BTreeMap<String, BTreeMap<String, Vec<KeyCode>>>,
    /// What those keys type, where that differs from a US keyboard. The system tells it only when they are pressed.
    pub letters: BTreeMap<KeyCode, char>,
}

/// A graphics interface.
#[derive(clap::ValueEnum, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Backend {
    /// DirectX 12, on Windows
    Dx12,
    /// Vulkan
    Vulkan,
}

impl Check for ChosenKeys {}
impl Check for Backend {}
impl Check for Quality {}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: default(),
            volumes: default(),
            interface_scale: Count::clamped(100),
            full_screen: false,
            quality: None,
            backend: None,
            edge_panning: true,
            reduced_motion: false,
            keys: default(),
        }
    }
}

impl Default for Volumes {
    fn default() -> Self {
        let full = Count::clamped(100);
        Self { master: full, effects: full, ambience: full }
    }
}

impl Backend {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dx12 => "DirectX 12",
            Self::Vulkan => "Vulkan",
        }
    }
}

impl Settings {
    pub fn window_mode(&self) -> WindowMode {
        if self.full_screen {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        }
    }
}

fn set_window_mode(settings: Res<Settings>, mut windows: Query<&mut Window>) {
    for mut window in &mut windows {
        if (window.mode != WindowMode::Windowed) != settings.full_screen {
            window.mode = settings.window_mode();
        }
    }
}
