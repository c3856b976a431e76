//! The map's bounds, Building pads, zones and spawn points, and their validation.

use std::collections::HashMap;

use bevy::math::{DVec2, IVec2, Rect, Vec2};

use crate::{
    data::{Checker, Id, MAX_COORDINATE, MAX_DEFINITIONS, Table},
    sim::{Files, UnitKindId},
};

const MAX_UNITS: usize = 50_000;
/// The most reserve units of one kind.
const MAX_RESERVE: u64 = 200;
/// Metres.
const MAX_MAP_SIDE: f32 = 1000.0;
/// Metres. This limits the size of the navigation mesh, which is one tile over all the pads.
const MAX_PAD_SPREAD: f32 = 200.0;
/// The width that a gap between pads needs beyond one body, in metres, for the navigation mesh to route through it.
const LANE_CLEARANCE: f32 = 2.0;

pub type UnitId = Id<Spawn>;
pub type ZoneId = Id<Zone>;
pub type PadId = Id<Pad>;

/// The square that a Building fills.
pub struct Pad {
    pub area: Rect,
}

pub struct Zone {
    pub name: String,
    pub at: Vec2,
    pub radius: f32,
}

/// One unit, and where it starts.
pub struct Spawn {
    pub name: String,
    pub kind: UnitKindId,
    pub zone: ZoneId,
    pub at: Vec2,
    /// A unit vector.
    pub facing: Vec2,
    /// The unit starts off the map, until a game's own rules spawn it with `SimCommands::spawn_reserve`.
    pub in_reserve: bool,
}

/// The file format, before validation. A field's path is its tuning key, so a rename breaks scenarios and tunings.
pub mod raw {
    use crate::data::{
        Named,
        files::{Name, Whole},
        written,
    };

    pub type Point = (f64, f64);

    written! {
        struct Layout {
            min: Point,
            max: Point,
            pad_size: f64,
            pads: Vec<Point>,
            zones: Named<Zone>,
            spawns: Named<Spawn>,
            #[serde(default)]
            reserves: Named<Whole>,
        }

        struct Zone {
            name: String,
            at: Point,
            radius: f64,
        }

        struct Spawn {
            name: String,
            kind: Name,
            zone: Name,
            at: Point,
            #[serde(default)]
            turn: f64,
        }
    }
}

pub(super) fn resolve(check: &mut Checker, files: &Files) -> (Rect, Vec<Pad>, Table<Zone>, Table<Spawn>) {
    let map = &files.map.map;
    // A faulty radius is reported with the other combat values.
    let radius =
        Some(files.units.combat.body_radius as f32).filter(|radius| (0.1..=2.0).contains(radius)).unwrap_or(0.1);
    check.under("map", |check| {
        let mut bounds = Rect { min: point(check, "min", map.min), max: point(check, "max", map.max) };
        if bounds.size().min_element() < 10.0 || bounds.size().max_element() > MAX_MAP_SIDE {
            check.complain("max", format!("must lie from 10 to {MAX_MAP_SIDE} m beyond `min` on both axes"));
            bounds = Rect::from_center_half_size(Vec2::ZERO, Vec2::splat(MAX_COORDINATE));
        }
        let pads = pads(check, files, bounds, 2.0 * radius + LANE_CLEARANCE);
        let zones = check.table("zones", "zone", &map.zones, |check, zone| Zone {
            name: check.name("name", &zone.name),
            at: point_on(check, "at", zone.at, bounds),
            radius: check.number("radius", zone.radius, 1.0..=f64::from(MAX_MAP_SIDE)),
        });
        let mut spawns = check.long_table("spawns", "unit", &map.spawns, MAX_UNITS, |check, spawn| Spawn {
            name: check.name("name", &spawn.name),
            kind: check.id("kind", "unit kind", &files.units.units, &spawn.kind),
            zone: check.id("zone", "zone", &map.zones, &spawn.zone),
            at: point_on(check, "at", spawn.at, bounds.inflate(-radius)),
            facing: libm::sincosf(check.number("turn", spawn.turn, -360.0..=360.0).to_radians()).into(),
            in_reserve: false,
        });
        keep_apart(check, &spawns, 2.0 * radius);
        keep_in_zones(check, files);
        add_reserves(check, files, bounds.min, &mut spawns);
        (bounds, pads, zones, spawns)
    })
}

/// Adds the reserve units that the map asks for, with the ids `<kind>_1`, `<kind>_2` and so on.
fn add_reserves(check: &mut Checker, files: &Files, at: Vec2, spawns: &mut Table<Spawn>) {
    for (id, &count) in &files.map.map.reserves {
        let field = &format!("reserves.{id}");
        let kind = check.id(field, "unit kind", &files.units.units, id);
        let Some(name) = files.units.units.get(id).map(|kind| &kind.name) else { continue };
        for number in 1..=check.whole(field, count, 1..=MAX_RESERVE) {
            let spawn = Spawn { name: name.clone(), kind, zone: Id::new(0), at, facing: Vec2::Y, in_reserve: true };
            if !spawns.add(format!("{id}_{number}").into(), spawn) {
                check.complain(field, format!("a unit already has the id \"{id}_{number}\""));
            }
        }
    }
}

fn point(check: &mut Checker, field: &str, (x, z): raw::Point) -> Vec2 {
    let limit = f64::from(MAX_COORDINATE);
    check.under(field, |check| Vec2::new(check.number("x", x, -limit..=limit), check.number("z", z, -limit..=limit)))
}

fn point_on(check: &mut Checker, field: &str, (x, z): raw::Point, ground: Rect) -> Vec2 {
    let at = Vec2::new(x as f32, z as f32);
    if !ground.contains(at) {
        let Rect { min, max } = ground;
        let room = format!("x from {} to {}, and z from {} to {}", min.x, max.x, min.y, max.y);
        check.complain(field, format!("({x:?}, {z:?}) is off the map, which has room for it at {room}"));
    }
    at
}

/// Requires a gap of `lane` metres around every pad, so that no choice of Buildings can block a route (GFR-002).
fn pads(check: &mut Checker, files: &Files, bounds: Rect, lane: f32) -> Vec<Pad> {
    let map = &files.map.map;
    let size = check.number("pad_size", map.pad_size, 1.0..=50.0);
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
        let flees = files.units.units.get(&spawn.kind).is_some_and(|kind| kind.flee.is_some());
        if let Some(zone) = map.zones.get(&spawn.zone).filter(|_| flees)
            && DVec2::from(spawn.at).distance(zone.at.into()) > zone.radius
        {
            check.complain(
                &format!("spawns.{id}.at"),
                format!("a unit that flees must start inside its zone, \"{}\"", spawn.zone),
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
