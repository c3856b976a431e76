//! Boosts: modifiers that an effect gives a unit for a while.

use bevy::ecs::prelude::*;

use super::{Health, ModifierSource, Modifiers, stat_changes};
use crate::{
    data::Ticks,
    sim::{Cause, Clock, Fact, Gives, Journal, Life, Roster, Rules, Unit, UnitId},
};

#[derive(Event)]
pub(in crate::sim) struct AddBoost {
    pub(in crate::sim) unit: UnitId,
    pub(in crate::sim) cause: Cause,
    pub(in crate::sim) gives: Gives,
    pub(in crate::sim) lasts: Ticks,
}

pub(super) fn add(
    trigger: Trigger<AddBoost>,
    rules: Res<Rules>,
    clock: Res<Clock>,
    roster: Res<Roster>,
    mut units: Query<(&Life, &mut Health, &mut Modifiers)>,
    mut journal: ResMut<Journal>,
) {
    let AddBoost { unit, cause, ref gives, lasts } = *trigger;
    let found = roster.entity(unit).and_then(|entity| units.get_mut(entity).ok());
    let Some((Life::Alive, mut health, mut modifiers)) = found else { return };
    let before = modifiers.clone();
    modifiers.add_boost(cause, gives, clock.now() + lasts);
    *health = health.under(&rules, &modifiers);
    let changes = stat_changes(rules.kind_of(unit), &before, &modifiers);
    journal.record(Fact::Boosted { unit, cause, lasts: Some(lasts), changes });
}

pub(super) fn expire(
    rules: Res<Rules>,
    clock: Res<Clock>,
    mut units: Query<(&Unit, &mut Health, &mut Modifiers)>,
    mut journal: ResMut<Journal>,
) {
    let now = clock.now();
    let mut due: Vec<_> = units.iter_mut().filter(|(.., modifiers)| modifiers.has_expired(now)).collect();
    due.sort_by_key(|(unit, ..)| unit.id);
    for (unit, mut health, mut modifiers) in due {
        let first_ended = |modifiers: &Modifiers| modifiers.boosts().find(|boost| boost.until <= Some(now));
        while let Some(source) = first_ended(&modifiers).map(|boost| boost.source) {
            let before = modifiers.clone();
            modifiers.remove_expired(source, now);
            *health = health.under(&rules, &modifiers);
            if let ModifierSource::Boost(cause) = source {
                let changes = stat_changes(&rules[unit.kind], &before, &modifiers);
                journal.record(Fact::Boosted { unit: unit.id, cause, lasts: None, changes });
            }
        }
    }
}
