//! Read-only access to a unit, on the map or not.

use bevy::{
    ecs::{prelude::*, query::QueryData, system::SystemParam},
    math::Vec2,
};

use super::{Body, Intent, Life, Roster, UNIT_HAS_COMPONENTS, UnitId};
use crate::sim::{Health, ItemHpBonus, Modifiers};

#[derive(Clone, Copy)]
pub struct UnitView<'w> {
    pub id: UnitId,
    pub at: Vec2,
    pub facing: Vec2,
    /// The unit's displacement in the last tick.
    pub stride: Vec2,
    pub health: Health,
    pub modifiers: &'w Modifiers,
    pub intent: Intent,
    pub life: Life,
}

#[derive(QueryData)]
pub(in crate::sim) struct Viewed {
    pub(in crate::sim) body: &'static Body,
    pub(in crate::sim) health: &'static Health,
    pub(in crate::sim) modifiers: &'static Modifiers,
    pub(in crate::sim) intent: &'static Intent,
    pub(in crate::sim) life: &'static Life,
}

impl<'w> UnitView<'w> {
    pub(in crate::sim) fn present(id: UnitId, unit: ViewedItem<'w>) -> Self {
        let &Body { at, facing, stride } = unit.body;
        Self {
            id,
            at,
            facing,
            stride,
            health: *unit.health,
            modifiers: unit.modifiers,
            intent: *unit.intent,
            life: *unit.life,
        }
    }

    /// A unit that has left is as it was last seen. One that has yet to appear has no HP, and is at the origin.
    pub(in crate::sim) fn absent(id: UnitId, roster: &Roster) -> Self {
        static NO_MODIFIERS: Modifiers = Modifiers::NONE;
        let (body, health) = roster
            .absent(id)
            .map_or((Body::standing(Vec2::ZERO, Vec2::Y), Health::full(0)), |last| (last.body, last.health));
        let Body { at, facing, stride } = body;
        Self { id, at, facing, stride, health, modifiers: &NO_MODIFIERS, intent: Intent::Idle, life: Life::Away }
    }

    pub fn is_alive(&self) -> bool {
        self.life.is_alive()
    }

    /// The HP that each worn item and aura adds.
    pub fn bonuses(&self) -> impl Iterator<Item = ItemHpBonus> + use<'w> {
        self.modifiers.bonuses(self.health.base())
    }
}

/// Lets a system look at any unit by its id.
#[derive(SystemParam)]
pub struct Units<'w, 's> {
    roster: Res<'w, Roster>,
    units: Query<'w, 's, Viewed>,
}

impl Units<'_, '_> {
    pub fn get(&self, unit: UnitId) -> UnitView<'_> {
        match self.roster.entity(unit) {
            Some(entity) => UnitView::present(unit, self.units.get(entity).expect(UNIT_HAS_COMPONENTS)),
            None => UnitView::absent(unit, &self.roster),
        }
    }

    pub fn at(&self, unit: UnitId) -> Vec2 {
        self.get(unit).at
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }
}

pub fn nearest<'w>(units: impl Iterator<Item = UnitView<'w>>, to: Vec2) -> Option<UnitView<'w>> {
    units.min_by(|a, b| a.at.distance_squared(to).total_cmp(&b.at.distance_squared(to)))
}
