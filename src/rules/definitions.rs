//! Checked definitions. Distances are metres, centre to centre on the ground.

use bevy::math::{Rect, Vec2};
use serde::{Deserialize, Serialize};

use super::{Brief, Extension, Id, Outset, Percent, TICKS_PER_SECOND, Table, Ticks};

pub(crate) type GoodId = Id<Good>;
pub(crate) type ItemId = Id<Item>;
pub(crate) type GearSlotId = Id<GearSlot>;
pub(crate) type BuildingId = Id<Building>;
pub(crate) type RecipeId = Id<Recipe>;
pub(crate) type SideId = Id<Side>;
pub(crate) type UnitKindId = Id<UnitKind>;
pub(crate) type UnitId = Id<Spawn>;
pub(crate) type SkillId = Id<Skill>;
pub(crate) type QuestId = Id<Quest>;
pub(crate) type FeatId = Id<Feat>;
pub(crate) type ZoneId = Id<Zone>;
pub(crate) type PadId = Id<Pad>;

pub(crate) struct Definitions {
    pub(crate) name: String,
    pub(crate) brief: Brief,
    pub(crate) goods: Table<Good>,
    pub(crate) items: Table<Item>,
    pub(crate) inventory_slots: usize,
    pub(crate) gear_slots: Table<GearSlot>,
    pub(crate) buildings: Table<Building>,
    pub(crate) recipes: Table<Recipe>,
    pub(crate) combat: Combat,
    pub(crate) sides: Table<Side>,
    pub(crate) kinds: Table<UnitKind>,
    pub(crate) skills: Table<Skill>,
    pub(crate) quests: Table<Quest>,
    pub(crate) bounds: Rect,
    pub(crate) pads: Vec<Pad>,
    pub(crate) zones: Table<Zone>,
    pub(crate) spawns: Table<Spawn>,
    pub(crate) feats: Table<Feat>,
    pub(crate) extension: Option<Box<dyn Extension>>,
    pub(crate) outset: Outset,
    /// A hash of all that an extended scenario's gameplay files say, after tuning.
    pub(crate) fingerprint: String,
}

/// A Resource or an intermediate, kept in Mythical Storage.
pub(crate) struct Good {
    pub(crate) name: String,
    pub(crate) short: String,
    pub(crate) starting: u64,
    /// How to get more, where no Building or hunt gives it.
    pub(crate) found: Option<String>,
}

/// A Crafted Good, kept in the Inventory.
pub(crate) struct Item {
    pub(crate) name: String,
    pub(crate) short: String,
    /// Its bonus, as a share of base HP.
    pub(crate) hp: Percent,
    pub(crate) purpose: Purpose,
}

pub(crate) enum Purpose {
    Input,
    Wear { slot: GearSlotId, by: Vec<UnitKindId> },
    Deploy(Aura),
}

impl Item {
    pub(crate) fn aura(&self) -> Option<&Aura> {
        match &self.purpose {
            Purpose::Deploy(aura) => Some(aura),
            _ => None,
        }
    }

    pub(crate) fn gear_slot(&self) -> Option<GearSlotId> {
        match self.purpose {
            Purpose::Wear { slot, .. } => Some(slot),
            _ => None,
        }
    }

    /// The kinds of unit that may wear or deploy it.
    pub(crate) fn users(&self) -> &[UnitKindId] {
        match &self.purpose {
            Purpose::Input => &[],
            Purpose::Wear { by, .. } | Purpose::Deploy(Aura { by, .. }) => by,
        }
    }
}

pub(crate) struct Aura {
    pub(crate) by: Vec<UnitKindId>,
    pub(crate) affects: Vec<UnitKindId>,
    /// How far from the deploying unit it may stand.
    pub(crate) range: f32,
    pub(crate) radius: f32,
    pub(crate) lasts: Ticks,
}

pub(crate) struct GearSlot {
    pub(crate) name: String,
}

/// What a Recipe can take or make.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Thing {
    Good(GoodId),
    Item(ItemId),
}

pub(crate) struct Building {
    pub(crate) name: String,
    pub(crate) role: String,
    pub(crate) generates: Option<Generation>,
}

#[derive(Clone, Copy)]
pub(crate) struct Generation {
    pub(crate) good: GoodId,
    pub(crate) amount: u64,
    pub(crate) every: Ticks,
}

pub(crate) struct Recipe {
    pub(crate) name: String,
    pub(crate) building: BuildingId,
    pub(crate) takes: Ticks,
    /// At most one of them is an item, and then the output is an item too.
    pub(crate) inputs: Vec<(Thing, u64)>,
    pub(crate) output: Thing,
    /// It works on a piece that the order names, which comes back. The output is what goes into that.
    pub(crate) improves: bool,
}

impl Recipe {
    pub(crate) fn goods(&self) -> impl Iterator<Item = (GoodId, u64)> {
        self.inputs.iter().filter_map(|&(thing, count)| match thing {
            Thing::Good(good) => Some((good, count)),
            Thing::Item(_) => None,
        })
    }

    pub(crate) fn consumed_item(&self) -> Option<ItemId> {
        self.inputs.iter().find_map(|&(thing, _)| match thing {
            Thing::Item(item) => Some(item),
            Thing::Good(_) => None,
        })
    }

    pub(crate) fn needs(&self, thing: Thing) -> bool {
        self.inputs.iter().any(|&(input, _)| input == thing)
    }
}

pub(crate) struct Combat {
    pub(crate) body_radius: f32,
    pub(crate) pursuit_range: f32,
    pub(crate) auto_engage: bool,
    pub(crate) auto_engage_range: f32,
}

pub(crate) struct Side {
    pub(crate) player: bool,
    pub(crate) attacks: Vec<SideId>,
}

pub(crate) struct UnitKind {
    pub(crate) name: String,
    pub(crate) plural: String,
    pub(crate) side: SideId,
    pub(crate) hp: u32,
    pub(crate) attack: Option<Attack>,
    /// Metres a second.
    pub(crate) speed: f32,
    pub(crate) behaviour: Behaviour,
    pub(crate) loot: Vec<(GoodId, u64)>,
    pub(crate) respawn: Option<Ticks>,
}

impl UnitKind {
    /// Metres a tick.
    pub(crate) fn step(&self) -> f32 {
        self.speed / TICKS_PER_SECOND as f32
    }

    /// The range of its attack, or nothing.
    pub(crate) fn reach(&self) -> f32 {
        self.attack.map_or(0.0, |attack| attack.range)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Attack {
    pub(crate) damage: u32,
    pub(crate) every: Ticks,
    pub(crate) range: f32,
}

/// What a unit does of its own accord.
#[derive(Clone, Copy)]
pub(crate) enum Behaviour {
    AwaitOrders,
    Guard { aggro: f32, leash: f32 },
    Flee { within: f32, until: f32 },
}

pub(crate) struct Skill {
    pub(crate) name: String,
    pub(crate) key: char,
    pub(crate) hero: UnitId,
    pub(crate) carrier: UnitId,
    pub(crate) damage: Percent,
    pub(crate) cooldown: Ticks,
    pub(crate) hits: Vec<SideId>,
    pub(crate) area: Area,
}

#[derive(Clone, Copy)]
pub(crate) enum Area {
    Arc { radius: f32, degrees: f32 },
    Blast { range: f32, radius: f32 },
}

pub(crate) struct Quest {
    pub(crate) name: String,
    pub(crate) goal: Deed,
    pub(crate) count: u32,
}

/// Something that the session counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Deed {
    Defeat(UnitKindId),
    Craft(ItemId),
    Feat(FeatId),
}

/// A deed that an extension counts.
pub(crate) struct Feat {
    /// As an instruction.
    pub(crate) task: String,
}

/// The square that a Building fills.
pub(crate) struct Pad {
    pub(crate) area: Rect,
}

pub(crate) struct Zone {
    pub(crate) name: String,
    pub(crate) at: Vec2,
    pub(crate) radius: f32,
}

/// One unit, and where it starts.
pub(crate) struct Spawn {
    pub(crate) name: String,
    pub(crate) kind: UnitKindId,
    pub(crate) zone: ZoneId,
    pub(crate) at: Vec2,
    /// A unit vector.
    pub(crate) facing: Vec2,
    /// It is away until an extension musters it.
    pub(crate) in_reserve: bool,
}
