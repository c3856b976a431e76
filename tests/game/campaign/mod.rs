//! The campaign. Expected values are worked out in the tests' comments from the numbers of its files.

mod enemies;
mod files;
mod hero;
mod locks;
mod materials;
mod passives;
mod plain;
mod playthrough;
mod saves;
mod screen;
mod story;
mod support;
mod town;
