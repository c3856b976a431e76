//! What Depths adds to the journal.

use std::fmt;

use super::{Ending, Enemy};
use crate::{
    data::Id,
    games::depths::rules::{AbilityId, BreakableId, Cell, KindId, PotionId, SpecialId, Stat, TierId, TileId},
    sim::{Change, Fact, GoodId},
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Who {
    Diver,
    Enemy { id: Id<Enemy>, kind: KindId, level: u32 },
}

impl Enemy {
    pub fn who(&self) -> Who {
        Who::Enemy { id: self.id, kind: self.kind, level: self.level }
    }
}

/// What a hit was dealt with.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Means {
    Blow,
    Shot,
    Potion(PotionId),
    Ability(AbilityId),
    Special(SpecialId),
}

/// The XP and Crystals gathered in a dive, which its ending keeps or loses.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Carried {
    pub(super) xp: u32,
    pub(super) crystals: u32,
}

impl fmt::Display for Carried {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} XP and {} Crystal{}", self.xp, self.crystals, if self.crystals == 1 { "" } else { "s" })
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Event {
    Packed {
        potion: PotionId,
        count: Change<u32>,
    },
    Spent {
        stat: Stat,
        value: Change<u32>,
    },
    Learned(AbilityId),
    Dived(TierId),

    Struck {
        by: Who,
        target: Who,
        at: Cell,
        with: Means,
        damage: u32,
        is_critical: bool,
        health: Change<u32>,
    },
    Killed {
        enemy: Who,
        at: Cell,
        xp: u32,
        loot: Option<GoodId>,
    },
    /// An enemy noticed the Diver, or lost track of the Diver.
    AlertChanged {
        enemy: Who,
        is_alert: bool,
    },
    Collected {
        good: GoodId,
        at: Cell,
    },
    Drank {
        potion: PotionId,
        at: Cell,
    },
    Healed(Change<u32>),
    WoreOff(PotionId),
    Used {
        ability: AbilityId,
        from: Cell,
        to: Cell,
    },

    /// An enemy shot at the Diver.
    Shot {
        kind: KindId,
        from: Cell,
        to: Cell,
    },
    Sprinted {
        enemy: Who,
        from: Cell,
    },
    Drained {
        enemy: Who,
        at: Cell,
        amount: u32,
    },
    Telegraphed {
        enemy: Who,
        special: SpecialId,
    },
    /// A special attack landed on this tile, whoever stood there.
    Landed(Cell),
    Summoned {
        enemy: Who,
        at: Cell,
    },
    /// The guardian is dead, and the prize can be taken.
    Unsealed(TierId),

    Slowed {
        who: Who,
        at: Cell,
        tile: TileId,
    },
    Burned {
        who: Who,
        at: Cell,
        tile: TileId,
        health: Change<u32>,
    },
    /// A blow on a breakable, which now needs `left` more.
    Cracked {
        breakable: BreakableId,
        at: Cell,
        left: u32,
    },

    Ended {
        tier: TierId,
        ending: Ending,
        carried: Carried,
    },
    Levelled(u32),
}

impl Event {
    pub fn of(fact: &Fact) -> Option<&Self> {
        if let Fact::Custom(own) = fact { own.get() } else { None }
    }
}
