//! All that the campaign adds to a snapshot.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

use super::{Drop, Hazard, Make, Recruit, hazards::Bolt, statuses::Affliction};
use crate::{
    extensions::campaign::rules::{
        AreaId, Campaign, ClassId, DifficultyId, Feat, MaterialId, PackId, SegmentId, SiteId, SiteKind, TalkId, ZoneId,
    },
    rules::{Dice, Id, Rules, Ticks, UnitId},
    sim::Serial,
};

#[derive(Resource, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) dice: Dice,
    pub(crate) myrra: Myrra,
    /// Every piece that she owns.
    pub(crate) makes: BTreeMap<Serial, Make>,
    pub(crate) stash: Vec<Serial>,
    /// How many difficulties she has finished.
    pub(crate) beaten: usize,
    pub(crate) journey: Journey,
    pub(crate) tally: Tally,
    pub(crate) foes: BTreeMap<UnitId, Afoot>,
    pub(crate) afflictions: Vec<Affliction>,
    pub(crate) bolts: Vec<Bolt>,
    pub(crate) hazards: Vec<Hazard>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Myrra {
    pub(crate) level: u32,
    /// Towards the next level.
    pub(crate) xp: u64,
    pub(crate) score: u64,
    /// What she has spent on each stat.
    pub(crate) points: Vec<u32>,
    pub(crate) class: Option<ClassId>,
    pub(crate) material: MaterialId,
    pub(crate) materials: BTreeSet<MaterialId>,
    pub(crate) sips: u32,
    /// A shrine's, and when it ends.
    pub(crate) blessing: Option<(SiteId, Ticks)>,
    pub(crate) shield: Option<(u32, Ticks)>,
    pub(crate) timers: Timers,
    /// The site that she is walking to, or has come to.
    pub(crate) errand: Option<SiteId>,
    pub(crate) visiting: Option<SiteId>,
    pub(crate) talk: Option<TalkId>,
}

/// When each ends.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Timers {
    /// The cooldowns of her power and her ultimate.
    pub(crate) powers: [Ticks; 2],
    pub(crate) dodge: Ticks,
    pub(crate) evading: Ticks,
    pub(crate) counter: Ticks,
    pub(crate) casting: Ticks,
    pub(crate) recovery: Ticks,
    pub(crate) stride: Ticks,
}

/// One time through the story. Another difficulty begins another.
#[derive(Serialize, Deserialize)]
pub(crate) struct Journey {
    pub(crate) difficulty: DifficultyId,
    pub(crate) zone: ZoneId,
    pub(crate) area: AreaId,
    /// Where she wakes.
    pub(crate) rest: SiteId,
    /// Where the open portal leads back to.
    pub(crate) portal: Option<(ZoneId, Vec2)>,
    /// How many steps of the story are passed.
    pub(crate) step: usize,
    pub(crate) reached: BTreeSet<AreaId>,
    pub(crate) used: BTreeSet<SiteId>,
    pub(crate) heard: BTreeSet<TalkId>,
    /// For each pack, how many of its waves are over, and who of the next has fallen.
    pub(crate) packs: Vec<(u32, BTreeSet<u32>)>,
    pub(crate) escort: Option<SiteId>,
    pub(crate) drops: Vec<Drop>,
}

/// For the designer. No rule reads it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    /// How often, and for how much XP.
    pub(crate) feats: BTreeMap<Feat, (u32, u64)>,
    /// Of this journey: the time in each, and her level when she was last there.
    pub(crate) segments: BTreeMap<SegmentId, (Ticks, u32)>,
    pub(crate) areas: BTreeMap<AreaId, (Ticks, u32)>,
    /// The part of each area's time in which a foe was after her.
    pub(crate) fighting: BTreeMap<AreaId, Ticks>,
    pub(crate) deaths: u32,
}

/// A foe that is on the map.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Afoot {
    pub(crate) recruit: Recruit,
    pub(crate) pack: PackId,
    /// Its place in its wave. One that was summoned has none, and is worth nothing.
    pub(crate) place: Option<u32>,
    pub(crate) level: u32,
    pub(crate) damage: u32,
    pub(crate) home: Vec2,
    pub(crate) is_alert: bool,
    /// From 0.
    pub(crate) phase: usize,
    /// When each of its special attacks is ready, its wrongs' last.
    pub(crate) ready: Vec<Ticks>,
    /// When its present special attack lands.
    pub(crate) striking: Ticks,
    /// When it is done with its habit: flying off, scattering or waiting to blink.
    pub(crate) habit: Ticks,
}

impl State {
    pub(super) fn opening(campaign: &Campaign, rules: &Rules) -> Self {
        Self {
            dice: Dice::new(rules.outset.seed, "play"),
            myrra: Myrra {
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
    pub(crate) fn opening(campaign: &Campaign, difficulty: DifficultyId) -> Self {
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
