//! The requirement register: each test is named after the id that it proves.

mod ai;
mod combat;
mod commands;
mod economy;
mod equipment;
mod interface;
mod inventory;
mod journey;
mod morale;
mod quests;
mod skills;
