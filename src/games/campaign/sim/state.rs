//! All that the campaign adds to a snapshot.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

use super::{Drop, EnemySpec, Hazard, ItemRoll, hazards::Bolt, statuses::ActiveStatus};
use crate::{
    data::{Id, Ticks},
    games::campaign::rules::{
        AreaId, Campaign, ClassId, DifficultyId, Feat, MaterialId, PackId, SegmentId, SiteId, SiteKind, TalkId, ZoneId,
    },
    sim::{Dice, Rules, Serial, UnitId},
};

#[derive(Resource, Serialize, Deserialize)]
pub struct State {
    pub dice: Dice,
    pub hero: HeroState,
    /// Every piece that she owns.
    pub makes: BTreeMap<Serial, ItemRoll>,
    pub stash: Vec<Serial>,
    /// How many difficulties she has finished.
    pub beaten: usize,
    pub journey: Journey,
    pub tally: Tally,
    pub foes: BTreeMap<UnitId, ActiveEnemy>,
    pub afflictions: Vec<ActiveStatus>,
    pub bolts: Vec<Bolt>,
    pub hazards: Vec<Hazard>,
}

#[derive(Serialize, Deserialize)]
pub struct HeroState {
    pub level: u32,
    /// Towards the next level.
    pub xp: u64,
    pub score: u64,
    /// What she has spent on each stat.
    pub points: Vec<u32>,
    pub class: Option<ClassId>,
    pub material: MaterialId,
    pub materials: BTreeSet<MaterialId>,
    pub sips: u32,
    /// A shrine's, and when it ends.
    pub blessing: Option<(SiteId, Ticks)>,
    pub shield: Option<(u32, Ticks)>,
    pub timers: Timers,
    /// The site that she is walking to, or has come to.
    pub errand: Option<SiteId>,
    pub visiting: Option<SiteId>,
    pub talk: Option<TalkId>,
}

/// When each ends.
#[derive(Default, Serialize, Deserialize)]
pub struct Timers {
    /// The cooldowns of her power and her ultimate.
    pub powers: [Ticks; 2],
    pub dodge: Ticks,
    pub evading: Ticks,
    pub counter: Ticks,
    pub casting: Ticks,
    pub recovery: Ticks,
    pub stride: Ticks,
}

/// One time through the story. Another difficulty begins another.
#[derive(Serialize, Deserialize)]
pub struct Journey {
    pub difficulty: DifficultyId,
    pub zone: ZoneId,
    pub area: AreaId,
    /// Where she wakes.
    pub rest: SiteId,
    /// Where the open portal leads back to.
    pub portal: Option<(ZoneId, Vec2)>,
    /// How many steps of the story are passed.
    pub step: usize,
    pub reached: BTreeSet<AreaId>,
    pub used: BTreeSet<SiteId>,
    pub heard: BTreeSet<TalkId>,
    /// For each pack, how many of its waves are over, and who of the next has fallen.
    pub packs: Vec<(u32, BTreeSet<u32>)>,
    pub escort: Option<SiteId>,
    pub drops: Vec<Drop>,
}

/// For the designer. No rule reads it.
#[derive(Default, Serialize, Deserialize)]
pub struct Tally {
    /// How often, and for how much XP.
    pub feats: BTreeMap<Feat, (u32, u64)>,
    /// Of this journey: the time in each, and her level when she was last there.
    pub segments: BTreeMap<SegmentId, (Ticks, u32)>,
    pub areas: BTreeMap<AreaId, (Ticks, u32)>,
    /// The part of each area's time in which a foe was after her.
    pub fighting: BTreeMap<AreaId, Ticks>,
    pub deaths: u32,
}

/// A foe that is on the map.
#[derive(Clone, Serialize, Deserialize)]
pub struct ActiveEnemy {
    pub spec: EnemySpec,
    pub pack: PackId,
    /// Its place in its wave. One that was summoned has none, and is worth nothing.
    pub place: Option<u32>,
    pub level: u32,
    pub damage: u32,
    pub home: Vec2,
    pub is_alert: bool,
    /// From 0.
    pub phase: usize,
    /// When each of its special attacks is ready, its wrongs' last.
    pub ready: Vec<Ticks>,
    /// When its present special attack lands.
    pub striking: Ticks,
    /// When it is done with its habit: flying off, scattering or waiting to blink.
    pub habit: Ticks,
}

impl State {
    pub(super) fn opening(campaign: &Campaign, rules: &Rules) -> Self {
        Self {
            dice: Dice::new(rules.seed, "play"),
            hero: HeroState {
                level: 1,
                xp: 0,
                score: 0,
                points: vec![0; campaign.hero.stats.len()],
                class: None,
                material: Id::new(0),
                materials: [Id::new(0)].into(),
                sips: campaign.hero.flask.sips.get(),
                blessing: None,
                shield: None,
                timers: Timers::default(),
                errand: None,
                visiting: None,
                talk: None,
            },
            makes: BTreeMap::new(),
            stash: Vec::new(),
            beaten: 0,
            journey: Journey::opening(campaign, Id::new(0)),
            tally: Tally::default(),
            foes: BTreeMap::new(),
            afflictions: Vec::new(),
            bolts: Vec::new(),
            hazards: Vec::new(),
        }
    }
}

impl Journey {
    pub fn opening(campaign: &Campaign, difficulty: DifficultyId) -> Self {
        let start = *campaign.zones.start;
        let area = *campaign[start].area;
        Self {
            difficulty,
            zone: campaign.zone_of(start),
            area,
            rest: start,
            portal: None,
            step: 0,
            reached: [area].into(),
            // She knows her own town.
            used: campaign
                .zones
                .sites
                .ids_where(|site| *site.area == area && matches!(site.kind, SiteKind::Waypoint))
                .collect(),
            heard: BTreeSet::new(),
            packs: vec![Default::default(); campaign.zones.packs.len()],
            escort: None,
            drops: Vec::new(),
        }
    }
}
