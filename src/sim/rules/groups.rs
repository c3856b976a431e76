//! Groups of units that the map places by their zone, so that moving the zone moves them all.

use bevy::math::{Rect, Vec2};

use super::{
    map::{MAX_UNITS, MapLayout, Spawn, numbers_taken, raw::MAX_GROUP},
    obstacles::{footprint, meet, structure_size},
};
use crate::{
    data::{Checker, MAX_DEFINITIONS, Name},
    sim::{Files, area::spiral},
};

/// The id and the number of each member of each group. They go on from the map's other units of their kind.
///
/// Names are linked to these ids, so this must cope with files that are not checked yet.
pub(super) fn members(files: &Files) -> Vec<Vec<(Name, u32)>> {
    let map = &files.map.map;
    let kinds = &files.units.units;
    let listed = map.spawns.iter().filter_map(|(id, spawn)| Some((id, kinds.get_index_of(spawn.kind.name())?)));
    let mut taken = numbers_taken(files, listed);
    let groups = map.groups.values().take(MAX_DEFINITIONS).map(|group| {
        let kind = group.kind.name();
        let Some(index) = kinds.get_index_of(kind) else { return Vec::new() };
        let first = taken[index] + 1;
        taken[index] += group.count.get().min(MAX_GROUP);
        (first..=taken[index]).map(|number| (format!("{kind}_{number}").into(), number)).collect()
    });
    groups.collect()
}

/// Adds each group's members to the spawns, on the free places nearest to the centre of its zone.
pub(super) fn add(check: &mut Checker, files: &Files, map: &mut MapLayout) {
    let groups = &files.map.map.groups;
    let members = members(files);
    let total = map.spawns.len() + members.iter().map(Vec::len).sum::<usize>();
    if !check.at_most("groups", groups.len(), MAX_DEFINITIONS) || !check.at_most("groups", total, MAX_UNITS) {
        return;
    }
    for ((key, group), members) in groups.iter().zip(members) {
        let kind = &files.units.units[group.kind.name()];
        let zone = &map.zones[*group.zone];
        let is_alone = members.len() == 1 && !map.spawns.iter().any(|(_, spawn)| spawn.kind == *group.kind);
        let spawn_at = |at: Vec2, number| Spawn {
            name: if is_alone { kind.name.get() } else { format!("{} {number}", kind.name.get()) },
            kind: *group.kind,
            zone: *group.zone,
            at,
            facing: (at - zone.at).try_normalize().filter(|_| kind.structure.is_none()).unwrap_or(Vec2::Y),
            in_reserve: false,
        };
        let reach = Rect::from_center_half_size(zone.at, Vec2::splat(zone.radius))
            .inflate(footprint(files, &spawn_at(zone.at, 0)).width());
        let units = map.spawns.iter().map(|(_, spawn)| footprint(files, spawn));
        let taken = units.chain(map.walls.iter().copied()).chain(map.pads.iter().map(|pad| pad.area));
        let mut taken: Vec<_> = taken.filter(|&area| meet(area, reach)).collect();
        let mut places = spiral(zone.at, files.units.combat.body_radius.get()).take_while(|&at| zone.contains(at));

        for (placed, (id, number)) in members.into_iter().enumerate() {
            let is_free = |spawn: &Spawn| {
                let area = footprint(files, spawn);
                map.bounds.union(area) == map.bounds && !taken.iter().any(|&other| meet(other, area))
            };
            let Some(spawn) = places.by_ref().map(|at| spawn_at(at, number)).find(is_free) else {
                let cause = format!(
                    "the zone \"{}\" has room for only {placed} of them; widen it, or move it to open ground on the map",
                    group.zone.name()
                );
                check.complain(&format!("groups.{key}.count"), cause);
                break;
            };
            if structure_size(files, &spawn).is_some() {
                taken.push(footprint(files, &spawn));
            }
            map.spawns.add(id, spawn);
        }
    }
}
