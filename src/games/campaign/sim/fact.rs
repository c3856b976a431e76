//! The campaign's own facts. They go through the shared journal.

use bevy::math::Vec2;

use super::{ItemRoll, Source};
use crate::{
    games::campaign::rules::{
        AreaId, AttributeId, ClassId, DifficultyId, Element, EnemyKindId, Feat, MaterialId, PackId, SealId, SiteId,
        StepId, ZoneId,
    },
    sim::{AreaShape, Custom, Fact, GoodId, StatusId, UnitId},
};

#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    Earned {
        feat: Feat,
        xp: u64,
        score: u64,
    },
    Levelled(u32),
    Spent(AttributeId),
    Respecced {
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
        area: AreaShape,
        source: Source,
        element: Element,
    },
    Wounded {
        target: UnitId,
        damage: u32,
        element: Element,
        tag: HitTag,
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
        kind: EnemyKindId,
        phase: usize,
    },

    PickedUp(ItemRoll),
    CollectedGoods {
        amount: u32,
        good: GoodId,
    },
    Sold {
        roll: ItemRoll,
        price: u32,
    },
    Socketed {
        roll: ItemRoll,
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

impl From<Event> for Fact {
    fn from(event: Event) -> Self {
        Self::Custom(Custom::new(event))
    }
}
