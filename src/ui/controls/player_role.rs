//! How much control the user has over the game.

use bevy::prelude::Resource;

#[derive(Resource, Debug, Clone, Copy, Default, PartialEq)]
pub enum PlayerRole {
    #[default]
    Player,
    /// A bot, a script or a replay gives the orders. The user can look, select and change the speed.
    Spectator,
    /// Input is ignored, so that a stray click cannot change what a benchmark measures.
    InputIgnored,
}
