//! Depths. Expected values are worked out in the tests' comments from the numbers of its files.

mod abilities;
mod dives;
mod enemies;
mod files;
mod floors;
mod playthrough;
mod potions;
mod saves;
mod screen;
mod support;
mod terrain;
mod threats;
mod turns;
mod workstation;
