//! Unit ids, and what the rules alone say about the unit behind one.
//!
//! An id holds its unit's kind, so a script or a journal can name a unit that has yet to appear or is long gone.

use std::{borrow::Cow, fmt};

use serde::{Deserialize, Serialize};

use crate::{
    data::{Id, Name},
    sim::{BuildingId, Definitions, Effect, Rules, SpawnId, Thing, UnitKind, UnitKindId},
};

/// The low bits of an id hold a number, and the high bits a kind.
const NUMBER_BITS: u32 = 23;
const MAX_NUMBER: u32 = (1 << NUMBER_BITS) - 1;

/// The map's units come first in id order, and then the others by kind and number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct UnitId(u32);

/// Where a unit gets its name.
enum Naming {
    Listed(SpawnId),
    /// The map does not list the unit, so it is named after its kind: `soldier_4`.
    Numbered {
        kind: UnitKindId,
        number: u32,
    },
}

impl UnitId {
    fn naming(self) -> Naming {
        let number = self.0 & MAX_NUMBER;
        match (self.0 >> NUMBER_BITS).checked_sub(1) {
            None => Naming::Listed(Id::new(number as usize)),
            Some(kind) => Naming::Numbered { kind: Id::new(kind as usize), number },
        }
    }

    fn numbered(kind: UnitKindId, number: u32) -> Self {
        Self((kind.number() as u32) << NUMBER_BITS | number)
    }

    /// The map's entry for this unit, if it has one.
    pub fn spawn(self) -> Option<SpawnId> {
        match self.naming() {
            Naming::Listed(spawn) => Some(spawn),
            Naming::Numbered { .. } => None,
        }
    }

    /// A small number that differs from unit to unit, so that their animations are out of step.
    pub fn stagger(self) -> f32 {
        (self.0 & MAX_NUMBER) as f32
    }
}

impl From<SpawnId> for UnitId {
    fn from(spawn: SpawnId) -> Self {
        Self(spawn.index() as u32)
    }
}

impl fmt::Debug for UnitId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.naming() {
            Naming::Listed(spawn) => spawn.fmt(f),
            Naming::Numbered { kind, number } => write!(f, "{kind:?}_{number}"),
        }
    }
}

impl Rules {
    pub fn kind_id(&self, unit: UnitId) -> UnitKindId {
        match unit.naming() {
            Naming::Listed(spawn) => self[spawn].kind,
            Naming::Numbered { kind, .. } => kind,
        }
    }

    pub fn kind_of(&self, unit: UnitId) -> &UnitKind {
        &self[self.kind_id(unit)]
    }

    pub fn is_players(&self, unit: UnitId) -> bool {
        self[self.kind_of(unit).side].player
    }

    pub fn may_attack(&self, attacker: UnitId, target: UnitId) -> bool {
        self.kind_may_attack(self.kind_id(attacker), self.kind_id(target))
    }

    /// Whether the player can give the unit orders, which a Building or other structure does not take.
    pub fn is_commanded(&self, unit: UnitId) -> bool {
        self.is_players(unit) && self.kind_of(unit).structure.is_none()
    }

    /// The name that the player sees.
    pub fn unit_name(&self, unit: UnitId) -> Cow<'_, str> {
        match unit.naming() {
            Naming::Listed(spawn) => (&self[spawn].name).into(),
            Naming::Numbered { kind, .. } if self[kind].building().is_some() => (&self[kind].name).into(),
            Naming::Numbered { kind, number } => format!("{} {number}", self[kind].name).into(),
        }
    }

    /// The id as scripts and JSON spell it.
    pub fn unit_key(&self, unit: UnitId) -> Name {
        match unit.naming() {
            Naming::Listed(spawn) => self.spawns.key(spawn).clone(),
            Naming::Numbered { kind, .. } if self[kind].building().is_some() => self.kinds.key(kind).clone(),
            Naming::Numbered { kind, number } => format!("{}_{number}", self.kinds.key(kind)).into(),
        }
    }

    /// The unit that has this key, or that will have it if enough of its kind appear.
    pub fn find_unit(&self, key: &str) -> Result<UnitId, String> {
        self.find_unit_among(key, |kind| {
            (self.game_rules.can_spawn(kind) || self.can_appear(kind)) && !self.has_reserves(kind)
        })
    }

    /// The units that the map lists, in id order.
    pub fn listed_units(&self) -> impl Iterator<Item = UnitId> + Clone + use<> {
        self.spawns.ids().map(UnitId::from)
    }

    /// The units that the player commands at the start.
    pub fn starting_party(&self) -> impl Iterator<Item = UnitId> {
        self.listed_units().filter(|&unit| self.is_commanded(unit))
    }

    /// The ids that a new unit of `kind` may get, best first: only its `reserves`, if the map has any for it.
    pub(super) fn ids_for_new(&self, kind: UnitKindId) -> impl Iterator<Item = UnitId> {
        let reserved = self.spawns.ids_where(move |spawn| spawn.in_reserve && spawn.kind == kind).map(UnitId::from);
        let last = if self.has_reserves(kind) { 0 } else { MAX_NUMBER };
        reserved.chain((self.numbers_taken[kind.index()] + 1..=last).map(move |number| UnitId::numbered(kind, number)))
    }

    fn has_reserves(&self, kind: UnitKindId) -> bool {
        self.spawns.iter().any(|(_, spawn)| spawn.in_reserve && spawn.kind == kind)
    }
}

impl Definitions {
    /// Whether a Recipe or an effect makes units of `kind`.
    pub fn can_appear(&self, kind: UnitKindId) -> bool {
        self.recipes.iter().any(|(_, recipe)| recipe.output == Thing::Unit(kind))
            || self.effects().any(|(_, effect)| matches!(effect, Effect::Spawn(wave) if wave.kind == kind))
    }

    /// The unit that fights for a Building with HP.
    pub fn unit_of(&self, building: BuildingId) -> Option<UnitId> {
        self.kinds.ids_where(|kind| kind.building() == Some(building)).next().map(|kind| UnitId::numbered(kind, 0))
    }

    /// Finds a unit of the map, a Building with HP, or a future unit of a kind that `can_appear`.
    pub(in crate::sim) fn find_unit_among(
        &self,
        key: &str,
        can_appear: impl Fn(UnitKindId) -> bool,
    ) -> Result<UnitId, String> {
        let numbered = || {
            let (kind, number) = key.rsplit_once('_')?;
            let kind = self.kinds.find(kind).ok().filter(|&kind| can_appear(kind))?;
            let free = self.numbers_taken[kind.index()] + 1..=MAX_NUMBER;
            Some(UnitId::numbered(kind, number.parse().ok().filter(|number| free.contains(number))?))
        };
        let building = || self.unit_of(self.buildings.find(key).ok()?);
        self.spawns.find(key).map(UnitId::from).or_else(|unknown| numbered().or_else(building).ok_or(unknown))
    }
}
