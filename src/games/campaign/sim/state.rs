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
    /// The rolled properties of every item that the hero owns, in the Inventory or the stash.
    pub makes: BTreeMap<Serial, ItemRoll>,
    pub stash: Vec<Serial>,
    /// How many difficulties the hero has finished.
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
    /// The XP earned towards the next level.
    pub xp: u64,
    pub score: u64,
    /// The points spent on each stat.
    pub points: Vec<u32>,
    pub class: Option<ClassId>,
    pub material: MaterialId,
    pub materials: BTreeSet<MaterialId>,
    pub sips: u32,
    /// The shrine whose buff is active, and when the buff ends.
    pub blessing: Option<(SiteId, Ticks)>,
    /// The damage that the shield can still absorb, and when it expires.
    pub shield: Option<(u32, Ticks)>,
    pub timers: Timers,
    /// The site that the hero is walking to, and will use on arrival.
    pub errand: Option<SiteId>,
    /// The site that the hero is using, such as a trader.
    pub visiting: Option<SiteId>,
    pub talk: Option<TalkId>,
}

/// The tick at which each of the hero's cooldowns and timed states ends.
#[derive(Default, Serialize, Deserialize)]
pub struct Timers {
    /// The cooldowns of the power and the ultimate.
    pub powers: [Ticks; 2],
    pub dodge: Ticks,
    pub evading: Ticks,
    pub counter: Ticks,
    pub casting: Ticks,
    pub recovery: Ticks,
    pub stride: Ticks,
}

/// One playthrough of the story. Beginning a difficulty starts a new one.
#[derive(Serialize, Deserialize)]
pub struct Journey {
    pub difficulty: DifficultyId,
    pub zone: ZoneId,
    pub area: AreaId,
    /// The site at which the hero respawns.
    pub rest: SiteId,
    /// Where the open portal leads back to.
    pub portal: Option<(ZoneId, Vec2)>,
    /// How many steps of the story are passed.
    pub step: usize,
    pub reached: BTreeSet<AreaId>,
    pub used: BTreeSet<SiteId>,
    pub heard: BTreeSet<TalkId>,
    /// For each pack: how many waves are cleared, and the `place` of each enemy killed in the current wave.
    pub packs: Vec<(u32, BTreeSet<u32>)>,
    pub escort: Option<SiteId>,
    pub drops: Vec<Drop>,
}

/// Play statistics for the designer. No rule reads them.
#[derive(Default, Serialize, Deserialize)]
pub struct Tally {
    /// For each kind of action that earns XP: how often it was done, and the total XP.
    pub feats: BTreeMap<Feat, (u32, u64)>,
    /// For each story segment (and area, below): the time spent there this journey, and the hero's last level there.
    pub segments: BTreeMap<SegmentId, (Ticks, u32)>,
    pub areas: BTreeMap<AreaId, (Ticks, u32)>,
    /// The part of each area's time that was spent in combat.
    pub fighting: BTreeMap<AreaId, Ticks>,
    pub deaths: u32,
}

/// An enemy that is on the map.
#[derive(Clone, Serialize, Deserialize)]
pub struct ActiveEnemy {
    pub spec: EnemySpec,
    pub pack: PackId,
    /// The enemy's index in its wave. A summoned enemy has none, and gives no XP or loot.
    pub place: Option<u32>,
    pub level: u32,
    pub damage: u32,
    pub home: Vec2,
    pub is_alert: bool,
    /// The phase of the fight, counted from 0.
    pub phase: usize,
    /// When each special attack comes off cooldown, in the order of [`EnemySpec::specials`].
    pub ready: Vec<Ticks>,
    /// When the enemy's latest special attack lands.
    pub striking: Ticks,
    /// When the enemy stops retreating or scattering, or can blink again, according to its `Habit`.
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
            // The waypoints of the starting area are unlocked from the start.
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
