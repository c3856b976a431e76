//! The definition of a deployed item's aura, and its validation.

use crate::{
    data::{Checker, Ticks},
    sim::{Files, UnitKindId},
};

pub struct Aura {
    pub by: Vec<UnitKindId>,
    pub affects: Vec<UnitKindId>,
    /// How far from the deploying unit the item may be placed, in metres.
    pub range: f32,
    pub radius: f32,
    pub lasts: Ticks,
}

/// The file format, before validation. A field's path is its tuning key, so a rename breaks scenarios and tunings.
pub mod raw {
    use crate::data::{files::Name, written};

    written! {
        struct Deploy {
            by: Vec<Name>,
            affects: Vec<Name>,
            range: f64,
            radius: f64,
            seconds: f64,
        }
    }
}

pub fn aura(check: &mut Checker, files: &Files, deploy: &raw::Deploy) -> Aura {
    let kinds = &files.units.units;
    Aura {
        by: check.ids("deploy.by", "unit kind", kinds, &deploy.by),
        affects: check.ids("deploy.affects", "unit kind", kinds, &deploy.affects),
        range: check.distance("deploy.range", deploy.range),
        radius: check.distance("deploy.radius", deploy.radius),
        lasts: check.timer("deploy.seconds", deploy.seconds),
    }
}
