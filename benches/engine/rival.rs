//! The crossing, walked by `landmass` with its default options.

use std::{collections::HashMap, sync::Arc};

use bevy::math::{Rect, Vec2};
use landmass::{Agent, AgentId, AgentOptions, Archipelago, FromAgentRadius, Island, NavigationMesh, Transform, XY};
use testgame::internal::{data::TICKS_PER_SECOND, sim::Game};

use crate::crossing::Walkers;

const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

pub(crate) struct Landmass {
    archipelago: Archipelago<XY>,
    agents: Vec<AgentId>,
}

impl Landmass {
    /// Takes over a game whose units have their orders.
    pub(crate) fn from(game: Game) -> Self {
        let radius = game.rules.combat.body_radius;
        let towers: Vec<_> = game.buildings().map(|tower| tower.area.inflate(radius)).collect();
        let mesh = mesh_around(game.rules.bounds.inflate(-radius), &towers).validate().unwrap();
        let mut archipelago = Archipelago::new(AgentOptions::from_agent_radius(radius));
        archipelago.add_island(Island::new(Transform::default(), Arc::new(mesh), HashMap::new()));
        let agents = game.units().map(|unit| {
            let speed = game.rules.kind_of(unit.id).speed;
            let mut agent = Agent::create(unit.at, Vec2::ZERO, radius, speed, speed);
            agent.current_target = unit.intent.destination();
            archipelago.add_agent(agent)
        });
        Self { agents: agents.collect(), archipelago }
    }
}

impl Walkers for Landmass {
    fn tick(&mut self) {
        self.archipelago.update(TICK_SECONDS);
        for &id in &self.agents {
            let agent = self.archipelago.get_agent_mut(id).unwrap();
            agent.velocity = *agent.get_desired_velocity();
            agent.position += agent.velocity * TICK_SECONDS;
        }
    }

    fn places(&self) -> Vec<Vec2> {
        self.agents.iter().map(|&id| self.archipelago.get_agent(id).unwrap().position).collect()
    }
}

/// An exact mesh: the open rectangles between the lines of the towers' walls.
fn mesh_around(bounds: Rect, towers: &[Rect]) -> NavigationMesh<XY> {
    let [xs, ys] = [0, 1].map(|axis| {
        let mut lines: Vec<_> =
            towers.iter().chain([&bounds]).flat_map(|area| [area.min[axis], area.max[axis]]).collect();
        lines.sort_by(f32::total_cmp);
        lines.dedup();
        lines
    });
    let vertices: Vec<_> = ys.iter().flat_map(|&y| xs.iter().map(move |&x| Vec2::new(x, y))).collect();
    let corners = (0..vertices.len() - xs.len()).filter(|corner| (corner + 1) % xs.len() != 0);
    let polygons: Vec<_> = corners
        .map(|corner| vec![corner, corner + 1, corner + 1 + xs.len(), corner + xs.len()])
        .filter(|cell| !towers.iter().any(|tower| tower.contains(vertices[cell[0]].midpoint(vertices[cell[2]]))))
        .collect();
    NavigationMesh { polygon_type_indices: vec![0; polygons.len()], vertices, polygons }
}
