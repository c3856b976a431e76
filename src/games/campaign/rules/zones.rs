//! `zones.ron`: the skeleton of each zone, and all that is fixed in it.

use bevy::math::{Rect, Vec2};

use super::{Amount, Chance, EnemyKind, Level, LootTable, Pool, SmallCount, StoryCondition, is_default, written};
use crate::{
    data::{
        Checker, Count, Metres, Place, Ref, Seconds, Table,
        files::{Name, Whole},
        looks::Hex,
    },
    sim::{Building, Definitions, Good, Spawn, StatBonuses},
};

written! {
    struct Zones {
        #[serde(default, skip_serializing)]
        _version as "version": Whole,
        /// Where the hero starts, and respawns until resting elsewhere.
        start: Ref<Site>,
        /// Where the town portal leads, and leads back from.
        portal: Ref<Site>,
        /// The models of generated rewards: a chest, shut and open, and a hidden reward.
        models: RewardModels,
        zones: Table<Zone>,
        areas: Table<Area>,
        sites: Table<Site>,
        packs: Table<Pack>,
    }

    #[serde(rename = "Strewn")]
    struct RewardModels {
        chest: Name,
        opened: Name,
        hidden: Name,
    }

    struct Zone {
        name: String,
        /// The zone's scenery: a file in `lands/`, or `scenery.ron` if none is named.
        #[serde(default)]
        land: Option<Name>,
        /// The model that is repeated along the zone's edge, every `edge_step`.
        edge: Name,
        edge_step: Metres,
        /// The colour of the road that winds through the zone's areas.
        #[serde(default)]
        road: Option<Hex>,
    }

    struct Area {
        name: String,
        zone: Ref<Zone>,
        extent: Extent,
        level: Level,
        #[serde(default)]
        landmark: bool,
        /// The colour of the area's light.
        #[serde(default)]
        light: Option<Hex>,
        /// How far the haze closes in from the edges of the view.
        #[serde(default)]
        gloom_percent: Chance,
        /// Fixed walls, each as its minimum and maximum corner.
        #[serde(default)]
        walls: Vec<(Place, Place)>,
        /// The same, but sight and attacks pass over these.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        water: Vec<(Place, Place)>,
        /// Rectangles that are no part of the area, and so give it bends and loops. The zone's edge runs round them.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        cuts: Vec<(Place, Place)>,
        /// How many of the zone's `edge_step` the seed may move each stretch of the area's edge inwards.
        #[serde(default, skip_serializing_if = "is_default")]
        ragged: Count<0, 4>,
        /// The points that the road passes through, in place of those that the seed would choose.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        road: Vec<Place>,
        #[serde(default)]
        obstacles: Vec<Prop>,
        #[serde(default)]
        decoration: Vec<Prop>,
        #[serde(default)]
        packs: Option<Packs>,
        #[serde(default)]
        chests: SmallCount,
        #[serde(default)]
        hidden: SmallCount,
        #[serde(default)]
        prizes: SmallCount,
        #[serde(skip)]
        rect: Rect,
    }

    /// Up to `count` copies of a model, each with a footprint of `size` metres.
    #[serde(rename = "Piece")]
    struct Prop {
        model: Name,
        size: (Metres, Metres),
        count: SmallCount,
        /// An obstacle that is tall stops sight and attacks.
        #[serde(default, skip_serializing_if = "is_default")]
        tall: bool,
    }

    struct Packs {
        count: SmallCount,
        pool: Ref<Pool>,
        density: Count<1, 20>,
        #[serde(default, skip_serializing_if = "is_default")]
        wanders: Metres,
    }

    /// A point of interest: a person, a service, a chest, an exit and the like.
    struct Site {
        name: String,
        area: Ref<Area>,
        /// The offset from the middle of the site's area. Without it, the seed chooses a spot.
        #[serde(default)]
        at: Option<Place>,
        /// The site's facing, in degrees anticlockwise from south. The hero arrives in front of it.
        #[serde(default)]
        turn: Count<0, 360>,
        #[serde(default)]
        model: Option<Name>,
        /// The model once the site is used or, for an exit, open.
        #[serde(default)]
        model_after: Option<Name>,
        kind: SiteKind,
        /// Makes the site a wall of this size for as long as it is there, such as a gate.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        blocks: Option<(Metres, Metres)>,
        /// The site is present only while this condition holds.
        #[serde(default)]
        present_when as "there": StoryCondition,
        /// The loot that drops the first time that the site is used.
        #[serde(default)]
        loot as "spoils": LootTable,
        #[serde(skip)]
        spot: Vec2,
    }

    struct Pack {
        name: String,
        area: Ref<Area>,
        #[serde(default)]
        at: Option<Place>,
        pool: Ref<Pool>,
        /// The size of each wave, counted in enemies whose `worth_percent` is 100.
        density: Count<0, 20>,
        #[serde(default)]
        waves: Count<1, 10>,
        /// An enemy that spawns with the last wave, and has elite modifiers from the pool.
        #[serde(default)]
        leader: Option<Ref<EnemyKind>>,
        /// The pack spawns in a ring when the hero comes close, rather than wait in sight.
        #[serde(default)]
        ambush: bool,
        /// How far the pack strolls from its place while it is not fighting.
        #[serde(default, skip_serializing_if = "is_default")]
        wanders: Metres,
        /// The pack spawns only while this condition holds.
        #[serde(default)]
        present_when as "there": StoryCondition,
        /// The loot that drops where the pack's last enemy dies.
        #[serde(default)]
        loot as "spoils": LootTable,
        #[serde(skip)]
        spot: Vec2,
    }

    enum Extent {
        /// A fixed rectangle, which must touch the area of its zone that is listed before it.
        Fixed { min: Place, max: Place },
        /// A side-den: a room that the seed attaches to the north or south of another area.
        Den { off: Ref<Area>, size: (Metres, Metres) },
    }

    enum SiteKind {
        Person,
        /// Buys gear, and sells each good at its price.
        Trader(Vec<(Ref<Good>, Amount)>),
        Stash,
        /// The bounty board.
        Board,
        /// Gives access to a Building, to Craft and socket gear.
        Works(Ref<Building>),
        /// Offers a respec.
        Lethe,
        /// The shrine at which the hero chooses a class.
        Classes,
        Shrine {
            gives: StatBonuses,
            seconds: Seconds,
        },
        /// A checkpoint, which refills HP and the flask.
        Rest,
        Waypoint,
        Portal,
        Chest,
        Hidden,
        /// A pickup that gives one of the `grain` of `loot.ron`.
        Prize,
        Clue(String),
        Exit {
            to: Ref<Site>,
            #[serde(default)]
            needs: StoryCondition,
            /// The hint that is shown while `needs` does not hold.
            #[serde(default)]
            sealed: String,
        },
        Escort {
            unit: Ref<Spawn>,
            to: Ref<Site>,
        },
        /// A place for the story to name, with no function of its own.
        Mark,
    }
}

impl SiteKind {
    pub fn is_person(&self) -> bool {
        matches!(self, Self::Person | Self::Trader(_) | Self::Works(_) | Self::Stash | Self::Board)
    }
}

impl Site {
    /// The ground that the site takes up, if nobody can walk through it.
    pub fn footprint(&self) -> Option<Rect> {
        use SiteKind::*;
        const SIDE: f32 = 0.7;

        let stands = self.kind.is_person() || matches!(self.kind, Lethe | Classes | Shrine { .. } | Rest | Clue(_));
        let usual = (stands && self.model.is_some()).then_some(Vec2::splat(SIDE));
        let size = self.blocks.map(|(width, depth)| Vec2::new(width.get(), depth.get())).or(usual)?;
        Some(Rect::from_center_size(self.spot, size))
    }

    pub fn facing(&self) -> Vec2 {
        libm::sincosf((self.turn.get() as f32).to_radians()).into()
    }
}

impl Zones {
    pub(super) fn cross_check(&self, check: &mut Checker, shared: &Definitions) {
        check.each("sites", &self.sites, |check, site| {
            if matches!(&site.kind, SiteKind::Escort { unit, .. } if !shared.spawns[**unit].in_reserve) {
                check.complain("kind.unit", "must be one of the `reserves` in map.ron");
            }
        });
        check.each("packs", &self.packs, |check, pack| {
            if pack.density.get() == 0 && (pack.leader.is_none() || pack.waves.get() > 1) {
                check.complain("density", "is 0, so a wave of this pack would have nobody in it");
            }
        });
    }
}
