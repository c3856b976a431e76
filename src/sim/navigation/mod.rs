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
        let mut path = self.mesh.path(from, to);
        path.iter_mut().for_each(|point| *point = self.clamp(*point));
        path.push(to);
        // The mesh's path follows its triangles, and can be far longer than it need be.
        let mut corners = Vec::new();
        let (mut here, mut rest) = (from, path.as_slice());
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
