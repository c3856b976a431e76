//! Where every body is while a tick's moves are made, and who is near a point.

use std::ops::Index;

use bevy::math::{IVec2, Vec2};

use crate::{
    rules::{Id, Rules, UnitId},
    sim::{Game, Intent, Life, navigation::Ground, units::Body},
};

/// Metres.
const CELL: f32 = 3.0;
/// Kept between bodies, in metres, so that rounding never makes them overlap.
pub(super) const GAP: f32 = 0.002;

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub(super) at: Vec2,
    /// Its last move.
    pub(super) stride: Vec2,
    /// It is not on its way anywhere.
    pub(super) is_standing: bool,
    /// It is idle, and has not stepped aside in this tick yet.
    pub(super) can_make_way: bool,
    is_alive: bool,
}

impl Member {
    pub(super) fn new(body: &Body, life: Life, intent: Intent) -> Self {
        Self {
            at: body.at,
            stride: body.stride,
            is_standing: intent.destination().is_none() && body.stride == Vec2::ZERO,
            can_make_way: intent == Intent::Idle,
            is_alive: life.is_alive(),
        }
    }
}

pub(super) struct Crowd {
    members: Vec<Member>,
    /// The living, sorted by the cell in which they began the tick.
    cells: Vec<([i32; 2], UnitId)>,
    /// The least distance between two centres.
    pub(super) spacing: f32,
    /// The farthest that anyone has moved since `cells` was sorted.
    drift: f32,
}

impl Crowd {
    pub(super) fn new(rules: &Rules, members: Vec<Member>) -> Self {
        let living = members.iter().enumerate().filter(|(_, member)| member.is_alive);
        let mut cells: Vec<_> = living.map(|(index, member)| (cell_of(member.at).to_array(), Id::new(index))).collect();
        cells.sort_unstable();
        Self { members, cells, spacing: 2.0 * rules.combat.body_radius + GAP, drift: 0.0 }
    }

    pub(super) fn of(game: Game) -> Self {
        Self::new(
            game.rules,
            game.units().map(|unit| Member::new(game.body(unit.id), unit.life, unit.intent)).collect(),
        )
    }

    /// Each unit moves once a tick at most.
    pub(super) fn move_to(&mut self, unit: UnitId, to: Vec2) {
        let member = &mut self.members[unit.index()];
        member.stride = to - member.at;
        member.at = to;
        member.can_make_way = false;
        self.drift = self.drift.max(member.stride.length());
    }

    /// The living whose centres are less than `radius` from `point`.
    pub(super) fn near(&self, point: Vec2, radius: f32) -> impl Iterator<Item = UnitId> {
        let (min, max) = (cell_of(point - (radius + self.drift)), cell_of(point + (radius + self.drift)));
        let columns = (min.x..=max.x).flat_map(move |x| {
            let start = self.cells.partition_point(|&(cell, _)| cell < [x, min.y]);
            self.cells[start..].iter().take_while(move |&&(cell, _)| cell <= [x, max.y])
        });
        columns.map(|&(_, unit)| unit).filter(move |&unit| self[unit].at.distance_squared(point) < radius * radius)
    }

    /// Those that a body at `point` would overlap.
    pub(super) fn covering(&self, point: Vec2) -> impl Iterator<Item = UnitId> {
        self.near(point, self.spacing)
    }

    pub(super) fn has_room(&self, ground: &Ground, point: Vec2, unit: UnitId) -> bool {
        ground.is_walkable(point) && self.covering(point).all(|other| other == unit)
    }

    /// The nearest place to `point` where `unit` fits; of equally near ones, that nearest to `from`.
    pub(super) fn free_near(&self, ground: &Ground, point: Vec2, from: Vec2, unit: UnitId) -> Vec2 {
        const RING_STEP: f32 = 0.25;
        const RINGS: u16 = 1000;

        let centre = ground.clamp(point);
        let free_on_ring = |ring: u16| {
            let count = (6 * ring).max(1);
            let around = (0..count).map(|index| {
                let (sin, cos) = libm::sincosf(std::f32::consts::TAU * f32::from(index) / f32::from(count));
                centre + Vec2::new(cos, sin) * RING_STEP * f32::from(ring)
            });
            let free = around.filter(|&spot| self.has_room(ground, spot, unit));
            free.min_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)))
        };
        (0..RINGS).find_map(free_on_ring).unwrap_or(from)
    }
}

impl Index<UnitId> for Crowd {
    type Output = Member;

    fn index(&self, unit: UnitId) -> &Member {
        &self.members[unit.index()]
    }
}

fn cell_of(point: Vec2) -> IVec2 {
    (point / CELL).floor().as_ivec2()
}
