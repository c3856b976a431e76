//! Which units there are, in id order.

use std::collections::BTreeMap;

use bevy::ecs::prelude::*;

use super::{Body, Home, UnitId};
use crate::sim::{Health, mechanics::combat::AttackCooldown};

/// Rules visit units in the roster's order, since a query's order can change with whatever else is added to the world.
#[derive(Resource, Default)]
pub struct Roster {
    /// The units that have an entity, alive or defeated.
    present: Vec<(UnitId, Entity)>,
    absent: BTreeMap<UnitId, Absent>,
}

/// The last state of a unit that has left the map. A shot in flight or a fact in the journal may still refer to it.
#[derive(Clone)]
pub(in crate::sim) struct Absent {
    pub(in crate::sim) home: Home,
    pub(in crate::sim) body: Body,
    pub(in crate::sim) health: Health,
    pub(in crate::sim) cooldown: AttackCooldown,
}

impl Roster {
    /// `None` unless the unit is on the map.
    pub fn entity(&self, unit: UnitId) -> Option<Entity> {
        self.position(unit).map(|position| self.present[position].1)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (UnitId, Entity)> {
        self.present.iter().copied()
    }

    /// Where the unit comes in [`Self::iter`].
    pub(in crate::sim) fn position(&self, unit: UnitId) -> Option<usize> {
        // Until a unit leaves, each of the map's is at its own index, which spares a large battle the search.
        let own_index = unit.spawn().map(|spawn| spawn.index());
        own_index
            .filter(|&index| self.present.get(index).is_some_and(|&(there, _)| there == unit))
            .or_else(|| self.search(unit).ok())
    }

    pub(in crate::sim) fn absent(&self, unit: UnitId) -> Option<&Absent> {
        self.absent.get(&unit)
    }

    /// Every id that has been given out or reserved, in order.
    pub(in crate::sim) fn all_ids(&self) -> Vec<UnitId> {
        let mut ids: Vec<_> = self.iter().map(|(unit, _)| unit).chain(self.absent.keys().copied()).collect();
        ids.sort();
        ids
    }

    pub(in crate::sim) fn add(&mut self, unit: UnitId, entity: Entity) {
        let position = self.search(unit).expect_err("an id is given to one entity at a time");
        self.present.insert(position, (unit, entity));
        self.absent.remove(&unit);
    }

    pub(in crate::sim) fn mark_absent(&mut self, unit: UnitId, last_state: Absent) {
        if let Ok(position) = self.search(unit) {
            self.present.remove(position);
        }
        self.absent.insert(unit, last_state);
    }

    fn search(&self, unit: UnitId) -> Result<usize, usize> {
        self.present.binary_search_by_key(&unit, |&(unit, _)| unit)
    }
}
