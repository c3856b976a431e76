//! The terrain that is shown, and its lighting. The terrain is rebuilt whenever [`Land`] or the quality changes.

use bevy::prelude::*;

use super::{Quality, is_3d, props, terrain};
use crate::{
    data::looks::{Looks, Scenery},
    sim::Rules,
    ui::{Frame, ResetOnRestart},
};

pub(super) fn plugin(app: &mut App) {
    let build = (terrain::spawn_ground, props::spawn_props).chain().run_if(is_3d);
    let raise = (clear, build).chain().run_if(resource_changed::<Land>.or(resource_changed::<Quality>));
    app.reset_on_restart::<Land>().reset_on_restart::<Light>().add_systems(Update, raise.in_set(Frame::Scene));
}

#[derive(Resource)]
pub struct Land {
    pub scenery: Scenery,
    pub bounds: Rect,
    /// The parts of `bounds` that can be walked on. All else is beyond the edge.
    pub open: Vec<Rect>,
    pub pads: Vec<Rect>,
    /// More ground on which nothing grows.
    pub bare: Vec<Rect>,
}

impl FromWorld for Land {
    fn from_world(world: &mut World) -> Self {
        let rules = world.resource::<Rules>();
        let scenery = world.resource::<Looks>().scenery.clone();
        let scenery = scenery.placed(|zone| rules.zones.id_of(zone).map_or(Vec2::ZERO, |zone| rules[zone].at));
        Self {
            scenery,
            bare: rules.walls.areas().iter().map(|wall| wall.inflate(0.5)).collect(),
            bounds: rules.bounds,
            open: vec![rules.bounds],
            pads: rules.pads.iter().map(|pad| pad.area).collect(),
        }
    }
}

impl Land {
    /// How far `at` is from open ground.
    pub(super) fn beyond(&self, at: Vec2) -> f32 {
        self.open.iter().map(|open| at.distance(at.clamp(open.min, open.max))).fold(f32::MAX, f32::min)
    }
}

#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Light {
    /// Multiplies the sun and the sky.
    pub tint: LinearRgba,
    /// How far the haze closes in from the edges of the view, from 0 to 1.
    pub gloom: f32,
}

impl Default for Light {
    fn default() -> Self {
        Self { tint: LinearRgba::WHITE, gloom: 0.0 }
    }
}

/// A piece of the ground or its decoration.
#[derive(Component)]
pub(super) struct Landscape;

fn clear(old: Query<Entity, With<Landscape>>, mut commands: Commands) {
    for entity in old.iter() {
        commands.entity(entity).despawn();
    }
}
