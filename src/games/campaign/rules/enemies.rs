//! `foes.ron`: how each kind of enemy fights, what makes an elite, and what the spawner draws from.

use indexmap::IndexMap;

use super::{Chance, Element, Percent, SmallCount, all, written};
use crate::{
    data::{Checker, Count, Metres, Ref, Seconds, Table, files::Whole},
    sim::{Definitions, Status, UnitKind},
};

written! {
    #[serde(rename = "Foes")]
    struct Enemies {
        #[serde(default, skip_serializing)]
        _version as "version": Whole,
        /// The percentages added for each level above the first.
        per_level: Scale,
        /// An elite's values, as percentages of a normal enemy's.
        elite: Scale,
        party: Party,
        /// Enemies give up, go home and heal when the hero is farther than this from them, or from their pack's place.
        leash: Metres,
        /// The least time between two special attacks of one enemy.
        special_gap as "breather": Seconds,
        kinds: Table<EnemyKind>,
        /// The elite modifiers.
        elite_modifiers as "wrongs": Table<EliteModifier>,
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

    #[serde(rename = "Foe")]
    struct EnemyKind {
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
        is_boss as "great": bool,
        /// Extra body radius: the enemy can be hit from this much farther away.
        #[serde(default)]
        extra_radius as "girth": Metres,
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
        summons: Option<(Ref<EnemyKind>, SmallCount)>,
        /// The phases in which the attack is used, counted from 1; all if none are given.
        #[serde(default)]
        phases: Vec<SmallCount>,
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
        enemies as "foes": Vec<(Ref<EnemyKind>, Count<1, 1000>)>,
        #[serde(default)]
        elite_percent: Chance,
        /// The modifiers that this pool's elites and pack leaders can roll.
        #[serde(default)]
        elite_modifiers as "wrongs": Vec<Ref<EliteModifier>>,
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
        elite_modifiers as "wrongs": Count<1, 4>,
        /// Multiplies a loot tier's drop weight, once for each tier below it.
        luck_percent: Count<1, 1000>,
    }

    /// How an enemy moves in a fight.
    #[derive(Clone, Copy)]
    enum Habit {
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

    #[derive(Clone, Copy)]
    enum Shape {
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
}

impl Enemies {
    pub(super) fn cross_check(&self, check: &mut Checker, shared: &Definitions) {
        let mut sides = shared.spawns.iter().map(|(_, spawn)| &shared.sides[shared.kinds[spawn.kind].side]);
        let heros_side = sides.find(|side| side.player);
        check.each("kinds", &self.kinds, |check, enemy| {
            if heros_side.is_some_and(|side| !side.attacks.contains(&shared.kinds[*enemy.unit].side)) {
                check.complain("unit", "the hero's side does not attack this kind's, so it could never be defeated");
            }
        });
        check.each("pools", &self.pools, |check, pool| check.needs_one("foes", pool.enemies.len()));
        check.needs_one("difficulties", self.difficulties.len());
    }
}
