//! Validation of the map's walls and structures.

use bevy::math::{Rect, Vec2};

use super::map::{MAX_PAD_SPREAD, MapLayout, Pad, Spawn};
use crate::{
    data::{Checker, MAX_DEFINITIONS},
    sim::Files,
};

/// The thinnest wall, in metres.
const MIN_THICKNESS: f32 = 0.1;

/// The walls, cut off at the map's edge.
pub(super) fn walls(check: &mut Checker, files: &Files, bounds: Rect, pads: &[Pad]) -> Vec<Rect> {
    let written = &files.map.map.walls;
    if !check.at_most("walls", written.len(), MAX_DEFINITIONS) {
        return Vec::new();
    }
    check.list("walls", written, |check, (a, b)| {
        let whole = Rect::from_corners(a.get(), b.get());
        let wall = whole.intersect(bounds);
        if whole.size().min_element() < MIN_THICKNESS - 0.001 {
            check.complain("", format!("is a rectangle by two opposite corners, at least {MIN_THICKNESS} m each way"));
        } else if wall.is_empty() {
            check.complain("", "is off the map");
        } else if let Some(pad) = pads.iter().position(|pad| !pad.area.intersect(wall).is_empty()) {
            check.complain("", format!("overlaps pad {}", pad + 1));
        }
        wall
    })
}

/// The ground that a unit takes up: a structure's square, or the square about a body.
pub(super) fn footprint(files: &Files, spawn: &Spawn) -> Rect {
    let size = structure_size(files, spawn).unwrap_or(2.0 * files.units.combat.body_radius.get());
    Rect::from_center_size(spawn.at, Vec2::splat(size))
}

pub(super) fn structure_size(files: &Files, spawn: &Spawn) -> Option<f32> {
    files.units.units[spawn.kind.index()].structure.as_ref().map(|structure| structure.size.get())
}

/// Whether two areas overlap or touch.
pub(super) fn meet(a: Rect, b: Rect) -> bool {
    a.min.cmple(b.max).all() && b.min.cmple(a.max).all()
}

/// No unit starts in a wall or a structure, and no structure on a pad. A structure may join a wall, as a gate does.
pub(super) fn keep_spawns_clear(check: &mut Checker, files: &Files, map: &MapLayout) {
    let structures: Vec<_> = map.spawns.ids_where(|spawn| structure_size(files, spawn).is_some()).collect();
    if !check.at_most("spawns", structures.len(), MAX_DEFINITIONS) {
        return;
    }
    for (id, spawn) in map.spawns.iter() {
        let area = footprint(files, spawn);
        let is_structure = structures.contains(&id);
        let clashes = |other: Rect| if is_structure { !other.intersect(area).is_empty() } else { meet(other, area) };
        let wall = map.walls.iter().position(|&wall| clashes(wall)).map(|index| format!("wall {}", index + 1));
        let pad = map.pads.iter().position(|pad| is_structure && clashes(pad.area));
        let structure = structures.iter().find(|&&other| other != id && clashes(footprint(files, &map.spawns[other])));
        let obstacle = wall
            .or(pad.map(|index| format!("pad {}", index + 1)))
            .or(structure.map(|&other| format!("the structure \"{}\"", map.spawns.key(other))));
        if let Some(obstacle) = obstacle {
            check.complain(&format!("spawns.{}.at", map.spawns.key(id)), format!("overlaps {obstacle}"));
        }
    }
}

/// The navigation mesh is one tile over all obstacles.
pub(super) fn keep_within_one_mesh(check: &mut Checker, files: &Files, map: &MapLayout) {
    let structures = map.spawns.iter().filter(|(_, spawn)| structure_size(files, spawn).is_some());
    let fixed: Vec<_> = structures.map(|(_, spawn)| footprint(files, spawn)).chain(map.walls.iter().copied()).collect();
    let pads = map.pads.iter().map(|pad| pad.area);
    let spread = pads.chain(fixed.iter().copied()).fold(Rect::EMPTY, |all, next| all.union(next)).size().max_element();
    if !fixed.is_empty() && spread > MAX_PAD_SPREAD {
        let cause = format!(
            "walls, structures and pads spread over {spread} m, and must fit in a square of {MAX_PAD_SPREAD} m"
        );
        check.complain(if map.walls.is_empty() { "spawns" } else { "walls" }, cause);
    }
}
