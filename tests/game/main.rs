//! Tests of the real app, with no display.
//!
//! Expected values are written out from the design, never read from the data under test. A tuning
//! is used only to set a scene, such as where two units stand.

mod buttons;
mod campaign;
mod commanding;
mod crowds;
mod depths;
mod desktop;
mod determinism;
mod files;
mod lanes;
mod layout;
mod lint;
mod mechanics;
mod menu;
mod movement;
mod orders;
mod player_cases;
mod properties;
mod register;
mod rules;
mod saving;
mod settings;
mod siege;
mod sound;
mod structure;
mod support;
mod workbench;
