//! The campaign's own facts. They go through the shared journal.

use bevy::math::Vec2;

use super::{ItemRoll, PowerSlot, Source};
use crate::{
    games::campaign::rules::{
        AreaId, AttributeId, ClassId, DifficultyId, Element, EnemyKindId, Feat, MaterialId, PackId, SealId, SiteId,
        StepId, TierId, ZoneId,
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
    /// The hero's second skill or her ultimate is hers.
    Learned(PowerSlot),

    /// A basic attack begins.
    Attacked {
        by: UnitId,
        target: UnitId,
    },
    /// An attack in place has found no enemy.
    Missed {
        to: Vec2,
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
    /// A power or a twist has moved the hero.
    Dashed {
        from: Vec2,
    },
    Backlash {
        damage: u32,
    },
    Drank,
    /// A wounded boss is whole again, since the hero has left it.
    Recovered(EnemyKindId),
    Wave {
        pack: PackId,
        number: u32,
    },
    Cleared(PackId),
    Phase {
        kind: EnemyKindId,
        phase: usize,
    },

    /// Loot is thrown to where it will lie. Only gear has a tier.
    Dropped {
        from: Vec2,
        at: Vec2,
        tier: Option<TierId>,
    },
    PickedUp(ItemRoll),
    Bought {
        roll: ItemRoll,
        price: u32,
    },
    Tempered(ItemRoll),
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
    /// An escort has ended short of its goal: the escorted have fallen, or the hero has left.
    EscortFell(SiteId),
    /// The portal in town now leads to this area.
    PortalOpened {
        to: AreaId,
        closes_another: bool,
    },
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
