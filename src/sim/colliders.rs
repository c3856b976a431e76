//! Rapier colliders for units, Buildings and Scrolls: picking rays, and the shape queries behind
//! aggro, auras and Skills.
//!
//! Nothing here has mass, so Rapier's solver is never stepped. Its query pipeline is refreshed
//! within the tick instead of by its plugin, whose syncing depends on the frame rate. Rapier only
//! proposes candidates; the exact distance on the ground decides.

use bevy::{
    app::App,
    ecs::prelude::*,
    math::{Quat, Ray3d, Rect, Vec2, Vec3},
};
use bevy_rapier3d::{
    prelude::{Collider, QueryFilter, RapierContext},
    rapier::geometry::{ColliderBuilder, ColliderSet},
};

use super::{
    Life, SkillState, Tick,
    buildings::{Site, Yard},
    schedule::{Phase, Settle},
    skills::Skills,
    units::{Body, Roster, WHOLE},
};
use crate::rules::{BuildingId, Rules, SkillId, UnitId, within};

const UNIT_HEIGHT: f32 = 1.9;
/// Wider than a body, so that a small or moving unit is easy to click.
const UNIT_PICK_SCALE: f32 = 1.45;
const BUILDING_HEIGHT: f32 = 3.4;
const SCROLL_RADIUS: f32 = 0.6;
/// A Scroll floats in a column of light, all of which can be clicked.
const SCROLL_HEIGHT: f32 = 3.6;

pub(super) fn plugin(app: &mut App) {
    let both_phases = || (refresh.in_set(Phase::Colliders), refresh.in_set(Phase::LateColliders));
    app.init_resource::<Colliders>().add_systems(Tick, both_phases()).add_systems(Settle, both_phases());
}

/// Something in the world that can be pointed at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    Unit(UnitId),
    Building(BuildingId),
    Scroll(SkillId),
}

/// Shapes stand on the ground at their origin.
pub(super) fn of_unit(body_radius: f32) -> Collider {
    let radius = body_radius * UNIT_PICK_SCALE;
    Collider::capsule(Vec3::Y * body_radius, Vec3::Y * (UNIT_HEIGHT - radius).max(radius), radius)
}

pub(super) fn of_building(footprint: Rect) -> Collider {
    // Its lower half is underground, where no ray reaches it first.
    Collider::cuboid(footprint.half_size().x, BUILDING_HEIGHT, footprint.half_size().y)
}

fn of_scroll() -> Collider {
    Collider::capsule(Vec3::Y * 0.5, Vec3::Y * SCROLL_HEIGHT, SCROLL_RADIUS)
}

#[derive(Resource, Default)]
pub(super) struct Colliders {
    rapier: RapierContext,
    /// What each collider stands for, and where. Defeated units have none.
    placed: Vec<(Subject, Vec2)>,
}

impl Colliders {
    /// The living units within `radius` of `centre`, and where they are, in id order.
    pub(super) fn units_within(&self, centre: Vec2, radius: f32) -> Vec<(UnitId, Vec2)> {
        let mut units = Vec::new();
        let ball = Collider::ball(radius.max(0.01));
        self.rapier.intersections_with_shape(lift(centre), Quat::IDENTITY, &ball, QueryFilter::new(), |tag| {
            if let (Subject::Unit(unit), at) = self.placed[tag.index() as usize]
                && within(centre, at, radius)
            {
                units.push((unit, at));
            }
            true
        });
        units.sort_unstable_by_key(|&(unit, _)| unit);
        units
    }

    /// The nearest unit within `radius` that is `wanted`. A tie goes to the lowest id.
    pub(super) fn nearest(&self, centre: Vec2, radius: f32, wanted: impl Fn(UnitId) -> bool) -> Option<(UnitId, Vec2)> {
        let candidates = self.units_within(centre, radius).into_iter().filter(|&(unit, _)| wanted(unit));
        candidates.min_by(|a, b| a.1.distance_squared(centre).total_cmp(&b.1.distance_squared(centre)))
    }

    /// The first `wanted` thing that `ray` meets within `reach`.
    pub(super) fn pick(&self, ray: Ray3d, reach: f32, wanted: impl Fn(Subject) -> bool) -> Option<Subject> {
        let subject = |tag: Entity| self.placed[tag.index() as usize].0;
        let is_wanted = |tag| wanted(subject(tag));
        let filter = QueryFilter::new().predicate(&is_wanted);
        self.rapier.cast_ray(ray.origin, *ray.direction, reach, true, filter).map(|(tag, _)| subject(tag))
    }
}

fn lift(point: Vec2) -> Vec3 {
    Vec3::new(point.x, 0.0, point.y)
}

pub(super) fn refresh(
    rules: Res<Rules>,
    roster: Res<Roster>,
    yard: Res<Yard>,
    skills: Res<Skills>,
    units: Query<(&Body, &Life)>,
    sites: Query<&Site>,
    shapes: Query<&Collider>,
    mut colliders: ResMut<Colliders>,
) {
    let living = roster.iter().filter_map(|(unit, entity)| {
        let (body, life) = units.get(entity).expect(WHOLE);
        life.is_alive().then_some((Subject::Unit(unit), body.at))
    });
    let standing = yard.iter().filter_map(|(building, entity)| {
        Some((Subject::Building(building), rules.pads[sites.get(entity).ok()?.0.index()].area.center()))
    });
    let dropped = rules.skills.ids().filter_map(|skill| match skills[skill].state {
        SkillState::Dropped { at } => Some((Subject::Scroll(skill), at)),
        _ => None,
    });
    let placed: Vec<_> = living.chain(standing).chain(dropped).collect();
    if placed == colliders.placed {
        return;
    }

    let mut set = ColliderSet::new();
    for (index, &(subject, at)) in placed.iter().enumerate() {
        let entity = match subject {
            Subject::Unit(unit) => Some(roster.entity(unit)),
            Subject::Building(building) => yard.entity(building),
            Subject::Scroll(_) => None,
        };
        let shape = entity.and_then(|entity| shapes.get(entity).ok()).cloned().unwrap_or_else(of_scroll);
        // Rapier hands this tag back as an `Entity`; here it is an index into `placed`.
        let tag = Entity::from_raw(index as u32).to_bits().into();
        set.insert(ColliderBuilder::new(shape.raw).translation(lift(at).into()).user_data(tag));
    }
    colliders.rapier.colliders = set;
    colliders.rapier.update_query_pipeline();
    colliders.placed = placed;
}
