//! The mechanics that games are made of. Each is one folder, with its definitions, components, checks and
//! systems, and its `plugin` if it has anything to do in a tick.
//!
//! Four shared types list the cases of every mechanic: [`Order`](super::Order), [`Fact`](super::Fact),
//! [`Snapshot`](super::Snapshot) and [`Definitions`](super::Definitions).

pub mod ai;
pub mod auras;
pub mod combat;
pub mod conditions;
pub mod effects;
pub mod hazards;
pub mod inventory;
pub mod movement;
pub mod production;
pub mod projectiles;
pub mod quests;
pub mod skills;
pub mod stats;
pub mod statuses;
pub mod triggers;
pub mod walls;
