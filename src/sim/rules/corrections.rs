//! Corrections to the rules. A recording is played again without those that came after it, so it still verifies.

use serde::{Deserialize, Serialize};

/// How many rounds of corrections apply. The default, none, is that of a recording that does not say.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Corrections(u32);

impl Corrections {
    pub const LATEST: Self = Self(2);

    /// Whether a unit that is stuck gets past its friends, and turns to an enemy that it can hit.
    pub(in crate::sim) fn frees_stuck_units(self) -> bool {
        self.0 >= 1
    }

    /// Whether a game with one hero has walls that stop sight, sites that are solid, enemies that turn back from home,
    /// and gear that never heals.
    pub fn mends_lone_hero_rules(self) -> bool {
        self.0 >= 2
    }
}
