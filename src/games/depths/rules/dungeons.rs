//! `dungeons.ron`: each dungeon's rooms and Tiers.

use std::ops::Index;

use super::{Amount, Cell, Chance, Depths, Kind, Level, Positive, Room, Use};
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
    }

    struct Dungeon {
        quest: Ref<Quest>,
        prize: Prize,
        ending: String,
        rooms: Vec<Ref<Room>>,
        tiers: Vec<Tier>,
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
            check.list("tiers", &dungeon.tiers, |check, tier| tier.cross_check(check, depths));
        });
    }
}

impl Tier {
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
