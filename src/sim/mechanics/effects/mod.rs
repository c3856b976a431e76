//! What can be done to a unit or its side, whatever does it: a Skill, a shot, a status, a flask or loot.

use bevy::{app::App, ecs::prelude::*, math::Vec2};

use super::{
    combat::{Hit, Hits},
    movement::{Maneuver, Motion},
    production::storage::MythicalStorage,
    statuses::{Afflict, Cleanse, Dose},
};
use crate::sim::{Fact, GoodId, Health, Journal, Life, Roster, Rules, SkillId, StockCause, UnitId};

pub fn plugin(app: &mut App) {
    app.add_observer(apply);
}

/// Applied with [`SimCommands::apply`](crate::sim::SimCommands::apply).
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Effect {
    /// The damage lands with all the other hits of this tick or order.
    Damage(u32),
    /// Restores this much HP to a living unit.
    Heal(u32),
    /// Moves the unit at once, as far along this offset as there is room. It passes through units but not walls.
    Shove(Vec2),
    Status(Dose),
    /// Removes all of the unit's statuses.
    Cleanse,
    /// Removes the statuses that root the unit.
    Unroot,
    /// Adds goods to Storage.
    Give(GoodId, u64),
}

impl Effect {
    pub const FULL_HEAL: Self = Self::Heal(u32::MAX);
}

/// Who or what an effect comes from, for the journal and for the credit of a kill.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cause {
    Unit(UnitId),
    Skill(SkillId),
    /// Something that is no unit's doing, named in a word or two. Damage from it counts as the target's own.
    Other(&'static str),
}

#[derive(Event)]
pub(in crate::sim) struct Apply {
    pub(in crate::sim) effect: Effect,
    pub(in crate::sim) target: UnitId,
    pub(in crate::sim) cause: Cause,
}

fn apply(
    trigger: Trigger<Apply>,
    rules: Res<Rules>,
    roster: Res<Roster>,
    mut units: Query<(&Life, &mut Health)>,
    mut hits: ResMut<Hits>,
    mut storage: ResMut<MythicalStorage>,
    mut journal: ResMut<Journal>,
    mut commands: Commands,
) {
    let Apply { effect, target, cause } = *trigger;
    let (by, skill) = match cause {
        Cause::Unit(unit) => (unit, None),
        Cause::Skill(skill) => (rules[skill].hero, Some(skill)),
        Cause::Other(_) => (target, None),
    };
    match effect {
        Effect::Damage(damage) => hits.0.push(Hit { attacker: by, target, skill, damage }),
        Effect::Heal(amount) => {
            if let Some((Life::Alive, mut health)) = roster.entity(target).and_then(|unit| units.get_mut(unit).ok()) {
                let hp = health.heal(amount);
                if hp.before != hp.after {
                    journal.record(Fact::Healed { unit: target, hp });
                }
            }
        }
        Effect::Shove(offset) => commands.trigger(Maneuver(target, Motion::Shove(offset))),
        Effect::Status(dose) => commands.trigger(Afflict { unit: target, by, dose }),
        Effect::Cleanse => commands.trigger(Cleanse::all(target)),
        Effect::Unroot => commands.trigger(Cleanse { unit: target, only_roots: true }),
        Effect::Give(good, amount) => {
            let cause = if let Cause::Other(words) = cause { StockCause::Other(words) } else { StockCause::Loot(by) };
            journal.record(storage.add(good, amount, cause));
        }
    }
}
