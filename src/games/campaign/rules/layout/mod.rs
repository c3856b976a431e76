//! Lays each zone out from its skeleton and the seed.
//!
//! A zone is always connected, by construction: each area shares a doorway with the one before it, and
//! every obstacle has a lane all round it, so none can touch another or a wall. Only an area's own `walls`,
//! `water` and `cuts` can close a way.

mod outline;
mod walls;

use bevy::math::{Rect, Vec2};

use super::{AreaId, Enemies, Extent, LootTable, Pack, Site, SiteKind, StoryCondition, ZoneId, Zones};
use crate::{
    data::{Checker, Count, Place, Ref, files::Name},
    sim::{Definitions, Dice},
};

// Lengths are in metres.
/// The clear ground around each obstacle.
const LANE: f32 = 2.6;
const DOORWAY: f32 = 4.0;
/// The width and length of the passage to a side-den.
const NECK: Vec2 = Vec2::new(6.0, 5.0);
/// Packs keep this far from the ends of their area, so that a hero at a landmark alerts none.
const PACK_MARGIN: f32 = 13.0;
/// Half the gap that an exit leaves in the edge.
const GATE: f32 = 2.6;
/// The rough distance between two bends of the road.
const BEND: f32 = 16.0;
const LEAST_SIDE: f32 = 8.0;
/// The clear ground around a site or a fixed pack.
const SITE_ROOM: f32 = 1.5;
/// The clear ground around a fixed pack that has a leader.
const ARENA: f32 = 8.0;
const TRIES: usize = 60;

/// The generated layout of one zone.
#[derive(Default)]
pub struct ZoneLayout {
    pub bounds: Rect,
    /// The zone's floor: its areas and the passages to its dens.
    pub open: Vec<Rect>,
    /// Everything that blocks movement, including obstacles.
    pub walls: Vec<Rect>,
    /// Those of the `walls` that also stop sight and attacks.
    pub screens: Vec<Rect>,
    pub water: Vec<Rect>,
    pub edges: Vec<[Vec2; 2]>,
    pub road: Vec<Vec2>,
    pub fixtures: Vec<Fixture>,
}

/// An obstacle or a piece of decoration.
pub struct Fixture {
    pub model: Name,
    pub area: Rect,
}

impl ZoneLayout {
    /// The nearest point to `at` that lies a little inside the zone's edge.
    pub fn nearest_open(&self, at: Vec2) -> Vec2 {
        let inside = |open: &Rect| {
            let inset = open.half_size().min(Vec2::ONE);
            if open.contains(at) { at } else { at.max(open.min + inset).min(open.max - inset) }
        };
        let nearest = self.open.iter().map(inside);
        nearest.min_by(|a, b| a.distance_squared(at).total_cmp(&b.distance_squared(at))).unwrap_or(at)
    }

    /// The same, but also out of every wall and obstacle.
    pub fn nearest_clear(&self, at: Vec2) -> Vec2 {
        const FARTHEST: u8 = 20;
        let at = self.nearest_open(at);
        let is_clear = |&at: &Vec2| self.bounds.contains(at) && !self.walls.iter().any(|wall| wall.contains(at));
        let around = |metres: u8| [Vec2::Y, Vec2::NEG_Y, Vec2::X, Vec2::NEG_X].map(|way| at + way * f32::from(metres));
        (0..=FARTHEST).flat_map(around).find(is_clear).unwrap_or(at)
    }
}

pub(super) fn lay_out(
    check: &mut Checker,
    zones: &mut Zones,
    enemies: &Enemies,
    shared: &Definitions,
    seed: u64,
) -> Vec<ZoneLayout> {
    let ids = zones.zones.ids();
    let layout = |zone: ZoneId| {
        let key = zones.zones.key(zone).clone();
        let areas: Vec<_> = zones.areas.ids_where(|area| *area.zone == zone).collect();
        let (layout, taken, necks, cuts, low) = Default::default();
        let mut plan = Plan { check, zones, enemies, dice: Dice::new(seed, &key), layout, taken, necks, cuts, low };
        if areas.is_empty() {
            plan.check.complain(&format!("zones.{key}"), "no area is in this zone");
        }
        plan.skeleton(&areas);
        for &area in areas.iter() {
            plan.attach_den(area);
        }
        if plan.check.has_no_errors() {
            plan.taken.extend(shared.pads.iter().map(|pad| pad.area));
            for &area in areas.iter() {
                plan.furnish(area);
            }
        }
        plan.finish()
    };
    ids.map(layout).collect()
}

struct Plan<'a> {
    check: &'a mut Checker,
    zones: &'a mut Zones,
    enemies: &'a Enemies,
    dice: Dice,
    layout: ZoneLayout,
    /// Ground that no obstacle may come near.
    taken: Vec<Rect>,
    /// The passages that join the dens to their areas.
    necks: Vec<Rect>,
    /// What is to be taken out of the open ground. Each is among the walls already.
    cuts: Vec<Rect>,
    /// The walls that can be seen over.
    low: Vec<Rect>,
}

fn rects(corners: &[(Place, Place)]) -> Vec<Rect> {
    corners.iter().map(|(min, max)| Rect::from_corners(min.get(), max.get())).collect()
}

fn square(at: Vec2, half_side: f32) -> Rect {
    Rect::from_center_half_size(at, Vec2::splat(half_side))
}

fn overlap(a: Rect, b: Rect) -> bool {
    !a.intersect(b).is_empty()
}

impl Plan<'_> {
    fn complain(&mut self, area: AreaId, cause: &str) {
        self.check.complain(&format!("areas.{}.extent", self.zones.areas.key(area)), cause);
    }

    /// Lays out the fixed areas, and a road that winds from each doorway to the next.
    fn skeleton(&mut self, areas: &[AreaId]) {
        let mut last = None;
        for &id in areas {
            let area = self.zones.areas.get_mut(id);
            let Extent::Fixed { min, max } = area.extent else { continue };
            area.rect = Rect { min: min.get(), max: max.get() };
            let rect = area.rect;
            let has_road_to_middle = area.road.is_empty() && (area.landmark || last.is_none());
            if rect.size().min_element() < LEAST_SIDE {
                return self.complain(id, &format!("`max` must lie at least {LEAST_SIDE} m beyond `min` on both axes"));
            }
            if let Some(before) = last {
                let Some(doorway) = walls::doorway(self.zones.areas[before].rect, rect, DOORWAY) else {
                    return self
                        .complain(id, &format!("must share at least {DOORWAY} m of edge with the area before it"));
                };
                self.wind_to(doorway.center(), before);
            }
            if has_road_to_middle {
                self.layout.road.push(rect.center());
            }
            self.layout.open.push(rect);
            last = Some(id);
        }
        let legs = self.layout.road.iter().zip(self.layout.road.iter().skip(1));
        let points = legs.flat_map(|(&from, &to)| (0..=8).map(move |step| from.lerp(to, step as f32 / 8.0)));
        self.taken.extend(points.map(|point| square(point, 0.1)));
    }

    fn wind_to(&mut self, goal: Vec2, through: AreaId) {
        let area = &self.zones.areas[through];
        let within = area.rect;
        let from = self.layout.road.last().copied().unwrap_or(goal);
        let bends = if area.landmark { 0 } else { (from.distance(goal) / BEND) as u32 };
        // The bends are rolled even where the area has its own, so that giving it a road does not move the dens.
        let rolled = (1..bends).map(|bend| {
            let along = from.lerp(goal, bend as f32 / bends as f32).x;
            let sway = within.half_size().y * 0.4;
            let across = within.center().y + self.dice.between(-sway, sway);
            Vec2::new(along, across)
        });
        let rolled: Vec<_> = rolled.collect();
        let own = area.road.iter().map(|point| point.get());
        self.layout.road.extend(if area.road.is_empty() { rolled } else { own.collect() });
        self.layout.road.push(goal);
    }

    /// If the area is a side-den, places it north or south of its parent and joins the two with a passage.
    fn attach_den(&mut self, id: AreaId) {
        let Extent::Den { off, size } = &self.zones.areas[id].extent else { return };
        let off = **off;
        let parent = self.zones.areas[off].rect;
        let water = rects(&self.zones.areas[off].water);
        let size = Vec2::new(size.0.get(), size.1.get()).max(Vec2::splat(LEAST_SIDE));
        if !self.layout.open.contains(&parent) {
            return self.complain(id, "`off` must name an area of the same zone, and not a den that is listed later");
        }
        let inset = (size.x / 2.0).min(parent.half_size().x);
        for _ in 0..10 * TRIES {
            let x = self.dice.between(parent.min.x + inset, parent.max.x - inset).round();
            let (edge, out) = if self.dice.chance(50) { (parent.min.y, -1.0) } else { (parent.max.y, 1.0) };
            let neck = Rect::new(x - NECK.x / 2.0, edge, x + NECK.x / 2.0, edge + out * NECK.y);
            let den =
                Rect::new(x - size.x / 2.0, edge + out * NECK.y, x + size.x / 2.0, edge + out * (NECK.y + size.y));
            let is_dry = water.iter().all(|&water| !overlap(water, self.passage(neck, off).inflate(LANE)));
            if is_dry
                && self
                    .layout
                    .open
                    .iter()
                    .all(|&other| !overlap(other, den.inflate(NECK.y - 1.0)) && !overlap(other, neck))
            {
                self.zones.areas.get_mut(id).rect = den;
                self.layout.open.extend([neck, den]);
                self.necks.push(neck);
                return self.taken.push(neck.inflate(1.0));
            }
        }
        self.complain(id, "there is no room for this den beside its area");
    }

    /// Fills an area with its walls, sites, obstacles, decoration, packs and rewards.
    fn furnish(&mut self, id: AreaId) {
        let rect = self.zones.areas[id].rect;
        let water = rects(&self.zones.areas[id].water);
        self.layout.walls.extend(rects(&self.zones.areas[id].walls).iter().chain(&water));
        self.low.extend(&water);
        self.layout.water.extend(water);
        self.cut(id);
        self.place_fixed(id);
        self.fray(id);
        for blocks in [true, false] {
            let area = &self.zones.areas[id];
            let props = if blocks { &area.obstacles } else { &area.decoration }.iter();
            let props = props.map(|prop| {
                (prop.model.clone(), Vec2::new(prop.size.0.get(), prop.size.1.get()), prop.count.get(), prop.tall)
            });
            let props: Vec<_> = props.collect();
            // Place one of each kind per round, so that the last kind is not the one that finds no room.
            for round in 0..props.iter().map(|prop| prop.2).max().unwrap_or(0) {
                for (model, size, _, is_tall) in props.iter().filter(|prop| round < prop.2) {
                    let placed = self.place_fixture(rect, model, *size, blocks);
                    self.low.extend(placed.filter(|_| !is_tall));
                }
            }
        }
        for site in self.zones.sites.ids_where(|site| *site.area == id && site.at.is_none()).collect::<Vec<_>>() {
            self.zones.sites.get_mut(site).spot = self.free_spot(rect);
        }
        for pack in self.zones.packs.ids_where(|pack| *pack.area == id && pack.at.is_none()).collect::<Vec<_>>() {
            self.zones.packs.get_mut(pack).spot = self.free_spot(rect);
        }
        self.scatter_packs(id);
        self.scatter_rewards(id);
    }

    fn place_fixed(&mut self, id: AreaId) {
        let rect = self.zones.areas[id].rect;
        let mut place = |table: &str, key: &Name, at: Vec2, room| {
            let spot = rect.center() + at;
            if !rect.contains(spot) || self.layout.walls.iter().any(|wall| wall.contains(spot)) {
                self.check.complain(
                    &format!("{table}.{key}.at"),
                    "is outside its area, or inside a wall; it counts from the area's middle",
                );
            }
            self.taken.push(square(spot, room));
            spot
        };
        for site in self.zones.sites.ids() {
            if let Some(at) = self.zones.sites[site].at.filter(|_| *self.zones.sites[site].area == id) {
                self.zones.sites.get_mut(site).spot = place("sites", self.zones.sites.key(site), at.get(), SITE_ROOM);
            }
        }
        for pack in self.zones.packs.ids() {
            if let Some(at) = self.zones.packs[pack].at.filter(|_| *self.zones.packs[pack].area == id) {
                let room = if self.zones.packs[pack].leader.is_some() { ARENA } else { SITE_ROOM };
                self.zones.packs.get_mut(pack).spot = place("packs", self.zones.packs.key(pack), at.get(), room);
            }
        }
    }

    /// Places one obstacle or decoration at random, or leaves it out if there is no room.
    fn place_fixture(&mut self, within: Rect, model: &Name, size: Vec2, blocks: bool) -> Option<Rect> {
        let gap = if blocks { LANE } else { 0.5 };
        let centres = Rect { min: within.min + size / 2.0 + gap, max: within.max - size / 2.0 - gap };
        for _ in 0..TRIES * usize::from(!centres.is_empty()) {
            let area = Rect::from_center_size(self.dice.point_in(centres), size);
            let others = self
                .taken
                .iter()
                .chain(&self.layout.walls)
                .copied()
                .chain(self.layout.fixtures.iter().map(|other| other.area));
            if others.into_iter().all(|other| !overlap(other, area.inflate(gap))) {
                self.layout.walls.extend(blocks.then_some(area));
                self.layout.fixtures.push(Fixture { model: model.clone(), area });
                return Some(area);
            }
        }
        None
    }

    fn free_spot(&mut self, within: Rect) -> Vec2 {
        let inner = within.inflate(-SITE_ROOM.min(within.half_size().min_element()));
        let spots = (0..TRIES).map(|_| self.dice.point_in(inner));
        let is_free =
            |&spot: &Vec2| self.layout.walls.iter().chain(&self.taken).all(|&other| !overlap(other, square(spot, 1.2)));
        let on_road = || {
            self.layout
                .road
                .iter()
                .copied()
                .min_by(|a, b| a.distance(within.center()).total_cmp(&b.distance(within.center())))
        };
        let spot = spots.into_iter().find(is_free).or_else(on_road).unwrap_or(within.center());
        self.taken.push(square(spot, 0.6));
        spot
    }

    /// Places one pack in each slice of the area's length, so that there is never a long empty walk.
    fn scatter_packs(&mut self, id: AreaId) {
        let area = &self.zones.areas[id];
        let Some(packs) = &area.packs else { return };
        let rect = area.rect;
        let count = packs.count.get();
        let pool = *packs.pool;
        let density = packs.density.get();
        let wanders = packs.wanders;
        let calm = PACK_MARGIN.min(rect.width() / 4.0);
        for index in 0..count {
            let x = |index: u32| rect.min.x + calm + (rect.width() - 2.0 * calm) * index as f32 / count as f32;
            // Packs alternate sides, or two would be alerted together.
            let middle = rect.center().y;
            let side = rect.half_size().y * if index % 2 == 0 { 1.0 } else { -1.0 };
            let spot = self.free_spot(Rect::new(x(index), middle + 0.2 * side, x(index + 1), middle + 0.9 * side));
            let pack = Pack {
                name: self.zones.areas[id].name.clone(),
                area: Ref::to(&self.zones.areas, id),
                at: None,
                pool: Ref::to(&self.enemies.pools, pool),
                density: Count::clamped(density),
                waves: Count::default(),
                leader: None,
                ambush: false,
                wanders,
                present_when: StoryCondition::default(),
                loot: LootTable::default(),
                spot,
            };
            let key = self.key_for(id, "pack", index);
            if !self.zones.packs.add(key.clone(), pack) {
                self.check.complain(&format!("packs.{key}"), "the seed's packs have ids of this form; choose another");
            }
        }
    }

    fn scatter_rewards(&mut self, id: AreaId) {
        let area = &self.zones.areas[id];
        let models = &self.zones.models;
        let rewards: [(_, _, _, _, fn() -> SiteKind); 3] = [
            ("Chest", area.chests.get(), Some(models.chest.clone()), Some(models.opened.clone()), || SiteKind::Chest),
            ("Cache", area.hidden.get(), Some(models.hidden.clone()), None, || SiteKind::Hidden),
            ("Gleaning", area.prizes.get(), None, None, || SiteKind::Prize),
        ];
        for (name, count, model, model_after, kind) in rewards {
            for index in 0..count {
                let site = Site {
                    name: name.into(),
                    area: Ref::to(&self.zones.areas, id),
                    at: None,
                    turn: Count::default(),
                    model: model.clone(),
                    model_after: model_after.clone(),
                    kind: kind(),
                    blocks: None,
                    present_when: StoryCondition::default(),
                    loot: LootTable::default(),
                    spot: self.free_spot(self.zones.areas[id].rect),
                };
                let key = self.key_for(id, name, index);
                if !self.zones.sites.add(key.clone(), site) {
                    self.check
                        .complain(&format!("sites.{key}"), "the seed's sites have ids of this form; choose another");
                }
            }
        }
    }

    /// The id of a generated pack or site. It is the same on every seed, so that scripts and saves can name it.
    fn key_for(&self, area: AreaId, what: &str, index: u32) -> Name {
        format!("{}_{what}_{}", self.zones.areas.key(area), index + 1).into()
    }

    fn finish(mut self) -> ZoneLayout {
        self.layout.bounds = self.layout.open.iter().copied().reduce(|all, next| all.union(next)).unwrap_or_default();
        self.layout.walls.extend(walls::around(self.layout.bounds, &self.layout.open));
        self.layout.screens = self.layout.walls.iter().copied().filter(|wall| !self.low.contains(wall)).collect();
        self.layout.open = self.layout.open.iter().flat_map(|&open| walls::without(open, &self.cuts)).collect();
        let exits = self.zones.sites.iter().filter(|(_, site)| matches!(site.kind, SiteKind::Exit { .. }));
        let gates: Vec<_> = exits.map(|(_, site)| square(site.spot, GATE)).collect();
        self.layout.edges = walls::edges(&self.layout.open, &gates, 0.35);
        self.layout
    }
}
