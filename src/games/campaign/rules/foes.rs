//! `foes.ron`: how each kind of enemy fights, what makes an elite, and what the spawner draws from.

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
        /// The percentages added for each level above the first.
        per_level: Scale,
        /// An elite's values, as percentages of a normal enemy's.
        elite: Scale,
        party: Party,
        /// Enemies farther than this from the hero give up, go home and heal.
        leash: Metres,
        /// The least time between two special attacks of one enemy.
        breather: Seconds,
        kinds: Table<Foe>,
        /// The elite modifiers.
        wrongs: Table<EliteModifier>,
        pools: Table<Pool>,
        /// The difficulties, in the order in which they unlock.
        difficulties: Table<Difficulty>,
    }

    struct Scale {
        hp_percent: Percent,
        damage_percent: Percent,
        xp_percent: Percent,
    }

    struct Party {
        size: Count<1, 8>,
        /// The pack density added for each hero after the first.
        density_percent: Percent,
    }

    struct Foe {
        unit: Ref<UnitKind>,
        note: String,
        /// Scales the XP and score for a kill, and how much of a pack's density this enemy uses up.
        worth_percent: Count<1, 100_000>,
        aggro: Metres,
        /// Overrides the `leash` that all enemies share.
        #[serde(default)]
        leash: Option<Metres>,
        /// How the enemy moves in a fight.
        habit: Habit,
        #[serde(default)]
        element: Element,
        /// The percentage of each element's damage that the enemy takes; 100 for an element that is not listed.
        #[serde(default)]
        takes: IndexMap<Element, Percent>,
        /// Makes the basic attack a projectile that flies straight at this speed.
        #[serde(default)]
        bolt_speed: Option<Metres>,
        /// The share of damage blocked from frontal attacks, except while stunned or in and just after a special
        /// attack.
        #[serde(default)]
        block_percent: Chance,
        /// Marks a boss: immune to knockback, slows, roots and stuns, with its HP bar at the top of the screen.
        #[serde(default)]
        great: bool,
        /// Extra body radius: the enemy can be hit from this much farther away.
        #[serde(default)]
        girth: Metres,
        /// The basic attack deals no damage and only keeps the enemy in range, so every hit is telegraphed.
        #[serde(default)]
        only_specials: bool,
        #[serde(default)]
        specials: Vec<Special>,
        /// The phases of the fight after the first.
        #[serde(default)]
        phases: Vec<Phase>,
    }

    /// An attack that is telegraphed on the ground for `warning` before it lands.
    struct Special {
        name: String,
        shape: Shape,
        /// How many copies of the shape. Lines and cones fan out all round; extra circles land near the first.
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
        /// The phases in which the attack is used, counted from 1; all if none are given.
        #[serde(default)]
        phases: Vec<Few>,
    }

    struct Phase {
        below_percent: Chance,
        name: String,
        says: String,
    }

    /// An elite modifier. The files call it a "wrong", since the story names each after a wrong done in that place.
    #[serde(rename = "Wrong")]
    struct EliteModifier {
        name: String,
        note: String,
        #[serde(default = "all")]
        speed_percent: Percent,
        #[serde(default = "all")]
        takes_percent: Percent,
        /// The share of its maximum HP that the elite regains for each hit that it lands.
        #[serde(default)]
        heal_percent: Chance,
        #[serde(default)]
        status: Option<Ref<Status>>,
        #[serde(default)]
        special: Option<Special>,
    }

    /// A spawn table.
    struct Pool {
        /// Each kind of enemy, with its spawn weight.
        foes: Vec<(Ref<Foe>, Count<1, 1000>)>,
        #[serde(default)]
        elite_percent: Chance,
        /// The modifiers that this pool's elites and pack leaders can roll.
        #[serde(default)]
        wrongs: Vec<Ref<EliteModifier>>,
    }

    struct Difficulty {
        name: String,
        /// Added to the level of every area, and so to that of its enemies and loot.
        levels: Count<0, 200>,
        hp_percent: Percent,
        damage_percent: Percent,
        density_percent: Count<1, 1000>,
        elite_percent: Chance,
        /// How many modifiers an elite has.
        wrongs: Count<1, 4>,
        /// Multiplies a loot tier's drop weight, once for each tier below it.
        luck_percent: Count<1, 1000>,
    }
}

/// How an enemy moves in a fight.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Habit {
    Advance,
    /// Retreats after each attack.
    HitAndRun {
        metres: Metres,
        seconds: Seconds,
    },
    /// Blinks `metres` away when its target comes `within` that distance.
    KeepAway {
        within: Metres,
        metres: Metres,
        every: Seconds,
    },
    /// Scatters when a member of its pack dies.
    Skitter {
        metres: Metres,
        seconds: Seconds,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Shape {
    /// Centred on the enemy's target.
    Circle {
        radius: Metres,
    },
    /// Centred on the enemy, with a safe spot within `inner`.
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
            if let Some(own) = &wrong.special {
                check.under("special", |check| special(check, own));
            }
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
