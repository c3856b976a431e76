//! Checked definitions. Distances are metres, centre to centre on the ground.

use bevy::math::{Rect, Vec2};
use serde::{Deserialize, Serialize};

use super::{Brief, Extension, Id, Outset, Percent, TICKS_PER_SECOND, Table, Ticks};

pub type GoodId = Id<Good>;
pub type ItemId = Id<Item>;
pub type GearSlotId = Id<GearSlot>;
pub type BuildingId = Id<Building>;
pub type RecipeId = Id<Recipe>;
pub type SideId = Id<Side>;
pub type UnitKindId = Id<UnitKind>;
pub type UnitId = Id<Spawn>;
pub type SkillId = Id<Skill>;
pub type QuestId = Id<Quest>;
pub type FeatId = Id<Feat>;
pub type ZoneId = Id<Zone>;
pub type PadId = Id<Pad>;

pub struct Definitions {
    pub name: String,
    pub brief: Brief,
    pub goods: Table<Good>,
    pub items: Table<Item>,
    pub inventory_slots: usize,
    pub gear_slots: Table<GearSlot>,
    pub buildings: Table<Building>,
    pub recipes: Table<Recipe>,
    pub combat: Combat,
    pub sides: Table<Side>,
    pub kinds: Table<UnitKind>,
    pub skills: Table<Skill>,
    pub quests: Table<Quest>,
    pub bounds: Rect,
    pub pads: Vec<Pad>,
    pub zones: Table<Zone>,
    pub spawns: Table<Spawn>,
    pub feats: Table<Feat>,
    pub extension: Option<Box<dyn Extension>>,
    pub outset: Outset,
    /// A hash of all that an extended scenario's gameplay files say, after tuning.
    pub fingerprint: String,
}

/// A Resource or an intermediate, kept in Mythical Storage.
pub struct Good {
    pub name: String,
    pub short: String,
    pub starting: u64,
    /// How to get more, where no Building or hunt gives it.
    pub found: Option<String>,
}

/// A Crafted Good, kept in the Inventory.
pub struct Item {
    pub name: String,
    pub short: String,
    /// Its bonus, as a share of base HP.
    pub hp: Percent,
    pub purpose: Purpose,
}

pub enum Purpose {
    Input,
    Wear { slot: GearSlotId, by: Vec<UnitKindId> },
    Deploy(Aura),
}

impl Item {
    pub fn aura(&self) -> Option<&Aura> {
        match &self.purpose {
            Purpose::Deploy(aura) => Some(aura),
            _ => None,
        }
    }

    pub fn gear_slot(&self) -> Option<GearSlotId> {
        match self.purpose {
            Purpose::Wear { slot, .. } => Some(slot),
            _ => None,
        }
    }

    /// The kinds of unit that may wear or deploy it.
    pub fn users(&self) -> &[UnitKindId] {
        match &self.purpose {
            Purpose::Input => &[],
            Purpose::Wear { by, .. } | Purpose::Deploy(Aura { by, .. }) => by,
        }
    }
}

pub struct Aura {
    pub by: Vec<UnitKindId>,
    pub affects: Vec<UnitKindId>,
    /// How far from the deploying unit it may stand.
    pub range: f32,
    pub radius: f32,
    pub lasts: Ticks,
}

pub struct GearSlot {
    pub name: String,
}

/// What a Recipe can take or make.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Thing {
    Good(GoodId),
    Item(ItemId),
}

pub struct Building {
    pub name: String,
    pub role: String,
    pub generates: Option<Generation>,
}

#[derive(Clone, Copy)]
pub struct Generation {
    pub good: GoodId,
    pub amount: u64,
    pub every: Ticks,
}

pub struct Recipe {
    pub name: String,
    pub building: BuildingId,
    pub takes: Ticks,
    /// At most one of them is an item, and then the output is an item too.
    pub inputs: Vec<(Thing, u64)>,
    pub output: Thing,
    /// It works on a piece that the order names, which comes back. The output is what goes into that.
    pub improves: bool,
}

impl Recipe {
    pub fn goods(&self) -> impl Iterator<Item = (GoodId, u64)> {
        self.inputs.iter().filter_map(|&(thing, count)| match thing {
            Thing::Good(good) => Some((good, count)),
            Thing::Item(_) => None,
        })
    }

    pub fn consumed_item(&self) -> Option<ItemId> {
        self.inputs.iter().find_map(|&(thing, _)| match thing {
            Thing::Item(item) => Some(item),
            Thing::Good(_) => None,
        })
    }

    pub fn needs(&self, thing: Thing) -> bool {
        self.inputs.iter().any(|&(input, _)| input == thing)
    }
}

pub struct Combat {
    pub body_radius: f32,
    pub pursuit_range: f32,
    pub auto_engage: bool,
    pub auto_engage_range: f32,
}

pub struct Side {
    pub player: bool,
    pub attacks: Vec<SideId>,
}

pub struct UnitKind {
    pub name: String,
    pub plural: String,
    pub side: SideId,
    pub hp: u32,
    pub attack: Option<Attack>,
    /// Metres a second.
    pub speed: f32,
    pub behaviour: Behaviour,
    pub loot: Vec<(GoodId, u64)>,
    pub respawn: Option<Ticks>,
}

impl UnitKind {
    /// Metres a tick.
    pub fn step(&self) -> f32 {
        self.speed / TICKS_PER_SECOND as f32
    }

    /// The range of its attack, or nothing.
    pub fn reach(&self) -> f32 {
        self.attack.map_or(0.0, |attack| attack.range)
    }
}

#[derive(Clone, Copy)]
pub struct Attack {
    pub damage: u32,
    pub every: Ticks,
    pub range: f32,
}

/// What a unit does of its own accord.
#[derive(Clone, Copy)]
pub enum Behaviour {
    AwaitOrders,
    Guard { aggro: f32, leash: f32 },
    Flee { within: f32, until: f32 },
}

pub struct Skill {
    pub name: String,
    pub key: char,
    pub hero: UnitId,
    pub carrier: UnitId,
    pub damage: Percent,
    pub cooldown: Ticks,
    pub hits: Vec<SideId>,
    pub area: Area,
}

#[derive(Clone, Copy)]
pub enum Area {
    Arc { radius: f32, degrees: f32 },
    Blast { range: f32, radius: f32 },
}

pub struct Quest {
    pub name: String,
    pub goal: Deed,
    pub count: u32,
}

/// Something that the session counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Deed {
    Defeat(UnitKindId),
    Craft(ItemId),
    Feat(FeatId),
}

/// A deed that an extension counts.
pub struct Feat {
    /// As an instruction.
    pub task: String,
}

/// The square that a Building fills.
pub struct Pad {
    pub area: Rect,
}

pub struct Zone {
    pub name: String,
    pub at: Vec2,
    pub radius: f32,
}

/// One unit, and where it starts.
pub struct Spawn {
    pub name: String,
    pub kind: UnitKindId,
    pub zone: ZoneId,
    pub at: Vec2,
    /// A unit vector.
    pub facing: Vec2,
    /// It is away until an extension musters it.
    pub in_reserve: bool,
}
