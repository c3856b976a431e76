//! The definition of a deployed item's aura, and its validation.

use crate::{
    data::{Ref, Ticks},
    sim::UnitKindId,
};
pub struct Aura {
    pub by: Vec<UnitKindId>,
    pub affects: Vec<UnitKindId>,
    /// How far from the deploying unit the item may be placed, in metres.
    pub range: f32,
    pub radius: f32,
    pub lasts: Ticks,
}

/// The file format. A field's path is its tuning key, so a rename breaks scenarios and tunings.
pub mod raw {
    use crate::{
        data::{Distance, Ref, Timer, written},
        sim::UnitKind,
    };

    written! {
        struct Deploy {
            by: Vec<Ref<UnitKind>>,
            affects: Vec<Ref<UnitKind>>,
            range: Distance,
            radius: Distance,
            seconds: Timer,
        }
    }
}

pub fn aura(deploy: &raw::Deploy) -> Aura {
    Aura {
        by: Ref::ids(&deploy.by),
        affects: Ref::ids(&deploy.affects),
        range: deploy.range.get(),
        radius: deploy.radius.get(),
        lasts: deploy.seconds.ticks(),
    }
}
