//! Where a body may stand, and the way around Buildings.

mod mesh;

use bevy::{
    ecs::prelude::*,
    math::{Rect, Vec2},
};

use mesh::NavMesh;

/// The map as the centre of a body sees it: smaller by its radius, and each Building larger.
#[derive(Resource)]
pub(super) struct Ground {
    bounds: Rect,
    obstacles: Vec<Rect>,
    mesh: NavMesh,
}

impl Ground {
    pub(super) fn new(map: Rect, footprints: impl Iterator<Item = Rect>, body_radius: f32) -> Self {
        let obstacles: Vec<_> = footprints.map(|footprint| footprint.inflate(body_radius)).collect();
        Self { bounds: map.inflate(-body_radius), mesh: NavMesh::around(obstacles.clone()), obstacles }
    }

    pub(super) fn is_walkable(&self, at: Vec2) -> bool {
        self.bounds.contains(at) && !self.obstacles.iter().any(|obstacle| obstacle.contains(at))
    }

    /// The nearest point to `at` that is on the map.
    pub(super) fn clamp(&self, at: Vec2) -> Vec2 {
        at.clamp(self.bounds.min, self.bounds.max)
    }

    /// Whether no Building stands between two points.
    pub(super) fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        !self.obstacles.iter().any(|&obstacle| crosses(obstacle, from, to))
    }

    /// The corners on the way between two walkable points, without either end.
    pub(super) fn corners(&self, from: Vec2, to: Vec2) -> Vec<Vec2> {
        /// How many of the obstacles on the straight line are tried on every side.
        const TRIED: usize = 2;
        /// Metres.
        const BERTH: f32 = 0.4;

        // The mesh measures a way through the middles of its triangles, and so often takes the wrong
        // side of a Building. It is asked for the way by each corner too.
        let in_the_way = self.obstacles.iter().filter(|&&obstacle| crosses(obstacle, from, to)).take(TRIED);
        let sides = in_the_way
            .map(|obstacle| obstacle.inflate(BERTH))
            .flat_map(|Rect { min, max }| [min, min.with_x(max.x), max, max.with_x(min.x)]);
        let by_sides =
            sides.filter(|&via| self.is_walkable(via)).map(|via| [self.leg(from, via), self.leg(via, to)].concat());
        let ways = [self.leg(from, to)].into_iter().chain(by_sides).map(|path| self.shorten(from, &path));
        let cost = |corners: &Vec<Vec2>| {
            let legs = || [&from].into_iter().chain(corners).zip(corners.iter().chain([&to]));
            if legs().all(|(&a, &b)| self.is_clear(a, b)) {
                legs().map(|(a, b)| a.distance(*b)).sum()
            } else {
                f32::INFINITY
            }
        };
        ways.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or_default()
    }

    /// Points that lead to `to`, and end with it.
    fn leg(&self, from: Vec2, to: Vec2) -> Vec<Vec2> {
        let path = if self.is_clear(from, to) { Vec::new() } else { self.mesh.path(from, to) };
        path.into_iter().map(|point| self.clamp(point)).chain([to]).collect()
    }

    /// Skips every point of `path` that line of sight allows, and its last.
    fn shorten(&self, from: Vec2, path: &[Vec2]) -> Vec<Vec2> {
        let mut corners = Vec::new();
        let (mut here, mut rest) = (from, path);
        loop {
            let farthest = rest.iter().rposition(|&point| self.is_clear(here, point)).unwrap_or(0);
            (here, rest) = (rest[farthest], &rest[farthest + 1..]);
            if rest.is_empty() {
                return corners;
            }
            corners.push(here);
        }
    }
}

/// Whether a segment passes through the inside of `area`: no axis separates them.
fn crosses(area: Rect, from: Vec2, to: Vec2) -> bool {
    if from.max(to).cmple(area.min).any() || from.min(to).cmpge(area.max).any() {
        return false;
    }
    let across = (to - from).perp();
    (area.center() - from).dot(across).abs() < area.half_size().dot(across.abs())
}
