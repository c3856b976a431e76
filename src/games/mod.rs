//! The games. Each says which mechanics it is made of and what its window shows, and adds what is truly
//! its own. Nothing below this layer asks which one is running.

pub mod campaign;
pub mod depths;
pub mod strategy;
