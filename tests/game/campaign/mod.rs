//! The campaign. Expected values are worked out in the tests' comments from the numbers of its files.

mod enemies;
mod exploring;
mod files;
mod hero;
mod locks;
mod loot;
mod materials;
mod passives;
mod plain;
mod playthrough;
mod powers;
mod saves;
mod screen;
mod steering;
mod story;
mod support;
mod town;
mod walls;
