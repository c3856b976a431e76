//! What the hero has seen of each zone, for the map. No rule reads it.

use std::collections::BTreeMap;

use bevy::{
    ecs::prelude::*,
    math::{IVec2, Vec2},
};
use serde::{Deserialize, Serialize};

use super::{Journey, View, view::CampaignRules};
use crate::{
    games::campaign::rules::{AreaId, Campaign, Extent, SiteId, SiteKind, ZoneId},
    sim::{Clock, Units},
};

/// How many cells away the hero sees.
const SIGHT: i32 = 6;
/// The hero looks around once in this many ticks, and on arriving somewhere new.
const EVERY: u64 = 10;
/// The side of a block, in cells.
const BLOCK: i32 = 8;

/// For each block of a zone, one bit for each of its cells.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub struct Explored(pub BTreeMap<(ZoneId, i32, i32), u64>);

impl Explored {
    /// The side of a cell, in metres.
    pub const CELL: f32 = 3.0;

    pub fn cell_of(at: Vec2) -> IVec2 {
        (at / Self::CELL).floor().as_ivec2()
    }

    fn block_and_bit(zone: ZoneId, cell: IVec2) -> ((ZoneId, i32, i32), u64) {
        let block = cell.div_euclid(IVec2::splat(BLOCK));
        let inside = cell - block * BLOCK;
        ((zone, block.x, block.y), 1 << (inside.y * BLOCK + inside.x))
    }

    pub fn has_seen(&self, zone: ZoneId, cell: IVec2) -> bool {
        let (block, bit) = Self::block_and_bit(zone, cell);
        self.0.get(&block).is_some_and(|bits| bits & bit != 0)
    }

    fn see(&mut self, zone: ZoneId, cell: IVec2) {
        let (block, bit) = Self::block_and_bit(zone, cell);
        *self.0.entry(block).or_default() |= bit;
    }

    /// With all of each area seen.
    pub fn of_areas(rules: &Campaign, areas: impl IntoIterator<Item = AreaId>) -> Self {
        let mut explored = Self::default();
        for area in areas.into_iter().map(|area| &rules[area]) {
            let [min, max] = [area.rect.min, area.rect.max].map(Self::cell_of);
            for y in min.y..=max.y {
                (min.x..=max.x).for_each(|x| explored.see(*area.zone, IVec2::new(x, y)));
            }
        }
        explored
    }
}

impl<'w> View<'w> {
    pub fn explored(self) -> &'w Explored {
        self.game.resource()
    }

    pub fn has_seen(self, at: Vec2) -> bool {
        self.explored().has_seen(self.zone(), Explored::cell_of(at))
    }

    /// The hidden rewards that a clue tells of: those of its area and of that area's dens that are not found yet.
    pub fn caches_told_by(self, clue: SiteId) -> impl Iterator<Item = SiteId> {
        let rules = self.rules;
        let area = matches!(rules[clue].kind, SiteKind::Clue(_)).then_some(*rules[clue].area);
        rules.zones.sites.ids().filter(move |&id| {
            let site = &rules[id];
            let is_off = matches!(&rules[*site.area].extent, Extent::Den { off, .. } if Some(**off) == area);
            matches!(site.kind, SiteKind::Hidden) && (Some(*site.area) == area || is_off) && !self.has_used(id)
        })
    }
}

pub(super) fn look_around(
    rules: CampaignRules,
    journey: Res<Journey>,
    units: Units,
    clock: Res<Clock>,
    mut explored: ResMut<Explored>,
) {
    let here = Explored::cell_of(units.at(rules.hero_unit()));
    if !clock.now().0.is_multiple_of(EVERY) && explored.has_seen(journey.zone, here) {
        return;
    }
    let offsets = (-SIGHT..=SIGHT).flat_map(|y| (-SIGHT..=SIGHT).map(move |x| IVec2::new(x, y)));
    for offset in offsets.filter(|offset| offset.length_squared() <= SIGHT * (SIGHT + 1)) {
        explored.see(journey.zone, here + offset);
    }
}
