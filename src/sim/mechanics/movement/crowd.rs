//! The working copy of every unit's position during a tick's movement, and neighbour queries on it.

use std::ops::Index;

use bevy::math::Vec2;

use super::{Route, grid::Grid, navigation::Ground};
use crate::{
    data::Id,
    sim::{
        Game, Intent, Life, Roster, Rules, SideId, UnitId,
        units::{Body, UNIT_HAS_COMPONENTS},
    },
};

/// The side of a grid cell, in body widths.
const BODIES_PER_CELL: f32 = 1.5;
/// Kept between bodies, in metres, so that rounding never makes them overlap.
pub(super) const GAP: f32 = 0.002;

/// A unit's position in the [`Roster`].
pub(super) type MemberId = Id<Member>;

pub(super) fn member_of(roster: &Roster, unit: UnitId) -> Option<MemberId> {
    roster.position(unit).map(Id::new)
}

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub(super) side: SideId,
    pub(super) at: Vec2,
    /// The displacement of the unit's last move.
    pub(super) stride: Vec2,
    /// The direction that the unit wants to go: a unit vector, or zero.
    pub(super) heading: Vec2,
    pub(super) yielding: u8,
    /// Metres a tick.
    pub(super) step: f32,
    /// The unit has no destination, and did not move in the last tick.
    pub(super) is_standing: bool,
    /// The unit is idle, and has not stepped aside in this tick yet.
    pub(super) can_make_way: bool,
    is_alive: bool,
    /// The unit is fighting or holding its ground, or cannot move at all.
    pub(super) stands_fast: bool,
    /// Another unit has changed places with it, which takes the place of its own step.
    pub(super) is_displaced: bool,
}

impl Member {
    pub(super) fn new(side: SideId, body: &Body, life: Life, intent: Intent, route: &Route, step: f32) -> Self {
        Self {
            side,
            step,
            at: body.at,
            stride: body.stride,
            heading: route.heading,
            yielding: route.yielding,
            is_standing: intent.destination().is_none() && body.stride == Vec2::ZERO,
            can_make_way: intent == Intent::Idle,
            is_alive: life.is_alive(),
            stands_fast: step == 0.0 || (intent.target().is_some() && route.heading == Vec2::ZERO),
            is_displaced: false,
        }
    }

    pub(super) fn holding(self) -> Self {
        Self { can_make_way: false, stands_fast: true, ..self }
    }

    pub(super) fn may_change_places(&self) -> bool {
        !self.stands_fast && !self.is_displaced
    }
}

pub(super) struct Crowd {
    members: Vec<Member>,
    /// The living units, by their positions at the start of the tick.
    grid: Grid,
    /// The least distance between two centres.
    pub(super) spacing: f32,
    /// The farthest that any unit has moved since `grid` was built. Queries widen their radius by this.
    drift: f32,
}

impl Crowd {
    pub(super) fn new(rules: &Rules, members: Vec<Member>) -> Self {
        let spacing = 2.0 * rules.combat.body_radius + GAP;
        Self { grid: grid_of(&members, spacing), members, spacing, drift: 0.0 }
    }

    /// A crowd in which no unit takes a step, for finding room. `units` come in the order of the roster.
    pub(super) fn at_rest<'a>(rules: &Rules, units: impl Iterator<Item = (UnitId, &'a Body, Life)>) -> Self {
        let route = Route::default();
        let members = units
            .map(|(unit, body, life)| Member::new(rules.kind_of(unit).side, body, life, Intent::Idle, &route, 0.0));
        Self::new(rules, members.collect())
    }

    pub(super) fn of(game: Game) -> Self {
        let units =
            game.unit_ids().map(|unit| (unit, game.component(unit).expect(UNIT_HAS_COMPONENTS), game.life(unit)));
        Self::at_rest(game.rules, units)
    }

    /// Moves a unit into the place of another, and for the rest of this tick no further.
    pub(super) fn displace(&mut self, unit: MemberId, to: Vec2) {
        let stride = self[unit].stride.length();
        self.move_to(unit, to);
        // The unit may have taken its own step already.
        self.drift = self.drift.max(stride + self[unit].stride.length());
        self.members[unit.index()].is_displaced = true;
    }

    /// Call this at most once a tick for each unit, or `drift` would be too small.
    pub(super) fn move_to(&mut self, unit: MemberId, to: Vec2) {
        let member = &mut self.members[unit.index()];
        member.stride = to - member.at;
        member.at = to;
        member.can_make_way = false;
        self.drift = self.drift.max(member.stride.length());
    }

    /// Places a unit at any position, alive and idle, even if it was defeated.
    pub(super) fn put(&mut self, unit: MemberId, at: Vec2) {
        self.members[unit.index()] = Member::new(
            self[unit].side,
            &Body::standing(at, Vec2::X),
            Life::Alive,
            Intent::Idle,
            &Route::default(),
            self[unit].step,
        );
        self.grid.add(unit);
    }

    /// The living units whose centres are less than `radius` from `point`.
    pub(super) fn near(&self, point: Vec2, radius: f32) -> impl Iterator<Item = MemberId> {
        let candidates = self.grid.about(point, radius + self.drift).flatten().copied();
        candidates.filter(move |&unit| self[unit].at.distance_squared(point) < radius * radius)
    }

    /// Fills `list` with the living units within `radius` of `unit`, and their offsets from it. This is the hottest
    /// loop of a large battle, so it writes every candidate and keeps the near ones without a branch.
    pub(super) fn list_about(&self, unit: MemberId, radius: f32, list: &mut Vec<(MemberId, Vec2)>) {
        let at = self[unit].at;
        let mut kept = 0;
        for run in self.grid.about(at, radius + self.drift) {
            list.resize(list.len().max(kept + run.len()), (unit, Vec2::ZERO));
            for &other in run {
                let offset = self[other].at - at;
                list[kept] = (other, offset);
                kept += usize::from((offset.length_squared() < radius * radius) & (other != unit));
            }
        }
        list.truncate(kept);
    }

    /// The units that a body at `point` would overlap.
    pub(super) fn covering(&self, point: Vec2) -> impl Iterator<Item = MemberId> {
        self.near(point, self.spacing)
    }

    pub(super) fn has_room(&self, ground: &Ground, point: Vec2, unit: Option<MemberId>) -> bool {
        ground.is_walkable(point) && self.covering(point).all(|other| Some(other) == unit)
    }

    /// The position nearest to `point` where `unit`, or else a new unit, fits. A tie goes to the one nearest to `from`.
    pub(super) fn free_near(&self, ground: &Ground, point: Vec2, from: Vec2, unit: Option<MemberId>) -> Vec2 {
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

impl Index<MemberId> for Crowd {
    type Output = Member;

    fn index(&self, unit: MemberId) -> &Member {
        &self.members[unit.index()]
    }
}

fn grid_of(members: &[Member], spacing: f32) -> Grid {
    let living = members.iter().enumerate().filter(|(_, member)| member.is_alive);
    Grid::new(spacing * BODIES_PER_CELL, living.map(|(index, member)| (Id::new(index), member.at)))
}
