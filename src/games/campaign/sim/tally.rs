//! Play statistics for the designer. No rule reads them.

use std::collections::BTreeMap;

use bevy::{app::App, ecs::prelude::*};
use serde::{Deserialize, Serialize};

use super::{HeroState, Journey, enemies::Enemies, travel::HeroDied, view::CampaignRules};
use crate::{
    data::Ticks,
    games::campaign::rules::{AreaId, Feat, SegmentId},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(count_death);
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub struct Tally {
    /// For each kind of action that earns XP: how often it was done, and the total XP.
    pub feats: BTreeMap<Feat, (u32, u64)>,
    /// For each story segment (and area, below): the time spent there this journey, and the hero's last level there.
    pub segments: BTreeMap<SegmentId, (Ticks, u32)>,
    pub areas: BTreeMap<AreaId, (Ticks, u32)>,
    /// The part of each area's time that was spent in combat.
    pub fighting: BTreeMap<AreaId, Ticks>,
    pub deaths: u32,
    /// How many ultimates were cast.
    #[serde(skip)]
    pub ultimates: u32,
}

impl Tally {
    pub(super) fn count_feat(&mut self, feat: Feat, xp: u64) {
        let (count, total_xp) = self.feats.entry(feat).or_default();
        *count += 1;
        *total_xp += xp;
    }

    pub(super) fn forget_journey(&mut self) {
        self.segments.clear();
        self.areas.clear();
        self.fighting.clear();
    }
}

pub(super) fn count_tick(
    rules: CampaignRules,
    hero: Res<HeroState>,
    journey: Res<Journey>,
    enemies: Enemies,
    tally: ResMut<Tally>,
) {
    let Tally { segments, areas, fighting, .. } = tally.into_inner();
    let segment = journey.current_step(&rules).map(|step| segments.entry(*rules[step].segment).or_default());
    for (time, level) in segment.into_iter().chain([areas.entry(journey.area).or_default()]) {
        *time = *time + Ticks(1);
        *level = hero.level;
    }
    fighting.entry(journey.area).or_default().0 += u64::from(enemies.any_is_alert());
}

fn count_death(_: Trigger<HeroDied>, mut tally: ResMut<Tally>) {
    tally.deaths += 1;
}
