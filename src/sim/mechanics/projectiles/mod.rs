//! Shots in flight. Each is an entity, whose other components say what it does on impact.

use bevy::{app::App, ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

use crate::{
    data::{TICKS_PER_SECOND, within},
    sim::{OldestFirst, Phase, Tick, UnitId, Units, oldest_first},
};

/// Metres a second. A slower shot would take too long to leave the map.
const MIN_SPEED: f32 = 1.0;
/// A shot has arrived within this many metres of its goal.
const ARRIVED: f32 = 0.01;

pub fn plugin(app: &mut App) {
    app.add_plugins(oldest_first::track::<Projectile>).add_observer(fly);
    app.add_systems(Tick, fly_in_turn.in_set(Phase::Projectiles));
}

#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub struct Projectile {
    pub by: UnitId,
    pub at: Vec2,
    /// The projectile's displacement in the last tick.
    pub stride: Vec2,
    /// Metres a tick.
    pub step: f32,
    pub goal: Goal,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Goal {
    /// The projectile homes in, and cannot miss.
    Unit(UnitId),
    Point(Vec2),
}

impl Projectile {
    pub fn new(by: UnitId, at: Vec2, goal: Goal, metres_a_second: f32) -> Self {
        Self { by, at, stride: Vec2::ZERO, step: metres_a_second.max(MIN_SPEED) / TICKS_PER_SECOND as f32, goal }
    }
}

/// Triggered on a projectile after each of its steps. One that has arrived is despawned afterwards.
#[derive(Event)]
pub struct Flew {
    pub from: Vec2,
    pub has_arrived: bool,
}

#[derive(Event)]
struct Fly;

/// Each projectile flies and hits before the next moves, since its knockback can move the next one's target.
fn fly_in_turn(order: Res<OldestFirst<Projectile>>, mut commands: Commands) {
    for projectile in order.iter() {
        commands.trigger_targets(Fly, projectile);
    }
}

fn fly(trigger: Trigger<Fly>, units: Units, mut projectiles: Query<&mut Projectile>, mut commands: Commands) {
    let entity = trigger.entity();
    let Ok(mut projectile) = projectiles.get_mut(entity) else { return };
    let goal = match projectile.goal {
        Goal::Unit(target) => units.at(target),
        Goal::Point(point) => point,
    };
    let from = projectile.at;
    projectile.at = from.move_towards(goal, projectile.step);
    projectile.stride = projectile.at - from;
    let has_arrived = within(projectile.at, goal, ARRIVED);
    commands.trigger_targets(Flew { from, has_arrived }, entity);
    if has_arrived {
        commands.entity(entity).try_despawn();
    }
}
