//! The selected units, what the contextual panel shows, and the control groups.

mod aiming;
mod clicks;
mod items;

use std::collections::BTreeSet;

use bevy::prelude::*;

pub use self::{
    aiming::{Aim, Aiming},
    clicks::on_button,
    items::{drop_of_carried, flag_to_aim, order_to_use},
};
use super::{Frame, ResetOnRestart};
use crate::sim::{BuildingId, Entry, Fact, Game, QuestId, RecipeId, Rules, SkillId, SlotId, UnitId};

pub(super) fn plugin(app: &mut App) {
    app.reset_on_restart::<Selection>().reset_on_restart::<Aiming>();
    app.add_systems(Update, forget_the_gone.run_if(any_defeats).in_set(Frame::ReadJournal));
}

fn any_defeats(mut entries: EventReader<Entry>) -> bool {
    entries.read().filter(|entry| matches!(entry.fact, Fact::Defeated { .. })).count() > 0
}

fn forget_the_gone(world: &mut World) {
    world.resource_scope(|world, mut selection: Mut<Selection>| {
        let (game, Selection { units, groups, .. }) = (Game::of(world), &mut *selection);
        for units in groups.iter_mut().chain([units]) {
            units.retain(|&unit| !game.is_gone(unit));
        }
    });
}

/// None of this is gameplay state: the simulation only ever sees orders that name their units.
#[derive(Resource, Default)]
pub struct Selection {
    /// The selected units, in id order. A defeated unit stays selected if it will respawn, and then obeys again.
    units: Vec<UnitId>,
    /// What the contextual panel shows in place of the units, who stay selected (GFR-004).
    pub(super) focus: Option<Focus>,
    groups: [Vec<UnitId>; 9],
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Focus {
    /// A unit that is not the player's.
    Unit(UnitId),
    Building(BuildingId),
    Recipe(RecipeId),
    Slot(SlotId),
    /// A Skill, or its Scroll.
    Skill(SkillId),
    Quest(QuestId),
}

impl Focus {
    /// The Building whose panel this focus opens.
    pub fn building(self, rules: &Rules) -> Option<BuildingId> {
        match self {
            Self::Building(building) => Some(building),
            Self::Recipe(recipe) => Some(rules[recipe].building),
            _ => None,
        }
    }
}

impl Selection {
    pub fn units(&self) -> &[UnitId] {
        &self.units
    }

    pub fn has(&self, unit: UnitId) -> bool {
        self.units.binary_search(&unit).is_ok()
    }

    pub fn focus(&self) -> Option<Focus> {
        self.focus
    }

    pub(super) fn group(&self, group: usize) -> &[UnitId] {
        &self.groups[group]
    }

    /// The numbers of the groups that `unit` is in.
    pub fn groups_of(&self, unit: UnitId) -> impl Iterator<Item = usize> {
        (1..).zip(&self.groups).filter(move |(_, units)| units.contains(&unit)).map(|(number, _)| number)
    }

    pub(super) fn select(&mut self, units: Vec<UnitId>) {
        self.units = units;
        self.units.sort_unstable();
        self.units.dedup();
        self.focus = None;
    }

    /// Takes `units` out if all of them are in, and otherwise adds them.
    pub(super) fn toggle(&mut self, units: &[UnitId]) {
        if units.is_empty() {
            return;
        }
        let mut selected = self.units.clone();
        if units.iter().all(|&unit| self.has(unit)) {
            let leaving: BTreeSet<_> = units.iter().collect();
            selected.retain(|unit| !leaving.contains(unit));
        } else {
            selected.extend(units);
        }
        self.select(selected);
    }

    pub(super) fn assign(&mut self, group: usize) {
        self.groups[group] = self.units.clone();
    }
}
