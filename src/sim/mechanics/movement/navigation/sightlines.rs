//! Pathfinding on a map that has walls all over it, where one navigation mesh tile would be far too large.
//!
//! A shortest path among rectangles turns only at their corners. So A* searches a visibility graph, which joins the
//! corners that have line of sight to each other.

use bevy::math::Vec2;
use petgraph::{algo::astar, graph::UnGraph};

use super::{Ground, corner_waypoints};

pub(super) struct Sightlines(UnGraph<Vec2, f32>);

impl Sightlines {
    pub(super) fn of(ground: &Ground) -> Self {
        let mut sightlines = Self(UnGraph::default());
        for corner in
            ground.obstacles.iter().copied().flat_map(corner_waypoints).filter(|&corner| ground.is_walkable(corner))
        {
            sightlines.join(ground, corner);
        }
        sightlines
    }

    fn join(&mut self, ground: &Ground, point: Vec2) -> petgraph::graph::NodeIndex {
        let seen: Vec<_> = self.0.node_indices().filter(|&other| ground.is_clear(point, self.0[other])).collect();
        let node = self.0.add_node(point);
        for other in seen {
            self.0.add_edge(node, other, point.distance(self.0[other]));
        }
        node
    }

    /// The waypoints between `from` and `to`, without those two. Empty if there is no path.
    pub(super) fn corners(&self, ground: &Ground, from: Vec2, to: Vec2) -> Vec<Vec2> {
        let mut all = Self(self.0.clone());
        let start = all.join(ground, from);
        let goal = all.join(ground, to);
        let way = astar(&all.0, start, |node| node == goal, |edge| *edge.weight(), |node| all.0[node].distance(to));
        let nodes = way.map(|(_, nodes)| nodes).unwrap_or_default();
        nodes.into_iter().filter(|&node| node != start && node != goal).map(|node| all.0[node]).collect()
    }
}
