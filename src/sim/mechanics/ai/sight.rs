//! Nearest-unit queries, on the positions at the start of the tick.
//!
//! Each kind of unit has its own k-d tree, built on first use. So a search for enemies never visits allies, and its
//! cost does not grow with its radius.

use std::sync::OnceLock;

use bevy::{ecs::prelude::*, math::Vec2};

use crate::{
    data::within,
    sim::{
        Life, Rules, UnitId, UnitKindId,
        units::{Body, Roster, Unit},
    },
};

/// Up to this many units, a linear scan is faster than splitting further.
const LEAF: usize = 8;

type Seen = (UnitId, Vec2);

/// Derived anew in every tick, so snapshots do not store it.
#[derive(Resource, Default)]
pub(super) struct Sight {
    /// The kind and position of each living unit, by id.
    units: Vec<Option<(UnitKindId, Vec2)>>,
    /// By kind.
    trees: Vec<OnceLock<Vec<Seen>>>,
}

pub(super) fn update(
    rules: Res<Rules>,
    roster: Res<Roster>,
    units: Query<(&Unit, &Body, &Life)>,
    mut sight: ResMut<Sight>,
) {
    *sight = Sight { units: vec![None; roster.0.len()], trees: vec![OnceLock::new(); rules.kinds.len()] };
    for (unit, body, life) in &units {
        sight.units[unit.id.index()] = life.is_alive().then_some((unit.kind, body.at));
    }
}

impl Sight {
    /// `None` unless the unit is alive.
    pub(super) fn place_of(&self, unit: UnitId) -> Option<Vec2> {
        self.units[unit.index()].map(|(_, at)| at)
    }

    /// The nearest unit of a `wanted` kind within `radius`, other than `ignored`. A tie goes to the lowest id.
    pub(super) fn nearest(
        &self,
        centre: Vec2,
        radius: f32,
        ignored: Option<UnitId>,
        wanted: impl Fn(UnitKindId) -> bool,
    ) -> Option<Seen> {
        // Search slightly beyond `radius`, since `within` allows for rounding.
        let mut search = Search { centre, ignored, square: (radius + 0.01) * (radius + 0.01), found: None };
        for kind in (0..self.trees.len()).map(UnitKindId::new).filter(|&kind| wanted(kind)) {
            search.visit(self.tree(kind), 0);
        }
        search.found.filter(|&(_, at)| within(at, centre, radius))
    }

    fn tree(&self, kind: UnitKindId) -> &[Seen] {
        self.trees[kind.index()].get_or_init(|| {
            let of_kind = self.units.iter().enumerate().filter_map(|(index, &unit)| match unit {
                Some((its_kind, at)) if its_kind == kind => Some((UnitId::new(index), at)),
                _ => None,
            });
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

struct Search {
    centre: Vec2,
    ignored: Option<UnitId>,
    /// The squared distance to the best unit so far, or the squared search radius until one is found.
    square: f32,
    found: Option<Seen>,
}

impl Search {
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
        if (square < self.square || wins_tie) && self.ignored != Some(unit) {
            self.square = square;
            self.found = Some((unit, at));
        }
    }
}
