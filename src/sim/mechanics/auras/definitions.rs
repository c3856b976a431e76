//! What a deployed item does, and its checks.

use crate::{
    data::{Checker, Ticks},
    sim::{Files, UnitKindId},
};

pub struct Aura {
    pub by: Vec<UnitKindId>,
    pub affects: Vec<UnitKindId>,
    /// How far from the deploying unit it may stand.
    pub range: f32,
    pub radius: f32,
    pub lasts: Ticks,
}

/// As they are written. A field's path is its tuning key, so these names are part of the formats.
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
