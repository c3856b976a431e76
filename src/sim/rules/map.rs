//! The map's bounds, Building pads, zones and spawn points, and their validation.

use std::collections::HashMap;

use bevy::math::{IVec2, Rect, Vec2};

use super::{groups, obstacles};
use crate::{
    data::{Checker, Id, MAX_COORDINATE, MAX_DEFINITIONS, Name, Place, Table, nouns, within},
    sim::{Files, UnitKindId, mechanics::movement::navigation::LANE_CLEARANCE},
};

pub(super) const MAX_UNITS: usize = 50_000;
/// The longest side of a map, in metres.
const MAX_MAP_SIDE: f32 = 1000.0;
/// The side of the square that holds all pads, in metres. This limits the size of the navigation mesh, which is one
/// tile over all the pads.
pub(super) const MAX_PAD_SPREAD: f32 = 200.0;

pub type SpawnId = Id<Spawn>;
pub type ZoneId = Id<Zone>;
pub type PadId = Id<Pad>;

nouns!(Spawn => "unit", Zone => "zone");

/// The square that a Building fills.
pub struct Pad {
    pub area: Rect,
}

pub struct Zone {
    pub name: String,
    pub at: Vec2,
    pub radius: f32,
}

impl Zone {
    pub fn contains(&self, point: Vec2) -> bool {
        within(self.at, point, self.radius)
    }
}

/// What `map.ron` lays out.
pub(super) struct MapLayout {
    pub(super) bounds: Rect,
    pub(super) pads: Vec<Pad>,
    pub(super) walls: Vec<Rect>,
    pub(super) zones: Table<Zone>,
    pub(super) spawns: Table<Spawn>,
}

/// One unit, and where it starts.
pub struct Spawn {
    pub name: String,
    pub kind: UnitKindId,
    pub zone: ZoneId,
    pub at: Vec2,
    /// A unit vector.
    pub facing: Vec2,
    /// The entry only sets an id aside, for a unit of its kind that appears later.
    pub in_reserve: bool,
}

/// The file format. A field's path is its tuning key, so a rename breaks scenarios and tunings.
pub mod raw {
    use indexmap::IndexMap;

    use crate::{
        data::{Count, Label, Named, Place, Ref, bounded, written},
        sim::UnitKind,
    };

    pub const MAX_GROUP: u32 = 1000;

    bounded! {
        PadSize: 1.0..=50.0, "metres";
        ZoneRadius: 1.0..=1000.0, "metres";
        /// Anticlockwise from south.
        Turn: -360.0..=360.0, "degrees";
    }

    written! {
        struct Layout {
            min: Place,
            max: Place,
            pad_size: PadSize,
            pads: Vec<Place>,
            zones: Named<Zone>,
            spawns: Named<Spawn>,
            #[serde(default)]
            reserves: IndexMap<Ref<UnitKind>, Count<1, 200>>,
            #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
            groups: Named<Group>,
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            walls: Vec<(Place, Place)>,
        }

        struct Group {
            kind: Ref<UnitKind>,
            count: Count<1, MAX_GROUP>,
            zone: Ref<super::Zone>,
        }

        struct Zone {
            name: Label,
            at: Place,
            radius: ZoneRadius,
        }

        struct Spawn {
            name: Label,
            kind: Ref<UnitKind>,
            zone: Ref<super::Zone>,
            at: Place,
            #[serde(default)]
            turn: Turn,
        }
    }
}

pub(super) fn resolve(check: &mut Checker, files: &Files) -> MapLayout {
    let map = &files.map.map;
    let radius = files.units.combat.body_radius.get();
    check.under("map", |check| {
        let mut bounds = Rect { min: corner(check, "min", map.min), max: corner(check, "max", map.max) };
        if bounds.size().min_element() < 10.0 || bounds.size().max_element() > MAX_MAP_SIDE {
            check.complain("max", format!("must lie from 10 to {MAX_MAP_SIDE} m beyond `min` on both axes"));
            bounds = Rect::from_center_half_size(Vec2::ZERO, Vec2::splat(MAX_COORDINATE));
        }
        let pads = pads(check, files, bounds, 2.0 * radius + LANE_CLEARANCE);
        let zones = check.table("zones", &map.zones, |check, zone| Zone {
            name: zone.name.get(),
            at: point_on(check, "at", zone.at, bounds),
            radius: zone.radius.get(),
        });
        let walls = obstacles::walls(check, files, bounds, &pads);
        let spawns = check.long_table("spawns", &map.spawns, MAX_UNITS, |check, spawn| Spawn {
            name: spawn.name.get(),
            kind: *spawn.kind,
            zone: *spawn.zone,
            at: point_on(check, "at", spawn.at, bounds.inflate(-radius)),
            facing: libm::sincosf(spawn.turn.get().to_radians()).into(),
            in_reserve: false,
        });
        keep_apart(check, &spawns, 2.0 * radius);
        keep_in_zones(check, files);
        let mut layout = MapLayout { bounds, pads, walls, zones, spawns };
        obstacles::keep_spawns_clear(check, files, &layout);
        groups::add(check, files, &mut layout);
        obstacles::keep_within_one_mesh(check, files, &layout);
        add_reserves(check, files, bounds.min, &mut layout.spawns);
        layout
    })
}

/// Sets aside the ids `<kind>_1`, `<kind>_2` and so on, for each kind whose number on the map is capped.
fn add_reserves(check: &mut Checker, files: &Files, at: Vec2, spawns: &mut Table<Spawn>) {
    for (kind, count) in &files.map.map.reserves {
        let key = kind.name();
        for number in 1..=count.get() {
            let name = files.units.units[key].name.get();
            let spawn = Spawn { name, kind: **kind, zone: Id::new(0), at, facing: Vec2::Y, in_reserve: true };
            if !spawns.add(format!("{key}_{number}").into(), spawn) {
                check.complain(&format!("reserves.{key}"), format!("a unit already has the id \"{key}_{number}\""));
            }
        }
    }
}

/// For each kind, the number after which the names of its new units begin, so that they go on from the map's. `units`
/// are the map's ids, each with the index of its kind.
pub(super) fn numbers_taken<'a>(files: &Files, units: impl Iterator<Item = (&'a Name, usize)>) -> Vec<u32> {
    let kinds = &files.units.units;
    let mut counts = vec![0; kinds.len()];
    let mut highest = vec![0; kinds.len()];
    for (id, kind) in units {
        counts[kind] += 1;
        if let Some((kind, number)) = id.rsplit_once('_')
            && let (Some(kind), Ok(number)) = (kinds.get_index_of(kind), number.parse::<u16>())
        {
            highest[kind] = highest[kind].max(number.into());
        }
    }
    counts.into_iter().zip(highest).map(|(count, highest)| u32::max(count, highest)).collect()
}

fn corner(check: &mut Checker, field: &str, place: Place) -> Vec2 {
    point_on(check, field, place, Rect::from_center_half_size(Vec2::ZERO, Vec2::splat(MAX_COORDINATE)))
}

fn point_on(check: &mut Checker, field: &str, place: Place, ground: Rect) -> Vec2 {
    let at = place.get();
    if !ground.contains(at) {
        let Rect { min, max } = ground;
        let room = format!("x from {} to {}, and z from {} to {}", min.x, max.x, min.y, max.y);
        check.complain(field, format!("({:?}, {:?}) is off the map, which has room for it at {room}", at.x, at.y));
    }
    at
}

/// Requires a gap of `lane` metres around every pad, so that no choice of Buildings can block a route (GFR-002).
fn pads(check: &mut Checker, files: &Files, bounds: Rect, lane: f32) -> Vec<Pad> {
    let map = &files.map.map;
    let size = map.pad_size.get();
    if !check.at_most("pads", map.pads.len(), MAX_DEFINITIONS) {
        return Vec::new();
    }
    let buildings = files.economy.buildings.len();
    if map.pads.len() < buildings {
        check.complain("pads", format!("there are {} pads for {buildings} Buildings; add more", map.pads.len()));
    }
    let mut earlier: Vec<Vec2> = Vec::new();
    check.list("pads", &map.pads, |check, &at| {
        let at = point_on(check, "", at, bounds.inflate(-size / 2.0 - lane));
        if let Some(other) = earlier.iter().position(|&other| (other - at).abs().max_element() < size + lane) {
            check.complain("", format!("overlaps pad {}, or leaves less than a {lane} m lane between them", other + 1));
        }
        if let Some(other) = earlier.iter().position(|&other| (other - at).abs().max_element() > MAX_PAD_SPREAD) {
            check.complain(
                "",
                format!("is too far from pad {}; all pads must fit in a square of {MAX_PAD_SPREAD} m", other + 1),
            );
        }
        earlier.push(at);
        Pad { area: Rect::from_center_size(at, Vec2::splat(size)) }
    })
}

/// A fleeing unit never steps outside its zone, so one that spawned outside could not flee at all.
fn keep_in_zones(check: &mut Checker, files: &Files) {
    let map = &files.map.map;
    for (id, spawn) in &map.spawns {
        let zone = &map.zones[spawn.zone.name()];
        if files.units.units[spawn.kind.name()].flee.is_some()
            && !within(spawn.at.get(), zone.at.get(), zone.radius.get())
        {
            check.complain(
                &format!("spawns.{id}.at"),
                format!("a unit that flees must start inside its zone, \"{}\"", spawn.zone.name()),
            );
        }
    }
}

fn keep_apart(check: &mut Checker, spawns: &Table<Spawn>, diameter: f32) {
    let mut cells: HashMap<IVec2, Vec<_>> = HashMap::new();
    for (unit, spawn) in spawns.iter().filter(|(_, spawn)| spawn.at.abs().cmple(Vec2::splat(MAX_COORDINATE)).all()) {
        let cell = (spawn.at / diameter).floor().as_ivec2();
        let around = (-1..=1).flat_map(|x| (-1..=1).map(move |z| cell + IVec2::new(x, z)));
        let mut neighbours = around.filter_map(|cell| cells.get(&cell)).flatten().copied();
        match neighbours.find(|&other| spawns[other].at.distance(spawn.at) < diameter) {
            Some(other) => check.complain(
                &format!("spawns.{}.at", spawns.key(unit)),
                format!("overlaps \"{}\"; bodies need {diameter} m between their centres", spawns.key(other)),
            ),
            None => cells.entry(cell).or_default().push(unit),
        }
    }
}
