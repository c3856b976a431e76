//! Orders that still need a place: a Building's pad, a Flag's spot, a Skill's target, an attack-move's goal.

use bevy::prelude::*;

use super::Selection;
use crate::{
    data::Id,
    sim::{Blocker, BuildingId, Game, Order, PadId, SkillId, SlotId, Subject, UnitId},
    ui::controls::Spot,
};

/// How far outside a pad a click still means that pad, in metres.
const PAD_SLACK: f32 = 1.0;

#[derive(Resource, Default)]
pub struct Aiming(pub Option<Aim>);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Aim {
    Place(BuildingId),
    Deploy { slot: SlotId, by: UnitId },
    Cast(SkillId),
    AttackMove,
}

impl Aim {
    /// The order that a click on `spot` would give.
    pub fn order_at(self, game: Game, selection: &Selection, spot: Spot) -> Result<Order, Blocker> {
        match self {
            Self::Place(building) => pad_at(game, spot.ground)
                .map(|pad| Order::Place { building, pad })
                .ok_or_else(|| Blocker::new("Buildings stand only on pads.", "Click a marked pad in the yard.")),
            Self::Deploy { slot, by } => Ok(Order::Deploy { slot, by, at: spot.ground }),
            Self::AttackMove => {
                let units = selection.units().to_vec();
                Ok(match spot.subject {
                    Some(Subject::Unit(target)) => Order::Attack { units, target },
                    _ => Order::AttackMove { units, to: spot.ground },
                })
            }
            // Pointing at a body means the ground under it, not the ground behind it.
            Self::Cast(skill) => Ok(match spot.subject {
                Some(Subject::Unit(unit)) => Order::Cast { skill, at: game.unit(unit).at },
                _ => Order::Cast { skill, at: spot.ground },
            }),
        }
    }

    /// What would refuse a click on `spot`. The preview shows this.
    pub fn blockers_at(self, game: Game, selection: &Selection, spot: Spot) -> Vec<Blocker> {
        self.order_at(game, selection, spot).map_or_else(|blocker| vec![blocker], |order| game.blockers(&order))
    }

    /// The unit that the order is aimed from.
    pub fn unit(self, game: Game) -> Option<UnitId> {
        match self {
            Self::Place(_) | Self::AttackMove => None,
            Self::Deploy { by, .. } => Some(by),
            Self::Cast(skill) => Some(game.rules[skill].hero),
        }
    }
}

fn pad_at(game: Game, point: Vec2) -> Option<PadId> {
    game.rules.pads.iter().position(|pad| pad.area.inflate(PAD_SLACK).contains(point)).map(Id::new)
}
