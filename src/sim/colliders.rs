//! Rapier colliders for units, Buildings and Scrolls: picking rays, and the shape queries behind
//! auras and Skills.
//!
//! Nothing here has mass, so Rapier's solver is never stepped. Rapier's plugin is not used, because its syncing depends
//! on the frame rate: the query pipeline follows the tick, and is built on the first query after a change. Rapier only
//! proposes candidates; the exact distance on the ground decides.

use std::sync::{Mutex, OnceLock, PoisonError};

use bevy::{
    app::App,
    ecs::prelude::*,
    math::{Quat, Ray3d, Vec2, Vec3, Vec3Swizzles, bounding::Aabb3d},
};
use bevy_rapier3d::{
    prelude::{Collider, RapierContext},
    rapier::geometry::ColliderBuilder,
};

use super::{
    BuildingId, Life, Rules, SkillId, SkillState, Tick, UnitId,
    mechanics::{
        production::buildings::{BuildingEntities, Site},
        skills::Skills,
    },
    schedule::{Phase, Settle},
    units::{Body, Roster, Unit},
};
use crate::data::within;

const UNIT_HEIGHT: f32 = 1.9;
/// Wider than a body, so that a small or moving unit is easy to click.
const UNIT_PICK_SCALE: f32 = 1.45;
const BUILDING_HEIGHT: f32 = 3.4;
const SCROLL_RADIUS: f32 = 0.6;
/// A Scroll floats in a column of light, all of which can be clicked.
const SCROLL_HEIGHT: f32 = 3.6;

pub(super) fn plugin(app: &mut App) {
    let both_phases = || (refresh.in_set(Phase::Colliders), refresh.in_set(Phase::LateColliders));
    app.add_systems(Tick, both_phases()).add_systems(Settle, both_phases());
}

/// Something in the world that can be pointed at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Unit(UnitId),
    Building(BuildingId),
    Scroll(SkillId),
}

#[derive(Resource)]
pub(super) struct Colliders {
    rules: Rules,
    shapes: Shapes,
    /// What each collider stands for, and where. Defeated units have none.
    placed: Vec<(Subject, Vec2)>,
    rapier: OnceLock<Box<RapierContext>>,
    /// Colliders for the same subjects at older positions. Moving them costs far less than making them anew.
    stale: Mutex<Option<Box<RapierContext>>>,
}

/// One shape for each kind of [`Subject`], with its origin at ground level.
struct Shapes {
    unit: Collider,
    building: Collider,
    scroll: Collider,
}

impl Colliders {
    pub(super) fn new(rules: &Rules) -> Self {
        let body = rules.combat.body_radius;
        let pad = rules.pads.first().map_or(Vec2::ONE, |pad| pad.area.half_size());
        let radius = body * UNIT_PICK_SCALE;
        let shapes = Shapes {
            unit: Collider::capsule(Vec3::Y * body, Vec3::Y * (UNIT_HEIGHT - radius).max(radius), radius),
            // The box's lower half is underground, where no ray reaches it first.
            building: Collider::cuboid(pad.x, BUILDING_HEIGHT, pad.y),
            scroll: Collider::capsule(Vec3::Y * 0.5, Vec3::Y * SCROLL_HEIGHT, SCROLL_RADIUS),
        };
        Self { rules: rules.clone(), shapes, placed: Vec::new(), rapier: OnceLock::new(), stale: Mutex::default() }
    }

    /// The living units within `radius` of `centre`, and the nearest point of each, in id order.
    pub(super) fn units_within(&self, centre: Vec2, radius: f32) -> Vec<(UnitId, Vec2)> {
        let mut units = Vec::new();
        let around = Aabb3d::new(lift(centre), Vec3::splat(radius.max(0.01)));
        self.rapier().colliders_with_aabb_intersecting_aabb(around, |tag| {
            if let (Subject::Unit(unit), at) = self.placed[tag.index() as usize]
                && let at = self.rules.kind_of(unit).nearest_point(at, centre)
                && within(at, centre, radius)
            {
                units.push((unit, at));
            }
            true
        });
        units.sort_unstable_by_key(|&(unit, _)| unit);
        units
    }

    /// The first `wanted` thing that `ray` meets within `reach`. The pointer asks in every frame, so this tests the
    /// few shapes along the ray, where building the query pipeline would cost a millisecond for a thousand units.
    pub(super) fn pick(&self, ray: Ray3d, reach: f32, wanted: impl Fn(Subject) -> bool) -> Option<Subject> {
        let across = ray.direction.xz().perp().normalize_or_zero();
        let hits = self.placed.iter().filter_map(|&(subject, at)| {
            let is_beside = matches!(subject, Subject::Unit(unit) if self.rules.kind_of(unit).structure.is_none())
                && (at - ray.origin.xz()).dot(across).abs() > self.rules.combat.body_radius * UNIT_PICK_SCALE;
            if is_beside || !wanted(subject) {
                return None;
            }
            Some((
                self.shape_of(subject).cast_ray(lift(at), Quat::IDENTITY, ray.origin, *ray.direction, reach, true)?,
                subject,
            ))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, subject)| subject)
    }

    fn shape_of(&self, subject: Subject) -> Collider {
        match subject {
            Subject::Unit(unit) => match self.rules.kind_of(unit).structure {
                Some(structure) => Collider::cuboid(structure.size / 2.0, BUILDING_HEIGHT, structure.size / 2.0),
                None => self.shapes.unit.clone(),
            },
            Subject::Building(_) => self.shapes.building.clone(),
            Subject::Scroll(_) => self.shapes.scroll.clone(),
        }
    }

    fn rapier(&self) -> &RapierContext {
        self.rapier.get_or_init(|| {
            let stale = self.stale.lock().unwrap_or_else(PoisonError::into_inner).take();
            let mut rapier = stale.unwrap_or_else(|| self.new_colliders());
            for ((_, collider), &(_, at)) in rapier.colliders.iter_mut().zip(&self.placed) {
                collider.set_translation(lift(at).into());
            }
            rapier.update_query_pipeline();
            rapier
        })
    }

    fn new_colliders(&self) -> Box<RapierContext> {
        let mut rapier = Box::<RapierContext>::default();
        for (index, &(subject, _)) in (0..).zip(&self.placed) {
            // Rapier hands this tag back as an `Entity`; here it is an index into `placed`.
            let tag = Entity::from_raw(index).to_bits().into();
            rapier.colliders.insert(ColliderBuilder::new(self.shape_of(subject).raw).user_data(tag));
        }
        rapier
    }
}

/// A point on the ground, as Rapier has it.
pub(super) fn lift(point: Vec2) -> Vec3 {
    Vec3::new(point.x, 0.0, point.y)
}

pub(super) fn refresh(
    rules: Res<Rules>,
    roster: Res<Roster>,
    yard: Res<BuildingEntities>,
    skills: Res<Skills>,
    units: Query<(&Unit, &Body, &Life)>,
    sites: Query<&Site>,
    mut colliders: ResMut<Colliders>,
    mut in_order: Local<Vec<Option<(Subject, Vec2)>>>,
    mut placed: Local<Vec<(Subject, Vec2)>>,
) {
    let living = units.iter().filter(|(unit, _, life)| life.is_alive() && rules[unit.kind].building().is_none());
    in_order.clear();
    in_order.resize(roster.iter().len(), None);
    for (unit, body, _) in living {
        if let Some(position) = roster.position(unit.id) {
            in_order[position] = Some((Subject::Unit(unit.id), body.at));
        }
    }
    let standing = yard.iter().filter_map(|(building, entity)| {
        Some((Subject::Building(building), rules.pads[sites.get(entity).ok()?.0.index()].area.center()))
    });
    let dropped = rules.skills.ids().filter_map(|skill| match skills[skill].state {
        SkillState::Dropped { at } => Some((Subject::Scroll(skill), at)),
        _ => None,
    });
    placed.clear();
    placed.extend(in_order.iter().flatten());
    placed.extend(standing.chain(dropped));
    if *placed != colliders.placed {
        std::mem::swap(&mut *placed, &mut colliders.placed);
        let Colliders { placed: now, rapier, stale, .. } = &mut *colliders;
        let stale = stale.get_mut().unwrap_or_else(PoisonError::into_inner);
        let has_same_subjects = now.iter().map(|it| it.0).eq(placed.iter().map(|it| it.0));
        *stale = rapier.take().or(stale.take()).filter(|_| has_same_subjects);
    }
}
