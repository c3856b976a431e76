//! The places and the prey that a plan is about.

use crate::sim::{Effect, Game, Rules, UnitKindId, ZoneId};

/// The zones with enemies that fight or stand in the way. The weakest comes first, and of equals the nearest to the one
/// before.
pub fn camps(start: Game) -> Vec<ZoneId> {
    let rules = start.rules;
    let is_enemy = |kind: UnitKindId| {
        (rules[kind].attack.is_some() || rules[kind].structure.is_some())
            && start.party().any(|own| rules.kind_may_attack(rules.kind_id(own), kind))
    };
    let mut left: Vec<_> =
        rules.spawns.iter().filter(|(_, spawn)| is_enemy(spawn.kind)).map(|(_, it)| it.zone).collect();
    left.sort();
    left.dedup();
    let mut here = start.middle_of(start.party()).unwrap_or_default();
    let next = || {
        left.sort_by(|&a, &b| rules[b].at.distance(here).total_cmp(&rules[a].at.distance(here)));
        left.pop().inspect(|&camp| here = rules[camp].at)
    };
    let mut camps: Vec<_> = std::iter::from_fn(next).collect();
    camps.sort_by(|&a, &b| strength(rules, a).total_cmp(&strength(rules, b)));
    camps
}

/// All the HP of a zone's units, times all the damage that they deal in a tick.
fn strength(rules: &Rules, zone: ZoneId) -> f64 {
    let kinds = || rules.spawns.iter().filter(|(_, spawn)| spawn.zone == zone).map(|(_, spawn)| &rules[spawn.kind]);
    let damage = kinds().filter_map(|kind| kind.attack).map(|attack| f64::from(attack.damage) / attack.every.0 as f64);
    kinds().map(|kind| f64::from(kind.hp)).sum::<f64>() * damage.sum::<f64>()
}

/// The kinds that leave loot and do not fight back.
pub fn prey(rules: &Rules) -> impl Iterator<Item = UnitKindId> {
    rules.kinds.ids_where(|kind| !kind.loot.is_empty() && kind.attack.is_none() && !rules[kind.side].player)
}

/// The zones that raids go for.
pub fn homes(rules: &Rules) -> Vec<ZoneId> {
    let goals =
        rules.effects().filter_map(|(_, effect)| if let Effect::Spawn(wave) = effect { wave.attack } else { None });
    let mut homes: Vec<_> = goals.collect();
    homes.sort();
    homes.dedup();
    homes
}
