//! `dungeons.ron`: each dungeon's rooms and Tiers.

use std::ops::Index;

use super::{Amount, Breakable, Cell, Chance, Depths, Kind, Level, Place, Positive, Room, Use};
use crate::{
    data::{
        Checker, Count, Id, Ref, Table,
        files::{Name, Whole},
        looks::Hex,
        written,
    },
    sim::{Definitions, Good, Quest, QuestEvent},
};

const MAX_TIERS: usize = 100;

written! {
    struct Dungeons {
        #[serde(default, skip_serializing)]
        _version as "version": Whole,
        least_minutes: Amount,
        most_minutes: Amount,
        loop_chance: Chance,
        dungeons: Table<Dungeon>,
        /// The share of its XP that a Tier's stairs give once it has been cleared. Without it they give all.
        #[serde(skip_serializing_if = "Option::is_none")]
        again_xp_percent: Option<Chance>,
    }

    struct Dungeon {
        quest: Ref<Quest>,
        prize: Prize,
        ending: String,
        rooms: Vec<Ref<Room>>,
        tiers: Vec<Tier>,
        #[serde(skip_serializing_if = "Option::is_none")]
        guardian: Option<Guardian>,
    }

    /// The prize is sealed while this enemy lives. Both are in the `lair`, the farthest room of the last Tier.
    struct Guardian {
        kind: Ref<Kind>,
        level: Level,
        lair: Ref<Room>,
    }

    struct Prize {
        name: String,
        sprite: Name,
    }

    /// One level of a dungeon. Each dive into it generates a new floor.
    struct Tier {
        name: String,
        tint: Hex,
        rooms: Count<2, 20>,
        xp: Amount,
        enemies: EnemySpawns,
        crystals: CrystalSpawns,
        opening: Option<Opening>,
        /// In this Tier the sprite `ID:TILESET`, where there is one, is drawn in place of `ID`.
        #[serde(skip_serializing_if = "Option::is_none")]
        tileset: Option<Name>,
        /// Each with its count. They take places that Crystals have left.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        breakables: Vec<(Ref<Breakable>, Count<0, 100>)>,
        /// Scales the chance that an enemy drops a Crystal.
        #[serde(skip_serializing_if = "Option::is_none")]
        loot_percent: Option<Count<0, 1000>>,
    }

    /// A Tier's enemies. Fewer than `count` spawn if its rooms have too few spawn points.
    #[serde(rename = "Garrison")]
    struct EnemySpawns {
        count: Count<0, 100>,
        least_level: Level,
        most_level: Level,
        kinds: Vec<(Ref<Kind>, Positive)>,
    }

    /// A Tier's Crystals: how many spawn, and the weight of each kind.
    #[serde(rename = "Lode")]
    struct CrystalSpawns {
        count: Count<0, 100>,
        /// Listed from the most common to the rarest.
        kinds: Vec<(Ref<Good>, Positive)>,
    }

    /// A fixed first room, for the tutorial.
    struct Opening {
        rows: Room,
        lessons: Vec<TutorialHint>,
    }

    /// A tutorial hint, painted on the floor.
    #[serde(rename = "Lesson")]
    struct TutorialHint {
        column: Count<0, 39>,
        row: Count<0, 39>,
        sprite: Name,
        /// `key` and `icon` are drawn on the sprite, and `text` below it.
        key: Option<String>,
        icon: Option<Name>,
        text: Option<String>,
    }
}

/// Tiers are numbered in one sequence across all dungeons.
pub type TierId = Id<Tier>;

impl TutorialHint {
    pub fn cell(&self) -> Cell {
        Cell::new(self.column.get() as i32, self.row.get() as i32)
    }
}

impl Dungeons {
    pub(super) fn cross_check(&self, check: &mut Checker, depths: &Depths, shared: &Definitions) {
        check.needs_one("dungeons", self.dungeons.len());
        check.at_most("dungeons", depths.tiers().count(), MAX_TIERS);
        let mut goals = Vec::new();
        check.each("dungeons", &self.dungeons, |check, dungeon| {
            let quest = &shared.quests[*dungeon.quest];
            if quest.count != 1 || !matches!(quest.goal, QuestEvent::Feat(_)) || goals.contains(&quest.goal) {
                check.complain("quest", "its goal must be a Feat that no other dungeon has, with a count of 1");
            }
            goals.push(quest.goal);
            check.needs_one("rooms", dungeon.rooms.len());
            check.needs_one("tiers", dungeon.tiers.len());
            if dungeon.guardian.as_ref().is_some_and(|guardian| check.has_no_errors() && !guardian.fits(depths)) {
                check.complain(
                    "guardian.lair",
                    "needs a place for an enemy, e, with enough bare floor about it for the guardian",
                );
            }
            check.list("tiers", &dungeon.tiers, |check, tier| tier.cross_check(check, depths));
        });
    }
}

impl Guardian {
    fn fits(&self, depths: &Depths) -> bool {
        let kind = &depths[*self.kind];
        let lair = &depths[*self.lair];
        let ground = lair.ground(&depths.tiles, *depths.tiles.floor);
        let is_bare = |cell| {
            depths.tiles.is_walkable(ground.get(cell)) && lair.places(Place::Stairs).all(|stairs| stairs != cell)
        };
        lair.places(Place::Enemy).flat_map(|place| kind.placings_over(place)).any(|at| kind.body(at).all(is_bare))
    }
}

impl Tier {
    /// The id of the sprite that this Tier's tileset may have in place of `usual`.
    pub fn own_sprite(&self, usual: &str) -> Option<Name> {
        self.tileset.as_ref().map(|tileset| format!("{usual}:{tileset}").into())
    }

    fn cross_check(&self, check: &mut Checker, depths: &Depths) {
        if self.enemies.most_level.get() < self.enemies.least_level.get() {
            check.complain("enemies.most_level", "must not be less than `least_level`");
        }
        check.needs_one("enemies.kinds", self.enemies.kinds.len());
        check.needs_one("crystals.kinds", self.crystals.kinds.len());
        if let Some(opening) = &self.opening {
            check.under("opening.rows", |check| opening.rows.cross_check(check, &depths.tiles, Use::Opening));
            check.list("opening.lessons", &opening.lessons, |check, lesson| {
                if lesson.cell().cmpge(opening.rows.size()).any() {
                    check.complain("", "lies outside the room");
                }
            });
        }
    }
}

impl Depths {
    fn placed_tiers(&self) -> impl Iterator<Item = (&Dungeon, &Tier)> {
        self.dungeons.dungeons.iter().flat_map(|(_, dungeon)| dungeon.tiers.iter().map(move |tier| (dungeon, tier)))
    }

    fn placed(&self, id: TierId) -> (&Dungeon, &Tier) {
        self.placed_tiers().nth(id.index()).expect("ids come from `tiers`")
    }

    pub fn tiers(&self) -> impl Iterator<Item = TierId> + use<> {
        (0..self.placed_tiers().count()).map(Id::new)
    }

    pub fn dungeon_of(&self, tier: TierId) -> &Dungeon {
        self.placed(tier).0
    }

    /// The Tier's dungeon, if this is its last Tier.
    pub fn ended_by(&self, id: TierId) -> Option<&Dungeon> {
        let (dungeon, tier) = self.placed(id);
        dungeon.tiers.last().is_some_and(|last| std::ptr::eq(last, tier)).then_some(dungeon)
    }

    pub fn guardian_of(&self, tier: TierId) -> Option<&Guardian> {
        self.ended_by(tier)?.guardian.as_ref()
    }

    /// What the player must reach to clear the Tier: "the stairs", or in a last Tier the dungeon's prize.
    pub fn goal_of(&self, tier: TierId) -> &str {
        self.ended_by(tier).map_or("the stairs", |dungeon| &dungeon.prize.name)
    }
}

impl Index<TierId> for Depths {
    type Output = Tier;

    fn index(&self, id: TierId) -> &Tier {
        self.placed(id).1
    }
}
