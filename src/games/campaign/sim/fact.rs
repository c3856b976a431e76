//! The campaign's own facts. They go through the core's journal.

use bevy::math::Vec2;

use super::{AreaShape, ItemRoll, Source};
use crate::{
    games::campaign::rules::{
        AreaId, ClassId, DifficultyId, Element, Feat, FoeId, MaterialId, PackId, SealId, SiteId, StatId, StatusId,
        StepId, ZoneId,
    },
    sim::{Fact, GoodId, UnitId},
};

#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    Earned {
        feat: Feat,
        xp: u64,
        score: u64,
    },
    Levelled(u32),
    Spent(StatId),
    Forgot {
        points: u32,
    },
    Chose(ClassId),
    FoundMaterial(MaterialId),
    Attuned(MaterialId),

    /// A basic attack begins.
    Attacked {
        by: UnitId,
        target: UnitId,
    },
    /// A hit with no projectile: a `Lash` attack, or a hit that chains to another enemy.
    Arced {
        from: UnitId,
        to: UnitId,
    },
    /// A power or a special attack begins.
    Cast {
        by: UnitId,
        source: Source,
    },
    Landed {
        spread: AreaShape,
        source: Source,
        element: Element,
    },
    Wounded {
        target: UnitId,
        damage: u32,
        element: Element,
        remark: HitTag,
    },
    Afflicted {
        unit: UnitId,
        status: StatusId,
    },
    Dodged {
        from: Vec2,
    },
    Drank,
    Wave {
        pack: PackId,
        number: u32,
    },
    Cleared(PackId),
    Phase {
        foe: FoeId,
        phase: usize,
    },

    PickedUp(ItemRoll),
    CollectedGoods {
        amount: u32,
        good: GoodId,
    },
    Sold {
        make: ItemRoll,
        price: u32,
    },
    Socketed {
        make: ItemRoll,
        seal: SealId,
    },

    Entered(ZoneId),
    Reached(AreaId),
    /// A site is used for the first time. Checkpoints and shrines report every use.
    Used(SiteId),
    EscortFell(SiteId),
    Passed(StepId),
    Began(DifficultyId),
}

/// What was unusual about a hit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum HitTag {
    None,
    WeakPoint,
    Counter,
    Blocked,
    Evaded,
    Shielded,
    /// Damage over time from this status, shown in the status's colour.
    Lingering(StatusId),
}

impl Event {
    pub fn of(fact: &Fact) -> Option<&Self> {
        if let Fact::Custom(own) = fact { own.get() } else { None }
    }
}
