//! `foes.ron`: how each kind of foe fights, what makes an elite, and what the spawner draws from.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Chance, Element, Few, Links, Percent, Status, all, written};
use crate::{
    data::{Checker, Count, Metres, Ref, Seconds, Table, files::Whole},
    sim::UnitKind,
};

written! {
    struct Foes {
        #[serde(default, skip_serializing, rename = "version")]
        _version: Whole,
        /// Added for each level above the first.
        per_level: Scale,
        elite: Scale,
        party: Party,
        /// Beyond this distance from her they give up, go home and heal.
        leash: Metres,
        /// The least time between two special attacks of one foe.
        breather: Seconds,
        kinds: Table<Foe>,
        wrongs: Table<EliteModifier>,
        pools: Table<Pool>,
        /// In the order in which they unlock.
        difficulties: Table<Difficulty>,
    }

    struct Scale {
        hp_percent: Percent,
        damage_percent: Percent,
        xp_percent: Percent,
    }

    struct Party {
        size: Count<1, 8>,
        /// Added for each hero after the first.
        density_percent: Percent,
    }

    struct Foe {
        unit: Ref<UnitKind>,
        note: String,
        /// Of the XP and score for a foe, and of the room that one takes in a pack.
        worth_percent: Count<1, 100_000>,
        aggro: Metres,
        /// In place of the usual one.
        #[serde(default)]
        leash: Option<Metres>,
        habit: Habit,
        #[serde(default)]
        element: Element,
        /// Of the damage of each element; all of it where none is given.
        #[serde(default)]
        takes: IndexMap<Element, Percent>,
        /// Its attack flies straight, at this speed.
        #[serde(default)]
        bolt_speed: Option<Metres>,
        /// Of attacks from the front, unless it is striking or stunned.
        #[serde(default)]
        block_percent: Chance,
        /// A great foe is not moved, slowed or stunned, and has its HP at the top of the screen.
        #[serde(default)]
        great: bool,
        /// How much farther away it can be struck from.
        #[serde(default)]
        girth: Metres,
        /// Its plain attack only keeps it in range, so all that it does is shown first.
        #[serde(default)]
        only_specials: bool,
        #[serde(default)]
        specials: Vec<Special>,
        /// After the first.
        #[serde(default)]
        phases: Vec<Phase>,
    }

    /// An attack that is shown on the ground for `warning` before it lands.
    struct Special {
        name: String,
        shape: Shape,
        /// More lines or cones fan out all round; more circles fall near the first.
        #[serde(default)]
        count: Count<1, 16>,
        range: Metres,
        warning: Seconds,
        every: Seconds,
        damage_percent: Percent,
        #[serde(default)]
        element: Element,
        #[serde(default)]
        status: Option<Ref<Status>>,
        #[serde(default)]
        summons: Option<(Ref<Foe>, Few)>,
        /// The phases in which it is used, from 1; all if none are given.
        #[serde(default)]
        phases: Vec<Few>,
    }

    struct Phase {
        below_percent: Chance,
        name: String,
        says: String,
    }

    /// An elite's affix: the wrong that was done in that place.
    #[serde(rename = "Wrong")]
    struct EliteModifier {
        name: String,
        note: String,
        #[serde(default = "all")]
        speed_percent: Percent,
        #[serde(default = "all")]
        takes_percent: Percent,
        /// Of its maximum HP, for each blow that it lands.
        #[serde(default)]
        heal_percent: Chance,
        #[serde(default)]
        status: Option<Ref<Status>>,
        #[serde(default)]
        special: Option<Special>,
    }

    struct Pool {
        /// Each with its weight.
        foes: Vec<(Ref<Foe>, Count<1, 1000>)>,
        #[serde(default)]
        elite_percent: Chance,
        #[serde(default)]
        wrongs: Vec<Ref<EliteModifier>>,
    }

    struct Difficulty {
        name: String,
        /// Added to that of every area, and so of its foes and its loot.
        levels: Count<0, 200>,
        hp_percent: Percent,
        damage_percent: Percent,
        density_percent: Count<1, 1000>,
        elite_percent: Chance,
        /// How many an elite has.
        wrongs: Count<1, 4>,
        /// Each tier is this much likelier again than the one below.
        luck_percent: Count<1, 1000>,
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Habit {
    Advance,
    /// Flies off after each blow.
    HitAndRun {
        metres: Metres,
        seconds: Seconds,
    },
    /// Blinks `metres` away from whoever comes `within`.
    KeepAway {
        within: Metres,
        metres: Metres,
        every: Seconds,
    },
    /// Scatters when one of its pack falls.
    Skitter {
        metres: Metres,
        seconds: Seconds,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Shape {
    /// Under its quarry.
    Circle {
        radius: Metres,
    },
    /// About itself, sparing what is within `inner`.
    Ring {
        inner: Metres,
        outer: Metres,
    },
    Line {
        length: Metres,
        width: Metres,
    },
    Cone {
        radius: Metres,
        degrees: Count<1, 360>,
    },
}

impl Foes {
    pub(super) fn link(&self, check: &mut Checker, links: Links) {
        let core = links.core;
        let special = |check: &mut Checker, special: &Special| {
            links.to(check, "status", &special.status);
            links.to(check, "summons", special.summons.iter().map(|(foe, _)| foe));
        };
        check.each("kinds", &self.kinds, |check, foe| {
            foe.unit.link(check, "unit", &core.kinds);
            if !core.spawns.iter().any(|(_, spawn)| spawn.in_reserve && spawn.kind == *foe.unit) {
                check.complain("unit", "`reserves` in map.ron has none of this kind, so it could never appear");
            }
            let hero =
                core.spawns.iter().map(|(_, spawn)| core.kinds[spawn.kind].side).find(|&side| core.sides[side].player);
            if hero.is_some_and(|side| !core.sides[side].attacks.contains(&core.kinds[*foe.unit].side)) {
                check.complain("unit", "the hero's side does not attack this kind's, so it could never be defeated");
            }
            check.list("specials", &foe.specials, special);
        });
        check.each("wrongs", &self.wrongs, |check, wrong| {
            links.to(check, "status", &wrong.status);
            wrong.special.iter().for_each(|own| check.under("special", |check| special(check, own)));
        });
        check.each("pools", &self.pools, |check, pool| {
            links.to(check, "foes", pool.foes.iter().map(|(foe, _)| foe));
            links.to(check, "wrongs", &pool.wrongs);
            if pool.foes.is_empty() {
                check.complain("foes", "needs at least one entry");
            }
        });
        check.needs_one("difficulties", self.difficulties.len());
    }
}
