//! Nearest-unit queries, on the positions at the start of the tick.
//!
//! Each kind of unit has its own k-d tree, built on first use. So a search for enemies never visits allies, and its
//! cost does not grow with its radius.

use std::sync::OnceLock;

use bevy::{
    ecs::{prelude::*, system::SystemParam},
    math::{Rect, Vec2},
};

use crate::{
    data::within,
    sim::{
        Life, Rules, UnitId, UnitKindId, Walls,
        units::{Body, Roster, Unit},
    },
};

/// Up to this many units, a linear scan is faster than splitting further.
const LEAF: usize = 8;

type Seen = (UnitId, Vec2);

/// Derived anew in every tick, so snapshots do not store it.
#[derive(Resource, Default)]
pub(super) struct Positions {
    /// The kind and position of each living unit, in the order of the roster.
    units: Vec<Option<(UnitKindId, Seen)>>,
    /// By kind.
    trees: Vec<OnceLock<Vec<Seen>>>,
    /// Each kind that has a living unit, and a box round all of those. Most searches end at these boxes.
    extents: Vec<(UnitKindId, Rect)>,
}

pub(super) fn update(
    rules: Res<Rules>,
    roster: Res<Roster>,
    units: Query<(&Unit, &Body, &Life)>,
    mut positions: ResMut<Positions>,
) {
    let Positions { units: places, trees, extents } = &mut *positions;
    places.clear();
    places.resize(roster.iter().len(), None);
    trees.clear();
    trees.resize(rules.kinds.len(), OnceLock::new());
    extents.clear();
    extents.extend(rules.kinds.ids().map(|kind| (kind, Rect::EMPTY)));
    for (unit, body, _) in units.iter().filter(|(.., life)| life.is_alive()) {
        if let Some(position) = roster.position(unit.id) {
            places[position] = Some((unit.kind, (unit.id, body.at)));
            let (_, extent) = &mut extents[unit.kind.index()];
            *extent = extent.union_point(body.at);
        }
    }
    extents.retain(|(_, extent)| extent.min.x <= extent.max.x);
    for (kind, extent) in extents {
        *extent = extent.inflate(rules[*kind].structure.map_or(0.0, |structure| structure.size));
    }
}

#[derive(SystemParam)]
pub(super) struct UnitFinder<'w> {
    rules: Res<'w, Rules>,
    roster: Res<'w, Roster>,
    positions: Res<'w, Positions>,
}

impl UnitFinder<'_> {
    /// `None` unless the unit is alive.
    pub(super) fn place_of(&self, unit: UnitId) -> Option<Vec2> {
        self.positions.units[self.roster.position(unit)?].map(|(_, (_, at))| at)
    }

    /// The point of a living unit to which range is measured from `from`.
    pub(super) fn aim_at(&self, unit: UnitId, from: Vec2) -> Option<Vec2> {
        Some(self.rules.kind_of(unit).nearest_point(self.place_of(unit)?, from))
    }

    /// The enemy in sight within `radius` that a unit of `kind` would attack: the nearest, though a structure that
    /// cannot fight back comes last.
    pub(super) fn enemy_for(&self, kind: UnitKindId, at: Vec2, radius: f32) -> Option<UnitId> {
        self.threat_first(at, radius, |other| self.rules.kind_may_attack(kind, other))
    }

    /// Like [`Self::enemy_for`], but spares harmless animals.
    pub(super) fn hostile_for(&self, kind: UnitKindId, at: Vec2, radius: f32) -> Option<UnitId> {
        self.threat_first(at, radius, |other| self.rules.is_hostile(kind, other))
    }

    fn threat_first(&self, at: Vec2, radius: f32, wanted: impl Fn(UnitKindId) -> bool) -> Option<UnitId> {
        let nearest = |is_passive: bool| {
            self.nearest(at, radius, None, |other| {
                wanted(other) && self.rules[other].is_passive_structure() == is_passive
            })
        };
        nearest(false).or_else(|| nearest(true)).map(|(enemy, _)| enemy)
    }

    /// Whether `target` is alive, in sight, and within `range` of `from`.
    pub(super) fn can_hit(&self, from: Vec2, range: f32, target: UnitId) -> bool {
        self.aim_at(target, from).is_some_and(|aim| within(from, aim, range) && !self.rules.walls.is_between(from, aim))
    }

    /// The living units of each `wanted` kind, whether in sight or not.
    pub(super) fn all(&self, wanted: impl Fn(UnitKindId) -> bool) -> impl Iterator<Item = Seen> {
        self.rules.kinds.ids().filter(move |&kind| wanted(kind)).flat_map(|kind| self.tree(kind)).copied()
    }

    /// The nearest unit in sight of a `wanted` kind within `radius`, other than `ignored`. A tie goes to the lowest id.
    pub(super) fn nearest(
        &self,
        centre: Vec2,
        radius: f32,
        ignored: Option<UnitId>,
        wanted: impl Fn(UnitKindId) -> bool,
    ) -> Option<Seen> {
        // Search slightly beyond `radius`, since `within` allows for rounding.
        let square = (radius + 0.01) * (radius + 0.01);
        let mut search = Search { walls: &self.rules.walls, centre, ignored, square, found: None };
        let is_near = |extent: Rect| centre.max(extent.min).min(extent.max).distance_squared(centre) <= square;
        for &(kind, _) in self.positions.extents.iter().filter(|&&(kind, extent)| is_near(extent) && wanted(kind)) {
            if self.rules[kind].structure.is_none() {
                search.visit(self.tree(kind), 0);
                continue;
            }
            for &(unit, at) in self.tree(kind) {
                search.consider((unit, self.rules[kind].nearest_point(at, centre)));
            }
        }
        search.found.filter(|&(_, at)| within(at, centre, radius))
    }

    fn tree(&self, kind: UnitKindId) -> &[Seen] {
        self.positions.trees[kind.index()].get_or_init(|| {
            let living = self.positions.units.iter().flatten();
            let of_kind = living.filter(|(its_kind, _)| *its_kind == kind).map(|&(_, seen)| seen);
            let mut units: Vec<Seen> = of_kind.collect();
            split(&mut units, 0);
            units
        })
    }
}

/// Puts the median along `axis` in the middle, and splits each half along the other axis.
fn split(units: &mut [Seen], axis: usize) {
    if units.len() > LEAF {
        let (below, _, above) = units.select_nth_unstable_by(units.len() / 2, |a, b| a.1[axis].total_cmp(&b.1[axis]));
        split(below, 1 - axis);
        split(above, 1 - axis);
    }
}

struct Search<'a> {
    walls: &'a Walls,
    centre: Vec2,
    ignored: Option<UnitId>,
    /// The squared distance to the best unit so far, or the squared search radius until one is found.
    square: f32,
    found: Option<Seen>,
}

impl Search<'_> {
    fn visit(&mut self, units: &[Seen], axis: usize) {
        if units.len() <= LEAF {
            return units.iter().for_each(|&seen| self.consider(seen));
        }
        let middle = units.len() / 2;
        let below = &units[..middle];
        let above = &units[middle + 1..];
        let beyond = self.centre[axis] - units[middle].1[axis];
        let (near, far) = if beyond < 0.0 { (below, above) } else { (above, below) };
        self.visit(near, 1 - axis);
        if beyond * beyond <= self.square {
            self.consider(units[middle]);
            self.visit(far, 1 - axis);
        }
    }

    fn consider(&mut self, (unit, at): Seen) {
        let square = at.distance_squared(self.centre);
        let wins_tie = square == self.square && self.found.is_none_or(|(other, _)| unit < other);
        if (square < self.square || wins_tie) && self.ignored != Some(unit) && !self.walls.is_between(self.centre, at) {
            self.square = square;
            self.found = Some((unit, at));
        }
    }
}
