//! Walls. They stop sight and shots, which Rapier's ray casts decide, and the [`Ground`](crate::sim::Ground) leads
//! paths round them.

use bevy::{
    ecs::entity::Entity,
    math::{Rect, Vec2},
};
use bevy_rapier3d::{
    prelude::{QueryFilter, RapierContext},
    rapier::geometry::ColliderBuilder,
};

use crate::sim::colliders::lift;

/// Walls never change, so their colliders are part of the rules.
pub struct Walls {
    areas: Vec<Rect>,
    rapier: Box<RapierContext>,
}

impl Walls {
    pub(in crate::sim) fn new(areas: Vec<Rect>) -> Self {
        let mut rapier = Box::<RapierContext>::default();
        for (index, area) in (0..).zip(&areas) {
            let half = area.half_size();
            let collider = ColliderBuilder::cuboid(half.x, 1.0, half.y).translation(lift(area.center()).into());
            // `bevy_rapier3d` reads a collider's user data as an entity, and panics on one that is not valid.
            rapier.colliders.insert(collider.user_data(Entity::from_raw(index).to_bits().into()));
        }
        rapier.update_query_pipeline();
        Self { areas, rapier }
    }

    pub fn areas(&self) -> &[Rect] {
        &self.areas
    }

    /// Whether a wall lies on the straight line between two points.
    pub fn is_between(&self, from: Vec2, to: Vec2) -> bool {
        !self.areas.is_empty()
            && self.rapier.cast_ray(lift(from), lift(to - from), 1.0, true, QueryFilter::new()).is_some()
    }
}
