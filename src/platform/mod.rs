//! The machine around the game: the terminal, the operating system, the user's folders, and crashes.

pub mod crash;
pub mod desktop;
pub mod terminal;
pub mod user_data;
