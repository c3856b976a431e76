//! Walkable ground, and pathfinding around Buildings and walls.

mod mesh;
mod sightlines;

use std::sync::OnceLock;

use bevy::{
    ecs::prelude::*,
    math::{Rect, Vec2},
};

pub(in crate::sim) use self::mesh::MeshCache;
use self::{mesh::NavMesh, sightlines::Sightlines};
use crate::sim::Game;

/// The clearance that a path keeps from an obstacle's corner, in metres.
const CORNER_CLEARANCE: f32 = 0.4;

/// The width that a gap needs beyond one body, in metres, for the navigation mesh to route through it.
pub const LANE_CLEARANCE: f32 = 2.0;

/// Where a unit's centre may be: the map shrunk by the body radius, less each obstacle grown by that radius.
#[derive(Resource)]
pub struct Ground {
    bounds: Rect,
    obstacles: Vec<Rect>,
    /// What stops sight and attacks, on ground that a game has laid out itself.
    screens: Vec<Rect>,
    /// Free pads that the mesh treats as built on.
    vacant: Vec<Rect>,
    pathfinder: Pathfinder,
    /// Asked when the mesh gives no open path, as it sometimes does among many obstacles. Made on first use.
    second_opinion: Option<OnceLock<Sightlines>>,
}

enum Pathfinder {
    Mesh(NavMesh),
    /// Made on first use.
    Sightlines(OnceLock<Sightlines>),
}

impl Ground {
    fn of(game: Game) -> Self {
        let rules = game.rules;
        let grown = |area: Rect| area.inflate(rules.combat.body_radius);
        let bounds = rules.bounds.inflate(-rules.combat.body_radius);
        let buildings = game.buildings().map(|building| grown(building.area));
        let structures = game.units().filter(|unit| unit.is_alive() && unit.id.spawn().is_some());
        let structures = structures.filter_map(|unit| Some(rules.kind_of(unit.id).structure?.area(unit.at)));
        let fixed: Vec<_> = rules.walls.areas().iter().copied().chain(structures).map(grown).collect();
        let obstacles: Vec<_> = buildings.chain(fixed.iter().copied()).collect();
        let second_opinion = rules.corrections.frees_stuck_units().then(OnceLock::new);
        if fixed.is_empty() {
            let pathfinder = Pathfinder::Mesh(rules.meshes.around(obstacles.clone(), None));
            return Self { bounds, obstacles, screens: Vec::new(), vacant: Vec::new(), pathfinder, second_opinion };
        }

        // A mesh that spans the walls is slow to bake. So a free pad with room all round it counts as built on, and
        // placing a Building there needs no new mesh.
        let mut in_mesh = fixed.clone();
        let mut vacant = Vec::new();
        for area in rules.pads.iter().map(|pad| grown(pad.area)) {
            if obstacles.contains(&area) {
                in_mesh.push(area);
            } else if fixed.iter().all(|other| other.intersect(area.inflate(LANE_CLEARANCE)).is_empty()) {
                in_mesh.push(area);
                vacant.push(area);
            }
        }
        Self {
            bounds,
            obstacles,
            screens: Vec::new(),
            vacant,
            pathfinder: Pathfinder::Mesh(rules.meshes.around(in_mesh, Some(bounds))),
            second_opinion,
        }
    }

    pub(in crate::sim) fn walled(
        map: Rect,
        walls: impl Iterator<Item = Rect>,
        screens: Vec<Rect>,
        body_radius: f32,
    ) -> Self {
        let obstacles = walls.map(|wall| wall.inflate(body_radius)).collect();
        let pathfinder = Pathfinder::Sightlines(OnceLock::new());
        Self {
            bounds: map.inflate(-body_radius),
            obstacles,
            screens,
            vacant: Vec::new(),
            pathfinder,
            second_opinion: None,
        }
    }

    pub(in crate::sim) fn is_navmesh_ready(&self) -> bool {
        match &self.pathfinder {
            Pathfinder::Mesh(mesh) => mesh.is_baked(),
            Pathfinder::Sightlines(_) => true,
        }
    }

    pub fn is_walkable(&self, at: Vec2) -> bool {
        self.bounds.contains(at) && !self.obstacles.iter().any(|obstacle| obstacle.contains(at))
    }

    /// The nearest point to `at` that is on the map.
    pub(in crate::sim) fn clamp(&self, at: Vec2) -> Vec2 {
        at.clamp(self.bounds.min, self.bounds.max)
    }

    /// Whether no Building or wall lies between two points.
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        self.in_the_way(from, to).next().is_none()
    }

    pub fn is_in_sight(&self, from: Vec2, to: Vec2) -> bool {
        !self.screens.iter().any(|&screen| crosses(screen, from, to))
    }

    /// The farthest point on the way to `to` that can be seen from `from`.
    pub fn last_in_sight(&self, from: Vec2, to: Vec2) -> Vec2 {
        const TRIES: u8 = 32;
        let nearer = (1..TRIES).rev().map(|step| from.lerp(to, f32::from(step) / f32::from(TRIES)));
        [to].into_iter().chain(nearer).find(|&at| self.is_in_sight(from, at)).unwrap_or(from)
    }

    /// The waypoints of a path between two walkable points, without its start and end.
    pub(in crate::sim) fn corners(&self, from: Vec2, to: Vec2) -> Vec<Vec2> {
        /// For how many of the obstacles on the straight line a path via each corner is tried.
        const TRIED: usize = 2;
        let mesh = match &self.pathfinder {
            Pathfinder::Mesh(mesh) => mesh,
            Pathfinder::Sightlines(graph) => return graph.get_or_init(|| Sightlines::of(self)).corners(self, from, to),
        };

        let cost = |corners: &[Vec2]| {
            if self.is_open_path(from, corners, to) { length(from, corners, to) } else { f32::INFINITY }
        };
        let mut best = self.shorten(from, &self.waypoints(mesh, from, to));
        if let Some(graph) = self.second_opinion.as_ref().filter(|_| cost(&best).is_infinite()) {
            match graph.get_or_init(|| Sightlines::of(self)).corners(self, from, to) {
                way if way.is_empty() => return best,
                way => best = way,
            }
        }
        // The mesh measures a path through the middles of its triangles, and so often takes the longer side of a
        // Building. So also try a path via each corner, if that might be shorter.
        for via in self.in_the_way(from, to).take(TRIED).flat_map(corner_waypoints).filter(|&via| self.is_walkable(via))
        {
            if length(from, &[via], to) + CORNER_CLEARANCE < cost(&best) {
                let way =
                    self.shorten(from, &[self.waypoints(mesh, from, via), self.waypoints(mesh, via, to)].concat());
                if cost(&way) < cost(&best) {
                    best = way;
                }
            }
        }
        best
    }

    /// A far cheaper [`Self::corners`] for the common case: if the shortest path around the first obstacle meets no
    /// other, it is the best. Otherwise `None`.
    pub(in crate::sim) fn path_around_one(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        let obstacle = self.in_the_way(from, to).next()?;
        let corners = corner_waypoints(obstacle);
        let ways = (0..4).flat_map(|first| [0, 1, 3].map(|turn| [corners[first], corners[(first + turn) % 4]]));
        let best = ways
            .filter(|&[first, last]| !crosses(obstacle, from, first) && !crosses(obstacle, last, to))
            .min_by(|a, b| length(from, a, to).total_cmp(&length(from, b, to)))?;
        let mut corners = best.to_vec();
        corners.dedup();
        corners.retain(|&corner| corner != from);
        (corners.iter().all(|&corner| self.is_walkable(corner)) && self.is_open_path(from, &corners, to))
            .then_some(corners)
    }

    fn in_the_way(&self, from: Vec2, to: Vec2) -> impl Iterator<Item = Rect> {
        self.obstacles.iter().copied().filter(move |&obstacle| crosses(obstacle, from, to))
    }

    fn is_open_path(&self, from: Vec2, corners: &[Vec2], to: Vec2) -> bool {
        legs(from, corners, to).all(|(a, b)| self.is_clear(a, b))
    }

    /// The waypoints from `from` to `to`, ending with `to`.
    fn waypoints(&self, mesh: &NavMesh, from: Vec2, to: Vec2) -> Vec<Vec2> {
        let path =
            if self.is_clear(from, to) { Vec::new() } else { mesh.path(self.onto_mesh(from), self.onto_mesh(to)) };
        path.into_iter().map(|point| self.clamp(point)).chain([to]).collect()
    }

    /// `point`, or if it is on a vacant pad, the nearest point on that pad's edge.
    fn onto_mesh(&self, point: Vec2) -> Vec2 {
        let Some(Rect { min, max }) = self.vacant.iter().find(|pad| pad.contains(point)) else { return point };
        let edges = [point.with_x(min.x), point.with_x(max.x), point.with_y(min.y), point.with_y(max.y)];
        edges.into_iter().min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(point)
    }

    /// `None` if there is no path between two walkable points.
    pub(super) fn path_length(&self, from: Vec2, to: Vec2) -> Option<f32> {
        let corners = self.corners(from, to);
        self.is_open_path(from, &corners, to).then(|| length(from, &corners, to))
    }

    /// Drops each point of `path` that line of sight lets a unit skip, and the last point.
    fn shorten(&self, from: Vec2, path: &[Vec2]) -> Vec<Vec2> {
        let mut corners = Vec::new();
        let mut here = from;
        let mut rest = path;
        loop {
            let farthest = rest.iter().rposition(|&point| self.is_clear(here, point)).unwrap_or(0);
            here = rest[farthest];
            rest = &rest[farthest + 1..];
            if rest.is_empty() {
                return corners;
            }
            corners.push(here);
        }
    }
}

/// Makes the walkable ground and its navigation mesh anew, around the Buildings and structures that stand.
pub(in crate::sim) fn rebuild_ground(world: &mut World) {
    let ground = Ground::of(Game::of(world));
    world.insert_resource(ground);
}

/// A waypoint just outside each corner of `obstacle`, in order around it.
fn corner_waypoints(obstacle: Rect) -> [Vec2; 4] {
    let Rect { min, max } = obstacle.inflate(CORNER_CLEARANCE);
    [min, min.with_x(max.x), max, max.with_x(min.x)]
}

fn legs(from: Vec2, corners: &[Vec2], to: Vec2) -> impl Iterator<Item = (Vec2, Vec2)> {
    [from].into_iter().chain(corners.iter().copied()).zip(corners.iter().copied().chain([to]))
}

fn length(from: Vec2, corners: &[Vec2], to: Vec2) -> f32 {
    legs(from, corners, to).map(|(a, b)| a.distance(b)).sum()
}

/// Whether a segment passes through the inside of `area`: no axis separates them.
fn crosses(area: Rect, from: Vec2, to: Vec2) -> bool {
    if from.max(to).cmple(area.min).any() || from.min(to).cmpge(area.max).any() {
        return false;
    }
    let across = (to - from).perp();
    (area.center() - from).dot(across).abs() < area.half_size().dot(across.abs())
}
