//! How much say the person at the controls has.

use bevy::prelude::Resource;

#[derive(Resource, Debug, Clone, Copy, Default, PartialEq)]
pub enum PlayerRole {
    #[default]
    Player,
    /// Something else gives the orders. They can look, select and change the speed.
    Spectator,
    /// Input is ignored, so that a stray click cannot change what a benchmark measures.
    Empty,
}
